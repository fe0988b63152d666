// Locks on the world's axes, a bit for each. A locked axis has infinite mass, and no velocity.

import { lengthSquared, Vec3 } from '../core/math/simd';
import { Vector } from '../core/math/vector';
import { LOCKED_SHARE } from '../core/tolerances';

export const ALL_AXES = 0b111;

/** Clears a vector's locked components. */
export function holdAxes(locks: i32, vector: Vector): Vector {
  return vector.set(locks & 1 ? 0 : vector.x, locks & 2 ? 0 : vector.y, locks & 4 ? 0 : vector.z);
}

/** The same in f32. */
export function freePart(locks: i32, vector: Vec3): Vec3 {
  return v128.and(vector, i32x4.eq(v128.and(i32x4.splat(locks), i32x4(1, 2, 4, 0)), i32x4.splat(0)));
}

/** The share of a body's inverse mass that a push along a unit direction feels. */
export function freeShare(locks: i32, direction: Vec3): f32 {
  return locks === 0 ? 1 : max(lengthSquared(freePart(locks, direction)), LOCKED_SHARE);
}

export function worldAxis(index: i32, out: Vector): Vector {
  return out.set(+(index % 3 === 0), +(index % 3 === 1), +(index % 3 === 2));
}
