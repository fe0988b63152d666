// Fills batches from their manifolds, and hands their results back.

import { Records, Span } from '../../core/collections';
import {
  firsts,
  fourths,
  plus,
  plusTimes,
  scaled,
  seconds,
  splat,
  thirds,
  times,
  Wide,
  zero,
} from '../../core/math/simd';
import { inverses, WideSymmetric, WideVector } from '../../core/math/wide';
import { CONTACT_YIELD, GROUND_YIELD } from '../../core/tolerances';
import { ALL_LANES, BatchLanes, BatchPoint, ContactBatch, laneMask, solverBodyAt } from './batch';
import { inverseMassesAlong, noteLocksAndConveyors } from './locks';

/** Returns the inverse masses. */
export function gatherInverseInertia(out: WideSymmetric, offsets: Span<usize>): Wide {
  const a = solverBodyAt(offsets, 0);
  const b = solverBodyAt(offsets, 1);
  const c = solverBodyAt(offsets, 2);
  const d = solverBodyAt(offsets, 3);
  const rows = changetype<Records<WideVector>>(out);
  rows[0].gather(a.inverseInertiaX, b.inverseInertiaX, c.inverseInertiaX, d.inverseInertiaX);
  rows[1].gather(a.inverseInertiaYZ, b.inverseInertiaYZ, c.inverseInertiaYZ, d.inverseInertiaYZ);
  return fourths(a.inverseInertiaX, b.inverseInertiaX, c.inverseInertiaX, d.inverseInertiaX);
}

/** One number of each of four vectors. */
export function column(a: v128, b: v128, c: v128, d: v128, index: i32): Wide {
  return index < 2
    ? index
      ? seconds(a, b, c, d)
      : firsts(a, b, c, d)
    : index === 2
      ? thirds(a, b, c, d)
      : fourths(a, b, c, d);
}

/** From the first point to each. */
const lines = scratch<Records<WideVector>>(4 * 48);
/** Each point's arms × the normal. */
const leversA = scratch<Records<WideVector>>(4 * 48);
const leversB = scratch<Records<WideVector>>(4 * 48);

/** Takes in the manifolds' limits and coefficients. */
export function prepareLanes(batch: BatchLanes): void {
  const a = batch.manifoldOf[0];
  const b = batch.manifoldOf[1];
  const c = batch.manifoldOf[2];
  const d = batch.manifoldOf[3];
  batch.total = batch.borne = zero();
  noteLocksAndConveyors(batch);
  const isGround = i32x4.eq(i32x4.min_u(batch.solverBodiesA, batch.solverBodiesB), i32x4.splat(0));
  batch.yielding = v128.bitselect(splat(GROUND_YIELD), splat(CONTACT_YIELD), isGround);
  batch.bounceSpeed = firsts(a.limits, b.limits, c.limits, d.limits);
  batch.give = seconds(a.limits, b.limits, c.limits, d.limits);
  batch.mostPush = thirds(a.limits, b.limits, c.limits, d.limits);
  batch.ownWeight = fourths(a.limits, b.limits, c.limits, d.limits);
  batch.canBounce = v128.any_true(
    v128.and(f32x4.lt(batch.bounceSpeed, splat(f32.MAX_VALUE)), f32x4.gt(batch.give, zero())),
  );
  batch.grip = firsts(a.grip, b.grip, c.grip, d.grip);
  batch.rollingArm = seconds(a.grip, b.grip, c.grip, d.grip);
}

