// The time of impact of two moving shapes, computed relative to the centre of shape A.

import { List } from '../../core/collections';
import { Rotation } from '../../core/math/rotation';
import {
  cross,
  dot,
  length,
  minus,
  negated,
  plus,
  plusScaled,
  scaled,
  splat,
  Vec3,
  wOf,
  xyz,
  zero,
} from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { PRECISION } from '../../core/tolerances';
import { Convex } from '../shapes/convex';
import { dropTrianglesBeside } from '../shapes/corners';
import { Placement } from '../shapes/placement';
import { Shape } from '../shapes/shape';
import { separation, separationAlong } from './separation';
import { SupportPlane, supportPlaneAt } from './support-plane';

const MOST_ADVANCES = 32;

export const placedA = scratch<Placement>();
export const placedB = scratch<Placement>();
export const convexA = scratch<Convex>();
export const convexB = scratch<Convex>();

/** A fixed direction as a shape that spins for a time comes to see it. */
function turnedBack(direction: Vec3, spin: Vector, time: f64): Vec3 {
  if (time === 0) return direction;
  const work = Vector.scratch().widen(direction);
  return Rotation.scratch().set(0, 0, 0, 1).turn(spin, -time).apply(work, work).narrow();
}

@unmanaged
class ShapeCast {
  /** The part of each shape's angular velocity that moves its surface, times its bounding radius. */
  sweepA: Vec3;
  sweepB: Vec3;
  /** The separating plane of the two pieces at `time`. */
  separation: SupportPlane;
  /** The motion of B's centre relative to A's, at time 0. */
  @embed offset: Vector;
  @embed velocity: Vector;
  @embed acceleration: Vector;
  @embed rotationA: Rotation;
  @embed rotationB: Rotation;
  @embed spinA: Vector;
  @embed spinB: Vector;
  /** B's centre at `time`, which is the time that `placedA` and `placedB` are posed for. */
  @embed reached: Vector;
  time: f64;
  end: f64;
  shapeA: Shape;
  shapeB: Shape;
  pieceA: i32;
  pieceB: i32;
  size: f32;
  /** The narrow phase has found an impact, after which the path is no longer valid. */
  hasHardHit: bool;
  /** See `separation`. */
  trustsGuess: bool;
  /** Counts the separation queries, as a measure of work. */
  effort: i32;

  place(time: f64): void {
    this.time = time;
    this.reached.setBlend(this.offset, 1, this.velocity, time).addScaled(this.acceleration, (time * time) / 2);
    const rotation = Rotation.scratch().copy(this.rotationA);
    if (time > 0 && !this.shapeA.isBall) rotation.turn(this.spinA, time);
    placedA.set(this.shapeA, Vector.scratch().clear(), rotation);
    rotation.copy(this.rotationB);
    if (time > 0 && !this.shapeB.isBall) rotation.turn(this.spinB, time);
    placedB.set(this.shapeB, this.reached, rotation);
  }

  /** Selects one piece of each shape, and finds their separating plane at a time. */
  choose(pieceA: i32, pieceB: i32, time: f64, guess: Vec3): void {
    this.effort++;
    this.pieceA = pieceA;
    this.pieceB = pieceB;
    if (time !== this.time) this.place(time);
    this.separation = separation(
      placedA.piece(pieceA, convexA),
      placedB.piece(pieceB, convexB),
      this.size,
      guess,
      this.trustsGuess,
    );
  }

  /** Selects one piece of each shape, and returns whether they keep a margin apart along a direction until `end`. */
  staysApart(pieceA: i32, pieceB: i32, normal: Vec3, margin: f32): bool {
    this.separation = separationAlong(placedA.piece(pieceA, convexA), placedB.piece(pieceB, convexB), normal);
    return !this.comesWithin(margin);
  }

  /** A quick test of whether two pieces may come within a margin, using B's support plane nearest to A's centre. */
  mayMeet(pieceA: i32, pieceB: i32, time: f64, margin: f32): bool {
    if (time !== this.time) this.place(time);
    placedA.piece(pieceA, convexA);
    this.separation = separationAlong(
      convexA,
      convexB,
      xyz(supportPlaneAt(placedB.piece(pieceB, convexB), convexA.origin)),
    );
    return this.comesWithin(margin);
  }

  /** Whether the gap along the plane's normal may fall to a margin before `end`. */
  comesWithin(margin: f32): bool {
    const room = wOf(this.separation) - margin;
    return room <= 0 || this.closingOver(room) * (this.end - this.time) >= room;
  }

  /** An upper bound on the mean closing speed along the plane's normal, from `time` to `end`. */
  private closing(): f64 {
    const normal = this.separation;
    const direction = Vector.scratch().widen(normal);
    const gaining = direction.dot(this.acceleration);
    const linear = direction.dot(this.velocity) + gaining * this.time + (max(gaining, 0) * (this.end - this.time)) / 2;
    return linear + length(cross(this.sweepA, normal)) + length(cross(this.sweepB, normal));
  }

