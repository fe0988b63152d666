// One iteration over batches of contacts, after Erin Catto's soft step: a pass that pushes overlaps out like a damped spring,
// and after the drift a pass that takes that push back out of the velocities and adds friction.

import { List, Span } from '../../core/collections';
import {
  dots,
  greater,
  greatestLane,
  minus,
  minusTimes,
  negated,
  plus,
  plusTimes,
  positive,
  splat,
  times,
  Wide,
  zero,
} from '../../core/math/simd';
import { crossed, WideVector } from '../../core/math/wide';
import { space } from '../../core/plane';
import { SolverBody } from '../../state/solver-body';
import { ContactBatch, impulseFor, isTouching, touchingReach } from './batch';
import { conveyorSlip } from './locks';
import { PlanarBatch } from './planar-batch';
import { solvePlanarBatches } from './planar-solver';
import {
  firstSpeed,
  give,
  giveMoments,
  impulse,
  loadMotions,
  momentA,
  momentB,
  storeMotions,
  travelA,
  travelB,
  turningA,
  turningB,
} from './velocities';

/** Iterations over a manifold's own points, which need no gathering. Three all but solve them together. */
const INNER_ITERATIONS = 3;

/** The flags of an iteration: whether it is the pass before the drift, and whether it is not the first. */
export const PUSHES = 1;
export const REPEATS = 2;
/** With this too, the pass before the drift holds overlaps, but does not undo them. */
export const SPARES_OVERLAPS = 4;
const SPIN = offsetof<SolverBody>('spin');

/** The largest change of impulse in the batch in hand. */
const largestChange = scratch<Span<Wide>>(16);
/** For each point of the batch in hand, the impulse that it wants, and then the change that it gets. */
const changes = scratch<Span<Wide>>(64);

/** Brings the gaps up to date with the bodies' travel. It is linear, so a rolling ball keeps its gap exactly. */
export function measureGaps(batch: ContactBatch): void {
  loadMotions(batch, offsetof<SolverBody>('turn'));
  const lift = firstSpeed(batch);
  batch.slid.copy(travelA.setDifference(travelA, travelB).add(batch.baseSlid));
  batch.point0.gap = plus(batch.point0.baseGap, lift);
  if (batch.pointCount === 1) return;
  const x = minus(turningA.x, turningB.x);
  const y = minus(turningA.y, turningB.y);
  const z = minus(turningA.z, turningB.z);
  for (let k = 1; k < 4; k++) {
    const point = batch.points[k];
    point.gap = plus(plus(point.baseGap, lift), point.offset.dotWith(x, y, z));
  }
}

/** One iteration. A repeat is of the `active` lanes only. Returns the largest change of speed in a lane that `mayRepeat`. */
export function solveBatches(start: i32, end: i32, batches: List<ContactBatch>, h: f64, flags: i32): f64 {
  const pushes = (flags & PUSHES) !== 0;
  const isRepeat = (flags & REPEATS) !== 0;
  const step = splat(<f32>h);
  const rate = splat(<f32>1 / <f32>h);
  const mayPush = i32x4.splat(flags & SPARES_OVERLAPS ? 0 : -1);
  if (space.isPlanar)
    return greatestLane(
      solvePlanarBatches(changetype<List<PlanarBatch>>(batches), start, end, step, rate, mayPush, pushes, isRepeat),
    );
  let largest = zero();
  for (let i = start; i < end; i++) {
    const batch = batches[i];
    if (!pushes && !isRepeat) measureGaps(batch);
    const mayRepeat = v128.any_true(batch.mayRepeat);
    if (mayRepeat) batch.change = zero();
    if (batch.isIdle && !pushes && isClear(batch)) continue;
    loadMotions(batch, SPIN);
    const wanted = wantImpulses(batch, step, rate, mayPush, pushes);
    if (batch.isIdle && !v128.any_true(wanted)) continue;
    batch.isIdle = false;
    const active = isRepeat ? batch.active : i32x4.splat(-1);
    const load = shareLoad(batch, active);
    largestChange[0] = zero();
    givePushes(batch);
    if (!pushes) {
      batch.total = plus(batch.total, isRepeat ? minus(load, batch.load) : load);
      batch.load = load;
      const sticks = solveFriction(batch, plus(load, batch.borne), active);
      if (batch.hasTorque) solveTorque(batch, load, sticks, active);
      batch.isIdle = !isRepeat && !v128.any_true(plus(load, batch.borne));
    }
    storeMotions(batch, SPIN);
    if (!mayRepeat) continue;
    batch.change = v128.and(times(largestChange[0], plus(batch.inverseMassA, batch.inverseMassB)), batch.mayRepeat);
    largest = greater(largest, batch.change);
  }
  return greatestLane(largest);
}

