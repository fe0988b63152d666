// The soft solver for hinges in the plane. A turn is one number there, so the arms follow the bodies exactly, and a joint is
// measured only once in a frame.
import { List } from '../../core/collections';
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
  wOf,
  xOf,
  yOf,
  zero,
  zOf,
} from '../../core/math/simd';
import { crossed, inverses, WideVector } from '../../core/math/wide';
import { SolverBody } from '../../state/solver-body';
import { gatherInverseMoments } from '../contacts/planar-batch';
import { gatherMotion, motionsAt, scatterMotion } from '../contacts/planar-motions';
import { column } from '../contacts/prepare';
import { measureAngle } from './angular-rows';
import { SoftBatch, turningArm } from './batch';
import { measureAnchors } from './rows';
import { biasOf, noteStrain, rowImpulse, softnessOf } from './softness';

@unmanaged
class WidePair {
  x: Wide;
  y: Wide;

  set(x: Wide, y: Wide): void {
    this.x = x;
    this.y = y;
  }
}

@unmanaged
export class HingeBatch extends SoftBatch {
  inverseMomentA: Wide;
  inverseMomentB: Wide;
  /** The arms, and the solver bodies' turns that they are for. */
  @embed armA: WidePair;
  @embed armB: WidePair;
  turnA: Wide;
  turnB: Wide;
  /** From A's anchor to B's; and that, less the arms and the bodies' shifts. */
  @embed error: WidePair;
  @embed baseError: WidePair;
  /** On B: in a substep, and over the substeps so far. */
  @embed impulse: WidePair;
  @embed total: WidePair;
  /** See `Joint.preload`. */
  @embed preload: WidePair;
  /** See `softness.ts`. Of the moments on A and on B. */
  @embed lag: WidePair;
  /** How far each hinge is from its low and its high limit, and their angular impulses. */
  @embed room: WidePair;
  @embed limits: WidePair;
  limitTotal: Wide;
  /** The difference of the turns when it was prepared. */
  firstAngle: Wide;
}

const ofA = scratch<WideVector>();
const ofB = scratch<WideVector>();
/** Stands for the room to a limit that is not there. */
const UNLIMITED: f64 = 1e20;

function setLane(field: WidePair, lane: i32, x: f64, y: f64): void {
  store<f32>(changetype<usize>(field) + 4 * lane, <f32>x);
  store<f32>(changetype<usize>(field) + 4 * lane, <f32>y, 16);
}

/** Measures the joints at their bodies' present poses. Their forces become the impulses of a substep `h`. */
export function prepareHinges(batch: HingeBatch, h: f32): void {
  for (let at = offsetof<HingeBatch>('armA__x'); at < offsetof<HingeBatch>(); at += 16)
    v128.store(changetype<usize>(batch) + at, zero());
  batch.begin(h);
  for (let lane = 0; lane < batch.laneCount; lane++) prepareLane(batch, lane);
  let inverse = gatherInverseMoments(batch.offsetsA);
  batch.inverseMassA = inverse.x;
  batch.inverseMomentA = inverse.y;
  inverse = gatherInverseMoments(batch.offsetsB);
  batch.inverseMassB = inverse.x;
  batch.inverseMomentB = inverse.y;
  const base = motionsAt(offsetof<SolverBody>('turn'));
  const a = gatherMotion(ofA, batch.offsetsA, base);
  const b = gatherMotion(ofB, batch.offsetsB, base);
  batch.turnA = a.z;
  batch.turnB = b.z;
  batch.firstAngle = minus(b.z, a.z);
  batch.baseError.set(
    minus(batch.error.x, plus(minus(b.x, a.x), minus(batch.armB.x, batch.armA.x))),
    minus(batch.error.y, plus(minus(b.y, a.y), minus(batch.armB.y, batch.armA.y))),
  );
}

function prepareLane(batch: HingeBatch, lane: i32): void {
  const joint = batch.joints[lane];
  const axis = joint.axes[0];
  measureAnchors(joint);
  setLane(batch.room, lane, UNLIMITED, UNLIMITED);
  if (!batch.admit(lane)) return;
  const impulses = scaled(joint.softForce, batch.h);
  const armA = turningArm(joint.a, joint.armA);
  const armB = turningArm(joint.b, joint.armB);
  setLane(batch.armA, lane, xOf(armA), yOf(armA));
  setLane(batch.armB, lane, xOf(armB), yOf(armB));
  setLane(batch.error, lane, joint.line.x, joint.line.y);
  setLane(batch.impulse, lane, xOf(impulses), yOf(impulses));
  setLane(batch.preload, lane, xOf(joint.preload), yOf(joint.preload));

  if (!axis.isLimited) return;
  measureAngle(joint);
  batch.rowCount = 1;
  setLane(batch.room, lane, min(axis.coordinate - axis.low, UNLIMITED), min(axis.high - axis.coordinate, UNLIMITED));
  setLane(batch.limits, lane, zOf(impulses), wOf(impulses));
}

