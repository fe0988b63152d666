import { List } from '../core/collections';
import { Rotation } from '../core/math/rotation';
import { across, Vec3, zero } from '../core/math/simd';
import { Vector } from '../core/math/vector';
import { ONE_WAY_COSINE } from '../core/tolerances';
import { Placement } from '../geometry/shapes/placement';
import { Shape } from '../geometry/shapes/shape';
import { Articulation } from './articulation';
import { Collider, ColliderKind } from './collider';
import { Joint } from './joint';
import { freeShare, holdAxes, worldAxis } from './locks';
import { Mass } from './mass';
import { Pair } from './pair';

export enum BodyType {
  Static,
  Kinematic,
  Dynamic,
}

/**
 * Its `position` is its centre of mass. Its inertia is that of the middle principal axis in every direction, with a
 * difference about the two others: A, which differs most, and C.
 */
@shared
@unmanaged
export class Body extends Mass {
  /** The velocity that its contacts are found for. The spare lane holds how fast its spin can move its surface. */
  course: Vec3;
  /** How far it went in the last frame. The spare lane holds how far its turning can have moved its surface. */
  lastShift: Vec3;
  /** How far it turned in the last frame. */
  lastTurn: Vec3;
  /** Its place among the solver bodies while it is awake. Otherwise 0, the solver body that never moves. */
  slot: i32;
  type: i32;
  shape: Shape;
  /** The first `ownedPairs` are those that it is the `owner` of. */
  pairs: List<Pair>;
  ownedPairs: i32;
  /** The least room that its box had to spare, less what it has moved since. */
  boxSlack: f32;
  /** Whether it is dynamic and its moments differ. */
  isAnisotropic: bool;
  /** Whether nothing of it is solid: because it `isMadeSensor`, or all its parts are sensors. */
  sensor: bool;
  /** Whether it has a `surfaceVelocity`, and a `oneWay`. */
  isConveyor: bool;
  isOneWay: bool;
  /** Whether it is dynamic and under a wind, a liquid or a confined drag; and whether this substep's first kick went through drag. */
  isInFluid: bool;
  isDragged: bool;

  @embed spin: Vector;
  @embed rotation: Rotation;
  /** Whether something holds it up, so that it does not follow its acceleration. */
  isSupported: bool;
  hasTarget: bool;
  /** Its velocities are those that took it to its last target, and the next step begins by clearing them. */
  hasArrived: bool;
  /** Whether a force that `isCentral` acts on it. */
  hasCentralForce: bool;
  /** Its contacts have been planned anew since particles were last paired with it. */
  isReplanned: bool;
  /** Whether a rod or a stiff spring holds it. */
  hasRod: bool;
  /** Its velocities may have been changed since the last step. */
  isStirred: bool;
  /** The user has put it somewhere since then. */
  isPlaced: bool;
  /** It is one of the last to move in a pile. */
  isRattling: bool;
  /** It is a sensor or is near one in this frame. */
  isSensed: bool;
  /** Its contacts are found again after every drift of this frame, as a top's must be. */
  renewsContacts: bool;
  articulation: Articulation | null;
  /** The address of the vehicle whose chassis it is, or 0. That file imports this one, so it has no type here. */
  vehicle: usize;
  /** Substeps a second that its island has lately asked for, and has needed for its stacks. */
  substepRate: f32;
  stackRate: f32;
  /** The rate in 1/s at which winds and liquids can change its motion now. */
  fluidRate: f32;
  /** The inverse of the middle moment; 0 unless it is dynamic. */
  inverseMoment: f64;
  /** The rate in 1/s at which its spin decays now. */
  spinDrag: f64;
  /** What forces give at the present state. */
  @embed torque: Vector;
  /** The user's torque, which lasts one step. */
  @embed givenTorque: Vector;
  angularDamping: f64;
  @embed savedRotation: Rotation;
  @embed savedSpin: Vector;

  /**
   * By how much the inverse moments about A and C exceed the middle one, and those axes in the world. Under a lock on rotation,
   * these and `inverseMoment` describe the inverse inertia that the lock leaves it.
   */
  excessA: f64;
  excessC: f64;
  @embed axisA: Vector;
  @embed axisC: Vector;
  /** The principal moments in kg·m², and A and C in the body's own frame. */
  momentA: f64;
  momentB: f64;
  momentC: f64;
  @embed ownAxisA: Vector;
  @embed ownAxisC: Vector;

