// The support feature of a convex piece: the face, edge or vertex that faces a direction.

import { Span } from '../../core/collections';
import {
  across,
  cross,
  dot,
  length,
  minus,
  perpendicular,
  plus,
  plusScaled,
  scaled,
  splat,
  unit,
  Vec3,
  withW,
  xOf,
  xyz,
  yOf,
  zero,
  zOf,
} from '../../core/math/simd';
import { rightOf, space } from '../../core/plane';
import { CONTACT_TURN, SAME_NORMAL } from '../../core/tolerances';
import { Convex, fourDots, furthestVertex, indexOfGreatest } from './convex';
import { ConvexKind, Hull } from './shape';

/** A face with more vertices is subsampled to at most this many. */
const MOST_CORNERS = 32;
const CAP_CORNERS = 16;
/** The cosine of the angle that a body may turn before its contacts are recomputed. */
const COLLINEAR_COSINE: f32 = 1 - (CONTACT_TURN * CONTACT_TURN) / 2;
/** Enough bytes for one face clipped against another, including extra vertices from rounding. */
export const POLYGON_BYTES = 32 + 16 * 128;
export const POLYGON_ROOM = 128;

/**
 * The vertices follow the record in memory, anticlockwise about the normal. The normal is zero for a point, and for an
 * edge in 3D.
 */
@unmanaged
export class Polygon {
  normal: Vec3;
  count: i32;
  /** How far behind the polygon the piece's true surface may lie. */
  depth: f32;

  get corners(): Span<Vec3> {
    return changetype<Span<Vec3>>(changetype<usize>(this) + 32);
  }

  add(corner: Vec3): void {
    this.corners.set(this.count++, corner);
  }

  /** Becomes the support feature of a piece's core along a unit direction. */
  setFacing(convex: Convex, direction: Vec3): void {
    const kind = convex.kind;
    this.count = 0;
    this.depth = 0;
    this.normal = zero();
    if (kind === ConvexKind.Sphere) this.add(convex.origin);
    else if (kind === ConvexKind.Box) this.setBoxFace(convex, direction);
    else if (kind === ConvexKind.Capsule) this.setSide(convex, convex.origin);
    else if (kind === ConvexKind.Cylinder) this.setCylinderFace(convex, direction);
    else if (kind <= ConvexKind.Polygon) this.setHullFace(convex, direction);
    else this.setTriangle(convex, dot(convex.y, direction) >= 0);
  }

  private setSide(convex: Convex, middle: Vec3): void {
    this.add(plusScaled(middle, convex.y, yOf(convex.core)));
    this.add(plusScaled(middle, convex.y, -yOf(convex.core)));
  }

  private setBoxFace(box: Convex, direction: Vec3): void {
    const alignment = f32x4.abs(box.inward(direction));
    const x = scaled(box.x, xOf(box.core));
    const y = scaled(box.y, yOf(box.core));
    const z = scaled(box.z, zOf(box.core));
    if (yOf(alignment) >= max(xOf(alignment), zOf(alignment))) this.setRectangle(box, direction, box.y, y, z, x);
    else if (xOf(alignment) >= zOf(alignment)) this.setRectangle(box, direction, box.x, x, y, z);
    else this.setRectangle(box, direction, box.z, z, x, y);
  }

  private setRectangle(box: Convex, direction: Vec3, axis: Vec3, out: Vec3, u: Vec3, v: Vec3): void {
    const sign = copysign<f32>(1, dot(axis, direction));
    const middle = plusScaled(box.origin, out, sign);
    const rising = plusScaled(u, v, sign);
    const falling = plusScaled(u, v, -sign);
    this.normal = scaled(axis, sign);
    this.add(plus(middle, rising));
    this.add(minus(middle, falling));
    this.add(minus(middle, rising));
    this.add(plus(middle, falling));
  }

  /** A cap's first vertex is the support point of its rim, so that a tilted cylinder rolls on the true circle. */
  private setCylinderFace(cylinder: Convex, direction: Vec3): void {
    const radius = xOf(cylinder.core);
    const along = dot(cylinder.y, direction);
    const radial = across(direction, cylinder.y);
    if (abs(along) < 0.7) {
      this.setSide(cylinder, plusScaled(cylinder.origin, unit(radial), radius));
      return;
    }
    this.normal = scaled(cylinder.y, copysign<f32>(1, along));
    const middle = plusScaled(cylinder.origin, this.normal, yOf(cylinder.core));
    let spoke = scaled(length(radial) > 1e-3 ? unit(across(radial, cylinder.y)) : perpendicular(this.normal), radius);
    for (let i = 0; i < CAP_CORNERS; i++) {
      this.add(plus(middle, spoke));
      spoke = plusScaled(scaled(spoke, 0.9238795), cross(this.normal, spoke), 0.38268343);
    }
  }