/** Stores the motions in hand, after an impulse on B and its opposite on A. @inline */
function give(batch: HingeBatch, x: Wide, y: Wide, spinA: Wide, spinB: Wide, base: usize): void {
  const a = batch.inverseMassA;
  const b = batch.inverseMassB;
  const turnA = minusTimes(spinA, crossed(batch.armA.x, batch.armA.y, x, y), batch.inverseMomentA);
  const turnB = plusTimes(spinB, crossed(batch.armB.x, batch.armB.y, x, y), batch.inverseMomentB);
  scatterMotion(minusTimes(ofA.x, x, a), minusTimes(ofA.y, y, a), turnA, batch.offsetsA, base);
  scatterMotion(plusTimes(ofB.x, x, b), plusTimes(ofB.y, y, b), turnB, batch.offsetsB, base);
}

/** As `warmJoints`. */
export function warmHinges(batch: HingeBatch, h: f32, factor: f32): void {
  const base = motionsAt(offsetof<SolverBody>('warmSpin'));
  const ratio = h / batch.h;
  const impulse = batch.impulse;
  const limits = batch.limits;
  batch.h = h;
  batch.biasRate = over(batch.biasRate, splat(ratio));
  impulse.set(scaled(impulse.x, ratio), scaled(impulse.y, ratio));
  limits.set(scaled(limits.x, ratio), scaled(limits.y, ratio));
  const torque = scaled(minus(limits.x, limits.y), factor);
  const lag = batch.lag;
  lag.set(scaled(lag.x, ratio), scaled(lag.y, ratio));
  const spinA = minusTimes(
    gatherMotion(ofA, batch.offsetsA, base).z,
    plusScaled(torque, lag.x, -2 * factor),
    batch.inverseMomentA,
  );
  const spinB = plusTimes(
    gatherMotion(ofB, batch.offsetsB, base).z,
    plusScaled(torque, lag.y, -2 * factor),
    batch.inverseMomentB,
  );
  give(batch, scaled(impulse.x, factor), scaled(impulse.y, factor), spinA, spinB, base);
}

/** As the `sweep` of 3D. @inline */
function sweepArm(out: WidePair, arm: WidePair, angle: Wide): WidePair {
  const sine = over(angle, plusScaled(splat(1), times(angle, angle), 0.25));
  const cosineLessOne = times(scaled(angle, -0.5), sine);
  out.set(minusTimes(times(arm.x, cosineLessOne), arm.y, sine), plusTimes(times(arm.y, cosineLessOne), arm.x, sine));
  return out;
}

/** Returns the change in the moment of an impulse at its end. @inline */
function turnArm(arm: WidePair, angle: Wide, impulse: WidePair): Wide {
  const change = sweepArm(scratch<WidePair>(), arm, angle);
  arm.set(plus(arm.x, change.x), plus(arm.y, change.y));
  return crossed(change.x, change.y, impulse.x, impulse.y);
}

