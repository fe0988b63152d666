import { Vec3, World } from 'hookean';
import { test } from 'vitest';
import { gridPositions } from '../../scenes/quads.ts';
import { flat, sheet, sphere } from '../mesh/support.ts';
import { expect } from '../support/expect.ts';
import { g, highest, lowest, range, run } from '../support/motion.ts';
import { largestShift, level, pointAt, pointsOf, unindexed, upright } from '../support/sheets.ts';

test('a grid’s vertex is column + row · columns, and its triangles cover it once', () => {
  const grid = upright(3, 2, 7, 5);
  const { positions, indices, vertexCount } = new World().addCloth({ grid });
  expect(vertexCount).toBe(35);
  expect(largestShift(gridPositions(grid), positions)).toBeAtMost(1e-5);
  const area = range(indices.length / 3).reduce((total, triangle) => {
    const [a, b, c] = range(3).map((corner) => pointAt(positions, indices[3 * triangle + corner]));
    return total.addScaled(b.subtract(a).cross(c.subtract(a)), 0.5);
  }, Vec3.ZERO);
  expect(area).toBeWithin(1e-5, [0, 0, 6]);
});

test('a rope’s vertices run evenly from one end to the other', () => {
  const { positions } = new World().addRope({ from: [1, 2, 3], to: [5, 2, 3], segments: 4 });
  expect(largestShift([1, 2, 3, 2, 2, 3, 3, 2, 3, 4, 2, 3, 5, 2, 3], positions)).toBeAtMost(1e-5);
});

test('a ball of loose triangles comes back in the caller’s order, with smooth outward normals', () => {
  const mesh = unindexed(flat(sheet(24, 12, sphere)));
  const { positions, normals } = new World().addCloth({ mesh });
  expect(largestShift(mesh.positions, positions)).toBeAtMost(1e-5);
  expect(lowest(pointsOf(normals).map((normal, vertex) => normal.dot(pointAt(positions, vertex))))).toBeNear(0.005, 1);
});

test('normals turn with the cloth, in an array that was taken before it moved', () => {
  const world = new World();
  const { normals } = world.addCloth({ grid: level(1, 8), pins: range(8), damping: 6 });
  expect(highest(pointsOf(normals).map((normal) => normal.distanceTo(Vec3.Y)))).toBeAtMost(1e-3);
  run(world, 5);
  expect(highest(pointsOf(normals.subarray(48)).map((normal) => normal.distanceTo(Vec3.Z)))).toBeAtMost(0.05);
});

test('positions taken earlier stay current while the world grows, and last after removal', () => {
  const world = new World();
  const cloth = world.addCloth({ grid: level(1, 4) });
  const { positions, normals } = cloth;
  world.step();
  world.addCloth({ grid: level(1, 150) }).remove();
  for (const _ of range(5000)) world.addParticle({ position: [9, 0, 0] });
  world.advance(11 / 60);
  expect(cloth.positions).toBe(positions);
  expect(pointAt(positions, 15)).toBeNear(1e-4, [0.5, (-g * 0.2 ** 2) / 2, 0.5]);
  expect(pointAt(normals, 15)).toBeNear(1e-3, Vec3.Y);
  const last = positions.slice();
  cloth.remove();
  world.addCloth({ grid: level(1, 4) });
  world.step();
  expect(positions).toEqual(last);
});

test('a vertex that is moved shows at once', () => {
  const cloth = new World().addCloth({ grid: level(1, 4) });
  cloth.moveVertex(5, [0, 1, 0]);
  expect(pointAt(cloth.positions, 5)).toBeNear(1e-6, [0, 1, 0]);
});

test('writing to the caller’s mesh or to the positions moves nothing', () => {
  const world = new World();
  const mesh = { positions: [0, 0, 0, 1, 0, 0, 0, 0, 1] };
  const cloth = world.addCloth({ mesh, pins: [0, 1, 2] });
  mesh.positions.fill(7);
  cloth.positions.fill(7);
  world.step();
  expect(pointAt(cloth.positions, 1)).toBeNear(1e-5, [1, 0, 0]);
});
