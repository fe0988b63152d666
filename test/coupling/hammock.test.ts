import { Quat, type Vec3Like, World } from 'hookean';
import { test } from 'vitest';
import { ball, box, boxMesh, capsule, cylinder } from '../support/bodies.ts';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { clearance } from '../support/geometry.ts';
import { g, highest, lowest, range, rootOf, run, trace } from '../support/motion.ts';
import { level, surfacePoints, worstStretch } from '../support/sheets.ts';
import { ALONG_Z } from '../support/solids.ts';
import { LONG } from '../support/tags.ts';
import { addHammock, cornersOf, rimOf } from './support.ts';

campaign(
  [
    { name: 'box', shape: box(0.2), half: 0.1, mass: 5, drop: 0.2, side: 20 },
    { name: 'ball', shape: ball(0.1), half: 0.1, mass: 5, drop: 0.2, side: 20 },
    { name: 'box', shape: box(0.3), half: 0.15, mass: 5, drop: 0.2, side: 32 },
    { name: 'ball', shape: ball(0.05), half: 0.05, mass: 5, drop: 0.2, side: 11 },
    { name: 'ball', shape: ball(0.15), half: 0.15, mass: 12, drop: 0.5, side: 16 },
    { name: 'capsule', shape: capsule(0.06, 0.1), half: 0.11, mass: 0.3, drop: 0.3, side: 14 },
  ],
  6,
)('a hammock $side a side catches a $name of $mass kg from $drop m', ({ shape, half, mass, drop, side }) => {
  const world = new World();
  const hammock = addHammock(world, side);
  const body = world.addBody({ shape, mass, position: [0.03, drop + half, 0.02] });
  const start = world.energy().total;
  const gains = trace(world, 4, () => world.energy().total - start);
  expect.soft(highest(gains) / (mass * g * drop), 'the gain of energy').toBeAtMost(0.001);
  expect.soft(body.position.y).toBeAtLeast(-0.5);
  expect.soft(Math.abs(body.velocity.y), 'its bounce').toBeAtMost(0.05);
  expect.soft(worstStretch(level(1, side), hammock.positions), 'the worst stretch').toBeAtMost(0.25);
  expect.soft(lowest(surfacePoints(hammock).map((point) => clearance(body, point))), 'the gap').toBeNear(0.003, 0.002);
});

campaign<{ name: string; add(world: World, position: Vec3Like): { y(): number } }>(
  [
    {
      name: 'particle',
      add(world, position) {
        const load = world.addParticle({ position, mass: 5, radius: 0.1 });
        return { y: () => load.position.y };
      },
    },
    {
      name: 'soft body',
      add(world, position) {
        const load = world.addSoftBody({ box: { size: 0.17, cells: 3 }, position });
        return { y: () => load.center.y };
      },
    },
    {
      name: 'mesh',
      add(world, position) {
        const load = world.addBody({ shape: boxMesh(0.2), mass: 5, position });
        return { y: () => load.position.y };
      },
    },
    {
      name: 'compound',
      add(world, position) {
        const parts = [-0.08, 0.08].map((x) => ({ shape: ball(0.07), position: [x, 0, 0] as const }));
        const load = world.addBody({ shape: { type: 'compound', parts }, mass: 5, position });
        return { y: () => load.position.y };
      },
    },
  ],
  2,
)('a hammock catches a $name, and one made 10 km away does the same', ({ add }) => {
  const [here, there] = [0, 1e4].map((x) => {
    const world = new World();
    addHammock(world, 12, { grid: level(1, 12, [x, 0, 0]) });
    const load = add(world, [x + 0.02, 0.3, 0]);
    run(world, 3);
    return load.y();
  });
  expect.soft(here).toBeNear(0.15, -0.3);
  expect.soft(there).toBeNear(0.02, here);
});

test.each([
  { side: 32, size: 1, mass: 14, material: 'cotton' },
  { side: 16, size: 1, mass: 60, material: 'cotton' },
  { side: 16, size: 3, mass: 80, material: 'canvas' },
  { side: 14, size: 0.2, mass: 0.3, material: 'silk' },
] as const)('$size m of $material catches $mass kg in few substeps', LONG, ({ side, size, mass, material }) => {
  const world = new World();
  const hammock = addHammock(world, side, { grid: level(size, side), material });
  const body = world.addBody({ shape: ball(0.15 * size), mass, position: [0.02 * size, 0.3 * size, 0] });
  world.step();
  const [start, unloaded] = [world.energy().total, world.stats.substeps];
  const steps = range(90).map(() => {
    world.step();
    return { gain: world.energy().total - start, substeps: world.stats.substeps };
  });
  expect.soft(highest(steps.map(({ substeps }) => substeps))).toBeAtMost(2 * unloaded);
  expect.soft(highest(steps.map(({ gain }) => gain)) / (mass * g * size), 'the gain of energy').toBeAtMost(0.001);
  expect.soft(worstStretch(level(size, side), hammock.positions), 'the worst stretch').toBeAtMost(0.25);
  expect.soft(body.position.y).toBeAtLeast(-0.5 * size);
});