function noteChange(size: Wide): void {
  largestChange[0] = greater(largestChange[0], size);
}

/** Whether every point has a gap. */
function isClear(batch: ContactBatch): bool {
  let touches = zero();
  for (let k = 0, count = batch.pointCount; k < count; k++) {
    const point = batch.points[k];
    touches = v128.or(touches, v128.and(f32x4.le(point.gap, zero()), point.mass));
  }
  return !v128.any_true(touches);
}

/** Fills `changes`, and returns the largest in each lane, or 0. */
function wantImpulses(batch: ContactBatch, h: Wide, rate: Wide, mayPush: Wide, pushes: bool): Wide {
  let most = zero();
  let touches = zero();
  for (let k = 0; k < 4 && !pushes && batch.pointCount > 1; k++) {
    const point = batch.points[k];
    touches = v128.or(touches, isTouching(point.gap, point.mass, point.impulse));
  }
  const reach = touchingReach(batch, touches);
  const first = firstSpeed(batch);
  const x = minus(turningA.x, turningB.x);
  const y = minus(turningA.y, turningB.y);
  const z = minus(turningA.z, turningB.z);
  for (let k = 0, count = batch.pointCount; k < count; k++) {
    const point = batch.points[k];
    const speed = k > 0 ? plus(first, point.offset.dotWith(x, y, z)) : first;
    const wanted = impulseFor(batch, speed, point.impulse, point.mass, point.gap, h, rate, mayPush, pushes, reach);
    changes[k] = wanted;
    most = greater(most, wanted);
  }
  return most;
}

/** The work that each lane's normal impulses do at the bodies' present velocities. */
export function normalWork(batch: ContactBatch): Wide {
  loadMotions(batch, SPIN);
  const first = firstSpeed(batch);
  turningA.setDifference(turningA, turningB);
  let work = zero();
  for (let k = 0; k < batch.pointCount; k++)
    work = plusTimes(work, batch.points[k].impulse, plus(first, batch.points[k].offset.dot(turningA)));
  return work;
}

/** Turns what each point wants into what it gets beside the others. Returns the sum of their impulses. */
function shareLoad(batch: ContactBatch, active: v128): Wide {
  const p0 = batch.point0;
  const old0 = p0.impulse;
  if (batch.pointCount === 1) {
    const load = v128.bitselect(positive(changes[0]), old0, active);
    p0.impulse = load;
    changes[0] = minus(load, old0);
    return load;
  }
  const p1 = batch.point1;
  const p2 = batch.point2;
  const p3 = batch.point3;
  const old1 = p1.impulse;
  const old2 = p2.impulse;
  const old3 = p3.impulse;
  const r01 = p0.relief0;
  const r02 = p0.relief1;
  const r03 = p0.relief2;
  const r12 = p1.relief0;
  const r13 = p1.relief1;
  const r10 = p1.relief2;
  const r23 = p2.relief0;
  const r20 = p2.relief1;
  const r21 = p2.relief2;
  const r30 = p3.relief0;
  const r31 = p3.relief1;
  const r32 = p3.relief2;
  const alone0 = plus(changes[0], dots(r01, r02, r03, old1, old2, old3));
  const alone1 = plus(changes[1], dots(r12, r13, r10, old2, old3, old0));
  const alone2 = plus(changes[2], dots(r23, r20, r21, old3, old0, old1));
  const alone3 = plus(changes[3], dots(r30, r31, r32, old0, old1, old2));
  let i0 = old0;
  let i1 = old1;
  let i2 = old2;
  let i3 = old3;
  // The newest of the others comes last, so the rest need not wait for it.
  for (let iteration = 0; iteration < INNER_ITERATIONS; iteration++) {
    i0 = positive(minusTimes(minusTimes(minusTimes(alone0, r01, i1), r02, i2), r03, i3));
    i1 = positive(minusTimes(minusTimes(minusTimes(alone1, r12, i2), r13, i3), r10, i0));
    i2 = positive(minusTimes(minusTimes(minusTimes(alone2, r23, i3), r20, i0), r21, i1));
    i3 = positive(minusTimes(minusTimes(minusTimes(alone3, r30, i0), r31, i1), r32, i2));
  }
  if (!i32x4.all_true(active)) {
    i0 = v128.bitselect(i0, old0, active);
    i1 = v128.bitselect(i1, old1, active);
    i2 = v128.bitselect(i2, old2, active);
    i3 = v128.bitselect(i3, old3, active);
  }
  p0.impulse = i0;
  p1.impulse = i1;
  p2.impulse = i2;
  p3.impulse = i3;
  changes[0] = minus(i0, old0);
  changes[1] = minus(i1, old1);
  changes[2] = minus(i2, old2);
  changes[3] = minus(i3, old3);
  return plus(plus(i0, i1), plus(i2, i3));
}

