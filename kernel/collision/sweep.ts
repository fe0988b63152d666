// Two shapes in motion, as seen from the centre of the first.
import { Rotation } from '../math/rotation';
import { cross, dot, length, minus, plus, plusScaled, scaled, splat, Vec3, wOf, xyz, zero } from '../math/simd';
import { Vector } from '../math/vector';
import { List } from '../memory/collections';
import { Placement } from '../shapes/placement';
import { Shape } from '../shapes/shape';
import { Solid } from '../shapes/solid';
import { PRECISION } from '../tolerances';
import { separation, separationAlong } from './separation';
import { Tangent, tangentAt } from './surface';

const MOST_ADVANCES = 32;

export const placedA = changetype<Placement>(memory.data(offsetof<Placement>(), 16));
export const placedB = changetype<Placement>(memory.data(offsetof<Placement>(), 16));
export const solidA = changetype<Solid>(memory.data(offsetof<Solid>(), 16));
export const solidB = changetype<Solid>(memory.data(offsetof<Solid>(), 16));

@unmanaged
class Sweep {
  /** The spins that move each one's surface, times the radius that holds it. */
  sweepA: Vec3;
  sweepB: Vec3;
  /** The plane between the two pieces at `time`. */
  parting: Tangent;
  /** Of the second's centre, at time 0. */
  @embed offset: Vector;
  @embed velocity: Vector;
  @embed acceleration: Vector;
  @embed rotationA: Rotation;
  @embed rotationB: Rotation;
  @embed spinA: Vector;
  @embed spinB: Vector;
  /** Where that centre is at `time`, which is when the placements stand. */
  @embed reached: Vector;
  time: f64;
  end: f64;
  shapeA: Shape;
  shapeB: Shape;
  pieceA: i32;
  pieceB: i32;
  size: f32;
  /** The narrow phase has found an impact, past which the path means nothing. */
  hasHardHit: bool;
  /** Counts the planes found, as a measure of work. */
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

  /** Takes a piece of each at a time, and finds the plane between them. */
  choose(pieceA: i32, pieceB: i32, time: f64, guess: Vec3): void {
    this.effort++;
    this.pieceA = pieceA;
    this.pieceB = pieceB;
    if (time !== this.time) this.place(time);
    this.parting = separation(placedA.piece(pieceA, solidA), placedB.piece(pieceB, solidB), this.size, guess);
  }

  /** A quick test, on the plane that is nearest to the first piece's centre, of whether two may come within a margin. */
  mayMeet(pieceA: i32, pieceB: i32, time: f64, margin: f32): bool {
    if (time !== this.time) this.place(time);
    placedA.piece(pieceA, solidA);
    this.parting = separationAlong(solidA, solidB, xyz(tangentAt(placedB.piece(pieceB, solidB), solidA.origin)));
    return wOf(this.parting) - max(this.closing(), 0) * (this.end - time) <= margin;
  }

  /** No less than the mean speed at which the gap along the plane's normal closes from now to the end. */
  closing(): f64 {
    const normal = this.parting;
    const direction = Vector.scratch().widen(normal);
    const gaining = direction.dot(this.acceleration);
    const linear = direction.dot(this.velocity) + gaining * this.time + (max(gaining, 0) * (this.end - this.time)) / 2;
    return linear + length(cross(this.sweepA, normal)) + length(cross(this.sweepB, normal));
  }

  /**
   * Goes on until the pieces' gap is down to `goal`, and returns whether it gets there. If not, it stops at a plane that
   * they do not cross. No step can carry them past a touch (Mirtich's conservative advancement).
   */
  advance(goal: f32): bool {
    for (let i = 0; i < MOST_ADVANCES; i++) {
      const gap = wOf(this.parting) - goal;
      if (gap <= PRECISION * this.size) break;
      const closing = this.closing();
      if (!(closing * (this.end - this.time) > gap)) return false;
      // Stopping just short keeps rounding from carrying a point through a triangle.
      const step = (gap - 0.5 * PRECISION * this.size - 1e-6 * gap) / closing;
      this.choose(this.pieceA, this.pieceB, this.time + step, xyz(this.parting));
    }
    return true;
  }

  /**
   * A ball that skims an edge comes within rounding of it well before it is nearest, at a plane that would kick it. If
   * it goes no deeper than `slop`, a later plane that it does not cross is taken instead.
   */
  skim(slop: f32): void {
    const closing = this.closing();
    const speed = this.velocity.length();
    if (!(closing > 1e-4 * speed && closing < 0.1 * speed)) return;
    const time = this.time;
    this.choose(
      this.pieceA,
      this.pieceB,
      min(time + max<f32>(wOf(this.parting) + slop, 0) / closing, this.end),
      zero(),
    );
    if (this.closing() > 0.99 * closing || wOf(this.parting) < -slop / 2)
      this.choose(this.pieceA, this.pieceB, time, zero());
  }

  /** How far the second's centre moves from `time` to the end. */
  private move(): Vec3 {
    const left = this.end - this.time;
    const mean = Vector.scratch().setBlend(this.velocity, 1, this.acceleration, this.time + left / 2);
    return mean.scale(left).narrow();
  }

  /** What turning and swerving can add to the reach of a piece of the first at a distance from the second's centre. */
  private slack(margin: f32): Vec3 {
    const left = <f32>(this.end - this.time);
    const turningA = min<f32>(length(this.sweepA) * left, this.shapeA.reach * 2);
    const turningB = min<f32>(length(this.sweepB) * left, this.shapeB.reach * 2);
    return splat(margin + turningA + turningB + (<f32>this.acceleration.length() * left * left) / 8);
  }

  /** The pieces of the first that may come within a margin of the second. */
  piecesOfA(margin: f32): List<usize> {
    const shape = this.shapeB;
    if (!this.shapeA.tree || shape.isPlane) return placedA.piecesNear(placedA.origin, splat(this.shapeA.reach));
    const move = scaled(this.move(), 0.5);
    const half = plus(plus(placedB.outwardExtents(shape.half), f32x4.abs(move)), this.slack(margin));
    return placedA.piecesNear(plus(placedB.locate(shape.middle), move), half);
  }

  /** The pieces of the second that may come within a margin of one of the first's. */
  piecesOfB(pieceA: i32, time: f64, margin: f32): List<usize> {
    if (!this.shapeB.tree) return placedB.piecesNear(placedB.origin, placedB.origin);
    if (time !== this.time) this.place(time);
    const solid = placedA.piece(pieceA, solidA);
    const move = scaled(this.move(), 0.5);
    return placedB.piecesNear(
      minus(solid.origin, move),
      plus(plus(solid.extents(), f32x4.abs(move)), this.slack(margin)),
    );
  }

  /**
   * Whether the pieces only brush each other's edge: pressed together by `slop`, they would slip free another way. A
   * box that slides over flush tiles does that to the side of each.
   */
  brushes(slop: f32): bool {
    const origin = solidA.origin;
    solidA.origin = plusScaled(origin, this.parting, -wOf(this.parting) - slop);
    const pressed = separation(solidA, solidB, this.size, zero());
    solidA.origin = origin;
    return wOf(pressed) > slop * -0.5 && dot(pressed, this.parting) < 0.9;
  }
}

export const sweep = changetype<Sweep>(memory.data(offsetof<Sweep>(), 16));
