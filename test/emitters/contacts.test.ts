import fc from 'fast-check';
import { attractor, Quat, Vec3, World } from 'hookean';
import { describe, test } from 'vitest';
import { ASKEW, ball, box, boxMesh, flatMesh, SOLIDS, terrain } from '../support/bodies.ts';
import { expect } from '../support/expect.ts';
import { g, highest, lowest, run, trace, weightless } from '../support/motion.ts';
import { firstOf, particlesOf, volley } from './support.ts';

/** Each has its top at y = 0. */
const GROUNDS = {
  plane: { shape: { type: 'plane' } },
  box: { shape: box(40, 0.02, 40), position: [0, -0.01, 0] },
  mesh: { shape: flatMesh(40, 30) },
  heightfield: { shape: terrain(40, 30) },
};

describe.each(Object.keys(GROUNDS))('on a %s', (name) => {
  const onGround = (gravity = [0, -g, 0]) => {
    const world = new World({ gravity });
    world.addBody({ type: 'static', ...GROUNDS[name] });
    return world;
  };

  test.each([0, 0.05])('a drop of radius %s rebounds to e² of its height, and with e = 1 keeps it', (radius) => {
    const world = onGround();
    const [dull, lively] = [0.8, 1].map((restitution) =>
      volley(world, { position: [0.3, 2 + radius, 0.1], radius, restitution }),
    );
    const apexes = (emitter) => particlesOf(emitter).map((p) => p.position.y - radius + p.velocity.y ** 2 / (2 * g));
    run(world, 1);
    for (const apex of apexes(dull)) expect(apex).toBeWithin(0.001, 1.28);
    run(world, 25);
    for (const apex of apexes(lively)) expect(apex).toBeWithin(0.005, 2);
    expect(firstOf(dull).position).toBeNear(1e-4, [0.3, radius, 0.1]);
    expect(firstOf(dull).velocity.length()).toBeAtMost(1e-5);
  });

  test.each([0, 0.05])('a slide of radius %s stops after v²/2μg, and without friction does not', (radius) => {
    const world = onGround();
    const [rough, smooth] = [0.5, 0].map((friction) =>
      volley(world, { position: [-5, radius + 1e-4, 0.1], velocity: [4, 0, 3], radius, friction }),
    );
    run(world, 2);
    expect(firstOf(rough).position.distanceTo([-5, radius, 0.1])).toBeWithin(0.002, 25 / (2 * 0.5 * g));
    expect(firstOf(smooth).velocity).toBeWithin(1e-4, [4, 0, 3]);
  });

  test.each([0.45, 0.55])('a slope of tangent %s holds it only if μ is more', (slope) => {
    const [sin, cos] = [Math.sin(Math.atan(slope)), Math.cos(Math.atan(slope))];
    const world = onGround([g * sin, -g * cos, 0]);
    const emitter = volley(world, { position: [0, 0.01, 0], radius: 0.01 });
    run(world, 2);
    expect(firstOf(emitter).position.x).toBeNear(0.002, 2 * g * Math.max(sin - 0.5 * cos, 0));
  });
});

test('a bouncy particle that an attractor presses on a wall comes to rest', () => {
  const world = weightless();
  world.addBody({ type: 'static', shape: ball(1) });
  world.addForce(attractor({ strength: 10 }));
  const emitter = volley(world, { position: [1, 1, 1], restitution: 0.7 });
  run(world, 6);
  expect(firstOf(emitter).position.length()).toBeWithin(1e-4, 1);
  expect(firstOf(emitter).velocity.length()).toBeAtMost(1e-4);
});

test.each(Object.keys(GROUNDS))('with steps of a second, nothing falls through a %s', (name) => {
  const world = new World({ timeStep: 1 });
  world.addBody({ type: 'static', ...GROUNDS[name] });
  const emitter = world.addEmitter({
    position: [0, 2, 0],
    velocity: [0, 2, 0],
    spread: 3,
    lifetime: 4,
    restitution: 0.5,
  });
  run(world, 6);
  expect(emitter.count).toBe(400);
  expect(lowest(particlesOf(emitter).map(({ position }) => position.y))).toBeAtLeast(-1e-5);
});

describe.each(['static', 'kinematic', 'dynamic'])('a %s body', (type) => {
  test.each(Object.keys(SOLIDS))('that is a %s lets no spray in', (name) => {
    const world = weightless();
    const motion = type === 'static' ? {} : { velocity: [0.5, 0, 0], angularVelocity: [1, 2, 0] };
    const body = world.addBody({ type, ...SOLIDS[name](1), rotation: ASKEW, ...motion });
    const options = { position: [3, 0.2, 0], velocity: [-30, 0, 0], spread: 0.2, rate: 300, restitution: 0.3 };
    const emitter = world.addEmitter({ ...options, radius: 0.01 });
    const gap = ({ position }) => world.closestPoint({ point: position }).distance;
    expect(lowest(trace(world, 0.5, () => lowest(particlesOf(emitter).map(gap))))).toBeAtLeast(0.0099);
    expect(particlesOf(emitter).filter(({ velocity }) => velocity.x > -25).length).toBeAtLeast(40);
    if (type !== 'static') expect(body.velocity).toBeNear(1e-12, [0.5, 0, 0]);
  });
});