test('the inertia that bears a load has no weight, and goes with the pins', () => {
  const [world, fine] = [new World(), new World({ substeps: 128 })];
  const [[hammock, body], [, reference]] = [world, fine].map((each) => {
    const cloth = addHammock(each, 12);
    const load = each.addBody({ shape: ball(0.15), mass: 10, position: [0, 0.16, 0], damping: 2 });
    run(each, 2);
    return [cloth, load] as const;
  });
  expect.soft(body.position.y).toBeWithin(0.03, reference.position.y);
  for (const corner of cornersOf(12)) hammock.unpin(corner);
  run(world, 0.1);
  body.remove();
  const before = world.momentum().y;
  run(world, 0.5);
  expect.soft(world.momentum().y - before).toBeWithin(0.01, -hammock.mass * g * 0.5);
});

test('restitution decides whether a sheet is a hammock or a trampoline', () => {
  const [dull, lively] = [0, 1].map((restitution) => {
    const world = new World();
    world.addCloth({ grid: level(1, 16), pins: rimOf(16), restitution, material: { strainLimit: 1 } });
    const body = world.addBody({ shape: ball(0.1), mass: 3, position: [0, 1.1, 0] });
    run(world, 0.55);
    return highest(trace(world, 0.6, () => body.position.y - 0.1));
  });
  expect.soft(dull).toBeAtMost(0.3);
  expect.soft(lively).toBeNear(0.15, 0.85);
});

test.each([
  { mass: 2, stiffness: 500 },
  { mass: 30, stiffness: 20000 },
])('two ropes of $stiffness N/m sag under a rod of $mass kg as Hooke says', LONG, ({ mass, stiffness }) => {
  const world = new World();
  const [radius, cord] = [0.02, 0.005];
  for (const z of [-0.2, 0.2])
    world.addRope({ from: [-0.5, 0, z], to: [0.5, 0, z], stiffness, mass: 0.02, pins: [0, 20] });
  const rod = world.addBody({ shape: cylinder(radius, 0.8), rotation: ALONG_Z, mass, position: [0, radius + cord, 0] });
  run(world, 5);
  const sag = rootOf(
    (d) => 4 * stiffness * (2 * Math.hypot(0.5, d) - 1) * (d / Math.hypot(0.5, d)) - (mass + 0.02) * g,
    0,
    1,
  );
  expect(radius + cord - rod.position.y).toBeWithin(0.03, sag);
});

test.each([
  { kind: 'body', radius: 0.005, height: 1 },
  { kind: 'body', radius: 0.002, height: 5 },
  { kind: 'particle', radius: 0.005, height: 1 },
  { kind: 'particle', radius: 0, height: 3 },
])('a $kind of radius $radius m from $height m does not slip through cells of 10 cm', ({ kind, radius, height }) => {
  // Over a vertex, an edge, a diagonal and the inside of a triangle.
  for (const [x, z] of [
    [0, 0],
    [0.05, 0],
    [0.05, 0.05],
    [0.021, 0.037],
  ]) {
    const world = new World();
    world.addCloth({ grid: level(1, 11), pins: rimOf(11) });
    const position = [x, height, z] as const;
    const pellet =
      kind === 'body'
        ? world.addBody({ shape: ball(radius), density: 7800, position })
        : world.addParticle({ position, radius, mass: 0.01 });
    run(world, 3);
    expect.soft(pellet.position.y).toBeNear(0.03, -0.02);
  }
});

test('a hammock holds a heap of balls, boxes and grains', () => {
  const world = new World();
  world.addCloth({ grid: level(1, 12), pins: [...rimOf(12), ...cornersOf(12)], material: 'silk' });
  const things = range(27).map((i) => {
    const position = [
      0.09 * (i % 3) - 0.09,
      0.06 + 0.09 * Math.floor(i / 9),
      0.09 * (Math.floor(i / 3) % 3) - 0.08,
    ] as const;
    if (i % 3 === 0) return world.addParticle({ position, radius: 0.02, mass: 0.05 });
    return world.addBody({
      shape: i % 2 ? ball(0.03) : box(0.05),
      mass: 0.1,
      position,
      rotation: Quat.fromEuler(i, 0, 1),
    });
  });
  run(world, 2);
  for (const thing of things) expect.soft(thing.position.y).toBeNear(0.2, -0.15);
});

test.each([
  { size: 1, mass: 5, material: 'cotton' },
  { size: 3, mass: 80, material: 'canvas' },
] as const)('a damped hammock of $size m falls asleep under a box of $mass kg', ({ size, mass, material }) => {
  const world = new World();
  addHammock(world, 12, { grid: level(size, 12), material, damping: 1 });
  const position = [0.02 * size, 0.2 * size, 0.01 * size] as const;
  const body = world.addBody({ shape: box(size / 4), mass, position, damping: 1, angularDamping: 1 });
  while (!body.sleeping && world.time < 12) world.step();
  expect(body.sleeping).toBe(true);
});

test('a ball that lands off the middle of a hammock rolls to it, and sleeps', LONG, () => {
  const world = new World();
  addHammock(world, 24);
  const body = world.addBody({ shape: ball(0.1), mass: 2, position: [-0.15, 0.3, 0.02] });
  run(world, 8);
  expect(body.sleeping).toBe(true);
  expect(Math.hypot(body.position.x, body.position.z)).toBeAtMost(0.02);
});
