import * as g from 'hookean/geometry';
import { Vec3 } from 'hookean/geometry';
import { describe, test } from 'vitest';
import { expect } from '../support/expect.ts';
import { everywhere, expectResult, fromSegment, isEnclosed } from './support.ts';

describe.each([
  ['circles', 2, g.intersectCircles],
  ['spheres', 3, g.intersectSpheres],
])('two %s, at any scale and place', (_, dimension, intersect) => {
  const meet = ({ at, scale }, a, r, b, s) =>
    intersect({ center: at(a), radius: r * scale }, { center: at(b), radius: s * scale });

  test('cross at points that lie on both', () =>
    everywhere(dimension, (place, [a, way], [r, s]) => {
      const [b, apart] = [a.addScaled(way, 0.7), 0.7 * way.length()];
      const found = meet(place, a, r, b, s);
      expect(found.type).toBe(apart > r + s ? 'separate' : apart < Math.abs(r - s) ? 'contained' : 'crossing');
      expect((found.depth ?? -found.distance) / place.scale).toBeNear(place.tolerance, r + s - apart);
      if (found.type === 'contained') expect(found.inner).toBe(r < s ? 'a' : 'b');
      if (found.type !== 'crossing') return;
      const onRim = () => place.point(found.center).addScaled(way.perpendicular(), found.radius / place.scale);
      for (const point of found.points?.map(place.point) ?? [onRim()]) {
        expect([point.distanceTo(a), point.distanceTo(b), 0]).toBeNear(10 * place.tolerance, [r, s, 0]);
      }
    }));

  test('are tangent or coincident when built to be, and not when just off', () =>
    everywhere(dimension, (place, [a, way], [r, s]) => {
      const unit = way.normalize();
      for (const sign of [1, -1]) {
        const found = meet(place, a, r, a.addScaled(unit, r + sign * s), s);
        expect(found).toMatchObject({ type: 'tangent', isInternal: sign < 0 });
        expect(place.point(found.point)).toBeNear(place.tolerance / Math.abs(r + sign * s), a.addScaled(unit, r));
      }
      expect(meet(place, a, r, a.addScaled(unit, r + s + place.tolerance), s).type).toBe('separate');
      expect(meet(place, a, r, a.addScaled(unit, r + s - place.tolerance), s).type).toBe('crossing');
      expect(meet(place, a, r, a, r).type).toBe('coincident');
    }));
});

test('circles of radii 3 and 4, 5 apart, cross at the corner of that triangle, left first', () => {
  const found = g.intersectCircles({ center: [0, 0], radius: 3 }, { center: [5, 0], radius: 4 });
  expectResult(found, {
    points: [
      [1.8, 2.4],
      [1.8, -2.4],
    ],
    normal: [1, 0],
    depth: 2,
  });
});

test('a marble half sunk in a planet is cut at its equator', () => {
  const [marble, planet] = [
    { center: [0, 0, 0], radius: 0.01 },
    { center: [0, -1e9, 0], radius: 1e9 },
  ];
  for (const found of [g.intersectSpheres(marble, planet), g.intersectSpheres(planet, marble)]) {
    expectResult(found, { type: 'crossing', radius: 0.01, center: [0, 0, 0] });
  }
});

