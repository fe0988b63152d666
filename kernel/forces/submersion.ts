// How much of a shape lies in a liquid, and where. The liquid fills a box, which is infinite unless its force is
// confined.

import { Pool, Span } from '../core/collections';
import { Rotation } from '../core/math/rotation';
import { cross, dot, minus, plus, plusScaled, scaled, Vec3, withW, wOf, xyz, zero } from '../core/math/simd';
import { Vector } from '../core/math/vector';
import { confined, space } from '../core/plane';
import { CIRCLE_DRAG, segmentArea } from '../geometry/shapes/areas';
import { Facet } from '../geometry/shapes/facets';
import { Force } from '../state/force';
import { world } from '../state/world';
import { shareInBox } from './region';

/** The drag coefficient of a smooth sphere, below the drag crisis. */
const SPHERE_DRAG: f64 = 0.47;
/** The most corners of a triangle clipped by five planes. */
const MOST_CORNERS = 8;

/** 1 if a liquid lies below its level along y, and −1 if gravity holds it above. */
export function upwardSign(): f64 {
  return world.gravity.y > 0 ? -1 : 1;
}

/** The volume of the cap of a ball whose lowest point is this deep. */
export function capVolume(radius: f64, depth: f64): f64 {
  const cap = min(max(depth, 0), 2 * radius);
  return space.isPlanar ? segmentArea(radius, cap) : Math.PI * cap * cap * (radius - cap / 3);
}

/** The area of a ball's cross-section. */
export function sectionOf(radius: f64): f64 {
  return space.isPlanar ? 2 * radius : Math.PI * radius * radius;
}

/** A ball's cross-section times its drag coefficient. */
export function dragAreaOf(radius: f64): f64 {
  return (space.isPlanar ? CIRCLE_DRAG : SPHERE_DRAG) * sectionOf(radius);
}

/** The box that a liquid fills, relative to some point. Its y points up, so `high.y` is the surface. */
@unmanaged
export class LiquidBox {
  @embed low: Vector;
  @embed high: Vector;

  /** Whether the liquid comes within this distance of the point along every axis. */
  isNear(distance: f64): bool {
    const low = this.low;
    const high = this.high;
    return high.y > low.y && max(max(low.x, low.y), low.z) < distance && min(min(high.x, high.y), high.z) > -distance;
  }

  /** Whether everything within this distance of the point is submerged. */
  covers(distance: f64): bool {
    return (
      max(max(this.low.x, this.low.y), this.low.z) <= -distance &&
      min(min(this.high.x, this.high.y), this.high.z) >= distance
    );
  }

  /**
   * A shape that travels further than half its `reach` in a substep could tunnel through the box. Along such an axis it
   * counts as a point: this removes those sides, and returns the fraction of a time span that it spends between them.
   */
  cross(velocity: Vector, reach: f64, substep: f64, from: f64, to: f64): f64 {
    const upright = Vector.scratch().set(velocity.x, velocity.y * upwardSign(), velocity.z);
    const low = Vector.scratch().set(-Infinity, -Infinity, -Infinity);
    const high = Vector.scratch().set(Infinity, Infinity, Infinity);
    if (this.high.y <= this.low.y) return 0;
    for (let axis = 0; axis < 3; axis++) {
      if (2 * abs(changetype<Span<f64>>(upright)[axis]) * substep <= reach) continue;
      swapAlong(axis, low, this.low);
      swapAlong(axis, high, this.high);
    }
    return shareInBox(low, high, Vector.scratch().clear(), upright, from, to);
  }

  /** The fraction of a ball about the point that is within the box's four vertical sides. */
  shareAcross(radius: f64): f64 {
    return slabShare(radius, this.low.x, this.high.x) * slabShare(radius, this.low.z, this.high.z);
  }

  /** The volume that a ball about the point displaces. That is exact unless the ball lies across an edge of the box. */
  displacedBy(radius: f64): f64 {
    if (!this.isNear(radius)) return 0;
    return (
      this.shareAcross(radius) * (capVolume(radius, this.high.y + radius) - capVolume(radius, this.low.y + radius))
    );
  }
}

function swapAlong(axis: i32, a: Vector, b: Vector): void {
  const first = changetype<Span<f64>>(a);
  const second = changetype<Span<f64>>(b);
  const kept = first[axis];
  first[axis] = second[axis];
  second[axis] = kept;
}

/** The fraction of a ball that lies between two parallel planes at these distances from its centre. */
function slabShare(radius: f64, low: f64, high: f64): f64 {
  if (low <= -radius && high >= radius) return 1;
  return (capVolume(radius, high + radius) - capVolume(radius, low + radius)) / capVolume(radius, Infinity);
}

/** The result lasts until the next call. */
export function liquidAround(force: Force, point: Vector): LiquidBox {
  const liquid = scratch<LiquidBox>();
  const sign = upwardSign();
  const low = liquid.low.set(-Infinity, -Infinity, -Infinity);
  const high = liquid.high.set(Infinity, Infinity, Infinity);
  if (force.isConfined) {
    low.setDifference(force.low, point);
    high.setDifference(force.high, point);
    const bottom = sign > 0 ? low.y : -high.y;
    high.y = sign > 0 ? high.y : -low.y;
    low.y = bottom;
    if (space.isPlanar) {
      low.z = -Infinity;
      high.z = Infinity;
    }
  }
  high.y = min(high.y, (force.level - point.y) * sign);
  return liquid;
}

