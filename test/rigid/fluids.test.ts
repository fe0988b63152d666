import { type Body, buoyancy, Quat, type ShapeOptions, Vec3, World, wind } from 'hookean';
import { describe, test } from 'vitest';
import { ASKEW, ball, box, boxMesh, capsule, cornersOf, cylinder, SOLID_NAMES, SOLIDS } from '../support/bodies.ts';
import { expect } from '../support/expect.ts';
import { clearance } from '../support/geometry.ts';
import { g, highest, mean, periodOf, range, run, trace, weightless } from '../support/motion.ts';
import { addFloor } from '../support/solids.ts';
import { LIMITED, LONG } from '../support/tags.ts';

const AIR = 1.225;

function pond(settings: Parameters<typeof buoyancy>[0] = {}): World {
  const world = new World();
  world.addForce(buoyancy(settings));
  return world;
}

/** The share of a body that is under y = 0, by counting points of a lattice that lines up with nothing. */
function shareUnder(body: Body, reach: number): number {
  const side = 36;
  const inside = range(side ** 3)
    .map((i) => new Vec3(i % side, Math.floor(i / side) % side, Math.floor(i / side ** 2)))
    .map((cell) =>
      ASKEW.rotate(
        cell
          .add([0.5, 0.5, 0.5])
          .multiply(2 / side)
          .subtract(Vec3.ONE)
          .multiply(reach),
      ).add(body.position),
    )
    .filter((point) => clearance(body, point) < 0);
  return inside.filter((point) => point.y < 0).length / inside.length;
}

describe.each(SOLID_NAMES)('a %s', (name) => {
  test.each([
    [500, 1],
    [200, 0.05],
    [850, 4],
  ])('of %d kg/m³ and %d m floats with that share of water’s density under', LONG, (density, size) => {
    const world = pond({ drag: 3 / Math.sqrt(size) });
    const body = world.addBody({ ...SOLIDS[name](size), position: [0, size, 0], rotation: ASKEW, density });
    run(world, 30 * Math.sqrt(size));
    expect(shareUnder(body, 1.2 * size)).toBeNear(0.01, density / 1000);
  });

  test('that is denser than water sinks at the speed that its drag allows', () => {
    const world = pond({ level: 5 });
    const body = world.addBody({ ...SOLIDS[name](0.4), density: 1500 });
    run(world, 8);
    expect(body.velocity).toBeWithin(0.001, [0, (-g * (1500 - 1000)) / (2 * 1000), 0]);
  });

  test('as light as foam, and let go deep down, comes up and floats', LONG, () => {
    const world = pond();
    const body = world.addBody({ ...SOLIDS[name](0.1), position: [0, -1, 0], rotation: ASKEW, density: 10 });
    const speeds = trace(world, 10, () => body.velocity.length());
    expect(highest(speeds)).toBeAtMost(g / 2);
    expect(body.position.y).toBeNear(0.05, 0.05);
  });
});

test.each([100, 500, 900])('a raft of %d kg/m³ bobs with the period 2π√(draught/g)', (density) => {
  const world = pond({ drag: 0 });
  const draught = (0.2 * density) / 1000;
  const raft = world.addBody({ shape: box(2, 0.2, 2), position: [0, 0.1 - draught + 0.01, 0], density });
  const heights = trace(world, 10, () => raft.position.y - (0.1 - draught));
  expect(periodOf(heights, world.timeStep)).toBeWithin(0.002, 2 * Math.PI * Math.sqrt(draught / g));
  expect(highest(heights.slice(400))).toBeWithin(0.02, 0.01);
});

const PLANKS: [string, ShapeOptions][] = [
  ['box', box(2, 0.1, 0.6)],
  ['hull', { type: 'hull', points: cornersOf(2, 0.1, 0.6) }],
  ['mesh', boxMesh(2, 0.1, 0.6)],
];