/** Gives the `changes` along the normal. */
function givePushes(batch: ContactBatch): void {
  let sum = changes[0];
  let x = zero();
  let y = x;
  let z = x;
  for (let k = 1, count = batch.pointCount; k < count; k++) {
    const offset = batch.points[k].offset;
    const change = changes[k];
    sum = plus(sum, change);
    x = plusTimes(x, offset.x, change);
    y = plusTimes(y, offset.y, change);
    z = plusTimes(z, offset.z, change);
  }
  const a = batch.leverA;
  const b = batch.leverB;
  momentA.set(plusTimes(x, a.x, sum), plusTimes(y, a.y, sum), plusTimes(z, a.z, sum));
  momentB.set(plusTimes(x, b.x, sum), plusTimes(y, b.y, sum), plusTimes(z, b.z, sum));
  impulse.setScaled(batch.normal, sum);
  noteChange(f32x4.abs(sum));
  give(batch);
}

/** Adds each lane's impulses, times a factor, to its bodies' warm starts. */
export function warm(batch: ContactBatch, factors: Wide): void {
  loadMotions(batch, offsetof<SolverBody>('warmSpin'));
  for (let k = 0; k < batch.pointCount; k++) changes[k] = times(batch.points[k].impulse, factors);
  givePushes(batch);
  impulse.setScaled(batch.friction, factors);
  momentA.setCross(batch.armA, impulse).addScaled(batch.torque, factors);
  momentB.setCross(batch.armB, impulse).addScaled(batch.torque, factors);
  give(batch);
  storeMotions(batch, offsetof<SolverBody>('warmSpin'));
}

/** The share of a vector that is no longer than a limit. */
function shareWithin(x: Wide, y: Wide, z: Wide, limit: Wide): Wide {
  const size = f32x4.sqrt(dots(x, y, z, x, y, z));
  return v128.bitselect(f32x4.div(limit, size), splat(1), f32x4.gt(size, limit));
}

