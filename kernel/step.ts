import { refreshBodies } from './collision/body';
import { beginStep, endStep, restoreDeformable, saveDeformable, stepAlone } from './deformables/step';
import { assignForces } from './forces/force';
import { commitParticles, restoreParticles, saveParticles, stepParticles } from './particles/step';
import { world } from './world';

/** Takes one time step. Returns the number of events, or −1 if something has overflowed and `undoStep` is due. */
export function step(): i32 {
  const deformables = world.deformables;
  saveParticles();
  for (let i = 0; i < deformables.count; i++) saveDeformable(deformables[i]);
  world.stepCount++;
  world.events.count = 0;
  takeInChanges();

  world.attached.count = 0;
  for (let i = 0; i < deformables.count; i++) {
    const body = deformables[i];
    beginStep(body);
    if (body.attachmentCount > 0) world.attached.push(body);
    else if (!body.isAsleep) stepAlone(body);
  }
  if (!stepParticles()) return -1;
  for (let i = 0; i < deformables.count; i++) {
    if (!deformables[i].isAsleep && !endStep(deformables[i])) return -1;
  }

  commitParticles();
  world.surroundingsChanged = false;
  advanceClock();
  return world.events.count;
}

function takeInChanges(): void {
  if (world.bodiesChanged) {
    refreshBodies();
    world.pairsChanged = world.surroundingsChanged = true;
  }
  if (world.forcesChanged) assignForces();
  world.bodiesChanged = world.forcesChanged = false;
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
  restoreParticles();
  for (let i = 0; i < world.deformables.count; i++) restoreDeformable(world.deformables[i]);
}
