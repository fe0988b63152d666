import { World } from 'hookean';
import { test } from 'vitest';
import { randomFrom } from '../mesh/support.ts';
import { ball, box } from '../support/bodies.ts';
import { campaign } from '../support/campaign.ts';
import { crossings } from '../support/crossings.ts';
import { expect } from '../support/expect.ts';
import { g, highest, lowest, range, run, trace, weightless } from '../support/motion.ts';
import { irregular, level } from '../support/sheets.ts';
import { addFloor } from '../support/solids.ts';
import { LONG } from '../support/tags.ts';
import { addFallingSheet } from './support.ts';

function withFloor(): World {
  const world = new World();
  addFloor(world);
  return world;
}

test.each([
  { columns: 24, rows: 24, height: 0.1, material: 'cotton' },
  { columns: 10, rows: 32, height: 2, material: 'silk' },
  { columns: 16, rows: 16, height: 0.5, material: 'denim' },
] as const)(
  '$material that falls $height m in folds comes to rest with no crossing',
  LONG,
  ({ columns, rows, height, material }) => {
    const world = withFloor();
    const cloth = addFallingSheet(world, columns, rows, height, { material });
    const start = world.energy().total;
    expect.soft(highest(trace(world, 12, () => world.energy().total / start))).toBeAtMost(1.001);
    expect.soft(crossings(cloth)).toBe(0);
    expect.soft(cloth.sleeping).toBe(true);
  },
);

test('the hems of strips that are thrown down seldom cross their folds, even for a step', LONG, () => {
  const random = randomFrom(1);
  const crossed = range(40).filter((i) => {
    const world = withFloor();
    const material = (['cotton', 'silk', 'denim', 'jersey'] as const)[i % 4];
    const grid = {
      origin: [0, 0.6, 0],
      u: [0.3, 0, 0.02],
      v: [0.1 * random(), -0.58, 0.08],
      columns: 5,
      rows: 9,
    } as const;
    const cloth = world.addCloth({ grid, material, velocity: [0, -1 - 4 * random(), 0] });
    return highest(trace(world, 0.4, () => crossings(cloth))) > 0;
  });
  expect(crossed.length).toBeAtMost(4);
});

test('without selfCollision it passes through itself, and the option can be switched', () => {
  const [off, switched] = [false, true].map((later) => {
    const world = withFloor();
    const cloth = addFallingSheet(world, 12, 16, 0.3, { selfCollision: false });
    world.step();
    cloth.selfCollision = later;
    run(world, 2);
    return crossings(cloth);
  });
  expect(off).toBeAtLeast(20);
  expect(switched).toBe(0);
});

test('cloth falls in folds on other cloth, and on a mesh of uneven triangles', LONG, () => {
  const world = withFloor();
  const mesh = irregular({ origin: [-0.4, 0.1, 0], u: [0.8, 0, 0], v: [0, 0.8, 0.1], columns: 13, rows: 13 }, 0.3, 1);
  const cloths = [world.addCloth({ mesh }), addFallingSheet(world, 15, 17, 1, { material: 'denim' })];
  run(world, 3);
  expect(crossings(...cloths)).toBe(0);
});

test('sheets dropped over a ball keep their order', LONG, () => {
  const world = withFloor();
  addFloor(world, { shape: ball(0.25), position: [0, 0.25, 0] });
  const sheets = range(3).map((i) => world.addCloth({ grid: level(0.9, 13 + 2 * i, [0, 0.55 + 0.05 * i, 0]) }));
  run(world, 2.5);
  const tops = sheets.map((sheet) => sheet.vertex((sheet.vertexCount - 1) / 2).y);
  expect(crossings(...sheets)).toBe(0);
  expect(tops).toEqual(tops.toSorted((a, b) => a - b));
  expect(tops[2]).toBeNear(0.02, 0.52);
});

test.each([0.05, 0.057])('a heavy box does not press folds that fell %s m through each other', LONG, (height) => {
  const world = withFloor();
  const cloth = addFallingSheet(world, 14, 18, height);
  // It is too wide to slide off the heap.
  const body = world.addBody({ shape: box(1.2, 0.1, 1.2), mass: 50, position: [0, 2, 0.1] });
  run(world, 2);
  expect.soft(body.position.y).toBeAtLeast(0.05 + 2 * cloth.thickness);
  body.remove();
  run(world, 1);
  expect(crossings(cloth)).toBe(0);
});

