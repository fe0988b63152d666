import { type Body, type Limits, Quat, Vec3, type Vec3Like, World } from 'hookean';
import { randomSource } from './random.ts';
import type { Scene } from './scene.ts';

export type Garment = 'shirt' | 'trousers' | 'skin';

/** The pose is upright and faces +z, with the hips at `origin`. Each body's `userData` is its `number` and `garment`. */
function addRagdoll(world: World, number: number, origin: Vec3, turn: Quat, stiffness: number): void {
  const place = (point: Vec3Like): Vec3 => origin.add(turn.rotate(point));
  const gains = { stiffness, damping: 0.5 + 0.05 * stiffness };
  const limb = (from: Vec3Like, to: Vec3Like, radius: number, garment: Garment): Body => {
    const span = Vec3.from(to).subtract(from);
    return world.addBody({
      shape: { type: 'capsule', radius, height: span.length() },
      position: place(from).lerp(place(to), 0.5),
      rotation: turn.multiply(Quat.between(Vec3.Y, span)),
      friction: 0.7,
      rollingFriction: 0.05,
      userData: { number, garment },
    });
  };
  const socket = (a: Body, b: Body, at: Vec3Like, axis: Vec3Like, swing: number): void => {
    const motor = { target: Quat.IDENTITY, ...gains };
    world.addJoint({
      type: 'ball',
      a,
      b,
      anchor: place(at),
      axis: turn.rotate(axis),
      swing,
      limits: [-0.5, 0.5],
      motor,
    });
  };
  const hinge = (a: Body, b: Body, at: Vec3Like, axis: Vec3Like, limits: Limits): void => {
    const motor = { target: 0, ...gains };
    world.addJoint({ type: 'hinge', a, b, anchor: place(at), axis: turn.rotate(axis), limits, motor });
  };

  const pelvis = limb([-0.05, 0.04, 0], [0.05, 0.04, 0], 0.12, 'trousers');
  const chest = limb([0, 0.23, 0], [0, 0.4, 0], 0.14, 'shirt');
  socket(pelvis, chest, [0, 0.14, 0], Vec3.Y, 0.6);
  socket(chest, limb([0, 0.63, 0], [0, 0.67, 0], 0.1, 'skin'), [0, 0.54, 0], Vec3.Y, 0.7);
  for (const side of [-1, 1]) {
    const [shoulder, elbow, hand] = [0.17, 0.44, 0.72].map((x) => new Vec3(side * x, 0.44, 0));
    const arm = limb(shoulder, elbow, 0.05, 'shirt');
    socket(chest, arm, shoulder, [side, 0, 0], 1.5);
    hinge(arm, limb(elbow, hand, 0.042, 'skin'), elbow, [0, -side, 0], [0, 2.4]);

    const [hip, knee, foot] = [-0.06, -0.46, -0.86].map((y) => new Vec3(side * 0.1, y, 0));
    const thigh = limb(hip, knee, 0.075, 'trousers');
    socket(pelvis, thigh, hip, [0, -1, 0], 1.2);
    hinge(thigh, limb(knee, foot, 0.055, 'trousers'), knee, Vec3.X, [0, 2.3]);
  }
}

export const ragdolls: Scene<{ count: number; height: number; stiffness: number }> = {
  title: 'Ragdolls',
  description: 'Figures of eleven capsules fall in a heap. Their joints have limits, and springs for muscle tone.',
  defaults: { count: 12, height: 1.2, stiffness: 2 },
  parameters: {
    count: { label: 'ragdolls', unit: '', min: 3, max: 24, step: 1 },
    height: { label: 'lowest drop', unit: 'm', min: 0.8, max: 3, step: 0.1 },
    stiffness: { label: 'joint stiffness', unit: 'N·m/rad', min: 1, max: 100, step: 1 },
  },

  build({ count, height, stiffness }, options): World {
    const world = new World(options);
    world.addBody({ type: 'static', shape: { type: 'plane' }, friction: 0.7 });
    world.addBody({ type: 'static', shape: { type: 'box', size: [0.7, 0.5, 0.7] }, position: [0, 0.25, 0] });

    // They start level, each in a layer of its own, so that none overlap.
    const random = randomSource(20_011);
    for (let i = 0; i < count; i++) {
      const origin = new Vec3(0.9 * (random() - 0.5), height + 0.32 * i, 0.9 * (random() - 0.5));
      const lying = Quat.fromAxisAngle(Vec3.X, (random() < 0.5 ? 1 : -1) * (Math.PI / 2));
      addRagdoll(world, i, origin, Quat.fromAxisAngle(Vec3.Y, 2.4 * i).multiply(lying), stiffness);
    }
    return world;
  },
};
