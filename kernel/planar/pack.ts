// Four manifolds of a planar world. Each has at most two points and one direction of friction, and a turn is one number.
import {
  firsts,
  fourths,
  minus,
  plus,
  plusTimes,
  scaled,
  seconds,
  splat,
  thirds,
  times,
  Wide,
  zero,
} from '../math/simd';
import { crossed, inverses, laneOf, WideVector } from '../math/wide';
import { Span } from '../memory/collections';
import { moverAt, Seats } from '../rigid/pack';
import { isDeep, prepareSeats } from '../rigid/packing';

/** An impulse along one direction. */
@unmanaged
export class Line {
  /** Each arm × the direction. */
  leverA: Wide;
  leverB: Wide;
  /** 0 where the manifold has no such point. */
  mass: Wide;
  impulse: Wide;
}

@unmanaged
export class PlanarPack extends Seats {
  normalX: Wide;
  normalY: Wide;
  /** The inverse moments. */
  mobilityA: Wide;
  mobilityB: Wide;
  @embed point0: Line;
  @embed point1: Line;
  gap0: Wide;
  gap1: Wide;
  /** The impulse at each point that a unit impulse at the other makes needless, and 1 / (1 − their product). */
  relief0: Wide;
  relief1: Wide;
  coupling: Wide;
  /** The gaps at the frame's start. */
  baseGap0: Wide;
  baseGap1: Wide;
  /** Along the normal turned a quarter anticlockwise. */
  @embed friction: Line;
  torque: Wide;
  rollMass: Wide;

  /** The speed along one line that a unit impulse along a parallel one adds. */
  effect(line: Line, other: Line): Wide {
    const turning = plusTimes(
      times(this.mobilityA, times(line.leverA, other.leverA)),
      this.mobilityB,
      times(line.leverB, other.leverB),
    );
    return plus(plus(this.inverseMassA, this.inverseMassB), turning);
  }
}

/** Returns the inverse masses, and in `y` the inverse moments. */
function gatherMobility(offsets: Span<usize>): WideVector {
  const a = moverAt(offsets, 0).mobilityX;
  const b = moverAt(offsets, 1).mobilityX;
  const c = moverAt(offsets, 2).mobilityX;
  const d = moverAt(offsets, 3).mobilityX;
  return WideVector.scratch().set(fourths(a, b, c, d), firsts(a, b, c, d), zero());
}

/** One arm of each manifold, where `b`'s follow `a`'s four: its lever about the normal, and in `y` that about the surface. */
function gatherLevers(pack: PlanarPack, index: i32): WideVector {
  const all = pack.manifoldOf;
  const arm = WideVector.scratch().gather(
    all[0].armsA[index],
    all[1].armsA[index],
    all[2].armsA[index],
    all[3].armsA[index],
  );
  const x = pack.normalX;
  const y = pack.normalY;
  return arm.set(crossed(arm.x, arm.y, x, y), plusTimes(times(arm.x, x), arm.y, y), zero());
}

/** Adds the point's share to the levers of the friction. */
function preparePoint(pack: PlanarPack, point: Line, index: i32, share: Wide, exists: Wide): void {
  const friction = pack.friction;
  let levers = gatherLevers(pack, index);
  point.leverA = levers.x;
  friction.leverA = plusTimes(friction.leverA, levers.y, share);
  levers = gatherLevers(pack, index + 4);
  point.leverB = levers.x;
  friction.leverB = plusTimes(friction.leverB, levers.y, share);
  point.mass = v128.and(inverses(pack.effect(point, point)), exists);
}