test('a corner that is put through another sheet comes back out', () => {
  const world = weightless();
  const [lower, upper] = [0, 0.03].map((y) =>
    world.addCloth({ grid: level(1 - 5 * y, 11, [0.013, y, y]), damping: 5 }),
  );
  for (const vertex of [0, 60]) upper.moveVertex(vertex, upper.vertex(vertex).add([0, -0.045, 0]));
  expect(crossings(lower, upper)).toBeAtLeast(4);
  run(world, 2);
  expect(crossings(lower, upper)).toBe(0);
});

campaign(
  [
    { cells: 4, drop: 0, offset: 0 },
    { cells: 4, drop: 0.05, offset: 0.03 },
    { cells: 6, drop: 0.02, offset: 0.02 },
  ],
  3,
)(
  'jello of $cells cells dropped $drop m on jello rests on it, and squeezes it by Hooke’s law',
  ({ cells, drop, offset }) => {
    const world = withFloor();
    const [size, young] = [0.4, 2e5];
    const material = { density: 1000, young, poisson: 0 };
    const [lower, upper] = [[0, size / 2, 0] as const, [offset, 1.5 * size + drop, offset / 2] as const].map(
      (position) => world.addSoftBody({ box: { size, cells }, position, material }),
    );
    run(world, 4);
    expect.soft(crossings(lower, upper)).toBe(0);
    // A column under its own weight sinks by ρ·g·(H·y − y²/2) / E at the height y; this is the mean over the upper half.
    const sinking = (11 / 6) * ((1000 * g * size ** 2) / young);
    expect.soft(1.5 * size - upper.center.y).toBeNear(0.25 * sinking, sinking);
  },
);

test('a soft bar that falls in a heap does not pass through itself', () => {
  const world = withFloor();
  const bar = world.addSoftBody({
    box: { size: [0.06, 1.5, 0.06], cells: [1, 25, 1] },
    position: [0, 0.76, 0],
    angularVelocity: [0, 0, 0.1],
    material: { young: 1e5 },
  });
  expect(highest(trace(world, 2, () => (Math.round(world.time * 60) % 10 ? 0 : crossings(bar))))).toBe(0);
});

test('cloth lies on jello', LONG, () => {
  const world = withFloor();
  const cloth = world.addCloth({ grid: level(0.8, 15, [0, 0.5, 0]), damping: 2 });
  const jello = world.addSoftBody({ box: { size: 0.4, cells: 4 }, position: [0, 0.2, 0] });
  run(world, 3);
  expect(crossings(cloth, jello)).toBe(0);
  expect(cloth.vertex(112).y).toBeNear(0.03, 0.39);
});

test('a rope that falls in a coil keeps its thickness from itself', () => {
  const world = withFloor();
  const rope = world.addRope({ from: [0, 0.05, 0], to: [0.02, 2, 0.01], segments: 80, radius: 0.01 });
  run(world, 3);
  const gaps = range(78).flatMap((i) => range(78 - i).map((j) => rope.vertex(i).distanceTo(rope.vertex(i + j + 3))));
  expect(lowest(gaps)).toBeNear(0.004, 2 * rope.radius);
});

test('a rope hangs over another, and so does a cloth', () => {
  const world = new World();
  const line = world.addRope({ from: [-1, 0, 0], to: [1, 0, 0], pins: [0, 20] });
  const rope = world.addRope({ from: [0.55, 0.1, -0.5], to: [0.55, 0.1, 0.5], damping: 2 });
  const towel = world.addCloth({ grid: level(0.6, 11, [-0.3, 0.1, 0]), damping: 2 });
  run(world, 3);
  expect.soft(rope.vertex(10).y - line.vertex(15).y).toBeNear(0.02, rope.radius + line.radius);
  expect.soft(rope.vertex(0).y).toBeNear(0.08, -0.5);
  expect.soft(towel.center.y).toBeNear(0.06, -0.16);
});
