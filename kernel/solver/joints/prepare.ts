// Fills joint batches from their joints, and hands their impulses back.

import { clearRecord } from '../../core/collections';
import { greater, minus, plus, positive, scaled, times, Wide, zero } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { inverses, laneOf, WideVector } from '../../core/math/wide';
import { JointKind, Row, RowKind } from '../../state/joint';
import { SolverBody } from '../../state/solver-body';
import { loadMotions, turningA, turningB } from '../contacts/velocities';
import { JointBatch, JointSide, turningArm, WideRow } from './batch';
import { anchorOffset, factorMasses, takeInertias } from './geometry';
import { measureAnchors, measureJoint } from './rows';
import { noteStrain } from './softness';

/** The first rows of every soft joint hold its anchors together. */
const PIVOT_ROWS = 3;

/** Measures the joints at their bodies' present poses. Their forces become the impulses of a substep `h`. */
export function prepareJointBatch(batch: JointBatch, h: f32): void {
  const start = offsetof<JointBatch>('sideA__turn__x');
  for (let at = start; at < offsetof<JointBatch>(); at += 16) v128.store(changetype<usize>(batch) + at, zero());
  batch.begin(h);
  for (let lane = 0; lane < batch.laneCount; lane++) prepareLane(batch, lane);
  loadMotions(batch, offsetof<SolverBody>('turn'));
  batch.sideA.turn.copy(turningA);
  batch.sideB.turn.copy(turningB);
  batch.baseError.setDifference(batch.error, anchorOffset(batch));
  takeInertias(batch);
  factorMasses(batch);
}

function prepareLane(batch: JointBatch, lane: i32): void {
  const joint = batch.joints[lane];
  joint.load = 0;
  if (joint.isPlainBall) measureAnchors(joint);
  else measureJoint(joint, batch.h);
  if (!batch.admit(lane)) return;
  if (joint.a.isAnisotropic || joint.b.isAnisotropic) batch.isAnisotropic = true;
  if (joint.kind === JointKind.Ball && !joint.isPlainBall) batch.hasCones = true;
  batch.sideA.arm.setLane(lane, turningArm(joint.a, joint.armA));
  batch.sideB.arm.setLane(lane, turningArm(joint.b, joint.armB));
  batch.error.setLane(lane, joint.line.narrow());
  batch.preload.setLane(lane, joint.preload);
  batch.impulse.setLane(lane, scaled(joint.softForce, batch.h));
  for (let k = 0; k < joint.rowCount - PIVOT_ROWS && !joint.isPlainBall; k++) {
    const source = joint.rows[PIVOT_ROWS + k];
    const row = batch.rows[k];
    // The other lanes of a new row hold nothing.
    if (k === batch.rowCount) clearRecord(batch.rows[batch.rowCount++]);
    row.axis.setLane(lane, source.b.angular.narrow());
    const inLane = changetype<usize>(row) + 4 * lane;
    store<i32>(inLane, source.kind === RowKind.Lock ? -1 : 0, offsetof<WideRow>('isLock'));
    store<f32>(inLane, <f32>source.error, offsetof<WideRow>('error'));
    store<f32>(inLane, source.force * batch.h, offsetof<WideRow>('impulse'));
    store<Row>(inLane, source, offsetof<WideRow>('sources'));
  }
}

/** As `Body.tiltRate`, but the mean over the ways in which it can tilt. */
function tiltRateOf(side: JointSide): Wide {
  const inertia = side.inverseInertia;
  const square = side.arm.dot(side.arm);
  const along = times(inertia.times(side.arm, WideVector.scratch()).dot(side.arm), inverses(square));
  return times(scaled(f32x4.sqrt(square), 0.5), positive(minus(plus(plus(inertia.xx, inertia.yy), inertia.zz), along)));
}

/** Hands the impulses back to the joints: the last as forces for the warm start, and their sum as the reaction. */
export function storeJointBatch(batch: JointBatch): void {
  const rate = <f32>1 / batch.h;
  const angular = WideVector.scratch().clear();
  for (let k = 0; k < batch.rowCount; k++) {
    const row = batch.rows[k];
    angular.addScaled(row.axis, row.total);
    for (let lane = 0; lane < batch.laneCount; lane++) {
      const source = load<Row | null>(changetype<usize>(row) + 4 * lane, offsetof<WideRow>('sources'));
      if (source) source.force = laneOf(changetype<usize>(row) + offsetof<WideRow>('impulse'), lane) * rate;
    }
  }
  const work = Vector.scratch();
  for (let lane = 0; lane < batch.laneCount; lane++) {
    const joint = batch.joints[lane];
    joint.softForce = scaled(batch.impulse.lane(lane), rate);
    joint.impulse.add(work.widen(batch.total.lane(lane)));
    if (batch.rowCount > 0) joint.angularImpulse.add(work.widen(angular.lane(lane)));
  }
  const force = scaled(f32x4.sqrt(batch.impulse.dot(batch.impulse)), rate);
  noteStrain(batch, force, greater(tiltRateOf(batch.sideA), tiltRateOf(batch.sideB)));
}
