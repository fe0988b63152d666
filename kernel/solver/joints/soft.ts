// The soft solver for joints in 3D, on the rows of the direct solver.

import { List, Span } from '../../core/collections';
import {
  greater,
  minus,
  minusTimes,
  negated,
  over,
  plus,
  plusScaled,
  plusTimes,
  scaled,
  splat,
  times,
  Wide,
  zero,
} from '../../core/math/simd';
import { WideVector } from '../../core/math/wide';
import { SolverBody } from '../../state/solver-body';
import { impulse, loadMotions, storeMotions, travelA, travelB, turningA, turningB } from '../contacts/velocities';
import { JointBatch, JointSide, MOST_LOCKS, SoftBatch, WideRow } from './batch';
import { RESOLVED_PHASE_SQUARED } from './geometric-stiffness';
import { biasOf, limitImpulse, softnessOf, YIELD } from './softness';

/** Adds an impulse to the motions in hand. @inline */
function pushAlong(batch: JointBatch, row: WideRow, impulse: Wide): void {
  travelA.addScaled(row.direction, negated(times(impulse, batch.inverseMassA)));
  travelB.addScaled(row.direction, times(impulse, batch.inverseMassB));
  turningA.addScaled(row.responseA, impulse);
  turningB.addScaled(row.responseB, impulse);
}

/** Rescales the impulses for a substep `h`, and adds them, times a factor, to the bodies' warm starts. */
export function warmJoints(batch: JointBatch, h: f32, factor: f32): void {
  const ratio = splat(h / batch.h);
  loadMotions(batch, offsetof<SolverBody>('warmSpin'));
  for (let k = 0; k < batch.rowCount; k++) {
    const row = batch.rows[k];
    row.impulse = times(row.impulse, ratio);
    pushAlong(batch, row, scaled(row.impulse, factor));
  }
  turningA.addScaled(batch.sideA.geometricSpin.setScaled(batch.sideA.geometricSpin, ratio), splat(factor));
  turningB.addScaled(batch.sideB.geometricSpin.setScaled(batch.sideB.geometricSpin, ratio), splat(factor));
  batch.h = h;
  storeMotions(batch, offsetof<SolverBody>('warmSpin'));
}

/** One iteration. */
export function solveJointBatches(batches: List<SoftBatch>, start: i32, end: i32, pushes: bool, isRepeat: bool): void {
  for (let i = start; i < end; i++) {
    const batch = changetype<JointBatch>(batches[i]);
    if (!pushes && !isRepeat) followDrift(batch);
    else loadMotions(batch, offsetof<SolverBody>('spin'));
    for (let k = batch.lockCount; k < batch.rowCount; k++) solveLimit(batch, batch.rows[k], pushes, isRepeat);
    solveLocks(batch, pushes, isRepeat);
    storeMotions(batch, offsetof<SolverBody>('spin'));
  }
}

/**
 * Brings the errors up to date, to second order in the turn, and leaves the velocities in hand. The load turns a tilted body
 * back at once: if it did so only when the joints were next measured, the delay would feed a vibration.
 */
function followDrift(batch: JointBatch): void {
  loadMotions(batch, offsetof<SolverBody>('turn'));
  const sweptA = WideVector.scratch();
  const sweptB = WideVector.scratch();
  const tiltA = tiltOf(batch.sideA, turningA, WideVector.scratch());
  const tiltB = tiltOf(batch.sideB, turningB, WideVector.scratch());
  tiltA.setCross(tiltA, sweptA.setCross(tiltA, batch.sideA.arm));
  tiltB.setCross(tiltB, sweptB.setCross(tiltB, batch.sideB.arm));
  const curve = tiltB.setDifference(tiltB, tiltA);
  impulse.clear();
  for (let k = 0, count = batch.rowCount; k < count; k++) {
    const row = batch.rows[k];
    row.error = plusScaled(plus(row.baseError, row.speed), row.direction.dot(curve), 0.5);
    impulse.addScaled(row.direction, row.impulse);
  }
  loadMotions(batch, offsetof<SolverBody>('spin'));
  const load = scaled(f32x4.sqrt(impulse.dot(impulse)), batch.h);
  turnBack(batch.sideA, sweptA.setCross(impulse, sweptA), load, turningA);
  turnBack(batch.sideB, sweptB.setCross(sweptB, impulse), load, turningB);
}

