// Four manifolds that share no dynamic body, laid out for the SIMD solver.

import { Records, Span, strideOf } from '../../core/collections';
import { minusTimes, negated, plus, plusTimes, positive, scaled, splat, times, Wide, zero } from '../../core/math/simd';
import { WideSymmetric, WideVector } from '../../core/math/wide';
import { BOUNCE_GIVE, CONTACT_PUSH } from '../../core/tolerances';
import { Manifold } from '../../state/manifold';
import { Pair } from '../../state/pair';
import { rigid } from '../../state/rigid-system';
import { SolverBody } from '../../state/solver-body';

@unmanaged
export class BatchPoint {
  /** The line to it from the manifold's first point, × the normal. */
  @embed offset: WideVector;
  /** 0 where the manifold has no such point. */
  mass: Wide;
  impulse: Wide;
  gap: Wide;
  /** The gap at the frame's start. */
  baseGap: Wide;
  /** From the middle of the friction. */
  radius: Wide;
  /** The impulse here that a unit impulse at each of the three next points, going round, makes needless. */
  relief0: Wide;
  relief1: Wide;
  relief2: Wide;
}

/** Which manifolds a batch holds. */
@unmanaged
export class BatchHeader {
  // A first iteration reads nothing of the first cache line.
  manifolds: v128;
  pairs: v128;
  /** The index of each lane's island, if it `mayRepeat`. */
  islands: v128;
  /** The lanes that are taking a further iteration. */
  active: v128;
  /** The bytes from the first solver body to each lane's. */
  solverBodiesA: v128;
  solverBodiesB: v128;
  /** The lanes whose islands may take further iterations. */
  mayRepeat: v128;
  /** 1 + its place in `batchesInUse`, the index of its graph, and the number of the batch of its kind that was made before it. */
  number: i32;
  graph: i32;
  older: i32;
  color: i32;
  laneCount: i32;
  /** 1, or 4 if its manifolds have more than one. */
  pointCount: i32;
  /** Whether any lane resists turning at a single point. */
  hasTorque: bool;
  canBounce: bool;
  /** Whether any lane's `b` is dynamic, and whether any body's moments differ. */
  movesB: bool;
  isAnisotropic: bool;
  /** A bit for each lane whose manifold holds its forces, and which has to be prepared again. */
  openLanes: i32;
  /** A bit for each lane whose `a` has its x locked; then the same for y and z, and then for `b`. */
  locks: i32;
  hasConveyor: bool;
  /** Whether all its impulses are zero, so that a pass has only to see that they should stay so. */
  isIdle: bool;

  get islandOf(): Span<i32> {
    return changetype<Span<i32>>(changetype<usize>(this) + offsetof<BatchHeader>('islands'));
  }

  get offsetsA(): Span<usize> {
    return changetype<Span<usize>>(changetype<usize>(this) + offsetof<BatchLanes>('solverBodiesA'));
  }

  get offsetsB(): Span<usize> {
    return changetype<Span<usize>>(changetype<usize>(this) + offsetof<BatchLanes>('solverBodiesB'));
  }
}

/** What a batch has in any number of dimensions. */
@unmanaged
export class BatchLanes extends BatchHeader {
  // From here on, every field has one number for each lane.

  inverseMassA: Wide;
  inverseMassB: Wide;
  /** Each lane's change of speed in the last iteration. */
  change: Wide;
  ownWeight: Wide;
  mostPush: Wide;
  /** The share of its impulse that it gives up in a substep. */
  yielding: Wide;
  bounceSpeed: Wide;
  give: Wide;
  /** The normal impulses of this substep, and of all so far. */
  load: Wide;
  total: Wide;
  /** The normal impulse that backstops have borne in its place, which friction may use too. */
  borne: Wide;
  grip: Wide;
  rollingArm: Wide;

  get manifoldOf(): Span<Manifold> {
    return changetype<Span<Manifold>>(changetype<usize>(this) + offsetof<BatchLanes>('manifolds'));
  }

  get pairOf(): Span<Pair | null> {
    return changetype<Span<Pair | null>>(changetype<usize>(this) + offsetof<BatchLanes>('pairs'));
  }

