// Four manifolds that share no dynamic body, laid out for the SIMD solver.
import { Wide } from '../math/simd';
import { WideSymmetric, WideVector } from '../math/wide';
import { Records, Span, strideOf } from '../memory/collections';
import { Manifold } from './manifold';
import { Pair } from './pair';
import { Mover, rigid } from './system';

@unmanaged
export class PackPoint {
  /** Each arm × the normal. */
  @embed leverA: WideVector;
  @embed leverB: WideVector;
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

/** What a pack has in any number of dimensions. */
@unmanaged
export class Seats {
  /** The bytes from the first mover to each lane's. */
  moversA: v128;
  moversB: v128;
  manifolds: v128;
  pairs: v128;
  laneCount: i32;
  /** Whether any lane resists turning at a single point. */
  hasTorque: bool;
  canBounce: bool;
  /** Its manifolds hold its forces, and it has to be prepared again. */
  isOpen: bool;
  inverseMassA: Wide;
  inverseMassB: Wide;
  ownWeight: Wide;
  mostPush: Wide;
  bounceSpeed: Wide;
  give: Wide;
  /** The normal impulses of this substep, and of all so far. */
  load: Wide;
  total: Wide;
  grip: Wide;
  rollingArm: Wide;

  get manifoldOf(): Span<Manifold> {
    return changetype<Span<Manifold>>(changetype<usize>(this) + offsetof<Seats>('manifolds'));
  }

  get pairOf(): Span<Pair | null> {
    return changetype<Span<Pair | null>>(changetype<usize>(this) + offsetof<Seats>('pairs'));
  }

  get offsetsA(): Span<usize> {
    return changetype<Span<usize>>(changetype<usize>(this) + offsetof<Seats>('moversA'));
  }

  get offsetsB(): Span<usize> {
    return changetype<Span<usize>>(changetype<usize>(this) + offsetof<Seats>('moversB'));
  }

  setLane(lane: i32, manifold: Manifold, pair: Pair | null): void {
    this.manifoldOf.set(lane, manifold);
    this.pairOf.set(lane, pair);
    this.offsetsA.set(lane, pair ? <usize>pair.a.slot * strideOf<Mover>() : 0);
    this.offsetsB.set(lane, pair ? <usize>pair.b.slot * strideOf<Mover>() : 0);
  }
}

@unmanaged
export class Pack extends Seats {
  /** 1, or 4 if any lane has more than one. */
  pointCount: i32;
  @embed normal: WideVector;
  @embed mobilityA: WideSymmetric;
  @embed mobilityB: WideSymmetric;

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

  @embed point0: PackPoint;
  @embed point1: PackPoint;
  @embed point2: PackPoint;
  @embed point3: PackPoint;

  get points(): Records<PackPoint> {
    return changetype<Records<PackPoint>>(this.point0);
  }
}

/** What an empty lane holds. */
export const noManifold = changetype<Manifold>(memory.data(offsetof<Manifold>(), 16));

export function moverAt(offsets: Span<usize>, lane: i32): Mover {
  return changetype<Mover>(rigid.movers.data + offsets[lane]);
}
