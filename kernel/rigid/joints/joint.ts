import { Rotation } from '../../math/rotation';
import { Six } from '../../math/six';
import { Vector } from '../../math/vector';
import { delist, enlist, Records, strideOf } from '../../memory/collections';
import { allocate, release } from '../../memory/heap';
import { world } from '../../world';
import { Body, nobody } from '../body';
import { noteRevised, reviseBody } from '../edits';
import { wake } from '../sleep';
import { dissolve } from './assembly';
import { Block } from './matrix';

export enum JointKind {
  Ball,
  Hinge,
  Slider,
  Fixed,
  Distance,
}

export enum RowKind {
  /** Its error is held at 0. */
  Lock,
  /** Its error is held at 0 or more. */
  Limit,
  Motor,
  Damper,
}

/** One freedom that a joint takes away or resists. Its speed is a · (the first body's velocities) + b · (the second's). */
@unmanaged
export class Row {
  @embed a: Six;
  @embed b: Six;
  kind: RowKind;
  /** Whether it is in the matrix. If not, its impulse stays at a bound. */
  isHeld: bool;
  /** Now, and after the drift at the present velocities. A motor's or a damper's holds the speed that it asks for. */
  error: f64;
  errorAhead: f64;
  /** The impulse that a unit of speed asks for. */
  firmness: f64;
  /** In this pass: what it should give, and what the velocities have had. */
  impulse: f64;
  applied: f64;
  /** The speed that it has too much. */
  excess: f64;
}

export const MOST_ROWS = 12;

@shared
@unmanaged
export class Joint {
  kind: i32;
  index: i32;
  a: Body;
  b: Body;
  /** Its places in the lists of their joints. */
  indexInA: i32;
  indexInB: i32;
  /** In each body's own frame, about its centre of mass. A frame's x is the joint's axis. */
  @embed anchorA: Vector;
  @embed anchorB: Vector;
  @embed frameA: Rotation;
  @embed frameB: Rotation;
  /** Of its coordinate: an angle, an offset or a length. */
  low: f64;
  high: f64;
  swing: f64;
  motorSpeed: f64;
  /** 0 for no motor. */
  motorStrength: f64;
  breakForce: f64;
  breakTorque: f64;
  collide: bool;
  broken: bool;

  /** When last measured. An angle counts whole turns. */
  coordinate: f64;
  savedCoordinate: f64;
  speed: f64;
  /** On `b` about its anchor: the mean over the last frame, and as impulses so far in this one. */
  @embed force: Vector;
  @embed torque: Vector;
  @embed impulse: Vector;
  @embed angularImpulse: Vector;
  /** The impulse as the substep found it; the size of the force in the last substep, and that which its dampers are for. */
  @embed earlierImpulse: Vector;
  load: f64;
  steadiedLoad: f64;
  /** From each centre to its anchor, and from the first anchor to the second, when last measured. */
  @embed line: Vector;
  @embed armA: Vector;
  @embed armB: Vector;

  rows: Records<Row>;
  rowCount: i32;
  firstDamper: i32;
  /** Its part of the matrix between its two bodies, if both are dynamic. */
  block: Block | null;

  other(body: Body): Body {
    return body === this.a ? this.b : this.a;
  }

  restore(): void {
    if (this.a.isAwake || this.b.isAwake) this.coordinate = this.savedCoordinate;
    this.broken = false;
    this.load = 0;
    this.forgetImpulses();
  }

  forgetImpulses(): void {
    this.impulse.clear();
    this.earlierImpulse.clear();
    this.angularImpulse.clear();
  }
}

/** A null body stands for the world. `reviseJoint` must follow. */
export function addJoint(a: Body | null, b: Body | null): Joint {
  const rows = changetype<Records<Row>>(allocate(<u64>MOST_ROWS * strideOf<Row>()));
  // All that can run out of memory comes first.
  makeRoom(a);
  makeRoom(b);
  const joint = enlist(world.joints);
  joint.rows = rows;
  joint.a = a ? a : nobody;
  joint.b = b ? b : nobody;
  if (a) joint.indexInA = enter(a, joint);
  if (b) joint.indexInB = enter(b, joint);
  return joint;
}

function makeRoom(body: Body | null): void {
  if (!body) return;
  body.joints.reserve(body.joints.count + 1);
  loosenBody(body);
}

function enter(body: Body, joint: Joint): i32 {
  body.joints.push(joint);
  return body.joints.count - 1;
}

/** Takes in a change of its limits or motor. */
export function stirJoint(joint: Joint): void {
  joint.rowCount = 0;
  wake(joint.a);
  wake(joint.b);
  joint.a.stillTime = joint.b.stillTime = 0;
}

/** Takes in a change of whether its bodies may collide. */
export function reviseJoint(joint: Joint): void {
  stirJoint(joint);
  const body = joint.b.isDynamic || joint.a === nobody ? joint.b : joint.a;
  reviseBody(body);
}

export function removeJoint(joint: Joint): void {
  reviseJoint(joint);
  if (joint.a !== nobody) leave(joint.a, joint.indexInA);
  if (joint.b !== nobody) leave(joint.b, joint.indexInB);
  release(joint.rows);
  loosen(joint);
  delist(world.joints, joint);
}

export function loosen(joint: Joint): void {
  loosenBody(joint.a);
  loosenBody(joint.b);
}

function loosenBody(body: Body): void {
  dissolve(body);
  if (body.isDynamic) noteRevised(body);
}

function leave(body: Body, index: i32): void {
  const moved = body.joints.swapRemove(index);
  if (moved.a === body) moved.indexInA = index;
  else moved.indexInB = index;
}
