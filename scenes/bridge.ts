import { type Body, Quat, Vec3, World } from 'hookean';
import type { Scene } from './scene.ts';

const PLANKS: number = 16;
/** m. */
const SPAN: number = 8;
const BANK_HEIGHT: number = 2.4;
const THICKNESS: number = 0.06;

export const bridge: Scene<{ load: number; sag: number; plankMass: number }> = {
  title: 'Chain bridge',
  description: 'Sixteen planks hang on hinges between two banks. Two crates drop on them, and a barrel rolls on.',
  defaults: { load: 150, sag: 0.6, plankMass: 20 },
  parameters: {
    load: { label: 'barrel', unit: 'kg', min: 10, max: 1000, step: 10 },
    sag: { label: 'sag', unit: 'm', min: 0.2, max: 1.4, step: 0.05 },
    plankMass: { label: 'plank', unit: 'kg', min: 1, max: 100, step: 1 },
  },

  build({ load, sag, plankMass }, options): World {
    const world = new World(options);
    world.addBody({ type: 'static', shape: { type: 'plane' } });
    const [near, far] = [-1, 1].map((side) =>
      world.addBody({
        type: 'static',
        shape: { type: 'box', size: [3, BANK_HEIGHT, 3] },
        position: [side * (SPAN / 2 + 1.5), BANK_HEIGHT / 2, 0],
      }),
    );

    // A shallow chain hangs in very nearly a parabola.
    const hinge = (index: number): Vec3 => {
      const along = (2 * index) / PLANKS - 1;
      return new Vec3((along * SPAN) / 2, BANK_HEIGHT - THICKNESS / 2 - sag * (1 - along ** 2), 0);
    };
    const planks = Array.from({ length: PLANKS }, (_, i): Body => {
      const span = hinge(i + 1).subtract(hinge(i));
      return world.addBody({
        shape: { type: 'box', size: [span.length() - 0.04, THICKNESS, 1.6] },
        position: hinge(i).addScaled(span, 0.5),
        rotation: Quat.between(Vec3.X, span),
        mass: plankMass,
        friction: 0.7,
        surface: 'wood',
      });
    });
    const chain = [near, ...planks, far];
    for (let i = 0; i <= PLANKS; i++) {
      const [a, b] = chain.slice(i);
      world.addJoint({ type: 'hinge', a, b, anchor: hinge(i), axis: Vec3.Z });
    }

    world.addBody({
      shape: { type: 'cylinder', radius: 0.4, height: 1 },
      position: [-SPAN / 2 - 1.5, BANK_HEIGHT + 0.4, 0],
      rotation: Quat.between(Vec3.Y, Vec3.Z),
      velocity: [1.6, 0, 0],
      angularVelocity: [0, 0, -1.6 / 0.4],
      mass: load,
      rollingFriction: 0.02,
    });
    const crate = { type: 'box', size: [0.5, 0.5, 0.5] } as const;
    for (const x of [1.6, 2.4]) world.addBody({ shape: crate, position: [x, BANK_HEIGHT + x / 4, 0], mass: 25 });
    return world;
  },
};
