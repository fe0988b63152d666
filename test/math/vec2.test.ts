import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Vec2 } from '../../src/math/vec2.ts';
import { expectInvalid, expectNear, expectNoNaN, extreme, ordinary, SEEDED } from './support.ts';

const anyVector = fc.tuple(extreme, extreme).map(Vec2.from);
const v = new Vec2(3, 4);

test('arithmetic matches worked examples', () => {
  expect(v.add([1, 2]).subtract({ x: 2, y: 1 })).toEqual(new Vec2(2, 5));
  expect(v.addScaled(new Float64Array([1, 2]), 2)).toEqual(new Vec2(5, 8));
  expect(v.multiply(3).divide(2).negate()).toEqual(new Vec2(-4.5, -6));
  expect(v.multiplyComponents([2, 3])).toEqual(new Vec2(6, 12));
  expect([v.length(), v.lengthSquared(), v.dot([1, 2]), v.cross([1, 2])]).toEqual([5, 25, 11, 2]);
  expect([v.distanceTo([8, 16]), v.distanceSquaredTo([8, 16])]).toEqual([13, 169]);
  expect([v.withLength(10), v.limit(2.5), v.limit(6)]).toEqual([new Vec2(6, 8), new Vec2(1.5, 2), v]);
  expect([v.project([0, 2]), v.reflect([0, 2])]).toEqual([new Vec2(0, 4), new Vec2(3, -4)]);
  expect(v.perpendicular()).toEqual(new Vec2(-4, 3));
  expect(v.lerp([7, 0], 0.25)).toEqual(new Vec2(4, 3));
  expect([v.min([5, 1]), v.max([5, 1])]).toEqual([new Vec2(3, 1), new Vec2(5, 4)]);
  expect([v.equals([3, 4]), v.equals([3, 4.5]), v.equals([3, 4.5], 0.5)]).toEqual([true, false, true]);
  expect([[...v], `${v}`]).toEqual([[3, 4], '(3, 4)']);
  expect(Object.isFrozen(v)).toBe(true);
});

test('turning adds to the heading', () => {
  fc.assert(
    fc.property(ordinary, ordinary, (heading, n) => {
      const turn = 0.3 * n;
      const start = Vec2.fromAngle(heading, 2);
      const end = start.rotate(turn);
      expectNear(end, [2 * Math.cos(heading + turn), 2 * Math.sin(heading + turn)]);
      expectNear([start.signedAngleTo(end), start.angleTo(end)], [turn, Math.abs(turn)]);
      expectNear([Vec2.fromAngle(turn).angle()], [turn]);
    }),
    SEEDED,
  );
});

test('zero has no direction, and nothing breaks on it', () => {
  const { ZERO } = Vec2;
  expect([ZERO.normalize(), v.project(ZERO), v.reflect(ZERO)]).toEqual([ZERO, ZERO, v]);
  expect([ZERO.negate().angle(), v.negate().angleTo(ZERO), ZERO.signedAngleTo([-1, -1])]).toEqual([0, 0, 0]);
});

test('finite input never gives NaN', () => {
  fc.assert(
    fc.property(anyVector, anyVector, extreme, (a, b, n) => {
      expectNear([a.normalize().length()], [a.equals(Vec2.ZERO) ? 0 : 1], 1e-15);
      for (const method of ['dot', 'cross', 'signedAngleTo', 'distanceTo', 'project', 'reflect'] as const) {
        expectNoNaN(() => a[method](b));
      }
      expectNoNaN(() => a.lerp(b, n));
      expectNoNaN(() => a.rotate(n));
    }),
    SEEDED,
  );
});

test('bad arguments are refused by name', () => {
  expectInvalid(() => new Vec2(Number.NaN, 0), 'Vec2: x is NaN');
  expectInvalid(() => v.add([1, 2, 3]), 'Vec2.add: v is [1, 2, 3], but it must be [x, y] or { x, y }');
  expectInvalid(() => v.divide(0), 'Vec2.divide: n is 0');
  expectInvalid(() => v.rotate('1' as never), "Vec2.rotate: angle is '1'");
});
