import { Quat, Vec3, World } from 'hookean';
import type { Scene } from './scene.ts';

/** Vertices a side. */
const COUNT = 21;
/** m. */
const SIDE = 2;
export const MAT_HEIGHT: number = 0.7;

export const trampoline: Scene<{ mass: number; height: number; stretch: number; restitution: number }> = {
  title: 'Trampoline',
  description: 'The mat stores the energy of the fall, and gives it back. Pull it down and let go.',
  defaults: { mass: 30, height: 1.3, stretch: 20, restitution: 1 },
  parameters: {
    mass: { label: 'ball', unit: 'kg', min: 2, max: 80, step: 1 },
    height: { label: 'drop', unit: 'm', min: 0.2, max: 2, step: 0.1 },
    stretch: { label: 'mat', unit: 'kN/m', min: 10, max: 60, step: 1 },
    restitution: { label: 'restitution', unit: '', min: 0, max: 1, step: 0.05 },
  },

  build({ mass, height, stretch, restitution }, options): World {
    const world = new World(options);
    world.addBody({ type: 'static', shape: { type: 'plane' } });
    const reach = SIDE / 2 + 0.05;
    for (let side = 0; side < 4; side++) {
      const rotation = Quat.fromAxisAngle(Vec3.Y, (side * Math.PI) / 2);
      const [rail, leg] = [rotation.rotate([0, MAT_HEIGHT, reach]), rotation.rotate([reach, MAT_HEIGHT / 2, reach])];
      world.addBody({
        type: 'static',
        shape: { type: 'box', size: [SIDE + 0.18, 0.06, 0.08] },
        position: rail,
        rotation,
      });
      world.addBody({ type: 'static', shape: { type: 'cylinder', radius: 0.03, height: MAT_HEIGHT }, position: leg });
    }

    const isRim = (index: number): boolean => index === 0 || index === COUNT - 1;
    const pins = [...Array(COUNT ** 2).keys()].filter((i) => isRim(i % COUNT) || isRim(Math.floor(i / COUNT)));
    world.addCloth({
      grid: {
        origin: [-SIDE / 2, MAT_HEIGHT, -SIDE / 2],
        u: [SIDE, 0, 0],
        v: [0, 0, SIDE],
        columns: COUNT,
        rows: COUNT,
      },
      material: { density: 0.4, stretch: 1000 * stretch, shear: 100, strainLimit: 0.5 },
      pins,
      restitution,
      userData: { pins },
    });

    const radius = 0.22;
    world.addBody({ shape: { type: 'sphere', radius }, position: [0, MAT_HEIGHT + radius + height, 0], mass });
    return world;
  },
};
