// One sweep over packs of contacts, after Erin Catto's soft step: a pass that pushes overlaps out like a damped spring,
// and after the drift a pass that takes that push back out of the velocities and adds friction.

import {
  dots,
  firsts,
  fourths,
  minus,
  minusTimes,
  negated,
  plus,
  plusTimes,
  positive,
  scaled,
  seconds,
  splat,
  thirds,
  times,
  Wide,
  wOf,
  xOf,
  yOf,
  zero,
  zOf,
} from '../math/simd';
import { crossed, WideVector } from '../math/wide';
import { List, Span } from '../memory/collections';
import { sweepPlanar } from '../planar/contact-solver';
import { PlanarPack } from '../planar/pack';
import { CONTACT_PUSH, CONTACT_YIELD } from '../tolerances';
import { world } from '../world';
import { moverAt, Pack, PackPoint, Seats } from './pack';
import { Mover } from './system';

/** Sweeps over a manifold's own points, which need no gathering. Three all but solve them together. */
const INNER_SWEEPS = 3;

const VELOCITY = offsetof<Mover>('velocity');
const SPIN = offsetof<Mover>('spin');

/** A vector of each lane's mover. */
export function gather(out: WideVector, offsets: Span<usize>, field: usize): WideVector {
  return out.gather(
    v128.load(changetype<usize>(moverAt(offsets, 0)) + field),
    v128.load(changetype<usize>(moverAt(offsets, 1)) + field),
    v128.load(changetype<usize>(moverAt(offsets, 2)) + field),
    v128.load(changetype<usize>(moverAt(offsets, 3)) + field),
  );
}

export function scatter(x: Wide, y: Wide, z: Wide, offsets: Span<usize>, field: usize): void {
  v128.store(changetype<usize>(moverAt(offsets, 0)) + field, firsts(x, y, z, zero()));
  v128.store(changetype<usize>(moverAt(offsets, 1)) + field, seconds(x, y, z, zero()));
  v128.store(changetype<usize>(moverAt(offsets, 2)) + field, thirds(x, y, z, zero()));
  v128.store(changetype<usize>(moverAt(offsets, 3)) + field, fourths(x, y, z, zero()));
}

const largest = changetype<WideVector>(memory.data(48, 16));
// The velocities of the pack that is being solved.
const velocityA = changetype<WideVector>(memory.data(48, 16));
const velocityB = changetype<WideVector>(memory.data(48, 16));
const spinA = changetype<WideVector>(memory.data(48, 16));
const spinB = changetype<WideVector>(memory.data(48, 16));

/** @inline */
function loadVelocities(pack: Pack): void {
  gather(velocityA, pack.offsetsA, VELOCITY);
  gather(spinA, pack.offsetsA, SPIN);
  gather(velocityB, pack.offsetsB, VELOCITY);
  gather(spinB, pack.offsetsB, SPIN);
}

/** @inline */
function storeVelocities(pack: Pack): void {
  scatter(velocityA.x, velocityA.y, velocityA.z, pack.offsetsA, VELOCITY);
  scatter(spinA.x, spinA.y, spinA.z, pack.offsetsA, SPIN);
  scatter(velocityB.x, velocityB.y, velocityB.z, pack.offsetsB, VELOCITY);
  scatter(spinB.x, spinB.y, spinB.z, pack.offsetsB, SPIN);
}

/** Brings the gaps up to date with the bodies' travel. It is linear, so a rolling ball keeps its gap exactly. */
export function measureGaps(pack: Pack): void {
  const work = WideVector.scratch();
  const slid = gather(pack.slid, pack.offsetsA, offsetof<Mover>('shift'));
  const lift = slid.setDifference(slid, gather(work, pack.offsetsB, offsetof<Mover>('shift'))).dot(pack.normal);
  slid.add(pack.baseSlid);
  const turnA = gather(work, pack.offsetsA, offsetof<Mover>('turn'));
  const turnB = gather(WideVector.scratch(), pack.offsetsB, offsetof<Mover>('turn'));
  for (let k = 0; k < pack.pointCount; k++) {
    const point = pack.points[k];
    point.gap = plus(plus(point.baseGap, lift), minus(point.leverA.dot(turnA), point.leverB.dot(turnB)));
  }
}

