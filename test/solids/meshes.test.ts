import fc from 'fast-check';
import { Quat, type SoftBody, Vec3, World } from 'hookean';
import { test } from 'vitest';
import { flat, moebius, plane, sheet, sphere, torus, volume } from '../mesh/support.ts';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { highest, lowest, run, weightless } from '../support/motion.ts';
import { largestShift, pointsOf } from '../support/sheets.ts';
import { addFloor } from '../support/solids.ts';
import { expectRefusal } from '../support/state.ts';
import { LONG } from '../support/tags.ts';
import { brick, flipped, solid } from './support.ts';

const CUBE = brick([1, 1, 1]);
const BALL = flat(sheet(24, 12, sphere));
const RING = flat(sheet(24, 12, torus));
const bottomOf = (body: SoftBody): number => lowest(pointsOf(body.positions).map(({ y }) => y));

campaign<[string, { positions: number[]; indices?: number[] }, number, number]>(
  [
    ['a ball', BALL, Math.abs(volume(BALL.positions, BALL.indices)), 1e-6],
    ['a ring', RING, Math.abs(volume(RING.positions, RING.indices)), 1e-6],
    ['a cube wound inwards', { positions: flipped(CUBE) }, 1, 1e-6],
    ['a cube wound both ways', { positions: flipped(CUBE, (t) => t % 3 === 0) }, 1, 1e-6],
    [
      'a cube with holes',
      { positions: brick([1, 1, 1], [0, 0, 0], 4).filter((_, at) => Math.floor(at / 9) % 23 > 0) },
      1,
      0.01,
    ],
    ['a cube in millimetres', { positions: brick([800, 800, 800]) }, 800 ** 3, 1e-6],
    ['a cube of a millimetre', { positions: brick([1e-3, 1e-3, 1e-3]) }, 1e-9, 1e-6],
    ['a thin plate', { positions: brick([1, 0.005, 1]) }, 0.005, 1e-6],
    ['cubes apart, wound opposite ways', { positions: [...CUBE, ...flipped(brick([1, 1, 1], [9, 3, 0]))] }, 2, 1e-6],
    ['overlapping cubes', { positions: [...CUBE, ...brick([1, 1, 1], [0.5, 0.3, 0.2])] }, 2 - 0.5 * 0.7 * 0.8, 0.02],
    ['those wound opposite ways', { positions: [...CUBE, ...flipped(brick([1, 1, 1], [0.5, 0.3, 0.2]))] }, 1.72, 0.02],
    ['cubes that share a face', { positions: [...CUBE, ...brick([1, 1, 1], [1, 0, 0])] }, 2, 0.02],
    [
      'cubes that share an edge, wound opposite ways',
      { positions: [...CUBE, ...flipped(brick([1, 1, 1], [1, 1, 0]))] },
      2,
      0.02,
    ],
    ['a cube in a cube', { positions: [...CUBE, ...brick([0.5, 0.5, 0.5])] }, 1, 0.02],
    ['a hollow cube', { positions: [...CUBE, ...flipped(brick([0.8, 0.8, 0.8]))] }, 1 - 0.512, 1e-6],
  ],
  11,
)('%s weighs what it encloses, and starts as it was given', (_name, mesh, enclosed, tolerance) => {
  const world = weightless();
  const body = world.addSoftBody({ mesh, resolution: 6, material: { density: 700 } });
  expect(body.mass).toBeWithin(tolerance, 700 * enclosed);
  expect(body.volume()).toBeWithin(tolerance + 1e-5, enclosed);
  run(world, 0.05);
  expect(largestShift(mesh.positions, body.positions)).toBeAtMost(1e-4 * highest(mesh.positions));
});

test('a cube given as a mesh is as stiff as one given as a box', () => {
  const world = new World();
  addFloor(world, { friction: 0 });
  const mesh = { positions: brick([0.5, 0.5, 0.5], [0, 0.25, 0]) };
  const cube = world.addSoftBody({ mesh, resolution: 5, material: solid(1000, 1e5, 0.3) });
  run(world, 5);
  expect(0.25 - cube.center.y).toBeWithin(0.05, (2 / 3) * 0.01225);
});

test('however it is turned inside its grid, it neither hovers over a floor nor sinks into it', LONG, () => {
  const angle = fc.integer({ min: 0, max: 62 }).map((tenths) => tenths / 10);
  const shapes = fc.constantFrom(
    BALL,
    { positions: brick([2, 1, 1.4]) },
    { ...RING, positions: RING.positions.map((x) => x / 3) },
  );
  const property = fc.property(shapes, angle, angle, (mesh, tilt, turn) => {
    const rotation = Quat.fromAxisAngle([Math.cos(turn), 0.5, Math.sin(turn)], tilt);
    const points = pointsOf(mesh.positions).map((point) => rotation.rotate(point));
    const world = new World();
    addFloor(world);
    const position = [0, 0.05 - lowest(points.map(({ y }) => y)), 0];
    const body = world.addSoftBody({
      mesh: { ...mesh, positions: points },
      position,
      material: solid(100, 1e5, 0.3),
      damping: 10,
      selfCollision: false,
    });
    run(world, 0.6);
    expect(bottomOf(body)).toBeNear(0.02, 0);
  });
  fc.assert(property, { seed: 1678, numRuns: 5, endOnFailure: true });
});

test('a thin slanting rod joins its two ends, and pieces that are apart go their own ways', () => {
  const slant = Quat.fromAxisAngle([0, 1, 1], 0.9);
  const dumbbell = [
    ...brick([0.4, 0.4, 0.4], [-1, 0, 0]),
    ...brick([2, 0.02, 0.02]),
    ...brick([0.4, 0.4, 0.4], [1, 0, 0]),
  ];
  const positions = pointsOf([...dumbbell, ...brick([0.4, 0.4, 0.4], [0, -1.5, 0])]).map((point) =>
    slant.rotate(point),
  );
  const world = new World();
  const body = world.addSoftBody({
    mesh: { positions },
    resolution: 12,
    material: solid(100, 1e6, 0.3),
    pins: [0],
    selfCollision: false,
  });
  run(world, 1);
  expect(body.vertex(0).distanceTo(body.vertex(80))).toBeWithin(0.1, positions[0].distanceTo(positions[80]));
  expect(body.vertex(120)).toBeNear(1e-3, positions[120].add(new Vec3(0, -4.9, 0)));
});

test('the same surface moves the same way however it is listed', () => {
  const [first, second] = [BALL.indices, BALL.indices.toReversed()].map((indices) => {
    const world = new World();
    addFloor(world, { position: [0, -1, 0] });
    const body = world.addSoftBody({ mesh: { ...BALL, indices }, resolution: 4 });
    run(world, 0.3);
    return [...body.positions];
  });
  expect(largestShift(first, second)).toBeAtMost(1e-4);
});

test.each([
  ['a sheet', plane, 24],
  ['a Möbius strip', moebius, 0],
  ['half a ball', (u: number, v: number) => sphere(u, v / 2), 6],
])('%s is refused, with where it is open', (_name, shape, edges) => {
  const world = new World();
  const add = (): unknown => world.addSoftBody({ mesh: flat(sheet(6, 6, shape)) });
  expectRefusal(add, 'invalid-argument', `addSoftBody: mesh encloses no volume: it is open along ${edges || ''}`);
  expect(add).toThrow(/from vertex \d+ at \[.*\] to vertex \d+/);
  expect(world.softBodies).toEqual([]);
});
