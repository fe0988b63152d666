// A locked axis has infinite mass, whatever acts on the body.
import fc from 'fast-check';
import { attractor, type Body, Quat, Vec3, World, wind } from 'hookean';
import { describe, test } from 'vitest';
import { SPACES } from '../hard-use/kinds.ts';
import { ASKEW, ball, box, cylinder, kineticEnergyOf, SOLID_NAMES, SOLIDS, spinOf } from '../support/bodies.ts';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { drift, g, highest, periodOf, range, run, trace, weightless } from '../support/motion.ts';
import { level } from '../support/sheets.ts';
import { addFloor } from '../support/solids.ts';
import { LIMITED } from '../support/tags.ts';

const JELLY = { density: 500, young: 2e4, poisson: 0.3 };

/** Each sets something to work on a body of 0.4 m that starts at [0, 0.6, 0] over a floor. */
const INFLUENCES: Record<string, (world: World, body: Body) => void> = {
  landing() {},
  heap(world) {
    for (const i of range(5))
      world.addBody({ ...SOLIDS[SOLID_NAMES[i]](0.3), position: [0.1 * i - 0.2, 1.3 + 0.6 * i, 0.05 * i] });
  },
  bullet(world) {
    world.addBody({ shape: ball(0.1), position: [-2, 1.6, -1], velocity: [40, -20, 21], restitution: 0.8 });
  },
  overlap(world) {
    world.addBody({ shape: box(0.4), position: [0.1, 0.7, 0.15], rotation: ASKEW });
  },
  ram(world) {
    world.addBody({ type: 'kinematic', shape: box(0.5), position: [-0.9, 0.4, -0.4], velocity: [1, 0, 0.5] });
  },
  particles(world) {
    for (const i of range(3))
      world.addParticle({ position: [-1, 1.1 + i, 0.4], velocity: [6, -2 - 4 * i, -2], radius: 0.1, mass: 5 });
  },
  links(world, body) {
    world.addSpring(body, world.addParticle({ position: [1, 2, 1], pinned: true }), {
      stiffness: 500,
      restLength: 0.5,
      anchorA: [0.1, 0.7, 0],
    });
    world.addRod(body, world.addParticle({ position: [-1, 1, 0.5], mass: 20 }), { anchorA: [-0.1, 0.6, 0.1] });
  },
  joints(world, body) {
    const arm = world.addBody({ shape: box(0.8, 0.1, 0.1), position: [0.9, 0.8, 0.2], velocity: [0, 1, 2] });
    world.addJoint({
      type: 'hinge',
      a: body,
      b: arm,
      anchor: [0.5, 0.8, 0.2],
      axis: [0.3, 1, 0.5],
      motor: { speed: 2, maxTorque: 30 },
    });
  },
  pivot(world, body) {
    world.addJoint({ type: 'ball', b: body, anchor: [0.5, 1, 0.3] });
  },
  forces(world, body) {
    world.addForce(wind({ velocity: [30, 10, 20] }));
    world.addForce(attractor({ position: [2, 2, 2], strength: 20 }));
    world.explode({ position: [-0.5, 0.2, 0.3], radius: 3, impulse: 100 });
    body.applyImpulse([50, 60, -70], [0.1, 0.7, 0.2]);
    body.applyTorque([30, 40, 50]);
  },
  rope(world, body) {
    world.addRope({ from: [0.1, 0.9, 0.1], to: [1, 1.2, 0.6], segments: 6, pins: [6] }).attach(0, body);
  },
  cloth(world) {
    world.addCloth({ grid: level(1, 6, [0.1, 1, 0.1]) });
  },
  jello(world) {
    world.addSoftBody({ box: { size: [0.3, 0.3, 0.3], cells: [2, 2, 2] }, position: [0.1, 1.2, 0.1], material: JELLY });
  },
};

const axes = fc.tuple(fc.boolean(), fc.boolean(), fc.boolean());

campaign(Object.keys(INFLUENCES), 7)('locked axes never move: %s', LIMITED, (name) => {
  fc.assert(
    fc.property(axes, axes, fc.constantFrom(...SOLID_NAMES), (lockPosition, lockRotation, solid) => {
      const world = new World();
      addFloor(world);
      const start = [0, 0.6, 0];
      const motion = { velocity: [1, -1, 0.5], angularVelocity: [2, 3, -1] };
      const body = world.addBody({
        ...SOLIDS[solid](0.4),
        position: start,
        rotation: ASKEW,
        ...motion,
        lockPosition,
        lockRotation,
      });
      const center = body.centerOfMass.toArray();
      INFLUENCES[name](world, body);
      for (const _ of range(60)) {
        world.step();
        const [place, velocity, spin] = [body.centerOfMass, body.velocity, body.angularVelocity].map((v) =>
          v.toArray(),
        );
        for (const k of range(3)) {
          if (lockPosition[k]) expect([place[k], Math.abs(velocity[k])]).toEqual([center[k], 0]);
          if (lockRotation[k]) expect(Math.abs(spin[k])).toBe(0);
        }
        expect(body.velocity.length() + 0.2 * body.angularVelocity.length()).toBeAtMost(60);
      }
      const turn = body.rotation.multiply(ASKEW.conjugate()).toArray();
      if (lockRotation.filter(Boolean).length < 2) return;
      for (const k of range(3)) if (lockRotation[k]) expect(turn[k]).toBeNear(1e-9, 0);
    }),
    { numRuns: 12, seed: 5 },
  );
});

