// Joints under a sudden change of velocity.
import { Pass } from '../../particles/coupling';
import { TICKS_IN_FRAME } from '../../tolerances';
import { world } from '../../world';
import { Assembly } from './assembly';
import { beginPass, solveJoints } from './solver';

/** An impact takes no time, so dampers have no say in it. */
export function beginImpact(assembly: Assembly): void {
  beginPass(assembly, assembly.h > 0 ? assembly.h : world.timeStep / TICKS_IN_FRAME, Pass.Relax);
  for (let i = 0; i < assembly.joints.count; i++) {
    const joint = assembly.joints[i];
    joint.rowCount = joint.firstDamper;
  }
}

/** What the joints passed on was no load to be steadied against. */
export function endImpact(assembly: Assembly): void {
  for (let i = 0; i < assembly.joints.count; i++) assembly.joints[i].earlierImpulse.copy(assembly.joints[i].impulse);
  for (let i = 0; i < assembly.nodes.count; i++) {
    const body = assembly.nodes[i].body;
    body.smoothSpin.copy(body.spin);
    body.isStirred = false;
  }
  assembly.isMeasured = false;
}

/** Shares out a change of velocity that the user has made. */
export function takeUpJolt(assembly: Assembly): void {
  beginImpact(assembly);
  solveJoints(assembly);
  endImpact(assembly);
}
