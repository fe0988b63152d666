import type { Cloth, ClothOptions, World } from 'hookean';
import { range } from '../support/motion.ts';
import { level } from '../support/sheets.ts';

export function cornersOf(side: number): number[] {
  return [0, side - 1, side * (side - 1), side * side - 1];
}

export function rimOf(side: number): number[] {
  return range(side * side).filter(
    (i) => i % side === 0 || i % side === side - 1 || i < side || i >= side * (side - 1),
  );
}

/** A metre square of 0.2 kg, pinned at its corners. */
export function addHammock(world: World, side: number, options: Partial<ClothOptions> = {}): Cloth {
  return world.addCloth({ grid: level(1, side), material: { density: 0.2 }, pins: cornersOf(side), ...options });
}

/** A sheet that stands almost upright, with its hem at a height. */
export function addFallingSheet(
  world: World,
  columns: number,
  rows: number,
  height: number,
  options: Partial<ClothOptions> = {},
): Cloth {
  const width = (columns - 1) / (rows - 1);
  return world.addCloth({
    grid: { origin: [-width / 2, height, 0], u: [width, 0, 0.02], v: [0.05, 1, 0.08], columns, rows },
    ...options,
  });
}
