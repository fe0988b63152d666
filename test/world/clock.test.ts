import { World } from 'hookean';
import { test } from 'vitest';
import { expect } from '../support/expect.ts';
import { g, range, run } from '../support/motion.ts';
import { level } from '../support/sheets.ts';
import { addFloor } from '../support/solids.ts';
import { busyScene, isAllFinite } from '../support/state.ts';

test('a frame of one time step takes exactly one step, for an hour', () => {
  const world = new World();
  expect(range(216_000).every(() => world.advance(1 / 60) === 1)).toBe(true);
  expect(world.time).toBeNear(1e-6, 3600);
});

test('two minutes in a hidden tab cost a few steps, leave no debt and topple nothing', () => {
  const world = new World();
  addFloor(world);
  const stack = range(5).map((i) => world.addParticle({ position: [0, 0.5 + i, 0], radius: 0.5 }));
  run(world, 1);
  expect(world.advance(120)).toBeAtMost(30);
  expect(world.advance(1 / 60)).toBe(1);
  expect(stack[4].position).toBeNear(0.001, [0, 4.5, 0]);
});

test('a force applied before a frame acts through its first step only', () => {
  const world = new World({ gravity: [0, 0, 0] });
  const puck = world.addParticle();
  puck.applyForce([60, 0, 0]);
  world.advance(0.1);
  expect(puck.velocity).toBeWithin(1e-12, [1, 0, 0]);
});

test('the time step can change in mid-flight', () => {
  const world = new World();
  const stone = world.addParticle();
  const sheet = world.addCloth({ grid: level(1, 4, [2, 0, 0]) });
  run(world, 1);
  world.timeStep = 1 / 200;
  run(world, 1);
  expect(world.time).toBeNear(1e-9, 2);
  expect(stone.position.y).toBeNear(1e-9, -2 * g);
  expect(sheet.center.y).toBeNear(0.001, -2 * g);
});

test('with steps of a second, springs, rods, rope and cloth stay finite and hang still in the end', () => {
  const { world, bob, ball, rope, cloth, breeze } = busyScene();
  world.timeStep = 1;
  run(world, 5);
  expect(isAllFinite(world)).toBe(true);
  breeze.remove();
  for (const thing of [bob, ball, rope, cloth]) thing.damping = 2;
  run(world, 20);
  expect(world.energy().kinetic).toBeAtMost(1e-4);
  expect(bob.position.distanceTo([2, 1, 0])).toBeWithin(0.001, 0.5);
});

test.each(['rod', 'spring'])('a chain on %ss hangs straight again after its pin has jumped 100 m', (link) => {
  const world = new World();
  const beads = range(6).map((i) =>
    world.addParticle({ position: [0, -0.2 * i, 0], mass: 0.1, damping: 3, pinned: !i }),
  );
  for (const i of range(5)) {
    if (link === 'rod') world.addRod(beads[i], beads[i + 1]);
    else world.addSpring(beads[i], beads[i + 1], { stiffness: 1e4 });
  }
  beads[0].position = [100, 0, 0];
  run(world, 12);
  expect(beads[5].position).toBeNear(0.01, [100, -1, 0]);
});