/** Returns the largest change of speed that it made at any contact. */
export function sweepPacks(packs: List<Pack>, h: f32, pushes: bool, isRepeat: bool): f32 {
  const step = splat(h);
  const rate = splat(<f32>1 / h);
  largest.x = zero();
  if (world.isPlanar) largest.x = sweepPlanar(changetype<List<PlanarPack>>(packs), step, rate, pushes, isRepeat);
  else if (pushes) for (let i = 0; i < packs.count; i++) push(packs[i], step, rate);
  else for (let i = 0; i < packs.count; i++) relax(packs[i], step, rate, isRepeat);
  const most = largest.x;
  return max(max(xOf(most), yOf(most)), max(zOf(most), wOf(most)));
}

function push(pack: Pack, h: Wide, rate: Wide): void {
  loadVelocities(pack);
  solveNormals(pack, h, rate, true);
  storeVelocities(pack);
}

function relax(pack: Pack, h: Wide, rate: Wide, isRepeat: bool): void {
  if (!isRepeat) measureGaps(pack);
  loadVelocities(pack);
  const load = solveNormals(pack, h, rate, false);
  pack.total = plus(pack.total, isRepeat ? minus(load, pack.load) : load);
  pack.load = load;
  const sticks = solveFriction(pack, load);
  if (pack.hasTorque) solveTorque(pack, load, sticks);
  storeVelocities(pack);
}

function noteChange(pack: Pack, size: Wide): void {
  largest.x = f32x4.pmax(largest.x, times(size, plus(pack.inverseMassA, pack.inverseMassB)));
}

/** @inline */
function wantedImpulse(pack: Pack, point: PackPoint, parting: Wide, h: Wide, rate: Wide, pushes: bool): Wide {
  const speed = plus(parting, minus(point.leverA.dot(spinA), point.leverB.dot(spinB)));
  return impulseFor(pack, speed, point.impulse, point.mass, point.gap, h, rate, pushes);
}

/** The impulse that would make a point part as fast as it should, were the other points' to stay as they are. @inline */
export function impulseFor(
  pack: Seats,
  speed: Wide,
  impulse: Wide,
  mass: Wide,
  gap: Wide,
  h: Wide,
  rate: Wide,
  pushes: bool,
): Wide {
  const isIdle = f32x4.eq(impulse, zero());
  let isFree = pushes ? zero() : v128.and(isIdle, f32x4.gt(gap, zero()));
  if (pack.canBounce) {
    // A fast approach is left to the next tick's impacts. A body that has just bounced may still seem to overlap.
    gap = plus(gap, v128.and(pack.give, v128.and(isIdle, f32x4.lt(speed, negated(pack.bounceSpeed)))));
    isFree = v128.or(isFree, v128.and(isIdle, f32x4.gt(speed, pack.bounceSpeed)));
  }
  let wanted = minusTimes(impulse, plusTimes(speed, positive(gap), rate), mass);
  if (pushes) {
    // The contact yields only to load beyond a body's own weight, so that one alone rests at exactly its size.
    const load = positive(minusTimes(impulse, times(pack.ownWeight, h), mass));
    const push = times(times(positive(negated(gap)), scaled(rate, CONTACT_PUSH)), mass);
    wanted = plus(wanted, f32x4.pmin(minusTimes(push, load, splat(CONTACT_YIELD)), times(pack.mostPush, mass)));
  }
  return v128.bitselect(splat(-1e37), wanted, isFree);
}

