import { Quat, type ShapeOptions, Vec3, World } from 'hookean';
import { lathe, type ProfilePoint } from './lathe.ts';
import type { Scene } from './scene.ts';

/** Heights along each side of the ground. */
const SAMPLES: number = 41;
/** m. */
const SIDE: number = 10;

/** A bowl with bumps. */
export function groundHeight(x: number, z: number): number {
  return 1.6 - 1.4 * Math.exp(-(x * x + z * z) / 12) + 0.1 * Math.sin(2 * x) * Math.sin(2 * z);
}

const weight: ShapeOptions = { type: 'sphere', radius: 0.15 };
const tube = Array.from({ length: 9 }, (_, i): ProfilePoint => {
  const angle = (Math.PI * i) / 4;
  return [0.25 + 0.1 * Math.cos(angle), 0.1 * Math.sin(angle)];
});

export const SHAPES: readonly ShapeOptions[] = [
  { type: 'sphere', radius: 0.25 },
  { type: 'box', size: [0.5, 0.3, 0.4] },
  { type: 'capsule', radius: 0.15, height: 0.4 },
  { type: 'cylinder', radius: 0.25, height: 0.3 },
  { type: 'hull', points: [Vec3.X, Vec3.Y, Vec3.Z].flatMap((axis) => [axis.multiply(0.35), axis.multiply(-0.35)]) },
  {
    type: 'compound',
    parts: [
      { shape: { type: 'cylinder', radius: 0.05, height: 0.3 } },
      { shape: weight, position: [0, 0.28, 0] },
      { shape: weight, position: [0, -0.28, 0] },
    ],
  },
  { type: 'mesh', ...lathe(tube, 16) },
];

export const shapes: Scene<{ copies: number; friction: number; restitution: number }> = {
  title: 'Every shape',
  description: 'Balls, boxes, capsules, cylinders, hulls, compounds and meshes tumble into a heightfield.',
  defaults: { copies: 5, friction: 0.4, restitution: 0.2 },
  parameters: {
    copies: { label: 'copies of each', unit: '', min: 1, max: 20, step: 1 },
    friction: { label: 'friction', unit: '', min: 0, max: 1, step: 0.05 },
    restitution: { label: 'restitution', unit: '', min: 0, max: 0.8, step: 0.05 },
  },

  build({ copies, friction, restitution }, options): World {
    const world = new World(options);
    world.addBody({ type: 'static', shape: { type: 'plane' } });
    const across = (index: number): number => SIDE * (index / (SAMPLES - 1) - 0.5);
    const heights = Array.from({ length: SAMPLES ** 2 }, (_, i) =>
      groundHeight(across(i % SAMPLES), across(Math.floor(i / SAMPLES))),
    );
    const ground: ShapeOptions = { type: 'heightfield', heights, columns: SAMPLES, rows: SAMPLES, size: [SIDE, SIDE] };
    world.addBody({ type: 'static', shape: ground, friction });

    // A body's own `shape` is already prepared, so its copies share it.
    const prepared = [...SHAPES];
    for (let i = 0; i < copies * SHAPES.length; i++) {
      const kind = i % SHAPES.length;
      prepared[kind] = world.addBody({
        shape: prepared[kind],
        position: new Vec3(2, 2 + 0.08 * i, 0).rotate(Vec3.Y, 0.55 * i),
        rotation: Quat.fromEuler(i, 2 * i, 3 * i),
        friction,
        restitution,
        rollingFriction: 0.03,
      }).shape;
    }
    return world;
  },
};
