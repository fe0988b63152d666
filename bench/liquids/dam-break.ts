// A column of water that collapses along a closed tank, while ten boxes fall on it.
import { stepsIn } from '../harness/conditions.ts';
import type { Simulation } from '../harness/types.ts';

/** Lengths are in m, with two or three to a list. The tank and the column both have a corner at the origin. */
export interface DamBreak {
  tank: number[];
  column: number[];
  /** Between neighbouring particles at the start. */
  spacing: number;
  /** The centre of each. */
  boxes: number[][];
  /** Whether a step includes making the surface. */
  hasMesh?: boolean;
}

/** Its `positions` have as many coordinates as its model's lists. */
export interface Flow extends Simulation {
  model: DamBreak;
  /** Laid out as `positions` is. */
  velocities(): Float32Array;
}

/** A box, given by its sides and its centre. */
export interface Block {
  size: number[];
  position: number[];
}

export const DAM_BREAK_STEPS: number = stepsIn(4);

/** In kg/m³, or kg/m² in 2D. */
export const WATER_DENSITY: number = 1000;
export const BOX_DENSITY: number = 500;
/** m. */
export const BOX_SIDE: number = 0.15;
const WALL_THICKNESS: number = 0.5;

export function planarDamBreak(particles: number): DamBreak {
  const boxes = Array.from({ length: 10 }, (_, i) => [0.3 + 0.35 * i, 1.2]);
  return { tank: [4, 2], column: [1, 1], spacing: 1 / Math.sqrt(particles), boxes };
}

/** It has 50,000 particles. */
export function spatialDamBreak(): DamBreak {
  const boxes = Array.from({ length: 10 }, (_, i) => [0.3 + 0.35 * (i >> 1), 1.2, 0.22 + 0.36 * (i & 1)]);
  return { tank: [2, 1.6, 0.8], column: [0.5, 1, 0.8], spacing: 0.02, boxes };
}

export function columnOf({ column }: DamBreak): Block {
  return { size: column, position: column.map((side) => side / 2) };
}

/** One on every side of the tank. */
export function wallsOf({ tank }: DamBreak): Block[] {
  return tank.flatMap((length, axis) =>
    [-WALL_THICKNESS / 2, length + WALL_THICKNESS / 2].map((at) => ({
      size: tank.map((side, i) => (i === axis ? WALL_THICKNESS : side + 2 * WALL_THICKNESS)),
      position: tank.map((side, i) => (i === axis ? at : side / 2)),
    })),
  );
}
