import { World } from 'hookean';
import type { Scene } from './scene.ts';

/** m. */
const WIDTH = 0.4;
const SPACING = 0.02;
export const THICKNESS: number = 0.005;

export const foldingCloth: Scene<{ bend: number; length: number; speed: number }> = {
  title: 'Folding cloth',
  description: 'A scarf sinks end first, slowed by drag, and piles up in folds that rest on each other.',
  defaults: { bend: 1.2, length: 1.8, speed: 0.6 },
  parameters: {
    bend: { label: 'bend', unit: 'mN·m', min: 0.1, max: 3, step: 0.05 },
    length: { label: 'length', unit: 'm', min: 0.6, max: 2.4, step: 0.1 },
    speed: { label: 'falls at', unit: 'm/s', min: 0.3, max: 3, step: 0.1 },
  },

  build({ bend, length, speed }, options): World {
    const world = new World(options);
    world.addBody({ type: 'static', shape: { type: 'plane' } });

    // It leans a little, or it would have no side to buckle to.
    const rows = Math.round(length / SPACING) + 1;
    world.addCloth({
      grid: { origin: [-WIDTH / 2, length + 0.05, -0.02], u: [WIDTH, 0, 0], v: [0, -length, 0.04], columns: 7, rows },
      material: { density: 0.4, shear: 100, bend: bend / 1000 },
      thickness: THICKNESS,
      damping: -world.gravity.y / speed,
    });
    return world;
  },
};
