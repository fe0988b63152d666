// The distance from a convex piece to a point, in f64. It is negative inside.

import { Vector } from '../../core/math/vector';
import { space } from '../../core/plane';
import { ConvexKind } from '../shapes/shape';
import { ExactConvex } from './convex';
import { gap } from './distance';
import { nearest } from './simplex';

/** A point: zeroed memory is a sphere of radius 0. */
const pointShape = scratch<ExactConvex>();

/** Also sets the unit normal at the nearest point of the surface. */
export function signedDistance(convex: ExactConvex, point: Vector, normal: Vector): f64 {
  const kind = convex.kind;
  if (kind === ConvexKind.Triangle)
    return distanceToTriangle(convex.a, convex.b, convex.c, point, normal) - convex.radius;
  if (kind === ConvexKind.Hull) return distanceToHull(convex, point, normal);
  const local = convex.localize(point, Vector.scratch());
  let distance = local.y;
  if (kind === ConvexKind.Plane) normal.set(0, 1, 0);
  else if (kind === ConvexKind.Cylinder) distance = distanceToCylinder(convex.half, local, normal);
  else distance = distanceToBox(convex.half, local, normal);
  convex.outward(normal, normal);
  return distance - convex.radius;
}

function distanceToBox(half: Vector, point: Vector, normal: Vector): f64 {
  const x = abs(point.x) - half.x;
  const y = abs(point.y) - half.y;
  const z = abs(point.z) - half.z;
  const most = max(x, max(y, z));
  if (most > 0) normal.set(max(x, 0), max(y, 0), max(z, 0));
  else normal.set(<f64>(x === most && y < most), <f64>(y === most), <f64>(max(x, y) < most));
  normal.set(copysign(normal.x, point.x), copysign(normal.y, point.y), copysign(normal.z, point.z));
  return most > 0 ? normal.normalize() : most;
}

/** In the plane through its axis and the point, a cylinder is a box. */
function distanceToCylinder(half: Vector, point: Vector, normal: Vector): f64 {
  const radial = Vector.scratch().set(point.x, 0, point.z);
  const flat = Vector.scratch().set(radial.normalize(), point.y, 0);
  if (flat.x === 0) radial.x = 1;
  const distance = distanceToBox(Vector.scratch().set(half.x, half.y, Infinity), flat, normal);
  normal.set(radial.x * normal.x, normal.y, radial.z * normal.x);
  return distance;
}

/** Inside, the closest face is that of the closest plane. Outside, GJK on the vertices decides. */
function distanceToHull(convex: ExactConvex, point: Vector, normal: Vector): f64 {
  const local = convex.localize(point, Vector.scratch());
  let face = 0;
  let height = -Infinity;
  for (let i = 0; i < convex.hull.faceCount; i++) {
    const above = convex.heightAbove(i, local);
    face = above > height ? i : face;
    height = max(above, height);
  }
  convex.outward(normal.widen(convex.hull.planes[face]), normal).normalize();
  if (height < -convex.roundingOf(face)) return height;
  pointShape.position.copy(point);
  gap.normal.copy(normal);
  if (gap.measure(pointShape, convex, 1e-14 * (convex.size + height), 0) <= 0) return min(height, 0);
  // From afar many directions give almost the same separation, and only this one leads to the closest point.
  return normal.copy(gap.line).normalize();
}

/** Unsigned. In 2D, the triangle is the segment from `a` to `b`. */
export function distanceToTriangle(a: Vector, b: Vector, c: Vector, point: Vector, normal: Vector): f64 {
  const toA = Vector.scratch().setDifference(a, point);
  const toB = Vector.scratch().setDifference(b, point);
  const distance = normal
    .setScaled(nearest.onTriangle(toA, toB, Vector.scratch().setDifference(c, point)).point, -1)
    .normalize();
  if (distance > 0) return distance;
  if (space.isPlanar || normal.copy(nearest.normal).lengthSquared() === 0) normal.set(b.y - a.y, a.x - b.x, 0);
  if (normal.normalize() === 0) normal.set(0, 1, 0);
  return 0;
}
