import { copyRecord, List, Pool } from '../../core/collections';
import { allocate, create } from '../../core/heap';
import { length } from '../../core/math/simd';
import { space } from '../../core/plane';
import { MOST_LEVELS } from '../../core/tolerances';
import { Articulation } from '../../state/articulation';
import { Body } from '../../state/body';
import { rigid, solverBodyOf } from '../../state/rigid-system';
import { substepsAt } from '../../state/substep-demand';
import { SoftBatch } from '../joints/batch';
import { ALL_LANES, BatchHeader, ContactBatch, noManifold } from './batch';
import { PlanarBatch } from './planar-batch';

/** Colours of the contacts between dynamic bodies, and as many again of those with immovable ones. The last of each holds the overflow. */
export const COLORS = 64;
/** A colour's batches are of single points or of wider manifolds, and loaded or idle. */
export const KINDS_IN_COLOR = 4;

/**
 * The contacts of bodies that take the same substeps, in batches of four. Islands of nothing but bodies in contact share
 * one graph for each level; any other has its own. A lane's arithmetic does not depend on the others in its batch.
 */
@unmanaged
export class ConstraintGraph {
  /** The bodies that are stepped in f64, and the slots of those that `gatherBodies` has taken. */
  bodies: List<Body>;
  gathered: List<i32>;
  /** Those for the direct solver; and those for the soft one, with their joints in order of colour. */
  articulations: List<Articulation>;
  softArticulations: List<Articulation>;
  jointBatches: List<SoftBatch>;
  /**
   * In order of colour. No two batches of one colour share a dynamic body, so a colour's range can be solved in any order.
   * Contacts with immovable bodies come last, so that nothing is pressed into the ground.
   */
  batches: List<ContactBatch>;
  /** Those of them with a lane that `mayRepeat`. */
  repeatable: List<ContactBatch>;
  /** For each colour and kind, the `number` of the newest batch, or 0. */
  newest: List<i32>;
  /** The substep that the batches' impulses are for. */
  h: f64;
  /** Its substeps in a tick are 2 to this power. */
  level: i32;
  /** Whether `batches` lacks some, and whether any has open lanes. */
  isUnsorted: bool;
  hasOpenLanes: bool;
  /** Whether any lane may. */
  mayRepeat: bool;
  /** Whether anything but contacts comes between a kick and the solver. */
  isMixed: bool;
  renewsContacts: bool;
  hasVehicles: bool;
  bearsHeavyLoad: bool;
  /** Whether its bodies have parted as fast as they may in this tick. */
  isRebounding: bool;
  /** The last forming of the islands in which a body left it. */
  leftIn: u32;

  get hasContacts(): bool {
    return this.batches.count + this.jointBatches.count > 0;
  }
}

/** Graph 0 is empty. One for each level follows, and then those of single islands. */
export const graphs = persistent<List<ConstraintGraph>>();
/** Every graph and every batch that has been made. A frame uses the first of each. */
export const allGraphs = persistent<List<ConstraintGraph>>();
export const allBatches = persistent<List<ContactBatch>>();
export const batchesInUse = persistent<List<ContactBatch>>();

/** Returns its index. */
export function addGraph(h: f64): i32 {
  if (allGraphs.count === graphs.count) {
    const made = create<ConstraintGraph>();
    made.bodies = create<List<Body>>();
    made.gathered = create<List<i32>>();
    made.articulations = create<List<Articulation>>();
    made.softArticulations = create<List<Articulation>>();
    made.jointBatches = create<List<SoftBatch>>();
    made.batches = create<List<ContactBatch>>();
    made.repeatable = create<List<ContactBatch>>();
    made.newest = create<List<i32>>();
    allGraphs.push(made);
  }
  const graph = allGraphs[graphs.count];
  graph.bodies.count = graph.gathered.count = graph.articulations.count = graph.batches.count = graph.newest.count = 0;
  graph.repeatable.count = graph.softArticulations.count = graph.jointBatches.count = 0;
  graph.h = h;
  graph.isUnsorted = graph.hasOpenLanes = graph.mayRepeat = false;
  graph.isMixed = graph.bearsHeavyLoad = false;
  graphs.push(graph);
  return graphs.count - 1;
}

