import { type Motor, Quat, Vec3, World } from 'hookean';
import { World as PlanarWorld } from 'hookean/2d';
import { test } from 'vitest';
import { ASKEW, ball, box, cylinder } from '../support/bodies.ts';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { drift, g, highest, mean, periodOf, range, run, trace, weightless } from '../support/motion.ts';
import { addFloor } from '../support/solids.ts';

/** How far a damped oscillator that starts at rest has gone towards its target, from 0 to 1. */
function stepResponse(omega: number, ratio: number, time: number): number {
  if (ratio === 1) return 1 - Math.exp(-omega * time) * (1 + omega * time);
  const root = omega * Math.sqrt(Math.abs(1 - ratio ** 2));
  const [even, odd] = ratio < 1 ? [Math.cos, Math.sin] : [Math.cosh, Math.sinh];
  return 1 - Math.exp(-ratio * omega * time) * (even(root * time) + ((ratio * omega) / root) * odd(root * time));
}

/** The largest distance from that response over 2 s, as a share of the step. */
function responseError(world: World, frequency: number, ratio: number, read: () => number): number {
  return highest(trace(world, 2, () => Math.abs(read() - stepResponse(2 * Math.PI * frequency, ratio, world.time))));
}

/** A bar along x that is hinged about z at one end, and its moment of inertia about that. */
function hingedBar(world: World, motor: Motor, length = 1, mass = 3) {
  const bar = world.addBody({ shape: box(length, length / 10, length / 10), position: [length / 2, 0, 0], mass });
  const hinge = world.addJoint({ type: 'hinge', b: bar, anchor: Vec3.ZERO, axis: Vec3.Z, motor });
  return { bar, hinge, inertia: mass * length ** 2 * (1.01 / 12 + 0.25) };
}

const GAINS = [0.5, 2, 8].flatMap((frequency) => [0, 0.2, 1, 3].map((dampingRatio) => ({ frequency, dampingRatio })));

test.each(GAINS)('a hinge at $frequency Hz and $dampingRatio of critical damping is a damped oscillator', (gains) => {
  for (const [length, mass] of [
    [1, 3],
    [0.02, 0.001],
    [20, 5000],
  ]) {
    for (const isDirect of [false, true]) {
      const world = weightless();
      const { hinge, inertia } = hingedBar(world, { speed: 0 }, length, mass);
      const omega = 2 * Math.PI * gains.frequency;
      const direct = { stiffness: inertia * omega ** 2, damping: 2 * gains.dampingRatio * omega * inertia };
      hinge.motor = { target: 1.2, ...(isDirect ? direct : gains) };
      expect(responseError(world, gains.frequency, gains.dampingRatio, () => hinge.angle / 1.2)).toBeAtMost(0.01);
    }
  }
});

test.each(GAINS)('so are a slider, a distance joint and a 2D hinge, at $frequency Hz and $dampingRatio', (gains) => {
  const { frequency, dampingRatio } = gains;
  const sliding = weightless();
  const [a, b] = [2, 5].map((mass) => sliding.addBody({ shape: ball(0.1), position: [mass, 0, 0], mass }));
  const slider = sliding.addJoint({ type: 'slider', a, b, axis: Vec3.X, motor: { target: -0.7, ...gains } });
  expect(responseError(sliding, frequency, dampingRatio, () => slider.offset / -0.7)).toBeAtMost(0.01);

  const pushing = weightless();
  const bob = pushing.addBody({ shape: ball(0.1), position: [0, 2, 0] });
  const motor = { target: 2.5, ...gains };
  const strut = pushing.addJoint({ type: 'distance', b: bob, anchorA: Vec3.ZERO, limits: [0, Infinity], motor });
  expect(responseError(pushing, frequency, dampingRatio, () => (strut.length - 2) / 0.5)).toBeAtMost(0.01);

  const flat = new PlanarWorld({ gravity: [0, 0] });
  const flipper = flat.addBody({ shape: { type: 'box', size: [120, 20] }, position: [60, 0] });
  const hinge = flat.addJoint({ type: 'hinge', b: flipper, anchor: [0, 0], motor: { target: 8, ...gains } });
  expect(responseError(flat as never, frequency, dampingRatio, () => hinge.angle / 8)).toBeAtMost(0.01);
});

