import * as g from 'hookean/geometry';
import { Vec3 } from 'hookean/geometry';
import { describe, test } from 'vitest';
import { expect } from '../support/expect.ts';
import { border, everywhere, expectResult, fromSegment, isEnclosed, lowest } from './support.ts';

const rayIn = (place, origin, direction) => ({ origin: place.at(origin), direction: place.toward(direction) });

/** Each has its top at y = r, and gives a convex function that is negative inside it. */
const SOLIDS = {
  sphere: ({ at, scale }, r, _, dimension) => ({
    cast: (ray) =>
      (dimension === 2 ? g.raycastCircle : g.raycastSphere)(ray, { center: at(Vec3.ZERO), radius: r * scale }),
    level: (p) => p.length() - r,
  }),
  capsule: ({ at, scale }, r, s) => ({
    cast: (ray) => g.raycastCapsule(ray, { from: at([-s, 0, 0]), to: at([s, 0, 0]), radius: r * scale }),
    level: ({ x, y, z }) => Math.hypot(Math.max(Math.abs(x) - s, 0), y, z) - r,
  }),
  box: ({ at, size, turn }, r, s) => ({
    cast: (ray) => g.raycastBox(ray, { center: at(Vec3.ZERO), size: size([2 * s, 2 * r, 2]), ...turn }),
    level: ({ x, y, z }) => Math.max(Math.abs(x) - s, Math.abs(y) - r, Math.abs(z) - 1),
  }),
};

const CASES = Object.keys(SOLIDS).flatMap((name) => [
  [name, 2],
  [name, 3],
]);

describe.each(CASES)('a ray at a %s in %iD, at any scale and place', (name, dimension) => {
  test('goes in and out where bisection says', () => {
    const seen = new Set();
    everywhere(dimension, (place, [origin, aim], [r, s]) => {
      const { cast, level } = SOLIDS[name](place, r, s, dimension);
      const way = aim.subtract(origin).normalize();
      const along = (t) => level(origin.addScaled(way, t));
      const deepest = lowest(along, 0, 9);
      if (Math.abs(along(deepest)) < 1e-3) return;
      const found = cast(rayIn(place, origin, way));
      seen.add(found.type);
      expect(found.type).toBe(along(0) < 0 ? 'inside' : along(deepest) < 0 ? 'hit' : 'miss');
      for (const [crossing, end] of [
        [found.point && found, 0],
        [found.exit, 9],
      ].filter(([crossing]) => crossing)) {
        const distance = border((t) => along(t) < 0, deepest, end);
        const point = origin.addScaled(way, distance);
        expect(crossing.distance / place.scale).toBeNear(20 * place.tolerance, distance);
        expect(place.point(crossing.point)).toBeNear(20 * place.tolerance, point);
        const slopes = [Vec3.X, Vec3.Y, Vec3.Z].map(
          (axis) => level(point.addScaled(axis, 1e-7)) - level(point.addScaled(axis, -1e-7)),
        );
        expect(place.direction(crossing.normal)).toBeNear(1e-4, Vec3.from(slopes).normalize());
      }
      if (found.type === 'hit')
        expect(cast({ ...rayIn(place, origin, way), maxDistance: 0.99 * found.distance }).type).toBe('miss');
    });
    expect([...seen].sort()).toEqual(['hit', 'inside', 'miss']);
  });

  test('can go on from its hit with no nudge, even after a long way', () =>
    everywhere(dimension, (place, [way], [r, s]) => {
      const { cast } = SOLIDS[name](place, r, s, dimension);
      const first = cast(rayIn(place, way.withLength(1e6).negate().add([0.1, 0.05, 0]), way));
      const direction = place.toward(way);
      expect(cast({ origin: first.point, direction: g.reflect(direction, first.normal) }).type).toBe('miss');
      expect(cast({ origin: first.point, direction })).toMatchObject({ type: 'hit', distance: 0 });
      expect(cast({ origin: first.exit.point, direction }).type).toBe('miss');
    }));

  test('is tangent along the top, and only there', () =>
    everywhere(dimension, (place, _, [r, s]) => {
      const { cast } = SOLIDS[name](place, r, s, dimension);
      const at = (y) => cast(rayIn(place, [-4, y, 0], Vec3.X));
      expect([-1, 0, 1].map((side) => at(r + side * place.tolerance).type)).toEqual(['hit', 'tangent', 'miss']);
      expect(place.point(at(r).point)).toBeNear(place.tolerance, [name === 'sphere' ? 0 : -s, r, 0]);
      expect(place.direction(at(r).normal)).toBeNear(place.tolerance, Vec3.Y);
    }));
});

test('a ray grazes the corner of a box, hits one that is flat, and runs down a capsule’s axis', () => {
  const corner = g.raycastBox({ origin: [0, 2], direction: [1, -1] }, { min: [0, 0], max: [1, 1] });
  expectResult(corner, { type: 'tangent', point: [1, 1], distance: Math.SQRT2 });
  const down = { origin: [0, 5, 0], direction: [0, -1, 0] };
  expectResult(g.raycastBox(down, { center: [0, 1, 0], size: [2, 0, 2] }), {
    type: 'hit',
    distance: 4,
    normal: [0, 1, 0],
  });
  const capsule = { from: [0, -1, 0], to: [0, 1, 0], radius: 0.5 };
  expectResult(g.raycastCapsule(down, capsule), { type: 'hit', distance: 3.5, exit: { distance: 6.5 } });
  expectResult(g.raycastSphere(down, { center: [0, 0, 0], radius: 0 }), { type: 'tangent', distance: 5 });
});

test('a millimetre bead is hit from a million kilometres', () => {
  const found = g.raycastSphere(
    { origin: [-1e9, 0.0006, 0], direction: [1, 0, 0] },
    { center: [0, 0, 0], radius: 0.001 },
  );
  expect(found.normal).toBeNear(1e-4, [-0.8, 0.6, 0]);
});