/** For a new frame. */
export function resetGraphs(): void {
  graphs.count = batchesInUse.count = 0;
  addGraph(rigid.tick);
  for (let level = 0; level <= MOST_LEVELS; level++) addGraph(rigid.tick / substepsAt(level));
}

function graphOf(body: Body): ConstraintGraph {
  return graphs[solverBodyOf(body).graph];
}

/** An empty batch, which is the newest of its kind. */
export function addBatch(graphIndex: i32, kind: i32): ContactBatch {
  if (allBatches.count === batchesInUse.count) allBatches.push(changetype<ContactBatch>(allocate(batchBytes())));
  const batch = allBatches[batchesInUse.count];
  const graph = graphs[graphIndex];
  batchesInUse.push(batch);
  while (graph.newest.count <= kind) graph.newest.push(0);
  batch.older = graph.newest[kind];
  graph.newest[kind] = batchesInUse.count;
  graph.isUnsorted = true;
  batch.solverBodiesA = batch.solverBodiesB = batch.pairs = batch.islands = batch.mayRepeat = i32x4.splat(0);
  batch.manifolds = i32x4.splat(<i32>changetype<usize>(noManifold));
  batch.number = batchesInUse.count;
  batch.graph = graphIndex;
  batch.color = kind / KINDS_IN_COLOR;
  batch.pointCount = kind & 1 ? 4 : 1;
  batch.laneCount = 0;
  batch.openLanes = ALL_LANES;
  return batch;
}

export function batchBytes(): usize {
  return space.isPlanar ? offsetof<PlanarBatch>() : offsetof<ContactBatch>();
}

/** Colours with immovable bodies are the odd ones. */
export function sortBatches(graph: ConstraintGraph): void {
  const batches = graph.batches;
  const isFresh = batches.count === 0;
  batches.count = 0;
  for (let isGround = 1; isGround >= 0; isGround--) {
    for (let kind = graph.newest.count - 1; kind >= 0; kind--) {
      if (((kind / KINDS_IN_COLOR) & 1) !== isGround) continue;
      for (let number = graph.newest[kind]; number > 0; number = batchesInUse[number - 1].older)
        batches.push(batchesInUse[number - 1]);
    }
  }
  for (let i = 0, j = batches.count - 1; i < j; i++, j--) {
    const batch = batches[i];
    batches[i] = batches[j];
    batches[j] = batch;
  }
  graph.isUnsorted = false;
  if (isFresh && batches.count > FEWEST_LAID_OUT) layOutInOrder(graph);
}

/** Fewer batches than this stay in the cache. */
const FEWEST_LAID_OUT = 64;

/** Has batches that are yet to be prepared trade places, so that an iteration reads memory in sequence. */
function layOutInOrder(graph: ConstraintGraph): void {
  const batches = graph.batches;
  const headers = scratch<Pool<BatchHeader>>();
  headers.count = 0;
  for (let i = 0; i < batches.count; i++) copyRecord(headers.add(), changetype<BatchHeader>(batches[i]));
  const index = batches[0].graph;
  for (let i = 0, next = 0; next < batches.count; i++) {
    const batch = allBatches[i];
    if (batch.graph !== index) continue;
    copyRecord(changetype<BatchHeader>(batch), headers[next]);
    batches[next++] = batch;
    batchesInUse[batch.number - 1] = batch;
  }
}

/** Whether its contacts bore more than a trace of its weight in the last substep. */
export function isPressed(body: Body): bool {
  return length(solverBodyOf(body).warmVelocity) > 0.01 * graphOf(body).h * body.acceleration.length();
}
