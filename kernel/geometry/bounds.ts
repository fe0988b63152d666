// Boxes along the axes, as their lowest and highest corners in f32.
import { anyAxis, minus, negated, plus, plusScaled, splat, Vec3 } from '../core/math/simd';

/** Bounds reach no further than this, so that their sums stay finite. */
export const HORIZON: f32 = 1e37;

/** The lower bound of a box about a point, moved out by whatever rounding to f32 can have cost. */
export function lowBound(center: Vec3, reach: Vec3): Vec3 {
  const bound = minus(center, plusScaled(reach, plus(f32x4.abs(center), reach), 2 * f32.EPSILON));
  return f32x4.pmin(splat(HORIZON), f32x4.pmax(splat(-HORIZON), bound));
}

export function highBound(center: Vec3, reach: Vec3): Vec3 {
  return negated(lowBound(negated(center), reach));
}

export function boxesOverlap(lowA: Vec3, highA: Vec3, lowB: Vec3, highB: Vec3): bool {
  return !anyAxis(v128.or(f32x4.gt(lowA, highB), f32x4.gt(lowB, highA)));
}

export function boxHolds(low: Vec3, high: Vec3, innerLow: Vec3, innerHigh: Vec3): bool {
  return !anyAxis(v128.or(f32x4.gt(low, innerLow), f32x4.gt(innerHigh, high)));
}
