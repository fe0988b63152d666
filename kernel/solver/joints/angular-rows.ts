// The rows that hold how a joint's second body turns against its first. A rotation is split into a twist about the frames'
// x, and a swing of that axis.
import { Rotation } from '../../core/math/rotation';
import { Vector } from '../../core/math/vector';
import { Joint, RowKind } from '../../state/joint';
import { JointAxis } from '../../state/joint-axis';
import { axisOfFrame, builder } from './row-builder';

export function lockRotation(): void {
  const turn = Rotation.scratch().setInverse(builder.frameA);
  turn.setProduct(builder.frameB, turn);
  builder.lockAll(Vector.scratch().set(turn.x, turn.y, turn.z).scale(copysign(2.0, turn.w)), true);
}

export function addHinge(axis: JointAxis): void {
  const tilt = Vector.scratch().setCross(builder.x, builder.axisOfB);
  if (builder.x.dot(builder.axisOfB) < 0 && tilt.normalize() === 0) tilt.copy(builder.y);
  builder.lock(tilt, builder.y, true);
  builder.lock(tilt, builder.z, true);
  if (!builder.isAhead || axis.isLimited || axis.strength > 0)
    builder.addAxis(axis, twist(axis.coordinate), builder.x, true);
}

export function addBall(joint: Joint): void {
  if (isFinite(joint.swing)) {
    const pivot = Vector.scratch();
    const angle = measureSwing(pivot);
    builder.addRow(RowKind.Limit, joint.swing - angle, pivot, -1, true);
  }
  if (joint.axes[0].isLimited) addTwist(joint.axes[0], 0);
  if (joint.hasSpring && !builder.isAhead) addBallMotor(joint);
}

/** The three angular axes of a general joint. The swing's two are the components of its rotation vector. */
export function addGeneralAngles(joint: Joint): void {
  const first = joint.twistAxis;
  // A third of a turn about (1, 1, 1) takes x to y, and y to z.
  const third = Rotation.scratch().set(0.5, 0.5, 0.5, 0.5);
  for (let i = 0; i < first; i++) {
    builder.frameA.setProduct(builder.frameA, third);
    builder.frameB.setProduct(builder.frameB, third);
  }
  builder.takeAxes();
  const axis = joint.axes[3 + first];
  if (axis.low === 0 && axis.high === 0) lockTwist(axis);
  else addTwist(axis, axis.coordinate);
  const pivot = Vector.scratch();
  const angle = measureSwing(pivot);
  const sideways = Vector.scratch().setCross(pivot, builder.x);
  const around = Vector.scratch().setCross(pivot, builder.axisOfB);
  around.scale(angle > 1e-6 ? angle / max(Math.sin(angle), 0.05 * angle) : 1);
  for (let i = 1; i < 3; i++) {
    const way = i === 1 ? builder.y : builder.z;
    const gradient = Vector.scratch().setBlend(pivot, pivot.dot(way), around, sideways.dot(way));
    builder.addAxis(joint.axes[3 + ((first + i) % 3)], angle * pivot.dot(way), gradient, true);
  }
}

/** Returns the angle of the swing, and sets the unit vector that it is about. */
function measureSwing(pivot: Vector): f64 {
  const sine = pivot.setCross(builder.x, builder.axisOfB).normalize();
  // Of less, only rounding is left to give a direction.
  if (sine < 1e-12) pivot.copy(builder.y);
  return Math.atan2(sine, builder.x.dot(builder.axisOfB));
}

/** The twist has no value at a swing of half a turn, but the quaternion's part that is 0 with it has. */
function lockTwist(axis: JointAxis): void {
  axis.coordinate = axis.speed = 0;
  const turn = Rotation.scratch().setInverse(builder.frameA);
  turn.setProduct(turn, builder.frameB);
  const gradient = Vector.scratch().set(turn.w, turn.z, -turn.y);
  builder.addRow(RowKind.Lock, 2 * turn.x, builder.frameA.apply(gradient, gradient), 1, true);
}

function addTwist(axis: JointAxis, expected: f64): void {
  const gradient = Vector.scratch().copy(builder.x).add(builder.axisOfB);
  builder.addAxis(axis, twist(expected), gradient.scale(1 / max(1 + builder.x.dot(builder.axisOfB), 0.1)), true);
}

/** Brings a hinge's angle up to date without building its rows. */
export function measureAngle(joint: Joint): void {
  const axis = joint.axes[0];
  builder.frameA.setProduct(joint.a.rotation, joint.frameA);
  builder.frameB.setProduct(joint.b.rotation, joint.frameB);
  axis.coordinate = twist(axis.coordinate);
}

/** The twist angle, unwrapped to the whole turn nearest to the expected angle. */
function twist(expected: f64): f64 {
  const turn = Rotation.scratch().setInverse(builder.frameA);
  turn.setProduct(turn, builder.frameB);
  const angle = 2 * Math.atan2(turn.x, turn.w);
  return angle + 2 * Math.PI * nearest((expected - angle) / (2 * Math.PI));
}

/** Three springs on the rotation vector from the target. They share the motor's strength by the torque that each asks for. */
function addBallMotor(joint: Joint): void {
  const turn = Rotation.scratch().setProduct(builder.rotationA, joint.target);
  turn.setInverse(turn.setProduct(turn, joint.frameA));
  const error = turn.setProduct(builder.frameB, turn).toTurn(Vector.scratch());
  const frame = turn.setProduct(builder.rotationB, joint.secondFrame);
  const direction = Vector.scratch();
  let square: f64 = 0;
  for (let i = 1; i <= 3; i++) {
    const axis = joint.axes[i];
    builder.addAxis(axis, error.dot(axisOfFrame(frame, i - 1, direction)), direction, true);
    axis.share = abs(axis.stiffness * axis.coordinate + axis.damping * axis.speed) / axis.strength;
    square += axis.share * axis.share;
  }
  const used = sqrt(square);
  for (let i = 1; i <= 3; i++) {
    const axis = joint.axes[i];
    axis.share = used > 1 ? axis.share / used : axis.share + (1 - used) / sqrt(3.0);
  }
}
