// One step, from the edits that came before it to the events that it leaves.

import { clearRecord } from '../core/collections';
import { tidyTrees } from '../detect/bodies/broad-phase';
import { findDeformablePairs } from '../detect/deformables';
import { shown } from '../detect/queries/trees';
import { restoreEmitters, stepEmitters } from '../materials/emitters/step';
import { takeInLinkEdits } from '../materials/links/networks';
import { linkContacts } from '../solver/bodies/edges';
import { replanStrays } from '../solver/bodies/strays';
import { resolveImpacts } from '../solver/impacts/queue';
import { surfaceContacts } from '../solver/surfaces/contact';
import { proxies } from '../solver/surfaces/proxies';
import { islands, progress, resetIslandGraph } from '../state/island';
import { rigid } from '../state/rigid-system';
import { stats } from '../state/stats';
import { world } from '../state/world';
import { advanceIslands } from './advance';
import { beginBodies, beginFrame, commitBodies, endFrame, endTick, restoreBodies, saveBodies } from './bodies';
import { driveCharacters, finishCharacters, restoreCharacters, saveCharacters } from './characters';
import { beginDeformables, commitDeformables, endDeformables, restoreDeformable } from './deformables';
import { linkAll, markApproached } from './edges';
import { takeInEdits } from './edits';
import { limitEnergy } from './energy-limiter';
import { updateIslands } from './islands';
import { beginLiquids, commitLiquids, considerLiquids, endLiquids, restoreLiquids } from './liquids';
import { commitParticles, placeParticles, restoreParticles, saveParticles } from './particles';
import { planSchedule, schedule } from './schedule';
import { considerSleep } from './sleep';
import { beginSet } from './solver-set';

/** Takes one time step. Returns the number of events, or −1 if something has overflowed and `undoStep` is due. */
export function step(): i32 {
  saveBodies();
  saveParticles();
  saveCharacters();
  world.stepCount++;
  world.events.count = 0;
  clearRecord(stats);
  planSchedule();

  takeInEdits();
  takeInLinkEdits();
  beginBodies();
  beginDeformables();
  placeParticles(schedule.span * rigid.tick);
  beginLiquids();
  findDeformablePairs();

  if (!takeTicks() || !endDeformables()) return -1;
  if (!endLiquids()) return -1;
  shown.noteStep();
  stepEmitters();

  // Nothing can fail from here on.
  commitLiquids();
  commitDeformables();
  commitParticles();
  commitBodies();
  considerSleep();
  considerLiquids();
  advanceClock();
  return world.events.count;
}

/** Returns false if something has overflowed. */
function takeTicks(): bool {
  const span = schedule.span * rigid.tick;
  const firstTick = rigid.tickCount;
  const firstFrame = rigid.frameCount;
  for (let tick = 0; tick < schedule.ticks; tick += ticksToNextStop(tick)) {
    const isNewFrame = tick >= schedule.frameEnd;
    rigid.tickCount = firstTick + tick;
    rigid.now = tick * rigid.tick;

    // Find pairs and contacts.
    if (isNewFrame) openFrame(firstFrame, tick);
    else replanStrays();
    linkContacts();
    resolveImpacts();
    tidyTrees();
    if (schedule.span > 1 && tick % schedule.span === 0) markApproached(span);
    linkAll(span);

    // Form the islands, and advance each by its own substeps.
    updateIslands();
    if (!advanceIslands(tick)) return false;
    const endsFrame = tick + ticksToNextStop(tick) >= schedule.frameEnd;
    if (!endTick(endsFrame)) return false;
    if (!endsFrame) continue;
    endFrame();
    finishCharacters();
    limitEnergy(tick + ticksToNextStop(tick) >= schedule.ticks);
  }
  rigid.tickCount = firstTick + schedule.ticks;
  rigid.frameCount = firstFrame + (schedule.ticks + schedule.ticksInFrame - 1) / schedule.ticksInFrame;
  return true;
}

function openFrame(firstFrame: u32, tick: i32): void {
  const frame = tick / schedule.ticksInFrame;
  schedule.frameEnd = min((frame + 1) * schedule.ticksInFrame, schedule.ticks);
  rigid.frameCount = firstFrame + frame + 1;
  rigid.frameStart = frame * schedule.ticksInFrame * rigid.tick;
  rigid.frameEnd = schedule.frameEnd * rigid.tick;
  // Particles and links alone often keep the same graph for many frames.
  if (!progress.stands || rigid.awake.count + world.deformables.count > 0) resetIslandGraph();
  progress.stands = rigid.awake.count + world.deformables.count === 0;
  for (let i = 0; i < world.deformables.count; i++) world.deformables[i].islandNode = 0;
  driveCharacters();
  beginFrame();
}

/** With no body awake, nothing stops between the particles' spans; with nothing awake, not even there. */
function ticksToNextStop(tick: i32): i32 {
  if (islands.count + rigid.awake.count === 0) return schedule.ticks - tick;
  return rigid.awake.count > 0 ? 1 : schedule.span - (tick % schedule.span);
}

/** Kahan's summation, so that sixty steps of 1/60 s make 1 s. */
function advanceClock(): void {
  const increment = world.timeStep + world.timeRemainder;
  const time = world.time + increment;
  world.timeRemainder = increment - (time - world.time);
  world.time = time;
}

/** Puts every position and velocity back as the unfinished step found it. */
export function undoStep(): void {
  proxies.count = surfaceContacts.count = 0;
  world.placesChanged = true;
  // Past any tick that an island has reached.
  rigid.tickCount += schedule.ticks;
  rigid.frameCount += 2;
  beginSet();
  progress.stands = false;
  restoreBodies();
  restoreCharacters();
  restoreParticles();
  restoreEmitters();
  restoreLiquids();
  for (let i = 0; i < world.deformables.count; i++) restoreDeformable(world.deformables[i]);
}
