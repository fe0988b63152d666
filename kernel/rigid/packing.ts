// Fills packs from their manifolds, and hands their results back.
import { firsts, fourths, plus, plusTimes, scaled, seconds, splat, thirds, times, Wide, zero } from '../math/simd';
import { inverses, WideSymmetric, WideVector } from '../math/wide';
import { Records, Span } from '../memory/collections';
import { moverAt, Pack, PackPoint, Seats } from './pack';

/** Returns the inverse masses. */
function gatherMobility(out: WideSymmetric, offsets: Span<usize>): Wide {
  const a = moverAt(offsets, 0);
  const b = moverAt(offsets, 1);
  const c = moverAt(offsets, 2);
  const d = moverAt(offsets, 3);
  const rows = changetype<Records<WideVector>>(out);
  rows[0].gather(a.mobilityX, b.mobilityX, c.mobilityX, d.mobilityX);
  rows[1].gather(a.mobilityYZ, b.mobilityYZ, c.mobilityYZ, d.mobilityYZ);
  return fourths(a.mobilityX, b.mobilityX, c.mobilityX, d.mobilityX);
}

/** One number of each of four vectors. */
function column(a: v128, b: v128, c: v128, d: v128, index: i32): Wide {
  return index < 2
    ? index
      ? seconds(a, b, c, d)
      : firsts(a, b, c, d)
    : index === 2
      ? thirds(a, b, c, d)
      : fourths(a, b, c, d);
}

const armsA = changetype<Records<WideVector>>(memory.data(4 * 48, 16));
const armsB = changetype<Records<WideVector>>(memory.data(4 * 48, 16));

/** Takes in the manifolds' limits and coefficients. */
export function prepareSeats(pack: Seats): void {
  const a = pack.manifoldOf[0];
  const b = pack.manifoldOf[1];
  const c = pack.manifoldOf[2];
  const d = pack.manifoldOf[3];
  pack.isOpen = false;
  pack.total = zero();
  pack.bounceSpeed = firsts(a.limits, b.limits, c.limits, d.limits);
  pack.give = seconds(a.limits, b.limits, c.limits, d.limits);
  pack.mostPush = thirds(a.limits, b.limits, c.limits, d.limits);
  pack.ownWeight = fourths(a.limits, b.limits, c.limits, d.limits);
  pack.canBounce = v128.any_true(
    v128.and(f32x4.lt(pack.bounceSpeed, splat(f32.MAX_VALUE)), f32x4.gt(pack.give, zero())),
  );
  pack.grip = firsts(a.grip, b.grip, c.grip, d.grip);
  pack.rollingArm = seconds(a.grip, b.grip, c.grip, d.grip);
}

/** Fills a pack from its manifolds, with their forces as the impulses of a substep `h`. */
export function prepare(pack: Pack, h: f32): void {
  const a = pack.manifoldOf[0];
  const b = pack.manifoldOf[1];
  const c = pack.manifoldOf[2];
  const d = pack.manifoldOf[3];
  const counts = i32x4(a.count, b.count, c.count, d.count);
  pack.pointCount = v128.any_true(i32x4.gt_s(counts, i32x4.splat(1))) ? 4 : 1;
  prepareSeats(pack);
  pack.normal.gather(a.normal, b.normal, c.normal, d.normal);
  pack.baseSlid.gather(a.slid, b.slid, c.slid, d.slid);
  pack.inverseMassA = gatherMobility(pack.mobilityA, pack.offsetsA);
  pack.inverseMassB = gatherMobility(pack.mobilityB, pack.offsetsB);
  pack.spinningArm = thirds(a.grip, b.grip, c.grip, d.grip);
  pack.hasTorque = pack.pointCount > 1 || v128.any_true(f32x4.gt(plus(pack.rollingArm, pack.spinningArm), zero()));
  pack.friction.gather(a.friction, b.friction, c.friction, d.friction).setScaled(pack.friction, splat(h));
  pack.torque.gather(a.torque, b.torque, c.torque, d.torque).setScaled(pack.torque, splat(pack.hasTorque ? h : 0));
  for (let k = 0; k < pack.pointCount; k++) {
    const point = pack.points[k];
    point.baseGap = point.gap = column(a.gaps, b.gaps, c.gaps, d.gaps, k);
    point.impulse = scaled(column(a.forces, b.forces, c.forces, d.forces, k), h);
    point.leverA.setCross(armsA[k].gather(a.armsA[k], b.armsA[k], c.armsA[k], d.armsA[k]), pack.normal);
    point.leverB.setCross(armsB[k].gather(a.armsB[k], b.armsB[k], c.armsB[k], d.armsB[k]), pack.normal);
    relate(pack, k, i32x4.gt_s(counts, i32x4.splat(k)));
  }
  spareIdleLanes(pack);
  placeFriction(pack);
  weighFriction(pack);
}