/** A plane is its unit normal, with its offset in the spare lane. This is the height of a point above it. */
function heightAbove(plane: v128, point: Vec3): f32 {
  return dot(plane, point) - wOf(plane);
}

/** Clips a convex polygon to what is below a plane (Sutherland–Hodgman). Returns its new number of corners. */
function clip(corners: Span<Vec3>, count: i32, plane: v128): i32 {
  const kept = scratch<Span<Vec3>>(16 * MOST_CORNERS);
  let length = 0;
  for (let i = 0; i < count; i++) {
    const from = corners[i];
    const to = corners[i + 1 < count ? i + 1 : 0];
    const start = heightAbove(plane, from);
    const end = heightAbove(plane, to);
    // Rounding can make a sliver cross a plane more than twice.
    if (start < 0 && length < MOST_CORNERS) kept[length++] = from;
    if (start < 0 !== end < 0 && length < MOST_CORNERS)
      kept[length++] = plusScaled(from, minus(to, from), start / (start - end));
  }
  for (let i = 0; i < length; i++) corners[i] = kept[i];
  return length;
}

/** The first moment of the vertical line from a point to a level plane, with its signed length in the spare lane. */
function lineTo(surface: v128, point: Vec3): v128 {
  const height = heightAbove(surface, point);
  return scaled(withW(plusScaled(point, surface, -height / 2), 1), height);
}

/** The first moment and volume of the column between a triangle and a level plane. The midpoint rule is exact. */
function columnOf(a: Vec3, b: Vec3, c: Vec3, surface: v128): v128 {
  const footprint = dot(cross(minus(b, a), minus(c, a)), surface) / 2;
  const first = lineTo(surface, scaled(plus(a, b), 0.5));
  const sum = plus(first, plus(lineTo(surface, scaled(plus(b, c), 0.5)), lineTo(surface, scaled(plus(c, a), 0.5))));
  return scaled(sum, footprint / 3);
}

/** Sums the columns from a level plane to the part of a triangle that is below it and behind some vertical planes. */
function columnsUnder(a: Vec3, b: Vec3, c: Vec3, surface: v128, sides: Span<v128>, sideCount: i32): v128 {
  const heights = f32x4(heightAbove(surface, a), heightAbove(surface, b), heightAbove(surface, c), 0);
  const below = i32x4.bitmask(f32x4.lt(heights, zero()));
  if (below === 0) return zero();
  if (below === 0b111 && sideCount === 0) return columnOf(a, b, c, surface);
  const corners = scratch<Span<Vec3>>(16 * MOST_CORNERS);
  corners[0] = a;
  corners[1] = b;
  corners[2] = c;
  let count = clip(corners, 3, surface);
  for (let i = 0; i < sideCount; i++) count = clip(corners, count, sides[i]);
  let sum = zero();
  for (let i = 2; i < count; i++) sum = plus(sum, columnOf(corners[0], corners[i - 1], corners[i], surface));
  return sum;
}

/** A side of the liquid's box in a body's frame. */
function planeAlong(rotation: Rotation, x: f64, y: f64, z: f64, offset: f64): v128 {
  const normal = Vector.scratch();
  return withW(rotation.undo(normal.set(x, y, z), normal).narrow(), <f32>offset);
}

/**
 * The centre of buoyancy in the body's frame, with the submerged fraction in the spare lane. By the divergence theorem
 * a volume is the sum of the signed columns between its facets and a level plane. The faces that the liquid's box cuts
 * need no columns: its sides are vertical, and its surface and its floor are such planes.
 */
export function submergedPart(facets: Pool<Facet>, rotation: Rotation, liquid: LiquidBox, reach: f32): v128 {
  // In units of the shape's size, since a fourth power of a length can leave f32's range.
  const unit = <f32>1 / reach;
  const low = Vector.scratch().setScaled(liquid.low, unit);
  const high = Vector.scratch().setScaled(liquid.high, unit);
  const sides = scratch<Span<v128>>(16 * 4);
  let sideCount = 0;
  if (low.x > -1) sides[sideCount++] = planeAlong(rotation, -1, 0, 0, -low.x);
  if (high.x < 1) sides[sideCount++] = planeAlong(rotation, 1, 0, 0, high.x);
  if (low.z > -1) sides[sideCount++] = planeAlong(rotation, 0, 0, -1, -low.z);
  if (high.z < 1) sides[sideCount++] = planeAlong(rotation, 0, 0, 1, high.z);
  const surface = planeAlong(rotation, 0, upwardSign(), 0, min(high.y, 1));
  const floor = withW(surface, <f32>low.y);
  let under = zero();
  let whole: f64 = 0;
  for (let i = 0; i < facets.count; i++) {
    const facet = facets[i];
    const a = scaled(facet.a, unit);
    const b = scaled(facet.b, unit);
    const c = scaled(facet.c, unit);
    whole += (dot(cross(minus(b, a), minus(c, a)), surface) * dot(plus(a, plus(b, c)), surface)) / 6;
    under = plus(under, columnsUnder(a, b, c, surface, sides, sideCount));
    if (low.y > -1) under = minus(under, columnsUnder(a, b, c, floor, sides, sideCount));
  }
  const share = <f32>(wOf(under) / whole);
  if (!(share > 0)) return zero();
  return withW(scaled(confined(xyz(under)), reach / wOf(under)), min<f32>(share, 1));
}
