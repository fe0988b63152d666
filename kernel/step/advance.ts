// Advances the islands through one tick. None reads what another writes, so their order does not matter.

import { List } from '../core/collections';
import { inParallel } from '../core/parallel';
import { TICKS_IN_FRAME } from '../core/tolerances';
import { graphs } from '../solver/contacts/graph';
import { Collider, ColliderKind } from '../state/collider';
import { ForceKind, hasForce } from '../state/force';
import { Island, islands, nextMember } from '../state/island';
import { Mass } from '../state/mass';
import { rigid } from '../state/rigid-system';
import { set } from '../state/solver-set';
import { stats } from '../state/stats';
import { substepsAt } from '../state/substep-demand';
import { Integrator, world } from '../state/world';
import { advanceBodyIslands } from './body-islands';
import { calmTicks, isCrowd, listFastParticles } from './crowds';
import { schedule } from './schedule';
import { beginSet, loadIsland, loadMember } from './solver-set';
import { advanceSet, countSubsteps } from './substep';

/** So many lone particles stay in the nearest cache through all the stages of a substep. */
const LOOSE_RUN = 32;
/** Islands of deformables go to other threads whole if they have this many vertices between them, unless one has over this share. */
const FEWEST_SHARED_VERTICES: f32 = 100;
const MOST_OF_WORK: f32 = 0.7;

/**
 * An island stops at each tick if it has a body or one may reach it, and otherwise as seldom as its particles allow. `tick`
 * is the number of this one in the step. Returns false if something has overflowed.
 */
export function advanceIslands(tick: i32): bool {
  const toEnd = schedule.ticks - tick;
  const toSpanEnd = schedule.span - (tick % schedule.span);
  const loose = scratch<List<Collider>>();
  let level = -1;
  const apart = scratch<List<Island>>();
  let apartWork: f32 = 0;
  let mostWork: f32 = 0;
  loose.count = apart.count = 0;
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
    } else if (isSelfContained(island)) {
      apart.push(island);
      apartWork += island.work;
      mostWork = max(mostWork, island.work);
    } else {
      loadIsland(island);
      set.isCrowd = isCrowd(island);
      if (set.isCrowd && schedule.span <= 2)
        ticks = calmTicks(ticks, max(ticks, min(schedule.frameEnd - tick, <i32>TICKS_IN_FRAME)));
      if (!advanceSet(graphs[island.graph], island.level, island.work, ticks, toEnd - ticks)) return false;
    }
    island.advancedTo = rigid.tickCount + ticks;
  }
  // One that outweighs the rest does better to share its own stages.
  const grain = mostWork < MOST_OF_WORK * apartWork && apartWork > FEWEST_SHARED_VERTICES ? 2 : i32.MAX_VALUE;
  if (inParallel(advanceDeformables, apart.count, grain, apart, 0, toEnd) > 0) return false;
  if (level >= 0) countSubsteps(0, 1 << level, rigid.tick);
  if (loose.count > 0 && !advanceLoose(loose, toSpanEnd, toEnd)) return false;
  if (rigid.awake.count > 0) advanceBodyIslands(tick + 1 === schedule.frameEnd);
  rigid.hasTravel = true;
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

/** Whether it is deformables alone, and all that they meet stands still and calls nothing of the user's. */
function isSelfContained(island: Island): bool {
  if (island.hasParticles || island.firstLink !== null || rigid.kinematics.count > 0) return false;
  for (let thing = island.first; thing; thing = nextMember(thing))
    if (thing.kind !== ColliderKind.Deformable || hasForce(thing.forces, ForceKind.Field)) return false;
  return island.hasDeformables;
}

/** Returns 1 if something has overflowed. */
function advanceDeformables(start: i32, end: i32, apart: List<Island>, _h: f64, toEnd: i32): f64 {
  let hasOverflowed = false;
  for (let i = start; i < end; i++) {
    const island = apart[i];
    const ticks = island.advancedTo - rigid.tickCount;
    loadIsland(island);
    if (!advanceSet(graphs[island.graph], island.level, island.work, ticks, toEnd - ticks)) hasOverflowed = true;
  }
  return hasOverflowed ? 1 : 0;
}