test('with one free axis, a torque turns it as on a shaft', () => {
  const world = weightless();
  const body = world.addBody({ shape: box(1, 0.5, 0.2), rotation: ASKEW, mass: 12, lockRotation: [true, false, true] });
  const { x, y, z } = ASKEW.conjugate().rotate(Vec3.Y);
  const moment = x * x * 0.29 + y * y * 1.04 + z * z * 1.25;
  for (const _ of range(60)) {
    body.applyTorque([5, 2, -3]);
    world.step();
  }
  expect(body.angularVelocity).toBeWithin(1e-9, [0, 2 / moment, 0]);
});

test.each([1, 10, 60])('with two free axes, it keeps its energy and their angular momentum at %d rad/s', (speed) => {
  const world = weightless();
  const angularVelocity = [0.6 * speed, 0, 0.8 * speed];
  const body = world.addBody({
    shape: box(1, 0.5, 0.2),
    rotation: ASKEW,
    angularVelocity,
    lockRotation: [false, true, false],
  });
  const free = () => spinOf(body).multiplyComponents([1, 0, 1]);
  const [momentum, energy] = [free(), kineticEnergyOf([body])];
  const energies = trace(world, 10, () => kineticEnergyOf([body]));
  expect(free()).toBeWithin(1e-6, momentum);
  expect(drift(energies, energy)).toBeAtMost(0.01 * energy);
});

test('a body that cannot turn cannot swing about a ball joint either', () => {
  const world = new World();
  const body = world.addBody({ shape: box(0.3), position: [1, 0, 0], lockRotation: true });
  world.addJoint({ type: 'ball', b: body, anchor: [0, 0, 0] });
  run(world, 1);
  expect(body.position).toBeNear(1e-6, [1, 0, 0]);
});

