import { over, plus, scaled, splat, sumOfLanes, times, Wide, zero } from '../../core/math/simd';
import { HEAVIEST_BRACE, PINNED, STIFFEST_EDGE, THICKEST, WARM_START } from '../../core/tolerances';
import { Deformable } from '../../state/deformables/deformable';
import { EdgeBatch } from '../../state/deformables/edge-batch';
import { forgetImpulses } from './warm-start';

/** The share of their compliance that a cloth's yarns keep, however much the solver adds. */
const LEAST_COMPLIANCE: f64 = 0.5;

function pinnedLanes(batch: EdgeBatch): Wide {
  const inverses = f32x4(
    batch.a.inverseInertia,
    batch.b.inverseInertia,
    batch.c.inverseInertia,
    batch.d.inverseInertia,
  );
  return f32x4.le(inverses, splat(PINNED));
}

/** A batch's bending moment per radian. Two pins in a row are a clamp, with the whole bend on one side. */
export function bendAt(body: Deformable, index: i32): Wide {
  const edgeBatches = body.edgeBatches;
  const beside = v128.or(pinnedLanes(edgeBatches[max(index - 1, 0)]), pinnedLanes(edgeBatches[index + 1]));
  return plus(
    edgeBatches[index].bend,
    v128.and(edgeBatches[index].bend, v128.and(pinnedLanes(edgeBatches[index]), beside)),
  );
}

/** Scales the edge batches' stiffnesses for a substep length, unless they already are. */
export function tune(body: Deformable, h: f64, ownRate: f64, isLoaded: bool): void {
  // A stiffness that followed the island's substep would jump with it, and jolt a rope's load.
  const share = body.isRope ? <f32>min(h * h * ownRate * ownRate, 1) : <f32>1;
  const isSame = share === body.stiffnessShare && isLoaded === body.warmShare > 0 && !body.pinsChanged;
  if (isSame && abs(h - body.tunedFor) <= 1e-9 * h) return;
  body.stiffnessShare = share;
  // The warm start includes the reactions of the old pins.
  if (body.pinsChanged && !body.isRope) forgetImpulses(body);
  if (body.pinsChanged) body.tuning.h = 0;
  const square = splat(<f32>(h * h));
  const rescale = splat(body.tunedFor > 0 ? <f32>((h * h) / (body.tunedFor * body.tunedFor)) : 0);
  const gain = <f32>((h * h) / max(1 - h * h * body.zigzag, LEAST_COMPLIANCE));
  const heaviestShare = splat(HEAVIEST_BRACE / STIFFEST_EDGE);
  const edgeBatches = body.edgeBatches;
  for (let i = 0; i < body.edgeBatchCount; i++) {
    const batch = edgeBatches[i];
    batch.axial = f32x4.min(scaled(batch.stiffness, gain), scaled(batch.stiffest, share));
    const heaviest = body.isRope
      ? batch.stiffest
      : f32x4.min(times(batch.stiffest, heaviestShare), times(batch.axial, splat(THICKEST)));
    batch.flex = f32x4.min(
      times(square, bendAt(body, i)),
      times(times(heaviest, splat(0.25)), times(batch.rest, batch.rest)),
    );
    batch.pull = times(batch.pull, rescale);
  }
  // Bending is a force at the predicted positions. Its Hessian is at most that of this stiffness on each edge, so
  // with it in the matrix no bend is too stiff, and shapes at rest are exact.
  let stabilizers = zero();
  for (let i = 0; i < body.edgeBatchCount; i++) {
    const batch = edgeBatches[i];
    batch.stabilizer = over(times(splat(2), plus(batch.flex, edgeBatches[i + 1].flex)), times(batch.rest, batch.rest));
    stabilizers = plus(stabilizers, batch.stabilizer);
  }
  // Stabilisers that outweigh the vertices would make the warm start oscillate. So would a stiff, curved shell under no load, since
  // the warm start's lag cancels backward Euler's damping.
  body.warmShare = isLoaded ? WARM_START / max<f32>(1, sumOfLanes(stabilizers) / <f32>body.vertexCount) : 0;
  body.tunedFor = h;
  body.pinsChanged = false;
}