test.each(PLANKS)('a plank that is a %s rights itself from its edge', (_, shape) => {
  const world = pond();
  const plank = world.addBody({ shape, rotation: Quat.fromAxisAngle(Vec3.X, 1.5), density: 500 });
  run(world, 10);
  expect(Math.abs(plank.rotation.rotate(Vec3.Y).y)).toBeNear(1e-4, 1);
  expect(plank.position.y).toBeNear(1e-3, 0);
});

test.each(PLANKS)('a plank that is a %s rolls with the period that its metacentre gives', (_, shape) => {
  const world = pond({ drag: 0 });
  const plank = world.addBody({ shape, rotation: Quat.fromAxisAngle(Vec3.X, 0.01), density: 500 });
  const metacentre = 0.6 ** 2 / (12 * 0.05) - 0.025;
  const period = 2 * Math.PI * Math.sqrt((0.6 ** 2 + 0.1 ** 2) / 12 / (g * metacentre));
  expect(
    periodOf(
      trace(world, 10, () => plank.rotation.x),
      world.timeStep,
    ),
  ).toBeWithin(0.005, period);
});

test('a square log of half water’s density floats corner up', () => {
  const world = pond();
  const log = world.addBody({ shape: box(3, 0.3, 0.3), rotation: Quat.fromAxisAngle(Vec3.X, 0.05), density: 500 });
  run(world, 20);
  expect(Math.abs(log.rotation.rotate(Vec3.Y).y)).toBeNear(0.005, Math.SQRT1_2);
});

test('a stone sleeps on the bottom, as does a crate on the bank, and `on` leaves the others dry', () => {
  const world = new World();
  addFloor(world, { position: [0, -2, 0] });
  addFloor(world, { shape: box(2, 3, 2), position: [5, -0.5, 0] });
  const [stone, crate, cork] = [0, 5, -5].map((x) =>
    world.addBody({ shape: box(0.5), position: [x, 1.3, 0], density: x ? 200 : 2500 }),
  );
  world.addForce(buoyancy(), { on: [stone, crate] });
  run(world, 6);
  expect([stone, crate, cork].map((body) => body.sleeping)).toEqual([true, true, true]);
  expect(cork.position.y).toBeNear(1e-3, -1.75);
});

test.each<[string, ShapeOptions, number]>([
  ['ball', ball(0.2), 0.47 * Math.PI * 0.2 ** 2],
  ['plate', box(1, 0.01, 0.5), 1.17 * 0.5],
  ['disc', cylinder(0.3, 0.01), 1.17 * Math.PI * 0.3 ** 2],
  ['capsule', capsule(0.2, 0.1), 0.47 * Math.PI * 0.2 ** 2],
])('a %s falls through still air at the speed that the drag equation gives', (_, shape, dragArea) => {
  const world = new World();
  world.addForce(wind());
  const body = world.addBody({ shape, mass: 0.1 });
  world.addJoint({ type: 'slider', b: body, axis: Vec3.Y });
  run(world, 4);
  expect(-body.velocity.y).toBeWithin(0.02, Math.sqrt((2 * 0.1 * g) / (AIR * dragArea)));
});

test('a mast in a wind bears the drag of a cylinder', () => {
  const world = weightless();
  world.addForce(wind({ velocity: [12, 0, 5] }));
  const foot = world.addJoint({ type: 'fixed', b: world.addBody({ shape: cylinder(0.1, 4) }), anchor: [0, -2, 0] });
  run(world, 0.1);
  const drag = 0.5 * AIR * 1.17 * 0.8 * 13 ** 2;
  expect(foot.force).toBeWithin(0.02, new Vec3(-12, 0, -5).withLength(drag));
  expect(foot.torque.length()).toBeWithin(0.02, 2 * drag);
});

test('a vane turns into the wind', () => {
  const world = new World();
  world.addForce(wind({ velocity: [0, 0, 8] }));
  const vane = world.addBody({ shape: box(0.4, 0.2, 0.002), position: [0.3, 0, 0], density: 500 });
  world.addJoint({ type: 'hinge', b: vane, anchor: [0, 0, 0], axis: Vec3.Y });
  run(world, 10);
  expect(vane.position).toBeNear(0.003, [0, 0, 0.3]);
});