test.each([0.1, 1])('the frequency is that of all that a motor turns, at a damping ratio of %d', (dampingRatio) => {
  const world = weightless();
  const hub = world.addBody({ shape: ball(0.03), mass: 0.05 });
  const load = world.addBody({ shape: box(0.3), position: [1, 0, 0], mass: 20 });
  world.addJoint({ type: 'fixed', a: hub, b: load });
  const motor = { target: 0.5, frequency: 1, dampingRatio };
  const hinge = world.addJoint({ type: 'hinge', b: hub, axis: Vec3.Y, motor });
  expect(responseError(world, 1, dampingRatio, () => hinge.angle / 0.5)).toBeAtMost(0.01);
});

test('two motors on one motion add their stiffness', () => {
  const world = weightless();
  const motor = { target: 0.4, frequency: 1, dampingRatio: 0 };
  const { bar, hinge } = hingedBar(world, motor);
  world.addJoint({ type: 'hinge', b: bar, anchor: [0, 0, 0.05], axis: Vec3.Z, motor });
  expect(responseError(world, Math.SQRT2, 0, () => hinge.angle / 0.4)).toBeAtMost(0.01);
});

test('a frequency follows a change of mass', () => {
  const world = weightless();
  const { bar, hinge } = hingedBar(world, { target: 0.4, frequency: 2, dampingRatio: 0 });
  run(world, 1);
  bar.mass *= 9;
  const swing = trace(world, 4, () => hinge.angle - 0.4);
  expect(periodOf(swing, world.timeStep)).toBeWithin(0.002, 0.5);
});

test.each([Vec3.X, Vec3.Y, new Vec3(1, -2, 0.5).normalize()])(
  'a ball joint turns a lopsided body straight to its target about %o',
  (axis) => {
    const world = weightless();
    const body = world.addBody({ shape: box(0.2, 0.5, 1), position: [0.1, 0.3, 0], rotation: ASKEW });
    const motor = { target: Quat.fromAxisAngle(axis, 0.02), frequency: 3, dampingRatio: 0.3 };
    const joint = world.addJoint({ type: 'ball', b: body, anchor: Vec3.ZERO, motor });
    const turned = () => {
      const { x, y, z } = body.rotation.multiply(ASKEW.conjugate());
      return (2 * axis.dot([x, y, z])) / 0.02;
    };
    expect(responseError(world, 3, 0.3, turned)).toBeAtMost(0.01);
    const target = Quat.fromAxisAngle(axis, 2.8);
    joint.motor = { target };
    run(world, 1);
    expect(body.toWorld(Vec3.X).subtract(body.position)).toBeNear(1e-4, target.multiply(ASKEW).rotate(Vec3.X));
  },
);

test.each([30, 1e3, 1e5, 1e7])('a motor of %d N/m sags by its load over its stiffness, and sleeps', (stiffness) => {
  const world = new World();
  const lift = world.addBody({ shape: box(0.5), mass: 4 });
  const slider = world.addJoint({ type: 'slider', b: lift, axis: Vec3.Y, motor: { target: 0, stiffness } });
  const { bar, hinge } = hingedBar(world, { target: 0, stiffness: 10 * stiffness });
  bar.mask = 0;
  run(world, 10);
  expect(slider.offset).toBeWithin(0.01, (-4 * g) / stiffness);
  expect(hinge.angle).toBeWithin(0.01, (-3 * g * 0.5 * Math.cos(hinge.angle)) / (10 * stiffness));
  expect(slider.force).toBeWithin(0.01, [0, 4 * g, 0]);
  expect(world.bodies.map((body) => body.sleeping)).toEqual([true, true]);
});

