// Fills joint batches from their joints, and hands their impulses back.

import { clearRecord, Records, Span } from '../../core/collections';
import {
  cross,
  dot,
  fourths,
  greater,
  minus,
  minusTimes,
  plus,
  plusTimes,
  scaled,
  splat,
  times,
  Vec3,
  Wide,
  withW,
  zero,
} from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { inverses, laneOf, WideVector } from '../../core/math/wide';
import { Joint, Row, RowKind } from '../../state/joint';
import { toSolver } from '../../state/motion';
import { solverBodyOf } from '../../state/rigid-system';
import { SolverBody } from '../../state/solver-body';
import { laneMask } from '../contacts/batch';
import { gatherInverseInertia } from '../contacts/prepare';
import { loadMotions, turningA, turningB } from '../contacts/velocities';
import { JointBatch, JointSide, MOST_LIMITS, MOST_LOCKS, WideRow } from './batch';
import { sizeOfJoint } from './loads';
import { measureAnchors, measureJoint } from './rows';
import { noteStrain } from './softness';

/** The first rows of every soft joint hold its anchors together along the world's axes. */
const PIVOT_ROWS = 3;

/** One lane of a `WideRow`. */
@unmanaged
class LaneRow {
  /** With the error in the spare lane. */
  direction: Vec3;
  /** With the force in the spare lane. */
  leverA: Vec3;
  leverB: Vec3;
  /** Where the force is kept, unless the joint itself has it. */
  source: Row | null;
}

/** For each place in a batch, the row of each lane. */
const table = scratch<Records<LaneRow>>(4 * 64 * (MOST_LOCKS + MOST_LIMITS));
/** Each lane's arm on A, and then on B. */
const arms = scratch<Span<Vec3>>(16 * 8);

/** Measures the joints at their bodies' present poses. Their forces become the impulses of a substep `h`. */
export function prepareJointBatch(batch: JointBatch, h: f32): void {
  listRows(batch, h);
  const inertiaA = batch.sideA.inverseInertia;
  const inertiaB = batch.sideB.inverseInertia;
  batch.h = h;
  batch.inverseMassA = gatherInverseInertia(inertiaA, batch.offsetsA);
  batch.inverseMassB = gatherInverseInertia(inertiaB, batch.offsetsB);
  loadMotions(batch, offsetof<SolverBody>('turn'));
  prepareSide(batch.sideA, turningA, 0);
  prepareSide(batch.sideB, turningB, 4);
  for (let k = 0; k < batch.rowCount; k++) {
    const row = batch.rows[k];
    gatherRow(batch, row, 4 * (k < batch.lockCount ? k : MOST_LOCKS + k - batch.lockCount));
    inertiaA.times(row.leverA, row.responseA);
    inertiaB.times(row.leverB, row.responseB);
    if (k < batch.lockCount) factorLock(batch, k);
    else row.mass = inverses(coupling(batch, row, row));
    row.baseError = minus(row.error, row.speed);
  }
}

function prepareSide(side: JointSide, turn: WideVector, first: i32): void {
  const inertia = side.inverseInertia;
  const arm = side.arm.gather(arms[first], arms[first + 1], arms[first + 2], arms[first + 3]);
  side.turn.copy(turn);
  side.tiltRate = times(f32x4.sqrt(arm.dot(arm)), greater(greater(inertia.xx, inertia.yy), inertia.zz));
  side.geometricSpin.clear();
}

function listRows(batch: JointBatch, h: f32): void {
  batch.size = zero();
  batch.mayBreak = batch.isAnisotropic = false;
  batch.lockCount = batch.rowCount = PIVOT_ROWS;
  for (let lane = 0; lane < 4; lane++) {
    for (let k = 0; k < PIVOT_ROWS; k++) clearRecord(table[4 * k + lane]);
    arms.set(lane, zero());
    arms.set(4 + lane, zero());
  }
  for (let lane = 0; lane < batch.laneCount; lane++) {
    const joint = batch.joints[lane];
    joint.load = 0;
    if (joint.isPlainBall) measureAnchors(joint);
    else measureJoint(joint, h);
    if (!joint.broken) listPivot(joint, lane);
    if (!joint.isPlainBall) listAngularRows(batch, joint, lane);
    arms.set(lane, toSolver(joint.a, solverBodyOf(joint.a), joint.armA.narrow()));
    arms.set(4 + lane, toSolver(joint.b, solverBodyOf(joint.b), joint.armB.narrow()));
    store<f32>(changetype<usize>(batch) + 4 * lane, sizeOfJoint(joint), offsetof<JointBatch>('size'));
    if (min(joint.breakForce, joint.breakTorque) < Infinity) batch.mayBreak = true;
    if (joint.a.isAnisotropic || joint.b.isAnisotropic) batch.isAnisotropic = true;
  }
}

/** @inline */
function setRow(row: LaneRow, joint: Joint, direction: Vec3, leverA: Vec3, leverB: Vec3, error: f32, force: f32): void {
  row.direction = withW(direction, error);
  row.leverA = withW(toSolver(joint.a, solverBodyOf(joint.a), leverA), force);
  row.leverB = toSolver(joint.b, solverBodyOf(joint.b), leverB);
}

