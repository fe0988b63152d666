// Things that fell asleep together form a ring, and wake together.

import { clearRecord, List } from '../core/collections';
import { Vec3, zero } from '../core/math/simd';
import { accumulateForces } from '../forces/on-bodies';
import { boxesOverlap } from '../geometry/bounds';
import { Articulation } from '../state/articulation';
import { Body, BodyType } from '../state/body';
import { Collider, ColliderKind } from '../state/collider';
import { Deformable } from '../state/deformables/deformable';
import { progress } from '../state/island';
import { Liquid } from '../state/liquid';
import { plan } from '../state/motion';
import { Particle } from '../state/particle';
import { system } from '../state/particle-system';
import { rigid } from '../state/rigid-system';
import { world } from '../state/world';
import { enlistContact, enterFrame } from './bodies/pairs';

/** Wakes a sleeper and the rest of its ring. Anything else is left as it is. */
export function wake(thing: Collider): void {
  let next: Collider | null = thing;
  while (next !== null && next.isAsleep) {
    const sleeper = changetype<Collider>(next);
    if (sleeper.kind === ColliderKind.Body) activateBody(changetype<Body>(sleeper));
    if (sleeper.kind === ColliderKind.Particle) activateParticle(changetype<Particle>(sleeper));
    next = sleeper.nextAsleep;
    sleeper.nextAsleep = null;
    sleeper.isAsleep = false;
    sleeper.stillTime = 0;
    sleeper.advancedTo = rigid.tickCount;
  }
}

/** Takes in a change of a thing's velocity, or of what acts on it. */
export function stir(thing: Collider): void {
  thing.stillTime = 0;
  wake(thing);
  if (thing.kind === ColliderKind.Deformable) changetype<Deformable>(thing).isDisturbed = true;
  if (thing.kind === ColliderKind.Particle) changetype<Particle>(thing).hasForces = false;
  if (thing.kind === ColliderKind.Liquid) {
    changetype<Liquid>(thing).isSurveyed = false;
    changetype<Liquid>(thing).peakSpeed = 0;
  }
  if (thing.kind !== ColliderKind.Body) return;
  const body = changetype<Body>(thing);
  body.isStirred = true;
  if (body.type === BodyType.Kinematic && !body.isAwake && isUnderWay(body)) activateBody(body);
}

/** Wakes the particles, deformables and liquids whose boxes overlap that of something which has come, gone or changed. */
export function stirWithin(low: Vec3, high: Vec3): void {
  const particles = particlesWithin(low, high);
  for (let i = 0; i < particles.count; i++) {
    particles[i].needsPairs = true;
    stir(particles[i]);
  }
  for (let i = 0; i < world.deformables.count; i++) {
    const tree = world.deformables[i].surfaceTree;
    if (changetype<usize>(tree) && boxesOverlap(low, high, tree.low, tree.high)) stir(world.deformables[i]);
  }
  for (let i = 0; i < world.liquids.count; i++)
    if (boxesOverlap(low, high, world.liquids[i].low, world.liquids[i].high)) stir(world.liquids[i]);
}

/** The balls and then the points whose boxes overlap a box. */
export function particlesWithin(low: Vec3, high: Vec3): List<Particle> {
  const particles = scratch<List<Particle>>();
  particles.count = 0;
  for (let i = 0; i < 2; i++) {
    const tree = i === 0 ? system.balls : system.points;
    if (tree.count === 0 || !tree.mayOverlap(low, high)) continue;
    tree.tidied();
    const found = tree.query<Particle>(low, high);
    for (let j = 0; j < found.count; j++) particles.push(found[j]);
  }
  return particles;
}

export function activateParticle(particle: Particle): void {
  const awake = system.awake;
  if (awake.count > 0 && particle.precedes(awake[awake.count - 1])) system.isShuffled = true;
  awake.push(particle);
  particle.awakeIndex = awake.count - 1;
  progress.stands = false;
  particle.peakSpeed = 0;
  particle.lastOverlap = 0;
  particle.advancedTo = rigid.tickCount;
  saveParticle(particle);
}

export function deactivateParticle(particle: Particle): void {
  system.awake.swapRemove(particle.awakeIndex).awakeIndex = particle.awakeIndex;
  system.isShuffled = true;
  particle.islandNode = 0;
  progress.stands = false;
}

export function saveParticle(particle: Particle): void {
  particle.savedPosition.copy(particle.position);
  particle.savedVelocity.copy(particle.velocity);
  particle.outsideWork = 0;
}

/** Gives a body a solver body. */
export function activateBody(body: Body): void {
  const awake = rigid.awake;
  reserveSolverBody();
  clearRecord(rigid.solverBodies.add());
  if (awake.count > 0 && body.precedes(awake[awake.count - 1])) rigid.isShuffled = true;
  awake.push(body);
  body.slot = awake.count;
  body.stillTime = body.peakSpeed = 0;
  body.advancedTo = rigid.tickCount;
  body.isRattling = false;
  // The rows that it fell asleep with are not in a world's bytes.
  if (body.articulation !== null) changetype<Articulation>(body.articulation).isMeasured = false;
  saveBody(body);
  if (!world.forcesChanged) accumulateForces(body);
  plan(body);
  for (let i = 0; i < body.pairs.count && rigid.isInFrame; i++) {
    const pair = body.pairs[i];
    if (enterFrame(pair) && pair.manifold !== null) enlistContact(pair);
  }
}

/** Takes a body's solver body away. Only between steps, since another body gets its slot. */
export function deactivateBody(body: Body): void {
  if (!body.isAwake) return;
  rigid.awake.swapRemove(body.slot - 1).slot = body.slot;
  rigid.solverBodies.count--;
  rigid.isShuffled = true;
  body.slot = body.islandNode = 0;
  body.lastShift = body.lastTurn = body.course = zero();
}

/** Makes room for one more body to be awake. */
export function reserveSolverBody(): void {
  rigid.awake.reserve(rigid.awake.count + 1);
  rigid.solverBodies.reserve(rigid.solverBodies.count + 1);
}

export function saveBody(body: Body): void {
  body.savedPosition.copy(body.position);
  body.savedVelocity.copy(body.velocity);
  body.savedRotation.copy(body.rotation);
  body.savedSpin.copy(body.spin);
  body.outsideWork = 0;
}

export function isUnderWay(body: Body): bool {
  return body.hasTarget || body.velocity.lengthSquared() + body.spin.lengthSquared() > 0;
}