/** A push on the least of overlaps would set bodies that only lie side by side drifting. */
export function isDeep(pack: Seats, gap: Wide, mass: Wide): Wide {
  return v128.and(f32x4.lt(gap, scaled(pack.give, -0.01)), f32x4.gt(mass, zero()));
}

function spareIdleLanes(pack: Pack): void {
  let isPressed = zero();
  for (let k = 0; k < pack.pointCount; k++) {
    const point = pack.points[k];
    isPressed = v128.or(isPressed, v128.or(f32x4.gt(point.impulse, zero()), isDeep(pack, point.gap, point.mass)));
  }
  pack.mostPush = v128.and(pack.mostPush, isPressed);
}

function reliefsOf(point: PackPoint): Span<Wide> {
  return changetype<Span<Wide>>(changetype<usize>(point) + offsetof<PackPoint>('relief0'));
}

/** Finds a point's mass, and how it and the points before it move each other. */
function relate(pack: Pack, k: i32, exists: Wide): void {
  const point = pack.points[k];
  const spinA = pack.mobilityA.times(point.leverA, WideVector.scratch());
  const spinB = pack.mobilityB.times(point.leverB, WideVector.scratch());
  const linear = plus(pack.inverseMassA, pack.inverseMassB);
  point.mass = v128.and(inverses(plus(linear, plus(spinA.dot(point.leverA), spinB.dot(point.leverB)))), exists);
  for (let j = 0; j < k; j++) {
    const other = pack.points[j];
    const effect = plus(linear, plus(spinA.dot(other.leverA), spinB.dot(other.leverB)));
    reliefsOf(point).set(j + 3 - k, times(effect, point.mass));
    reliefsOf(other).set(k - j - 1, times(effect, other.mass));
  }
}

/** At the middle of the last substep's load or, if there was none, of the points that are nearest to touching. */
function placeFriction(pack: Pack): void {
  if (pack.pointCount === 1) {
    pack.armA.setScaled(armsA[0], splat(1));
    pack.armB.setScaled(armsB[0], splat(1));
    pack.point0.radius = zero();
    return;
  }
  let load = zero();
  let least = splat(f32.MAX_VALUE);
  for (let k = 0; k < 4; k++) {
    const point = pack.points[k];
    load = plus(load, point.impulse);
    least = v128.bitselect(f32x4.pmin(least, point.gap), least, f32x4.gt(point.mass, zero()));
  }
  const isLoaded = f32x4.gt(load, zero());
  const level = plusTimes(least, pack.give, splat(0.02));
  let sum = zero();
  pack.armA.clear();
  pack.armB.clear();
  for (let k = 0; k < 4; k++) {
    const point = pack.points[k];
    const isNear = v128.and(f32x4.gt(point.mass, zero()), f32x4.le(point.gap, level));
    // The inverse of a load that has all but died away would overflow.
    const weight = v128.bitselect(f32x4.div(point.impulse, load), v128.and(splat(1), isNear), isLoaded);
    sum = plus(sum, weight);
    pack.armA.addScaled(armsA[k], weight);
    pack.armB.addScaled(armsB[k], weight);
  }
  pack.armA.setScaled(pack.armA, inverses(sum));
  pack.armB.setScaled(pack.armB, inverses(sum));
  const line = WideVector.scratch();
  for (let k = 0; k < 4; k++) {
    line.setCross(line.setDifference(armsA[k], pack.armA), pack.normal);
    // The points are the corners of a patch. A disc's mean radius is two thirds of its rim's.
    pack.points[k].radius = scaled(f32x4.sqrt(line.dot(line)), 2.0 / 3);
  }
}

