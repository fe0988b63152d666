import { buoyancy, Quat, Vec3, World } from 'hookean';
import type { Scene } from './scene.ts';
import { SHAPES } from './shapes.ts';

/** m. The surface is at y = `DEPTH`. */
export const DEPTH: number = 1.2;
export const WIDTH: number = 4;

export const floating: Scene<{ density: number; liquid: number; drag: number }> = {
  title: 'Floating',
  description:
    'Each shape sinks until it displaces its own weight. The plank lands on its edge, and a soft mat flops over it.',
  defaults: { density: 500, liquid: 1000, drag: 2 },
  parameters: {
    density: { label: 'solids', unit: 'kg/m³', min: 50, max: 1500, step: 10 },
    liquid: { label: 'liquid', unit: 'kg/m³', min: 700, max: 1400, step: 10 },
    drag: { label: 'drag', unit: '1/s', min: 0, max: 6, step: 0.1 },
  },

  build({ density, liquid, drag }, options): World {
    const world = new World(options);
    const within = { min: [-WIDTH / 2, 0, -WIDTH / 2], max: [WIDTH / 2, DEPTH, WIDTH / 2] } as const;
    world.addForce(buoyancy({ level: DEPTH, density: liquid, drag }), { within });
    world.addBody({ type: 'static', shape: { type: 'plane' } });
    for (let side = 0; side < 4; side++) {
      const rotation = Quat.fromAxisAngle(Vec3.Y, (side * Math.PI) / 2);
      const position = rotation.rotate([0, 0.8, WIDTH / 2 + 0.025]);
      world.addBody({ type: 'static', shape: { type: 'box', size: [WIDTH, 1.6, 0.05] }, position, rotation });
    }

    const onEdge = Quat.fromAxisAngle(Vec3.X, 1.5);
    world.addBody({ shape: { type: 'box', size: [1.4, 0.1, 0.5] }, position: [0, 2, 0], rotation: onEdge, density });
    for (const [i, shape] of SHAPES.entries()) {
      const position = new Vec3(1.35, 1.9 + 0.1 * i, 0).rotate(Vec3.Y, (2 * Math.PI * i) / SHAPES.length);
      world.addBody({ shape, position, rotation: Quat.fromEuler(i, 2 * i, 0), density });
    }
    const material = { density, young: 8e3, poisson: 0.3 };
    world.addSoftBody({ box: { size: [0.5, 0.16, 1.4], cells: [4, 2, 12] }, position: [0, 2.9, 0.3], material });
    return world;
  },
};