/** Returns the sum of the points' impulses. @inline */
function solveNormals(pack: Pack, h: Wide, rate: Wide, pushes: bool): Wide {
  const normal = pack.normal;
  const parting = minus(normal.dot(velocityA), normal.dot(velocityB));
  const p0 = pack.point0;
  if (pack.pointCount === 1) {
    const impulse = positive(wantedImpulse(pack, p0, parting, h, rate, pushes));
    const change = minus(impulse, p0.impulse);
    p0.impulse = impulse;
    noteChange(pack, f32x4.abs(change));
    turnA(pack, times(p0.leverA.x, change), times(p0.leverA.y, change), times(p0.leverA.z, change));
    turnB(pack, times(p0.leverB.x, change), times(p0.leverB.y, change), times(p0.leverB.z, change));
    exchange(pack, times(normal.x, change), times(normal.y, change), times(normal.z, change));
    return impulse;
  }
  const p1 = pack.point1;
  const p2 = pack.point2;
  const p3 = pack.point3;
  let i0 = p0.impulse;
  let i1 = p1.impulse;
  let i2 = p2.impulse;
  let i3 = p3.impulse;
  const alone0 = plus(wantedImpulse(pack, p0, parting, h, rate, pushes), reliefOf(p0, i1, i2, i3));
  const alone1 = plus(wantedImpulse(pack, p1, parting, h, rate, pushes), reliefOf(p1, i2, i3, i0));
  const alone2 = plus(wantedImpulse(pack, p2, parting, h, rate, pushes), reliefOf(p2, i3, i0, i1));
  const alone3 = plus(wantedImpulse(pack, p3, parting, h, rate, pushes), reliefOf(p3, i0, i1, i2));
  for (let sweep = 0; sweep < INNER_SWEEPS; sweep++) {
    i0 = shareOf(p0, alone0, i1, i2, i3);
    i1 = shareOf(p1, alone1, i2, i3, i0);
    i2 = shareOf(p2, alone2, i3, i0, i1);
    i3 = shareOf(p3, alone3, i0, i1, i2);
  }
  const d0 = minus(i0, p0.impulse);
  const d1 = minus(i1, p1.impulse);
  const d2 = minus(i2, p2.impulse);
  const d3 = minus(i3, p3.impulse);
  p0.impulse = i0;
  p1.impulse = i1;
  p2.impulse = i2;
  p3.impulse = i3;
  turnA(
    pack,
    blend(p0.leverA.x, p1.leverA.x, p2.leverA.x, p3.leverA.x, d0, d1, d2, d3),
    blend(p0.leverA.y, p1.leverA.y, p2.leverA.y, p3.leverA.y, d0, d1, d2, d3),
    blend(p0.leverA.z, p1.leverA.z, p2.leverA.z, p3.leverA.z, d0, d1, d2, d3),
  );
  turnB(
    pack,
    blend(p0.leverB.x, p1.leverB.x, p2.leverB.x, p3.leverB.x, d0, d1, d2, d3),
    blend(p0.leverB.y, p1.leverB.y, p2.leverB.y, p3.leverB.y, d0, d1, d2, d3),
    blend(p0.leverB.z, p1.leverB.z, p2.leverB.z, p3.leverB.z, d0, d1, d2, d3),
  );
  const change = plus(plus(d0, d1), plus(d2, d3));
  noteChange(pack, f32x4.abs(change));
  exchange(pack, times(normal.x, change), times(normal.y, change), times(normal.z, change));
  return plus(plus(i0, i1), plus(i2, i3));
}

/** The impulse that those at the three next points spare a point. */
function reliefOf(point: PackPoint, first: Wide, second: Wide, third: Wide): Wide {
  return dots(point.relief0, point.relief1, point.relief2, first, second, third);
}

/** A point's impulse, from what it would need alone. The newest of the others comes last, so the rest need not wait for it. */
function shareOf(point: PackPoint, alone: Wide, first: Wide, second: Wide, third: Wide): Wide {
  return positive(
    minusTimes(minusTimes(minusTimes(alone, point.relief0, first), point.relief1, second), point.relief2, third),
  );
}

function blend(a: Wide, b: Wide, c: Wide, d: Wide, ofA: Wide, ofB: Wide, ofC: Wide, ofD: Wide): Wide {
  return plus(plusTimes(times(a, ofA), b, ofB), plusTimes(times(c, ofC), d, ofD));
}

/** @inline */
function exchange(pack: Pack, x: Wide, y: Wide, z: Wide): void {
  const a = pack.inverseMassA;
  const b = pack.inverseMassB;
  velocityA.set(plusTimes(velocityA.x, x, a), plusTimes(velocityA.y, y, a), plusTimes(velocityA.z, z, a));
  velocityB.set(minusTimes(velocityB.x, x, b), minusTimes(velocityB.y, y, b), minusTimes(velocityB.z, z, b));
}

/** @inline */
function turnA(pack: Pack, x: Wide, y: Wide, z: Wide): void {
  const by = pack.mobilityA;
  spinA.set(plus(spinA.x, by.timesX(x, y, z)), plus(spinA.y, by.timesY(x, y, z)), plus(spinA.z, by.timesZ(x, y, z)));
}

/** @inline */
function turnB(pack: Pack, x: Wide, y: Wide, z: Wide): void {
  const by = pack.mobilityB;
  spinB.set(minus(spinB.x, by.timesX(x, y, z)), minus(spinB.y, by.timesY(x, y, z)), minus(spinB.z, by.timesZ(x, y, z)));
}

