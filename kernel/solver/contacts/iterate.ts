// One iteration is enough for a load that changes slowly, but an impact that is left half solved comes back as a bounce.
// So each island goes on until its own contacts have converged, while the lanes of the others stand still.

import { List, Span } from '../../core/collections';
import { splat, zero } from '../../core/math/simd';
import { laneOf } from '../../core/math/wide';
import { HEAP_COARSENESS, ITERATION_GAIN, ITERATION_TOLERANCE } from '../../core/tolerances';
import { Island, islands } from '../../state/island';
import { world } from '../../state/world';
import { BatchLanes, ContactBatch, solverBodyAt } from './batch';
import { batchesInUse } from './graph';

/** The batches with a lane that is still iterating. */
export const unconverged = scratch<List<ContactBatch>>();

/** After the islands have been formed again within a frame, which gives them other indices. */
export function renumberLanes(): void {
  for (let i = 0; i < batchesInUse.count; i++) {
    const batch = batchesInUse[i];
    const lanes = i32x4.bitmask(batch.mayRepeat);
    batch.islands = i32x4.splat(0);
    for (let left = lanes; left !== 0; left &= left - 1) {
      const first = solverBodyAt(batch.offsetsA, ctz(left));
      batch.islandOf.set(ctz(left), (first.node > 0 ? first : solverBodyAt(batch.offsetsB, ctz(left))).island);
    }
  }
}

/** The least change of speed that calls for another iteration. */
export function toleranceFor(h: f64): f32 {
  return <f32>(ITERATION_TOLERANCE * world.gravity.length() * h);
}

/** After some iterations, of which the last was over these batches: fills `unconverged`, and sets its `active` lanes. */
export function findUnconverged(batches: List<ContactBatch>, iterations: i32, h: f64): void {
  const changed = scratch<List<Island>>();
  const tolerance = toleranceFor(h);
  changed.count = 0;
  for (let i = 0; i < batches.count; i++) {
    const batch = batches[i];
    for (let lanes = i32x4.bitmask(f32x4.gt(batch.change, splat(tolerance))); lanes !== 0; lanes &= lanes - 1) {
      const island = islands[batch.islandOf[ctz(lanes)]];
      if (island.change === 0) changed.push(island);
      island.change = max(island.change, laneOf(changetype<usize>(batch) + offsetof<BatchLanes>('change'), ctz(lanes)));
    }
  }
  let goesOn = false;
  for (let i = 0; i < changed.count; i++) {
    const island = changed[i];
    if (iterations === 1)
      island.tolerance = max(
        max<f32>(island.change * ITERATION_GAIN, island.noise),
        island.isHeap ? HEAP_COARSENESS * tolerance : 0,
      );
    if (island.change <= island.tolerance || iterations >= island.maxIterations) island.change = 0;
    else goesOn = true;
  }
  const count = batches.count;
  let kept = 0;
  unconverged.reserve(count);
  for (let i = 0; i < count && goesOn; i++) {
    const batch = batches[i];
    const lanes = batch.islandOf;
    const changes = f32x4(
      islands[lanes[0]].change,
      islands[lanes[1]].change,
      islands[lanes[2]].change,
      islands[lanes[3]].change,
    );
    batch.active = v128.and(f32x4.gt(changes, zero()), batch.mayRepeat);
    changetype<Span<ContactBatch>>(unconverged.data).set(kept, batch);
    kept += <i32>v128.any_true(batch.active);
  }
  unconverged.count = kept;
  for (let i = 0; i < changed.count; i++) changed[i].change = 0;
}
