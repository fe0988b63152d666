// The contact solver's iterations in the plane. A solver body's velocity and spin fit in one vector, and a manifold's two points are
// solved together exactly.

import { List } from '../../core/collections';
import {
  dots,
  greater,
  minus,
  minusTimes,
  negated,
  plus,
  plusTimes,
  positive,
  times,
  Wide,
  zero,
} from '../../core/math/simd';
import { crossed, WideVector } from '../../core/math/wide';
import { SolverBody } from '../../state/solver-body';
import { impulseFor, isTouching, touchingReach } from './batch';
import { conveyorSlip, holdLanes, LOCKS_OF_B } from './locks';
import { Line, PlanarBatch } from './planar-batch';
import { gatherMotion, motionsAt, scatterMotion } from './planar-motions';

// The motions of the batch in hand.
const ofA = scratch<WideVector>();
const ofB = scratch<WideVector>();

/** What turning adds to the parting along a line. @inline */
function turningOf(line: Line, turnA: Wide, turnB: Wide): Wide {
  return crossed(line.leverA, line.leverB, turnB, turnA);
}

/** Brings the gaps up to date with the bodies' travel. @inline */
export function measurePlanarGaps(batch: PlanarBatch): void {
  const base = motionsAt(offsetof<SolverBody>('turn'));
  const a = gatherMotion(ofA, batch.offsetsA, base);
  const b = gatherMotion(ofB, batch.offsetsB, base);
  const lift = plusTimes(times(minus(a.x, b.x), batch.normalX), minus(a.y, b.y), batch.normalY);
  batch.gap0 = plus(plus(batch.baseGap0, lift), turningOf(batch.point0, a.z, b.z));
  batch.gap1 = plus(plus(batch.baseGap1, lift), turningOf(batch.point1, a.z, b.z));
}

/** Stores the motions in hand, after impulses along the normal and the surface, and angular ones on each body. @inline */
function give(batch: PlanarBatch, push: Wide, slide: Wide, onA: Wide, onB: Wide, base: usize): void {
  const x = crossed(batch.normalX, batch.normalY, slide, push);
  const y = plusTimes(times(batch.normalY, push), batch.normalX, slide);
  const a = batch.inverseMassA;
  const b = batch.inverseMassB;
  const turnA = plusTimes(ofA.z, onA, batch.inverseInertiaA);
  const turnB = minusTimes(ofB.z, onB, batch.inverseInertiaB);
  if (batch.locks !== 0) {
    giveLocked(batch, x, y, turnA, turnB, base);
    return;
  }
  scatterMotion(plusTimes(ofA.x, x, a), plusTimes(ofA.y, y, a), turnA, batch.offsetsA, base);
  scatterMotion(minusTimes(ofB.x, x, b), minusTimes(ofB.y, y, b), turnB, batch.offsetsB, base);
}

function giveLocked(batch: PlanarBatch, x: Wide, y: Wide, turnA: Wide, turnB: Wide, base: usize): void {
  const impulse = WideVector.scratch().set(x, y, zero());
  holdLanes(batch.locks, ofA.addScaled(impulse, batch.inverseMassA));
  holdLanes(batch.locks >> LOCKS_OF_B, ofB.addScaled(impulse, negated(batch.inverseMassB)));
  scatterMotion(ofA.x, ofA.y, turnA, batch.offsetsA, base);
  scatterMotion(ofB.x, ofB.y, turnB, batch.offsetsB, base);
}

/** Adds each lane's impulses, times a factor, to its bodies' warm starts. */
export function warmPlanar(batch: PlanarBatch, factors: Wide): void {
  const base = motionsAt(offsetof<SolverBody>('warmSpin'));
  const first = times(batch.point0.impulse, factors);
  const second = times(batch.point1.impulse, factors);
  const slide = times(batch.friction.impulse, factors);
  const torque = times(batch.torque, factors);
  const onA = plus(torque, dots(batch.point0.leverA, batch.point1.leverA, batch.friction.leverA, first, second, slide));
  const onB = plus(torque, dots(batch.point0.leverB, batch.point1.leverB, batch.friction.leverB, first, second, slide));
  gatherMotion(ofA, batch.offsetsA, base);
  gatherMotion(ofB, batch.offsetsB, base);
  give(batch, plus(first, second), slide, onA, onB, base);
}

/** As `normalWork`. */
export function planarWork(batch: PlanarBatch): Wide {
  const base = motionsAt(offsetof<SolverBody>('spin'));
  const a = gatherMotion(ofA, batch.offsetsA, base);
  const b = gatherMotion(ofB, batch.offsetsB, base);
  const speed = plusTimes(times(minus(a.x, b.x), batch.normalX), minus(a.y, b.y), batch.normalY);
  const ofFirst = times(batch.point0.impulse, plus(speed, turningOf(batch.point0, a.z, b.z)));
  return plusTimes(ofFirst, batch.point1.impulse, plus(speed, turningOf(batch.point1, a.z, b.z)));
}

/** Whether every point has a gap. @inline */
function isClear(batch: PlanarBatch): bool {
  const first = v128.and(f32x4.le(batch.gap0, zero()), batch.point0.mass);
  return !v128.any_true(v128.or(first, v128.and(f32x4.le(batch.gap1, zero()), batch.point1.mass)));
}