/** One iteration. */
export function solveHingeBatches(batches: List<SoftBatch>, start: i32, end: i32, pushes: bool, isRepeat: bool): void {
  const base = motionsAt(offsetof<SolverBody>('spin'));
  const travelBase = motionsAt(offsetof<SolverBody>('turn'));
  for (let i = start; i < end; i++) {
    const batch = changetype<HingeBatch>(batches[i]);
    const armA = batch.armA;
    const armB = batch.armB;
    const impulse = batch.impulse;
    let onA = isRepeat ? zero() : batch.lag.x;
    let onB = isRepeat ? zero() : batch.lag.y;
    if (!pushes && !isRepeat) {
      // The warm start holds the impulse at the old arms.
      const a = gatherMotion(ofA, batch.offsetsA, travelBase);
      const b = gatherMotion(ofB, batch.offsetsB, travelBase);
      const angleA = minus(a.z, batch.turnA);
      const angleB = minus(b.z, batch.turnB);
      batch.turnA = a.z;
      batch.turnB = b.z;
      const gainA = scaled(turnArm(armA, angleA, impulse), 0.25);
      const gainB = scaled(turnArm(armB, angleB, impulse), 0.25);
      onA = plusScaled(onA, gainA, 2);
      onB = plusScaled(onB, gainB, 2);
      batch.lag.set(gainA, gainB);
      batch.error.set(
        plus(batch.baseError.x, plus(minus(b.x, a.x), minus(armB.x, armA.x))),
        plus(batch.baseError.y, plus(minus(b.y, a.y), minus(armB.y, armA.y))),
      );
      if (batch.rowCount > 0)
        batch.room.set(plus(batch.room.x, minus(angleB, angleA)), minus(batch.room.y, minus(angleB, angleA)));
    }
    const momentA = batch.inverseMomentA;
    const momentB = batch.inverseMomentB;
    let spinA = minusTimes(gatherMotion(ofA, batch.offsetsA, base).z, onA, momentA);
    let spinB = plusTimes(gatherMotion(ofB, batch.offsetsB, base).z, onB, momentB);
    if (batch.rowCount > 0) {
      const torque = solveLimits(batch, minus(spinB, spinA), pushes, isRepeat);
      spinA = minusTimes(spinA, torque, momentA);
      spinB = plusTimes(spinB, torque, momentB);
    }
    let slipX = minus(ofB.x, ofA.x);
    let slipY = minus(ofB.y, ofA.y);
    let yielding = zero();
    if (!pushes) {
      slipX = plus(slipX, crossed(spinA, spinB, armB.y, armA.y));
      slipY = minus(slipY, crossed(spinA, spinB, armB.x, armA.x));
    } else {
      const sweptA = sweepArm(scratch<WidePair>(), armA, scaled(spinA, batch.h));
      const sweptB = sweepArm(scratch<WidePair>(), armB, scaled(spinB, batch.h));
      slipX = plusScaled(slipX, minus(sweptB.x, sweptA.x), 1 / batch.h);
      slipY = plusScaled(slipY, minus(sweptB.y, sweptA.y), 1 / batch.h);
      const biasX = biasOf(batch, batch.error.x, batch.size);
      const biasY = biasOf(batch, batch.error.y, batch.size);
      const softness = softnessOf(greater(f32x4.abs(biasX), f32x4.abs(biasY)), batch.size);
      slipX = plusTimes(slipX, biasX, softness);
      slipY = plusTimes(slipY, biasY, softness);
      yielding = times(softness, batch.yielding);
    }
    // The 2×2 matrix, in units of the inverse masses so that its determinant cannot overflow.
    const mass = inverses(plus(batch.inverseMassA, batch.inverseMassB));
    const a = times(momentA, mass);
    const b = times(momentB, mass);
    const xx = plusTimes(plusTimes(splat(1), times(a, armA.y), armA.y), times(b, armB.y), armB.y);
    const yy = plusTimes(plusTimes(splat(1), times(a, armA.x), armA.x), times(b, armB.x), armB.x);
    const xy = plusTimes(times(times(a, armA.x), armA.y), times(b, armB.x), armB.y);
    const determinant = greater(minusTimes(times(xx, yy), xy, xy), minus(plus(xx, yy), splat(1)));
    const scale = over(times(minus(yielding, splat(1)), mass), determinant);
    let x = times(plusTimes(times(yy, slipX), xy, slipY), scale);
    let y = times(plusTimes(times(xx, slipY), xy, slipX), scale);
    if (pushes) {
      x = minusTimes(x, plusScaled(impulse.x, batch.preload.x, -batch.h), yielding);
      y = minusTimes(y, plusScaled(impulse.y, batch.preload.y, -batch.h), yielding);
    }
    impulse.set(plus(impulse.x, x), plus(impulse.y, y));
    if (!pushes)
      batch.total.set(plus(batch.total.x, isRepeat ? x : impulse.x), plus(batch.total.y, isRepeat ? y : impulse.y));
    give(batch, x, y, spinA, spinB, base);
  }
}

/** Returns the change of the angular impulse on B. */
function solveLimits(batch: HingeBatch, speed: Wide, pushes: bool, isRepeat: bool): Wide {
  const held = batch.limits;
  const inverse = plus(batch.inverseMomentA, batch.inverseMomentB);
  const mass = inverses(inverse);
  const low = rowImpulse(held.x, speed, batch.room.x, mass, zero(), batch, pushes);
  const next = plusTimes(speed, minus(low, held.x), inverse);
  const high = rowImpulse(held.y, negated(next), batch.room.y, mass, zero(), batch, pushes);
  const change = minus(minus(low, high), minus(held.x, held.y));
  held.set(low, high);
  if (!pushes) batch.limitTotal = plus(batch.limitTotal, isRepeat ? change : minus(low, high));
  return change;
}

/** As `storeJointBatch`. */
export function storeHinges(batch: HingeBatch): void {
  const rate = <f32>1 / batch.h;
  const impulse = batch.impulse;
  const limits = batch.limits;
  const totals = WideVector.scratch().set(batch.total.x, batch.total.y, batch.limitTotal);
  const turned = WideVector.scratch().set(minus(minus(batch.turnB, batch.turnA), batch.firstAngle), zero(), zero());
  for (let lane = 0; lane < batch.laneCount; lane++) {
    const joint = batch.joints[lane];
    const total = totals.lane(lane);
    joint.softForce = scaled(column(impulse.x, impulse.y, limits.x, limits.y, lane), rate);
    joint.impulse.x += xOf(total);
    joint.impulse.y += yOf(total);
    joint.angularImpulse.z += zOf(total);
    const axis = joint.axes[0];
    axis.coordinate += xOf(turned.lane(lane));
  }
  const tiltRate = greater(
    times(lengthOf(batch.armA), batch.inverseMomentA),
    times(lengthOf(batch.armB), batch.inverseMomentB),
  );
  noteStrain(batch, scaled(lengthOf(impulse), rate), tiltRate);
}

function lengthOf(pair: WidePair): Wide {
  return f32x4.sqrt(plusTimes(times(pair.x, pair.x), pair.y, pair.y));
}