/** The larger eigenvalue of a symmetric 2×2 matrix, or a little more. */
function largestOf(first: Wide, second: Wide, both: Wide): Wide {
  return plus(f32x4.pmax(first, second), f32x4.abs(both));
}

/** One mass serves for every direction along the surface, which keeps sliding friction exactly against the slip. */
function weighFriction(pack: Pack): void {
  const normal = pack.normal;
  const isSteep = f32x4.gt(f32x4.abs(normal.x), splat(0.6));
  const u = WideVector.scratch().set(v128.andnot(splat(1), isSteep), v128.and(splat(1), isSteep), zero());
  u.setCross(u, normal);
  u.setScaled(u, inverses(f32x4.sqrt(u.dot(u))));
  const v = WideVector.scratch().setCross(normal, u);
  const lever = WideVector.scratch();
  const other = WideVector.scratch();
  const spin = WideVector.scratch();
  let alongU = plus(pack.inverseMassA, pack.inverseMassB);
  let alongV = alongU;
  let both = zero();
  for (let side = 0; side < 2; side++) {
    const arm = side ? pack.armB : pack.armA;
    const mobility = side ? pack.mobilityB : pack.mobilityA;
    mobility.times(lever.setCross(arm, u), spin);
    other.setCross(arm, v);
    alongU = plus(alongU, spin.dot(lever));
    both = plus(both, spin.dot(other));
    alongV = plus(alongV, mobility.times(other, spin).dot(other));
  }
  pack.slideMass = inverses(largestOf(alongU, alongV, both));
  if (!pack.hasTorque) return;
  pack.twistMass = inverses(turnsBy(pack, normal, normal));
  pack.rollMass = inverses(largestOf(turnsBy(pack, u, u), turnsBy(pack, v, v), turnsBy(pack, u, v)));
}

/** The relative spin about one axis that a unit angular impulse about another gives. */
function turnsBy(pack: Pack, axis: WideVector, other: WideVector): Wide {
  const spin = WideVector.scratch();
  const ofA = pack.mobilityA.times(other, spin).dot(axis);
  return plus(ofA, pack.mobilityB.times(other, spin).dot(axis));
}

/** Hands a pack's impulses back to its manifolds as forces and, at the frame's end, its gaps. */
export function unpack(pack: Pack, h: f32, withGaps: bool): void {
  const p0 = pack.point0;
  const isWide = pack.pointCount > 1;
  const i1 = isWide ? pack.point1.impulse : zero();
  const i2 = isWide ? pack.point2.impulse : zero();
  const i3 = isWide ? pack.point3.impulse : zero();
  const mass = isWide ? plus(plus(p0.mass, pack.point1.mass), plus(pack.point2.mass, pack.point3.mass)) : p0.mass;
  const rate = <f32>1 / h;
  const scalars = changetype<Span<f32>>(memory.data(32, 16));
  v128.store(changetype<usize>(scalars), scaled(times(plus(plus(p0.impulse, i1), plus(i2, i3)), inverses(mass)), rate));
  v128.store(changetype<usize>(scalars), pack.total, 16);
  for (let lane = 0; lane < pack.laneCount; lane++) {
    const pair = pack.pairOf[lane];
    if (!pair) continue;
    const manifold = pack.manifoldOf[lane];
    manifold.forces = scaled(column(p0.impulse, i1, i2, i3, lane), rate);
    manifold.friction = scaled(pack.friction.lane(lane), rate);
    manifold.torque = scaled(pack.torque.lane(lane), rate);
    pair.impulse += scalars[4 + lane];
    if (!withGaps) continue;
    manifold.gaps = isWide
      ? column(p0.gap, pack.point1.gap, pack.point2.gap, pack.point3.gap, lane)
      : column(p0.gap, i1, i2, i3, lane);
    manifold.slid = pack.slid.lane(lane);
    manifold.pack = null;
    pair.load = max(pair.load, scalars[lane]);
  }
  pack.total = zero();
}
