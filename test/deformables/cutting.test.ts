import { Vec3, World } from 'hookean';
import { SphereGeometry } from 'three';
import { describe, test } from 'vitest';
import { randomFrom } from '../mesh/support.ts';
import { expect } from '../support/expect.ts';
import { g, range, run, sum, weightless } from '../support/motion.ts';
import { irregular, pointAt, triangulated, unindexed, verticesWhere } from '../support/sheets.ts';
import { addFloor } from '../support/solids.ts';
import { expectRefusal, isAllFinite } from '../support/state.ts';
import { LONG } from '../support/tags.ts';

const gridOf = (columns: number, rows: number) => ({ origin: [0, 1, 0], u: [1, 0, 0], v: [0, -1, 0], columns, rows });
/** A blade that meets the plane z = 0 from one point to another. */
function blade([x0, y0]: number[], [x1, y1]: number[]) {
  const middle = new Vec3((x0 + x1) / 2, (y0 + y1) / 2, 0);
  const half = new Vec3(x1 - x0, y1 - y0, 0);
  return { a: middle.add([0, 0, 1]), b: middle.add(half).add([0, 0, -1]), c: middle.subtract(half).add([0, 0, -1]) };
}

/** The area of each connected piece, largest first. */
function piecesOf({ positions, indices, vertexCount, sheet }): number[] {
  const parents = range(vertexCount);
  const root = (vertex: number): number => (parents[vertex] === vertex ? vertex : root(parents[vertex]));
  const triangles = range(indices.length / 3).map((i) => [...indices.subarray(3 * i, 3 * i + 3)]);
  for (const corners of triangles)
    for (const vertex of corners) parents[root(sheet.vertexOf[vertex])] = root(sheet.vertexOf[corners[0]]);
  const areas = new Map<number, number>();
  for (const corners of triangles) {
    const [a, b, c] = corners.map((vertex) => pointAt(positions, vertex));
    const piece = root(sheet.vertexOf[corners[0]]);
    areas.set(piece, (areas.get(piece) ?? 0) + b.subtract(a).cross(c.subtract(a)).length() / 2);
  }
  return [...areas.values()].filter(Boolean).sort((p, q) => q - p);
}

function hang(world: World, shape: object) {
  const cloth = world.addCloth(shape);
  for (const vertex of verticesWhere(cloth.positions, ({ y }) => y > 0.9999)) cloth.pin(vertex);
  return cloth;
}

