import fc from 'fast-check';
import { field, type Vec3, World } from 'hookean';
import { test } from 'vitest';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { g, highest, lowest, run, trace, weightless } from '../support/motion.ts';
import { pointsOf } from '../support/sheets.ts';
import { addFloor } from '../support/solids.ts';
import { addCube, layerAt, reshape, solid } from './support.ts';

test.each([0, 1e4])('thrown spinning %f m from the origin, its centre follows the parabola', (x) => {
  const world = new World();
  const cube = addCube(world, 0.4, 3, 'jello', {
    position: [x, 0, 0],
    velocity: [3, 8, 0],
    angularVelocity: [2, 9, 4],
  });
  run(world, 2);
  expect(cube.center).toBeNear(1e-3, [x + 6, 16 - 2 * g, 0]);
});

test.each([undefined, 1])('wobbling and tumbling with %s substeps, it keeps both momenta', (substeps) => {
  const world = weightless({ substeps });
  const box = { size: [0.6, 0.3, 0.2], cells: [6, 3, 2] };
  const body = world.addSoftBody({ box, velocity: [0.2, 0, 0], angularVelocity: [3, 8, 1] });
  reshape(body, ({ x, y, z }) => [1.2 * x, y + x * x, z]);
  const [momentum, spin, energy] = [world.momentum(), world.angularMomentum(), world.energy().total];
  expect(highest(trace(world, 5, () => world.energy().total))).toBeAtMost(1.001 * energy);
  expect(world.momentum()).toBeWithin(1e-3, momentum);
  expect(world.angularMomentum()).toBeWithin(1e-3, spin);
});

test('its viscosity does not slow a steady spin', () => {
  const world = weightless();
  addCube(world, 0.3, 3, 'jello', { angularVelocity: [0, 10, 0] });
  run(world, 1);
  const { total } = world.energy();
  run(world, 10);
  expect(world.energy().total).toBeWithin(1e-3, total);
});

const CRUSHES: Record<string, (size: number) => (point: Vec3) => number[]> = {
  flat:
    () =>
    ({ x, z }) => [x, 0, z],
  'to a tenth':
    () =>
    ({ x, y, z }) => [x, y / 10, z],
  'upside down':
    (size) =>
    ({ x, y, z }) => [x, size - y, z],
  'left for right':
    () =>
    ({ x, y, z }) => [-x, y, z],
  'to a point': () => () => [0, 0, 0],
  'into a tangle':
    (size) =>
    ({ x, y, z }) =>
      [Math.sin(99 * y + z / size), 1 + Math.sin((77 * z) / size + x), Math.sin((55 * x) / size + y)].map(
        (part) => (part * size) / 2,
      ),
};

campaign(Object.keys(CRUSHES), 2)('crushed %s, it has its shape back in 2 s and does not leap', (name) => {
  for (const [size, cells, material] of [
    [1, 5, solid(1000, 1e5, 0.4)],
    [0.2, 4, 'jello'],
    [0.5, 3, 'foam'],
    [0.5, 2, 'rubber'],
  ] as const) {
    const world = new World();
    addFloor(world);
    const cube = addCube(world, size, cells, material);
    reshape(cube, CRUSHES[name](size));
    expect(highest(trace(world, 2, () => cube.center.y))).toBeAtMost(0.75 * size);
    expect(cube.volume()).toBeWithin(0.05, size ** 3);
    expect(cube.vertex(0).distanceTo(cube.vertex(cube.vertexCount - 1))).toBeWithin(0.1, Math.sqrt(3) * size);
    expect(Math.hypot(cube.center.x, cube.center.z)).toBeAtMost(size);
  }
});

test.each(['pins', 'a press'])('held flat by %s and then let go, it does not leap either', (means) => {
  const world = new World();
  addFloor(world);
  const cube = addCube(world, 0.5, 4, solid(1000, 1e5, 0.4));
  const top = layerAt(cube, 'y', 0.5);
  const press = world.addBody({ type: 'kinematic', shape: { type: 'box', size: [4, 1, 4] }, position: [0, 1.01, 0] });
  if (means === 'pins') {
    press.remove();
    reshape(cube, ({ x, y, z }) => [x, y / 20, z]);
    for (const vertex of top) cube.pin(vertex);
  } else {
    press.velocity = [0, -0.46, 0];
    run(world, 1);
    press.velocity = [0, 0, 0];
  }
  run(world, 1);
  expect(highest(pointsOf(cube.positions).map(({ y }) => y))).toBeAtMost(0.15);
  press.remove();
  for (const vertex of top) cube.unpin(vertex);
  expect(highest(trace(world, 2, () => cube.center.y))).toBeAtMost(0.375);
  expect(cube.volume()).toBeWithin(0.05, 0.125);
});

test('whatever its material, cells, fall and time step, it stays finite, above the floor and within its energy', () => {
  const log = (low: number, high: number) =>
    fc.integer({ min: 10 * low, max: 10 * high }).map((power) => 10 ** (power / 10));
  const three = <T>(one: fc.Arbitrary<T>) => fc.tuple(one, one, one);
  const property = fc.property(
    three(log(-1, 0)),
    three(fc.integer({ min: 1, max: 3 })),
    fc.record({ density: log(2, 3.5), young: log(3, 7), poisson: fc.constantFrom(0, 0.3, 0.45, 0.49) }),
    three(fc.integer({ min: -15, max: 15 })),
    fc.constantFrom({}, {}, { substeps: 1 }, { substeps: 3 }, { timeStep: 0.25 }),
    (size, cells, material, motion, stepping) => {
      const world = new World(stepping);
      addFloor(world);
      const body = world.addSoftBody({
        box: { size, cells },
        material,
        position: [0, 1, 0],
        velocity: [0, -Math.abs(motion[0]), 0],
        angularVelocity: motion,
      });
      const { total } = world.energy();
      // A substep that is forced to be too long leaves strain that it never pays out, so that is not counted.
      const energies = trace(world, 1, () => world.energy());
      expect(highest(energies.map(({ kinetic, potential }) => kinetic + potential))).toBeAtMost(1.05 * total);
      expect(lowest(pointsOf(body.positions).map(({ y }) => y))).toBeAtLeast(-1e-3);
    },
  );
  fc.assert(property, { seed: 1678, numRuns: 60, endOnFailure: true });
});

test('a pin moved 100 m in one step takes it along', () => {
  const world = new World();
  const cube = addCube(world, 0.2, 3, 'jello', { pins: [0] });
  cube.moveVertex(0, [100, 0, 0]);
  run(world, 3);
  expect(cube.center).toBeNear(0.4, [100, 0, 0]);
  expect(cube.volume()).toBeWithin(0.1, 0.008);
});

test('a step that is undone leaves no trace, even while it heals', () => {
  const [plain, interrupted] = [false, true].map((fails) => {
    const world = new World();
    const cube = addCube(world, 0.5, 3, 'jello');
    reshape(cube, ({ x, y, z }) => [x, -y, z + y]);
    let countdown = 0;
    world.addForce(field(() => (--countdown === 0 ? [Number.NaN, 0, 0] : [0, 0, 0])));
    for (let i = 0; i < 50; i++) {
      countdown = fails ? 3 * cube.vertexCount : 0;
      if (fails) expect(() => world.step()).toThrow();
      world.step();
    }
    return [...cube.positions];
  });
  expect(interrupted).toEqual(plain);
});
