import { Vec2, World } from 'hookean/2d';
import { test } from 'vitest';
import { expect } from '../support/expect.ts';
import { g, highest, lowest, range, rootOf, run, sum, trace } from '../support/motion.ts';
import { box, circle, GROUND_NAMES, GROUNDS, offPlane, pointsOf, withFloor } from './support.ts';

const segmentsOf = (rope) => pointsOf(rope.positions).flatMap((point, i, all) => (i ? [[all[i - 1], point]] : []));

function crossings(ropes): number {
  const side = (a, b, c) => Math.sign(b.subtract(a).cross(c.subtract(a)));
  const all = ropes.flatMap(segmentsOf);
  return all.flatMap(([a, b], i) =>
    all.slice(0, i).filter(([c, d]) => side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0),
  ).length;
}

test.each([
  { unit: 1, up: 1 },
  { unit: 200, up: -1 },
])('a slack rope hangs as a catenary: %o', ({ unit, up }) => {
  const world = new World({ gravity: [0, -g * unit * up] });
  const rope = world.addRope({
    from: [-unit, 0],
    to: [unit, 0],
    length: 3 * unit,
    segments: 40,
    pins: [0, 40],
    damping: 2,
  });
  run(world, 5);
  const scale = rootOf((a) => 1.5 - a * Math.sinh(1 / a), 0.1, 10);
  expect((-rope.vertex(20).y * up) / unit).toBeWithin(0.01, scale * (Math.cosh(1 / scale) - 1));
});

test('a light rope swings a heavy body without stretching', () => {
  const world = new World();
  const rope = world.addRope({ from: [0, 0], to: [2, 0], mass: 0.2, pins: [0] });
  const ball = world.addBody({ shape: circle(0.1), position: [2.1, 0], mass: 100 });
  rope.attach(20, ball);
  const lengths = trace(world, 10, () => sum(segmentsOf(rope).map(([a, b]) => a.distanceTo(b))));
  expect(highest(lengths)).toBeWithin(0.01, 2);
  expect(world.energy().total).toBeNear(0.125 * 100 * g * 2.1, -0.125 * 100 * g * 2.1 + 1);
  expect(offPlane(world)).toBe(0);
});

test.each(GROUND_NAMES)(
  'a rope that is dropped on its end on a %s buckles and folds in the plane, without crossing itself',
  (ground) => {
    const world = new World();
    world.addBody({ type: 'static', ...GROUNDS[ground](8) });
    const rope = world.addRope({ from: [0.03, 0.2], to: [0.03, 2.2], segments: 40, radius: 0.015 });
    run(world, 4);
    const heights = pointsOf(rope.positions).map(({ y }) => y);
    expect(lowest(heights)).toBeNear(0.01, 0.015);
    expect(highest(heights)).toBeAtMost(0.5);
    expect(crossings([rope])).toBe(0);
    expect(offPlane(world)).toBe(0);
  },
);

test('a rope lands in another, and a box and a blob in that', () => {
  const world = new World();
  const sling = world.addRope({
    from: [-1.5, 0],
    to: [1.5, 0],
    length: 3.6,
    segments: 30,
    pins: [0, 30],
    radius: 0.02,
    mass: 2,
  });
  const loose = world.addRope({ from: [-0.5, 0.2], to: [0.6, 0.3], segments: 11, radius: 0.02 });
  const crate = world.addBody({ shape: box(0.3), position: [-0.2, 1], mass: 2 });
  const blob = world.addSoftBody({ shape: circle(0.2), position: [0.4, 1.2], material: { density: 20 } });
  run(world, 5);
  const bottom = lowest(pointsOf(sling.positions).map(({ y }) => y));
  for (const { y } of [loose.center, crate.position, blob.center]) expect(y).toBeAtLeast(bottom);
  expect(crossings([sling, loose])).toBe(0);
  expect(offPlane(world)).toBe(0);
});

test('a rope over a peg lets the heavier weight down as in an Atwood machine', () => {
  const world = new World();
  world.addBody({ type: 'static', shape: circle(0.2), friction: 0 });
  const rope = world.addRope({ from: [-3, 0.21], to: [3, 0.21], segments: 120, radius: 0.01, mass: 0.06 });
  const path = (s) =>
    Math.abs(s) < 0.105 * Math.PI
      ? Vec2.fromAngle(Math.PI / 2 - s / 0.21, 0.21)
      : [0.21 * Math.sign(s), 0.105 * Math.PI - Math.abs(s)];
  for (const i of range(121)) rope.moveVertex(i, path(i / 20 - 3));
  const [light, heavy] = [0, 120].map((vertex, i) => world.addParticle({ position: rope.vertex(vertex), mass: 1 + i }));
  rope.attach(0, light);
  rope.attach(120, heavy);
  run(world, 0.8);
  expect(heavy.velocity.y).toBeWithin(0.05, (-0.8 * g) / 3.06);
});

test('a rope breaks under too much, and says where', () => {
  const world = withFloor({}, { position: [0, -3] });
  const rope = world.addRope({ from: [1, 0], to: [1, -1], segments: 4, pins: [0], breakForce: 50 });
  rope.attach(4, world.addParticle({ position: [1, -1], mass: 10 }));
  const tears = [];
  world.on('tear', (event) => tears.push(event));
  run(world, 0.5);
  expect(tears).toHaveLength(1);
  const [{ target, vertices, point }] = tears;
  expect(target).toBe(rope);
  expect(point).toBeNear(0.01, [1, -(vertices[0] + vertices[1]) / 8]);
  expect(rope.indices[2 * vertices[0] + 1]).toBe(vertices[0]);
});