test.each([2, 6])('a crate on a floor slides only in a wind that beats its friction, at %d kg', (mass) => {
  const world = new World();
  addFloor(world);
  const crate = world.addBody({ shape: box(1, 0.3, 1), position: [0, 0.15, 0], mass });
  const breeze = world.addForce(wind());
  run(world, 2);
  breeze.velocity = [10, 0, 0];
  run(world, 20);
  const slip = Math.sqrt((0.5 * mass * g) / (0.5 * AIR * 1.17 * 0.3));
  expect(crate.velocity.x).toBeNear(0.03, Math.max(10 - slip, 0));
});

test.each(SOLID_NAMES)('a %s as light as air in a gale goes with it, and no faster', (name) => {
  const world = weightless();
  world.addForce(wind({ velocity: [40, 0, 0] }));
  const body = world.addBody({ ...SOLIDS[name](0.05), rotation: ASKEW, angularVelocity: [5, 0, 20], density: 1 });
  expect(highest(trace(world, 1, () => body.velocity.length()))).toBeAtMost(40.4);
  expect(body.velocity).toBeWithin(0.01, [40, 0, 0]);
});

test.each([3, 8])(
  'a rope in a wind of %d m/s hangs straight, at the angle where drag across it balances weight',
  (speed) => {
    const world = new World();
    world.addForce(wind({ velocity: [speed, 0, 0] }));
    const rope = world.addRope({ from: [0, 0, 0], to: [0, -1, 0], mass: 0.03, radius: 0.005, pins: [0], damping: 2 });
    run(world, 5);
    // In the stronger wind its end flutters by a few centimetres.
    const reaches = trace(world, 5, () => rope.vertex(rope.vertexCount - 1).x);
    // w·sin θ = D·cos²θ
    const ratio = (0.03 * g) / (0.5 * AIR * 1.17 * 0.01 * speed ** 2);
    expect(mean(reaches)).toBeWithin(0.02, (Math.sqrt(ratio ** 2 + 4) - ratio) / 2);
  },
);

test('a speck on a long lever that strikes the bottom of a pond gains no speed', LIMITED, () => {
  const world = new World({ substeps: 1 });
  addFloor(world, { position: [0, -0.9, 0] });
  world.addForce(buoyancy({ drag: 0 }));
  const speck = world.addBody({
    shape: box(0.0012, 0.006, 0.0044),
    position: [0, 0.4, 0],
    rotation: ASKEW,
    density: 1100,
  });
  const weight = world.addBody({ shape: ball(0.1), position: [0.6, -0.2, 0], density: 1100 });
  world.addJoint({ type: 'ball', a: speck, b: weight });
  // The weight can fall no faster than it would with no water.
  const states = trace(world, 3, () => ({ speed: weight.velocity.length(), acts: world.stats.limiterActs }));
  expect(highest(states.map(({ speed }) => speed))).toBeAtMost(Math.sqrt(2 * g * 0.6));
  // One substep cannot follow the speck, so it takes the limiter, which acts once on an island at most.
  expect(highest(states.map(({ acts }) => acts))).toBe(1);
});

test('two corks on a hinge rise as fast as one alone', () => {
  const world = pond({ level: 20 });
  const [a, b, alone] = [0, 0.3, 5].map((x) => world.addBody({ shape: box(0.2), position: [x, 0, 0], density: 240 }));
  world.addJoint({ type: 'hinge', a, b, anchor: [0.15, 0, 0], axis: Vec3.Z });
  run(world, 0.2);
  const rate = (2 * 1000) / 240;
  const speed = ((g * (1000 - 240)) / (2 * 1000)) * (1 - Math.exp(-rate * 0.2));
  for (const cork of [a, b, alone]) expect(cork.velocity.y).toBeWithin(0.001, speed);
});
