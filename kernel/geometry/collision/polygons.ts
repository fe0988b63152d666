// Convex polygons in 2D. A polygon's hull has its vertices anticlockwise, and plane i belongs to the side from vertex i
// to the next. A capsule is a polygon of two vertices with a radius, and a chain segment is a degenerate triangle.

import { nearestOnEdge } from '../../core/math/nearest';
import {
  allX,
  allY,
  dot,
  firsts,
  fourths,
  greatestLane,
  lengthSquared,
  minus,
  negated,
  plus,
  plusScaled,
  plusTimes,
  scaled,
  seconds,
  splat,
  times,
  unit,
  Vec3,
  withW,
  wOf,
  xOf,
  xyz,
  yOf,
} from '../../core/math/simd';
import { Convex } from '../shapes/convex';
import { ConvexKind, Hull } from '../shapes/shape';
import { SupportPlane, supportPlaneThrough } from './support-plane';

/** The closest point is on the side of greatest separation, or on one so nearly collinear that rounding decides. */
export function supportPlaneOfPolygon(hull: Hull, point: Vec3): SupportPlane {
  const count = hull.faceCount;
  const planes = hull.planes;
  let side = 0;
  let height = -f32.MAX_VALUE;
  for (let i = 0; i < count; i++) {
    const above = dot(planes[i], point) - wOf(planes[i]);
    side = above > height ? i : side;
    height = max(above, height);
  }
  if ((height < 0 && count > 2) || isFacing(hull, side, point)) return withW(planes[side], height);
  for (let i = 0; i < count && height >= 0; i++) {
    if (isPast(hull, side, side + 1, point) && !isPast(hull, side + 2, side + 1, point)) side = wrapped(hull, side + 1);
    else if (isPast(hull, side + 1, side, point) && !isPast(hull, side + count - 1, side, point))
      side = wrapped(hull, side + count - 1);
    else break;
  }
  const face = withW(hull.planes[side], height);
  if (isFacing(hull, side, point)) return face;
  const from = minus(point, hull.vertices[side]);
  const line = nearestOnEdge(from, minus(minus(point, hull.vertices[wrapped(hull, side + 1)]), from));
  // This close to a vertex, rounding has lost the direction.
  return lengthSquared(line) > 1e-11 * lengthSquared(point) ? supportPlaneThrough(line, face) : face;
}

/** Whether a point lies between the ends of a side. @inline */
function isFacing(hull: Hull, side: i32, point: Vec3): bool {
  const from = minus(point, hull.vertices[side]);
  const to = minus(point, hull.vertices[wrapped(hull, side + 1)]);
  const edge = minus(to, from);
  return dot(from, edge) < 0 && dot(to, edge) > 0;
}

/** For a corner that is less than once round past the last. A remainder would cost a division. */
function wrapped(hull: Hull, corner: i32): i32 {
  return select<i32>(corner - hull.faceCount, corner, corner >= hull.faceCount);
}

/** Whether a point lies beyond the end of the side from one corner to another. */
function isPast(hull: Hull, from: i32, to: i32, point: Vec3): bool {
  const end = hull.vertices[wrapped(hull, to)];
  return dot(minus(point, end), minus(end, hull.vertices[wrapped(hull, from)])) >= 0;
}

function cornerCount(convex: Convex): i32 {
  return convex.kind === ConvexKind.Triangle ? 2 : changetype<Hull>(convex.hull).faceCount;
}

function cornerOf(convex: Convex, index: i32): Vec3 {
  if (convex.kind === ConvexKind.Triangle) return index ? convex.b : convex.a;
  return plus(convex.origin, convex.outward(changetype<Hull>(convex.hull).vertices[index]));
}

/** The outward normal of the side with the greatest separation from the other core, and that separation. */
function bestSide(convex: Convex, other: Convex): SupportPlane {
  if (convex.kind === ConvexKind.Triangle) {
    const front = dot(convex.y, minus(other.support(negated(convex.y)), convex.a));
    const back = dot(convex.y, minus(convex.a, other.support(convex.y)));
    return back > front ? withW(negated(convex.y), back) : withW(convex.y, front);
  }
  // Four sides at a time.
  const hull = changetype<Hull>(convex.hull);
  const last = hull.faceCount - 1;
  let best = 0;
  let widest = -f32.MAX_VALUE;
  for (let first = 0; first <= last; first += 4) {
    const a = hull.planes[first];
    const b = hull.planes[min(first + 1, last)];
    const c = hull.planes[min(first + 2, last)];
    const d = hull.planes[min(first + 3, last)];
    const x = firsts(a, b, c, d);
    const y = seconds(a, b, c, d);
    const outX = plusScaled(scaled(x, xOf(convex.x)), y, xOf(convex.y));
    const outY = plusScaled(scaled(x, yOf(convex.x)), y, yOf(convex.y));
    let least = splat(f32.MAX_VALUE);
    for (let i = 0, count = cornerCount(other); i < count; i++) {
      const corner = minus(cornerOf(other, i), convex.origin);
      least = f32x4.pmin(least, plusTimes(times(outX, allX(corner)), outY, allY(corner)));
    }
    const gaps = minus(least, fourths(a, b, c, d));
    const gap = greatestLane(gaps);
    if (!(gap > widest)) continue;
    widest = gap;
    best = first + ctz(i32x4.bitmask(f32x4.eq(gaps, splat(gap))));
  }
  return withW(convex.outward(hull.planes[best]), widest);
}

/** The unit direction from `b` to `a` at their nearest two corners. */
function betweenCorners(a: Convex, b: Convex): Vec3 {
  let best = f32x4(1e18, 0, 0, 0);
  for (let i = 0; i < cornerCount(a); i++) {
    const corner = cornerOf(a, i);
    for (let j = 0; j < cornerCount(b); j++) {
      const line = minus(corner, cornerOf(b, j));
      if (lengthSquared(line) < lengthSquared(best)) best = line;
    }
  }
  return unit(best);
}

/** The best axis from `b` to `a`, and its separation. Others must win by `preference` to beat a side of `b`. */
export function polygonSeparation(a: Convex, b: Convex, preference: f32): SupportPlane {
  let best = bestSide(b, a);
  const ofA = bestSide(a, b);
  if (wOf(ofA) > wOf(best) + preference) best = withW(negated(ofA), wOf(ofA));
  const radius = a.radius + b.radius;
  // Sharp polygons always meet along a side's normal. Round ones can meet corner to corner.
  if (radius > 0 && wOf(best) > -preference) {
    const normal = xyz(betweenCorners(a, b));
    const gap = dot(normal, minus(a.support(negated(normal)), b.support(normal)));
    if (gap > max<f32>(wOf(best), 0) + preference * 0.01) best = withW(normal, gap);
  }
  return withW(best, wOf(best) - radius);
}