  /**
   * The same, or a tighter one if turning is much of it and it would close the gap by `room`. Along a fixed normal, the gap is the least of
   * its points' gaps, which are nearly linear in time. So it keeps above its chord, less what their curvature allows.
   */
  private closingOver(room: f32): f64 {
    const closing = this.closing();
    const left = this.end - this.time;
    const sweepA = length(this.sweepA);
    const sweepB = length(this.sweepB);
    if (closing * left < room || (sweepA + sweepB) * 4 <= closing || (this.shapeB.isPlane && sweepB > 0))
      return closing;
    const normal = xyz(this.separation);
    const ofA = turnedBack(normal, this.spinA, sweepA > 0 ? left : 0);
    const ofB = turnedBack(normal, this.spinB, sweepB > 0 ? left : 0);
    const top =
      dot(ofB, convexB.support(ofB)) + dot(normal, this.move()) + dot(minus(normal, ofB), this.reached.narrow());
    const last = dot(ofA, convexA.support(negated(ofA))) - top - convexA.radius - convexB.radius;
    const curvature =
      sweepA * this.spinA.length() + sweepB * this.spinB.length() + max(-this.acceleration.dotNarrow(normal), 0);
    return min(closing, (wOf(this.separation) - last) / left + (curvature * left) / 2);
  }

  /**
   * Mirtich's conservative advancement: advances until the separation is down to `goal`, never stepping past a touch,
   * and returns whether it gets within `precision` sizes of it. If not, it stops at a plane that the pieces do not cross.
   */
  advance(goal: f32, precision: f32 = PRECISION): bool {
    for (let i = 0; i < MOST_ADVANCES; i++) {
      const gap = wOf(this.separation) - goal;
      if (gap <= precision * this.size) break;
      const closing = this.closingOver(gap);
      if (!(closing * (this.end - this.time) > gap)) return false;
      // Stopping just short keeps rounding from carrying a point through a triangle.
      const step = (gap - 0.5 * PRECISION * this.size - 1e-6 * gap) / closing;
      this.choose(this.pieceA, this.pieceB, this.time + step, xyz(this.separation));
    }
    return true;
  }

  /**
   * A sphere that grazes an edge comes within tolerance well before its closest approach, with a normal that would
   * deflect it. If it penetrates less than `slop`, a later plane that it does not cross is used instead.
   */
  skipGraze(slop: f32): void {
    const closing = this.closing();
    const speed = this.velocity.length();
    if (!(closing > 1e-4 * speed && closing < 0.1 * speed)) return;
    const time = this.time;
    this.choose(
      this.pieceA,
      this.pieceB,
      min(time + max<f32>(wOf(this.separation) + slop, 0) / closing, this.end),
      zero(),
    );
    if (this.closing() > 0.99 * closing || wOf(this.separation) < -slop / 2)
      this.choose(this.pieceA, this.pieceB, time, zero());
  }

  /** The displacement of B's centre from `time` to `end`. */
  private move(): Vec3 {
    const left = this.end - this.time;
    const mean = Vector.scratch().setBlend(this.velocity, 1, this.acceleration, this.time + left / 2);
    return mean.scale(left).narrow();
  }

  /** The margin for a tree query, plus what rotation and the path's curvature can add to it. */
  private slack(margin: f32): Vec3 {
    const left = <f32>(this.end - this.time);
    const turningA = min<f32>(length(this.sweepA) * left, this.shapeA.reach * 2);
    const turningB = min<f32>(length(this.sweepB) * left, this.shapeB.reach * 2);
    return splat(margin + turningA + turningB + (<f32>this.acceleration.length() * left * left) / 8);
  }

  /** The pieces of A that may come within a margin of B. */
  piecesOfA(margin: f32): List<usize> {
    const shape = this.shapeB;
    if (!this.shapeA.tree || shape.isPlane) return placedA.piecesNear(placedA.origin, splat(this.shapeA.reach));
    const move = scaled(this.move(), 0.5);
    const half = plus(plus(placedB.outwardExtents(shape.half), f32x4.abs(move)), this.slack(margin));
    return placedA.piecesNear(plus(placedB.locate(shape.middle), move), half);
  }

  /** The pieces of B that may come within a margin of one piece of A. */
  piecesOfB(pieceA: i32, time: f64, margin: f32): List<usize> {
    if (!this.shapeB.tree) return placedB.piecesNear(placedB.origin, placedB.origin);
    if (time !== this.time) this.place(time);
    const convex = placedA.piece(pieceA, convexA);
    const move = scaled(this.move(), 0.5);
    const slack = this.slack(margin);
    const pieces = placedB.piecesNear(minus(convex.origin, move), plus(plus(convex.extents(), f32x4.abs(move)), slack));
    return dropTrianglesBeside(convex, negated(move), slack, placedB, pieces);
  }

  /**
   * Whether the pieces only graze each other's edge: pressed together by `slop`, they would separate along another
   * axis. A box that slides over flush tiles does that to the side of each.
   */
  grazesEdge(slop: f32): bool {
    const origin = convexA.origin;
    convexA.origin = plusScaled(origin, this.separation, -wOf(this.separation) - slop);
    const pressed = separation(convexA, convexB, this.size, zero());
    convexA.origin = origin;
    return wOf(pressed) > slop * -0.5 && dot(pressed, this.separation) < 0.9;
  }
}

export const shapeCast = scratch<ShapeCast>();
