// The edges of the island graph that involve a particle, a link, a deformable or gravitation. An edge wakes a sleeper at
// its far end, which brings edges of its own, so they are found again until nothing more wakes.

import { List } from '../core/collections';
import { splat } from '../core/math/simd';
import { Vector } from '../core/math/vector';
import { bound, stopsAt } from '../detect/deformables';
import { candidates } from '../detect/particles/contact-list';
import { canCollide, findParticlePairs } from '../detect/particles/pairs';
import { particlesWithin, wake } from '../detect/wake';
import { starsOf } from '../forces/stars';
import { highBound, lowBound } from '../geometry/bounds';
import { linkContacts } from '../solver/bodies/edges';
import { Body } from '../state/body';
import { Collider, ColliderKind } from '../state/collider';
import { Deformable } from '../state/deformables/deformable';
import { addEdge, addNode, nodeSets, progress } from '../state/island';
import { reachOf } from '../state/motion';
import { Particle } from '../state/particle';
import { ParticleContact } from '../state/particle-contact';
import { system } from '../state/particle-system';
import { isAhead, rigid } from '../state/rigid-system';
import { world } from '../state/world';
import { beginStep } from './deformables';

/** Brings the graph up to date for a tick. Particles are paired for the `span` of time until they next stop. */
export function linkAll(span: f64): void {
  if (world.particles.count + world.links.count + world.deformables.count + world.forces.count === 0) return;
  let isStale = span > rigid.tick;
  for (let nodes = 0; nodes !== nodeSets.count; ) {
    addNodes();
    isStale = isStale || nodeSets.count > progress.linkedNodes;
    nodes = progress.linkedNodes = nodeSets.count;
    // The contacts that are about to be dropped count too, as they would in a graph that was kept from the last frame.
    for (let i = 0; i < system.contacts.count && isStale; i++) linkContact(system.contacts[i]);
    const hasNewPairs = world.particles.count > 0 && canCollide() && findParticlePairs(span);
    for (let i = 0; i < candidates.count && hasNewPairs; i++) linkContact(candidates[i]);
    for (let i = 0; i < system.contacts.count && system.mayHitHard; i++) linkImpact(system.contacts[i], span);
    if (hasNewPairs) progress.isStale = true;
    if (hasNewPairs || rigid.awake.count > 0) progress.stands = false;
    if (isStale) linkLinks();
    if (isStale) linkGravitation();
    for (let i = 0; i < world.deformables.count; i++) linkDeformable(world.deformables[i], span, isStale);
    addNodes();
  }
}

/** For what has woken. */
function addNodes(): void {
  linkContacts();
  for (; progress.particles < system.awake.count; progress.particles++)
    system.awake[progress.particles].islandNode = addNode();
  for (let i = 0; i < world.deformables.count; i++) {
    const body = world.deformables[i];
    if (body.isAsleep || body.islandNode > 0) continue;
    if (!body.isStepping) beginStep(body);
    body.islandNode = addNode();
  }
}

function isMovable(thing: Collider): bool {
  return thing.kind !== ColliderKind.Body || changetype<Body>(thing).isDynamic;
}

/** Whether it is free to move and awake, or kinematic and under way. */
function isActive(thing: Collider): bool {
  return thing.kind === ColliderKind.Body ? changetype<Body>(thing).isAwake : !thing.isAsleep;
}

/** Of two things, one may have gone ahead in time. They cannot meet until the other has caught up. */
function link(a: Collider, b: Collider): void {
  if (!(isActive(a) || isActive(b)) || (isMovable(a) && isMovable(b) && timeOf(a) !== timeOf(b))) return;
  if (a.isAsleep || b.isAsleep) {
    wake(a);
    wake(b);
    addNodes();
  }
  if (isMovable(a) && isMovable(b)) addEdge(a.islandNode, b.islandNode);
}

function timeOf(thing: Collider): u32 {
  return isAhead(thing) ? thing.advancedTo : rigid.tickCount;
}

function linkContact(contact: ParticleContact): void {
  if (contact.rank < 2) link(contact.a, contact.other);
}

function linkLinks(): void {
  for (let i = 0; i < world.links.count; i++) link(world.links[i].a.owner, world.links[i].b.owner);
}

