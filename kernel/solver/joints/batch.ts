// Four joints that share no dynamic body, laid out for the soft SIMD solver. Each holds its anchors together, and has the
// angular rows of the direct solver.

import { Records, Span, strideOf } from '../../core/collections';
import { plus, Wide } from '../../core/math/simd';
import { WideSymmetric, WideVector } from '../../core/math/wide';
import { Joint } from '../../state/joint';
import { BatchHeader } from '../contacts/batch';
import { travelA, travelB, turningA, turningB } from '../contacts/velocities';
import { sizeOfJoint } from './loads';

/** A hinge has the most: two locks, two limits and a motor. */
export const MOST_ANGULAR_ROWS = 5;

@unmanaged
export class WideRow {
  /** The Jacobian. */
  @embed leverA: WideVector;
  @embed leverB: WideVector;
  /** The spin that a unit impulse gives each body. */
  @embed responseA: WideVector;
  @embed responseB: WideVector;
  /** All ones in the lanes where it is no limit. */
  isLock: v128;
  mass: Wide;
  impulse: Wide;
  /** The impulses of the substeps so far. */
  total: Wide;
  /** The position error now, and as it would be had the bodies not moved in this frame. */
  error: Wide;
  baseError: Wide;
  /** The address of each lane's `Row`, or 0. */
  sources: v128;

  /** The rate of its error at the motions in hand. @inline */
  get speed(): Wide {
    return plus(this.leverA.dot(turningA), this.leverB.dot(turningB));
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
  /** The spin that the joint's impulse gives beyond its moment at `arm`, because the arm has turned since. */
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

  rowCount: i32;
  /** The substep that its impulses are for, or 0 if its joints hold them. */
  h: f32;

  get joints(): Span<Joint> {
    return changetype<Span<Joint>>(changetype<usize>(this) + offsetof<BatchHeader>('pairs'));
  }

  /** Takes in a lane's joint, once that has been measured. Returns false if it has broken. */
  admit(lane: i32): bool {
    const joint = this.joints[lane];
    if (min(joint.breakForce, joint.breakTorque) < Infinity) this.mayBreak = true;
    store<f32>(changetype<usize>(this) + 4 * lane, sizeOfJoint(joint), offsetof<SoftBatch>('size'));
    if (!joint.broken) return true;
    // Between two of the solver body that never moves, it does nothing.
    this.offsetsA.set(lane, 0);
    this.offsetsB.set(lane, 0);
    return false;
  }
}

/** Its angular rows follow it in memory. */
@unmanaged
export class JointBatch extends SoftBatch {
  @embed sideA: JointSide;
  @embed sideB: JointSide;
  /** From A's anchor to B's: now, and as it would be had the bodies not moved in this frame. */
  @embed error: WideVector;
  @embed baseError: WideVector;
  /** On B's anchor: in a substep, and over the substeps so far. */
  @embed impulse: WideVector;
  @embed total: WideVector;
  /** The anchors' inverse mass matrix as LDLᵀ: the entries of L, and the inverse of D. */
  yx: Wide;
  zx: Wide;
  zy: Wide;
  @embed masses: WideVector;

  /** How fast the anchors part at the motions in hand. @inline */
  slip(out: WideVector): WideVector {
    const ofA = WideVector.scratch().setCross(turningA, this.sideA.arm).add(travelA);
    return out.setDifference(out.setCross(turningB, this.sideB.arm).add(travelB), ofA);
  }

  get rows(): Records<WideRow> {
    return changetype<Records<WideRow>>(changetype<usize>(this) + strideOf<JointBatch>());
  }
}

export function jointBatchBytes(): usize {
  return strideOf<JointBatch>() + <usize>MOST_ANGULAR_ROWS * strideOf<WideRow>();
}
