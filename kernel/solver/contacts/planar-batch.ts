// Four manifolds of a planar world. Each has at most two points and one direction of friction, and a turn is one number.

import { Span } from '../../core/collections';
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
} from '../../core/math/simd';
import { crossed, inverses, laneOf, WideVector } from '../../core/math/wide';
import { BatchLanes, solverBodyAt } from './batch';
import { inverseMassesAlong } from './locks';
import { isDeep, prepareLanes } from './prepare';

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
export class PlanarBatch extends BatchLanes {
  normalX: Wide;
  normalY: Wide;
  /** The inverse moments. */
  inverseInertiaA: Wide;
  inverseInertiaB: Wide;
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
      times(this.inverseInertiaA, times(line.leverA, other.leverA)),
      this.inverseInertiaB,
      times(line.leverB, other.leverB),
    );
    const x = this.normalX;
    const y = this.normalY;
    const isNormal = line !== this.friction;
    return plus(inverseMassesAlong(this, isNormal ? x : y, isNormal ? y : x, zero()), turning);
  }
}

/** Returns the inverse masses, and in `y` the inverse moments. */
export function gatherInverseMoments(offsets: Span<usize>): WideVector {
  const a = solverBodyAt(offsets, 0).inverseInertiaX;
  const b = solverBodyAt(offsets, 1).inverseInertiaX;
  const c = solverBodyAt(offsets, 2).inverseInertiaX;
  const d = solverBodyAt(offsets, 3).inverseInertiaX;
  return WideVector.scratch().set(fourths(a, b, c, d), firsts(a, b, c, d), zero());
}

/** One arm of each manifold, where `b`'s follow `a`'s four: its lever about the normal, and in `y` that about the surface. */
function gatherLevers(batch: PlanarBatch, index: i32): WideVector {
  const all = batch.manifoldOf;
  const arm = WideVector.scratch().gather(
    all[0].armsA[index],
    all[1].armsA[index],
    all[2].armsA[index],
    all[3].armsA[index],
  );
  const x = batch.normalX;
  const y = batch.normalY;
  return arm.set(crossed(arm.x, arm.y, x, y), plusTimes(times(arm.x, x), arm.y, y), zero());
}

/** Adds the point's share to the levers of the friction. */
function preparePoint(batch: PlanarBatch, point: Line, index: i32, share: Wide, exists: Wide): void {
  const friction = batch.friction;
  let levers = gatherLevers(batch, index);
  point.leverA = levers.x;
  friction.leverA = plusTimes(friction.leverA, levers.y, share);
  levers = gatherLevers(batch, index + 4);
  point.leverB = levers.x;
  friction.leverB = plusTimes(friction.leverB, levers.y, share);
  point.mass = v128.and(inverses(batch.effect(point, point)), exists);
}