/** Fills a batch from its manifolds, with their forces as the impulses of a substep `h`. */
export function prepareBatch(batch: ContactBatch, h: f32): void {
  const a = batch.manifoldOf[0];
  const b = batch.manifoldOf[1];
  const c = batch.manifoldOf[2];
  const d = batch.manifoldOf[3];
  const counts = i32x4(a.count, b.count, c.count, d.count);
  prepareLanes(batch);
  batch.normal.gather(a.normal, b.normal, c.normal, d.normal);
  batch.baseSlid.gather(a.slid, b.slid, c.slid, d.slid);
  batch.inverseMassA = gatherInverseInertia(batch.inverseInertiaA, batch.offsetsA);
  batch.inverseMassB = gatherInverseInertia(batch.inverseInertiaB, batch.offsetsB);
  batch.movesB = v128.any_true(batch.inverseMassB);
  batch.isAnisotropic = !(batch.inverseInertiaA.isIsotropic && batch.inverseInertiaB.isIsotropic);
  batch.spinningArm = thirds(a.grip, b.grip, c.grip, d.grip);
  const resistsTurning =
    batch.pointCount > 1 ? laneMask(ALL_LANES) : f32x4.gt(plus(batch.rollingArm, batch.spinningArm), zero());
  batch.hasTorque = v128.any_true(resistsTurning);
  batch.friction.gather(a.friction, b.friction, c.friction, d.friction).setScaled(batch.friction, splat(h));
  batch.torque
    .gather(a.torque, b.torque, c.torque, d.torque)
    .setScaled(batch.torque, v128.and(splat(h), resistsTurning));
  batch.leverA.setCross(batch.armA.gather(a.armA0, b.armA0, c.armA0, d.armA0), batch.normal);
  batch.leverB.setCross(batch.armB.gather(a.armB0, b.armB0, c.armB0, d.armB0), batch.normal);
  for (let k = 0; k < batch.pointCount; k++) {
    const point = batch.points[k];
    point.baseGap = point.gap = column(a.gaps, b.gaps, c.gaps, d.gaps, k);
    point.impulse = scaled(column(a.forces, b.forces, c.forces, d.forces, k), h);
    const line = lines[k].gather(a.armsA[k], b.armsA[k], c.armsA[k], d.armsA[k]);
    point.offset.setCross(line.setDifference(line, batch.armA), batch.normal);
    relate(batch, k, i32x4.gt_s(counts, i32x4.splat(k)));
  }
  spareIdleLanes(batch);
  placeFriction(batch, f32x4.eq(fourths(a.grip, b.grip, c.grip, d.grip), zero()));
  weighFriction(batch);
}

/** A push on the least of overlaps would set bodies that only lie side by side drifting. */
export function isDeep(batch: BatchLanes, gap: Wide, mass: Wide): Wide {
  return v128.and(f32x4.lt(gap, scaled(batch.give, -0.01)), f32x4.gt(mass, zero()));
}

function spareIdleLanes(batch: ContactBatch): void {
  let isPressed = zero();
  for (let k = 0; k < batch.pointCount; k++) {
    const point = batch.points[k];
    isPressed = v128.or(isPressed, v128.or(f32x4.gt(point.impulse, zero()), isDeep(batch, point.gap, point.mass)));
  }
  batch.mostPush = v128.and(batch.mostPush, isPressed);
}

function reliefsOf(point: BatchPoint): Span<Wide> {
  return changetype<Span<Wide>>(changetype<usize>(point) + offsetof<BatchPoint>('relief0'));
}

/** Finds a point's mass, and how it and the points before it move each other. */
function relate(batch: ContactBatch, k: i32, exists: Wide): void {
  const point = batch.points[k];
  const leverA = leversA[k].copy(point.offset).add(batch.leverA);
  const leverB = leversB[k].copy(point.offset).add(batch.leverB);
  const spinA = batch.inverseInertiaA.times(leverA, WideVector.scratch());
  const spinB = batch.inverseInertiaB.times(leverB, WideVector.scratch());
  const linear = inverseMassesAlong(batch, batch.normal.x, batch.normal.y, batch.normal.z);
  point.mass = v128.and(inverses(plus(linear, plus(spinA.dot(leverA), spinB.dot(leverB)))), exists);
  for (let j = 0; j < k; j++) {
    const other = batch.points[j];
    const effect = plus(linear, plus(spinA.dot(leversA[j]), spinB.dot(leversB[j])));
    reliefsOf(point).set(j + 3 - k, times(effect, point.mass));
    reliefsOf(other).set(k - j - 1, times(effect, other.mass));
  }
}

/** Moves the arms from the first point: to the middle of the last substep's load in the lanes where it `followsLoad`. Otherwise, or with no load, to that of the points that are nearest to touching. */
function placeFriction(batch: ContactBatch, followsLoad: v128): void {
  if (batch.pointCount === 1) {
    batch.point0.radius = zero();
    return;
  }
  let load = zero();
  let least = splat(f32.MAX_VALUE);
  for (let k = 0; k < 4; k++) {
    const point = batch.points[k];
    load = plus(load, point.impulse);
    least = v128.bitselect(f32x4.pmin(least, point.gap), least, f32x4.gt(point.mass, zero()));
  }
  const isLoaded = v128.and(followsLoad, f32x4.gt(load, zero()));
  const level = plusTimes(least, batch.give, splat(0.02));
  let sum = zero();
  const middle = WideVector.scratch().clear();
  for (let k = 0; k < 4; k++) {
    const point = batch.points[k];
    const isNear = v128.and(f32x4.gt(point.mass, zero()), f32x4.le(point.gap, level));
    // The inverse of a load that has all but died away would overflow.
    const weight = v128.bitselect(f32x4.div(point.impulse, load), v128.and(splat(1), isNear), isLoaded);
    sum = plus(sum, weight);
    middle.addScaled(lines[k], weight);
  }
  batch.armA.add(middle.setScaled(middle, inverses(sum)));
  batch.armB.add(middle);
  const line = WideVector.scratch();
  for (let k = 0; k < 4; k++) {
    line.setCross(line.setDifference(lines[k], middle), batch.normal);
    // The points are the corners of a patch. A disc's mean radius is two thirds of its rim's.
    batch.points[k].radius = scaled(f32x4.sqrt(line.dot(line)), 2.0 / 3);
  }
}

