import { delist, enlist, Records, strideOf } from '../core/collections';
import { allocate, release } from '../core/heap';
import { Rotation } from '../core/math/rotation';
import { Vector } from '../core/math/vector';
import { wake } from '../detect/wake';
import { dissolve } from '../solver/joints/articulations';
import { axisOfFrame } from '../solver/joints/row-builder';
import { Body, nobody } from '../state/body';
import { axisCountOf, Joint, JointKind, mostRowsOf, Row } from '../state/joint';
import { JointAxis } from '../state/joint-axis';
import { noteRevised } from '../state/rigid-system';
import { world } from '../state/world';
import { reviseBody } from './bodies';

/** A null body stands for the world. `reviseJoint` must follow. */
export function addJoint(kind: i32, a: Body | null, b: Body | null): Joint {
  const axisBytes = <usize>axisCountOf(kind) * strideOf<JointAxis>();
  const block = allocate(axisBytes + <usize>mostRowsOf(kind) * strideOf<Row>());
  // All that can run out of memory comes first.
  makeRoom(a);
  makeRoom(b);
  const joint = enlist(world.joints);
  joint.kind = kind;
  joint.axes = changetype<Records<JointAxis>>(block);
  joint.rows = changetype<Records<Row>>(block + axisBytes);
  joint.a = a ? a : nobody;
  joint.b = b ? b : nobody;
  if (a) joint.indexInA = enter(a, joint);
  if (b) joint.indexInB = enter(b, joint);
  return joint;
}

export function axisAt(joint: Joint, index: i32): JointAxis {
  return joint.axes[index];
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
  joint.hasMotor = joint.hasSpring = joint.isRunning = false;
  for (let i = 0; i < joint.axisCount; i++) {
    const axis = joint.axes[i];
    axis.share = 1;
    if (axis.strength === 0) continue;
    joint.hasMotor = true;
    if (axis.isSpring) joint.hasSpring = true;
    if (axis.isSpring && axis.inertia === 0) joint.tunedMass = 0;
    if (axis.motorSpeed !== 0) joint.isRunning = true;
  }
  joint.isPlainBall =
    joint.kind === JointKind.Ball && !joint.axes[0].isLimited && !isFinite(joint.swing) && !joint.hasSpring;
  const articulation = (joint.a.isDynamic ? joint.a : joint.b).articulation;
  // A motor or a lock is more than the soft solver may take, and a chain's joint is to break at its exact load.
  if (articulation !== null && joint.mayBreak && !articulation.isLargeNet) articulation.isHung = false;
  if (articulation !== null && (joint.hasMotor || joint.axes[0].isLocked))
    articulation.isHung = articulation.isLimp = articulation.isSoft = false;
  if (articulation !== null && joint.hasSpring) articulation.isTuned = false;
  wake(joint.a);
  wake(joint.b);
  joint.a.stillTime = joint.b.stillTime = 0;
}

/** Takes in a change of its limits that may leave it outside them. */
export function disturbJoint(joint: Joint): void {
  const body = joint.a.isDynamic ? joint.a : joint.b;
  if (body.articulation) noteRevised(body);
}

/** Turns the wheel with its axle, spin and all. Left to the joint, the wheel's gyroscopic torque would jolt the chassis. */
export function steerWheel(joint: Joint, steering: f64): void {
  const wheel = joint.b;
  const axis = axisOfFrame(joint.secondFrame, 0, Vector.scratch());
  const turn = Rotation.scratch()
    .set(0, 0, 0, 1)
    .turn(joint.a.rotation.apply(axis, axis), steering - joint.steering);
  joint.steering = steering;
  if (!wheel.isDynamic) return;
  wheel.rotation.setProduct(turn, wheel.rotation);
  turn.apply(wheel.spin.subtract(joint.a.spin), wheel.spin).add(joint.a.spin);
  wheel.orient();
  wheel.boxSlack = 0;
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
  release(joint.axes);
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