function listPivot(joint: Joint, lane: i32): void {
  const armA = joint.armA.narrow();
  const armB = joint.armB.narrow();
  const line = joint.line.narrow();
  for (let k = 0; k < PIVOT_ROWS; k++) {
    const axis = v128.and(splat(1), laneMask(1 << k));
    setRow(
      table[4 * k + lane],
      joint,
      axis,
      cross(axis, armA),
      cross(armB, axis),
      dot(axis, line),
      dot(axis, joint.softForce),
    );
  }
}

/** The batch gains a place, with nothing in the other lanes, for each row that none of its joints has had so far. */
function listAngularRows(batch: JointBatch, joint: Joint, lane: i32): void {
  let locks = PIVOT_ROWS;
  let limits = 0;
  for (let r = PIVOT_ROWS; r < joint.rowCount; r++) {
    const row = joint.rows[r];
    const isLock = row.kind === RowKind.Lock;
    const first = 4 * (isLock ? locks++ : MOST_LOCKS + limits++);
    if (isLock ? locks > batch.lockCount : limits > batch.rowCount - batch.lockCount) {
      for (let other = 0; other < 4; other++) clearRecord(table[first + other]);
      batch.lockCount += <i32>isLock;
      batch.rowCount++;
    }
    setRow(
      table[first + lane],
      joint,
      zero(),
      row.a.angular.narrow(),
      row.b.angular.narrow(),
      <f32>row.error,
      row.force,
    );
    table[first + lane].source = row;
  }
}

function gatherRow(batch: JointBatch, row: WideRow, first: i32): void {
  const a = table[first];
  const b = table[first + 1];
  const c = table[first + 2];
  const d = table[first + 3];
  row.sources = i32x4(
    changetype<i32>(a.source),
    changetype<i32>(b.source),
    changetype<i32>(c.source),
    changetype<i32>(d.source),
  );
  row.direction.gather(a.direction, b.direction, c.direction, d.direction);
  row.leverA.gather(a.leverA, b.leverA, c.leverA, d.leverA);
  row.leverB.gather(a.leverB, b.leverB, c.leverB, d.leverB);
  row.error = fourths(a.direction, b.direction, c.direction, d.direction);
  row.impulse = scaled(fourths(a.leverA, b.leverA, c.leverA, d.leverA), batch.h);
  row.total = zero();
  row.unit = first < 4 * PIVOT_ROWS ? v128.bitselect(batch.size, splat(1), f32x4.gt(batch.size, zero())) : splat(1);
}

function sourceOf(row: WideRow, lane: i32): Row | null {
  return changetype<Span<Row | null>>(changetype<usize>(row) + offsetof<WideRow>('sources'))[lane];
}

/** The speed along one row that a unit impulse along another adds. */
function coupling(batch: JointBatch, row: WideRow, other: WideRow): Wide {
  const turning = plus(row.leverA.dot(other.responseA), row.leverB.dot(other.responseB));
  return plusTimes(turning, row.direction.dot(other.direction), plus(batch.inverseMassA, batch.inverseMassB));
}

/** A joint's locks are solved together, or a long arm on a small body would take many iterations. */
function factorLock(batch: JointBatch, k: i32): void {
  const row = batch.rows[k];
  const scaledFactors = scratch<Span<Wide>>(16 * MOST_LOCKS);
  const diagonal = coupling(batch, row, row);
  let pivot = diagonal;
  for (let j = 0; j < k; j++) {
    const other = batch.rows[j];
    let entry = coupling(batch, row, other);
    for (let i = 0; i < j; i++) entry = minusTimes(entry, scaledFactors[i], other.factors[i]);
    scaledFactors.set(j, entry);
    row.factors.set(j, times(entry, other.mass));
    pivot = minusTimes(pivot, entry, row.factors[j]);
  }
  // Rounding must not make a pivot vanish.
  row.mass = inverses(f32x4.pmax(pivot, scaled(diagonal, 1e-5)));
}

/** Hands the impulses back to the joints: the last as forces for the warm start, and their sum as the reaction. */
export function storeJointBatch(batch: JointBatch): void {
  const rate = <f32>1 / batch.h;
  const rows = batch.rows;
  const force = WideVector.scratch().set(rows[0].impulse, rows[1].impulse, rows[2].impulse);
  const linear = WideVector.scratch().set(rows[0].total, rows[1].total, rows[2].total);
  const angular = WideVector.scratch().clear();
  for (let k = PIVOT_ROWS; k < batch.rowCount; k++) {
    const row = rows[k];
    angular.addScaled(row.leverB, row.total);
    for (let lane = 0; lane < batch.laneCount; lane++) {
      const source = sourceOf(row, lane);
      if (source) source.force = laneOf(changetype<usize>(row) + offsetof<WideRow>('impulse'), lane) * rate;
    }
  }
  const work = Vector.scratch();
  for (let lane = 0; lane < batch.laneCount; lane++) {
    const joint = batch.joints[lane];
    joint.softForce = scaled(force.lane(lane), rate);
    joint.impulse.add(work.widen(linear.lane(lane)));
    joint.angularImpulse.add(work.widen(angular.lane(lane)));
  }
  noteStrain(batch, scaled(f32x4.sqrt(force.dot(force)), rate), greater(batch.sideA.tiltRate, batch.sideB.tiltRate));
}
