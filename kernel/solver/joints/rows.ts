// The constraint rows of each kind of joint.

import { copyRecord, Records } from '../../core/collections';
import { Rotation } from '../../core/math/rotation';
import { Vector } from '../../core/math/vector';
import { Joint, JointKind, MOST_ROWS, Row } from '../../state/joint';
import { addBall, addGeneralAngles, addHinge, lockRotation } from './angular-rows';
import { updateDampers } from './geometric-stiffness';
import { axisOfFrame, builder } from './row-builder';
import { addGear, addPulley } from './transmissions';

function begin(joint: Joint, rotationA: Rotation, rotationB: Rotation, time: f64): void {
  builder.joint = joint;
  builder.count = 0;
  rotationA.apply(joint.anchorA, builder.armA);
  rotationB.apply(joint.anchorB, builder.armB);
  lineOf(joint, builder.armA, builder.armB, builder.line);
  if (time !== 0) builder.line.addScaled(joint.b.velocity, time).addScaled(joint.a.velocity, -time);

  if (joint.kind === JointKind.Distance || joint.kind === JointKind.Pulley || joint.isPlainBall) return;
  builder.rotationA = rotationA;
  builder.rotationB = rotationB;
  builder.frameA.copy(joint.frameA);
  if (joint.steering !== 0) builder.frameA.turn(axisOfFrame(joint.secondFrame, 0, Vector.scratch()), joint.steering);
  builder.frameA.setProduct(rotationA, builder.frameA);
  builder.frameB.setProduct(rotationB, joint.frameB);
  builder.takeAxes();
}

/** Builds a joint's rows for its bodies' current poses. */
export function measureJoint(joint: Joint, h: f64): void {
  builder.isAhead = false;
  builder.h = h;
  begin(joint, joint.a.rotation, joint.b.rotation, 0);
  joint.armB.copy(builder.armB);
  joint.line.copy(builder.line);
  if (!joint.broken) addRows(joint);
  joint.armA.copy(builder.armA);
  joint.rowCount = joint.firstDamper = builder.count;
  joint.dampedLoad = 0;
  if (!joint.broken && h > 0) updateDampers(joint, joint.load, h);
}

/** Finds only its arms and the line between its anchors, which is all that the soft solver needs of a pivot. */
export function measureAnchors(joint: Joint): void {
  const armA = joint.a.rotation.apply(joint.anchorA, joint.armA);
  const armB = joint.b.rotation.apply(joint.anchorB, joint.armB);
  lineOf(joint, armA, armB, joint.line);
}

function lineOf(joint: Joint, armA: Vector, armB: Vector, out: Vector): void {
  out.setDifference(joint.b.position, joint.a.position).add(armB).subtract(armA);
}

/** Sets each row's `errorAhead` to the error that a drift to these rotations would leave. */
export function predictJoint(joint: Joint, rotationA: Rotation, rotationB: Rotation, h: f64): void {
  builder.isAhead = true;
  builder.h = h;
  begin(joint, rotationA, rotationB, h);
  if (!joint.broken) addRows(joint);
}

/** Updates its axes' coordinates and speeds, for the TypeScript layer to read. */
export function surveyJoint(joint: Joint): void {
  const copy = scratch<Joint>();
  copyRecord(copy, joint);
  copy.rows = scratch<Records<Row>>(MOST_ROWS * offsetof<Row>() + MOST_ROWS * 15);
  measureJoint(copy, 0);
}

function addRows(joint: Joint): void {
  const kind = joint.kind;
  const line = builder.line;
  const axis = joint.axes[0];
  if (kind === JointKind.Ball || kind === JointKind.Hinge || kind === JointKind.Fixed) {
    builder.lockAll(line, false);
    if (kind === JointKind.Fixed) lockRotation();
    else if (kind === JointKind.Hinge) addHinge(axis);
    else addBall(joint);
  } else if (kind === JointKind.Distance) {
    const direction = Vector.scratch().copy(line);
    const length = direction.normalize();
    if (length === 0) direction.set(0, 1, 0);
    builder.addAxis(axis, length, direction, false);
  } else if (kind === JointKind.Gear) {
    addGear(joint);
  } else if (kind === JointKind.Pulley) {
    addPulley(joint);
  } else {
    addSliding(joint);
  }
}

/** The axes of sliding turn with body A, so A's arm extends to B's anchor. */
function addSliding(joint: Joint): void {
  const line = builder.line;
  const direction = Vector.scratch();
  builder.armA.add(line);
  if (joint.kind === JointKind.General) {
    for (let i = 0; i < 3; i++)
      builder.addAxis(joint.axes[i], line.dot(axisOfFrame(builder.frameA, i, direction)), direction, false);
    addGeneralAngles(joint);
    return;
  }
  const isWheel = joint.kind === JointKind.Wheel;
  const frame = isWheel ? Rotation.scratch().setProduct(builder.rotationA, joint.secondFrame) : builder.frameA;
  builder.lock(line, axisOfFrame(frame, 1, direction), false);
  builder.lock(line, axisOfFrame(frame, 2, direction), false);
  if (isWheel) addHinge(joint.axes[0]);
  else lockRotation();
  builder.addAxis(joint.axes[isWheel ? 1 : 0], line.dot(axisOfFrame(frame, 0, direction)), direction, false);
}
