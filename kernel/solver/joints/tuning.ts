// Finds the inertia that each position motor moves, which turns a frequency and a damping ratio into gains. It is that of
// the whole mechanism, through levers and gears, with its other position motors held. It is found anew only when the
// mechanism or its mass changes, so that the spring keeps its stiffness as the pose changes.
import { Records } from '../../core/collections';
import { Rotation } from '../../core/math/rotation';
import { Vector } from '../../core/math/vector';
import { Articulation } from '../../state/articulation';
import { Joint, JointKind, Row, RowKind } from '../../state/joint';
import { JointAxis } from '../../state/joint-axis';
import { world } from '../../state/world';
import { substitute } from './matrix';
import { inverseMassOf, rigidPenalty } from './penalty';
import { axisOfFrame } from './row-builder';
import { buildMatrix, measure } from './solver';

/** Before a step, for an articulation that has its matrix. */
export function tuneSprings(articulation: Articulation): void {
  articulation.isTuned = true;
  const joints = articulation.joints;
  let mass: f64 = 0;
  for (let i = 0; i < articulation.nodes.count; i++) mass += articulation.nodes[i].body.mass;
  let isStale = false;
  for (let i = 0; i < joints.count; i++) {
    const joint = joints[i];
    if (!joint.hasSpring || abs(joint.tunedMass - mass) <= 1e-9 * mass) continue;
    for (let k = 0; k < joint.axisCount; k++) joint.axes[k].inertia = 0;
    if (joint.kind === JointKind.Wheel) joint.axes[1].inertia = sprungMass(joint);
    joint.tunedMass = mass;
    isStale = true;
  }
  if (!isStale) return;
  // Two motors may drive one motion. Each would then hold the other still, so those are found with none held.
  if (!findInertias(articulation, true)) findInertias(articulation, false);
  let springs = 0;
  for (let i = 0; i < joints.count; i++) if (joints[i].hasSpring) springs++;
  for (let i = 0; i < joints.count && springs > 1; i++) if (joints[i].kind === JointKind.Ball) evenOut(joints[i].axes);
}

/** A straight limb has next to no inertia about its length, but once it has bent it needs as strong a motor there as across. */
function evenOut(axes: Records<JointAxis>): void {
  const most = max(axes[1].inertia, max(axes[2].inertia, axes[3].inertia));
  for (let i = 1; i <= 3; i++) axes[i].inertia = most;
}

/** A wheel is taken to stand on the ground, and to bear an equal share of its chassis. */
function sprungMass(joint: Joint): f64 {
  const chassis = joint.a;
  if (!chassis.isDynamic) return joint.b.mass;
  let wheels: f64 = 0;
  for (let i = 0; i < chassis.joints.count; i++)
    if (chassis.joints[i].kind === JointKind.Wheel && chassis.joints[i].a === chassis) wheels++;
  return chassis.mass / wheels;
}

/** Returns whether every spring has its inertia now. */
function findInertias(articulation: Articulation, holdsSprings: bool): bool {
  const joints = articulation.joints;
  // Motors have rows only for a substep of some length.
  measure(articulation, 1e-9 * world.timeStep);
  for (let i = 0; i < joints.count; i++) {
    for (let r = 0; r < joints[i].rowCount; r++) {
      const row = joints[i].rows[r];
      row.isActive = row.kind === RowKind.Lock || (row.kind === RowKind.Spring && holdsSprings);
      row.penalty = rigidPenalty(articulation, row);
    }
    if (joints[i].kind === JointKind.Pulley) joints[i].rows[0].isActive = true;
  }
  buildMatrix(articulation);
  const extent = extentOf(articulation);
  let isDone = true;
  for (let i = 0; i < joints.count; i++) {
    const joint = joints[i];
    if (holdsSprings && joint.kind === JointKind.Ball && joint.hasSpring && joint.axes[1].inertia === 0)
      findPrincipalAxes(articulation, joint);
    for (let r = 0; r < joint.rowCount; r++) {
      const row = joint.rows[r];
      if (row.kind !== RowKind.Spring || row.axis.inertia > 0) continue;
      applyUnitImpulse(articulation, joint, row);
      const inertia = 1 / responseOf(articulation, joint, row) - (holdsSprings ? row.penalty : 0);
      const least = 1 / (inverseMassOf(joint.a, row.a) + inverseMassOf(joint.b, row.b));
      const isHeld = holdsSprings && inertia > 4 * articulation.mass * (row.isAngular ? extent * extent : 1);
      if (isHeld) isDone = false;
      else row.axis.inertia = inertia > least && isFinite(inertia) ? inertia : least;
    }
  }
  for (let i = 0; i < joints.count; i++) joints[i].rowCount = 0;
  articulation.isMeasured = false;
  return isDone;
}

/** No less than the distance between any two of its points. */
function extentOf(articulation: Articulation): f64 {
  const nodes = articulation.nodes;
  let radius: f64 = 0;
  for (let i = 1; i < nodes.count; i++) radius = max(radius, nodes[i].body.position.distanceTo(nodes[0].body.position));
  return 2 * (radius + articulation.size);
}

function applyUnitImpulse(articulation: Articulation, joint: Joint, row: Row): void {
  const nodes = articulation.nodes;
  for (let i = 0; i < nodes.count; i++) nodes[i].change.clear();
  if (joint.a.isDynamic) nodes[joint.a.node].change.addScaled(row.a, 1);
  if (joint.b.isDynamic) nodes[joint.b.node].change.addScaled(row.b, 1);
  substitute(articulation);
}

/** The speed along a row that the last solve gives. */
function responseOf(articulation: Articulation, joint: Joint, row: Row): f64 {
  const ofA = joint.a.isDynamic ? row.a.dot(articulation.nodes[joint.a.node].change) : 0;
  return ofA + (joint.b.isDynamic ? row.b.dot(articulation.nodes[joint.b.node].change) : 0);
}

/** Turns the three rows of a ball joint's motor until none moves another, by Jacobi's rotations. */
function findPrincipalAxes(articulation: Articulation, joint: Joint): void {
  const first = joint.firstDamper - 3;
  const turn = Rotation.scratch();
  for (let i = 0; i < 12; i++) {
    const u = joint.rows[first + (i % 3)];
    const v = joint.rows[first + ((i + 1) % 3)];
    applyUnitImpulse(articulation, joint, u);
    const own = responseOf(articulation, joint, u);
    const coupling = responseOf(articulation, joint, v);
    applyUnitImpulse(articulation, joint, v);
    const difference = own - responseOf(articulation, joint, v);
    if (coupling === 0) continue;
    const angle = Math.atan((2 * coupling) / difference) / 2;
    const about = axisOfFrame(joint.secondFrame, (i + 2) % 3, Vector.scratch());
    joint.secondFrame.turn(about, angle);
    turn.setProduct(joint.b.rotation, joint.secondFrame);
    for (let k = 0; k < 3; k++) {
      const row = joint.rows[first + k];
      row.a.angular.setScaled(axisOfFrame(turn, k, row.b.angular), -1);
    }
  }
}