  /** Prefers faces that contain the support vertex, which touches first. The best-aligned face may not contain it. */
  private setHullFace(convex: Convex, direction: Vec3): void {
    const whole = changetype<Hull>(convex.hull);
    const flats = whole.flats;
    const hull = flats ? flats : whole;
    const local = convex.inward(direction);
    const furthest = furthestVertex(whole, local);
    const tolerance: f32 = 1e-5 * length(convex.core);
    const face = facingFace(hull, local, furthest, tolerance);
    this.normal = convex.outward(xyz(hull.planes[face]));
    if (flats) this.depth = flats.depths[face];
    if (convex.kind === ConvexKind.Polygon) {
      this.setSides(convex, hull, face);
      return;
    }
    const start = hull.faceStarts[face];
    const end = hull.faceStarts[face + 1];
    for (let i = start; i < end; i += (end - start + MOST_CORNERS - 1) / MOST_CORNERS) {
      this.add(plus(convex.origin, convex.outward(hull.cornerAt(i))));
    }
  }

  /** A polygon's side, merged with its nearly collinear neighbours into one segment. */
  private setSides(convex: Convex, hull: Hull, side: i32): void {
    const count = hull.faceCount;
    const plane = hull.planes[side];
    const next = side + 1 < count ? side + 1 : 0;
    if (
      max(dot(hull.planes[(side > 0 ? side : count) - 1], plane), dot(hull.planes[next], plane)) <= COLLINEAR_COSINE
    ) {
      this.add(plus(convex.origin, convex.outward(hull.vertices[side])));
      this.add(plus(convex.origin, convex.outward(hull.vertices[next])));
      return;
    }
    let first = side + count;
    let last = first;
    while (dot(hull.planes[(first - 1) % count], plane) > COLLINEAR_COSINE) first--;
    while (dot(hull.planes[(last + 1) % count], plane) > COLLINEAR_COSINE) last++;
    const before = dot(hull.planes[(first - 1) % count], plane);
    // Do not merge the sides of a smooth curve: it has to roll.
    if (min(before, dot(hull.planes[(last + 1) % count], plane)) > SAME_NORMAL) first = last = side;
    let from = hull.vertices[first % count];
    let to = hull.vertices[(last + 1) % count];
    if (last > first) {
      const normal = unit(rightOf(minus(to, from)));
      this.depth = dot(normal, minus(furthestVertex(hull, normal), from));
      this.normal = convex.outward(normal);
      from = plusScaled(from, normal, this.depth);
      to = plusScaled(to, normal, this.depth);
    }
    this.add(plus(convex.origin, convex.outward(from)));
    this.add(plus(convex.origin, convex.outward(to)));
  }

  private setTriangle(triangle: Convex, isFront: bool): void {
    this.normal = scaled(triangle.y, isFront ? 1 : -1);
    this.add(triangle.a);
    this.add(isFront ? triangle.b : triangle.c);
    if (!space.isPlanar) this.add(isFront ? triangle.c : triangle.b);
  }
}

/** The face that is best aligned with a direction, of those that come within a tolerance of a vertex. */
function facingFace(hull: Hull, direction: Vec3, vertex: Vec3, tolerance: f32): i32 {
  const count = hull.faceCount;
  const point = withW(vertex, -1);
  let indices = i32x4.splat(0);
  let best = splat(-f32.MAX_VALUE);
  for (let i = 0; i < count; i += 4) {
    // The last four may overlap those before them. A triangle's fourth is never taken.
    const first = max(min(i, count - 4), 0);
    const lanes = i32x4.add(i32x4.splat(first), i32x4(0, 1, 2, 3));
    const depths = changetype<usize>(hull.depths) ? v128.load(changetype<usize>(hull.depths) + 4 * first) : zero();
    const isFar = f32x4.lt(fourDots(hull.planes, first, point), plusScaled(splat(-tolerance), depths, -2));
    const score = minus(fourDots(hull.planes, first, xyz(direction)), v128.and(splat(4), isFar));
    const wins = v128.and(f32x4.gt(score, best), i32x4.lt_s(lanes, i32x4.splat(count)));
    indices = v128.bitselect(lanes, indices, wins);
    best = v128.bitselect(score, best, wins);
  }
  return indexOfGreatest(best, indices);
}
