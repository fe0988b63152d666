import { drag, Quat, Vec3, World } from 'hookean';
import { describe, test } from 'vitest';
import { emptyWorld, SPACES } from '../hard-use/kinds.ts';
import { ASKEW, addStack, ball, box, cylinder, SOLIDS } from '../support/bodies.ts';
import { expect } from '../support/expect.ts';
import { g, range, run, weightless } from '../support/motion.ts';
import { level } from '../support/sheets.ts';

test('a kinematic body keeps its velocity through gravity, forces, impacts and static bodies', () => {
  const world = new World();
  const body = world.addBody({ type: 'kinematic', shape: box(1), velocity: [1, 0, 0], angularVelocity: [0, 2, 0] });
  world.addBody({ type: 'static', shape: box(1), position: [1.5, 0, 0] });
  world.addBody({ shape: ball(0.2), position: [0, 1, 0], velocity: [1, -20, 0], mass: 1e6 });
  world.addForce(drag({ linear: 5 }));
  run(world, 1);
  expect(body.position).toBeNear(1e-9, [1, 0, 0]);
  expect(body.rotation.angleTo(Quat.fromAxisAngle(Vec3.Y, 2))).toBeAtMost(1e-4);
});

test.each([0, 0.5, 1])('a kinematic bat sends a ball off at 1 + e times its speed, for e = %d', (restitution) => {
  for (const speed of [0.5, 100]) {
    const world = weightless();
    world.addBody({
      type: 'kinematic',
      shape: box(0.02, 1, 1),
      position: [-0.11 - 0.21 * speed, 0, 0],
      velocity: [speed, 0, 0],
    });
    const body = world.addBody({ shape: ball(0.1), restitution });
    run(world, 0.5);
    expect(body.velocity).toBeWithin(0.005, [(1 + restitution) * speed, 0, 0]);
  }
});

test('a conveyor speeds a box up at μg, and then carries it', () => {
  const world = new World();
  world.addBody({ type: 'kinematic', shape: box(40, 1, 4), position: [0, -0.5, 0], velocity: [3, 0, 0] });
  const body = world.addBody({ shape: box(1, 0.4, 1), position: [0, 0.2, 0] });
  run(world, 0.5);
  expect(body.velocity.x).toBeWithin(0.01, 0.25 * g);
  run(world, 2.5);
  expect(body.position.x).toBeWithin(0.005, 9 - 9 / g);
});

test.each([
  [0.9, true],
  [1.2, false],
])('a turntable at %d of √(μg/r) holds a coin: %s', (share, holds) => {
  const world = new World();
  const rate = share * Math.sqrt(0.5 * g);
  const table = world.addBody({
    type: 'kinematic',
    shape: cylinder(3, 0.2),
    position: [0, -0.1, 0],
    angularVelocity: [0, rate, 0],
  });
  const coin = world.addBody({
    shape: cylinder(0.05, 0.01),
    position: [1, 0.005, 0],
    velocity: [0, 0, -rate],
    angularVelocity: [0, rate, 0],
  });
  run(world, 3);
  const slip = table.toLocal(coin.position).distanceTo([1, 0.105, 0]);
  if (holds) expect(slip).toBeAtMost(0.01);
  else expect(slip).toBeAtLeast(0.5);
});

test('a ball on a turntable circles at 2/7 of its rate', () => {
  const world = new World();
  world.addBody({ type: 'kinematic', shape: cylinder(3, 0.2), position: [0, -0.1, 0], angularVelocity: [0, 3.5, 0] });
  const body = world.addBody({ shape: ball(0.05), position: [0.5, 0.05, 0] });
  run(world, 1);
  const before = body.velocity;
  run(world, 2);
  expect(body.velocity).toBeWithin(0.02, before.rotate(Vec3.Y, 2));
});

test.each([0.3, 1])(
  'crates that lean on each other in a drum that turns at %d rad/s keep their places in it',
  (rate) => {
    const world = new World({ gravity: [0, 0, 0] });
    const parts = [-3.5, 3.5].map((x) => ({ shape: box(1, 6, 6), position: [x, 0, 0] }));
    const drum = world.addBody({
      type: 'kinematic',
      shape: { type: 'compound', parts },
      angularVelocity: [0, 0, rate],
    });
    const radii = [2.75, 2.25, 1.75];
    const crates = radii.map((x) =>
      world.addBody({
        shape: box(0.5),
        position: [x, 0, 0],
        velocity: [0, rate * x, 0],
        angularVelocity: [0, 0, rate],
      }),
    );
    run(world, 10);
    for (const [i, crate] of crates.entries()) expect(drum.toLocal(crate.position)).toBeNear(0.005, [radii[i], 0, 0]);
  },
);

test.each([
  { rate: 3, size: 0.3 },
  { rate: 4, size: 0.1 },
  { rate: 8, size: 0.2 },
])('friction holds a box of $size m on the wall of a rotor ride at $rate rad/s', ({ rate, size }) => {
  const world = new World();
  const parts = [-2.6, 2.6].map((z) => ({ shape: box(6, 6, 0.2), position: [0, 0, z] }));
  const rotor = world.addBody({
    type: 'kinematic',
    shape: { type: 'compound', parts },
    angularVelocity: [0, rate, 0],
    friction: 0.8,
  });
  const radius = 2.5 - size / 2;
  const rider = world.addBody({
    shape: box(size),
    position: [0, 0, radius],
    velocity: [rate * radius, 0, 0],
    angularVelocity: [0, rate, 0],
    friction: 0.8,
  });
  expect(0.8 * rate ** 2 * radius).toBeAtLeast(g);
  run(world, 10);
  expect(rotor.toLocal(rider.position)).toBeNear(0.006, [0, 0, radius]);
});

