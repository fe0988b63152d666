import { Quat, Vec3, World } from 'hookean';
import type { Scene } from './scene.ts';

/** m. */
export const SLAB: Vec3 = new Vec3(0.9, 0.2, 0.9);
const CUBE = 0.26;
export const DISH: number = 1.1;

export const jello: Scene<{ young: number; poisson: number; cubes: number }> = {
  title: 'Jello',
  description: 'Cubes of jello land on a slab of it in a glass dish, and on each other. Pick one up.',
  defaults: { young: 20, poisson: 0.42, cubes: 4 },
  parameters: {
    young: { label: 'Young’s modulus', unit: 'kPa', min: 8, max: 100, step: 1 },
    poisson: { label: 'Poisson’s ratio', unit: '', min: 0, max: 0.47, step: 0.01 },
    cubes: { label: 'cubes', unit: '', min: 1, max: 6, step: 1 },
  },

  build({ young, poisson, cubes }, options): World {
    const world = new World(options);
    world.addBody({ type: 'static', shape: { type: 'plane' } });

    for (let side = 0; side < 4; side++) {
      const rotation = Quat.fromAxisAngle(Vec3.Y, (side * Math.PI) / 2);
      const position = rotation.rotate([0, 0.35, DISH / 2 + 0.02]);
      world.addBody({ type: 'static', shape: { type: 'box', size: [DISH, 0.7, 0.04] }, position, rotation });
    }

    const material = { density: 1050, young: 1000 * young, poisson };
    world.addSoftBody({ box: { size: SLAB, cells: [9, 2, 9] }, position: [0, SLAB.y / 2, 0], material });
    for (let i = 0; i < cubes; i++) {
      world.addSoftBody({
        box: { size: CUBE, cells: 4 },
        position: new Vec3(0.2, 0.45 + 0.36 * i, 0).rotate(Vec3.Y, 2.4 * i),
        rotation: Quat.fromEuler(0.2 * i, i, 0.15),
        material,
      });
    }
    return world;
  },
};