  volume: f64;
  /** In its own frame: the velocity of its surface, and the unit direction of the side from which it is solid. */
  @embed surfaceVelocity: Vector;
  @embed oneWay: Vector;
  @embed targetRotation: Rotation;
  @embed smoothSpin: Vector;
  joints: List<Joint>;
  /** The colours that its soft joints have taken. */
  jointColors: u64;
  /** Its place in its articulation. */
  node: i32;
  /** 1 + its place among those that have been changed since the last step, or 0. */
  revisedAt: i32;
  /** The last step in which it was moved other than by its velocity: by an edit, or out of an overlap that one left. */
  shiftedIn: i32;
  /** Marks it for whichever pass is running. */
  stamp: u32;
  /** The tree that it is in: whether that of the bodies that can move. */
  isInMovingTree: bool;
  /** Whether it pulls under gravitation even when it is not dynamic. */
  isWeighed: bool;
  isMadeSensor: bool;
  /** The same for the character whose capsule it is. */
  character: usize;

  get isDynamic(): bool {
    return this.type === BodyType.Dynamic;
  }

  stops(other: Collider): bool {
    return !this.sensor && this.meets(other);
  }

  /** Whether it, or any part of it, is a sensor. */
  get senses(): bool {
    return this.sensor || this.shape.sensor !== null;
  }

  /** The number of the surface of one of its pieces. */
  surfaceAt(piece: i32): i32 {
    const own = this.shape.hasSurfaces && piece >= 0 ? this.shape.parts[piece].surface : 0;
    return own !== 0 ? own : this.surface;
  }

  get isAwake(): bool {
    return this.slot > 0;
  }

  get rotationLocks(): i32 {
    return this.locks >> 3;
  }

  /** Clears its velocities along and about the locked axes. */
  holdLocks(): void {
    if (this.locks === 0) return;
    holdAxes(this.positionLocks, this.velocity);
    holdAxes(this.rotationLocks, this.spin);
  }

  /** Brings the principal axes up to date with the rotation. */
  orient(): void {
    if (!this.isAnisotropic) return;
    if (this.rotationLocks !== 0) {
      this.constrainInertia();
      return;
    }
    this.rotation.apply(this.ownAxisA, this.axisA);
    this.rotation.apply(this.ownAxisC, this.axisC);
  }

  /** Inverts the block of the inertia tensor that belongs to the one or two free axes. A is the odd one out. */
  private constrainInertia(): void {
    const locks = this.rotationLocks;
    const odd = ctz(popcnt(locks) === 1 ? locks : ~locks);
    const momentum = Vector.scratch();
    worldAxis(odd, this.axisA);
    if (popcnt(locks) === 2) {
      this.inverseMoment = this.excessC = 0;
      this.excessA = 1 / this.axisA.dot(this.momentumAt(this.rotation, this.axisA, momentum));
      return;
    }
    const u = worldAxis(odd + 1, Vector.scratch());
    const v = worldAxis(odd + 2, Vector.scratch());
    const uu = u.dot(this.momentumAt(this.rotation, u, momentum));
    const uv = v.dot(momentum);
    const vv = v.dot(this.momentumAt(this.rotation, v, momentum));
    const larger = (uu + vv + sqrt((uu - vv) * (uu - vv) + 4 * uv * uv)) / 2;
    const smaller = max((uu * vv - uv * uv) / larger, min(this.momentA, min(this.momentB, this.momentC)));
    this.inverseMoment = 1 / larger;
    this.excessA = -this.inverseMoment;
    this.excessC = 1 / smaller - this.inverseMoment;
    if (uu > vv) this.axisC.setBlend(u, uv, v, smaller - uu).normalize();
    else this.axisC.setBlend(u, smaller - vv, v, uv).normalize();
  }

