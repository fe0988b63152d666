// A substep starts from the contact impulses of the last. Their sum on each body is kept, so that costs nothing for each
// contact unless its manifold or the substep has changed.

import { List } from '../../core/collections';
import { scaled, splat, Wide, zero } from '../../core/math/simd';
import { BATCH_GRAIN, byColor } from '../../core/parallel';
import { space } from '../../core/plane';
import { rigid, solverBodyOf } from '../../state/rigid-system';
import { JointBatch, SoftBatch } from '../joints/batch';
import { HingeBatch, warmHinges } from '../joints/planar';
import { warmJoints } from '../joints/soft';
import { ALL_LANES, BatchLanes, BatchPoint, ContactBatch, laneMask } from './batch';
import { batchBytes, ConstraintGraph, graphs, sortBatches } from './graph';
import { PlanarBatch, preparePlanar, rescalePlanar } from './planar-batch';
import { measurePlanarGaps, warmPlanar } from './planar-solver';
import { prepareBatch } from './prepare';
import { measureGaps, warm } from './solver';

/**
 * The sums are f32, and their rounding is a force that nothing opposes, added again in every substep. So that momentum is
 * kept, a tick of more substeps than this begins by summing them anew.
 */
export const FEW_SUBSTEPS = 4;

/** Makes a graph's batches and warm starts ready for substeps of this length. With `sumsAnew`, the sums start from zero. */
export function warmUp(graph: ConstraintGraph, h: f64, sumsAnew: bool = false): void {
  const ratio = h / graph.h;
  const isRescaled = abs(ratio - 1) > 1e-6;
  const isCold = sumsAnew || isRescaled;
  if (!isCold && !graph.hasOpenLanes) return;
  if (graph.isUnsorted) sortBatches(graph);
  for (let i = 0; i < graph.bodies.count && isCold; i++) {
    const solverBody = solverBodyOf(graph.bodies[i]);
    solverBody.warmVelocity = solverBody.warmSpin = zero();
  }
  if (isRescaled) graph.h = h;
  graph.hasOpenLanes = false;
  graph.repeatable.count = 0;
  for (let i = 0; i < graph.jointBatches.count && isCold; i++) warmSoftBatch(graph.jointBatches[i], <f32>graph.h, 1);
  const batches = graph.batches;
  byColor(warmRange, batches.count, BATCH_GRAIN, batches, isRescaled ? ratio : 1, isCold ? ALL_LANES : 0);
  for (let i = 0; i < batches.count && graph.mayRepeat; i++)
    if (v128.any_true(batches[i].mayRepeat)) graph.repeatable.push(batches[i]);
}

/** `ratio` is of the new substep to the old. The lanes in `cold` are added to the warm starts even if they are not open. */
function warmRange(start: i32, end: i32, batches: List<ContactBatch>, ratio: f64, cold: i32): f64 {
  for (let i = start; i < end; i++) {
    const batch = batches[i];
    const lanes = batch.openLanes;
    if (ratio !== 1 && lanes !== ALL_LANES) rescale(batch, <f32>ratio);
    if (lanes !== 0) prepareOpenLanes(batch, <f32>graphs[batch.graph].h);
    if ((lanes | cold) !== 0) addWarmStart(batch, v128.and(laneMask(lanes | cold), splat(1)));
  }
  return 0;
}

export function warmSoftBatch(batch: SoftBatch, h: f32, factor: f32): void {
  if (space.isPlanar) warmHinges(changetype<HingeBatch>(batch), h, factor);
  else warmJoints(changetype<JointBatch>(batch), h, factor);
}

/** The other lanes keep every bit, since they may belong to other islands. */
function prepareOpenLanes(batch: ContactBatch, h: f32): void {
  const isWhole = batch.openLanes === ALL_LANES;
  const prepared = isWhole ? batch : scratch<ContactBatch>();
  const start = offsetof<BatchLanes>('inverseMassA');
  if (!isWhole) memory.copy(changetype<usize>(prepared), changetype<usize>(batch), start);
  if (space.isPlanar) preparePlanar(changetype<PlanarBatch>(prepared), h);
  else prepareBatch(prepared, h);
  if (rigid.hasTravel && space.isPlanar) measurePlanarGaps(changetype<PlanarBatch>(prepared));
  else if (rigid.hasTravel) measureGaps(prepared);
  const mask = laneMask(batch.openLanes);
  batch.openLanes = 0;
  batch.isIdle = false;
  if (isWhole) return;
  batch.hasTorque = batch.hasTorque || prepared.hasTorque;
  batch.canBounce = batch.canBounce || prepared.canBounce;
  batch.movesB = prepared.movesB;
  batch.locks = prepared.locks;
  batch.hasConveyor = prepared.hasConveyor;
  batch.isAnisotropic = batch.isAnisotropic || prepared.isAnisotropic;
  const end = space.isPlanar
    ? batchBytes()
    : offsetof<ContactBatch>('point0__offset__x') + batch.pointCount * offsetof<BatchPoint>();
  for (let at = start; at < end; at += 16) {
    const to = changetype<usize>(batch) + at;
    v128.store(to, v128.bitselect(v128.load(changetype<usize>(prepared) + at), v128.load(to), mask));
  }
}

/** Adds each lane's impulses, times a factor, to the warm starts of its bodies. */
export function addWarmStart(batch: ContactBatch, factors: Wide): void {
  if (space.isPlanar) warmPlanar(changetype<PlanarBatch>(batch), factors);
  else warm(batch, factors);
}

export function rescale(batch: ContactBatch, ratio: f32): void {
  if (space.isPlanar) {
    rescalePlanar(changetype<PlanarBatch>(batch), ratio);
    return;
  }
  batch.friction.setScaled(batch.friction, splat(ratio));
  batch.torque.setScaled(batch.torque, splat(ratio));
  for (let k = 0; k < batch.pointCount; k++) {
    const point = batch.points[k];
    point.impulse = scaled(point.impulse, ratio);
  }
}
