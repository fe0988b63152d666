import { type Body, type BodyOptions, Quat, Vec3, World } from 'hookean';
import { describe, test } from 'vitest';
import { ball, box, energyOf, swingFactor } from '../support/bodies.ts';
import { expect } from '../support/expect.ts';
import { drift, g, highest, lowest, mean, periodOf, range, rootOf, run, sum, trace } from '../support/motion.ts';
import { LONG } from '../support/tags.ts';

/** Bars from each point to the next, joined end to end and to the world at the first point. */
function addBars(world: World, points: Vec3[], type: 'hinge' | 'ball', options: Partial<BodyOptions> = {}) {
  const bars = points.slice(1).map((to, i) => {
    const span = to.subtract(points[i]);
    const pose = { position: to.lerp(points[i], 0.5), rotation: Quat.between(Vec3.X, span) };
    return world.addBody({ shape: box(span.length(), 0.02, 0.02), mass: 1, mask: 0, ...pose, ...options });
  });
  const join = (a: Body | undefined, b: Body | undefined, anchor: Vec3) =>
    world.addJoint({ type, a, b, anchor, axis: Vec3.Z });
  return { bars, joints: bars.map((bar, i) => join(bars[i - 1], bar, points[i])), join };
}

function widestGap(world: World): number {
  return highest(world.joints.map((joint) => joint.anchorA.distanceTo(joint.anchorB)));
}

test.each([2, 20])('the rocker of a four-bar linkage cranked at %d rad/s is where geometry puts it', (speed) => {
  const [crank, coupler, rocker, pivot] = [0.3, 1, 0.7, new Vec3(0.9, 0, 0)];
  const elbowAt = (angle: number): Vec3 => {
    const pin = Vec3.X.rotate(Vec3.Z, angle).multiply(crank);
    const span = pivot.subtract(pin);
    const opening = Math.acos((coupler ** 2 + span.lengthSquared() - rocker ** 2) / (2 * coupler * span.length()));
    return pin.add(span.rotate(Vec3.Z, opening).withLength(coupler));
  };
  const world = new World();
  const { bars, joints, join } = addBars(world, [Vec3.ZERO, new Vec3(crank, 0, 0), elbowAt(0), pivot], 'hinge');
  join(undefined, bars[2], pivot);
  joints[0].motor = { speed };
  const errors = trace(world, 4, () => bars[2].toWorld([-rocker / 2, 0, 0]).distanceTo(elbowAt(joints[0].angle)));
  expect(highest(errors)).toBeAtMost(0.002);
  expect(joints[0].angle).toBeWithin(0.01, 4 * speed);
});

test('a parallelogram of bars swings as one pendulum, and keeps its energy', () => {
  const world = new World();
  const down = new Vec3(Math.sin(1), -Math.cos(1), 0);
  const { bars, join } = addBars(world, [Vec3.ZERO, down, down.add(Vec3.X), Vec3.X], 'hinge');
  join(undefined, bars[2], Vec3.X);
  const start = energyOf(bars);
  const swing = trace(world, 10, () => bars[0].position.x);
  const inertia = 1 + 2 * (1 / 3 + 0.02 ** 2 / 12);
  expect(periodOf(swing, world.timeStep)).toBeWithin(
    0.002,
    2 * Math.PI * Math.sqrt(inertia / (2 * g)) * swingFactor(1),
  );
  expect((energyOf(bars) - start) / (2 * g * (1 - Math.cos(1)))).toBeNear(0.02, 0);
});

test('the piston of a slider-crank is at r cos θ + √(l² − r² sin² θ)', () => {
  const world = new World();
  const end = new Vec3(0.8, 0, 0);
  const { bars, joints, join } = addBars(world, [Vec3.ZERO, new Vec3(0.2, 0, 0), end], 'hinge');
  const piston = world.addBody({ shape: box(0.1), position: end, mass: 5 });
  join(bars[1], piston, end);
  world.addJoint({ type: 'slider', b: piston, axis: Vec3.X });
  joints[0].motor = { speed: 10 };
  const errors = trace(world, 3, () => {
    const { angle } = joints[0];
    return piston.position.x - 0.2 * Math.cos(angle) - Math.sqrt(0.36 - (0.2 * Math.sin(angle)) ** 2);
  });
  expect(drift(errors, 0)).toBeAtMost(0.002);
  expect(joints[0].angle).toBeWithin(0.01, 30);
});

