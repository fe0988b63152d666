// A ray against one triangle or convex piece, in f64 and in closed form.
import { Vector } from '../../core/math/vector';
import { space } from '../../core/plane';
import { ConvexKind } from '../shapes/shape';
import { ExactConvex } from './convex';
import { distanceToTriangle, signedDistance } from './signed-distance';

/** The fraction of a hull's size by which its planes may lie off its vertices. */
const HULL_ROUNDING: f64 = 1e-6;
const MOST_ADVANCES = 16;

@unmanaged
export class Ray {
  @embed origin: Vector;
  /** A unit vector. */
  @embed direction: Vector;
  /** A bound on the f64 error from transforming the ray into this frame. */
  rounding: f64;

  // Results of the last test.
  /** Signed distances along the line to its entry and exit. A convex piece is inflated by its rounding error. */
  enter: f64;
  leave: f64;
  /** The outward normal at the entry, not normalised. */
  @embed normal: Vector;
  /** How much earlier the inflation makes the entry. */
  leeway: f64;

  /** Whether the ray sees the triangle anticlockwise or, in 2D, hits an anticlockwise outline from outside. */
  isFront: bool;

  /** With the direction, these form the basis into which triangles are projected. */
  @embed right: Vector;
  @embed up: Vector;

  /** Call before `crosses` whenever the direction has changed. */
  setAxes(): void {
    const d = this.direction;
    if (abs(d.z) < 0.9) this.right.set(d.y, -d.x, 0);
    else this.right.set(0, d.z, -d.y);
    this.right.normalize();
    this.up.setCross(d, this.right);
  }

  /**
   * Whether the ray hits a triangle from either side, at or after its origin. The test is watertight: a vertex projects
   * to the same point for every triangle that uses it, so two triangles compute the same number for their shared edge
   * (Woop, Benthin and Wald 2013). A ray that misses by no more than the vertices' f32 rounding also hits.
   */
  crosses(a: Vector, b: Vector, c: Vector): bool {
    const toA = this.view(a, Vector.scratch());
    const toB = this.view(b, Vector.scratch());
    const toC = this.view(c, Vector.scratch());
    const weights = Vector.scratch();
    const normal = this.normal;
    if (space.isPlanar) {
      weights.set(toB.x, -toA.x, 0);
      normal.set(b.y - a.y, a.x - b.x, 0);
    } else {
      weights.set(toB.x * toC.y - toB.y * toC.x, toC.x * toA.y - toC.y * toA.x, toA.x * toB.y - toA.y * toB.x);
      normal.setCross(normal.setDifference(b, a), Vector.scratch().setDifference(c, a));
    }
    const sum = weights.x + weights.y + weights.z;
    const slope = normal.dot(this.direction);
    if (sum === 0 || slope === 0) return false;
    weights.scale(1 / sum);
    // From afar, the projected areas keep their signs but few of their digits. The plane gives the distance.
    const distance = normal.dot(Vector.scratch().setDifference(a, this.origin)) / slope;
    if (min(weights.x, min(weights.y, weights.z)) >= 0) {
      this.enter = min(max(distance, min(toA.z, min(toB.z, toC.z))), max(toA.z, max(toB.z, toC.z)));
    } else {
      const point = Vector.scratch().setBlend(this.origin, 1, this.direction, distance);
      const reach = sqrt(max(a.lengthSquared(), max(b.lengthSquared(), c.lengthSquared())));
      if (!(distanceToTriangle(a, b, c, point, Vector.scratch()) <= f32.EPSILON * reach + this.rounding)) return false;
      this.enter = distance;
    }
    if (this.enter < -this.rounding) return false;
    this.enter = max(this.enter, 0);

    this.isFront = slope < 0;
    normal.scale(this.isFront ? 1 : -1);
    return true;
  }

  private view(point: Vector, out: Vector): Vector {
    out.setDifference(point, this.origin);
    return out.set(out.dot(this.right), out.dot(this.up), out.dot(this.direction));
  }

  /** Whether the ray's line passes through a convex piece, before or after the origin. */
  pierces(convex: ExactConvex): bool {
    if (convex.isRope) return this.piercesCapsule(convex.a, convex.b, convex.radius);
    const start = convex.localize(this.origin, Vector.scratch());
    const localDirection = convex.inward(this.direction, Vector.scratch());
    const kind = convex.kind;
    const half = convex.half;
    const axis = Vector.scratch().set(0, 1, 0);
    this.enter = -Infinity;
    this.leave = Infinity;
    if (kind === ConvexKind.Plane) {
      this.clip(axis, start.y, localDirection.y, this.rounding);
    } else if (kind === ConvexKind.Hull) {
      for (let i = 0; i < convex.hull.faceCount && this.enter <= this.leave; i++) {
        axis.widen(convex.hull.planes[i]);
        this.clip(axis, convex.heightAbove(i, start), axis.dot(localDirection), convex.roundingOf(i) + this.rounding);
      }
    } else if (kind === ConvexKind.Box) {
      this.clipToSlab(axis, half.y, start, localDirection);
      this.clipToSlab(axis.set(1, 0, 0), half.x, start, localDirection);
      this.clipToSlab(axis.set(0, 0, 1), half.z, start, localDirection);
    } else if (kind === ConvexKind.Cylinder) {
      this.clipToCylinder(axis, half.y, half.x, start, localDirection);
    } else {
      this.intersectCapsule(axis, half.y, convex.radius, start, localDirection);
    }
    convex.outward(this.normal, this.normal);
    if (kind === ConvexKind.Hull && this.enter <= this.leave) this.refineNearEdge(convex, start, localDirection);
    return this.enter <= this.leave;
  }