/** As `solveBatches`. */
export function solvePlanarBatches(
  batches: List<PlanarBatch>,
  start: i32,
  end: i32,
  h: Wide,
  rate: Wide,
  mayPush: Wide,
  pushes: bool,
  isRepeat: bool,
): Wide {
  const base = motionsAt(offsetof<SolverBody>('spin'));
  let largest = zero();
  for (let i = start; i < end; i++) {
    const batch = batches[i];
    if (!pushes && !isRepeat) measurePlanarGaps(batch);
    const mayRepeat = v128.any_true(batch.mayRepeat);
    if (mayRepeat) batch.change = zero();
    if (batch.isIdle && !pushes && isClear(batch)) continue;
    const a = gatherMotion(ofA, batch.offsetsA, base);
    const b = gatherMotion(ofB, batch.offsetsB, base);
    const x = minus(a.x, b.x);
    const y = minus(a.y, b.y);
    const separatingSpeed = plusTimes(times(x, batch.normalX), y, batch.normalY);
    const p0 = batch.point0;
    const p1 = batch.point1;
    const speed0 = plus(separatingSpeed, turningOf(p0, a.z, b.z));
    const speed1 = plus(separatingSpeed, turningOf(p1, a.z, b.z));
    const reach = touchingReach(
      batch,
      v128.or(isTouching(batch.gap0, p0.mass, p0.impulse), isTouching(batch.gap1, p1.mass, p1.impulse)),
    );
    const wanted0 = impulseFor(batch, speed0, p0.impulse, p0.mass, batch.gap0, h, rate, mayPush, pushes, reach);
    const wanted1 = impulseFor(batch, speed1, p1.impulse, p1.mass, batch.gap1, h, rate, mayPush, pushes, reach);
    if (batch.isIdle && !v128.any_true(greater(greater(zero(), wanted0), wanted1))) continue;
    batch.isIdle = false;
    const alone0 = plusTimes(wanted0, batch.relief0, p1.impulse);
    const alone1 = plusTimes(wanted1, batch.relief1, p0.impulse);
    // From the second's impulse if both were to press, one round finds the solution whichever of them do.
    const guess = positive(times(minusTimes(alone1, batch.relief1, alone0), batch.coupling));
    let i0 = positive(minusTimes(alone0, batch.relief0, guess));
    let i1 = positive(minusTimes(alone1, batch.relief1, i0));
    if (isRepeat) {
      i0 = v128.bitselect(i0, p0.impulse, batch.active);
      i1 = v128.bitselect(i1, p1.impulse, batch.active);
    }
    const d0 = minus(i0, p0.impulse);
    const d1 = minus(i1, p1.impulse);
    p0.impulse = i0;
    p1.impulse = i1;
    const push = plus(d0, d1);
    let onA = plusTimes(times(p0.leverA, d0), p1.leverA, d1);
    let onB = plusTimes(times(p0.leverB, d0), p1.leverB, d1);
    let slide = zero();
    if (!pushes) {
      const load = plus(i0, i1);
      batch.total = plus(batch.total, isRepeat ? minus(load, batch.load) : load);
      batch.load = load;
      const friction = batch.friction;
      const spinA = plusTimes(a.z, onA, batch.inverseInertiaA);
      const spinB = minusTimes(b.z, onB, batch.inverseInertiaB);
      let slip = plus(crossed(batch.normalX, batch.normalY, x, y), turningOf(friction, spinA, spinB));
      if (batch.hasConveyor) {
        const belt = conveyorSlip(batch);
        slip = plus(slip, crossed(batch.normalX, batch.normalY, belt.x, belt.y));
      }
      const wanted = minusTimes(friction.impulse, slip, friction.mass);
      let held = within(wanted, times(batch.grip, plus(load, batch.borne)));
      if (isRepeat) held = v128.bitselect(held, friction.impulse, batch.active);
      slide = minus(held, friction.impulse);
      friction.impulse = held;
      onA = plusTimes(onA, friction.leverA, slide);
      onB = plusTimes(onB, friction.leverB, slide);
      batch.isIdle = !isRepeat && !v128.any_true(plus(load, batch.borne));
      if (batch.hasTorque) {
        // Rolling friction acts once a body no longer slides.
        const rolling = minus(plusTimes(a.z, onA, batch.inverseInertiaA), minusTimes(b.z, onB, batch.inverseInertiaB));
        const most = v128.and(times(batch.rollingArm, load), f32x4.eq(held, wanted));
        let torque = minus(within(minusTimes(batch.torque, rolling, batch.rollMass), most), batch.torque);
        if (isRepeat) torque = v128.and(torque, batch.active);
        batch.torque = plus(batch.torque, torque);
        onA = plus(onA, torque);
        onB = plus(onB, torque);
      }
    }
    give(batch, push, slide, onA, onB, base);
    if (!mayRepeat) continue;
    const change = i32x4.max_s(f32x4.abs(push), f32x4.abs(slide));
    batch.change = v128.and(times(change, plus(batch.inverseMassA, batch.inverseMassB)), batch.mayRepeat);
    largest = i32x4.max_s(largest, batch.change);
  }
  return largest;
}

function within(value: Wide, limit: Wide): Wide {
  return f32x4.max(negated(limit), f32x4.min(value, limit));
}
