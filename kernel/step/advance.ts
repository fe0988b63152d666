// Advances the islands through one tick. None reads what another writes, so their order does not matter.

import { List } from '../core/collections';
import { MOST_LEVELS, TICKS_IN_FRAME } from '../core/tolerances';
import { advanceBodies } from '../solver/bodies/substep';
import { graphs } from '../solver/contacts/graph';
import { advanceLoneVehicle } from '../solver/wheels/lone';
import { Collider, ColliderKind } from '../state/collider';
import { ForceKind } from '../state/force';
import { Island, islands } from '../state/island';
import { Mass } from '../state/mass';
import { rigid } from '../state/rigid-system';
import { set } from '../state/solver-set';
import { stats } from '../state/stats';
import { substepsAt } from '../state/substep-demand';
import { Integrator, world } from '../state/world';
import { calmTicks, isCrowd, listFastParticles } from './crowds';
import { schedule } from './schedule';
import { beginSet, loadIsland, loadMember } from './solver-set';
import { advanceSet, countSubsteps } from './substep';

/** So many lone particles stay in the nearest cache through all the stages of a substep. */
const LOOSE_RUN = 32;

/**
 * An island stops at each tick if it has a body or one may reach it, and otherwise as seldom as its particles allow. `tick`
 * is the number of this one in the step. Returns false if something has overflowed.
 */
export function advanceIslands(tick: i32): bool {
  const toEnd = schedule.ticks - tick;
  const toSpanEnd = schedule.span - (tick % schedule.span);
  const loose = scratch<List<Collider>>();
  let level = -1;
  loose.count = 0;
  for (let i = 0; i < islands.count; i++) {
    if (!isCrowd(islands[i]) || <i32>(islands[i].advancedTo - rigid.tickCount) > 0) continue;
    listFastParticles();
    break;
  }
  for (let i = 0; i < islands.count; i++) {
    const island = islands[i];
    if (!island.isCoupled) {
      stats.work += island.work * substepsAt(island.level);
      level = max(level, island.level);
      continue;
    }
    if (<i32>(island.advancedTo - rigid.tickCount) > 0) continue;
    let ticks = island.isApproached ? 1 : island.hasParticles || island.first === null ? toSpanEnd : toEnd;

    if (ticks === toSpanEnd && isLoose(island)) {
      loose.push(changetype<Collider>(island.first));
      if (loose.count === LOOSE_RUN && !advanceLoose(loose, toSpanEnd, toEnd)) return false;
    } else {
      loadIsland(island);
      set.isCrowd = isCrowd(island);
      if (set.isCrowd && schedule.span <= 2)
        ticks = calmTicks(ticks, max(ticks, min(schedule.frameEnd - tick, <i32>TICKS_IN_FRAME)));
      if (!advanceSet(graphs[island.graph], island.level, island.work, ticks, toEnd - ticks)) return false;
    }
    island.advancedTo = rigid.tickCount + ticks;
  }
  if (level >= 0) countSubsteps(0, 1 << level, rigid.tick);
  if (loose.count > 0 && !advanceLoose(loose, toSpanEnd, toEnd)) return false;
  if (rigid.awake.count > 0) advanceBodyIslands(tick + 1 === schedule.frameEnd);
  return true;
}

function advanceLoose(loose: List<Collider>, ticks: i32, toEnd: i32): bool {
  const count = loose.count;
  beginSet();
  set.isLoose = true;
  for (let i = 0; i < count; i++) loadMember(loose[i]);
  loose.count = 0;
  return advanceSet(graphs[0], 0, count, ticks, toEnd - ticks);
}

/** Whether it is one particle with nothing near, under forces that ask for no substeps. All those take theirs in one loop. */
function isLoose(island: Island): bool {
  const thing = changetype<Collider>(island.first);
  if (
    island.work !== 1 ||
    island.first === null ||
    thing.kind !== ColliderKind.Particle ||
    island.firstContact !== null
  )
    return false;
  for (let i = 0; i < thing.forces.count; i++) {
    const force = thing.forces[i];
    if (force.isConfined || (force.kind !== ForceKind.Drag && force.kind !== ForceKind.Wind)) return false;
  }
  return (
    world.integrator === Integrator.Verlet && changetype<Mass>(thing).wantedRate * world.timeStep <= TICKS_IN_FRAME
  );
}

function advanceBodyIslands(endsFrame: bool): void {
  for (let i = 0; i < islands.count; i++) {
    const island = islands[i];
    if (island.isCoupled || !island.hasOwnGraph) continue;
    if (island.hasVehicles && advanceLoneVehicle(graphs[island.graph], island.level)) continue;
    if (rigid.kinematics.count > 0) loadIsland(island);
    else beginSet();
    advanceBodies(graphs[island.graph], island.level, set.kinematics, endsFrame);
  }
  for (let level = 0; level <= MOST_LEVELS; level++) {
    const graph = graphs[1 + level];
    if (graph.bodies.count + graph.gathered.count > 0) advanceBodies(graph, level, rigid.kinematics, endsFrame);
  }
}