  /** As `pierces`, for the capsule around a segment. */
  private piercesCapsule(from: Vector, to: Vector, radius: f64): bool {
    const axis = Vector.scratch().setDifference(to, from);
    const half = axis.normalize() / 2;
    const start = Vector.scratch().setDifference(this.origin, from).addScaled(axis, -half);
    this.intersectCapsule(axis, half, radius, start, this.direction);
    return this.enter <= this.leave;
  }

  /** The distance to the true, uninflated surface. */
  get distance(): f64 {
    return min(this.enter + this.leeway, this.leave);
  }

  /** Clips the interval to a half-space, moved out by a margin so that no ray slips between two flush pieces. */
  private clip(normal: Vector, height: f64, rate: f64, margin: f64): void {
    const distance = (margin - height) / rate;
    if (rate > 0) {
      this.leave = min(this.leave, distance);
    } else if (rate === 0) {
      if (height > margin) this.miss();
    } else if (distance > this.enter) {
      this.enter = distance;
      this.leeway = -margin / rate;
      this.normal.copy(normal);
    }
  }

  /** At a sharp edge, the slightest error makes the planes meet well beyond it. So near an edge the vertices decide. */
  private refineNearEdge(hull: ExactConvex, start: Vector, localDirection: Vector): void {
    const tolerance = HULL_ROUNDING * hull.size + 4 * this.rounding;
    const point = Vector.scratch().setBlend(start, 1, localDirection, this.distance);
    let planes = 0;
    for (let i = 0; i < hull.hull.faceCount; i++) planes += <i32>(hull.heightAbove(i, point) > -4 * tolerance);
    const normal = Vector.scratch();
    // The distance to the hull is convex along the line, so Newton's method closes in from one side.
    for (let i = 0; planes > 1 && i < MOST_ADVANCES && this.enter <= this.leave; i++) {
      const gap = signedDistance(hull, point.setBlend(this.origin, 1, this.direction, this.distance), normal);
      if (gap <= tolerance) return;
      const closing = -normal.dot(this.direction);
      this.enter = closing > 0 ? this.distance + (gap - tolerance / 2) / closing : Infinity;
      this.leeway = 0;
      this.normal.copy(normal);
    }
  }

  private miss(): void {
    this.enter = Infinity;
    this.leave = -Infinity;
  }

  /** The same for the slab within `half` of the centre along an axis. */
  @inline
  private clipToSlab(axis: Vector, half: f64, start: Vector, localDirection: Vector): void {
    const rate = axis.dot(localDirection);
    // The side that it enters by.
    const side = -copysign(1.0, rate);
    const height = side * axis.dot(start);
    const speed = abs(rate);
    const reach = half + this.rounding;
    if (speed === 0) {
      if (abs(height) > reach) this.miss();
      return;
    }
    this.leave = min(this.leave, (this.rounding + (height + half)) / speed);
    const distance = (height - half - this.rounding) / speed;
    if (!(distance > this.enter)) return;
    this.enter = distance;
    this.leeway = this.rounding / speed;
    this.normal.setScaled(axis, side);
  }

  private clipToCylinder(axis: Vector, half: f64, radius: f64, start: Vector, localDirection: Vector): void {
    const beside = Vector.scratch().setBlend(start, 1, axis, -axis.dot(start));
    this.intersectSphere(radius, beside, Vector.scratch().setBlend(localDirection, 1, axis, -axis.dot(localDirection)));
    this.clipToSlab(axis, half, start, localDirection);
  }

  /** Works from the closest approach, because the quadratic's discriminant would lose a small sphere far away. */
  private intersectSphere(radius: f64, start: Vector, localDirection: Vector): void {
    const square = localDirection.lengthSquared();
    // Along a cylinder's axis, what is left of the direction is rounding.
    const middle = square > 1e-30 ? -start.dot(localDirection) / square : 0;
    const passing = this.normal.setBlend(start, 1, localDirection, middle);
    const room = radius * radius - passing.lengthSquared();
    if (!(room >= 0)) {
      this.miss();
      return;
    }
    const half = square > 1e-30 ? sqrt(room / square) : Infinity;
    passing.addScaled(localDirection, -half);
    this.leeway = this.rounding;
    this.enter = middle - half - this.leeway;
    this.leave = middle + half;
  }

  /** A capsule is convex, so its interval is the union of the intervals of its cylinder and its two end spheres. */
  private intersectCapsule(axis: Vector, half: f64, radius: f64, start: Vector, localDirection: Vector): void {
    let enter = Infinity;
    let leave = -Infinity;
    for (let i = 0; i < (half > 0 ? 3 : 1); i++) {
      if (i < 2)
        this.intersectSphere(radius, Vector.scratch().setBlend(start, 1, axis, i ? half : -half), localDirection);
      else this.clipToCylinder(axis, half, radius, start, localDirection);
      if (this.enter > this.leave) continue;
      leave = max(leave, this.leave);
      enter = min(enter, this.distance);
    }
    this.leeway = this.rounding;
    this.enter = enter - this.leeway;
    this.leave = leave;
    const point = this.normal.setBlend(start, 1, localDirection, enter);
    point.addScaled(axis, -min(max(point.dot(axis), -half), half));
  }
}

/** The query's ray, in the frame of whatever it is looking at. */
export const ray = scratch<Ray>();
