import fc from 'fast-check';
import { Vec2 } from 'hookean/2d';
import { test } from 'vitest';
import { expect } from '../support/expect.ts';
import { range, sum } from '../support/motion.ts';
import { LONG } from '../support/tags.ts';
import { box, capsule, circle, enclosedBy, polygon, signedDistance, star, weightless } from './support.ts';

const bodyOf = (shape, options = {}) => weightless().addBody({ shape, density: 3, ...options });

test.each([
  { shape: circle(2), area: 4 * Math.PI, gyration: 2, center: [0, 0] },
  { shape: capsule(2, 0), area: 4 * Math.PI, gyration: 2, center: [0, 0] },
  { shape: box(3, 4), area: 12, gyration: 25 / 12, center: [0, 0] },
  { shape: polygon([0, 0, 0, 3, 6, 0]), area: 9, gyration: 45 / 18, center: [2, 1] },
  { shape: polygon([0, 0, 2, 0, 2, 1, 1, 1, 1, 2, 0, 2]), area: 3, gyration: 11 / 18, center: [5 / 6, 5 / 6] },
  {
    shape: {
      type: 'compound',
      parts: [
        { shape: box(1, 2), position: [1, 0.5], angle: Math.PI / 2 },
        { shape: box(1), position: [0.5, 1.5] },
      ],
    },
    area: 3,
    gyration: 11 / 18,
    center: [5 / 6, 5 / 6],
  },
])('a $shape.type has the mass, centre and inertia of its area', ({ shape, area, gyration, center }) => {
  const body = bodyOf(shape, { position: [10, 20], angle: 0.7 });
  expect(body.area).toBeWithin(1e-12, area);
  expect(body.mass).toBeWithin(1e-12, 3 * area);
  expect(body.inertia).toBeWithin(1e-12, 3 * area * gyration);
  expect(body.centerOfMass).toBeNear(1e-12, Vec2.from(center).rotate(0.7).add([10, 20]));
  expect(body.position).toBeNear(1e-12, [10, 20]);
});

test("a capsule's mass and inertia are the sums over its strips", () => {
  const strips = range(1e5).map((i) => {
    const x = 0.5 * ((i + 0.5) / 5e4 - 1);
    const length = 2 + 2 * Math.sqrt(0.25 - x * x);
    return { mass: 3e-5 * length, square: x * x + (length * length) / 12 };
  });
  const body = bodyOf(capsule(0.5, 2));
  expect(body.mass).toBeWithin(1e-6, sum(strips.map(({ mass }) => mass)));
  expect(body.inertia).toBeWithin(1e-6, sum(strips.map(({ mass, square }) => mass * square)));
});

test('an angle reads back as it was given, to whole turns', () => {
  const body = bodyOf(box(1));
  fc.assert(
    fc.property(fc.double({ min: -1000, max: 1000, noNaN: true }), (angle) => {
      body.angle = angle;
      expect(body.toWorld([1, 0])).toBeNear(1e-12, [Math.cos(angle), Math.sin(angle)]);
      expect(Vec2.fromAngle(body.angle)).toBeNear(1e-12, Vec2.fromAngle(angle));
      expect(Math.abs(body.angle)).toBeAtMost(Math.PI);
    }),
    { seed: 1 },
  );
});

/** Columns on a grid that overlap their neighbours: corners in line with each other's sides everywhere. */
const skyline = fc
  .array(fc.tuple(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 1, max: 4 })), { minLength: 2, maxLength: 12 })
  .map((columns) => [
    ...columns.flatMap(([below], i) => [new Vec2(i, -below), new Vec2(i + 1, -below)]),
    ...columns.flatMap(([, above], i) => [new Vec2(i, above), new Vec2(i + 1, above)]).reverse(),
  ]);
const jagged = fc
  .array(fc.integer({ min: 1, max: 50 }), { minLength: 3, maxLength: 60 })
  .map((radii) => radii.map((radius, i) => Vec2.fromAngle((2 * Math.PI * i) / radii.length, radius / 8)));
const spiral = fc.integer({ min: 8, max: 50 }).map((count) => {
  const arm = (offset) => range(count).map((i) => Vec2.fromAngle(0.5 * i, offset + 0.12 * i));
  return [...arm(1), ...arm(0.5).reverse()];
});

test('a polygon, wound either way and at any size, is solid exactly where its outline says', LONG, () => {
  fc.assert(
    fc.property(
      fc.oneof(skyline, jagged, spiral),
      fc.constantFrom(1e-3, 1, 100),
      fc.boolean(),
      (points, unit, isReversed) => {
        const outline = points
          .map((point) => point.multiply(unit))
          .filter((point, i, all) => !point.equals(all.at(i - 1)));
        const world = weightless();
        const body = world.addBody({ shape: polygon(isReversed ? points.toReversed() : points, unit) });
        expect(body.area).toBeWithin(1e-4, enclosedBy(outline));
        for (const i of range(150)) {
          const point = Vec2.fromAngle(2.4 * i, unit * Math.sqrt(i / 2)).add([0.013 * unit, 0]);
          const [found, expected] = [world.closestPoint({ point }).distance, signedDistance(outline, point)];
          expect(Math.max(found, 0)).toBeNear(1e-4 * unit, Math.max(expected, 0));
        }
      },
    ),
    { seed: 2, numRuns: 150 },
  );
});

test('points may be flat, listed, typed or closed, and a shape can be shared', () => {
  const forms = [
    [0, 0, 2, 0, 0, 1],
    new Float32Array([0, 0, 0, 1, 2, 0]),
    [[0, 0], [1, 0], [2, 0], { x: 0, y: 1, z: 0 }, new Vec2(0, 0)],
  ];
  for (const points of forms) {
    const { shape } = bodyOf({ type: 'polygon', points });
    expect(shape.points.map(String)).toEqual(['(0, 0)', '(2, 0)', '(0, 1)']);
    expect(bodyOf(shape).shape).toBe(shape);
  }
});

test('a star of 1,000 tips is cut up whole', () => {
  const points = star(1000, 0.9, 1);
  const world = weightless();
  world.addBody({ shape: polygon(points) });
  for (const point of points) expect(world.closestPoint({ point: point.multiply(0.999) }).distance).toBeAtMost(1e-6);
});

test.each([
  { gravity: [0, -9.8], normal: undefined, faces: [0, 1] },
  { gravity: [0, 980], normal: undefined, faces: [0, -1] },
  { gravity: [0, 980], normal: [0, 2], faces: [0, 1] },
  { gravity: [0, 0], normal: [-3, 4], faces: [-0.6, 0.8] },
])('a plane faces up, or along its normal, and turns with its body: %o', ({ gravity, normal, faces }) => {
  const world = weightless({ gravity });
  const plane = world.addBody({ type: 'static', shape: { type: 'plane', normal }, position: [1, 2] });
  expect(plane.shape.normal).toBeNear(1e-15, faces);
  expect(plane.angle).toBeNear(1e-15, 0);
  plane.angle = 0.5;
  expect(plane.toWorld([1, 0])).toBeNear(1e-12, Vec2.fromAngle(0.5).add([1, 2]));
  expect(plane.toLocal([1, 3])).toBeNear(1e-12, Vec2.Y.rotate(-0.5));
  expect(world.closestPoint({ point: [0, 0] }).normal).toBeNear(1e-6, Vec2.from(faces).rotate(0.5));
});
