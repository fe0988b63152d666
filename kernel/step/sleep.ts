// An island sleeps once all its members are at rest, something holds it up, and nothing drives it.

import { List } from '../core/collections';
import { decay } from '../core/math/decay';
import { zero } from '../core/math/simd';
import { LIMB_DAMPING, RATTLE_SPEED, STILL_MAJORITY } from '../core/tolerances';
import { leavesBox, renewBox } from '../detect/particles/pairs';
import { deactivateBody, deactivateParticle, isUnderWay } from '../detect/wake';
import { bearsContact } from '../solver/joints/loads';
import { Articulation } from '../state/articulation';
import { Body } from '../state/body';
import { Collider, ColliderKind } from '../state/collider';
import { Deformable } from '../state/deformables/deformable';
import { Island, islands, nextMember, progress } from '../state/island';
import { Mass } from '../state/mass';
import { Particle } from '../state/particle';
import { rigid } from '../state/rigid-system';
import { stats } from '../state/stats';
import { EventKind, report, world } from '../state/world';
import { stop } from './deformable-substep';
import { isAtRest } from './stillness';
import { noteConnections, noteMember, surroundings } from './surroundings';

const sleepers = scratch<List<Island>>();

/** Puts the islands that have come to rest to sleep, and tells the listeners who has slept and woken. */
export function considerSleep(): void {
  stats.islands = islands.count;
  stats.contacts = rigid.contacts.count + progress.particleContacts;
  sleepers.count = 0;
  for (let i = 0; i < islands.count && world.sleep; i++) considerIsland(islands[i]);
  for (let i = 0; i < sleepers.count; i++) {
    for (let thing = sleepers[i].first; thing; thing = nextMember(thing)) {
      putToSleep(thing, changetype<Collider>(sleepers[i].first));
      if (thing.kind !== ColliderKind.Particle) report(EventKind.Sleep, thing, 0);
    }
  }
  for (let i = rigid.kinematics.count - 1; i >= 0; i--) {
    // One that has just stopped takes another step, in which the sensors see where.
    const body = rigid.kinematics[i];
    body.awakeIn = world.stepCount;
    if (!isUnderWay(body) && !v128.any_true(f32x4.ne(body.lastShift, zero()))) deactivateBody(body);
  }
}

/** Once a step, for each thing that has been advanced in it. */
export function noteAwake(thing: Collider): void {
  if (thing.isKnownAsleep && thing.kind !== ColliderKind.Particle) report(EventKind.Wake, thing, 0);
  thing.isKnownAsleep = false;
  thing.awakeIn = world.stepCount;
  stats.awake++;
}

function considerIsland(island: Island): void {
  noteConnections(island);

  let stillCount = 0;
  let movingCount = 0;
  for (let thing = island.first; thing; thing = nextMember(thing)) {
    noteMember(thing);
    if (isAtRest(thing, island)) stillCount++;
    else movingCount++;
    // The rest can be timed once this one has stopped. Only bodies need to be counted.
    if (movingCount > 0 && thing.stillTime === 0 && island.bodyCount === 0) return;
  }
  const maySleep = !surroundings.isDriven && (surroundings.isHeld || world.gravity.lengthSquared() === 0);
  const isLast = maySleep && stillCount >= STILL_MAJORITY * movingCount;
  for (let thing = island.first; thing; thing = nextMember(thing)) {
    if (thing.kind !== ColliderKind.Body) continue;
    const body = changetype<Body>(thing);
    const isLimb = maySleep && isLyingLimp(body);
    setRattling(body, isLimb ? isSlow(body) : isLast && rattles(body));
    if (isLimb && body.node === 0) dampFreeLimbs(changetype<Articulation>(body.articulation));
  }
  if (maySleep && movingCount === 0) sleepers.push(island);
}

/** `first` is the thing itself, or one that already sleeps and will wake with it. */
export function putToSleep(thing: Collider, first: Collider): void {
  thing.nextAsleep = first === thing ? thing : first.nextAsleep;
  first.nextAsleep = thing;
  thing.isAsleep = thing.isKnownAsleep = true;
  if (thing.kind === ColliderKind.Deformable) {
    const body = changetype<Deformable>(thing);
    stop(body);
    body.acceleration.clear();
    body.islandNode = 0;
    return;
  }
  changetype<Mass>(thing).velocity.clear();
  if (thing.kind === ColliderKind.Body) {
    changetype<Body>(thing).spin.clear();
    deactivateBody(changetype<Body>(thing));
    return;
  }
  const particle = changetype<Particle>(thing);
  particle.hasForces = false;
  if (particle.needsBox || leavesBox(particle, 0)) renewBox(particle, rigid.tick);
  deactivateParticle(particle);
}

/**
 * Rolling loses nothing, so a ball that rocks or spins in a hollow of a pile would keep all of that pile awake for ever.
 * Once the rest is still, a slow body that lies against several others gets a little rolling friction.
 */
function rattles(body: Body): bool {
  if (body.stillTime > 0) return body.isRattling;
  if (!isSlow(body)) return false;
  let neighbors = 0;
  for (let i = 0; i < body.pairs.count; i++) if (body.pairs[i].manifold) neighbors++;
  return neighbors >= 2;
}

function isSlow(body: Body): bool {
  return body.velocity.length() <= RATTLE_SPEED * sqrt(body.acceleration.length() * body.shape.reach);
}

/** Nor do a ragdoll's joints lose anything, so its limbs would rock for ever. Once slow they get that friction too. */
function isLyingLimp(body: Body): bool {
  const articulation = body.articulation;
  return articulation !== null && articulation.isLimp && articulation.touches;
}

/** That friction cannot reach a head that swings clear of the ground, so such limbs are damped once most of the others lie on it. */
function dampFreeLimbs(articulation: Articulation): void {
  const nodes = articulation.nodes;
  let lying = 0;
  for (let i = 0; i < nodes.count; i++) if (isSlow(nodes[i].body) && bearsContact(nodes[i].body)) lying++;
  for (let i = 0; i < nodes.count && 2 * lying > nodes.count; i++) {
    const body = nodes[i].body;
    const rate = sqrt(body.acceleration.length() / body.shape.reach);
    // A wheel that whirls is no limb.
    if (bearsContact(body) || body.spin.length() > rate) continue;
    const kept = decay(LIMB_DAMPING * rate * world.timeStep);
    body.velocity.scale(kept);
    body.spin.scale(kept);
  }
}

function setRattling(body: Body, isRattling: bool): void {
  if (body.isRattling === isRattling) return;
  body.isRattling = isRattling;
  for (let i = 0; i < body.pairs.count; i++) body.pairs[i].leeway = 0;
}
