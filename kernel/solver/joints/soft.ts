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
import { followBodies, spinFrom, sweep, swingBack, swingOut } from './geometry';
import { biasOf, rowImpulse, softnessOf } from './softness';

const SPIN = offsetof<SolverBody>('spin');

/** The spins that a batch's impulses give, as the solver bodies see them. */
const givenA = scratch<WideVector>();
const givenB = scratch<WideVector>();

function findGivenSpins(batch: JointBatch): void {
  impulse.copy(batch.impulse);
  spinFrom(batch, batch.sideA, givenA.setCross(impulse, batch.sideA.arm));
  spinFrom(batch, batch.sideB, givenB.setCross(batch.sideB.arm, impulse));
  for (let k = 0; k < batch.rowCount; k++) addSpins(givenA, givenB, batch.rows[k], batch.rows[k].impulse);
  swingBack(batch, givenA, givenB);
}

/** @inline */
function addSpins(ofA: WideVector, ofB: WideVector, row: WideRow, change: Wide): void {
  ofA.addScaled(row.responseA, negated(change));
  ofB.addScaled(row.responseB, change);
}

/** Adds `impulse` on B, and its opposite on A, to the velocities in hand. @inline */
function addTravel(batch: JointBatch): void {
  travelA.addScaled(impulse, negated(batch.inverseMassA));
  travelB.addScaled(impulse, batch.inverseMassB);
}

/** Rescales the impulses for a substep `h`, and adds them, times a factor, to the bodies' warm starts. */
export function warmJoints(batch: JointBatch, h: f32, factor: f32): void {
  const ratio = splat(h / batch.h);
  batch.h = h;
  batch.biasRate = over(batch.biasRate, ratio);
  for (let k = 0; k < batch.rowCount; k++) batch.rows[k].impulse = times(batch.rows[k].impulse, ratio);
  batch.impulse.setScaled(batch.impulse, ratio);
  findGivenSpins(batch);
  loadMotions(batch, offsetof<SolverBody>('warmSpin'));
  impulse.setScaled(batch.impulse, splat(factor));
  addTravel(batch);
  turningA.addScaled(givenA.addScaled(batch.sideA.lag.setScaled(batch.sideA.lag, ratio), splat(-2)), splat(factor));
  turningB.addScaled(givenB.addScaled(batch.sideB.lag.setScaled(batch.sideB.lag, ratio), splat(-2)), splat(factor));
  storeMotions(batch, offsetof<SolverBody>('warmSpin'));
}

/** One iteration. */
export function solveJointBatches(batches: List<SoftBatch>, start: i32, end: i32, pushes: bool, isRepeat: bool): void {
  for (let i = start; i < end; i++) {
    const batch = changetype<JointBatch>(batches[i]);
    if (!pushes && !isRepeat) followDrift(batch);
    else loadMotions(batch, SPIN);
    if (pushes && !isRepeat) {
      turningA.add(batch.sideA.lag);
      turningB.add(batch.sideB.lag);
    }
    swingOut(batch, turningA, turningB);
    if (batch.rowCount > 0) solveRows(batch, pushes, isRepeat);
    solveAnchors(batch, pushes, isRepeat);
    swingBack(batch, turningA, turningB);
    storeMotions(batch, SPIN);
  }
}

/** Moves the second half kick's impulses to where the drift has taken the joints, and leaves the velocities in hand. */
function followDrift(batch: JointBatch): void {
  findGivenSpins(batch);
  momentA.copy(givenA);
  momentB.copy(givenB);
  followBodies(batch);
  findGivenSpins(batch);
  loadMotions(batch, SPIN);
  catchUp(batch.sideA, turningA, momentA.setDifference(givenA, momentA));
  catchUp(batch.sideB, turningB, momentB.setDifference(givenB, momentB));
}

/** @inline */
function catchUp(side: JointSide, spin: WideVector, gain: WideVector): void {
  spin.add(side.lag).addScaled(gain, splat(0.5));
  side.lag.setScaled(gain, splat(0.25));
}

function solveRows(batch: JointBatch, pushes: bool, isRepeat: bool): void {
  const h = batch.h;
  const bend = WideVector.scratch();
  // Over the drift, the axes will turn with A.
  const lead = WideVector.scratch().setCross(turningB, turningA);
  lead.setScaled(lead, splat(pushes ? h / 2 : 0));
  for (let k = batch.rowCount - 1; k >= 0; k--) {
    const row = batch.rows[k];
    const speed = row.axis.dot(bend.setDifference(turningB, turningA).add(lead));
    const held = rowImpulse(row.impulse, speed, row.error, row.mass, row.isLock, batch, pushes);
    const change = minus(held, row.impulse);
    row.impulse = held;
    if (!pushes) row.total = plus(row.total, isRepeat ? change : held);
    addSpins(turningA, turningB, row, change);
  }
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
    const error = batch.error;
    const bias = WideVector.scratch().set(
      biasOf(batch, error.x, size),
      biasOf(batch, error.y, size),
      biasOf(batch, error.z, size),
    );
    const softness = softnessOf(greater(greater(f32x4.abs(bias.x), f32x4.abs(bias.y)), f32x4.abs(bias.z)), size);
    slip.addScaled(bias, softness);
    yielding = times(softness, batch.yielding);
  }
  const yx = batch.yx;
  const zx = batch.zx;
  const zy = batch.zy;
  const forward = minusTimes(slip.y, yx, slip.x);
  const z = times(minusTimes(minusTimes(slip.z, zx, slip.x), zy, forward), batch.masses.z);
  const y = minusTimes(times(forward, batch.masses.y), zy, z);
  const x = minusTimes(minusTimes(times(slip.x, batch.masses.x), zx, z), yx, y);
  impulse.set(x, y, z);
  impulse.setScaled(impulse, minus(yielding, splat(1)));
  if (pushes) impulse.addScaled(batch.impulse, negated(yielding)).addScaled(batch.preload, scaled(yielding, batch.h));
  batch.impulse.add(impulse);
  if (!pushes) batch.total.add(isRepeat ? impulse : batch.impulse);
  addTravel(batch);
  turningA.add(spinFrom(batch, batch.sideA, momentA.setCross(impulse, batch.sideA.arm)));
  turningB.add(spinFrom(batch, batch.sideB, momentB.setCross(batch.sideB.arm, impulse)));
}