describe('a ray at a polygon, at any scale and place', () => {
  test.each([2, 3])('in its plane in %iD, crosses the nearest edges', (dimension) =>
    everywhere(dimension, (place, scattered, [r]) => {
      const [origin, ...outline] = scattered.map(({ x, y }) => new Vec3(x, y, 0));
      const way = new Vec3(Math.cos(5 * r), Math.sin(5 * r), 0);
      const distances = outline.flatMap((from, i) => {
        const [span, offset] = [outline[(i + 1) % 5].subtract(from), from.subtract(origin)];
        const [t, fraction] = [offset.cross(span).z, offset.cross(way).z].map((area) => area / way.cross(span).z);
        return t > 0 && fraction > 0 && fraction < 1 ? [t] : [];
      });
      distances.sort((a, b) => a - b);
      for (const polygon of [outline.map(place.at), outline.map(place.at).reverse()]) {
        const found = g.raycastPolygon(rayIn(place, origin, way), polygon);
        expect(found.type).toBe(isEnclosed(origin, outline) ? 'inside' : distances.length > 0 ? 'hit' : 'miss');
        for (const [i, crossing] of [found.point && found, found.exit].filter(Boolean).entries()) {
          expect(crossing.distance / place.scale).toBeNear(20 * place.tolerance, distances[i]);
          const beside = (side) =>
            isEnclosed(origin.addScaled(way, distances[i]).addScaled(place.direction(crossing.normal), side), outline);
          expect([beside(1e-7), beside(-1e-7)]).toEqual([false, true]);
        }
        if (found.type !== 'hit') continue;
        const onward = g.raycastPolygon({ origin: found.point, direction: place.toward(way) }, polygon);
        expect(onward).toMatchObject({ type: 'hit', distance: 0, isCoplanar: true });
      }
    }),
  );

  test('from off its plane, hits what it is aimed at if that is inside', () =>
    everywhere(3, (place, scattered) => {
      const [aim, ...outline] = scattered.map(({ x, y }) => new Vec3(x / 2, y, 0));
      if (outline.some((from, i) => fromSegment(aim, from, outline[(i + 1) % 5]) < 1e-4)) return;
      const way = scattered[1];
      const ray = rayIn(place, aim.subtract(way), way);
      const [a, b, c] = outline.map(place.at);
      for (const [found, corners] of [
        [g.raycastPolygon(ray, outline.map(place.at)), outline],
        [g.raycastTriangle(ray, { a, b, c }), outline.slice(0, 3)],
      ]) {
        expect(found.type).toBe(isEnclosed(aim, corners) ? 'hit' : 'miss');
        if (found.type === 'miss') continue;
        expect(place.point(found.point)).toBeNear((5 * place.tolerance) / Math.abs(way.z), aim);
        expect(place.direction(found.normal)).toBeNear(20 * place.tolerance, [0, 0, -Math.sign(way.z)]);
        const weighed = found.weights?.reduce((sum, weight, i) => sum.addScaled(corners[i], weight), Vec3.ZERO);
        if (weighed) expect(weighed).toBeNear(place.tolerance, place.point(found.point));
      }
      expect(g.raycastTriangle(rayIn(place, aim.add(way), way), { a, b, c }).type).toBe('miss');
      expect(g.raycastTriangle(rayIn(place, Vec3.Z, aim), { a, b, c }).type).toBe('parallel');
    }));

  test('hits a triangle when aimed at its edge or its corner', () =>
    everywhere(3, (place, [origin, a, b, c], [r]) => {
      const triangle = { a: place.at(a), b: place.at(b), c: place.at(c) };
      for (const aim of [a, b.lerp(c, r / 2)]) {
        expect(g.raycastTriangle(rayIn(place, origin, aim.subtract(origin)), triangle).type).toBe('hit');
      }
    }));
});

test.each([
  [
    'goes through one arm of a U',
    [-1, 2],
    [1, 0],
    { type: 'hit', distance: 1, normal: [-1, 0], exit: { point: [1, 2] } },
  ],
  ['goes in and out at corners', [-1, -1], [1, 1], { type: 'hit', point: [0, 0], exit: { point: [1, 1] } }],
  ['brushes a corner', [-1, 1], [1, -1], { type: 'tangent', point: [0, 0], normal: [-Math.SQRT1_2, -Math.SQRT1_2] }],
  ['slides along an edge', [-1, 0], [1, 0], { type: 'tangent', distance: 1, normal: [0, -1] }],
  ['starts along an edge', [1, 0], [1, 0], { type: 'tangent', distance: 0, normal: [0, -1] }],
  ['leaves one arm for the other', [1, 2], [1, 0], { type: 'hit', distance: 1, exit: { distance: 2 } }],
  ['starts inside', [0.5, 2], [0, 1], { type: 'inside', exit: { distance: 1, normal: [0, 1] } }],
  ['leaves for good', [3, 2], [1, 0], { type: 'miss' }],
])('a ray %s, in either winding', (_, origin, direction, expected) => {
  const u = [
    [0, 0],
    [3, 0],
    [3, 3],
    [2, 3],
    [2, 1],
    [1, 1],
    [1, 3],
    [0, 3],
  ];
  for (const polygon of [u, u.toReversed()]) expectResult(g.raycastPolygon({ origin, direction }, polygon), expected);
});

test('a triangle with no area is degenerate', () => {
  const found = g.raycastTriangle(
    { origin: [1, 1, 5], direction: [0, 0, -1] },
    { a: [0, 0, 0], b: [1, 1, 1], c: [3, 3, 3] },
  );
  expect(found).toEqual({ type: 'degenerate' });
});
