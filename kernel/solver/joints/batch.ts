// Four joints that share no dynamic body, laid out for the soft SIMD solver. Each holds its anchors together, and has the
// angular rows of the direct solver.

import { Records, Span, strideOf } from '../../core/collections';
import { splat, Vec3, Wide, zero } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { WideRotation, WideSymmetric, WideVector } from '../../core/math/wide';
import { articulationOf } from '../../state/articulation';
import { Body } from '../../state/body';
import { Joint } from '../../state/joint';
import { BatchHeader } from '../contacts/batch';
import { BIAS, RAGDOLL_BIAS, RAGDOLL_YIELD, YIELD } from './compliance';
import { sizeOfJoint } from './loads';

/** A hinge has the most: two locks, two limits and a motor. */
export const MOST_ANGULAR_ROWS = 5;

@unmanaged
export class WideRow {
  /** B's spin against A's counts along this. */
  @embed axis: WideVector;
  /** The spin that a unit impulse gives B, and takes from A. */
  @embed responseA: WideVector;
  @embed responseB: WideVector;
  /** All ones in the lanes where it is no limit. */
  isLock: v128;
  mass: Wide;
  impulse: Wide;
  /** The impulses of the substeps so far. */
  total: Wide;
  error: Wide;
  /** The address of each lane's `Row`, or 0. */
  sources: v128;
}

/** One body of each joint, as it stood after the last drift. */
@unmanaged
export class JointSide {
  /** Those of the solver body. Spins are turned by the swing on their way in and out, if there is one. */
  @embed turn: WideVector;
  isSwung: bool;
  @embed swing: WideRotation;
  /** The spin that its warm start lacks in each half kick. See `softness.ts`. */
  @embed lag: WideVector;
  // Along the world's axes.
  @embed arm: WideVector;
  @embed inverseInertia: WideSymmetric;
}

/** What a batch of soft joints has in any number of dimensions. */
@unmanaged
export class SoftBatch extends BatchHeader {
  inverseMassA: Wide;
  inverseMassB: Wide;
  /** Of each joint: the length that its errors are judged by. */
  size: Wide;
  /** Its bias over `h`, and its yield. See `compliance.ts`. */
  biasRate: Wide;
  yielding: Wide;
  /** Whether a joint may break. It is then measured in every tick. */
  mayBreak: bool;

  rowCount: i32;
  /** The substep that its impulses are for, or 0 if its joints hold them. */
  h: f32;

  get joints(): Span<Joint> {
    return changetype<Span<Joint>>(changetype<usize>(this) + offsetof<BatchHeader>('pairs'));
  }

  /** Before its lanes are filled for a substep `h`. */
  begin(h: f32): void {
    this.h = h;
    this.size = splat(1);
    this.biasRate = this.yielding = zero();
    this.mayBreak = this.isAnisotropic = false;
    this.rowCount = 0;
  }

  /** Takes in a lane's joint, once that has been measured. Returns false if it has broken. */
  admit(lane: i32): bool {
    const joint = this.joints[lane];
    if (joint.mayBreak) this.mayBreak = true;
    const inLane = changetype<usize>(this) + 4 * lane;
    store<f32>(inLane, sizeOfJoint(joint), offsetof<SoftBatch>('size'));
    const isHung = articulationOf(joint).isHung;
    store<f32>(inLane, (isHung ? BIAS : RAGDOLL_BIAS) / this.h, offsetof<SoftBatch>('biasRate'));
    store<f32>(inLane, isHung ? YIELD : RAGDOLL_YIELD, offsetof<SoftBatch>('yielding'));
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
  /** Whether any is a ball joint with limits, whose rows hold only for a small turn. */
  hasCones: bool;
  /** B's turn against A's since the joints were measured. */
  @embed bend: WideVector;
  /** From A's anchor to B's; and that, less the arms and the bodies' shifts. */
  @embed error: WideVector;
  @embed baseError: WideVector;
  /** On B's anchor: in a substep, and over the substeps so far. */
  @embed impulse: WideVector;
  @embed total: WideVector;
  /** See `Joint.preload`. */
  @embed preload: WideVector;
  /** The anchors' inverse mass matrix as LDLᵀ: the entries of L, and the inverse of D. */
  yx: Wide;
  zx: Wide;
  zy: Wide;
  @embed masses: WideVector;

  get rows(): Records<WideRow> {
    return changetype<Records<WideRow>>(changetype<usize>(this) + strideOf<JointBatch>());
  }
}

export function jointBatchBytes(): usize {
  return strideOf<JointBatch>() + <usize>MOST_ANGULAR_ROWS * strideOf<WideRow>();
}

/** A body that stands still needs none, and the world's may be far too long for f32. */
export function turningArm(body: Body, arm: Vector): Vec3 {
  return body.isAwake ? arm.narrow() : zero();
}