/** The share of a vector that is no longer than a limit. */
function shareWithin(x: Wide, y: Wide, z: Wide, limit: Wide): Wide {
  const size = f32x4.sqrt(dots(x, y, z, x, y, z));
  return v128.bitselect(f32x4.div(limit, size), splat(1), f32x4.gt(size, limit));
}

/** Returns the lanes that stick. @inline */
function solveFriction(pack: Pack, load: Wide): Wide {
  const a = pack.armA;
  const b = pack.armB;
  const now = WideVector.scratch().set(plus(b.x, pack.slid.x), plus(b.y, pack.slid.y), plus(b.z, pack.slid.z));
  const normal = pack.normal;
  const slipX = minus(
    plus(velocityA.x, crossed(spinA.y, spinA.z, a.y, a.z)),
    plus(velocityB.x, crossed(spinB.y, spinB.z, now.y, now.z)),
  );
  const slipY = minus(
    plus(velocityA.y, crossed(spinA.z, spinA.x, a.z, a.x)),
    plus(velocityB.y, crossed(spinB.z, spinB.x, now.z, now.x)),
  );
  const slipZ = minus(
    plus(velocityA.z, crossed(spinA.x, spinA.y, a.x, a.y)),
    plus(velocityB.z, crossed(spinB.x, spinB.y, now.x, now.y)),
  );
  const along = normal.dotWith(slipX, slipY, slipZ);
  const held = pack.friction;
  let x = minusTimes(held.x, minusTimes(slipX, normal.x, along), pack.slideMass);
  let y = minusTimes(held.y, minusTimes(slipY, normal.y, along), pack.slideMass);
  let z = minusTimes(held.z, minusTimes(slipZ, normal.z, along), pack.slideMass);
  const share = shareWithin(x, y, z, times(pack.grip, load));
  x = minus(times(x, share), held.x);
  y = minus(times(y, share), held.y);
  z = minus(times(z, share), held.z);
  held.set(plus(held.x, x), plus(held.y, y), plus(held.z, z));
  noteChange(pack, plus(f32x4.abs(x), plus(f32x4.abs(y), f32x4.abs(z))));
  exchange(pack, x, y, z);
  turnA(pack, crossed(a.y, a.z, y, z), crossed(a.z, a.x, z, x), crossed(a.x, a.y, x, y));
  turnB(pack, crossed(b.y, b.z, y, z), crossed(b.z, b.x, z, x), crossed(b.x, b.y, x, y));
  return f32x4.eq(share, splat(1));
}

/** Friction against twisting about the normal and, once a body no longer slides, against its rolling. */
function solveTorque(pack: Pack, load: Wide, sticks: Wide): void {
  const normal = pack.normal;
  const held = pack.torque;
  let spread = zero();
  for (let k = 0; k < pack.pointCount; k++) spread = plusTimes(spread, pack.points[k].impulse, pack.points[k].radius);
  const most = plusTimes(times(pack.grip, spread), pack.spinningArm, load);
  const spinX = minus(spinA.x, spinB.x);
  const spinY = minus(spinA.y, spinB.y);
  const spinZ = minus(spinA.z, spinB.z);
  const twisting = normal.dotWith(spinX, spinY, spinZ);
  const heldTwist = normal.dot(held);
  const twist = f32x4.pmax(negated(most), f32x4.pmin(most, minusTimes(heldTwist, twisting, pack.twistMass)));
  // What would stop all the spin, less its part along the normal.
  const along = minusTimes(heldTwist, twisting, pack.rollMass);
  let x = minusTimes(minusTimes(held.x, spinX, pack.rollMass), normal.x, along);
  let y = minusTimes(minusTimes(held.y, spinY, pack.rollMass), normal.y, along);
  let z = minusTimes(minusTimes(held.z, spinZ, pack.rollMass), normal.z, along);
  const share = shareWithin(x, y, z, v128.and(times(pack.rollingArm, load), sticks));
  x = minus(plusTimes(times(x, share), normal.x, twist), held.x);
  y = minus(plusTimes(times(y, share), normal.y, twist), held.y);
  z = minus(plusTimes(times(z, share), normal.z, twist), held.z);
  held.set(plus(held.x, x), plus(held.y, y), plus(held.z, z));
  turnA(pack, x, y, z);
  turnB(pack, x, y, z);
}
