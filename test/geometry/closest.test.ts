import * as g from 'hookean/geometry';
import { Vec3 } from 'hookean/geometry';
import { describe, test } from 'vitest';
import { expect } from '../support/expect.ts';
import { LONG } from '../support/tags.ts';
import { everywhere, expectResult, fromSegment, least, lengthOf } from './support.ts';

/** The nearest point is the only one of a convex shape at the least distance. */
function expectClosest(place, found, given, distance) {
  expect(found.distance / place.scale).toBeNear(place.tolerance, distance);
  expect(found.distanceSquared / place.scale ** 2).toBeNear(10 * place.tolerance, distance ** 2);
  expect(place.point(found.point).distanceTo(given)).toBeNear(place.tolerance, distance);
}

describe.each([2, 3])('in %iD, at any scale and place, a search finds the same distance', (dimension) => {
  test('to a point', () =>
    everywhere(dimension, ({ at, scale, tolerance }, [a, b]) => {
      const exact = Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);
      expect(g.distance(at(a), at(b)) / scale).toBeNear(tolerance, exact);
      expect(g.distanceSquared(at(a), at(b)) / scale ** 2).toBeNear(10 * tolerance, exact ** 2);
    }));

  test('to a line and to a ray', () =>
    everywhere(dimension, (place, [p, origin, direction]) => {
      const line = { origin: place.at(origin), direction: place.toward(direction) };
      const [start, unit] = [origin.subtract(p), direction.normalize()];
      for (const [found, low, high] of [
        [g.closestPointOnLine(place.at(p), line), -8, 8],
        [g.closestPointOnRay(place.at(p), line), 0, 8],
        [g.closestPointOnRay(place.at(p), { ...line, maxDistance: place.scale }), 0, 1],
      ]) {
        expectClosest(
          place,
          found,
          p,
          least((t) => lengthOf(start, unit, t), low, high),
        );
        expect(place.point(found.point)).toBeNear(place.tolerance, origin.addScaled(unit, found.along / place.scale));
      }
    }));

  test('to a segment', () =>
    everywhere(dimension, (place, [p, from, to]) => {
      const found = g.closestPointOnSegment(place.at(p), { from: place.at(from), to: place.at(to) });
      expectClosest(place, found, p, fromSegment(p, from, to));
      expect(place.point(found.point)).toBeNear(place.tolerance, from.lerp(to, found.fraction));
    }));

  test('to a plane', () =>
    everywhere(dimension, (place, [p, { x, y }]) => {
      const plane = { point: place.at(new Vec3(x, y, 0)), normal: place.toward([0, 3, 0]) };
      const found = g.closestPointOnPlane(place.at(p), plane);
      expectClosest(place, found, p, Math.abs(p.y - y));
      expect(found.type).toBe(p.y > y ? 'front' : 'behind');
      expect(place.point(found.point)).toBeNear(place.tolerance, [p.x, y, p.z]);
      expect(g.closestPointOnPlane(found.point, plane).type).toBe('on');
    }));

  test('to a triangle', () =>
    everywhere(dimension, (place, [p, a, b, c]) => {
      const found = g.closestPointOnTriangle(place.at(p), { a: place.at(a), b: place.at(b), c: place.at(c) });
      const [start, u, v] = [a.subtract(p), b.subtract(a), c.subtract(a)];
      expectClosest(
        place,
        found,
        p,
        least((s) => least((t) => lengthOf(start, u, s, v, t), 0, 1 - s), 0, 1),
      );
      const [wa, wb, wc] = found.weights;
      expect(place.point(found.point)).toBeNear(place.tolerance, a.multiply(wa).addScaled(b, wb).addScaled(c, wc));
      expect(found.type).toBe(['face', 'edge', 'vertex'][found.weights.filter((weight) => weight === 0).length]);
    }));

  test('to a turned box', () =>
    everywhere(dimension, (place, [p], [width, height]) => {
      const half = [width, height, 1].slice(0, dimension);
      const box = { center: place.at(Vec3.ZERO), size: place.size([2 * width, 2 * height, 2]), ...place.turn };
      const found = g.closestPointOnBox(place.at(p), box);
      const gaps = half.map((h, axis) => least((x) => Math.abs(x - p.toArray()[axis]), -h, h));
      expectClosest(place, found, p, Math.hypot(...gaps));
      const depth = Math.min(...half.map((h, axis) => h - Math.abs(p.toArray()[axis])));
      expect(found.type).toBe(depth > 0 ? 'inside' : 'outside');
      if (depth > 0) expect(found.depth / place.scale).toBeNear(place.tolerance, depth);
      expect(g.closestPointOnBox(found.surface ?? found.point, box).type).toBe('boundary');
    }));

  test('between segments, however nearly parallel', LONG, () =>
    everywhere(dimension, (place, [a, b, c, skew], [size]) => {
      for (const spread of [1, 1e-5, 1e-9, 0]) {
        const d = c.addScaled(b.subtract(a), size).addScaled(skew, spread);
        const [first, second] = [
          [a, b],
          [c, d],
        ].map(([from, to]) => ({ from: place.at(from), to: place.at(to) }));
        const found = g.closestPointsOnSegments(first, second);
        const exact = least((s) => fromSegment(a.lerp(b, s), c, d), 0, 1);
        expectClosest(place, { ...found, point: found.pointA }, place.point(found.pointB), exact);
        expect(place.point(found.pointA)).toBeNear(place.tolerance, a.lerp(b, found.fractionA));
        expect(place.point(found.pointB)).toBeNear(place.tolerance, c.lerp(d, found.fractionB));
        if (spread === 0 || spread === 1) expect(found.type).toBe(spread ? 'unique' : 'parallel');
      }
    }),
  );
});

test('the ends of rays and segments are named', () => {
  const segment = { from: [0, 0], to: [4, 0] };
  const ray = { origin: [0, 0], direction: [2, 0], maxDistance: 4 };
  for (const [x, type] of [
    [-1, 'start'],
    [1, 'interior'],
    [5, 'end'],
  ]) {
    expect([g.closestPointOnSegment([x, 1], segment).type, g.closestPointOnRay([x, 1], ray).type]).toEqual([
      type,
      type,
    ]);
  }
  expectResult(g.closestPointOnLine([9, 1], segment), { point: [9, 0], along: 9, distance: 1 });
});

test('collapsed shapes count as what is left of them', () => {
  const dot = { from: [1, 1], to: [1, 1] };
  expectResult(g.closestPointOnSegment([4, 5], dot), { type: 'degenerate', point: [1, 1], distance: 5 });
  expectResult(g.closestPointsOnSegments(dot, { from: [0, 0], to: [3, 0] }), { type: 'degenerate', pointB: [1, 0] });
  const line = { a: [0, 0, 0], b: [4, 0, 0], c: [1, 0, 0] };
  expectResult(g.closestPointOnTriangle([3, 2, 0], line), { type: 'degenerate', point: [3, 0, 0], distance: 2 });
  expectResult(g.closestPointOnBox([4, 5], { min: [1, 1], max: [1, 1] }), { distance: 5, normal: [0.6, 0.8] });
});

test('from very far above, the right edge of a triangle is still found', () => {
  const found = g.closestPointOnTriangle([1, 1, 1e9], { a: [0, 0, 0], b: [1, 0, 0], c: [0, 1, 0] });
  expectResult(found, { type: 'edge', point: [0.5, 0.5, 0] });
});
