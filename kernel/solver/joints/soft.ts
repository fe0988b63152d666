// The soft solver for joints in 3D: the angular rows one by one, and then the anchors as a block.

import { List } from '../../core/collections';
import {
  greater,
  minus,
  minusTimes,
  negated,
  over,
  plus,
  scaled,
  splat,
  times,
  Wide,
  zero,
} from '../../core/math/simd';
import { WideVector } from '../../core/math/wide';
import { SolverBody } from '../../state/solver-body';
import {
  impulse,
  loadMotions,
  momentA,
  momentB,
  storeMotions,
  travelA,
  travelB,
  turningA,
  turningB,
} from '../contacts/velocities';
import { JointBatch, JointSide, SoftBatch, WideRow } from './batch';
import { RESOLVED_PHASE_SQUARED } from './geometric-stiffness';
import { biasOf, rowImpulse, softnessOf, YIELD } from './softness';

/** Adds an impulse on B's anchor, and its opposite on A's, to the motions in hand. @inline */
function pushAnchors(batch: JointBatch, onB: WideVector): void {
  travelA.addScaled(onB, negated(batch.inverseMassA));
  travelB.addScaled(onB, batch.inverseMassB);
  turningA.add(spinFrom(batch, batch.sideA, momentA.setCross(onB, batch.sideA.arm)));
  turningB.add(spinFrom(batch, batch.sideB, momentB.setCross(batch.sideB.arm, onB)));
}

/** Replaces an angular impulse by the spin that it gives. @inline */
function spinFrom(batch: JointBatch, side: JointSide, moment: WideVector): WideVector {
  return batch.isAnisotropic
    ? side.inverseInertia.times(moment, moment)
    : moment.setScaled(moment, side.inverseInertia.xx);
}

function pushAlong(row: WideRow, impulse: Wide): void {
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
    pushAlong(row, scaled(row.impulse, factor));
  }
  pushAnchors(batch, impulse.setScaled(batch.impulse.setScaled(batch.impulse, ratio), splat(factor)));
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
    for (let k = batch.rowCount - 1; k >= 0; k--) solveRow(batch.rows[k], batch.h, pushes, isRepeat);
    solveAnchors(batch, pushes, isRepeat);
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
  batch.error.copy(batch.slip(impulse).add(batch.baseError).addScaled(tiltB.setDifference(tiltB, tiltA), splat(0.5)));
  for (let k = 0; k < batch.rowCount; k++) {
    const row = batch.rows[k];
    row.error = plus(row.baseError, row.speed);
  }
  loadMotions(batch, offsetof<SolverBody>('spin'));
  const load = scaled(f32x4.sqrt(impulse.copy(batch.impulse).dot(impulse)), batch.h);
  turnBack(batch.sideA, spinFrom(batch, batch.sideA, sweptA.setCross(impulse, sweptA)), load, turningA);
  turnBack(batch.sideB, spinFrom(batch, batch.sideB, sweptB.setCross(sweptB, impulse)), load, turningB);
}

/** The turn since the joint was measured, as far as the series in it holds. @inline */
function tiltOf(side: JointSide, turn: WideVector, out: WideVector): WideVector {
  const square = out.setDifference(turn, side.turn).dot(out);
  return out.setScaled(out, over(splat(0.1), greater(square, splat(0.1))));
}

/** `load` is the force times h². The vibration is held to what a substep can follow. @inline */
function turnBack(side: JointSide, change: WideVector, load: Wide, spin: WideVector): void {
  const resolved = splat(<f32>RESOLVED_PHASE_SQUARED);
  change.setScaled(change, over(resolved, greater(times(load, side.tiltRate), resolved)));
  spin.add(change).setDifference(spin, side.geometricSpin);
  side.geometricSpin.copy(change);
}

function solveRow(row: WideRow, h: f32, pushes: bool, isRepeat: bool): void {
  const held = rowImpulse(row.impulse, row.speed, row.error, row.mass, row.isLock, h, pushes);
  const change = minus(held, row.impulse);
  row.impulse = held;
  if (!pushes) row.total = plus(row.total, isRepeat ? change : held);
  if (v128.any_true(change)) pushAlong(row, change);
}

/** The three directions are solved together, or a long arm on a small body would take many iterations. */
function solveAnchors(batch: JointBatch, pushes: bool, isRepeat: bool): void {
  const slip = batch.slip(WideVector.scratch());
  let yielding = zero();
  if (pushes) {
    const size = batch.size;
    const h = batch.h;
    const error = batch.error;
    const bias = WideVector.scratch().set(biasOf(error.x, size, h), biasOf(error.y, size, h), biasOf(error.z, size, h));
    const softness = softnessOf(greater(greater(f32x4.abs(bias.x), f32x4.abs(bias.y)), f32x4.abs(bias.z)), size);
    slip.addScaled(bias, softness);
    yielding = scaled(softness, YIELD);
  }
  const yx = batch.yx;
  const zx = batch.zx;
  const zy = batch.zy;
  const forward = minusTimes(slip.y, yx, slip.x);
  const z = times(minusTimes(minusTimes(slip.z, zx, slip.x), zy, forward), batch.masses.z);
  const y = minusTimes(times(forward, batch.masses.y), zy, z);
  const x = minusTimes(minusTimes(times(slip.x, batch.masses.x), zx, z), yx, y);
  impulse.set(x, y, z);
  if (pushes) impulse.setScaled(impulse, minus(yielding, splat(1))).addScaled(batch.impulse, negated(yielding));
  else impulse.setScaled(impulse, splat(-1));
  batch.impulse.add(impulse);
  if (!pushes) batch.total.add(isRepeat ? impulse : batch.impulse);
  pushAnchors(batch, impulse);
}
