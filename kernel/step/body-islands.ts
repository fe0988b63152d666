// Advances the islands of nothing but bodies through one tick, graph by graph.

import { List } from '../core/collections';
import { job } from '../core/job';
import { inParallel } from '../core/parallel';
import { MOST_LEVELS } from '../core/tolerances';
import { advanceBodies } from '../solver/bodies/substep';
import { ConstraintGraph, graphs, sortBatches } from '../solver/contacts/graph';
import { colorJoints } from '../solver/joints/coloring';
import { advanceLoneVehicle } from '../solver/wheels/lone';
import { islands } from '../state/island';
import { rigid } from '../state/rigid-system';
import { set } from '../state/solver-set';
import { beginSet, loadIsland } from './solver-set';

/** Graphs go to other threads whole if they have this much work between them, and each has no more than this many batches. */
const LEAST_SHARED_WORK = 64;
const MOST_BATCHES_APART = 96;

export function advanceBodyIslands(endsFrame: bool): void {
  const apart = scratch<List<ConstraintGraph>>();
  apart.count = 0;
  for (let i = 0; i < islands.count; i++) {
    const island = islands[i];
    if (island.isCoupled || !island.hasOwnGraph) continue;
    const graph = graphs[island.graph];
    graph.level = island.level;
    if (island.hasVehicles && advanceLoneVehicle(graph, island.level)) continue;
    if (setAside(graph, apart)) continue;
    if (rigid.kinematics.count > 0) loadIsland(island);
    else beginSet();
    advanceBodies(graph, set.kinematics, endsFrame);
  }
  for (let level = 0; level <= MOST_LEVELS; level++) {
    const graph = graphs[1 + level];
    graph.level = level;
    if (graph.bodies.count + graph.gathered.count > 0 && !setAside(graph, apart))
      advanceBodies(graph, rigid.kinematics, endsFrame);
  }
  let work = 0;
  for (let i = 0; i < apart.count; i++) work += workOf(apart[i]);
  inParallel(advanceGraphs, apart.count, work < LEAST_SHARED_WORK ? 1024 : 2, apart, 0, <i32>endsFrame);
}

/** In batches and substeps. */
function workOf(graph: ConstraintGraph): i32 {
  return (graph.batches.count + 3 * graph.jointBatches.count + 16 * graph.articulations.count) << graph.level;
}

/** Lists a graph to be advanced beside others, if it touches nothing outside itself and is too small to share its own stages. */
function setAside(graph: ConstraintGraph, apart: List<ConstraintGraph>): bool {
  if (job.eagerness === 0 || rigid.kinematics.count > 0 || graph.renewsContacts || graph.hasVehicles) return false;
  // These two take from the world's stocks of batches.
  colorJoints(graph);
  if (graph.isUnsorted) sortBatches(graph);
  if (graph.batches.count + graph.jointBatches.count > MOST_BATCHES_APART) return false;
  apart.push(graph);
  return true;
}

function advanceGraphs(start: i32, end: i32, apart: List<ConstraintGraph>, _h: f64, endsFrame: i32): f64 {
  for (let i = start; i < end; i++) advanceBodies(apart[i], rigid.kinematics, endsFrame !== 0);
  return 0;
}
