import fc from 'fast-check';
import { Euler, Quaternion } from 'three';
import { expect, test } from 'vitest';
import { Quat, readQuat } from '../../src/math/quat.ts';
import { Vec3 } from '../../src/math/vec3.ts';
import { expectInvalid, expectNear, expectNoNaN, extreme, ordinary, SEEDED } from './support.ts';

const vector = fc.tuple(ordinary, ordinary, ordinary).map(Vec3.from);
const direction = vector.filter((v) => v.length() > 0);
const quaternion = fc
  .tuple(ordinary, ordinary, ordinary, ordinary)
  .map(Quat.from)
  .filter((q) => q.length() > 0);
const anyQuaternion = fc
  .tuple(extreme, extreme, extreme, extreme)
  .map(Quat.from)
  .filter((q) => q.length() > 0);
const order = fc.constantFrom('XYZ', 'XZY', 'YXZ', 'YZX', 'ZXY', 'ZYX');

test('i² = j² = k² = ijk = -1', () => {
  const [i, j, k] = [new Quat(1, 0, 0, 0), new Quat(0, 1, 0, 0), new Quat(0, 0, 1, 0)];
  for (const product of [i.multiply(i), j.multiply(j), k.multiply(k), i.multiply(j).multiply(k)]) {
    expect(product).toEqual(new Quat(0, 0, 0, -1));
  }
});

test('a quarter turn about z takes x to y', () => {
  expectNear(Quat.fromAxisAngle([0, 0, 5], Math.PI / 2).rotate(Vec3.X), Vec3.Y);
});

test("rotating agrees with Rodrigues' formula, and the axis and angle come back", () => {
  fc.assert(
    fc.property(direction, ordinary, vector, (axis, angle, v) => {
      const q = Quat.fromAxisAngle(axis, angle);
      expectNear(q.rotate(v), v.rotate(axis, angle));
      const found = q.toAxisAngle();
      expectNear(v.rotate(found.axis, found.angle), v.rotate(axis, angle));
      expectNear([found.angle], [Math.abs(Math.atan2(Math.sin(angle), Math.cos(angle)))]);
    }),
    SEEDED,
  );
});

test('a product applies its right factor first, and the inverse undoes it, at any length', () => {
  fc.assert(
    fc.property(quaternion, quaternion, vector, (a, b, v) => {
      expectNear(a.multiply(b).rotate(v), a.rotate(b.rotate(v)));
      expectNear(a.multiply(a.inverse()), Quat.IDENTITY);
    }),
    SEEDED,
  );
});

test('Euler angles mean what they do in three.js, and come back', () => {
  const angle = ordinary.map((n) => 0.15 * n);
  fc.assert(
    fc.property(angle, angle, angle, order, (x, y, z, axes) => {
      const q = Quat.fromEuler(x, y, z, axes);
      expectNear(q, new Quaternion().setFromEuler(new Euler(x, y, z, axes)).toArray());
      expectNear(q.toEuler(axes), [x, y, z]);
    }),
    SEEDED,
  );
});

test('Euler angles rebuild any rotation, even in gimbal lock', () => {
  const angle = fc.oneof(ordinary, fc.constantFrom(Math.PI / 2, -Math.PI / 2, Math.PI / 2 - 1e-9, Math.PI));
  fc.assert(
    fc.property(angle, angle, angle, order, (x, y, z, axes) => {
      const q = Quat.fromEuler(x, y, z, axes);
      const angles = q.toEuler(axes).toArray();
      expect(Quat.fromEuler(...angles, axes).angleTo(q)).toBeLessThan(1e-13);
      expect(Math.max(...angles.map(Math.abs))).toBeLessThanOrEqual(Math.PI);
    }),
    SEEDED,
  );
  expectNear(Quat.fromEuler(0.2, Math.PI / 2, 0.3).toEuler(), [0.5, Math.PI / 2, 0]);
});

test('between gives the smallest turn, even for opposite directions', () => {
  const nudge = fc.constantFrom(0, 1e-16, 1e-15, 1e-12, 1e-8, 1);
  fc.assert(
    fc.property(direction, direction, fc.constantFrom(-3, 3), nudge, (from, aside, along, amount) => {
      const to = from.multiply(along).addScaled(aside, amount);
      fc.pre(to.length() > 0);
      const q = Quat.between(from, to);
      expectNear(q.rotate(from.normalize()), to.normalize(), 1e-14);
      expectNear([q.angleTo(Quat.IDENTITY)], [from.angleTo(to)], 1e-14);
    }),
    SEEDED,
  );
});

test('slerp turns at a steady rate, by the shorter way', () => {
  fc.assert(
    fc.property(quaternion, quaternion, ordinary, (a, b, n) => {
      const [t, whole] = [Math.abs(n) / 10, a.angleTo(b)];
      const between = a.slerp(b, t);
      expectNear([a.angleTo(between), between.angleTo(b), between.length()], [t * whole, (1 - t) * whole, 1]);
    }),
    SEEDED,
  );
  expect(Quat.IDENTITY.slerp([0, 0, 0, -1], 0.5)).toEqual(Quat.IDENTITY);
});

test('a quaternion equals its negative, and the tolerance is an angle', () => {
  const q = Quat.fromAxisAngle(Vec3.Y, 0.1);
  expect(q.equals([-q.x, -q.y, -q.z, -q.w])).toBe(true);
  expect([q.equals(Quat.IDENTITY, 0.099), q.equals(Quat.IDENTITY, 0.101)]).toEqual([false, true]);
});

test('finite input never gives NaN, and normalising twice changes nothing', () => {
  fc.assert(
    fc.property(anyQuaternion, anyQuaternion, extreme, (a, b, n) => {
      const unit = readQuat('rotation', a);
      expectNear([unit.length()], [1], 1e-15);
      expect(readQuat('rotation', unit.toArray())).toEqual(unit);
      for (const method of ['multiply', 'dot', 'angleTo'] as const) expectNoNaN(() => a[method](b));
      expectNoNaN(() => a.inverse());
      expectNoNaN(() => a.rotate([b.x, b.y, n]));
      expectNoNaN(() => a.slerp(b, n / 4));
      expectNoNaN(() => a.toEuler());
    }),
    SEEDED,
  );
});

test('rotations are read from arrays and objects, and frozen', () => {
  for (const like of [[0, 3, 0, 4], new Float32Array([0, 3, 0, 4]), new Quaternion(0, 3, 0, 4)]) {
    expect(readQuat('rotation', like)).toStrictEqual(new Quat(0, 0.6, 0, 0.8));
  }
  expect(Object.isFrozen(new Quat())).toBe(true);
});

test('zero normalises to zero but is no rotation, and bad arguments are refused by name', () => {
  const zero = new Quat(0, 0, 0, 0);
  expect(zero.normalize()).toEqual(zero);
  expectInvalid(() => readQuat('addBody: rotation', zero), 'addBody: rotation is [0, 0, 0, 0]');
  expectInvalid(() => readQuat('addBody: rotation', [0, 1, 0]), 'addBody: rotation is [0, 1, 0]');
  expectInvalid(() => readQuat('addBody: rotation', new Euler()), 'addBody: rotation.w is undefined');
  expectInvalid(() => zero.inverse(), 'Quat.inverse: this is [0, 0, 0, 0]');
  expectInvalid(() => Quat.between(Vec3.X, Vec3.ZERO), 'Quat.between: to is [0, 0, 0]');
  expectInvalid(() => Quat.fromEuler(0, 0, 0, 'xyz' as never), "Quat.fromEuler: order is 'xyz'");
});