/** The turn since the joint was measured, as far as the series in it holds. @inline */
function tiltOf(side: JointSide, turn: WideVector, out: WideVector): WideVector {
  const square = out.setDifference(turn, side.turn).dot(out);
  return out.setScaled(out, over(splat(0.1), greater(square, splat(0.1))));
}

/** `load` is the force times h². The vibration is held to what a substep can follow. @inline */
function turnBack(side: JointSide, moment: WideVector, load: Wide, spin: WideVector): void {
  side.inverseInertia.times(moment, moment);
  moment.setScaled(
    moment,
    over(
      splat(<f32>RESOLVED_PHASE_SQUARED),
      f32x4.pmax(times(load, side.tiltRate), splat(<f32>RESOLVED_PHASE_SQUARED)),
    ),
  );
  spin.add(moment).setDifference(spin, side.geometricSpin);
  side.geometricSpin.copy(moment);
}

/** @inline */
function addImpulse(row: WideRow, change: Wide, pushes: bool, isRepeat: bool): void {
  row.impulse = plus(row.impulse, change);
  if (!pushes) row.total = plus(row.total, isRepeat ? change : row.impulse);
}

function solveLimit(batch: JointBatch, row: WideRow, pushes: bool, isRepeat: bool): void {
  const change = minus(
    limitImpulse(row.impulse, row.speed, row.error, row.mass, row.unit, batch.h, pushes),
    row.impulse,
  );
  addImpulse(row, change, pushes, isRepeat);
  if (v128.any_true(change)) pushAlong(batch, row, change);
}

/** The motions are summed in registers, since this is most of a net's time. */
function solveLocks(batch: JointBatch, pushes: bool, isRepeat: bool): void {
  const changes = scratch<Span<Wide>>(16 * MOST_LOCKS);
  const rows = batch.rows;
  const count = batch.lockCount;
  const x = minus(travelB.x, travelA.x);
  const y = minus(travelB.y, travelA.y);
  const z = minus(travelB.z, travelA.z);
  const h = batch.h;
  // The locks share one softness, since they are solved together. A lane's missing rows have no error.
  let softness = splat(pushes ? 1 : 0);
  for (let k = 0; k < count && pushes; k++)
    softness = f32x4.pmin(softness, softnessOf(biasOf(rows[k].error, rows[k].unit, h), rows[k].unit));
  for (let k = 0; k < count; k++) {
    const row = rows[k];
    const turning = plus(row.leverA.dot(turningA), row.leverB.dot(turningB));
    let residual = plus(row.direction.dotWith(x, y, z), turning);
    if (pushes) residual = plusTimes(residual, biasOf(row.error, row.unit, h), softness);
    for (let j = 0; j < k; j++) residual = minusTimes(residual, row.factors[j], changes[j]);
    changes.set(k, residual);
  }
  const yielding = scaled(softness, YIELD);
  const stiffness = minus(yielding, splat(1));
  let linearX = zero();
  let linearY = linearX;
  let linearZ = linearX;
  let spinAX = turningA.x;
  let spinAY = turningA.y;
  let spinAZ = turningA.z;
  let spinBX = turningB.x;
  let spinBY = turningB.y;
  let spinBZ = turningB.z;
  for (let k = count - 1; k >= 0; k--) {
    const row = rows[k];
    let excess = times(changes[k], row.mass);
    for (let j = k + 1; j < count; j++) excess = minusTimes(excess, rows[j].factors[k], changes[j]);
    changes.set(k, excess);
    const change = minusTimes(times(excess, stiffness), row.impulse, yielding);
    addImpulse(row, change, pushes, isRepeat);
    linearX = plusTimes(linearX, row.direction.x, change);
    linearY = plusTimes(linearY, row.direction.y, change);
    linearZ = plusTimes(linearZ, row.direction.z, change);
    spinAX = plusTimes(spinAX, row.responseA.x, change);
    spinAY = plusTimes(spinAY, row.responseA.y, change);
    spinAZ = plusTimes(spinAZ, row.responseA.z, change);
    spinBX = plusTimes(spinBX, row.responseB.x, change);
    spinBY = plusTimes(spinBY, row.responseB.y, change);
    spinBZ = plusTimes(spinBZ, row.responseB.z, change);
  }
  turningA.set(spinAX, spinAY, spinAZ);
  turningB.set(spinBX, spinBY, spinBZ);
  impulse.set(linearX, linearY, linearZ);
  travelA.addScaled(impulse, negated(batch.inverseMassA));
  travelB.addScaled(impulse, batch.inverseMassB);
}
