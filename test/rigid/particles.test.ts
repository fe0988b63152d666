import { Vec3, World } from 'hookean';
import { describe, test } from 'vitest';
import {
  ASKEW,
  box,
  GROUND_NAMES,
  GROUNDS,
  type GroundName,
  SOLID_NAMES,
  SOLIDS,
  type SolidName,
  totalAngularMomentum,
  totalMomentum,
} from '../support/bodies.ts';
import { expect } from '../support/expect.ts';
import { angularMomentumOf, g, highest, lowest, range, run, trace, weightless } from '../support/motion.ts';
import { addFloor } from '../support/solids.ts';

describe.each([0, 0.05])('a particle of radius %d', (radius) => {
  test.each([0.05, 5, 500])('at %d m/s and a free box three times as heavy recoil as in the textbook', (speed) => {
    for (const restitution of [0, 0.6, 1]) {
      const world = weightless();
      const body = world.addBody({ shape: box(0.4), mass: 3 });
      const particle = world.addParticle({
        position: [-0.2 - radius - 0.11 * speed, 0, 0],
        velocity: [speed, 0, 0],
        radius,
        restitution,
      });
      run(world, 0.3);
      expect(particle.velocity).toBeWithin(0.005, [(speed * (1 - 3 * restitution)) / 4, 0, 0]);
      expect(body.velocity).toBeWithin(0.005, [(speed * (1 + restitution)) / 4, 0, 0]);
    }
  });

  test('at rest is batted away by a box', () => {
    const world = weightless();
    const particle = world.addParticle({ position: [1, 0, 0], radius, restitution: 1 });
    const body = world.addBody({ shape: box(0.4), mass: 3, velocity: [4, 0, 0] });
    run(world, 0.5);
    expect(particle.velocity).toBeWithin(0.005, [6, 0, 0]);
    expect(body.velocity).toBeWithin(0.005, [2, 0, 0]);
  });

  test('that hits a bar off centre sets it turning', () => {
    const world = weightless();
    const inertia = (3 * 4.01) / 12;
    const bar = world.addBody({ shape: box(0.1, 2, 0.1), mass: 3, friction: 0 });
    const particle = world.addParticle({
      position: [-0.34 - radius, 0.7, 0],
      velocity: [3, 0, 0],
      radius,
      restitution: 1,
    });
    run(world, 0.2);
    const impulse = 6 / (4 / 3 + 0.49 / inertia);
    expect(particle.velocity).toBeNear(0.015, [3 - impulse, 0, 0]);
    expect(bar.angularVelocity).toBeWithin(0.005, [0, 0, (-0.7 * impulse) / inertia]);
  });

  test.each(SOLID_NAMES)('that glances off a tumbling %s leaves both momenta as they were', (name) => {
    const world = weightless();
    const body = world.addBody({ ...SOLIDS[name](1), rotation: ASKEW, mass: 3, angularVelocity: [0.5, 1, 0] });
    const particle = world.addParticle({ position: [-2, 0.3, 0.2], velocity: [5, 0, 0], radius, restitution: 0.5 });
    const angular = () => totalAngularMomentum([body]).add(angularMomentumOf([particle]));
    const [start, energy] = [angular(), world.energy().total];
    run(world, 1);
    expect(body.velocity.length()).toBeAtLeast(0.2);
    expect(totalMomentum([body]).add(particle.velocity)).toBeWithin(1e-5, [5, 0, 0]);
    // A ball does not turn, so the moment of friction about its centre is lost.
    const lost = radius * 3 * body.velocity.length() * 0.5;
    expect(angular()).toBeNear(0.001 * start.length() + lost, start);
    expect(world.energy().total).toBeAtMost(energy);
  });

  test.each([...SOLID_NAMES, ...GROUND_NAMES])(
    'bounces on a static %s to e² of its height, and comes to rest on it',
    (name) => {
      const world = new World();
      if (name in GROUNDS) world.addBody({ type: 'static', shape: GROUNDS[name as GroundName](4) });
      else world.addBody({ type: 'static', ...SOLIDS[name as SolidName](2), position: [0, -1, 0] });
      const particle = world.addParticle({ position: [0, 2 + radius, 0], radius, restitution: 0.5 });
      const heights = trace(world, 3, () => particle.position.y - radius);
      expect(highest(heights.slice(45))).toBeWithin(0.01, 0.5);
      expect(lowest(heights)).toBeAtLeast(-0.001);
      expect(particle.position).toBeNear(0.001, [0, radius, 0]);
    },
  );

  test.each(['open mesh', 'heightfield'] as const)('slides across the seams of a %s at full speed', (ground) => {
    const world = new World();
    world.addBody({ type: 'static', shape: GROUNDS[ground](10) });
    const particle = world.addParticle({ position: [-4, radius + 0.01, -1], velocity: [4, 0, 1], radius, friction: 0 });
    run(world, 2);
    expect(particle.position).toBeNear(0.01, [4, radius, 1]);
  });
});

test('a bullet that lodges against a hanging block swings it up as a ballistic pendulum', () => {
  const world = new World();
  const block = world.addBody({ shape: box(0.2), position: [0, -2, 0], mass: 2 });
  world.addJoint({ type: 'distance', b: block, anchorA: Vec3.ZERO });
  world.addParticle({ position: [-1, -2, 0], velocity: [300, 0, 0], mass: 0.01 });
  expect(highest(trace(world, 1, () => block.position.y + 2))).toBeWithin(0.01, (3 / 2.01) ** 2 / (2 * g));
});

test('a particle that lies on a shelf adds its weight and its moment', () => {
  const world = new World();
  const shelf = world.addBody({ shape: box(2, 0.1, 1), mass: 1 });
  const bracket = world.addJoint({ type: 'fixed', b: shelf });
  const particle = world.addParticle({ position: [0.5, 0.2, 0], radius: 0.1, mass: 20 });
  run(world, 2);
  expect(particle.position).toBeNear(0.002, [0.5, 0.15, 0]);
  expect(bracket.force).toBeWithin(0.01, [0, 21 * g, 0]);
  expect(bracket.torque).toBeWithin(0.01, [0, 0, 10 * g]);
});

test.each([true, false])('a slab rests on four particles, pinned: %s', (pinned) => {
  const world = new World();
  addFloor(world);
  for (const i of range(4))
    world.addParticle({ position: [i & 1 ? 0.4 : -0.4, 0.1, i & 2 ? 0.4 : -0.4], radius: 0.1, pinned });
  const slab = world.addBody({ shape: box(1.2, 0.1, 1.2), position: [0, 0.4, 0], mass: 50 });
  run(world, 2);
  expect(slab.position).toBeNear(0.002, [0, 0.25, 0]);
});

test.each([0.001, 0.003, 0.03])(
  'a grain comes to rest on a turntable that is hinged %s m deep in the floor',
  (depth) => {
    const world = new World();
    world.addBody({ type: 'static', shape: { type: 'plane' } });
    const table = world.addBody({ shape: { type: 'box', size: [1, 0.2, 1] }, position: [0, 0.1 - depth, 0], mass: 1 });
    world.addJoint({ type: 'hinge', a: table, axis: [0, 1, 0] });
    const grain = world.addParticle({ position: [0.2, 0.3, 0], radius: 0.05, mass: 0.1 });
    run(world, 1);
    expect(grain.position).toBeNear(0.001, [0.2, 0.25 - depth, 0]);
  },
);
