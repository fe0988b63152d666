import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { Vector3 } from 'three';
import { build, type Rolldown } from 'vite';
import { expect, test } from 'vitest';
import { readVec3, Vec3 } from '../../src/math/vec3.ts';
import { expectInvalid, expectNear, expectNoNaN, extreme, ordinary, SEEDED } from './support.ts';

const vector = fc.tuple(ordinary, ordinary, ordinary).map(Vec3.from);
const direction = vector.filter((v) => v.length() > 0);
const anyVector = fc.tuple(extreme, extreme, extreme).map(Vec3.from);
const v = new Vec3(2, 3, 6);

test('arithmetic matches worked examples', () => {
  expect(v.add([1, 2, 3])).toEqual(new Vec3(3, 5, 9));
  expect(v.subtract([1, 2, 3])).toEqual(new Vec3(1, 1, 3));
  expect(v.addScaled([1, 2, 3], 2)).toEqual(new Vec3(4, 7, 12));
  expect(v.multiply(3).divide(2).negate()).toEqual(new Vec3(-3, -4.5, -9));
  expect(v.multiplyComponents([1, 2, 3])).toEqual(new Vec3(2, 6, 18));
  expect([v.length(), v.lengthSquared(), v.dot([1, 2, 3])]).toEqual([7, 49, 26]);
  expect([v.distanceTo([1, 1, 4]), v.distanceSquaredTo([1, 1, 4])]).toEqual([3, 9]);
  expect(Vec3.X.cross(Vec3.Y)).toEqual(Vec3.Z);
  expect(v.normalize()).toEqual(new Vec3(2 / 7, 3 / 7, 6 / 7));
  expectNear(v.withLength(14), [4, 6, 12]);
  expectNear(v.limit(3.5), [1, 1.5, 3]);
  expect(v.limit(8)).toEqual(v);
  expect(v.project([0, 5, 0])).toEqual(new Vec3(0, 3, 0));
  expect(v.projectOnPlane([0, 5, 0])).toEqual(new Vec3(2, 0, 6));
  expect(v.reflect([0, 5, 0])).toEqual(new Vec3(2, -3, 6));
  expect(v.lerp([4, 7, -2], 0.25)).toEqual(new Vec3(2.5, 4, 4));
  expect([v.min([3, 1, 9]), v.max([3, 1, 9])]).toEqual([new Vec3(2, 1, 6), new Vec3(3, 3, 9)]);
  expect([v.equals([2, 3, 6]), v.equals([2, 3, 6.5]), v.equals([2, 3, 6.5], 0.5)]).toEqual([true, false, true]);
  expectNear(v.rotate([1, 1, 1], (2 * Math.PI) / 3), [6, 2, 3]);
});

test('arrays, typed arrays and objects are all vectors', () => {
  for (const like of [[2, 3, 6], new Float32Array([2, 3, 6]), { x: 2, y: 3, z: 6 }, new Vector3(2, 3, 6)]) {
    expect(Vec3.from(like)).toStrictEqual(v);
  }
  expect([[...v], v.toArray(), `${v}`, JSON.stringify(v)]).toEqual([
    [2, 3, 6],
    [2, 3, 6],
    '(2, 3, 6)',
    '{"x":2,"y":3,"z":6}',
  ]);
});

test('a value never changes', () => {
  const given = [1, 2, 3];
  const copy = Vec3.from(given);
  given[0] = 9;
  expect(() => Object.assign(copy, { x: 9 })).toThrow(TypeError);
  expect(copy.x).toBe(1);
});

test('zero has no direction, and nothing breaks on it', () => {
  const { ZERO } = Vec3;
  for (const result of [ZERO.normalize(), ZERO.withLength(2), ZERO.perpendicular(), ZERO.negate(), v.project(ZERO)]) {
    expect(result).toEqual(ZERO);
  }
  expect(v.reflect(ZERO)).toEqual(v);
  expect([v.angleTo(ZERO), ZERO.angleTo(v)]).toEqual([0, 0]);
});

test('|a × b| = |a||b| sin θ and a · b = |a||b| cos θ', () => {
  fc.assert(
    fc.property(vector, vector, (a, b) => {
      const [size, angle, cross] = [a.length() * b.length(), a.angleTo(b), a.cross(b)];
      expectNear([cross.length(), a.dot(b)], [size * Math.sin(angle), size * Math.cos(angle)]);
      expectNear([cross.dot(a), cross.dot(b)], [0, 0], 1e-11);
    }),
    SEEDED,
  );
});

