import { World } from 'hookean';
import { test } from 'vitest';
import { ball, box, SOLIDS, workshop } from '../support/bodies.ts';
import { expect } from '../support/expect.ts';
import { g, range, run } from '../support/motion.ts';
import { addFloor } from '../support/solids.ts';

test('a body takes its joints, springs and rods with it, and what they held falls freely', () => {
  const { world, arm, bob, hinge, spring } = workshop();
  const rod = world.addRod(bob, arm);
  run(world, 0.1);
  arm.remove();
  expect([hinge, spring, rod].map((link) => link.removed)).toEqual([true, true, true]);
  expect([world.joints, world.springs, world.rods].map((list) => list.length)).toEqual([0, 0, 0]);
  const before = bob.velocity;
  run(world, 0.1);
  expect(bob.velocity).toBeNear(1e-5, before.add([0, -0.1 * g, 0]));
});

test('bodies can be removed by the listener that hears of their contact, while the others land', () => {
  const world = new World();
  addFloor(world);
  const balls = range(10).map((i) => world.addBody({ shape: ball(0.1), position: [i, 0.5, 0], userData: i % 2 }));
  world.on('contact', ({ a }) => a.userData && a.remove());
  run(world, 1);
  expect(balls.map((body) => Number(body.removed))).toEqual(range(10).map((i) => i % 2));
  for (const body of world.bodies.slice(1)) expect(body.position.y).toBeNear(0.001, 0.1);
});

test('bodies collide again once the joint between them is gone', () => {
  const world = new World();
  const a = world.addBody({ type: 'static', shape: box(1) });
  const b = world.addBody({ shape: box(1), position: [0, 1.01, 0] });
  const joint = world.addJoint({ type: 'fixed', a, b });
  run(world, 2);
  joint.remove();
  run(world, 1);
  expect(b.position).toBeNear(0.002, [0, 1, 0]);
});

test('a shared shape outlives the body that it came from', () => {
  const world = new World();
  addFloor(world);
  const first = world.addBody({ ...SOLIDS.hull(1), position: [5, 1, 0] });
  const second = world.addBody({ shape: first.shape, position: [0, 1, 0] });
  first.remove();
  world.addBody({ ...SOLIDS.hull(3), position: [9, 2, 0] });
  run(world, 1);
  expect(second.position).toBeNear(0.002, [0, 0.5, 0]);
});
