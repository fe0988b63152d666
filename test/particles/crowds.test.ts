import { Vec3, World } from 'hookean';
import { test } from 'vitest';
import { randomFrom } from '../mesh/support.ts';
import { expect } from '../support/expect.ts';
import { g, highest, momentumOf, range, run, sum, trace, weightless } from '../support/motion.ts';
import { addFloor } from '../support/solids.ts';

/** Balls on a loose grid, 8 to a side. */
function addCloud(world: World, count: number, radius: number, optionsOf: (index: number) => object) {
  return range(count).map((i) =>
    world.addParticle({
      position: new Vec3(i % 8, 0.5 + Math.floor(i / 64), Math.floor(i / 8) % 8).multiply(2.02 * radius),
      radius,
      ...optionsOf(i),
    }),
  );
}

test.each([1, 2, 3])('a cloud of balls that do not bounce keeps its momentum and loses energy: seed %i', (seed) => {
  const world = weightless();
  const random = randomFrom(seed);
  const balls = addCloud(world, 512, 0.1, () => ({
    mass: 0.1 + 10 * random(),
    velocity: [5 + random(), random(), random()],
  }));
  const momentum = momentumOf(balls);
  const drift = momentum.multiply(1 / sum(balls.map(({ mass }) => mass)));
  const heat = () => sum(balls.map(({ mass, velocity }) => mass * velocity.subtract(drift).lengthSquared()));
  const before = heat();
  run(world, 0.5);
  expect(momentumOf(balls)).toBeWithin(1e-12, momentum.toArray());
  expect(heat() / before).toBeAtMost(0.8);
});

test.each([0.01, 0.1, 1])('a block of %d m balls lands in columns of their full height, and sleeps', (radius) => {
  const world = new World();
  addFloor(world);
  const balls = addCloud(world, 640, radius, () => ({}));
  run(world, 3);
  expect(highest(balls.map(({ position }) => position.y))).toBeWithin(0.002, 19 * radius);
  expect(balls.every(({ sleeping }) => sleeping)).toBe(true);
});

test('a crowd at rest takes one substep, and a shot from afar still stops at its side', () => {
  const world = new World({ sleep: false });
  addFloor(world);
  addCloud(world, 320, 0.1, () => ({ mass: 1000 }));
  run(world, 0.5);
  expect(world.stats.substeps).toBe(1);
  const shot = world.addParticle({
    position: [-10.8, 0.5 + (g * 0.1065 ** 2) / 2, 0.606],
    velocity: [100, 0, 0],
    radius: 0.05,
    mass: 0.01,
  });
  expect(highest(trace(world, 0.2, () => shot.position.x))).toBeNear(0.005, -0.15);
});

test('balls made at one point have pairs in proportion to their number', () => {
  const [few, many] = [100, 1000].map((count) => {
    const world = weightless();
    for (const _ of range(count)) world.addParticle({ radius: 0.05 });
    return highest(trace(world, 1, () => world.stats.contacts));
  });
  expect(many / few).toBeAtMost(15);
});

test('a floor of pinned balls that overlap deeply still stops a ball', () => {
  const world = new World();
  for (const i of range(81))
    world.addParticle({ position: [0.04 * (i % 9), 0, 0.04 * Math.floor(i / 9)], radius: 0.1, pinned: true });
  const ball = world.addParticle({ position: [0.16, 0.2, 0.16], radius: 0.1 });
  run(world, 0.5);
  expect(ball.position.y).toBeWithin(0.001, 0.2);
});

test.each([
  { kind: 'particle', mass: 5 },
  { kind: 'particle', mass: 50 },
  { kind: 'body', mass: 5 },
])('balls that do not bounce do not throw back a $kind of $mass kg', ({ kind, mass }) => {
  const world = new World();
  addFloor(world);
  addCloud(world, 512, 0.05, () => ({ mass: 0.1 }));
  run(world, 0.5);
  const options = { position: [0.303, 2, 0.303], mass } as const;
  const load =
    kind === 'body'
      ? world.addBody({ ...options, shape: { type: 'sphere', radius: 0.05 } })
      : world.addParticle({ ...options, radius: 0.05 });
  expect(highest(trace(world, 1, () => load.velocity.y))).toBeAtMost(0.5);
});
