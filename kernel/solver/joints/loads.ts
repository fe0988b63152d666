// Joint reaction forces: for the user to read, for breaking, and for sizing the dampers.

import { JOINT_SAG } from '../../core/tolerances';
import { Articulation } from '../../state/articulation';
import { Body } from '../../state/body';
import { Joint } from '../../state/joint';
import { rigid } from '../../state/rigid-system';
import { EventKind, report, world } from '../../state/world';
import { JOINT_COMPLIANCE } from './compliance';
import { filterSpin } from './geometric-stiffness';
import { workOfSprings } from './springs';

/** An impact's impulse is averaged over the frame, whatever the substep. Returns whether the joint broke now. */
export function breakIfOverloaded(joint: Joint): bool {
  const frame = rigid.frameEnd - rigid.frameStart;
  const isOverloaded =
    joint.impulse.length() > joint.breakForce * frame || joint.angularImpulse.length() > joint.breakTorque * frame;
  if (joint.broken || !isOverloaded) return false;
  joint.broken = rigid.hasBrokenJoint = true;
  return true;
}

export function reportBrokenJoints(): void {
  for (let i = 0; i < world.joints.count && rigid.hasBrokenJoint; i++)
    if (world.joints[i].broken) report(EventKind.Break, world.joints[i], 0);
  rigid.hasBrokenJoint = false;
}

export function endSubstep(articulation: Articulation, h: f64): void {
  for (let i = 0; i < articulation.nodes.count; i++) filterSpin(articulation.nodes[i].body);
  for (let i = 0; i < articulation.joints.count; i++) {
    const joint = articulation.joints[i];
    joint.load = joint.impulse.distanceTo(joint.previousImpulse) / h;
    joint.previousImpulse.copy(joint.impulse);
    const driven = joint.b.isDynamic ? joint.b : joint.a;
    if (joint.hasSpring) driven.outsideWork += <f32>workOfSprings(joint);
    if (breakIfOverloaded(joint)) articulation.isMeasured = false;
  }
}

export function recordForces(articulation: Articulation): void {
  articulation.touches = false;
  for (let i = 0; i < articulation.nodes.count; i++)
    if (bearsContact(articulation.nodes[i].body)) articulation.touches = true;
  const frame = rigid.frameEnd - rigid.frameStart;
  for (let i = 0; i < articulation.joints.count; i++) {
    const joint = articulation.joints[i];
    joint.force.setScaled(joint.impulse, 1 / frame);
    joint.torque.setScaled(joint.angularImpulse, 1 / frame);
    joint.forgetImpulses();
    if (articulation.isHung) noteSag(articulation, joint);
  }
}

/** Reports the substep rate at which a joint of a net or a chain would give by no more than `JOINT_SAG`. Bends add up along it. */
function noteSag(articulation: Articulation, joint: Joint): void {
  let sag = joint.isPlainBall
    ? 0
    : joint.torque.length() * (joint.a.inverseMoment + joint.b.inverseMoment) * articulation.nodes.count;
  // The soft solver reports the rest itself.
  if (!articulation.isSoft) {
    joint.softForce = joint.preload = joint.force.narrow();
    sag = max(sag, (joint.force.length() * (joint.a.inverseMass + joint.b.inverseMass)) / sizeOfJoint(joint));
  }
  articulation.neededRateSquare = max(articulation.neededRateSquare, (JOINT_COMPLIANCE / JOINT_SAG) * <f32>sag);
}

export function bearsContact(body: Body): bool {
  for (let i = 0; i < body.pairs.count; i++) if (body.pairs[i].load > 0) return true;
  return false;
}

/** The longest arm on a dynamic body, but no less than half such a body's thickness. */
export function sizeOfJoint(joint: Joint): f32 {
  const ofA: f32 = joint.a.isDynamic ? max(<f32>joint.armA.length(), joint.a.shape.thickness / 2) : 0;
  return max<f32>(ofA, joint.b.isDynamic ? max(<f32>joint.armB.length(), joint.b.shape.thickness / 2) : 0);
}