test('moveTo takes a lopsided body to a pose in one step, and leaves it there', () => {
  const world = new World();
  const body = world.addBody({ type: 'kinematic', ...SOLIDS.compound(1) });
  body.moveTo([1, 2, 3], ASKEW);
  expect(body.position).toBeNear(1e-9, Vec3.ZERO);
  for (const _ of range(3)) {
    world.step();
    expect(body.position).toBeNear(1e-5, [1, 2, 3]);
    expect(body.rotation.angleTo(ASKEW)).toBeAtMost(1e-5);
  }
  expect(body.velocity.length() + body.angularVelocity.length()).toBe(0);
});

test('a lift that is led by moveTo wakes a stack and carries it up and along', () => {
  const world = new World();
  const lift = world.addBody({ type: 'kinematic', shape: box(4, 0.2, 4), position: [0, -0.1, 0] });
  const stack = addStack(world, 3, 0.5);
  run(world, 2);
  for (const i of range(180)) {
    const share = (1 - Math.cos((Math.PI * (i + 1)) / 180)) / 2;
    lift.moveTo([0.5 * share, 2 * share - 0.1, 0]);
    world.step();
  }
  for (const [i, body] of stack.entries()) expect(body.position).toBeNear(0.005, [0.5, 2.25 + 0.5 * i, 0]);
});

test('a thin paddle that is moved 2 m in a step pushes what is in its way', () => {
  const world = weightless();
  const paddle = world.addBody({ type: 'kinematic', shape: box(0.02, 1, 1) });
  const body = world.addBody({ shape: ball(0.1), position: [1, 0.2, 0] });
  const particle = world.addParticle({ position: [1, -0.2, 0], radius: 0.1 });
  paddle.moveTo([2, 0, 0]);
  world.step();
  for (const thing of [body, particle]) expect(thing.position.x).toBeAtLeast(2.105);
});

test('a kinematic body tows what is joined to it', () => {
  const world = new World();
  const crane = world.addBody({ type: 'kinematic', shape: box(0.2), velocity: [0, 1, 0] });
  const cargo = world.addBody({ shape: box(0.5), position: [0, -2, 0], mass: 1000 });
  world.addJoint({ type: 'distance', a: crane, b: cargo });
  run(world, 2);
  expect(cargo.position).toBeNear(0.002, Vec3.ZERO);
});

test('a rising kinematic body lifts rope and cloth', () => {
  const world = new World();
  const lift = world.addBody({ type: 'kinematic', shape: box(4, 0.2, 4), position: [0, -0.1, 0] });
  const rope = world.addRope({ from: [0, 0.05, 1], to: [1, 0.05, 1], segments: 4 });
  const cloth = world.addCloth({ grid: level(0.5, 5, [0, 0.05, 0]) });
  run(world, 2);
  const heights = [rope.center.y, cloth.center.y];
  lift.velocity = [0, 0.5, 0];
  run(world, 1);
  for (const [i, thing] of [rope, cloth].entries()) expect(thing.center.y - heights[i]).toBeWithin(0.01, 0.5);
});

describe.each(SPACES)('in $name a body that moveTo drives', (space) => {
  const { at, dimensions } = space;
  const turn = (angle) => (dimensions === 3 ? Quat.fromAxisAngle(Vec3.Z, angle) : angle);
  const spinOf = ({ angularVelocity }) => angularVelocity.z ?? angularVelocity;

  function driven(speed, timeStep = 1 / 60) {
    const world = emptyWorld(space, { timeStep });
    const body = world.addBody({ type: 'kinematic', shape: space.box(1) });
    for (const i of range(10)) {
      body.moveTo(at((i + 1) * speed * timeStep), turn((i + 1) * 2 * timeStep));
      world.step();
    }
    return { world, body };
  }

  test.each([
    [0.001, 1 / 240],
    [3, 1 / 60],
    [500, 1 / 20],
  ])('at %d m/s reads that velocity, and keeps it when it is made dynamic', (speed, timeStep) => {
    const { world, body } = driven(speed, timeStep);
    expect(body.velocity).toBeWithin(1e-9, at(speed));
    expect(spinOf(body)).toBeWithin(1e-6, 2);
    expect(body.velocityAt(body.position.add(at(1)))).toBeNear(1e-5, at(speed, 2));
    body.type = 'dynamic';
    run(world, 1);
    expect(body.velocity).toBeWithin(1e-6, at(speed, -g));
    expect(spinOf(body)).toBeWithin(1e-5, 2);
  });

  test('stops once it is moved no more, in a loaded or restored world too', () => {
    const { world, body } = driven(3);
    const [place, snapshot] = [body.position, world.snapshot()];
    const loaded = space.engine.World.fromJSON(JSON.stringify(world));
    run(world, 0.1);
    world.restore(snapshot);
    for (const each of [world, loaded]) {
      const [copy] = each.bodies;
      expect(copy.velocity).toBeWithin(1e-9, at(3));
      each.step();
      expect(copy.position).toBeNear(1e-12, place);
      expect([copy.velocity.length(), spinOf(copy)]).toEqual([0, 0]);
    }
  });

  test('keeps a velocity that it is then given, and nothing of the move', () => {
    const { world, body } = driven(3);
    body.velocity = at(0, 1);
    run(world, 1);
    expect(body.position).toBeNear(1e-9, at(0.5, 1));
    expect(spinOf(body)).toBe(0);
  });
});
