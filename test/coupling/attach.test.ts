import { type Body, Quat, Vec3, World } from 'hookean';
import { test } from 'vitest';
import { ball, box, swingFactor, wander } from '../support/bodies.ts';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { g, highest, lowest, periodOf, range, run, trace, weightless } from '../support/motion.ts';
import { lengthOf, level, upright } from '../support/sheets.ts';
import { addFloor } from '../support/solids.ts';
import { LIMITED } from '../support/tags.ts';
import { addHammock, cornersOf } from './support.ts';

campaign(
  [
    { mass: 100, length: 2, inset: 0 },
    { mass: 3, length: 0.8, inset: 0 },
    { mass: 1000, length: 5, inset: 1 },
  ],
  3,
)('a ball of $mass kg swings on $length m of rope as a pendulum does', ({ mass, length, inset }) => {
  const world = new World();
  const radius = length / 20;
  const rope = world.addRope({ from: [0, 0, 0], to: [length, 0, 0], mass: mass / 500, pins: [0] });
  const reach = length + (1 - inset) * radius;
  const bob = world.addBody({ shape: ball(radius), mass, position: [reach, 0, 0] });
  rope.attach(20, bob);
  // The ball wobbles more with each swing. After about three it may turn over, and wind the rope round itself.
  const states = trace(world, 6 * Math.sqrt(length), () => ({
    x: bob.position.x,
    energy: world.energy().total / (mass * g * reach),
    length: lengthOf(rope),
  }));
  const period = 2 * Math.PI * Math.sqrt(reach / g) * swingFactor(Math.PI / 2);
  expect
    .soft(
      periodOf(
        states.map(({ x }) => x),
        world.timeStep,
      ),
    )
    .toBeWithin(0.01, period);
  expect.soft(highest(states.map(({ energy }) => energy))).toBeAtMost(0.001);
  expect.soft(lowest(states.map(({ energy }) => energy))).toBeAtLeast(-0.05);
  expect.soft(highest(states.map((state) => state.length))).toBeWithin(0.01, length);
});

test('a box that hangs by a corner turns until its centre is under it, and then sleeps with the rope', () => {
  const world = new World();
  const rope = world.addRope({ from: [0, 1, 0], to: [0, 0, 0], pins: [0], damping: 3 });
  const body = world.addBody({ shape: box(0.2), mass: 2, position: [0.1, -0.1, 0.1], damping: 3, angularDamping: 3 });
  rope.attach(20, body);
  run(world, 12);
  expect.soft(body.position).toBeNear(0.003, [0, -0.1 * Math.sqrt(3), 0]);
  expect.soft(rope.vertex(20)).toBeNear(1e-6, body.toWorld([-0.1, 0.1, -0.1]));
  expect([rope.sleeping, body.sleeping]).toEqual([true, true]);
  rope.unpin(20);
  run(world, 0.5);
  expect(body.position.y).toBeAtMost(-0.5);
});

test.each([0.05, 5])('a body of %s kg and the cloth, rope or jello that it tows keep their momentum', (mass) => {
  for (const kind of range(3)) {
    const world = weightless();
    const towed = [
      () => world.addCloth({ grid: level(1, 8, [0.5, 0, 0.5]) }),
      () => world.addRope({ from: [0, 0, 0], to: [1, 0, 0] }),
      () => world.addSoftBody({ box: { size: 0.1, cells: 2 }, position: [0.05, 0.05, 0.05] }),
    ][kind]();
    const body = world.addBody({ shape: box(0.1), mass, position: [-0.05, 0, 0], velocity: [-1, 0.2, 0] });
    towed.attach(0, body);
    const [momentum, energy] = [world.momentum(), world.energy().total];
    const states = trace(world, 1.5, () => [world.momentum(), world.energy().total] as const);
    expect
      .soft(
        wander(
          states.map(([p]) => p),
          momentum,
        ) / momentum.length(),
      )
      .toBeAtMost(0.001);
    expect.soft(highest(states.map(([, e]) => e)) / energy).toBeAtMost(1.001);
    expect.soft(towed.vertex(0)).toBeNear(1e-6, body.toWorld([0.05, 0, 0]));
  }
});