/** Gravitation joins all that it couples. */
function linkGravitation(): void {
  for (let i = 0; i < world.forces.count; i++) {
    const masses = starsOf(world.forces[i]).all;
    let first = 0;
    while (first < masses.count - 1 && !isMovable(masses[first])) first++;
    for (let j = 0; j < masses.count; j++) link(masses[first], masses[j]);
  }
}

/**
 * A hard impact can send either particle out of its box, and an island cannot grow in the middle of its substeps. So it
 * takes in beforehand all that they could then reach.
 */
function linkImpact(contact: ParticleContact, span: f64): void {
  const a = contact.a;
  const other = contact.other;
  const travel = 2 * span * a.velocity.distanceTo(other.velocity);
  if (!(travel > a.radius) || a.isAsleep || isAhead(a)) return;
  const size = contact.rank === 0 ? a.radius + contact.b.radius : a.radius;
  if (contact.rank === 0 && !willMeet(a, contact.b, size, span)) return;
  progress.stands = false;
  const reach = splat(max(reachOf(a, 2 * size, span), reachOf(other, 2 * size, span)));
  const low = lowBound(a.position.narrow(), reach);
  const high = highBound(a.position.narrow(), reach);
  const particles = size > 0 ? particlesWithin(low, high) : system.balls.query<Particle>(low, high);
  const near = scratch<List<Collider>>();
  near.count = 0;
  for (let j = 0; j < particles.count; j++) near.push(particles[j]);
  const bodies = rigid.movingTree.query<Body>(low, high);
  for (let j = 0; j < bodies.count; j++) if (!bodies[j].sensor) near.push(bodies[j]);
  for (let j = 0; j < near.count; j++) link(a, near[j]);
}

function willMeet(a: Particle, b: Particle, distance: f64, span: f64): bool {
  const offset = Vector.scratch().setDifference(b.position, a.position);
  const velocity = Vector.scratch().setDifference(b.velocity, a.velocity);
  const time = min(-offset.dot(velocity) / velocity.lengthSquared(), span);
  return time > 0 && offset.addScaled(velocity, time).length() < 1.25 * distance;
}

function linkDeformable(body: Deformable, span: f64, isStale: bool): void {
  const tree = body.surfaceTree;
  for (let i = 0; i < tree.neighbors.count && isStale; i++) link(body, tree.neighbors[i]);
  for (let i = 0; i < body.pins.count && isStale; i++) {
    const particle = body.pins[i].particle;
    if (particle) link(body, particle);
  }
  if (isAhead(body) && !tree.isNearParticle) return;
  const isApproached = body.approachedIn === world.stepCount;
  if (body.isAsleep && !isApproached && !tree.isNearParticle) return;
  if (!body.isAsleep && !isAhead(body) && (isApproached || tree.isNearParticle))
    bound(body, isApproached ? rigid.tick : span);
  const near = scratch<List<Collider>>();
  const stamp = ++rigid.stamp;
  near.count = tree.bodies.count = 0;
  for (let i = 0; i < body.pins.count; i++) listBody(body, body.pins[i].body, stamp);
  const bodies = rigid.movingTree.query<Body>(tree.low, tree.high);
  for (let i = 0; i < bodies.count; i++) if (bodies[i].stops(body)) listBody(body, bodies[i], stamp);
  for (let i = 0; i < tree.bodies.count; i++) link(body, tree.bodies[i]);
  const particles = particlesWithin(tree.low, tree.high);
  for (let i = 0; i < particles.count; i++) if (stopsAt(particles[i], body)) near.push(particles[i]);
  for (let i = 0; i < near.count; i++) link(body, near[i]);
  if (near.count > 0) tree.isNearParticle = true;
  if (tree.bodies.count > 0 && !isAhead(body)) body.approachedIn = world.stepCount;
}

function listBody(deformable: Deformable, body: Body | null, stamp: u32): void {
  if (body === null || !body.isDynamic || body.stamp === stamp) return;
  body.stamp = stamp;
  deformable.surfaceTree.bodies.push(body);
}

/** Where particles take several ticks at once, marks those that a body may reach in that time, so that they do not. */
export function markApproached(span: f64): void {
  for (let i = 0; i < rigid.awake.count; i++) {
    const body = rigid.awake[i];
    const reach = splat(reachOf(body, body.shape.reach, span));
    const particles = particlesWithin(
      lowBound(body.position.narrow(), reach),
      highBound(body.position.narrow(), reach),
    );
    for (let j = 0; j < particles.count; j++) particles[j].approachedIn = world.stepCount;
  }
}