/** The larger eigenvalue of a symmetric 2×2 matrix, or a little more. */
function largestOf(first: Wide, second: Wide, both: Wide): Wide {
  return plus(f32x4.pmax(first, second), f32x4.abs(both));
}

/** One mass serves for every direction along the surface, which keeps sliding friction exactly against the slip. */
function weighFriction(batch: ContactBatch): void {
  const normal = batch.normal;
  const isSteep = f32x4.gt(f32x4.abs(normal.x), splat(0.6));
  const u = WideVector.scratch().set(v128.andnot(splat(1), isSteep), v128.and(splat(1), isSteep), zero());
  u.setCross(u, normal);
  u.setScaled(u, inverses(f32x4.sqrt(u.dot(u))));
  const v = WideVector.scratch().setCross(normal, u);
  const lever = WideVector.scratch();
  const other = WideVector.scratch();
  const spin = WideVector.scratch();
  let alongU = plus(batch.inverseMassA, batch.inverseMassB);
  let alongV = alongU;
  let both = zero();
  for (let side = 0; side < 2; side++) {
    const arm = side ? batch.armB : batch.armA;
    const inverseEffectiveMass = side ? batch.inverseInertiaB : batch.inverseInertiaA;
    inverseEffectiveMass.times(lever.setCross(arm, u), spin);
    other.setCross(arm, v);
    alongU = plus(alongU, spin.dot(lever));
    both = plus(both, spin.dot(other));
    alongV = plus(alongV, inverseEffectiveMass.times(other, spin).dot(other));
  }
  batch.slideMass = inverses(largestOf(alongU, alongV, both));
  batch.twistMass = batch.rollMass = zero();
  if (!batch.hasTorque) return;
  batch.twistMass = inverses(turnsBy(batch, normal, normal));
  batch.rollMass = inverses(largestOf(turnsBy(batch, u, u), turnsBy(batch, v, v), turnsBy(batch, u, v)));
}

/** The relative spin about one axis that a unit angular impulse about another gives. */
function turnsBy(batch: ContactBatch, axis: WideVector, other: WideVector): Wide {
  const spin = WideVector.scratch();
  const ofA = batch.inverseInertiaA.times(other, spin).dot(axis);
  return plus(ofA, batch.inverseInertiaB.times(other, spin).dot(axis));
}

/** Hands the impulses of some lanes back to their manifolds as forces and, at the frame's end, its gaps. */
export function storeImpulses(batch: ContactBatch, lanes: i32, h: f32, withGaps: bool): void {
  const p0 = batch.point0;
  const isWide = batch.pointCount > 1;
  const i1 = isWide ? batch.point1.impulse : zero();
  const i2 = isWide ? batch.point2.impulse : zero();
  const i3 = isWide ? batch.point3.impulse : zero();
  const mass = isWide ? plus(plus(p0.mass, batch.point1.mass), plus(batch.point2.mass, batch.point3.mass)) : p0.mass;
  const rate = <f32>1 / h;
  const scalars = scratch<Span<f32>>(32);
  v128.store(changetype<usize>(scalars), scaled(times(plus(plus(p0.impulse, i1), plus(i2, i3)), inverses(mass)), rate));
  v128.store(changetype<usize>(scalars), batch.total, 16);
  for (let lane = 0; lane < batch.laneCount; lane++) {
    const pair = batch.pairOf[lane];
    if (!pair || !(lanes & (1 << lane))) continue;
    const manifold = batch.manifoldOf[lane];
    manifold.forces = scaled(column(p0.impulse, i1, i2, i3, lane), rate);
    manifold.friction = scaled(batch.friction.lane(lane), rate);
    manifold.torque = scaled(batch.torque.lane(lane), rate);
    pair.impulse += scalars[4 + lane];
    manifold.impulse += scalars[4 + lane];
    if (!withGaps) continue;
    manifold.gaps = isWide
      ? column(p0.gap, batch.point1.gap, batch.point2.gap, batch.point3.gap, lane)
      : column(p0.gap, i1, i2, i3, lane);
    manifold.slid = batch.slid.lane(lane);
    manifold.batch = 0;
    pair.noteLoad(scalars[lane]);
  }
}
