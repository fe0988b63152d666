// The part and the triangle of a hit are the caller's own numbers, before and after storing.
import { World } from 'hookean';
import { World as World2D } from 'hookean/2d';
import { test } from 'vitest';
import { randomFrom } from '../mesh/support.ts';
import { expect } from '../support/expect.ts';
import { range } from '../support/motion.ts';

const andLoaded = (world) => [world, world.constructor.fromJSON(JSON.stringify(world))];

/** What a ray, all of a ray, a cast and a nearest point name, from above a place. */
function namedAt(world, x: number, z?: number) {
  const at = (y, across = x, deep = z) => (z === undefined ? [across, y] : [across, y, deep]);
  const [ray, shape] = [{ direction: at(-1, 0, 0) }, { type: z === undefined ? 'circle' : 'sphere', radius: 0.01 }];
  const first = world.raycast({ origin: at(5), ...ray });
  const hits = [
    first,
    world.raycastAll({ origin: at(5), ...ray })[0],
    world.shapecast({ shape, position: at(5), ...ray }),
    world.closestPoint({ point: at(first.point.y + 0.01) }),
  ];
  return [...new Set(hits.map(({ part, triangle }) => `${part} ${triangle}`))].join();
}

/** A disc of loose triangles about one hub, shuffled and wound both ways, among repeats and some with no area. */
function fan(count: number) {
  const random = randomFrom(count);
  const rim = (i) => [Math.cos((2 * Math.PI * (i % count)) / count), 0, Math.sin((2 * Math.PI * (i % count)) / count)];
  const [positions, spots] = [[], []];
  for (const [, i] of range(count)
    .map((i) => [random(), i])
    .sort((a, b) => a[0] - b[0])) {
    if (random() < 0.2) positions.push([0, 0, 0], rim(i), rim(i));
    const corners = random() < 0.3 ? [rim(i), [0, 0, 0], rim(i + 1)] : [[0, 0, 0], rim(i), rim(i + 1)];
    spots.push([positions.length / 3, ...[0, 2].map((k) => 0.4 * (rim(i)[k] + rim(i + 1)[k]))]);
    positions.push(...corners, ...(random() < 0.2 ? corners : []));
  }
  return { positions, spots };
}

test.each([5, 150])('each of %d triangles of a mesh and of a cloth keeps its number', (count) => {
  const { positions, spots } = fan(count);
  const [rigid, soft] = [new World(), new World()];
  rigid.addBody({ type: 'static', shape: { type: 'mesh', positions } });
  soft.addCloth({ mesh: { positions } });
  for (const world of [rigid, soft].flatMap(andLoaded))
    for (const [triangle, x, z] of spots) expect(namedAt(world, x, z)).toBe(`null ${triangle}`);
});

test('a hub that comes first in the welded order, and so needs a second sort, keeps the numbers too', () => {
  const count = 120;
  const positions = [
    [0, 0, 0],
    ...range(count + 1).map((i) => [1, 0, i / count].map((part) => part * (101 + ((i * 37) % 101)))),
  ];
  const indices = range(count).flatMap((i) => [0, i + 1, i + 2]);
  const world = new World();
  world.addBody({ type: 'static', shape: { type: 'mesh', positions, indices } });
  for (const i of range(count)) {
    const [x, z] = [0, 2].map((k) => 0.4 * (positions[i + 1][k] + positions[i + 2][k]));
    expect(world.raycast({ origin: [x, 1, z], direction: [0, -1, 0] }).triangle).toBe(i);
  }
});

test('a heightfield has two triangles to a cell, row after row', () => {
  const made = new World();
  made.addBody({
    type: 'static',
    shape: { type: 'heightfield', heights: new Float32Array(12), columns: 4, rows: 3, size: [3, 2] },
  });
  for (const world of andLoaded(made)) {
    for (const triangle of range(12)) {
      const [cell, inset] = [triangle >> 1, triangle & 1 ? 0.75 : 0.25];
      expect(namedAt(world, (cell % 3) - 1.5 + inset, Math.floor(cell / 3) - 1 + inset)).toBe(`null ${triangle}`);
    }
  }
});

test('nested compounds give the outermost part', () => {
  const ball = { type: 'sphere', radius: 0.3 };
  const pair = { type: 'compound', parts: [{ shape: ball }, { shape: ball, position: [1, 0, 0] }] };
  const parts = [{ shape: pair, position: [3, 0, 0] }, { shape: ball }, { shape: pair, position: [1, 0, 0] }];
  const made = new World();
  made.addBody({ shape: { type: 'compound', parts } });
  for (const world of andLoaded(made))
    expect(range(5).map((x) => namedAt(world, x, 0))).toEqual([1, 2, 2, 0, 0].map((part) => `${part} null`));
});

test('a lone part has its number, and a plain shape has none', () => {
  const [world, shape] = [new World(), { type: 'box', size: [1, 1, 1] }];
  world.addBody({ shape: { type: 'compound', parts: [{ shape }] } });
  world.addBody({ shape, position: [2, 0, 0] });
  expect([0, 2].map((x) => namedAt(world, x, 0))).toEqual(['0 null', 'null null']);
});

test('a concave polygon is one part of a compound, and alone has none', () => {
  const cup = { type: 'polygon', points: [0, 0, 3, 0, 3, 2, 2, 2, 2, 1, 1, 1, 1, 2, 0, 2] };
  const made = new World2D();
  made.addBody({ shape: { type: 'compound', parts: [{ shape: cup }, { shape: cup, position: [4, 0] }] } });
  made.addBody({ shape: cup, position: [8, 0] });
  for (const world of andLoaded(made))
    for (const [i, part] of [0, 1, null].entries())
      for (const x of [0.5, 1.5, 2.5]) expect(namedAt(world, 4 * i + x)).toBe(`${part} null`);
});

test.each([[[]], [[0, 1]], [[0, 1, 0, 1]]])('a chain counts its segments of no length, with %j at its end', (end) => {
  const made = new World2D();
  const points = [0, 1, 0, 1, 1, 1, 1, 1, 1, 1, 2, 1, 2, 0, -2, 0, -2, 1, ...end];
  made.addBody({ type: 'static', shape: { type: 'chain', points, loop: true } });
  for (const world of andLoaded(made))
    expect([0.5, 1.5, -1].map((x) => namedAt(world, x))).toEqual(['null 1', 'null 4', 'null 8']);
});
