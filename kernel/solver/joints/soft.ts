// The soft solver for joints in 3D: the angular rows one by one, and then the anchors as a block.

import { List } from '../../core/collections';
import { greater, minus, minusTimes, negated, plus, scaled, splat, times, Wide, zero } from '../../core/math/simd';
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
import { followBodies, spinFrom, sweep, swingBack, swingOut } from './geometry';
import { biasOf, rowImpulse, softnessOf, YIELD } from './softness';

const SPIN = offsetof<SolverBody>('spin');

/** @inline */
function addSpins(row: WideRow, change: Wide): void {
  turningA.addScaled(row.responseA, negated(change));
  turningB.addScaled(row.responseB, change);
}

/** Adds `impulse` on B's anchor, and its opposite on A's, to the motions in hand. @inline */
function pushAnchors(batch: JointBatch): void {
  travelA.addScaled(impulse, negated(batch.inverseMassA));
  travelB.addScaled(impulse, batch.inverseMassB);
  turningA.add(spinFrom(batch, batch.sideA, momentA.setCross(impulse, batch.sideA.arm)));
  turningB.add(spinFrom(batch, batch.sideB, momentB.setCross(batch.sideB.arm, impulse)));
}

/** Rescales the impulses for a substep `h`, and adds them, times a factor, to the bodies' warm starts. */
export function warmJoints(batch: JointBatch, h: f32, factor: f32): void {
  const ratio = splat(h / batch.h);
  batch.h = h;
  loadMotions(batch, offsetof<SolverBody>('warmSpin'));
  swingOut(batch, turningA, turningB);
  for (let k = 0; k < batch.rowCount; k++) {
    const row = batch.rows[k];
    row.impulse = times(row.impulse, ratio);
    addSpins(row, scaled(row.impulse, factor));
  }
  impulse.setScaled(batch.impulse.setScaled(batch.impulse, ratio), splat(factor));
  pushAnchors(batch);
  turningA.addScaled(batch.sideA.lag.setScaled(batch.sideA.lag, ratio), splat(-2 * factor));
  turningB.addScaled(batch.sideB.lag.setScaled(batch.sideB.lag, ratio), splat(-2 * factor));
  swingBack(batch, turningA, turningB);
  storeMotions(batch, offsetof<SolverBody>('warmSpin'));
}

/** One iteration. */
export function solveJointBatches(batches: List<SoftBatch>, start: i32, end: i32, pushes: bool, isRepeat: bool): void {
  for (let i = start; i < end; i++) {
    const batch = changetype<JointBatch>(batches[i]);
    const hasDrifted = !pushes && !isRepeat;
    if (hasDrifted) followBodies(batch);
    loadMotions(batch, SPIN);
    swingOut(batch, turningA, turningB);
    if (!isRepeat) {
      turningA.add(batch.sideA.lag);
      turningB.add(batch.sideB.lag);
    }
    if (hasDrifted) {
      catchUp(batch.sideA, turningA, spinFrom(batch, batch.sideA, momentA));
      catchUp(batch.sideB, turningB, spinFrom(batch, batch.sideB, momentB));
    }
    for (let k = batch.rowCount - 1; k >= 0; k--) solveRow(batch.rows[k], batch.h, pushes, isRepeat);
    solveAnchors(batch, pushes, isRepeat);
    swingBack(batch, turningA, turningB);
    storeMotions(batch, SPIN);
  }
}

/** Moves the second half kick's impulses to where the drift has taken the joints. @inline */
function catchUp(side: JointSide, spin: WideVector, gain: WideVector): void {
  spin.addScaled(gain, splat(0.5));
  side.lag.setScaled(gain, splat(0.25));
}

function solveRow(row: WideRow, h: f32, pushes: bool, isRepeat: bool): void {
  const speed = row.axis.dot(WideVector.scratch().setDifference(turningB, turningA));
  const held = rowImpulse(row.impulse, speed, row.error, row.mass, row.isLock, h, pushes);
  const change = minus(held, row.impulse);
  row.impulse = held;
  if (!pushes) row.total = plus(row.total, isRepeat ? change : held);
  addSpins(row, change);
}

/** The three directions are solved together, or a long arm on a small body would take many iterations. */
function solveAnchors(batch: JointBatch, pushes: bool, isRepeat: bool): void {
  const slip = WideVector.scratch().setDifference(travelB, travelA);
  if (pushes) {
    sweep(momentA, batch.sideA.arm, impulse.setScaled(turningA, splat(batch.h)));
    sweep(momentB, batch.sideB.arm, impulse.setScaled(turningB, splat(batch.h)));
  } else {
    momentA.setCross(turningA, batch.sideA.arm);
    momentB.setCross(turningB, batch.sideB.arm);
  }
  slip.addScaled(momentB.setDifference(momentB, momentA), splat(pushes ? 1 / batch.h : 1));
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
  pushAnchors(batch);
}