/** Fills a batch from its manifolds, with their forces as the impulses of a substep `h`. */
export function preparePlanar(batch: PlanarBatch, h: f32): void {
  const a = batch.manifoldOf[0];
  const b = batch.manifoldOf[1];
  const c = batch.manifoldOf[2];
  const d = batch.manifoldOf[3];
  const p0 = batch.point0;
  const p1 = batch.point1;
  const counts = i32x4(a.count, b.count, c.count, d.count);
  const hasFirst = i32x4.gt_s(counts, i32x4.splat(0));
  const hasSecond = i32x4.gt_s(counts, i32x4.splat(1));
  prepareLanes(batch);
  batch.hasTorque = v128.any_true(f32x4.gt(batch.rollingArm, zero()));
  const x = firsts(a.normal, b.normal, c.normal, d.normal);
  const y = seconds(a.normal, b.normal, c.normal, d.normal);
  batch.normalX = x;
  batch.normalY = y;
  let inverseEffectiveMass = gatherInverseMoments(batch.offsetsA);
  batch.inverseMassA = inverseEffectiveMass.x;
  batch.inverseInertiaA = inverseEffectiveMass.y;
  inverseEffectiveMass = gatherInverseMoments(batch.offsetsB);
  batch.inverseMassB = inverseEffectiveMass.x;
  batch.inverseInertiaB = inverseEffectiveMass.y;
  batch.gap0 = batch.baseGap0 = firsts(a.gaps, b.gaps, c.gaps, d.gaps);
  batch.gap1 = batch.baseGap1 = seconds(a.gaps, b.gaps, c.gaps, d.gaps);
  p0.impulse = scaled(firsts(a.forces, b.forces, c.forces, d.forces), h);
  p1.impulse = scaled(seconds(a.forces, b.forces, c.forces, d.forces), h);

  // Friction acts at the middle of the last substep's load or, if there was none, at the nearer point.
  const load = plus(p0.impulse, p1.impulse);
  const isLoaded = f32x4.gt(load, zero());
  const isNearer = v128.and(hasSecond, f32x4.lt(batch.gap1, batch.gap0));
  const share = v128.bitselect(f32x4.div(p1.impulse, load), v128.and(splat(1), isNearer), isLoaded);
  const friction = batch.friction;
  friction.leverA = friction.leverB = zero();
  preparePoint(batch, p0, 0, minus(splat(1), share), hasFirst);
  preparePoint(batch, p1, 1, share, hasSecond);
  friction.mass = inverses(batch.effect(friction, friction));
  const force = WideVector.scratch().gather(a.friction, b.friction, c.friction, d.friction);
  friction.impulse = scaled(crossed(x, y, force.x, force.y), h);
  batch.torque = v128.and(
    scaled(thirds(a.torque, b.torque, c.torque, d.torque), h),
    f32x4.gt(batch.rollingArm, zero()),
  );
  batch.rollMass = inverses(plus(batch.inverseInertiaA, batch.inverseInertiaB));

  const effect = batch.effect(p0, p1);
  batch.relief0 = times(effect, p0.mass);
  batch.relief1 = times(effect, p1.mass);
  // Two points that all but coincide can share their load in any way.
  batch.coupling = inverses(f32x4.pmax(minus(splat(1), times(batch.relief0, batch.relief1)), splat(1e-3)));
  const isPressed = v128.or(isLoaded, v128.or(isDeep(batch, batch.gap0, p0.mass), isDeep(batch, batch.gap1, p1.mass)));
  batch.mostPush = v128.and(batch.mostPush, isPressed);
}

export function rescalePlanar(batch: PlanarBatch, ratio: f32): void {
  batch.point0.impulse = scaled(batch.point0.impulse, ratio);
  batch.point1.impulse = scaled(batch.point1.impulse, ratio);
  batch.friction.impulse = scaled(batch.friction.impulse, ratio);
  batch.torque = scaled(batch.torque, ratio);
}

/** Hands the impulses of some lanes back to their manifolds as forces and, at the frame's end, its gaps. */
export function storePlanarImpulses(batch: PlanarBatch, lanes: i32, h: f32, withGaps: bool): void {
  const rate = <f32>1 / h;
  const p0 = batch.point0;
  const p1 = batch.point1;
  const slide = scaled(batch.friction.impulse, rate);
  const forces = WideVector.scratch().set(scaled(p0.impulse, rate), scaled(p1.impulse, rate), zero());
  const friction = WideVector.scratch().set(
    f32x4.neg(times(slide, batch.normalY)),
    times(slide, batch.normalX),
    zero(),
  );
  const torque = WideVector.scratch().set(zero(), zero(), scaled(batch.torque, rate));
  const gaps = WideVector.scratch().set(batch.gap0, batch.gap1, zero());
  const load = times(plus(forces.x, forces.y), inverses(plus(p0.mass, p1.mass)));
  const scalars = changetype<usize>(WideVector.scratch().set(load, batch.total, zero()));
  for (let lane = 0; lane < batch.laneCount; lane++) {
    const pair = batch.pairOf[lane];
    if (!pair || !(lanes & (1 << lane))) continue;
    const manifold = batch.manifoldOf[lane];
    manifold.forces = forces.lane(lane);
    manifold.friction = friction.lane(lane);
    manifold.torque = torque.lane(lane);
    pair.impulse += laneOf(scalars, 4 + lane);
    manifold.impulse += laneOf(scalars, 4 + lane);
    if (!withGaps) continue;
    manifold.gaps = gaps.lane(lane);
    manifold.batch = 0;
    pair.noteLoad(laneOf(scalars, lane));
  }
}