  setLane(lane: i32, manifold: Manifold, pair: Pair | null): void {
    this.manifoldOf.set(lane, manifold);
    this.pairOf.set(lane, pair);
    this.offsetsA.set(lane, pair ? <usize>pair.a.slot * strideOf<SolverBody>() : 0);
    this.offsetsB.set(lane, pair ? <usize>pair.b.slot * strideOf<SolverBody>() : 0);
  }
}

@unmanaged
export class ContactBatch extends BatchLanes {
  @embed normal: WideVector;
  /** Each arm of the first point × the normal. */
  @embed leverA: WideVector;
  @embed leverB: WideVector;
  @embed inverseInertiaA: WideSymmetric;
  @embed inverseInertiaB: WideSymmetric;

  // Friction acts at the middle of the load, with a torque for the spread of the points about it.
  @embed armA: WideVector;
  @embed armB: WideVector;
  /** How far that middle has moved over `b`: at the frame's start, and now. Without it, a coin creeps on a turntable. */
  @embed baseSlid: WideVector;
  @embed slid: WideVector;
  @embed friction: WideVector;
  slideMass: Wide;
  @embed torque: WideVector;
  twistMass: Wide;
  rollMass: Wide;
  spinningArm: Wide;

  @embed point0: BatchPoint;
  @embed point1: BatchPoint;
  @embed point2: BatchPoint;
  @embed point3: BatchPoint;

  get points(): Records<BatchPoint> {
    return changetype<Records<BatchPoint>>(this.point0);
  }
}

/** As a share of a pair's size. */
const GAP_ROUNDING: f32 = 1e-5;

/** What an empty lane holds. */
export const noManifold = persistent<Manifold>();

export function solverBodyAt(offsets: Span<usize>, lane: i32): SolverBody {
  return changetype<SolverBody>(rigid.solverBodies.data + offsets[lane]);
}

export const ALL_LANES = 0b1111;

/** All ones in the lanes whose bits are set. */
export function laneMask(lanes: i32): v128 {
  return i32x4.ne(v128.and(i32x4.splat(lanes), i32x4(1, 2, 4, 8)), i32x4.splat(0));
}

/**
 * The `reach` of a manifold that is touching. Rounding may leave the corners of a face that lands flat on both sides of zero, and
 * stopping only some would set the body spinning.
 */
export function touchingReach(batch: BatchLanes, touches: v128): Wide {
  return v128.and(touches, scaled(batch.give, GAP_ROUNDING / BOUNCE_GIVE));
}

/** Whether a point has no gap, or bears a load. */
export function isTouching(gap: Wide, mass: Wide, impulse: Wide): v128 {
  return v128.and(f32x4.gt(mass, zero()), v128.or(f32x4.le(gap, zero()), f32x4.gt(impulse, zero())));
}

/**
 * The impulse that would make a point part as fast as it should, were the other points' to stay as they are. Unless it
 * `pushes`, an idle point that is further off than `reach` gets none. Without `mayPush`, an overlap is only held. @inline */
export function impulseFor(
  batch: BatchLanes,
  speed: Wide,
  held: Wide,
  mass: Wide,
  gap: Wide,
  h: Wide,
  rate: Wide,
  mayPush: Wide,
  pushes: bool,
  reach: Wide,
): Wide {
  const isIdle = f32x4.eq(held, zero());
  let isFree = pushes ? zero() : v128.and(isIdle, f32x4.gt(gap, reach));
  if (batch.canBounce) {
    // A fast approach is left to the next tick's impacts. A body that has just bounced may still seem to overlap.
    gap = plus(gap, v128.and(batch.give, v128.and(isIdle, f32x4.lt(speed, negated(batch.bounceSpeed)))));
    isFree = v128.or(isFree, v128.and(isIdle, f32x4.gt(speed, batch.bounceSpeed)));
  }
  let wanted = minusTimes(held, plusTimes(speed, positive(gap), rate), mass);
  if (pushes) {
    // The contact yields only to load beyond a body's own weight, so that one alone rests at exactly its size.
    const load = positive(minusTimes(held, times(batch.ownWeight, h), mass));
    const push = times(times(positive(negated(gap)), scaled(rate, CONTACT_PUSH)), mass);
    wanted = plus(
      wanted,
      f32x4.pmin(minusTimes(push, load, batch.yielding), v128.and(times(batch.mostPush, mass), mayPush)),
    );
  }
  return v128.bitselect(splat(-1e37), wanted, isFree);
}
