import { sort, sortEnlisted } from '../core/sort';
import { findPairs, tidyTrees } from '../detect/bodies/broad-phase';
import { isPairValid, removePair, revisePair } from '../detect/bodies/pairs';
import { buryRemoved } from '../detect/particles/contact-list';
import { activateBody, stir, stirWithin, wake } from '../detect/wake';
import { assemble, reviseArticulation } from '../solver/joints/articulations';
import { Body, BodyType } from '../state/body';
import { system } from '../state/particle-system';
import { rigid } from '../state/rigid-system';
import { world } from '../state/world';
import { assignForces } from './assign-forces';

/** A kinematic body that stands still has its pairs looked at for one step, for the sake of the sensors. */
function rouse(body: Body): void {
  wake(body);
  if (body.type === BodyType.Kinematic && !body.isAwake) activateBody(body);
}

export function wakeAround(body: Body): void {
  rouse(body);
  for (let i = 0; i < body.pairs.count; i++) {
    const pair = body.pairs[i];
    if (pair.senses) rouse(pair.other(body));
    else if (!body.isDynamic || pair.manifold !== null || pair.a.vehicle !== 0 || pair.b.vehicle !== 0)
      wake(pair.other(body));
  }
  for (let i = 0; i < body.joints.count; i++) wake(body.joints[i].other(body));
}

/** At the start of a step. */
export function takeInEdits(): void {
  assignForces();
  buryRemoved();
  tidyTrees();
  let hasHolders = false;
  for (let i = 0; i < rigid.revised.count; i++) {
    const body = rigid.revised[i];
    body.shiftedIn = world.stepCount;
    wakeAround(body);
    for (let j = body.pairs.count - 1; j >= 0; j--) {
      const pair = body.pairs[j];
      if (isPairValid(pair)) revisePair(pair);
      else removePair(pair);
    }
    findPairs(body);
    wakeAround(body);
    stirWithin(body.low, body.high);
    if (body.linkCount + body.attachmentCount > 0) hasHolders = true;
    if (body.joints.count > 0 && body.isDynamic && body.articulation === null) assemble(body);
    for (let j = 0; j < body.joints.count; j++) {
      const articulation = (body.isDynamic ? body : body.joints[j].other(body)).articulation;
      if (articulation) reviseArticulation(articulation);
    }
  }
  if (hasHolders) wakeHangers();
  for (let i = 0; i < rigid.revised.count; i++) rigid.revised[i].revisedAt = 0;
  rigid.revised.count = 0;
  if (world.loadsChanged || world.settingsChanged) stirAll();
  restoreOrder();
}

/** Wakes what is linked or tied to a body that has been edited, or that is kinematic and moves. */
export function wakeHangers(): void {
  for (let i = 0; i < world.links.count; i++) {
    const link = world.links[i];
    if (isMoved(link.a.carrier)) stir(link.b.owner);
    if (isMoved(link.b.carrier)) stir(link.a.owner);
  }
  for (let i = 0; i < world.deformables.count; i++) {
    const pins = world.deformables[i].pins;
    for (let j = 0; j < pins.count; j++) if (isMoved(pins[j].body)) stir(world.deformables[i]);
  }
}

function isMoved(body: Body | null): bool {
  return body !== null && !body.isDynamic && (body.revisedAt > 0 || body.isAwake);
}

function stirAll(): void {
  const isReconfigured = world.settingsChanged;
  for (let i = 0; i < world.bodies.count; i++) {
    const body = world.bodies[i];
    for (let j = 0; j < body.pairs.count; j++) revisePair(body.pairs[j]);
    body.isRattling = false;
    stir(body);
  }
  for (let i = 0; i < world.particles.count; i++) {
    if (isReconfigured) world.particles[i].needsPairs = true;
    stir(world.particles[i]);
  }
  for (let i = 0; i < world.deformables.count; i++) stir(world.deformables[i]);
  for (let i = 0; i < world.liquids.count; i++) stir(world.liquids[i]);
  for (let i = 0; i < world.links.count && isReconfigured; i++)
    world.linksEdited = world.links[i].a.owner.linksChanged = true;
  world.loadsChanged = world.settingsChanged = false;
}

/** A removal moves the last of a list into the gap. The order of the rest would then depend on it, and so would their bits. */
function restoreOrder(): void {
  if (world.isShuffled) {
    sortEnlisted(world.links);
    sortEnlisted(world.deformables);
    sortEnlisted(world.liquids);
  }
  if (rigid.isShuffled) sort(rigid.awake);
  for (let i = 0; i < rigid.awake.count && rigid.isShuffled; i++) rigid.awake[i].slot = i + 1;
  if (system.isShuffled) sort(system.awake);
  for (let i = 0; i < system.awake.count && system.isShuffled; i++) system.awake[i].awakeIndex = i;
  world.isShuffled = rigid.isShuffled = system.isShuffled = false;
}