test('nothing gets out of a closed mesh, at any speed, size, turn or motion', () => {
  const power = (from, to) => fc.integer({ min: 10 * from, max: 10 * to }).map((n) => 10 ** (n / 10));
  const inputs = [power(-2, 3), power(0, 3.5), fc.constantFrom(0, 0.5, 1), fc.constantFrom(0, 0.02), fc.boolean()];
  const property = fc.property(...inputs, (size, speed, restitution, radius, moves) => {
    const world = new World({ gravity: [0, -g * size, 0] });
    const motion = moves ? { type: 'kinematic', velocity: [3 * size, 0, 0], angularVelocity: [1, 3, 2] } : {};
    const cage = world.addBody({ type: 'static', shape: boxMesh(size), rotation: ASKEW, ...motion });
    const options = { velocity: [speed * size, 0, 0], spread: Math.PI, radius: radius * size, restitution };
    const emitter = volley(world, options, 100);
    run(world, 1.5);
    const reach = particlesOf(emitter).flatMap(({ position }) => cage.toLocal(position).toArray().map(Math.abs));
    expect(highest(reach) / size).toBeAtMost(0.5001 - radius);
  });
  fc.assert(property, { seed: 2, numRuns: 40 });
});

test('a wall of 1 mm stops 500 m/s, and a sweeping one takes what is in its way along', () => {
  const world = weightless();
  world.addBody({ type: 'static', shape: box(0.001, 9, 9), position: [3, 0, 0] });
  world.addBody({ type: 'kinematic', shape: box(0.001, 9, 9), position: [-3, 20, 0], velocity: [100, 0, 0] });
  const shot = volley(world, { velocity: [500, 0, 0], restitution: 0.5 });
  const struck = volley(world, { position: [0, 20, 0], restitution: 0.5 });
  run(world, 0.1);
  expect(firstOf(shot).position.x).toBeWithin(0.001, 3 - 250 * (0.1 - 3 / 500));
  expect(firstOf(struck).velocity).toBeWithin(1e-5, [150, 0, 0]);
  expect(firstOf(struck).position.x).toBeWithin(0.001, 150 * 0.07);
});

test('a bounce off the floor does not carry anything through a wall that stands on it', () => {
  const world = new World();
  world.addBody({ type: 'static', shape: { type: 'plane' } });
  world.addBody({ type: 'static', shape: box(0.001, 400, 400), position: [1, 200, 0] });
  const emitter = volley(world, { position: [0, 0.5, 0], velocity: [60, -60, 0], spread: 0.6, restitution: 1 }, 500);
  run(world, 0.5);
  expect(highest(particlesOf(emitter).map(({ position }) => position.x))).toBeAtMost(1);
});

test('a narrow wedge of planes holds what falls into it', () => {
  const world = new World();
  const normals = [-1.4, 1.4].map((angle) => {
    const rotation = Quat.fromAxisAngle(Vec3.Z, angle);
    world.addBody({ type: 'static', shape: { type: 'plane' }, rotation, friction: 0 });
    return rotation.rotate(Vec3.Y);
  });
  const emitter = volley(world, { position: [0.05, 2, 0] });
  run(world, 3);
  for (const normal of normals) expect(firstOf(emitter).position.dot(normal)).toBeAtLeast(-0.003);
  expect(firstOf(emitter).velocity.length()).toBeAtMost(0.01);
});

test.each([1, 100])('a spray on rough ground of scale %s stays on top of it', (size) => {
  const world = new World({ gravity: [0, -g * size, 0] });
  const shape = terrain(30 * size, 61, (x, z) => size * Math.sin((3 * x) / size) * Math.cos((2 * z) / size));
  world.addBody({ type: 'static', shape });
  const options = {
    position: [0, 3 * size, 0],
    velocity: [0, 4 * size, 0],
    spread: 3,
    restitution: 0.5,
    friction: 0.02,
  };
  const emitter = volley(world, options, 300);
  run(world, 4);
  for (const { position } of particlesOf(emitter)) {
    const { point } = world.raycast({ origin: [position.x, 2 * size, position.z], direction: [0, -1, 0] });
    expect((position.y - point.y) / size).toBeAtLeast(-1e-5);
  }
});

test('a crate that lands on particles does not press them through a sheet', () => {
  const world = new World();
  world.addBody({ type: 'static', shape: flatMesh(10, 8) });
  world.addBody({ shape: box(1), position: [0, 2, 0], angularVelocity: [0.3, 1, 0] });
  const emitter = volley(world, { position: [0, 0.2, 0], velocity: [0, -1, 0], spread: 3, radius: 0.01 }, 200);
  run(world, 2);
  expect(lowest(particlesOf(emitter).map(({ position }) => position.y))).toBeAtLeast(0.0099);
});

test('a moving platform carries what lies on it', () => {
  const world = new World();
  world.addBody({ type: 'kinematic', shape: box(10, 1, 10), position: [0, -0.5, 0], velocity: [2, 1, 0] });
  const emitter = volley(world, { position: [0, 0.5, 0] });
  run(world, 2);
  expect(firstOf(emitter).velocity).toBeWithin(1e-4, [2, 1, 0]);
  expect(firstOf(emitter).position.y).toBeWithin(1e-4, 2);
});

test('masks, sensors and rules for surfaces count, and an emitter inside a body is not shut in', () => {
  const world = weightless();
  world.addBody({ type: 'static', shape: { type: 'plane' }, position: [0, -1, 0], group: 2, surface: 'drum' });
  world.addBody({ type: 'static', shape: box(9, 0.1, 9), position: [0, -0.6, 0], sensor: true });
  world.addBody({ type: 'static', shape: ball(0.3) });
  world.setContact('drum', 'rice', { restitution: 1 });
  const emitters = [{}, { mask: 1 }, { surface: 'rice' }].map((more) =>
    volley(world, { velocity: [0, -1, 0], ...more }),
  );
  run(world, 1.25);
  expect(emitters.map((emitter) => firstOf(emitter).position.y)).toBeNear(1e-5, [-1, -1.25, -0.75]);
});
