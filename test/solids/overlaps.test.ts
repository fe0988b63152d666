import { World } from 'hookean';
import { World as World2 } from 'hookean/2d';
import { test } from 'vitest';
import { box } from '../support/bodies.ts';
import { expect } from '../support/expect.ts';
import { g, highest, lowest, range, run, trace, weightless } from '../support/motion.ts';
import { pointsOf } from '../support/sheets.ts';
import { addFloor } from '../support/solids.ts';
import { addCube } from './support.ts';

/** Upright cubes are apart if this is at least their size. */
function widestOffset(a: { toArray(): number[] }, b: { toArray(): number[] }): number {
  return highest(a.toArray().map((x, axis) => Math.abs(x - b.toArray()[axis])));
}

test.each([0, 0.02, 0.27])('cubes that are made %d m apart on a floor part, and gain no speed', (offset) => {
  const world = new World();
  addFloor(world);
  const [a, b] = [0, offset].map((x) => addCube(world, 0.3, 3, 'rubber', { position: [x, 0.15, 0] }));
  // That of both at 10 cm/s, which takes in their sag.
  expect(highest(trace(world, 0.6, () => world.energy().kinetic))).toBeAtMost(0.01 * a.mass);
  expect(widestOffset(a.center, b.center)).toBeNear(0.02, 0.31);
  for (const cube of [a, b]) expect(cube.center.y).toBeNear(0.002, 0.15);
});

test('a cube that is made half way into the top of another ends on it', () => {
  const world = new World();
  addFloor(world);
  const [, upper] = [0.15, 0.3].map((y) => addCube(world, 0.3, 2, 'rubber', { position: [0, y, 0] }));
  run(world, 1.5);
  expect(upper.center).toBeNear(0.01, [0, 0.45, 0]);
});

test('five cubes in one place all come clear', () => {
  const world = weightless();
  const cubes = range(5).map(() => addCube(world, 0.3, 2, 'jello'));
  run(world, 1.5);
  for (const [i, a] of cubes.entries())
    for (const b of cubes.slice(i + 1)) expect(widestOffset(a.center, b.center)).toBeAtLeast(0.28);
});

test('a cube is not moved out of another through a wall', () => {
  const world = new World();
  addFloor(world);
  world.addBody({ type: 'static', shape: { type: 'box', size: [0.02, 1, 1] }, position: [-0.17, 0.5, 0] });
  const [a, b] = [0, 0.05].map((x) => addCube(world, 0.3, 2, 'rubber', { position: [x, 0.15, 0] }));
  run(world, 0.6);
  expect(lowest(pointsOf(a.positions).map(({ x }) => x))).toBeAtLeast(-0.1601);
  expect(b.center.x - a.center.x).toBeAtLeast(0.285);
});

test('cubes that are made side by side stay there', () => {
  const world = weightless();
  const [, b] = [0, 0.3].map((x) => addCube(world, 0.3, 3, 'jello', { position: [x, 0, 0] }));
  run(world, 0.1);
  expect(b.center).toBeNear(0.003, [0.3, 0, 0]);
});

test('2D blocks that are made in one place part', () => {
  const world = new World2({ gravity: [0, 0] });
  const [a, b] = range(2).map(() => world.addSoftBody({ shape: { type: 'box', size: [0.3, 0.3] } }));
  run(world, 1);
  expect(widestOffset(a.center, b.center)).toBeAtLeast(0.29);
});

test.each([
  { size: 0.1, mass: 1, x: 0.05, z: -0.08 },
  { size: 0.2, mass: 5, x: 0, z: 0 },
])('a box of $size m that lands on a soft body of one cell stays where it landed', ({ size, mass, x, z }) => {
  const world = new World();
  addFloor(world);
  const jello = addCube(world, 0.5, 1, 'jello');
  const body = world.addBody({ shape: box(size), mass, position: [x, 0.7 + size / 2, z] });
  run(world, 3);
  const top = highest(pointsOf(jello.positions).map(({ y }) => y));
  expect(body.position).toBeNear(0.01, [x, top + size / 2, z]);
});

test('cubes that are made overlapping and closing meet inelastically, and do not pass', () => {
  const world = weightless();
  const a = addCube(world, 0.3, 3, 'jello', { position: [0, 0, 0], velocity: [4, 0, 0] });
  const b = addCube(world, 0.3, 3, 'jello', { position: [0.28, 0, 0] });
  run(world, 0.5);
  expect(b.center.x - a.center.x).toBeNear(0.02, 0.31);
  expect(world.momentum().x).toBeWithin(0.001, 4 * a.mass);
});

test('cubes that part as they fall keep their momentum', () => {
  const world = new World();
  const { mass } = addCube(world, 0.3, 2, 'jello', { position: [0, 0, 0] });
  addCube(world, 0.3, 2, 'jello', { position: [0, 0.2, 0], velocity: [0, -3, 0] });
  run(world, 1);
  expect(world.momentum().y).toBeWithin(0.001, -mass * (3 + 2 * g));
});

test('a cube is not moved out of another into a loose pane', () => {
  const world = new World();
  addFloor(world);
  const [a, b] = [0, 0.02].map((x) => addCube(world, 0.3, 3, 'jello', { position: [x, 0.15, 0] }));
  const shape = { type: 'box', size: [0.02, 0.4, 1] };
  const pane = world.addBody({ shape, mass: 50, lockRotation: true, position: [0.19, 0.2, 0] });
  run(world, 1);
  expect(highest(pointsOf(b.positions).map(({ x }) => x))).toBeAtMost(pane.position.x - 0.009);
  expect(b.center.x - a.center.x).toBeAtLeast(0.285);
});

test('2D blocks with no room to part sleep', () => {
  const world = new World2();
  world.addBody({ type: 'static', shape: { type: 'plane' } });
  const blocks = [-1, 1].map((side) => {
    world.addBody({ type: 'static', shape: { type: 'box', size: [0.2, 4] }, position: [side * 0.375, 2] });
    return world.addSoftBody({
      shape: { type: 'box', size: [0.3, 0.3] },
      cells: 16,
      material: 'jello',
      position: [side * 0.1, 0.15],
    });
  });
  run(world, 10);
  expect(blocks.map((block) => block.sleeping)).toEqual([true, true]);
});

test('a small cube that is made low in a big one leaves sideways', () => {
  const world = new World();
  addFloor(world);
  const big = addCube(world, 0.3, 3, 'jello');
  run(world, 3);
  const small = addCube(world, 0.1, 2, 'jello');
  run(world, 1);
  expect(widestOffset(big.center, small.center)).toBeAtLeast(0.19);
});