campaign(
  [1e4, 1e6, 1e9, 1e15, 1e40].flatMap((stiffness) => [0, 1, 1e12].map((damping) => ({ stiffness, damping }))),
  5,
)('an arm of three links is stable at $stiffness N·m/rad and $damping N·m·s/rad', (gains) => {
  const world = new World();
  const links = range(3).map((i) => world.addBody({ shape: box(1, 0.1, 0.1), position: [i + 0.5, 0, 0], mass: 3 }));
  const axes = [Vec3.Y, Vec3.Z, Vec3.Y];
  const hinges = links.map((b, i) =>
    world.addJoint({
      type: 'hinge',
      a: links[i - 1],
      b,
      anchor: [i, 0, 0],
      axis: axes[i],
      motor: { target: 0.5, ...gains },
    }),
  );
  const angles = trace(world, 3, () => hinges.map((hinge) => hinge.angle));
  // All that the three springs store at the start would turn one of them by √3 times as much.
  expect(drift(angles.flat(), 0.5)).toBeAtMost(0.5 * Math.sqrt(3) + 0.02);
  expect(highest(hinges.map((hinge) => hinge.anchorA.distanceTo(hinge.anchorB)))).toBeAtMost(1e-4);
  if (gains.stiffness >= 1e15) expect(drift(angles[179], 0.5)).toBeAtMost(1e-4);
});

test('an undamped motor keeps its energy, which the world counts', () => {
  const world = new World();
  hingedBar(world, { target: 1, stiffness: 40, damping: 0 });
  expect(world.energy().elastic).toBeWithin(1e-9, 20);
  const totals = trace(world, 20, () => world.energy().total);
  expect(drift(totals, 20)).toBeAtMost(0.02);
});

test('a motor gives no more than its strength', () => {
  const world = weightless();
  const { hinge, inertia } = hingedBar(world, { target: 50, stiffness: 1e6, maxTorque: 2 });
  const globe = world.addBody({ shape: ball(1), mass: 5, position: [0, 5, 0] });
  const axis = new Vec3(1, 2, -2).normalize();
  world.addJoint({ type: 'ball', b: globe, motor: { target: Quat.fromAxisAngle(axis, 3), maxTorque: 2 } });
  run(world, 1);
  expect(hinge.speed).toBeWithin(0.001, 2 / inertia);
  expect(globe.angularVelocity).toBeWithin(0.01, axis);
});

test('a motor presses against a limit by Hooke’s law, and a stiff one does not pass it', () => {
  for (const stiffness of [10, 1e12]) {
    const world = weightless();
    const { hinge } = hingedBar(world, { target: 1, stiffness });
    hinge.limits = [-0.3, 0.3];
    expect(highest(trace(world, 3, () => hinge.angle))).toBeNear(1e-3, 0.3);
    expect(Math.abs(hinge.speed)).toBeAtMost(1e-3);
  }
});

test('a motor follows a moving target without lag if it is given the target’s speed', () => {
  const world = weightless();
  const { hinge } = hingedBar(world, { speed: 0 });
  for (const i of range(240)) {
    hinge.motor = { target: (2 * (i + 0.5)) / 60, speed: 2, frequency: 3 };
    world.step();
  }
  expect(hinge.angle).toBeNear(0.002, 8);
});

test('a motor takes no part in an impact', () => {
  const world = weightless();
  const pad = world.addBody({ shape: ball(0.5), mass: 1, restitution: 1 });
  const slider = world.addJoint({
    type: 'slider',
    b: pad,
    axis: Vec3.X,
    motor: { target: 0, stiffness: 25, damping: 0 },
  });
  world.addBody({ shape: ball(0.5), mass: 1, restitution: 1, position: [-1.5, 0, 0], velocity: [2, 0, 0] });
  expect(highest(trace(world, 0.8, () => slider.offset))).toBeWithin(0.01, 2 / 5);
});