test('a reflection keeps the length and reverses the normal part', () => {
  fc.assert(
    fc.property(vector, direction, (a, normal) => {
      const bounced = a.reflect(normal);
      expectNear([bounced.length(), bounced.dot(normal)], [a.length(), -a.dot(normal)]);
      expectNear(a.project(normal).add(a.projectOnPlane(normal)), a);
      expectNear([normal.perpendicular().dot(normal), normal.perpendicular().length()], [0, 1]);
    }),
    SEEDED,
  );
});

test('angles keep their digits near 0 and π', () => {
  expect(Vec3.X.angleTo([1, 1e-12, 0]) / 1e-12).toBeCloseTo(1, 12);
  expect(Vec3.X.angleTo([-1, 1e-9, 0])).toBeCloseTo(Math.PI - 1e-9, 14);
});

test.each([Number.MIN_VALUE, 2 ** -700, 2 ** 700, 2 ** 1020])('lengths are exact at a scale of %d', (scale) => {
  expect(v.multiply(scale).length()).toBe(7 * scale);
  expect(v.multiply(scale).normalize()).toEqual(new Vec3(2 / 7, 3 / 7, 6 / 7));
});

test('a result that fits in a double survives steps that do not', () => {
  const most = Number.MAX_VALUE;
  const huge = new Vec3(most, most, 0);
  expect(huge.dot([most, -most, 0])).toBe(0);
  expect(huge.cross(huge)).toEqual(Vec3.ZERO);
  expect(huge.lerp(huge.negate(), 0.5)).toEqual(Vec3.ZERO);
  expect(huge.reflect(Vec3.Y)).toEqual(new Vec3(most, -most, 0));
});

test('finite input never gives NaN', () => {
  fc.assert(
    fc.property(anyVector, anyVector, extreme, (a, b, n) => {
      expectNear([a.normalize().length()], [a.equals(Vec3.ZERO) ? 0 : 1], 1e-15);
      for (const method of ['dot', 'cross', 'angleTo', 'distanceTo', 'project', 'reflect'] as const) {
        expectNoNaN(() => a[method](b));
      }
      expectNoNaN(() => a.lerp(b, n));
      expectNoNaN(() => a.addScaled(b, n));
      if (b.length() > 0) expectNoNaN(() => a.rotate(b, n));
      expect([a.lerp(b, 0), a.lerp(b, 1)]).toEqual([a, b]);
    }),
    SEEDED,
  );
});

test.each([
  [null, 'position is null, but it must be [x, y, z] or { x, y, z }'],
  [undefined, 'position is undefined'],
  ['123', "position is '123'"],
  [[1, 2], 'position is [1, 2]'],
  [[1, 2, 3, 4], 'position is [1, 2, 3, 4]'],
  [new Float32Array(2), 'position.length is 2'],
  [[1, Number.NaN, 3], 'position[1] is NaN'],
  [[1, 2, '3'], "position[2] is '3'"],
  [{ x: 1, y: Infinity, z: 0 }, 'position.y is Infinity'],
  [{ x: 1, y: 2 }, 'position.z is undefined'],
])('%o is refused by name', (value, message) => {
  expectInvalid(() => readVec3('addParticle: position', value), `addParticle: ${message}`);
});

test('bad arguments are refused by name', () => {
  expectInvalid(() => new Vec3(1, null as never, 3), 'Vec3: y is null');
  expectInvalid(() => v.divide(0), 'Vec3.divide: n is 0');
  expectInvalid(() => v.multiply(v as never), 'Vec3.multiply: n is an object');
  expectInvalid(() => v.rotate([0, 0, 0], 1), 'Vec3.rotate: axis is [0, 0, 0]');
  expectInvalid(() => v.equals(v, -1), 'Vec3.equals: tolerance is -1');
  expectInvalid(() => v.multiply(1e308), 'Vec3: x is Infinity');
});

test('Vec3 bundles to under 3 kB gzipped', async () => {
  const entry = fileURLToPath(new URL('../../src/math/vec3.ts', import.meta.url));
  const [bundle] = (await build({
    configFile: false,
    logLevel: 'silent',
    build: { write: false, lib: { entry, formats: ['iife'], name: 'math' } },
  })) as Rolldown.RolldownOutput[];
  expect(gzipSync(bundle.output[0].code).length).toBeLessThan(3000);
});