test('a bar stretches the strip that it hangs from by Hooke’s law', () => {
  const world = new World();
  const cloth = world.addCloth({
    grid: upright(0.5, 1, 6, 11),
    material: { density: 0.1, stretch: 2000 },
    pins: range(6),
  });
  const bar = world.addBody({ shape: box(0.6, 0.04, 0.04), mass: 4, position: [0.25, -1.02, 0], damping: 8 });
  for (const column of range(6)) cloth.attach(60 + column, bar);
  run(world, 3);
  expect(-1.02 - bar.position.y).toBeWithin(0.05, ((4 + cloth.mass / 2) * g) / (2000 * 0.5));
});

test('a flag goes round with a kinematic pole, and falls when that is removed', () => {
  const world = new World();
  const pole = world.addBody({
    type: 'kinematic',
    shape: box(0.05, 2, 0.05),
    position: [-0.025, 0, 0],
    velocity: [0, 0, 1],
    angularVelocity: [0, 2, 0],
  });
  const flag = world.addCloth({ grid: upright(0.6, 0.4, 8, 6) });
  flag.attach(0, pole);
  run(world, 1);
  expect(flag.vertex(0)).toBeNear(1e-6, Quat.fromAxisAngle(Vec3.Y, 2).rotate([0.025, 0, 0]).add([-0.025, 0, 1]));
  pole.remove();
  run(world, 1);
  expect(flag.center.y).toBeAtMost(-4);
});

test.each(['body', 'particle'])('a %s that was tied to a cloth, since removed, lies on the next one', (kind) => {
  const world = new World();
  const radius = 0.1;
  const options = { mass: 0.05, position: [0, kind === 'body' ? 0 : 0.11, 0] } as const;
  const load =
    kind === 'body' ? world.addBody({ shape: ball(radius), ...options }) : world.addParticle({ radius, ...options });
  const first = addHammock(world, 9);
  first.attach(40, load);
  first.remove();
  load.position = [0, 0.11, 0];
  const second = addHammock(world, 9);
  run(world, 0.5);
  expect(load.position.y - second.vertex(40).y).toBeWithin(0.15, radius);
});

test('a sheet tied to four loose posts pulls them over when it is loaded', () => {
  const world = new World();
  addFloor(world);
  const sheet = world.addCloth({ grid: level(1, 8, [0, 0.6, 0]) });
  const posts = cornersOf(8).map((vertex) => {
    const post = world.addBody({
      shape: box(0.15, 0.6, 0.15),
      mass: 3,
      position: sheet.vertex(vertex).add([0, -0.3, 0]),
    });
    sheet.attach(vertex, post);
    return post;
  });
  run(world, 0.3);
  world.addBody({ shape: ball(0.1), mass: 20, position: [0, 0.8, 0] });
  run(world, 2);
  for (const post of posts) expect.soft(post.position.y).toBeAtMost(0.28);
});

test.each(['body', 'particle'])(
  'a %s on a rope that is put under the floor, or 100 m away, is not flung',
  LIMITED,
  (kind) => {
    for (const position of [
      [0, -1.5, 0],
      [100, 1, 0],
    ] as const) {
      const world = new World();
      addFloor(world);
      const rope = world.addRope({ from: [0, 0.01, 0], to: [1, 0.01, 0] });
      const options = { mass: 4, position: [1, 2, 0] } as const;
      const load = kind === 'body' ? world.addBody({ shape: ball(0.1), ...options }) : world.addParticle(options);
      rope.attach(20, load);
      world.step();
      load.position = position;
      expect.soft(highest(trace(world, 1, () => load.velocity.length()))).toBeAtMost(12);
    }
  },
);

