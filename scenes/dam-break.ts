import { Quat, Vec3, World } from 'hookean';
import type { Scene } from './scene.ts';
import { addTank, fillAcross } from './tank.ts';

/** m. */
const LENGTH: number = 2.4;
const CRATE: number = 0.2;

export const damBreak: Scene<{ height: number; crates: number; density: number }> = {
  title: 'Dam break',
  description: 'A column of water falls, runs along the tank and sweeps up the crates. Drag one to make waves.',
  defaults: { height: 0.9, crates: 5, density: 400 },
  parameters: {
    height: { label: 'column', unit: 'm', min: 0.4, max: 1.1, step: 0.05 },
    crates: { label: 'crates', unit: '', min: 0, max: 8, step: 1 },
    density: { label: 'their density', unit: 'kg/m³', min: 100, max: 2000, step: 50 },
  },
  build({ height, crates, density }, options): World {
    const world = new World(options);
    const water = addTank(world, [LENGTH, 1.3, 0.75], 0.05);
    for (let i = 0; i < crates; i++) {
      world.addBody({
        shape: { type: 'box', size: [CRATE, CRATE, CRATE] },
        position: [i % 2 ? 0.7 : 0.25, CRATE * (0.5 + Math.floor(i / 4)), i % 4 < 2 ? -0.17 : 0.17],
        rotation: Quat.fromAxisAngle(Vec3.Y, 0.4 * i),
        density,
      });
    }
    fillAcross(water, -LENGTH / 2, -LENGTH / 2 + 0.8, height);
    return world;
  },
};
