import { Vec3 } from '../math/vec3.ts';

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

/** The part of `v` at right angles to a unit vector. */
export function reject(v: Vec3, unit: Vec3): Vec3 {
  return v.addScaled(unit, -v.dot(unit));
}

/** Takes out the rounding that leaves a point off its plane after a long step. */
export function settle(reached: Vec3, point: Vec3, normal: Vec3): Vec3 {
  return reached.addScaled(normal, point.subtract(reached).dot(normal));
}

/** A unit vector at right angles to `v`. Unlike `v.perpendicular()`, it stays in the plane z = 0. */
export function across(v: Vec3): Vec3 {
  return unitOr(new Vec3(-v.y, v.x, 0), Vec3.X);
}

export function unitOr(v: Vec3, fallback: Vec3): Vec3 {
  return v.length() > 0 ? v.normalize() : fallback;
}

/** The other leg of a right triangle, or 0 if there is none. Factored, it keeps its digits when that leg is short. */
export function leg(hypotenuse: number, side: number): number {
  return Math.sqrt(Math.max(0, (hypotenuse - side) * (hypotenuse + side)));
}

/** How far along `span`, from 0 to 1, its nearest point to `offset` lies. Both start at the same place. */
export function fractionAlong(offset: Vec3, span: Vec3): number {
  const squared = span.lengthSquared();
  return squared > 0 ? clamp(offset.dot(span) / squared, 0, 1) : 0;
}

/** From a segment's nearest point to `offset`, where the segment runs from the origin to `span`. */
export function awayFromSegment(offset: Vec3, span: Vec3): Vec3 {
  return offset.addScaled(span, -fractionAlong(offset, span));
}
