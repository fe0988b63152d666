import { type Body, Quat, World } from 'hookean';
import { describe, test } from 'vitest';
import { randomSource } from '../../scenes/random.ts';
import { flat, sheet, torus } from '../mesh/support.ts';
import {
  ASKEW,
  ball,
  box,
  boxMesh,
  cylinder,
  GROUND_NAMES,
  GROUNDS,
  type GroundName,
  SOLID_NAMES,
  SOLIDS,
  type SolidName,
  terrain,
} from '../support/bodies.ts';
import { expect } from '../support/expect.ts';
import { bottomOf } from '../support/geometry.ts';
import { lowest, run, trace } from '../support/motion.ts';
import { ALONG_Z, addFloor } from '../support/solids.ts';

const SIZE = 0.4;

/** Rolling friction lets round things come to rest, on each other too. */
const ROUGH = { rollingFriction: 0.1, spinningFriction: 0.1 };

/** Something with its top at the origin, broad enough to land on. A dynamic one stands on a floor. */
function addBase(world: World, name: SolidName | GroundName, type: 'static' | 'dynamic'): void {
  if (name in GROUNDS) {
    world.addBody({ type, shape: GROUNDS[name as GroundName](6), position: [0.1, 0, 0.2] });
    return;
  }
  world.addBody({ type, ...SOLIDS[name as SolidName](4), position: [0, -2, 0], mass: 500, ...ROUGH });
  addFloor(world, { position: [0, -4, 0] });
}

function expectAtRest(body: Body): void {
  expect(body.velocity.length() + SIZE * body.angularVelocity.length()).toBeAtMost(0.001);
  expect(body.sleeping).toBe(true);
}

describe.each([
  ...GROUND_NAMES.map((base) => ['static', base] as const),
  ...SOLID_NAMES.flatMap((base) => [['static', base] as const, ['dynamic', base] as const]),
])('on a %s %s', (type, base) => {
  const curved = base === 'sphere' || base === 'capsule';

  test.each(SOLID_NAMES)('a %s that is dropped flat rests', (name) => {
    const world = new World();
    addBase(world, base, type);
    const body = world.addBody({ ...SOLIDS[name](SIZE), position: [0, 0.5 + SIZE / 2, 0], mass: 20, ...ROUGH });
    run(world, 3);
    // The compound's legs straddle a curved top, which rises between their inner edges.
    const sag = curved && name === 'compound' ? 2 - Math.sqrt(4 - (0.45 * SIZE) ** 2) : 0;
    expect(body.position.y).toBeNear(0.005 * SIZE, SIZE / 2 - sag);
    expect(Math.hypot(body.position.x, body.position.z)).toBeAtMost(0.05 * SIZE);
    expectAtRest(body);
  });

  if (curved) return;

  test.each(SOLID_NAMES)('a %s that is dropped askew topples and rests', (name) => {
    const world = new World();
    const body = world.addBody({ ...SOLIDS[name](SIZE), position: [0, 0.8, 0], rotation: ASKEW, mass: 20, ...ROUGH });
    addBase(world, base, type);
    expect(lowest(trace(world, 5, () => bottomOf(body)))).toBeAtLeast(-0.01 * SIZE);
    expect(bottomOf(body)).toBeNear(0.005 * SIZE, 0);
    expectAtRest(body);
  });
});

test.each(['box', 'hull', 'cylinder'] as const)(
  'a %s that tumbles over the triangles of a heightfield dips by under 1% of its size',
  (name) => {
    const random = randomSource(5);
    for (let drop = 0; drop < 40; drop++) {
      const world = new World();
      addBase(world, 'heightfield', 'static');
      const body = world.addBody({
        ...SOLIDS[name](SIZE),
        position: [random(), 0.6 + random(), random()],
        rotation: Quat.fromEuler(6 * random(), 6 * random(), 6 * random()),
        angularVelocity: [10 * random() - 5, 10 * random() - 5, 10 * random() - 5],
      });
      expect(lowest(trace(world, 1.5, () => bottomOf(body)))).toBeAtLeast(-0.01 * SIZE);
    }
  },
);

test.each(SOLID_NAMES)('a %s of 1 cm and one of 20 m rest on the floor as well', (name) => {
  for (const size of [0.01, 20]) {
    const world = new World();
    addFloor(world);
    const body = world.addBody({ ...SOLIDS[name](size), position: [0, 1.5 * size, 0], rotation: ASKEW, ...ROUGH });
    run(world, size > 1 ? 40 : 3);
    expect(bottomOf(body) / size).toBeNear(0.01, 0);
    expect(body.sleeping).toBe(true);
  }
});

test('a ball settles in a heightfield’s valley, touching both sides', () => {
  const world = new World();
  world.addBody({ type: 'static', shape: terrain(4, 9, (x) => Math.abs(x) / 2) });
  const body = world.addBody({ shape: ball(0.2), position: [0.7, 1, 0.1], damping: 1 });
  run(world, 8);
  expect(body.position).toBeNear(0.002, [0, 0.2 * Math.hypot(1, 0.5), 0.1]);
});

test('a mesh stops things from inside too', () => {
  const world = new World();
  world.addBody({ type: 'static', shape: boxMesh(4) });
  const body = world.addBody({ shape: box(0.4) });
  run(world, 2);
  expect(body.position).toBeNear(0.002, [0, -1.8, 0]);
});

test('a dynamic ring of triangles falls over a post, since its hole is open', () => {
  const world = new World();
  addFloor(world);
  world.addBody({ type: 'static', shape: cylinder(0.5, 4), position: [0, 2, 0] });
  const shape = { type: 'mesh', ...flat(sheet(12, 4, torus)) } as const;
  const ring = world.addBody({ shape, position: [0, 5.5, 0], rotation: ALONG_Z });
  run(world, 3);
  expect(ring.position).toBeNear(0.01, [0, 1, 0]);
});