  /** Its angular momentum at a rotation and a spin, whatever is locked. */
  momentumAt(rotation: Rotation, spin: Vector, out: Vector): Vector {
    const own = rotation.undo(spin, Vector.scratch());
    out.setBlend(own, this.momentB, this.ownAxisA, (this.momentA - this.momentB) * this.ownAxisA.dot(own));
    return rotation.apply(out.addScaled(this.ownAxisC, (this.momentC - this.momentB) * this.ownAxisC.dot(own)), out);
  }

  /** The spin that an angular momentum gives. `out` may be the argument. */
  spinFrom(momentum: Vector, out: Vector): Vector {
    return this.scaleByAxis(momentum, this.inverseMoment, this.excessA, this.excessC, out);
  }

  momentumFrom(spin: Vector, out: Vector): Vector {
    if (this.rotationLocks !== 0) return this.momentumAt(this.rotation, spin, out);
    return this.scaleByAxis(spin, this.momentB, this.momentA - this.momentB, this.momentC - this.momentB, out);
  }

  private scaleByAxis(v: Vector, all: f64, moreOnA: f64, moreOnC: f64, out: Vector): Vector {
    if (!this.isAnisotropic) return out.setScaled(v, all);
    const alongC = moreOnC * this.axisC.dot(v);
    return out.setBlend(v, all, this.axisA, moreOnA * this.axisA.dot(v)).addScaled(this.axisC, alongC);
  }

  /** Of the point at the end of an arm from its centre. */
  velocityAt(arm: Vector, out: Vector): Vector {
    return out.copy(this.velocity).addCross(this.spin, arm, 1);
  }

  /** What its surface adds to that, in the world. Friction feels it, but it moves only along the surface. */
  slideAcross(normal: Vec3): Vec3 {
    if (!this.isConveyor) return zero();
    return across(this.rotation.apply(this.surfaceVelocity, Vector.scratch()).narrow(), normal);
  }

  /** Whether it is solid to something that it would push along this direction. */
  isSolidTowards(normal: Vec3): bool {
    return !this.isOneWay || this.rotation.apply(this.oneWay, Vector.scratch()).dotNarrow(normal) > ONE_WAY_COSINE;
  }

  push(arm: Vector, impulse: Vector, factor: f64): void {
    if (!this.isDynamic) return;
    this.velocity.addScaled(impulse, factor * this.inverseMass);
    const moment = Vector.scratch().setCross(arm, impulse);
    this.spin.addScaled(this.spinFrom(moment, moment), factor);
    this.holdLocks();
  }

  /** The speed along a unit direction that a unit impulse that way adds at the end of an arm. */
  inverseMassAlong(arm: Vector, direction: Vector): f64 {
    const lever = Vector.scratch().setCross(arm, direction);
    return (
      this.inverseMass * freeShare(this.positionLocks, direction.narrow()) +
      lever.dot(this.spinFrom(lever, Vector.scratch()))
    );
  }

  /** No less than that in any direction. */
  maxInverseMass(arm: Vector): f64 {
    const square = arm.lengthSquared();
    const even = this.inverseMass + square * this.inverseMoment;
    if (!this.isAnisotropic) return even;
    const alongA = arm.dot(this.axisA);
    const alongC = arm.dot(this.axisC);
    return even + max(this.excessA, 0) * (square - alongA * alongA) + max(this.excessC, 0) * (square - alongC * alongC);
  }

  /** The angular acceleration with which a unit of force at the end of an arm turns it back from a radian's tilt. */
  tiltRate(arm: Vector): f64 {
    const length = arm.length();
    return length > 0 ? max(this.maxInverseMass(arm) - this.inverseMass, 0) / length : 0;
  }

  /** Sets a placement to the body as seen from a point of the world. */
  seenFrom(viewer: Vector, out: Placement): Placement {
    return out.set(this.shape, Vector.scratch().setDifference(this.position, viewer), this.rotation);
  }
}

/** The static body that a joint to the world is joined to. */
export const nobody = persistent<Body>();

export function kineticEnergyOf(mass: Mass): f64 {
  const body = changetype<Body>(mass);
  const turning = mass.kind === ColliderKind.Body ? body.spin.dot(body.momentumFrom(body.spin, Vector.scratch())) : 0;
  return (mass.mass * mass.velocity.lengthSquared() + turning) / 2;
}