test.each([
  { mass: 800, frequency: 1.5 },
  { mass: 60, frequency: 4 },
])('a car of $mass kg rides at $frequency Hz, sleeps, and drives at its wheels’ rim speed', ({ mass, frequency }) => {
  const world = new World();
  addFloor(world, { friction: 1 });
  const chassis = world.addBody({ shape: box(3, 0.3, 1.4), position: [0, 0.7, 0], mass });
  const rotation = Quat.fromAxisAngle(Vec3.X, Math.PI / 2);
  const joints = range(4).map((i) => {
    const position = [i & 1 ? 1.1 : -1.1, 0.3, i & 2 ? 0.8 : -0.8];
    const b = world.addBody({ shape: cylinder(0.3, 0.2), position, rotation, mass: mass / 40, friction: 1 });
    const suspension = { axis: Vec3.Y, frequency, dampingRatio: 0.4 };
    return world.addJoint({ type: 'wheel', a: chassis, b, axis: Vec3.Z, suspension });
  });
  const sag = g / (2 * Math.PI * frequency) ** 2;
  expect(responseError(world, frequency, 0.4, () => joints[0].offset / sag)).toBeAtMost(0.03);
  run(world, 3);
  expect(joints[3].offset).toBeWithin(0.01, sag);
  expect(chassis.sleeping).toBe(true);
  for (const joint of joints) joint.motor = { speed: -20, maxTorque: mass / 4 };
  run(world, 4);
  expect(chassis.velocity).toBeWithin(0.005, [6, 0, 0]);
  expect(joints[0].speed).toBeWithin(0.001, -20);
});

test('a wheel’s limits end its travel, in 2D too', () => {
  const world = new PlanarWorld();
  const wheel = world.addBody({ shape: { type: 'circle', radius: 0.3 }, angularVelocity: 3 });
  const joint = world.addJoint({ type: 'wheel', b: wheel, suspension: { axis: [0.6, 0.8], frequency: 1 } });
  run(world as never, 4);
  expect(joint.offset).toBeWithin(0.001, (-0.8 * g) / (2 * Math.PI) ** 2);
  expect(joint.angle).toBeWithin(1e-6, 12);
  joint.limits = [-0.1, 0.1];
  run(world as never, 1);
  expect(wheel.position).toBeNear(1e-4, [-0.06, -0.08]);
});

test('a steered car drives round the circle that its geometry gives, at its ride height', () => {
  const world = new World();
  addFloor(world, { friction: 1 });
  const chassis = world.addBody({ shape: box(3, 0.3, 1.4), position: [0, 0.7, 0], mass: 800 });
  const [base, track, radius] = [2.2, 1.6, 8];
  const joints = range(4).map((i) => {
    const [isFront, z] = [i & 1, i & 2 ? track / 2 : -track / 2];
    const b = world.addBody({ shape: ball(0.3), position: [(isFront - 0.5) * base, 0.3, z], mass: 20, friction: 1 });
    const joint = world.addJoint({ type: 'wheel', a: chassis, b, axis: Vec3.Z });
    if (isFront) joint.steering = Math.atan(base / (radius + z));
    else if (z > 0) joint.motor = { speed: -4, maxTorque: 200 };
    return joint;
  });
  run(world, 4);
  expect(chassis.velocity.length() / chassis.angularVelocity.y).toBeWithin(0.02, Math.hypot(radius, base / 2));
  expect(mean(joints.map((joint) => joint.offset))).toBeWithin(0.02, g / (4 * Math.PI) ** 2);
});

test('a tail of ball motors that curls up comes to rest', () => {
  const world = weightless();
  const links = range(6).map((i) =>
    world.addBody({ shape: box(1, 0.1, 0.1), position: [i + 0.5, 0, 0], mass: 3, mask: 0 }),
  );
  const motor = { target: Quat.fromAxisAngle(new Vec3(0, 0.6, 0.8), 0.8) };
  for (const [i, b] of links.entries()) world.addJoint({ type: 'ball', a: links[i - 1], b, anchor: [i, 0, 0], motor });
  run(world, 2);
  expect(highest(links.map((link) => link.velocity.length()))).toBeAtMost(1e-3);
});

test('a stiff motor presses a box on the floor with its full strength, and sleeps', () => {
  const world = new World();
  addFloor(world);
  const b = world.addBody({ shape: box(0.2), position: [0, 0.1, 0], mass: 1 });
  const press = world.addJoint({
    type: 'slider',
    b,
    axis: Vec3.Y,
    motor: { target: -1, stiffness: 1e9, maxForce: 1000 },
  });
  run(world, 3);
  expect(press.force.y).toBeWithin(0.001, -1000);
  expect(b.sleeping).toBe(true);
});
