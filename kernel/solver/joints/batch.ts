// Four joints that share no dynamic body, laid out for the soft SIMD solver. Their rows are those of the direct solver.

import { Records, Span, strideOf } from '../../core/collections';
import { minus, plus, Wide } from '../../core/math/simd';
import { WideSymmetric, WideVector } from '../../core/math/wide';
import { Joint } from '../../state/joint';
import { BatchHeader } from '../contacts/batch';
import { travelA, travelB, turningA, turningB } from '../contacts/velocities';

export const MOST_LOCKS = 6;
export const MOST_LIMITS = 3;

@unmanaged
export class WideRow {
  /** The Jacobian. B's velocity counts along `direction`, and A's against it. */
  @embed direction: WideVector;
  @embed leverA: WideVector;
  @embed leverB: WideVector;
  /** The spin that a unit impulse gives each body. */
  @embed responseA: WideVector;
  @embed responseB: WideVector;
  /** For a lock, the inverse of its pivot in the joint's LDLᵀ factors. */
  mass: Wide;
  impulse: Wide;
  /** The impulses of the substeps so far. */
  total: Wide;
  /** The position error now, and as it would be had the bodies not moved in this frame. */
  error: Wide;
  baseError: Wide;
  /** What its error is judged by: the joint's size, or a radian. */
  unit: Wide;
  /** The address of each lane's `Row`, if it is an angular one. */
  sources: v128;
  // For a lock, its row of L.
  factor0: Wide;
  factor1: Wide;
  factor2: Wide;
  factor3: Wide;
  factor4: Wide;

  get factors(): Span<Wide> {
    return changetype<Span<Wide>>(changetype<usize>(this) + offsetof<WideRow>('factor0'));
  }

  /** The rate of its error at the motions in hand. @inline */
  get speed(): Wide {
    const linear = this.direction.dotWith(
      minus(travelB.x, travelA.x),
      minus(travelB.y, travelA.y),
      minus(travelB.z, travelA.z),
    );
    return plus(linear, plus(this.leverA.dot(turningA), this.leverB.dot(turningB)));
  }
}

/** One body of each joint. */
@unmanaged
export class JointSide {
  /** The solver body's `turn` when the joint was measured, and the arm to the anchor then. */
  @embed turn: WideVector;
  @embed arm: WideVector;
  @embed inverseInertia: WideSymmetric;
  /** About `Body.tiltRate`. */
  tiltRate: Wide;
  /** The spin that the joint's impulse gives beyond its rows' responses, because the arm has turned since. */
  @embed geometricSpin: WideVector;
}

/** What a batch of soft joints has in any number of dimensions. */
@unmanaged
export class SoftBatch extends BatchHeader {
  inverseMassA: Wide;
  inverseMassB: Wide;
  /** Of each joint: the length that its errors are judged by. */
  size: Wide;
  /** Whether a joint may break. It is then measured in every tick. */
  mayBreak: bool;
  lockCount: i32;
  rowCount: i32;
  /** The substep that its impulses are for, or 0 if its joints hold them. */
  h: f32;

  get joints(): Span<Joint> {
    return changetype<Span<Joint>>(changetype<usize>(this) + offsetof<BatchHeader>('pairs'));
  }
}

/** Its rows follow it in memory: the locks, and then the limits. */
@unmanaged
export class JointBatch extends SoftBatch {
  @embed sideA: JointSide;
  @embed sideB: JointSide;

  get rows(): Records<WideRow> {
    return changetype<Records<WideRow>>(changetype<usize>(this) + strideOf<JointBatch>());
  }
}

export function jointBatchBytes(): usize {
  return strideOf<JointBatch>() + <usize>(MOST_LOCKS + MOST_LIMITS) * strideOf<WideRow>();
}
