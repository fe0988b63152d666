// A scene is drawn at ordinary size about the origin, where brute force is exact enough, and then moved to its place.
import fc from 'fast-check';
import { Quat, Vec2, Vec3 } from 'hookean/geometry';
import { expect } from 'vitest';
import { SEEDED } from '../math/support.ts';

export const number = (min, max) =>
  fc.noBias(fc.integer({ min: 0, max: 1e6 })).map((n) => min + ((max - min) * n) / 1e6);
export const points = fc.tuple(number(-2, 2), number(-2, 2), number(-2, 2)).map((p) => Vec3.from(p));
const flatPoints = points.map(({ x, y }) => new Vec3(x, y, 0));

/** A scale from 1e-6 to 1e9, up to a hundred million of its own sizes from the origin, and turned. */
export function places(dimension) {
  const remote = fc.constantFrom(0, 1, 1e4, 1e8);
  return fc.tuple(fc.integer({ min: -6, max: 9 }), remote, points, points).map(([power, away, shift, turn]) => {
    const scale = 10 ** power;
    const angle = turn.x;
    const rotation = dimension === 2 ? Quat.fromAxisAngle(Vec3.Z, angle) : Quat.fromEuler(...turn);
    const offset = shift.multiplyComponents([1, 1, dimension - 2]).multiply(away * scale);
    const list = (v) => v.toArray().slice(0, dimension);
    const lift = (v) => {
      expect(v).toBeInstanceOf(dimension === 2 ? Vec2 : Vec3);
      return new Vec3(v.x, v.y, v.z);
    };
    return {
      scale,
      /** In the scene's own units. */
      tolerance: 1e-11 + 1e-13 * away,
      turn: dimension === 2 ? { angle } : { rotation },
      at: (p) => list(rotation.rotate(p).multiply(scale).add(offset)),
      toward: (v) => list(rotation.rotate(v)),
      size: (v) => list(Vec3.from(v).multiply(scale)),
      point: (p) => rotation.inverse().rotate(lift(p).subtract(offset).divide(scale)),
      direction: (v) => rotation.inverse().rotate(lift(v)),
    };
  });
}

/** Checks a property of a place, six points and two sizes. */
export function everywhere(dimension, property) {
  const six = fc.array(dimension === 2 ? flatPoints : points, { minLength: 6, maxLength: 6 });
  const sizes = fc.tuple(number(0.2, 1.5), number(0.2, 1.5));
  const holds = (...values) => void property(...values);
  fc.assert(fc.property(places(dimension), six, sizes, holds), { ...SEEDED, numRuns: 200, endOnFailure: true });
}

/** Where a convex function is least, by golden-section search. */
export function lowest(f, low, high) {
  const share = (Math.sqrt(5) - 1) / 2;
  let [a, b] = [high - share * (high - low), low + share * (high - low)];
  let [fa, fb] = [f(a), f(b)];
  for (let i = 0; i < 64; i++) {
    if (fa < fb) {
      [high, b, fb] = [b, a, fa];
      a = high - share * (high - low);
      fa = f(a);
    } else {
      [low, a, fa] = [a, b, fb];
      b = low + share * (high - low);
      fb = f(b);
    }
  }
  return a;
}

export const least = (f, low, high) => f(lowest(f, low, high));

/** Where `isInside` changes between two values, by bisection. */
export function border(isInside, inside, outside) {
  for (let i = 0; i < 60; i++) {
    const middle = (inside + outside) / 2;
    if (isInside(middle)) inside = middle;
    else outside = middle;
  }
  return inside;
}

/** |p + s·u + t·v|, in plain numbers for speed. */
export const lengthOf = (p, u, s, v = u, t = 0) =>
  Math.hypot(p.x + s * u.x + t * v.x, p.y + s * u.y + t * v.y, p.z + s * u.z + t * v.z);

export function fromSegment(p, from, to) {
  const [start, span] = [from.subtract(p), to.subtract(from)];
  return least((t) => lengthOf(start, span, t), 0, 1);
}

/** The even-odd rule from the angle that the outline sweeps about the point. */
export function isEnclosed({ x, y }, outline) {
  const angles = outline.map((corner) => Math.atan2(corner.y - y, corner.x - x));
  const turns = angles.map((angle, i) => angles[(i + 1) % angles.length] - angle);
  const swept = turns.reduce((sum, turn) => sum + Math.atan2(Math.sin(turn), Math.cos(turn)), 0);
  return Math.round(swept / (2 * Math.PI)) % 2 !== 0;
}

/** Matches a result field by field, with vectors as arrays and numbers to twelve places. */
export function expectResult(result, expected) {
  const plain = (value) => JSON.parse(JSON.stringify(value, (_, v) => v?.toArray?.() ?? v));
  const loosely = (value) => {
    if (typeof value === 'number') return expect.closeTo(value, 12);
    if (Array.isArray(value)) return value.map(loosely);
    return typeof value === 'object'
      ? Object.fromEntries(Object.entries(value).map(([k, v]) => [k, loosely(v)]))
      : value;
  };
  expect(plain(result)).toMatchObject(loosely(expected));
}
