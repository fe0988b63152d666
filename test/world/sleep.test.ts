import { attractor, field, World, type WorldOptions, wind } from 'hookean';
import { test } from 'vitest';
import { expect } from '../support/expect.ts';
import { g, highest, range, run, trace, weightless } from '../support/motion.ts';
import { largestShift, level, upright } from '../support/sheets.ts';
import { addFloor } from '../support/solids.ts';

function curtain(options: WorldOptions = {}) {
  const world = new World(options);
  const cloth = world.addCloth({ grid: upright(1, 1, 6, 6), pins: range(6), damping: 5 });
  const air = world.addForce(wind());
  const post = addFloor(world, { shape: { type: 'sphere', radius: 0.3 }, position: [0, 0, 5] });
  const log: string[] = [];
  for (const name of ['sleep', 'wake'] as const) world.on(name, ({ target }) => target === cloth && log.push(name));
  run(world, 4);
  return { world, cloth, air, post, log };
}

test('cloth at rest falls asleep once, and then does not move at all', () => {
  const { world, cloth, log } = curtain();
  const before = cloth.positions.slice();
  run(world, 2);
  expect([cloth.sleeping, log]).toEqual([true, ['sleep']]);
  expect(cloth.positions).toEqual(before);
});

test('nothing sleeps in a world that forbids it, and sleep changes nothing visible', () => {
  const { cloth, log } = curtain({ sleep: false });
  expect([cloth.sleeping, log]).toEqual([false, []]);
  expect(largestShift(cloth.positions, curtain().cloth.positions)).toBeAtMost(0.001);
});

test.each<[string, (scene: ReturnType<typeof curtain>) => unknown]>([
  ['a pin is moved', ({ cloth }) => cloth.moveVertex(0, [0, 0, 0.2])],
  ['its pins are let go', ({ cloth }) => range(6).map((vertex) => cloth.unpin(vertex))],
  ['a free vertex is moved', ({ cloth }) => cloth.moveVertex(35, [1, -1, 0.1])],
  [
    'a moving weight is tied on',
    ({ world, cloth }) => cloth.attach(35, world.addParticle({ position: [1, -1, 0], velocity: [0, 0, 1] })),
  ],
  ['gravity turns', ({ world }) => Object.assign(world, { gravity: [0, -g, 3] })],
  ['the wind rises', ({ air }) => Object.assign(air, { velocity: [0, 0, 2] })],
  ['a force is added', ({ world }) => world.addForce(attractor({ position: [0, 0, 3], strength: 30 }))],
  ['a body is moved into it', ({ post }) => Object.assign(post, { position: [0.5, -0.6, 0.2] })],
  ['a body is made in it', ({ world, post }) => addFloor(world, { shape: post.shape, position: [0.6, -0.6, 0.28] })],
])('sleeping cloth wakes and moves when %s', (_change, change) => {
  const scene = curtain();
  const before = scene.cloth.positions.slice();
  change(scene);
  expect(highest(trace(scene.world, 0.5, () => largestShift(before, scene.cloth.positions)))).toBeAtLeast(0.02);
  expect(scene.log).toEqual(['sleep', 'wake']);
});

test('cloth at rest on a hook follows when the hook is moved', () => {
  const { world, cloth } = curtain();
  const hook = world.addParticle({ position: [1, 0, 0], pinned: true });
  cloth.attach(5, hook);
  run(world, 3);
  hook.position = [0.98, 0, 0.05];
  run(world, 0.5);
  expect(cloth.vertex(5)).toBeNear(0.001, hook.position);
});

test('a field that switches on later still moves cloth that had come to rest', () => {
  const { world, cloth } = curtain();
  world.addForce(field((_position, _velocity, time, mass) => [0, 0, time > 8 ? 5 * mass : 0]));
  run(world, 5);
  expect(cloth.center.z).toBeAtLeast(0.1);
});

test('a rope asleep on the floor falls when the floor goes', () => {
  const world = new World();
  const floor = addFloor(world);
  const rope = world.addRope({ from: [0, 0.1, 0], to: [1, 0.1, 0] });
  run(world, 3);
  expect(rope.sleeping).toBe(true);
  floor.remove();
  run(world, 1);
  expect(rope.center.y).toBeWithin(0.001, rope.radius - g / 2);
});

test('cloth that drifts or falls slowly does not sleep in the air', () => {
  const world = weightless();
  const drifting = world.addCloth({ grid: level(1, 4), velocity: [1e-4, 0, 0] });
  run(world, 5);
  expect(drifting.center.x).toBeWithin(0.01, 5e-4);
  world.gravity = [0, -1e-4, 0];
  run(world, 5);
  expect(drifting.center.y).toBeWithin(0.01, (-1e-4 * 25) / 2);
});

test.each([
  { length: 600, gravity: 0.5 },
  { length: 1, gravity: 5e-4 },
])('a rope of $length m that starts to fall slowly under $gravity m/s² does not sleep level', ({ length, gravity }) => {
  const world = new World({ gravity: [0, -gravity, 0] });
  const rope = world.addRope({ from: [0, 0, 0], to: [length, 0, 0], pins: [0] });
  run(world, 10);
  expect(rope.vertex(20).y).toBeWithin(0.02, -50 * gravity);
});

test('cloth that hangs at its strain limit is at rest, in pixels with y down too', () => {
  const world = new World({ gravity: [0, 980, 0], sleep: false });
  const grid = { origin: [0, 0, 0], u: [400, 0, 0], v: [0, 300, 0], columns: 20, rows: 15 };
  const cloth = world.addCloth({ grid, pins: [0, 19], damping: 2 });
  run(world, 15);
  expect(world.momentum().length() / cloth.mass / 400, 'widths a second').toBeAtMost(0.02);
});
