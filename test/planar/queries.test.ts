import fc from 'fast-check';
import { Vec2 } from 'hookean/2d';
import { test } from 'vitest';
import { expect } from '../support/expect.ts';
import { lowest, range, rootOf, run } from '../support/motion.ts';
import { LONG } from '../support/tags.ts';
import { addFloor, box, capsule, circle, polygon, signedDistance, weightless, withFloor } from './support.ts';

const number = (least, most) => fc.integer({ min: 0, max: 1e6 }).map((i) => least + ((most - least) * i) / 1e6);
const pose = fc.record({ position: fc.tuple(number(-2, 2), number(-2, 2)), angle: number(0, 7) });

/** A shape, with the corners and the radius of its core. */
const convex = fc.tuple(fc.nat(3), number(0.1, 1), number(0.1, 1)).map(([kind, a, b]) => {
  if (kind === 0) return { shape: circle(a), core: [Vec2.ZERO, new Vec2(1e-12, 0)], radius: a };
  if (kind === 1) return { shape: capsule(a, 2 * b), core: [new Vec2(0, -b), new Vec2(0, b)], radius: a };
  if (kind === 2)
    return {
      shape: box(2 * a, 2 * b),
      core: [
        [a, b],
        [-a, b],
        [-a, -b],
        [a, -b],
      ].map(Vec2.from),
      radius: 0,
    };
  const core = range(5).map((i) => Vec2.fromAngle(1.2 * i).multiplyComponents([a, b]));
  return { shape: polygon(core), core, radius: 0 };
});

const placed = ({ core }, { position, angle }) => core.map((corner) => corner.rotate(angle).add(position));

/** By brute force over 2,000 directions: no more than the distance between two convex things, and negative if they overlap. */
function gapBetween(a, b, radius): number {
  const gapAlong = (normal) => lowest(a.map((p) => p.dot(normal))) + lowest(b.map((p) => -p.dot(normal)));
  return -lowest(range(2000).map((i) => -gapAlong(Vec2.fromAngle((Math.PI * i) / 1000)))) - radius;
}

test('rays and nearest points agree with brute force', () => {
  fc.assert(
    fc.property(convex, pose, number(0, 7), (thing, where, bearing) => {
      const world = weightless();
      const body = world.addBody({ shape: thing.shape, ...where });
      const core = placed(thing, where);
      const distanceAt = (point) =>
        (core.length > 2 ? signedDistance(core, point) : Math.abs(signedDistance(core, point))) - thing.radius;
      const origin = Vec2.fromAngle(bearing, 6);
      expect(world.closestPoint({ point: origin }).distance).toBeNear(1e-5, distanceAt(origin));
      const line = body.centerOfMass.subtract(origin);
      const hit = world.raycast({ origin, direction: line });
      expect(hit.target).toBe(body);
      expect(hit.point).toBeNear(
        1e-4,
        origin.addScaled(
          line,
          rootOf((t) => -distanceAt(origin.addScaled(line, t)), 0, 1),
        ),
      );
      expect(distanceAt(hit.point.addScaled(hit.normal, 0.5))).toBeNear(1e-4, 0.5);
      expect(world.raycast({ origin, direction: line.negate() })).toBe(null);
    }),
    { seed: 3 },
  );
});

test('overlaps and casts of every pair of shapes agree with brute force', LONG, () => {
  fc.assert(
    fc.property(convex, pose, convex, pose, (a, poseA, b, poseB) => {
      const world = weightless();
      const body = world.addBody({ shape: b.shape, ...poseB });
      const gapAt = (position) => gapBetween(placed(a, { ...poseA, position }), placed(b, poseB), a.radius + b.radius);
      const gap = gapAt(poseA.position);
      fc.pre(Math.abs(gap) > 0.01);
      expect(world.overlap({ shape: a.shape, ...poseA })).toEqual(gap < 0 ? [body] : []);
      const direction = body.position.subtract(poseA.position).normalize();
      const { distance } = world.shapecast({ shape: a.shape, ...poseA, direction });
      if (gap < 0) expect(distance).toBe(0);
      else expect(gapAt(direction.multiply(distance).add(poseA.position))).toBeNear(0.004, 0);
    }),
    { seed: 4, numRuns: 150 },
  );
});

test('a ray hits chains, planes, discs, ropes and soft bodies in turn', () => {
  const world = weightless();
  const things = [
    world.addBody({ type: 'static', shape: { type: 'chain', points: [-1, 6, 0, 5, 1, 5, 2, 6] } }),
    world.addParticle({ position: [0.5, 4], radius: 0.25 }),
    world.addRope({ from: [-1, 3], to: [2, 3], radius: 0.1 }),
    world.addSoftBody({ shape: box(2, 1), position: [0, 1.5] }),
    addFloor(world),
  ];
  for (const [i, y] of [5, 4.25, 3.1, 2, 0].entries()) {
    const hit = world.raycast({ origin: [0.5, 10], direction: [0, -3], ignore: things.slice(0, i) });
    expect(hit.target).toBe(things[i]);
    expect(hit.point).toBeNear(1e-4, [0.5, y]);
    expect(hit.normal).toBeNear(1e-4, [0, 1]);
    if (hit.vertex !== undefined) expect(hit.vertex).toBe(things[i].nearestVertex(hit.point));
  }
  expect(world.raycast({ origin: [-5, 5.5], direction: [1, 0] }).point).toBeNear(1e-5, [-0.5, 5.5]);
  expect(world.raycast({ origin: [0, 4.5], direction: [0, 1] }).point).toBeNear(1e-5, [0, 5]);
  expect(world.shapecast({ shape: box(0.5), position: [0.5, 8], direction: [0, -1] }).distance).toBeNear(1e-4, 2.75);
});

test('events name the planar things, with points in two components', () => {
  const world = withFloor();
  const gate = world.addBody({ type: 'static', sensor: true, shape: box(2, 0.1), position: [3, 1.5] });
  const ball = world.addBody({ shape: circle(0.2), position: [3, 2.2], mass: 2, userData: 'ball' });
  const log = [];
  for (const name of ['contact', 'separate', 'sleep']) world.on(name, (event) => log.push({ name, ...event }));
  run(world, 3);
  expect(log.map(({ name }) => name)).toEqual(['contact', 'separate', 'contact', 'sleep']);
  expect([log[0].a, log[0].b].includes(gate)).toBe(true);
  const { a, b, point, normal, impulse } = log[2];
  expect([a === ball, b === world.bodies[0], log[3].target.userData]).toEqual([true, true, 'ball']);
  expect(point).toBeNear(0.01, [3, 0]);
  expect(normal).toBeNear(1e-6, [0, 1]);
  expect(impulse).toBeWithin(0.03, 2 * Math.sqrt(2 * 9.8 * 2));
});