test.each([0, 500])('a bridge of eleven 1 kg planks with %d kg more in the middle hangs as statics says', (extra) => {
  const world = new World();
  const points = [Vec3.ZERO];
  for (const i of range(11)) points.push(points[i].add(Vec3.X.rotate(Vec3.Z, 0.1 * (i - 5)).multiply(0.5)));
  const { bars, joints, join } = addBars(world, points, 'hinge', { damping: 3 });
  join(undefined, bars[10], points[11]);
  bars[5].mass += extra;
  run(world, 8);
  // A plank's slope is the shear at its middle over the horizontal tension, which is the same all along.
  const slopes = (tension: number) => range(5).map((i) => Math.atan((g * (extra / 2 + i + 1)) / tension));
  const tension = rootOf((t) => 0.5 + sum(slopes(t).map(Math.cos)) - points[11].x, 1, 1e6);
  expect(bars[5].position.y).toBeWithin(0.01, -0.5 * sum(slopes(tension).map(Math.sin)));
  expect(joints[0].force).toBeWithin(0.01, [-tension, (g * (11 + extra)) / 2, 0]);
  expect(widestGap(world)).toBeAtMost(0.002);
});

test('a bridge of planks bears a crate fifty times as heavy as each, dropped on it, and settles', LONG, () => {
  const world = new World();
  const points = [Vec3.ZERO];
  for (const i of range(11)) points.push(points[i].add(Vec3.X.rotate(Vec3.Z, 0.05 * (i - 5)).multiply(0.5)));
  const { bars, joints, join } = addBars(world, points, 'hinge', {
    shape: box(0.5, 0.05, 1),
    mass: 2,
    mask: 1,
    damping: 1,
  });
  const last = join(undefined, bars[10], points[11]);
  world.addBody({ shape: box(0.4), position: bars[5].position.add([0, 0.7, 0]), mass: 100, damping: 1 });
  expect(highest(trace(world, 12, () => widestGap(world)))).toBeAtMost(0.005);
  // Only the damping slows its sway, so some is left.
  expect(mean(trace(world, 2, () => joints[0].force.y + last.force.y))).toBeWithin(0.01, 122 * g);
});

describe.each(['ball', 'hinge'] as const)(
  'a chain of twenty 10 g links on %s joints, with 100 kg on its end,',
  (type) => {
    function chain(way: Vec3) {
      const world = new World();
      const { bars, joints, join } = addBars(
        world,
        range(21).map((i) => way.multiply(0.1 * i)),
        type,
        { mass: 0.01 },
      );
      const weight = world.addBody({ shape: ball(0.15), position: way.multiply(2.15), mass: 100 });
      join(bars[19], weight, way.multiply(2));
      const stretch = () => sum(world.joints.map((joint) => joint.anchorA.distanceTo(joint.anchorB))) / 2;
      return { world, top: joints[0], stretch };
    }

    test('hangs with under 1% of stretch, and its top bears the whole weight', () => {
      const { world, top, stretch } = chain(Vec3.Y.negate());
      expect(highest(trace(world, 3, stretch))).toBeAtMost(0.01);
      expect(top.force).toBeWithin(0.01, [0, 100.2 * g, 0]);
    });

    test('swings from horizontal with under 1% of stretch, gains no energy and keeps three quarters', LONG, () => {
      const { world, stretch } = chain(Vec3.X);
      const samples = trace(world, 10, () => ({
        stretch: stretch(),
        energy: 1 + energyOf(world.bodies) / (100 * g * 2.15),
      }));
      expect(highest(samples.map((s) => s.stretch))).toBeAtMost(0.01);
      expect(highest(samples.map((s) => s.energy))).toBeAtMost(1.01);
      expect(lowest(samples.map((s) => s.energy))).toBeAtLeast(0.75);
    });
  },
);

test('a door on two hinges, where one would do, swings freely and shares its weight between them', () => {
  const world = new World();
  const door = world.addBody({
    shape: box(1, 2, 0.05),
    position: [0.5, 0, 0],
    mass: 20,
    velocity: [0, 0, -0.5],
    angularVelocity: [0, 1, 0],
  });
  const hinges = [-0.8, 0.8].map((y) => world.addJoint({ type: 'hinge', b: door, anchor: [0, y, 0], axis: Vec3.Y }));
  run(world, 5);
  for (const hinge of hinges) expect(hinge.angle).toBeWithin(0.005, 5);
  expect(sum(hinges.map((hinge) => hinge.force.y))).toBeWithin(0.01, 20 * g);
});

test.each([0.3, 0.45, 0.6])('two hinges on one axis do not strain each other in a fall from %s m', (height) => {
  const world = new World();
  world.addBody({ type: 'static', shape: { type: 'plane' } });
  const [a, b] = [0, 1].map((i) =>
    world.addBody({
      shape: { type: 'box', size: [0.2, 0.25, 0.15] },
      mass: 0.25,
      position: [1.1 * i, height - 0.1 * i, -0.4 * i],
      angularVelocity: [1.5 - i, 2 * i - 1, height],
    }),
  );
  // Stopping all of their 0.5 kg from 4 m/s within a step, 1.2 m away, would take 144 N·m.
  const hinges = [0, 0.3].map((z) =>
    world.addJoint({ type: 'hinge', a, b, anchor: a.position.add([0, 0, z]), axis: [0, 0, 1], breakTorque: 500 }),
  );
  run(world, 1.5);
  expect(hinges.map(({ removed }) => removed)).toEqual([false, false]);
});