describe.each([
  ['a grid', { grid: gridOf(11, 11) }],
  ['one cell', { grid: gridOf(2, 2) }],
  ['uneven triangles', { mesh: irregular(gridOf(12, 12), 0.35, 1) }],
  ['long triangles', { mesh: triangulated(gridOf(30, 2)) }],
  ['wide, loose triangles', { mesh: unindexed(irregular(gridOf(3, 30), 0.3, 2)) }],
])('%s', (_, shape) => {
  test.each([
    [0.4, 0.4],
    [0.2, 0.5],
  ])('cut from a height of %f to %f loses no cloth, and the lower part falls freely', (left, right) => {
    const world = new World();
    const cloth = hang(world, shape);
    const { mass } = cloth;
    expect(cloth.cutAlong(blade([-1, 2 * left - right], [2, 2 * right - left]))).toBe(true);
    const below = (left + right) / 2;
    expect(piecesOf(cloth)).toBeNear(0.006, [1 - below, below]);
    expect(sum(piecesOf(cloth))).toBeNear(1e-6, 1);
    expect(cloth.mass).toBe(mass);
    expect(cloth.center).toBeNear(0.02, [0.5, 0.5, 0]);
    const corner = cloth.nearestVertex([0, 0, 0]);
    run(world, 0.5);
    expect(cloth.vertex(corner).y).toBeWithin(0.02, -g / 8);
    expect(piecesOf(cloth)).toBeNear(0.02, [1 - below, below]);
  });

  test('many short strokes cut as one long one does', LONG, () => {
    const cloth = hang(new World(), shape);
    const at = (i: number): number[] => [-0.1 + 0.0171 * i, 0.3 + 0.002 * i + 0.02 * Math.sin(i / 7)];
    for (const i of range(72)) cloth.cutAlong(blade(at(i), at(i + 1)));
    expect(piecesOf(cloth)).toBeNear(0.03, [0.63, 0.37]);
  });

  test('random cuts and tears keep it sound, and are stored and rolled back', LONG, () => {
    const random = randomFrom(5);
    const world = new World();
    addFloor(world, { position: [0, -0.2, 0] });
    const cloth = hang(world, shape);
    const play = (seeds: number[][]): void => {
      for (const [a, b, c, d] of seeds) {
        const area = sum(piecesOf(cloth));
        cloth.cutAlong(blade([2 * a - 0.5, b], [2 * c - 0.5, d]));
        expect(sum(piecesOf(cloth))).toBeNear(1e-5, area);
        if (cloth.vertexCount > 50) cloth.cut(Math.floor(a * cloth.vertexCount));
        run(world, 0.05);
      }
    };
    const seeds = range(8).map(() => range(4).map(() => random()));
    play(seeds.slice(0, 3));
    const early = world.snapshot();
    play(seeds.slice(3));
    const [positions, indices] = [cloth.positions.slice(), cloth.indices.slice()];
    world.restore(early);
    play(seeds.slice(3));
    expect([cloth.positions, cloth.indices]).toEqual([positions, indices]);
    const [loaded] = World.fromJSON(JSON.parse(JSON.stringify(world))).cloths;
    expect([loaded.positions, loaded.indices]).toEqual([positions, indices]);
    const copy = World.fromBytes(world.toBytes());
    for (const each of [world, copy]) run(each, 0.7);
    expect(copy.cloths[0].positions).toEqual(cloth.positions);
    expect(isAllFinite(world)).toBe(true);
    expect(Math.max(...cloth.positions.map(Math.abs))).toBeAtMost(2);
  });
});

test('a slit that ends inside the cloth leaves one piece, and a blade that misses changes nothing', () => {
  const world = new World();
  const cloth = hang(world, { grid: gridOf(11, 11) });
  const { positions } = cloth;
  expect(cloth.cutAlong(blade([2, 0], [3, 1]))).toBe(false);
  expect(cloth.cutAlong({ a: [0, 0, 0], b: [0, 0, 0], c: [1, 1, 0] })).toBe(false);
  expectRefusal(() => cloth.cutAlong({ a: [0, 0, 0], b: [1, 0, 0] }), 'invalid-argument', 'c');
  expect(cloth.positions).toBe(positions);
  cloth.cutAlong(blade([-1, 0.55], [0.72, 0.55]));
  expect(piecesOf(cloth)[0]).toBeNear(1e-6, 1);
  for (const [i, { from, to, share }] of cloth.addedVertices.entries()) {
    expect(cloth.vertex(121 + i)).toBeNear(1e-6, cloth.vertex(from).lerp(cloth.vertex(to), share));
  }
  run(world, 1);
  const lips = range(cloth.addedVertices.length).map((i) => cloth.vertex(121 + i).y);
  expect(Math.max(...lips) - Math.min(...lips)).toBeAtLeast(0.1);
});

test('a cut keeps momentum and what is attached, and lets a balloon’s gas out', () => {
  const world = weightless();
  const { attributes, index } = new SphereGeometry(0.5, 12, 8);
  const mesh = { positions: attributes.position.array, indices: index.array };
  const balloon = world.addCloth({ mesh, pressure: 10, velocity: [1, 0, 0] });
  const load = world.addParticle({ position: balloon.vertex(0), velocity: [1, 0, 0], mass: 0.1 });
  balloon.attach(0, load);
  run(world, 0.1);
  balloon.cutAlong(blade([-4, 0.1], [4, 0.1]));
  expect(piecesOf(balloon).length).toBe(2);
  expect(balloon.pressure).toBe(0);
  run(world, 0.5);
  expect(world.momentum()).toBeNear(1e-3, [balloon.mass + 0.1, 0, 0]);
  expect(load.position).toBeNear(1e-4, balloon.vertex(0));
});
