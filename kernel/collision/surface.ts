// Queries on a body's signed distance. Points are relative to the body's position, along the world's axes.
import { dot, minus, over, plusScaled, splat, Vec3, withW, wOf, xOf, yOf, zOf } from '../math/simd';
import { Vector } from '../math/vector';
import { Body } from './body';

/** A plane that has the whole body behind it: its outward normal, and in the spare lane a point's height above it. */
export type Tangent = v128;

const MOST_ADVANCES = 16;

/** The tangent plane nearest to a point. The height is the signed distance. */
export function tangentAt(body: Body, point: Vec3): Tangent {
  if (body.isPlane) return withW(body.columnY, dot(body.columnY, point));
  const local = body.toLocal(point);
  const outside = minus(local, f32x4.min(f32x4.max(local, f32x4.neg(body.core)), body.core));
  const distance = sqrt(dot(outside, outside));
  if (distance === 0) return tangentFromInside(body, local);
  return withW(body.toWorld(over(outside, splat(distance))), distance - <f32>body.radius);
}

function tangentFromInside(body: Body, local: Vec3): Tangent {
  const gaps = minus(f32x4.abs(local), body.core);
  const gap = max(xOf(gaps), max(yOf(gaps), zOf(gaps)));
  const axis = gap === yOf(gaps) ? f32x4(0, 1, 0, 0) : gap === xOf(gaps) ? f32x4(1, 0, 0, 0) : f32x4(0, 0, 1, 0);
  return withW(body.toWorld(withSignsOf(local, axis)), gap - <f32>body.radius);
}

function withSignsOf(signs: Vec3, magnitudes: Vec3): Vec3 {
  return v128.or(magnitudes, v128.and(signs, i32x4.splat(i32.MIN_VALUE)));
}

/**
 * The tangent plane where a moving point first comes within `clearance` of the body or, if it never does, one that it
 * does not cross. The height is that of the point's start. Distance along a line is convex, so Newton's method closes
 * in from one side and cannot step over a thin wall.
 */
export function tangentAlong(body: Body, start: Vec3, nearest: Tangent, move: Vec3, clearance: f32): Tangent {
  let tangent = nearest;
  let progress: f32 = 0;
  for (let i = 0; i < MOST_ADVANCES && !body.isPlane; i++) {
    const gap = wOf(tangent) - clearance;
    const closing = -dot(tangent, move);
    if (gap <= 1e-5 * closing || gap >= closing * (1 - progress) || closing <= 0) break;
    progress += gap / closing;
    tangent = tangentAt(body, plusScaled(start, move, progress));
  }
  return withW(tangent, wOf(tangent) - progress * dot(tangent, move));
}

/** The point of the body's core that lies furthest along a direction. */
export function furthestCorner(body: Body, direction: Vec3): Vec3 {
  return body.toWorld(withSignsOf(body.toLocal(direction), body.core));
}

/** How far the body reaches from its position along a unit normal, in full precision. */
export function reachAlong(body: Body, normal: Vector): f64 {
  const half = body.halfExtents;
  return (
    body.radius +
    half.x * abs(normal.dot(body.axisX)) +
    half.y * abs(normal.dot(body.axisY)) +
    half.z * abs(normal.dot(body.axisZ))
  );
}
