import { Span } from '../core/collections';
import { release } from '../core/heap';
import { cross, dot, minus, Vec3, Wide } from '../core/math/simd';
import { SolverBody } from './solver-body';

/** Points that share a normal, which runs from `b` to `a`, and one frictional force and torque at their middle. */
@unmanaged
export class Manifold {
  next: Manifold | null;
  count: i32;
  /** 1 + the index of the batch that it is in, or 0; and its lane there. */
  batch: i32;
  lane: u8;
  /** Whether either body is a conveyor or has a locked translation. */
  hasLockOrConveyor: bool;
  /** Whether an impact has been reported for it in this step, and whether the last one went on past its step's end. */
  isStruck: bool;
  isYielding: bool;
  /** Along the normal in this step, in N·s, apart from the impacts that were taken at their own moments. */
  impulse: f32;
  restitution: f32;
  normal: Vec3;
  /** Of each point, at the frame's start. */
  gaps: Wide;
  /** How far `a` had moved against `b` at the frame's start, from where the arms were taken. */
  slid: Vec3;
  // On `a`, in N and N·m.
  forces: Wide;
  friction: Vec3;
  torque: Vec3;
  /** Coulomb's coefficient, and the arms of rolling and spinning friction. The spare lane is 1 if its points share their load evenly. */
  grip: Vec3;
  /** The speed over which an impact deals with it, how far it then gives, the fastest push, and its own weight in m/s². */
  limits: v128;
  armA0: Vec3;
  armA1: Vec3;
  armA2: Vec3;
  armA3: Vec3;
  armB0: Vec3;
  armB1: Vec3;
  armB2: Vec3;
  armB3: Vec3;

  get armsA(): Span<Vec3> {
    return changetype<Span<Vec3>>(changetype<usize>(this) + offsetof<Manifold>('armA0'));
  }

  get armsB(): Span<Vec3> {
    return changetype<Span<Vec3>>(changetype<usize>(this) + offsetof<Manifold>('armB0'));
  }

  /** For each point, the piece of `a` and then that of `b`. Only the manifolds of a pair that `hasPieces` have room for these. */
  get pieces(): Span<i32> {
    return changetype<Span<i32>>(changetype<usize>(this) + offsetof<Manifold>());
  }

  get gapOf(): Span<f32> {
    return changetype<Span<f32>>(changetype<usize>(this) + offsetof<Manifold>('gaps'));
  }

  get forceOf(): Span<f32> {
    return changetype<Span<f32>>(changetype<usize>(this) + offsetof<Manifold>('forces'));
  }

  /** How fast a point's gap widens when the bodies move like this. */
  widening(point: i32, velocity: Vec3, spinA: Vec3, spinB: Vec3): f32 {
    return dot(
      this.normal,
      minus(f32x4.add(velocity, cross(spinA, this.armsA[point])), cross(spinB, this.armsB[point])),
    );
  }

  gapNow(point: i32, a: SolverBody, b: SolverBody): f32 {
    return this.gapOf[point] + this.widening(point, minus(a.shift, b.shift), a.turn, b.turn);
  }

  /** Between frames. */
  leastGap(): f32 {
    let least = this.gapOf[0];
    for (let i = 1; i < this.count; i++) least = min(least, this.gapOf[i]);
    return least;
  }
}

/** For the heads of loops, where the compiler forgets that it has tested for null. */
export function after(manifold: Manifold | null): Manifold | null {
  return changetype<Manifold>(manifold).next;
}

export function dropManifolds(first: Manifold | null): void {
  for (let manifold = first; manifold; ) {
    const next = manifold.next;
    release(manifold);
    manifold = next;
  }
}

/** A point where two pieces meet. */
@unmanaged
export class ManifoldPoint {
  /** Its spare lane is the least gap that the frame is expected to leave. */
  normal: Vec3;
  /** From each body's centre. The first's spare lane is the gap on meeting, and the second's that at the frame's start. */
  armA: Vec3;
  armB: Vec3;
  slid: Vec3;
  /** The time at which its pieces meet, and how fast its gap then closes. */
  met: f32;
  closing: f32;
  /** −1 for the hull of a mesh. */
  pieceA: i32;
  pieceB: i32;
}