describe.each(SPACES)('$name', ({ engine, at, ball, box, dimensions }) => {
  const only = (axis: number) => range(dimensions).map((k) => k !== axis);
  const slope = (world, angle: number, friction: number) => {
    const turn = dimensions === 3 ? { rotation: Quat.fromAxisAngle(Vec3.Z, -angle) } : { angle: -angle };
    return world.addBody({ type: 'static', shape: { type: 'plane' }, ...turn, friction });
  };

  test.each([0.05, 1])('a ball of %d m that cannot turn slides down a slope as a block does', (radius) => {
    const world = new engine.World();
    slope(world, 0.5, 0.3);
    const position = at(radius * Math.sin(0.5), radius * Math.cos(0.5));
    const body = world.addBody({ shape: ball(radius), position, friction: 0.3, lockRotation: true });
    run(world, 2);
    expect(body.velocity.length()).toBeWithin(0.01, 2 * g * (Math.sin(0.5) - 0.3 * Math.cos(0.5)));
  });

  test.each([0.3, 0.8, 1.2])(
    'a ball on a vertical rail rests on a frictionless slope of %d rad, and sleeps',
    (angle) => {
      const world = new engine.World();
      slope(world, angle, 0);
      const body = world.addBody({ shape: ball(0.5), position: at(0, 2), lockPosition: only(1) });
      run(world, 4);
      expect(body.position).toBeNear(0.005, at(0, 0.5 / Math.cos(angle)));
      expect(body.sleeping).toBe(true);
    },
  );

  test.each([1, 1000])('a ball of 1 kg on a rail is a wall to one of %d kg that strikes across it', (mass) => {
    const world = new engine.World({ gravity: at() });
    world.addBody({ shape: ball(0.2), mass: 1, lockPosition: only(1) });
    const striker = world.addBody({ shape: ball(0.2), position: at(-1), velocity: at(3), mass, restitution: 1 });
    run(world, 1);
    expect(striker.velocity).toBeWithin(0.005, at(-3));
  });

  test('a glancing elastic hit on a ball on a rail gives the textbook speeds', () => {
    const world = new engine.World({ gravity: at() });
    const bead = world.addBody({ shape: ball(0.5), mass: 2, lockPosition: only(0), friction: 0 });
    const striker = world.addBody({
      shape: ball(0.5),
      position: at(-2, 0.6),
      velocity: at(3),
      mass: 1,
      restitution: 1,
    });
    run(world, 1);
    const impulse = (2 * 3 * 0.8) / (1 + 0.8 ** 2 / 2);
    expect(bead.velocity).toBeWithin(0.005, at((impulse * 0.8) / 2));
    expect(striker.velocity).toBeWithin(0.005, at(3 - 0.8 * impulse, 0.6 * impulse));
  });

  test('a shelf that is locked in the air bears a stack, and they sleep', () => {
    const world = new engine.World();
    const shelf = world.addBody({ shape: box(2, 0.2, 2), mass: 1, lockPosition: true, lockRotation: true });
    const stack = range(3).map((i) => world.addBody({ shape: box(0.5), position: at(0.3, 0.35 + 0.5 * i) }));
    run(world, 4);
    expect(stack[2].position).toBeNear(0.01, at(0.3, 1.35));
    expect([shelf, ...stack].every((body) => body.sleeping)).toBe(true);
  });

  test('a pendulum on a trolley that is locked to a rail has the period of the two masses', () => {
    const world = new engine.World();
    const trolley = world.addBody({ shape: box(0.1), mass: 2, lockPosition: only(0), lockRotation: true });
    const bob = world.addBody({ shape: ball(0.01), position: at(0.05, -Math.sqrt(1 - 0.05 ** 2)), mass: 1 });
    world.addJoint({ type: 'hinge', a: trolley, b: bob, anchor: at(), ...(dimensions === 3 && { axis: Vec3.Z }) });
    const swing = trace(world, 10, () => bob.position.x - trolley.position.x);
    expect(periodOf(swing, world.timeStep)).toBeWithin(0.002, 2 * Math.PI * Math.sqrt(2 / (3 * g)));
    expect(highest(swing.slice(-120))).toBeWithin(0.01, 0.05);
  });

  test('locking stops that motion, and unlocking wakes it', () => {
    const world = new engine.World();
    const body = world.addBody({ shape: box(1), velocity: at(1, 2) });
    body.lockPosition = true;
    body.velocity = at(3, 3);
    expect(body.velocity.length()).toBe(0);
    run(world, 3);
    expect([body.sleeping, body.lockPosition, body.lockRotation]).toEqual([true, true, false]);
    body.lockPosition = only(1);
    run(world, 1);
    expect(body.position).toBeNear(1e-9, at(0, -g / 2));
    expect(body.lockPosition).toEqual(only(1));
  });

  test.each([-1, 0, 0.5, 8])('a gravity scale of %d scales its fall, and its energy is kept', (gravityScale) => {
    const world = new engine.World();
    const body = world.addBody({ shape: box(1), mass: 1, velocity: at(1, 2), gravityScale });
    run(world, 2);
    expect(body.position).toBeNear(1e-9, at(2, 4 - 2 * g * gravityScale));
    expect(world.energy().total).toBeWithin(1e-9, 2.5);
  });

  test.each([0.25, 4])('it swings under a gravity scale of %d as under that gravity', (gravityScale) => {
    const world = new engine.World();
    const bob = world.addBody({ shape: ball(0.01), position: at(0.05, -Math.sqrt(1 - 0.05 ** 2)), gravityScale });
    world.addJoint({ type: 'hinge', b: bob, anchor: at(), ...(dimensions === 3 && { axis: Vec3.Z }) });
    const swing = trace(world, 12, () => bob.position.x);
    expect(periodOf(swing, world.timeStep)).toBeWithin(0.002, 2 * Math.PI * Math.sqrt(1 / (g * gravityScale)));
  });
});

describe.each([
  { lockRotation: [true, false, true] },
  { lockRotation: [true, false, false] },
  { inertia: [2e4, 2e4, 2e4] },
])('with %j', (options) => {
  const shapes = [box(1), cylinder(0.5, 1)];
  const floored = (shape, motion, gravity = [0, -g, 0]) => {
    const world = new World({ gravity });
    addFloor(world);
    const body = world.addBody({ shape, position: [0, 0.5, 0], mass: 1000, ...options, ...motion });
    run(world, 4);
    return body;
  };

  test.each(shapes)('a $type slides straight, spins on the spot, and holds on a slope', (shape) => {
    expect(floored(shape, { velocity: [4, 0, 3] }).position).toBeNear(0.03, [(0.8 * 25) / g, 0.5, (0.6 * 25) / g]);
    expect(floored(shape, { angularVelocity: [0, 2, 0] }).position).toBeNear(0.01, [0, 0.5, 0]);
    const parked = floored(shape, {}, [g * Math.sin(0.3), -g * Math.cos(0.3), 0]);
    expect(parked.position).toBeNear(0.002, [0, 0.5, 0]);
    expect(parked.sleeping).toBe(true);
  });
});
