// Keeps the joint batches of a constraint graph. Joints of one colour share no dynamic body.

import { List, Span, strideOf } from '../../core/collections';
import { allocate } from '../../core/heap';
import { greatestLane } from '../../core/math/simd';
import { inParallel, JOINT_GRAIN } from '../../core/parallel';
import { space } from '../../core/plane';
import { Joint } from '../../state/joint';
import { rigid } from '../../state/rigid-system';
import { SolverBody } from '../../state/solver-body';
import { scatterBodies, scatterBody } from '../bodies/gather';
import { solverBodyAt } from '../contacts/batch';
import { COLORS, ConstraintGraph } from '../contacts/graph';
import { warmSoftBatch } from '../contacts/warm-start';
import { JointBatch, jointBatchBytes, SoftBatch } from './batch';
import { HingeBatch, prepareHinges, storeHinges } from './planar';
import { prepareJointBatch, storeJointBatch } from './prepare';

/** Radians that a ball joint with limits may turn before it is measured again.  */
const LINEAR_TURN: f32 = 0.12;

/** Every batch that has been made, and how many this frame uses. */
export const allJointBatches = persistent<List<SoftBatch>>();
const jointBatchesInUse = persistent<List<SoftBatch>>();

/** At the start of a graph's first tick with its batches. Its warm starts must then be summed anew. */
export function prepareJointBatches(graph: ConstraintGraph): void {
  scatterBodies(graph, true);
  inParallel(prepareRange, graph.jointBatches.count, JOINT_GRAIN, graph.jointBatches, graph.h);
}

function prepareRange(start: i32, end: i32, batches: List<SoftBatch>, h: f64, _flags: i32): f64 {
  for (let i = start; i < end; i++) prepareSoftBatch(batches[i], <f32>h);
  return 0;
}

/** At the start of any later tick. */
export function updateJointBatches(graph: ConstraintGraph): void {
  for (let i = 0; i < graph.jointBatches.count; i++) {
    const batch = graph.jointBatches[i];
    if (!batch.mayBreak && (space.isPlanar || !isOutdated(changetype<JointBatch>(batch)))) continue;
    for (let lane = 0; lane < batch.laneCount; lane++) {
      scatterBody(batch.joints[lane].a);
      scatterBody(batch.joints[lane].b);
    }
    warmSoftBatch(batch, batch.h, -1);
    storeSoftBatch(batch);
    prepareSoftBatch(batch, <f32>graph.h);
    warmSoftBatch(batch, batch.h, 1);
  }
}

function prepareSoftBatch(batch: SoftBatch, h: f32): void {
  if (space.isPlanar) prepareHinges(changetype<HingeBatch>(batch), h);
  else prepareJointBatch(changetype<JointBatch>(batch), h);
}

function storeSoftBatch(batch: SoftBatch): void {
  if (batch.h === 0) return;
  if (space.isPlanar) storeHinges(changetype<HingeBatch>(batch));
  else storeJointBatch(changetype<JointBatch>(batch));
  batch.h = 0;
}

function isOutdated(batch: JointBatch): bool {
  // A new plan turns the frame in which the solver sees an anisotropic body.
  for (let lane = 0; lane < batch.laneCount && batch.isAnisotropic; lane++) {
    if (solverBodyAt(batch.offsetsA, lane).plannedIn === rigid.tickCount) return true;
    if (solverBodyAt(batch.offsetsB, lane).plannedIn === rigid.tickCount) return true;
  }
  return batch.hasCones && greatestLane(batch.bend.dot(batch.bend)) > LINEAR_TURN * LINEAR_TURN;
}

/** Gives a graph that has soft joints its batches of them, unless it has those. */
export function colorJoints(graph: ConstraintGraph): void {
  if (graph.softArticulations.count === 0 || graph.jointBatches.count > 0) return;
  const batches = scratch<List<SoftBatch>>();
  const open = scratch<Span<SoftBatch | null>>(4 * COLORS);
  const starts = scratch<Span<i32>>(4 * (COLORS + 1));
  batches.count = 0;
  memory.fill(changetype<usize>(open), 0, 4 * COLORS);
  memory.fill(changetype<usize>(starts), 0, 4 * (COLORS + 1));
  for (let i = 0; i < graph.bodies.count; i++) graph.bodies[i].jointColors = 0;
  for (let i = 0; i < graph.softArticulations.count; i++) {
    const joints = graph.softArticulations[i].joints;
    for (let j = 0; j < joints.count; j++) {
      const color = takeColor(joints[j]);
      let batch = open[color];
      if (batch === null || batch.laneCount === 4 || color === COLORS - 1) {
        batch = addJointBatch(color);
        batches.push(batch);
        open.set(color, batch);
        starts.set(color + 1, starts[color + 1] + 1);
      }
      addToJointBatch(batch, joints[j]);
    }
  }
  for (let color = 1; color < COLORS; color++) starts.set(color, starts[color] + starts[color - 1]);
  graph.jointBatches.reserve(batches.count);
  graph.jointBatches.count = batches.count;
  for (let i = 0; i < batches.count; i++) {
    const color = batches[i].color;
    graph.jointBatches[starts[color]] = batches[i];
    starts.set(color, starts[color] + 1);
  }
}

/** The last colour holds the overflow, one joint to a batch. */
function takeColor(joint: Joint): i32 {
  const a = joint.a.isDynamic ? joint.a : joint.b;
  const b = joint.b.isDynamic ? joint.b : joint.a;
  const color = min(<i32>ctz(~(a.jointColors | b.jointColors)), COLORS - 1);
  a.jointColors |= (<u64>1) << color;
  b.jointColors |= (<u64>1) << color;
  return color;
}

function addJointBatch(color: i32): SoftBatch {
  if (allJointBatches.count === jointBatchesInUse.count)
    allJointBatches.push(changetype<SoftBatch>(allocate(space.isPlanar ? offsetof<HingeBatch>() : jointBatchBytes())));
  const batch = allJointBatches[jointBatchesInUse.count];
  jointBatchesInUse.push(batch);
  batch.solverBodiesA = batch.solverBodiesB = i32x4.splat(0);
  batch.color = color;
  batch.laneCount = 0;
  batch.movesB = true;
  batch.h = 0;
  return batch;
}

function addToJointBatch(batch: SoftBatch, joint: Joint): void {
  const lane = batch.laneCount++;
  batch.joints.set(lane, joint);
  batch.offsetsA.set(lane, <usize>joint.a.slot * strideOf<SolverBody>());
  batch.offsetsB.set(lane, <usize>joint.b.slot * strideOf<SolverBody>());
}

/** Before a graph gains or loses joints. */
export function dropJointBatches(graph: ConstraintGraph): void {
  for (let i = 0; i < graph.jointBatches.count; i++) storeSoftBatch(graph.jointBatches[i]);
  graph.jointBatches.count = 0;
}

/** At the end of a frame. */
export function storeAllJointBatches(): void {
  for (let i = 0; i < jointBatchesInUse.count; i++) storeSoftBatch(jointBatchesInUse[i]);
}

export function resetJointBatches(): void {
  jointBatchesInUse.count = 0;
}