describe('at any scale and place', () => {
  test('lines cross where they were drawn through, or are parallel, or coincide', () =>
    everywhere(2, (place, [p, u, v], [r, s]) => {
      const line = (origin, way) => ({ origin: place.at(origin), direction: place.toward(way) });
      const through = (from, way) => ({ from: place.at(from), to: place.at(from.add(way)) });
      const found = g.intersectLines(line(p.addScaled(u, r), u), line(p.addScaled(v, -s), v));
      const tolerance = place.tolerance / Math.sin(u.angleTo(v));
      expect(place.point(found.point)).toBeNear(tolerance, p);
      expect(found.alongA / place.scale).toBeNear(tolerance, -r * u.length());
      expect(found.alongB / place.scale).toBeNear(tolerance, s * v.length());
      for (const form of [line, through]) {
        expect(g.intersectLines(form(p, u), form(p.addScaled(u, 9), u.multiply(-s))).type).toBe('coincident');
        expect(g.intersectLines(form(p, u), form(p.add(v), u.multiply(s))).type).toBe('parallel');
      }
    }));

  test('segments meet when the ends of each lie on both sides of the other', () =>
    everywhere(2, (place, [a, b, c, d], [r]) => {
      const meet = (from, to) =>
        g.intersectSegments({ from: place.at(a), to: place.at(b) }, { from: place.at(from), to: place.at(to) });
      const side = (from, to, p) => to.subtract(from).cross(p.subtract(from)).z;
      const found = meet(c, d);
      expect(found.type).toBe(
        side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0 ? 'point' : 'miss',
      );
      if (found.point) expect(place.point(found.point)).toBeNear(place.tolerance, c.lerp(d, found.fractionB));

      expect(meet(c, a.lerp(b, r / 2)).type).toBe('point');
      expect(meet(b, a.lerp(b, 1 + r)).type).toBe('point');
      expect(meet(a.lerp(b, 1 + r), a.lerp(b, 3)).type).toBe('parallel');
      const shared = meet(a.lerp(b, 2), a.lerp(b, r / 2));
      expect(place.point(shared.from)).toBeNear(place.tolerance, a.lerp(b, r / 2));
      expect(place.point(shared.to)).toBeNear(place.tolerance, b);
    }));

  test.each([2, 3])('a line and a ray meet a plane in %iD', (dimension) =>
    everywhere(dimension, (place, [p, way]) => {
      const plane = { point: place.at([1, 0, 0]), normal: place.toward(Vec3.Y) };
      const line = (origin, direction) => ({ origin: place.at(origin), direction: place.toward(direction) });
      const [expected, tolerance] = [
        p.addScaled(way, -p.y / way.y),
        (place.tolerance * way.lengthSquared()) / way.y ** 2,
      ];
      expect(place.point(g.intersectLinePlane(line(p, way), plane).point)).toBeNear(tolerance, expected);
      const cast = g.raycastPlane(line(p, way), plane);
      expect(cast.type).toBe(p.y * way.y < 0 ? 'hit' : 'miss');
      if (cast.type === 'hit') {
        expect(cast.distance / place.scale).toBeNear(tolerance, p.distanceTo(expected));
        expect(place.direction(cast.normal)).toBeNear(1e-14, [0, Math.sign(p.y), 0]);
        expect(cast.isFront).toBe(p.y > 0);
        expect(g.raycastPlane({ ...line(p, way), maxDistance: cast.distance / 2 }, plane).type).toBe('miss');
      }
      const level = (v) => v.multiplyComponents([1, 0, 1]);
      expect(g.raycastPlane(line(level(p), way), plane)).toMatchObject({ type: 'hit', distance: 0 });
      for (const meet of [g.intersectLinePlane, g.raycastPlane]) {
        expect(meet(line(p, level(way)), plane).distance / place.scale).toBeNear(place.tolerance, Math.abs(p.y));
        expect(meet(line(p, level(way)), plane).type).toBe('parallel');
        expect(meet(line(level(p), level(way)), plane).type).toBe('coincident');
      }
    }),
  );

  test('planes meet in a line that lies in both', () =>
    everywhere(3, (place, [p, m, q, n]) => {
      const plane = (point, normal) => ({ point: place.at(point), normal: place.toward(normal) });
      const found = g.intersectPlanes(plane(p, m), plane(q, n));
      const origin = place.point(found.origin);
      expect([origin.subtract(p).dot(m), origin.subtract(q).dot(n), 0]).toBeNear(place.tolerance, Vec3.ZERO);
      expect(place.direction(found.direction)).toBeNear(1e-13, m.cross(n).normalize());
      expect(g.intersectPlanes(plane(p, m), plane(q, m.multiply(-3))).type).toBe('parallel');
      expect(g.intersectPlanes(plane(p, m), plane(p.add(m.cross(n)), m.multiply(7))).type).toBe('coincident');
    }));

  test.each([2, 3])('a point is in a polygon in %iD if the outline winds round it', (dimension) =>
    everywhere(dimension, ({ at }, scattered, [r]) => {
      const [p, ...outline] = scattered.map(({ x, y }) => new Vec3(x, y, 0));
      if (outline.some((from, i) => fromSegment(p, from, outline[(i + 1) % 5]) < 1e-4)) return;
      for (const polygon of [outline.map(at), outline.map(at).reverse()]) {
        expect(g.pointInPolygon(at(p), polygon)).toBe(isEnclosed(p, outline));
        expect(g.locateInPolygon(at(outline[2].lerp(outline[3], r / 2)), polygon)).toBe('boundary');
        if (dimension === 3) expect(g.locateInPolygon(at(p.add([0, 0, 0.001])), polygon)).toBe('outside');
      }
    }),
  );
});

test('a point level with corners is placed rightly, and a polygon with no area has only a boundary', () => {
  const diamond = [
    [0, -1],
    [1, 0],
    [0, 1],
    [-1, 0],
    [-1, 0],
  ];
  const places = [
    [-2, 0],
    [0, 0],
    [1, 0],
    [0, 2],
    [-2, 1],
  ].map((point) => g.locateInPolygon(point, diamond));
  expect(places).toEqual(['outside', 'inside', 'boundary', 'outside', 'outside']);
  const line = [
    [0, 0],
    [2, 2],
    [1, 1],
  ];
  expect([g.locateInPolygon([0.5, 0.5], line), g.locateInPolygon([3, 3], line)]).toEqual(['boundary', 'outside']);
});
