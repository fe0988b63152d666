import { Quat, SOLIDS, World } from 'hookean';
import type { Scene } from './scene.ts';

/** m. */
const CUBE = 0.3;

export const clay: Scene<{ yieldStrain: number; height: number }> = {
  title: 'Clay',
  description:
    'Two blocks fall, alike but for a yield strain. The clay keeps its dents, and an iron ball adds another. Throw it about.',
  defaults: { yieldStrain: 2, height: 1.5 },
  parameters: {
    yieldStrain: { label: 'yield strain', unit: '%', min: 1, max: 10, step: 0.5 },
    height: { label: 'height', unit: 'm', min: 0.5, max: 3, step: 0.1 },
  },
  build({ yieldStrain, height }, options): World {
    const world = new World(options);
    world.addBody({ type: 'static', shape: { type: 'plane' } });
    for (const [i, strain] of [yieldStrain / 100, Infinity].entries()) {
      world.addSoftBody({
        box: { size: CUBE, cells: 5 },
        position: [i - 0.5, height, 0],
        rotation: Quat.fromEuler(0.05, 0.5, 0),
        material: { ...SOLIDS.clay, yieldStrain: strain },
      });
    }
    world.addBody({ shape: { type: 'sphere', radius: 0.08 }, position: [-0.5, height + 1.2, 0], density: 7800 });
    return world;
  },
};
