// What the joints carry: for the user to read, to break by, and to be steadied against.
import { EventKind, report } from '../../world';
import { isPressed, rigid } from '../system';
import { Assembly } from './assembly';
import { smoothen } from './quiver';

/** Breaks the joints that have carried more than they can. A blow counts as spread over the frame, whatever the substep. */
export function endSubstep(assembly: Assembly, h: f64): void {
  for (let i = 0; i < assembly.nodes.count; i++) smoothen(assembly.nodes[i].body);
  const frame = rigid.frameEnd - rigid.frameStart;
  for (let i = 0; i < assembly.joints.count; i++) {
    const joint = assembly.joints[i];
    joint.load = joint.impulse.distanceTo(joint.earlierImpulse) / h;
    joint.earlierImpulse.copy(joint.impulse);
    const isOverloaded =
      joint.impulse.length() > joint.breakForce * frame || joint.angularImpulse.length() > joint.breakTorque * frame;
    if (joint.broken || !isOverloaded) continue;
    joint.broken = true;
    assembly.isMeasured = false;
    report(EventKind.Break, joint, 0);
  }
}

export function recordForces(assembly: Assembly): void {
  assembly.touches = false;
  for (let i = 0; i < assembly.nodes.count; i++) if (isPressed(assembly.nodes[i].body)) assembly.touches = true;
  const frame = rigid.frameEnd - rigid.frameStart;
  for (let i = 0; i < assembly.joints.count; i++) {
    const joint = assembly.joints[i];
    joint.force.setScaled(joint.impulse, 1 / frame);
    joint.torque.setScaled(joint.angularImpulse, 1 / frame);
    joint.forgetImpulses();
  }
}