/** Fills a pack from its manifolds, with their forces as the impulses of a substep `h`. */
export function preparePlanar(pack: PlanarPack, h: f32): void {
  const a = pack.manifoldOf[0];
  const b = pack.manifoldOf[1];
  const c = pack.manifoldOf[2];
  const d = pack.manifoldOf[3];
  const p0 = pack.point0;
  const p1 = pack.point1;
  const counts = i32x4(a.count, b.count, c.count, d.count);
  const hasFirst = i32x4.gt_s(counts, i32x4.splat(0));
  const hasSecond = i32x4.gt_s(counts, i32x4.splat(1));
  prepareSeats(pack);
  pack.hasTorque = v128.any_true(f32x4.gt(pack.rollingArm, zero()));
  const x = firsts(a.normal, b.normal, c.normal, d.normal);
  const y = seconds(a.normal, b.normal, c.normal, d.normal);
  pack.normalX = x;
  pack.normalY = y;
  let mobility = gatherMobility(pack.offsetsA);
  pack.inverseMassA = mobility.x;
  pack.mobilityA = mobility.y;
  mobility = gatherMobility(pack.offsetsB);
  pack.inverseMassB = mobility.x;
  pack.mobilityB = mobility.y;
  pack.gap0 = pack.baseGap0 = firsts(a.gaps, b.gaps, c.gaps, d.gaps);
  pack.gap1 = pack.baseGap1 = seconds(a.gaps, b.gaps, c.gaps, d.gaps);
  p0.impulse = scaled(firsts(a.forces, b.forces, c.forces, d.forces), h);
  p1.impulse = scaled(seconds(a.forces, b.forces, c.forces, d.forces), h);

  // Friction acts at the middle of the last substep's load or, if there was none, at the nearer point.
  const load = plus(p0.impulse, p1.impulse);
  const isLoaded = f32x4.gt(load, zero());
  const isNearer = v128.and(hasSecond, f32x4.lt(pack.gap1, pack.gap0));
  const share = v128.bitselect(f32x4.div(p1.impulse, load), v128.and(splat(1), isNearer), isLoaded);
  const friction = pack.friction;
  friction.leverA = friction.leverB = zero();
  preparePoint(pack, p0, 0, minus(splat(1), share), hasFirst);
  preparePoint(pack, p1, 1, share, hasSecond);
  friction.mass = inverses(pack.effect(friction, friction));
  const force = WideVector.scratch().gather(a.friction, b.friction, c.friction, d.friction);
  friction.impulse = scaled(crossed(x, y, force.x, force.y), h);
  pack.torque = scaled(thirds(a.torque, b.torque, c.torque, d.torque), pack.hasTorque ? h : 0);
  pack.rollMass = inverses(plus(pack.mobilityA, pack.mobilityB));

  const effect = pack.effect(p0, p1);
  pack.relief0 = times(effect, p0.mass);
  pack.relief1 = times(effect, p1.mass);
  // Two points that all but coincide can share their load in any way.
  pack.coupling = inverses(f32x4.pmax(minus(splat(1), times(pack.relief0, pack.relief1)), splat(1e-3)));
  const isPressed = v128.or(isLoaded, v128.or(isDeep(pack, pack.gap0, p0.mass), isDeep(pack, pack.gap1, p1.mass)));
  pack.mostPush = v128.and(pack.mostPush, isPressed);
}

export function rescalePlanar(pack: PlanarPack, ratio: f32): void {
  pack.point0.impulse = scaled(pack.point0.impulse, ratio);
  pack.point1.impulse = scaled(pack.point1.impulse, ratio);
  pack.friction.impulse = scaled(pack.friction.impulse, ratio);
  pack.torque = scaled(pack.torque, ratio);
}

/** Hands a pack's impulses back to its manifolds as forces and, at the frame's end, its gaps. */
export function unpackPlanar(pack: PlanarPack, h: f32, withGaps: bool): void {
  const rate = <f32>1 / h;
  const p0 = pack.point0;
  const p1 = pack.point1;
  const slide = scaled(pack.friction.impulse, rate);
  const forces = WideVector.scratch().set(scaled(p0.impulse, rate), scaled(p1.impulse, rate), zero());
  const friction = WideVector.scratch().set(f32x4.neg(times(slide, pack.normalY)), times(slide, pack.normalX), zero());
  const torque = WideVector.scratch().set(zero(), zero(), scaled(pack.torque, rate));
  const gaps = WideVector.scratch().set(pack.gap0, pack.gap1, zero());
  const load = times(plus(forces.x, forces.y), inverses(plus(p0.mass, p1.mass)));
  const scalars = changetype<usize>(WideVector.scratch().set(load, pack.total, zero()));
  for (let lane = 0; lane < pack.laneCount; lane++) {
    const pair = pack.pairOf[lane];
    if (!pair) continue;
    const manifold = pack.manifoldOf[lane];
    manifold.forces = forces.lane(lane);
    manifold.friction = friction.lane(lane);
    manifold.torque = torque.lane(lane);
    pair.impulse += laneOf(scalars, 4 + lane);
    if (!withGaps) continue;
    manifold.gaps = gaps.lane(lane);
    manifold.pack = null;
    pair.load = max(pair.load, laneOf(scalars, lane));
  }
  pack.total = zero();
}