test.each([
  { kind: 'body', mass: 5, distance: 0.2 },
  { kind: 'body', mass: 5, distance: 3 },
  { kind: 'body', mass: 0.05, distance: 3 },
  { kind: 'particle', mass: 0.05, distance: 3 },
])('a $kind of $mass kg under a hammock that is put $distance m away is not flung', ({ kind, mass, distance }) => {
  const world = new World();
  const cloth = addHammock(world, 12, { damping: 3 });
  const options = { position: cloth.vertex(65).add([0, -0.06, 0]), mass, damping: 3 };
  const load = kind === 'body' ? world.addBody({ shape: box(0.1), ...options }) : world.addParticle(options);
  cloth.attach(65, load);
  run(world, 2);
  load.position = load.position.add([distance / 2, -distance, 0]);
  expect(highest(trace(world, 1, () => load.velocity.length()))).toBeAtMost(6);
});

test.each([0.02, 0.4, 10])('a small body of %s kg that is tied by a long arm gains no energy', (mass) => {
  const world = new World();
  const cloth = addHammock(world, 9);
  cloth.attach(40, world.addBody({ shape: box(0.05), mass, position: [0.5, -0.6, 0.2] }));
  const start = world.energy().total;
  expect(highest(trace(world, 3, () => world.energy().total)) - start).toBeAtMost(0.01 * mass * g);
});

const PULLS = {
  force: (_: World, light: Body, mass: number) => () => light.applyForce([0, -mass * g, 0]),
  joint(world: World, light: Body, mass: number) {
    const heavy = world.addBody({ shape: box(0.2), mass, position: [0, -1.5, 0] });
    world.addJoint({ type: 'ball', a: light, b: heavy, anchor: [0, -1.1, 0] });
  },
  'second rope'(world: World, light: Body, mass: number) {
    const rope = world.addRope({ from: [0, -1.1, 0], to: [0, -1.4, 0] });
    rope.attach(0, light);
    rope.attach(20, world.addBody({ shape: box(0.2), mass, position: [0, -1.5, 0] }));
  },
};

test.each(Object.keys(PULLS))('a rope keeps its length when a %s pulls its ball with 100 times its weight', (name) => {
  const world = new World();
  const rope = world.addRope({ from: [0, 0, 0], to: [0, -1, 0], pins: [0] });
  const light = world.addBody({ shape: ball(0.05), mass: 0.1, position: [0, -1.05, 0] });
  rope.attach(20, light);
  const pull = PULLS[name](world, light, 10);
  const lengths = trace(world, 1.5, () => {
    pull?.();
    return lengthOf(rope);
  });
  expect(highest(lengths)).toBeWithin(0.005, 1);
  expect(light.velocity.length()).toBeAtMost(0.02);
});

test('a rope keeps its length under a heavy particle that hangs by a rod from a light one', () => {
  const world = new World();
  const rope = world.addRope({ from: [0, 0, 0], to: [0, -1, 0], pins: [0] });
  const light = world.addParticle({ position: [0, -1, 0], mass: 0.01 });
  rope.attach(20, light);
  world.addRod(light, world.addParticle({ position: [0, -1.5, 0], mass: 10 }));
  expect(highest(trace(world, 1.5, () => lengthOf(rope)))).toBeWithin(0.01, 1);
});

test.each([10, 20, 40])('%d kg that hang by a rod from a light particle on a rope sleep where they hung', (mass) => {
  const world = new World();
  const rope = world.addRope({ from: [0, 0, 0], to: [0, -1, 0], pins: [0] });
  const light = world.addParticle({ position: [0, -1, 0], mass: 0.2 });
  const heavy = world.addParticle({ position: [0, -1.3, 0], mass });
  rope.attach(20, light);
  world.addRod(light, heavy);
  run(world, 3);
  expect(heavy.sleeping).toBe(true);
  expect(heavy.position).toBeNear(0.001, [0, -1.3, 0]);
});
