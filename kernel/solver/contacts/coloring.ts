// Puts manifolds into batches by greedy graph colouring. Manifolds of one colour share no dynamic body.

import { List, Span } from '../../core/collections';
import { splat, zero } from '../../core/math/simd';
import { BATCH_GRAIN, byColor } from '../../core/parallel';
import { space } from '../../core/plane';
import { Body } from '../../state/body';
import { islands } from '../../state/island';
import { after, Manifold } from '../../state/manifold';
import { Pair } from '../../state/pair';
import { solverBodyOf } from '../../state/rigid-system';
import { SolverBody } from '../../state/solver-body';
import { scatterBody } from '../bodies/gather';
import { ALL_LANES, ContactBatch, laneMask, noManifold } from './batch';
import { addBatch, batchesInUse, COLORS, graphs, KINDS_IN_COLOR, sortBatches } from './graph';
import { PlanarBatch, storePlanarImpulses } from './planar-batch';
import { storeImpulses } from './prepare';
import { addWarmStart } from './warm-start';

const MANY_BODIES = 64;

/** The colours of one of the two sorts that a body has taken. */
function colorsOf(body: Body, isGround: bool): Span<u64> {
  return changetype<Span<u64>>(
    changetype<usize>(solverBodyOf(body)) + offsetof<SolverBody>('colors') + (isGround ? 8 : 0),
  );
}

function batchOf(manifold: Manifold): ContactBatch {
  return batchesInUse[manifold.batch - 1];
}

/** Gives a lane to each manifold of a pair that has none, or one in a batch of the wrong width. */
export function addToBatches(pair: Pair): void {
  const isGround = !pair.a.isDynamic || !pair.b.isDynamic;
  const first = pair.a.isDynamic ? pair.a : pair.b;
  const ofA = colorsOf(first, isGround);
  const ofB = isGround ? ofA : colorsOf(pair.b, false);
  const solverBody = solverBodyOf(first);
  const graph = graphs[solverBody.graph];
  if (graph.gathered.count > 0) {
    scatterBody(pair.a);
    scatterBody(pair.b);
  }
  for (let manifold = pair.manifold; manifold; manifold = after(manifold)) {
    const isWide = manifold.count > 1 || space.isPlanar;
    if (manifold.batch > 0 && batchOf(manifold).pointCount > 1 === isWide) continue;
    vacateLane(manifold);
    const free = freeColor(ofA[0] | ofB[0], pair.skipsColor);
    const overflows = free === COLORS - 1;
    // In a crowd that was made at one point, a few dozen contacts for each body are enough to keep it from closing up.
    if (overflows && pair.isDepenetrating && !isGround) continue;
    const color = 2 * free + <i32>isGround;
    // Among many, manifolds that bear no load are kept together, so that whole batches are idle.
    const isIdle = graph.bodies.count > MANY_BODIES && pair.load === 0;
    const kind = KINDS_IN_COLOR * color + 2 * <i32>isIdle + <i32>isWide;
    const number = kind < graph.newest.count && !overflows ? graph.newest[kind] : 0;
    const newest = number > 0 ? batchesInUse[number - 1] : null;
    const batch = newest !== null && newest.laneCount < 4 ? newest : addBatch(solverBody.graph, kind);
    const lane = batch.laneCount++;
    manifold.batch = batch.number;
    manifold.lane = <u8>lane;
    batch.setLane(lane, manifold, pair);
    batch.openLanes |= 1 << lane;
    if (islands[solverBody.island].maxIterations > 1) {
      batch.mayRepeat = v128.or(batch.mayRepeat, laneMask(1 << lane));
      batch.islandOf.set(lane, solverBody.island);
      graph.mayRepeat = true;
    }
    graph.hasOpenLanes = true;
    ofA.set(0, ofA[0] | ((<u64>1) << free));
    ofB.set(0, ofB[0] | ((<u64>1) << free));
  }
}

/**
 * The lowest or, for half of all pairs, the second lowest. A regular wall would otherwise get a regular pattern of colours,
 * and the bias of that order in each iteration adds up to a vibration that never dies down.
 */
function freeColor(taken: u64, skips: bool): i32 {
  const free = ~taken;
  return min(<i32>ctz(skips && taken !== 0 ? free & (free - 1) : free), COLORS - 1);
}

function storeLanes(batch: ContactBatch, lanes: i32, endsFrame: bool): void {
  const h = <f32>graphs[batch.graph].h;
  if (space.isPlanar) storePlanarImpulses(changetype<PlanarBatch>(batch), lanes, h, endsFrame);
  else storeImpulses(batch, lanes, h, endsFrame);
}

/** Brings the forces of a list of manifolds up to date before they are changed, and takes them out of the warm starts. */
export function openLanes(first: Manifold | null): void {
  for (let manifold = first; manifold; manifold = after(manifold)) {
    if (manifold.batch === 0) continue;
    const batch = batchOf(manifold);
    const lane = 1 << (<i32>manifold.lane);
    if (batch.openLanes & lane) continue;
    storeLanes(batch, lane, false);
    addWarmStart(batch, v128.and(laneMask(lane), splat(-1)));
    batch.openLanes |= lane;
    graphs[batch.graph].hasOpenLanes = true;
  }
}

/** They must be open. */
export function vacateLanes(first: Manifold | null): void {
  for (let manifold = first; manifold; manifold = after(manifold)) vacateLane(manifold);
}

function vacateLane(manifold: Manifold): void {
  if (manifold.batch === 0) return;
  const batch = batchOf(manifold);
  const pair = changetype<Pair>(batch.pairOf[manifold.lane]);
  releaseColor(pair.a, batch.color);
  releaseColor(pair.b, batch.color);
  batch.setLane(manifold.lane, noManifold, null);
  batch.mayRepeat = v128.andnot(batch.mayRepeat, laneMask(1 << (<i32>manifold.lane)));
  manifold.batch = 0;
}

function releaseColor(body: Body, color: i32): void {
  // Any number of manifolds may have the overflow colour.
  if (!body.isDynamic || color >> 1 === COLORS - 1) return;
  const colors = colorsOf(body, (color & 1) === 1);
  const solverBody = solverBodyOf(body);
  colors.set(0, colors[0] & ~((<u64>1) << (color >> 1)));
  // What is left of its warm start is rounding.
  if (!solverBody.hasContacts) solverBody.warmVelocity = solverBody.warmSpin = zero();
}

/** At the end of a frame, empties every batch into its manifolds. */
export function storeAllImpulses(): void {
  for (let i = 0; i < graphs.count; i++) {
    const graph = graphs[i];
    if (graph.isUnsorted) sortBatches(graph);
    // The manifolds of one pair add up its impulse, and have different colours.
    if (graph.batches.count > 0) byColor(storeRange, graph.batches.count, BATCH_GRAIN, graph.batches, 0, 0);
  }
  batchesInUse.count = 0;
}

function storeRange(start: i32, end: i32, batches: List<ContactBatch>, _h: f64, _flags: i32): f64 {
  for (let i = start; i < end; i++) storeLanes(batches[i], ALL_LANES, true);
  return 0;
}
