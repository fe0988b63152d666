import { World } from 'hookean';
import type { Scene } from './scene.ts';
import { addTank, fillAcross } from './tank.ts';

/** m. */
export const LENGTH: number = 1.2;
export const WIDTH: number = 0.15;
const CELL: number = 0.025;
/** m. The formula is for a wave that is low beside the depth and beside its own length. */
export const AMPLITUDE: number = 0.04;

export interface SloshValues {
  depth: number;
  mode: number;
  gravity: number;
}

/** 1/m. Mode n has n half waves along the tank. */
export function waveNumber(mode: number): number {
  return (mode * Math.PI) / LENGTH;
}

export const sloshing: Scene<SloshValues> = {
  title: 'Sloshing',
  description: 'The surface is let go as a cosine, and swings as a standing wave. Shallow water swings more slowly.',
  defaults: { depth: 0.3, mode: 1, gravity: 9.8 },
  parameters: {
    depth: { label: 'depth', unit: 'm', min: 0.2, max: 0.4, step: 0.025 },
    mode: { label: 'half waves', unit: '', min: 1, max: 3, step: 1 },
    gravity: { label: 'gravity', unit: 'm/s²', min: 1.6, max: 15, step: 0.1 },
  },
  build({ depth, mode, gravity }, options): World {
    const world = new World({ ...options, gravity: [0, -gravity, 0] });
    const water = addTank(world, [LENGTH, 0.55, WIDTH], CELL);
    // One slice for each layer of particles, of which a cell has two.
    const slices = Math.round((2 * LENGTH) / CELL);
    for (let i = 0; i < slices; i++) {
      const [from, to] = [(i * CELL) / 2, ((i + 1) * CELL) / 2];
      const rise = AMPLITUDE * Math.cos((waveNumber(mode) * (from + to)) / 2);
      fillAcross(water, from - LENGTH / 2, to - LENGTH / 2, depth + rise);
    }
    return world;
  },
};
