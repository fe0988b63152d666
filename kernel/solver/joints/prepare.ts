// Fills joint batches from their joints, and hands their impulses back.

import { clearRecord, Records } from '../../core/collections';
import { greater, minus, minusTimes, plus, scaled, splat, times, Wide } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { inverses, laneOf, WideVector } from '../../core/math/wide';
import { Row, RowKind } from '../../state/joint';
import { toSolver } from '../../state/motion';
import { solverBodyOf } from '../../state/rigid-system';
import { SolverBody } from '../../state/solver-body';
import { laneMask } from '../contacts/batch';
import { gatherInverseInertia } from '../contacts/prepare';
import { loadMotions, turningA, turningB } from '../contacts/velocities';
import { JointBatch, JointSide, WideRow } from './batch';
import { measureAnchors, measureJoint } from './rows';
import { noteStrain } from './softness';

/** The first rows of every soft joint hold its anchors together. */
const PIVOT_ROWS = 3;

/** Measures the joints at their bodies' present poses. Their forces become the impulses of a substep `h`. */
export function prepareJointBatch(batch: JointBatch, h: f32): void {
  batch.h = h;
  batch.mayBreak = batch.isAnisotropic = false;
  batch.rowCount = 0;
  batch.size = splat(1);
  batch.sideA.arm.clear();
  batch.sideB.arm.clear();
  batch.error.clear();
  batch.impulse.clear();
  batch.total.clear();
  for (let lane = 0; lane < batch.laneCount; lane++) prepareLane(batch, lane);
  batch.inverseMassA = gatherInverseInertia(batch.sideA.inverseInertia, batch.offsetsA);
  batch.inverseMassB = gatherInverseInertia(batch.sideB.inverseInertia, batch.offsetsB);
  loadMotions(batch, offsetof<SolverBody>('turn'));
  prepareSide(batch.sideA, turningA);
  prepareSide(batch.sideB, turningB);
  batch.baseError.setDifference(batch.error, batch.slip(WideVector.scratch()));
  factorAnchors(batch);
  for (let k = 0; k < batch.rowCount; k++) {
    const row = batch.rows[k];
    const ofA = batch.sideA.inverseInertia.times(row.leverA, row.responseA).dot(row.leverA);
    row.mass = inverses(plus(ofA, batch.sideB.inverseInertia.times(row.leverB, row.responseB).dot(row.leverB)));
    row.baseError = minus(row.error, row.speed);
  }
}

function prepareLane(batch: JointBatch, lane: i32): void {
  const joint = batch.joints[lane];
  joint.load = 0;
  if (joint.isPlainBall) measureAnchors(joint);
  else measureJoint(joint, batch.h);
  if (!batch.admit(lane)) return;
  const a = joint.a;
  const b = joint.b;
  if (a.isAnisotropic || b.isAnisotropic) batch.isAnisotropic = true;
  batch.sideA.arm.setLane(lane, toSolver(a, solverBodyOf(a), joint.armA.narrow()));
  batch.sideB.arm.setLane(lane, toSolver(b, solverBodyOf(b), joint.armB.narrow()));
  batch.error.setLane(lane, joint.line.narrow());
  batch.impulse.setLane(lane, scaled(joint.softForce, batch.h));
  for (let k = 0; k < joint.rowCount - PIVOT_ROWS && !joint.isPlainBall; k++) {
    const source = joint.rows[PIVOT_ROWS + k];
    const row = batch.rows[k];
    // The other lanes of a new row hold nothing.
    if (k === batch.rowCount) clearRecord(batch.rows[batch.rowCount++]);
    row.leverA.setLane(lane, toSolver(a, solverBodyOf(a), source.a.angular.narrow()));
    row.leverB.setLane(lane, toSolver(b, solverBodyOf(b), source.b.angular.narrow()));
    const inLane = changetype<usize>(row) + 4 * lane;
    store<i32>(inLane, source.kind === RowKind.Lock ? -1 : 0, offsetof<WideRow>('isLock'));
    store<f32>(inLane, <f32>source.error, offsetof<WideRow>('error'));
    store<f32>(inLane, source.force * batch.h, offsetof<WideRow>('impulse'));
    store<Row>(inLane, source, offsetof<WideRow>('sources'));
  }
}

function prepareSide(side: JointSide, turn: WideVector): void {
  const inertia = side.inverseInertia;
  side.turn.copy(turn);
  side.tiltRate = times(f32x4.sqrt(side.arm.dot(side.arm)), greater(greater(inertia.xx, inertia.yy), inertia.zz));
  side.geometricSpin.clear();
}

function factorAnchors(batch: JointBatch): void {
  const columns = scratch<Records<WideVector>>(3 * 48);
  const axis = WideVector.scratch();
  const spin = WideVector.scratch();
  for (let k = 0; k < 3; k++) {
    columns[k].setScaled(axis.fill(v128.and(splat(1), laneMask(1 << k))), plus(batch.inverseMassA, batch.inverseMassB));
    for (let i = 0; i < 2; i++) {
      const side = i ? batch.sideB : batch.sideA;
      columns[k].add(spin.setCross(side.inverseInertia.times(spin.setCross(side.arm, axis), spin), side.arm));
    }
  }
  const x = columns[0];
  const y = columns[1];
  const zz = columns[2].z;
  const masses = batch.masses;
  masses.x = inverses(x.x);
  batch.yx = times(x.y, masses.x);
  batch.zx = times(x.z, masses.x);
  masses.y = inversePivot(minusTimes(y.y, x.y, batch.yx), y.y);
  const zy = minusTimes(y.z, x.y, batch.zx);
  batch.zy = times(zy, masses.y);
  masses.z = inversePivot(minusTimes(minusTimes(zz, x.z, batch.zx), zy, batch.zy), zz);
}

/** Rounding must not make a pivot vanish. */
function inversePivot(pivot: Wide, diagonal: Wide): Wide {
  return inverses(f32x4.pmax(pivot, scaled(diagonal, 1e-5)));
}

/** Hands the impulses back to the joints: the last as forces for the warm start, and their sum as the reaction. */
export function storeJointBatch(batch: JointBatch): void {
  const rate = <f32>1 / batch.h;
  const angular = WideVector.scratch().clear();
  for (let k = 0; k < batch.rowCount; k++) {
    const row = batch.rows[k];
    angular.addScaled(row.leverB, row.total);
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
  noteStrain(batch, force, greater(batch.sideA.tiltRate, batch.sideB.tiltRate));
}