/** Returns the lanes that stick. */
function solveFriction(batch: ContactBatch, load: Wide, active: v128): Wide {
  const a = WideVector.scratch().copy(batch.armA);
  const b = WideVector.scratch().copy(batch.armB);
  // B's surface is read where the contact has slid to, which keeps a coin on a turntable, but the impulse acts at the arm
  // that was found. The iterations diverge if it turns B enough for the two to disagree, so the slide counts less for a light B.
  const inverseEffectiveMass = batch.inverseInertiaB;
  const coupling = times(
    times(batch.slideMass, batch.slid.dot(batch.slid)),
    plus(plus(inverseEffectiveMass.xx, inverseEffectiveMass.yy), inverseEffectiveMass.zz),
  );
  const now = WideVector.scratch()
    .copy(b)
    .addScaled(batch.slid, f32x4.div(splat(1), plus(splat(1), coupling)));
  const normal = WideVector.scratch().copy(batch.normal);
  let slipX = minus(
    plus(travelA.x, crossed(turningA.y, turningA.z, a.y, a.z)),
    plus(travelB.x, crossed(turningB.y, turningB.z, now.y, now.z)),
  );
  let slipY = minus(
    plus(travelA.y, crossed(turningA.z, turningA.x, a.z, a.x)),
    plus(travelB.y, crossed(turningB.z, turningB.x, now.z, now.x)),
  );
  let slipZ = minus(
    plus(travelA.z, crossed(turningA.x, turningA.y, a.x, a.y)),
    plus(travelB.z, crossed(turningB.x, turningB.y, now.x, now.y)),
  );
  if (batch.hasConveyor) {
    const belt = conveyorSlip(batch);
    slipX = plus(slipX, belt.x);
    slipY = plus(slipY, belt.y);
    slipZ = plus(slipZ, belt.z);
  }
  const along = normal.dotWith(slipX, slipY, slipZ);
  const mass = batch.slideMass;
  const heldX = batch.friction.x;
  const heldY = batch.friction.y;
  const heldZ = batch.friction.z;
  let x = minusTimes(heldX, minusTimes(slipX, normal.x, along), mass);
  let y = minusTimes(heldY, minusTimes(slipY, normal.y, along), mass);
  let z = minusTimes(heldZ, minusTimes(slipZ, normal.z, along), mass);
  const share = shareWithin(x, y, z, times(batch.grip, load));
  x = v128.and(minus(times(x, share), heldX), active);
  y = v128.and(minus(times(y, share), heldY), active);
  z = v128.and(minus(times(z, share), heldZ), active);
  batch.friction.set(plus(heldX, x), plus(heldY, y), plus(heldZ, z));
  noteChange(plus(f32x4.abs(x), plus(f32x4.abs(y), f32x4.abs(z))));
  impulse.set(x, y, z);
  momentA.setCross(a, impulse);
  momentB.setCross(b, impulse);
  give(batch);
  return f32x4.eq(share, splat(1));
}

/** Friction against twisting about the normal and, once a body no longer slides, against its rolling. */
function solveTorque(batch: ContactBatch, load: Wide, sticks: Wide, active: v128): void {
  const normal = batch.normal;
  const held = batch.torque;
  let spread = zero();
  for (let k = 0; k < batch.pointCount; k++)
    spread = plusTimes(spread, batch.points[k].impulse, batch.points[k].radius);
  const most = plusTimes(times(batch.grip, spread), batch.spinningArm, load);
  const spinX = minus(turningA.x, turningB.x);
  const spinY = minus(turningA.y, turningB.y);
  const spinZ = minus(turningA.z, turningB.z);
  const twisting = normal.dotWith(spinX, spinY, spinZ);
  const heldTwist = normal.dot(held);
  const twist = f32x4.pmax(negated(most), f32x4.pmin(most, minusTimes(heldTwist, twisting, batch.twistMass)));
  let x = times(normal.x, twist);
  let y = times(normal.y, twist);
  let z = times(normal.z, twist);
  const mostRolling = v128.and(times(batch.rollingArm, load), sticks);
  if (v128.any_true(mostRolling)) {
    // What would stop all the spin, less its part along the normal.
    const along = minusTimes(heldTwist, twisting, batch.rollMass);
    const rollX = minusTimes(minusTimes(held.x, spinX, batch.rollMass), normal.x, along);
    const rollY = minusTimes(minusTimes(held.y, spinY, batch.rollMass), normal.y, along);
    const rollZ = minusTimes(minusTimes(held.z, spinZ, batch.rollMass), normal.z, along);
    const share = v128.and(shareWithin(rollX, rollY, rollZ, mostRolling), f32x4.gt(mostRolling, zero()));
    x = plusTimes(x, rollX, share);
    y = plusTimes(y, rollY, share);
    z = plusTimes(z, rollZ, share);
  }
  x = v128.and(minus(x, held.x), active);
  y = v128.and(minus(y, held.y), active);
  z = v128.and(minus(z, held.z), active);
  held.set(plus(held.x, x), plus(held.y, y), plus(held.z, z));
  momentA.set(x, y, z);
  momentB.set(x, y, z);
  giveMoments(batch);
}
