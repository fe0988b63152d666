import { Vec2, World } from 'hookean/2d';
import { test } from 'vitest';
import { swingFactor } from '../support/bodies.ts';
import { expect } from '../support/expect.ts';
import { g, highest, lowest, range, run, trace } from '../support/motion.ts';
import { box, circle, offPlane, swingOf, weightless, withFloor } from './support.ts';

test.each([
  { length: 1, gravity: g },
  { length: 200, gravity: 980 },
])('a hinged bar swings with the exact period, and keeps its energy: %o', ({ length, gravity }) => {
  const world = new World({ gravity: [0, -gravity] });
  const bar = world.addBody({
    shape: box(length / 10, length),
    position: [length / 2, 0],
    angle: Math.PI / 2,
    mass: 2,
  });
  world.addJoint({ type: 'hinge', b: bar, anchor: [0, 0] });
  const swing = swingOf(world, bar);
  const reduced = length * (1.01 / 12 + 1 / 4) * 2;
  const period = 2 * Math.PI * Math.sqrt(reduced / gravity) * swingFactor(Math.PI / 2);
  expect(swing.period).toBeWithin(0.001, period);
  expect(swing.drift).toBeAtMost(0.02 * gravity * length);
  expect(offPlane(world)).toBe(0);
});

test('a hinge stops at its limits, and bears the torque there', () => {
  const world = new World();
  const bar = world.addBody({ shape: box(2, 0.1), position: [1, 0], mass: 3 });
  const hinge = world.addJoint({ type: 'hinge', b: bar, anchor: [0, 0], limits: [-0.5, 0.2] });
  world.sleep = false;
  expect(lowest(trace(world, 3, () => bar.angle))).toBeNear(0.001, -0.5);
  expect(hinge.angle).toBeNear(0.001, -0.5);
  expect(hinge.force).toBeWithin(0.005, [0, 3 * g]);
  expect(hinge.torque).toBeWithin(0.005, 3 * g * Math.cos(0.5));
});

test('a motor speeds a wheel up at torque / inertia to its speed, and whole turns count', () => {
  const world = weightless();
  const wheel = world.addBody({ shape: circle(0.5), mass: 8 });
  const hinge = world.addJoint({ type: 'hinge', b: wheel, motor: { speed: 10, maxTorque: 5 } });
  run(world, 1);
  expect(wheel.angularVelocity).toBeWithin(0.005, 5);
  run(world, 3);
  expect(hinge.speed).toBeWithin(1e-6, 10);
  expect(hinge.angle).toBeWithin(0.005, 30);
});

test.each([0.5, 2, Math.PI, -1.2])('a slider at %d rad runs as on a slope, to its limit', (angle) => {
  const axis = angle === Math.PI ? new Vec2(-1, 0) : Vec2.fromAngle(angle);
  const world = new World({ gravity: [2, -g] });
  const carriage = world.addBody({ shape: box(1, 0.5), angle: 0.3 });
  const slider = world.addJoint({ type: 'slider', b: carriage, anchor: [0.2, 0.1], axis, limits: [-6, 6] });
  const pull = axis.dot([2, -g]);
  run(world, 1);
  expect(carriage.position).toBeWithin(0.001, axis.multiply(pull / 2));
  run(world, 3);
  expect(slider.offset).toBeNear(0.001, 6 * Math.sign(pull));
  expect(carriage.angle).toBeNear(1e-4, 0.3);
  expect(offPlane(world)).toBe(0);
});

test("a slider's motor lifts only what it is strong enough for", () => {
  const heightWith = (maxForce) => {
    const world = new World();
    const lift = world.addBody({ shape: box(1), mass: 10 });
    world.addJoint({ type: 'slider', b: lift, axis: [0, 1], motor: { speed: 0.5, maxForce } });
    run(world, 1);
    return lift.position.y;
  };
  expect(heightWith(Infinity)).toBeWithin(0.01, 0.5);
  expect(heightWith(50)).toBeWithin(0.01, (5 - g) / 2);
});

test('a fixed joint makes two bodies turn as one, until it breaks', () => {
  const world = weightless();
  const [a, b] = [-1, 1].map((x) => world.addBody({ shape: box(1), position: [x, 0], mass: 6 }));
  const joint = world.addJoint({ type: 'fixed', a, b });
  a.applyAngularImpulse(28);
  run(world, 1);
  expect(b.angularVelocity).toBeWithin(0.001, 28 / (2 * (1 + 6)));
  expect(joint.force.length()).toBeWithin(0.01, 6 * 2 ** 2);
  const broken = [];
  world.on('break', (event) => broken.push(event.joint));
  joint.breakForce = 20;
  world.step();
  expect(broken).toEqual([joint]);
  expect(world.joints).toEqual([]);
});

test('a distance joint with limits is a cord', () => {
  const world = new World();
  const bob = world.addBody({ shape: circle(0.1), position: [0.3, -0.5], mass: 2, damping: 2 });
  const cord = world.addJoint({ type: 'distance', b: bob, anchorA: [0, 0], limits: [0, 2] });
  expect(highest(trace(world, 12, () => cord.length))).toBeNear(0.001, 2);
  expect(cord.anchorB).toBeNear(0.01, [0, -2]);
});

test('a chain of light links holds a heavy load in the plane', () => {
  const world = new World();
  let last = null;
  const joints = range(12).map((i) => {
    const link = world.addBody({ shape: box(0.2, 0.04), position: [0.2 * i + 0.1, 0], mass: i < 11 ? 0.1 : 50 });
    const joint = world.addJoint({ type: 'hinge', a: last, b: link, anchor: [0.2 * i, 0] });
    last = link;
    return joint;
  });
  expect(highest(trace(world, 5, () => highest(joints.map(({ length }) => length))))).toBeAtMost(0.002);
  expect(offPlane(world)).toBe(0);
});

test('a cart on driven wheels goes at their rim speed', () => {
  const world = withFloor({}, { friction: 1 });
  const frame = world.addBody({ shape: box(2, 0.2), position: [0, 0.5], mass: 20 });
  for (const x of [-0.8, 0.8]) {
    const wheel = world.addBody({ shape: circle(0.3), position: [x, 0.3], mass: 2, friction: 1 });
    world.addJoint({ type: 'hinge', a: frame, b: wheel, motor: { speed: -10, maxTorque: 15 } });
  }
  run(world, 3);
  expect(frame.velocity).toBeWithin(0.005, [3, 0]);
});

test.each([0.1, 1, 15])('a free chain of nine links that spins at %d rad/s keeps its angular momentum', (spin) => {
  const world = new World({ gravity: [0, 0] });
  const links = range(9).map((i) =>
    world.addBody({
      shape: { type: 'box', size: [0.3, 0.08] },
      position: [0.32 * i, 0],
      velocity: [0, 0.32 * spin * (i - 4)],
      angularVelocity: spin,
    }),
  );
  for (const i of range(8))
    world.addJoint({ type: 'hinge', a: links[i], b: links[i + 1], anchor: [0.32 * i + 0.16, 0] });
  const start = world.angularMomentum();
  run(world, 5);
  expect(world.angularMomentum()).toBeWithin(0.001, start);
});
