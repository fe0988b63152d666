// The particles' broad phase. Each particle has a box with room to move. It gets a new one when it is about to leave that,
// and its pairs are then found anew.

import { List } from '../../core/collections';
import { anyAxis, length, lengthSquared, minus, plus, positive, scaled, splat, wOf } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { boxesOverlap, highBound, lowBound } from '../../geometry/bounds';
import { supportPlaneAt } from '../../geometry/collision/support-plane';
import { Convex } from '../../geometry/shapes/convex';
import { Placement } from '../../geometry/shapes/placement';
import { Body, BodyType } from '../../state/body';
import { ground, Particle } from '../../state/particle';
import { pairKey, system } from '../../state/particle-system';
import { isAhead, rigid } from '../../state/rigid-system';
import { set } from '../../state/solver-set';
import { world } from '../../state/world';
import { marginFor } from '../bodies/broad-phase';
import { particlesWithin, stir } from '../wake';
import { addCandidate, candidates, mergeIntoSet, mergeIntoWorld } from './contact-list';
import { ballsNear } from './packs';

/** The room that a ball's box leaves on each side, in radii. */
const ROOM: f64 = 0.0625;
const PACKED_ROOM: f64 = 0.5;

/** The particles whose pairs are being found anew. */
const stale = scratch<List<Particle>>();

export function canCollide(): bool {
  return system.balls.count + world.bodies.count + world.deformables.count > 0;
}

/** Whether a particle is outside its box after this long at its present velocity, and what a kick of a time adds to that. */
export function leavesBox(particle: Particle, time: f64, kick: f64 = 0): bool {
  const end = Vector.scratch()
    .setBlend(particle.position, 1, particle.velocity, time)
    .addScaled(particle.acceleration, kick * time)
    .narrow();
  const radius = splat(<f32>particle.radius);
  const outside = v128.or(f32x4.lt(minus(end, radius), particle.low), f32x4.gt(plus(end, radius), particle.high));
  return anyAxis(outside);
}

/** How far a body may go before it is next planned for, when it asks for the pairs to be found anew. */
function roamingOf(body: Body): f32 {
  const planned = (length(body.course) + wOf(body.course)) * <f32>(rigid.frameEnd - rigid.frameStart);
  return body.isDynamic ? planned + marginFor(body.shape.thickness) * 2 : planned;
}

/** A box lasts a few steps, unless that would make it so much larger than the ball that it gathers needless pairs. */
function fitParticleBox(particle: Particle, span: f64): void {
  const speed = particle.velocity.length();
  const steps = 4 * world.timeStep;
  const time = particle.isBall && speed > 0 ? max(2 * span, min(steps, (2 * particle.radius) / speed)) : steps;
  const acceleration = particle.acceleration.length();
  // A ball that is held up does not swerve.
  const swerve = particle.isBall
    ? min(min(acceleration, particle.netAcceleration.length()) * time * time, particle.radius / 4)
    : acceleration * time * time;
  const room = (particle.isPacked ? PACKED_ROOM : ROOM) * particle.radius;
  const margin = splat(<f32>(particle.radius + room + 0.1 * speed * time + max(swerve, acceleration * span * span)));
  const start = particle.position.narrow();
  const end = Vector.scratch().setBlend(particle.position, 1, particle.velocity, time).narrow();
  particle.low = lowBound(f32x4.min(start, end), margin);
  particle.high = highBound(f32x4.max(start, end), margin);
  particle.boxSpeed = <f32>(speed + swerve / time);
  particle.needsPairs = true;
}

/** Whether a ball has slowed so much that its box gathers needless pairs. */
function isBoxLoose(particle: Particle): bool {
  const excess = particle.boxSpeed - particle.radius / (16 * world.timeStep);
  return particle.isBall && excess > 0 && 4 * particle.velocity.lengthSquared() < excess * excess;
}

/** Gives a particle a new box, in the tree that it now belongs in. */
export function renewBox(particle: Particle, span: f64): void {
  const treeNumber = particle.isBall ? 2 : 1;
  fitParticleBox(particle, span);
  if (particle.treeNumber === treeNumber) {
    system.treeOf(particle).move(particle);
  } else {
    (particle.isBall ? system.balls : system.points).reserve();
    if (particle.treeNumber > 0) system.treeOf(particle).remove(particle);
    particle.treeNumber = treeNumber;
    system.treeOf(particle).add(particle);
  }
  particle.needsBox = false;
}

/** Makes the pairs cover a span of time from now. Returns whether any were found anew. */
export function findParticlePairs(span: f64): bool {
  stale.count = candidates.count = 0;
  const stamp = ++world.stamp;
  let fastest: f64 = 0;
  let smallest = Infinity;
  const toFrameEnd = rigid.frameEnd - rigid.now;
  for (let i = 0; i < system.awake.count; i++) {
    const particle = system.awake[i];
    if (isAhead(particle)) continue;
    fastest = max(fastest, particle.velocity.lengthSquared());
    // A slow one may take the rest of the frame at once.
    const time = toFrameEnd > span && particle.isCalmFor(toFrameEnd / 2) ? toFrameEnd : span;
    if (particle.needsBox || leavesBox(particle, time, time / 2) || isBoxLoose(particle)) renewBox(particle, time);
    if (particle.needsPairs) markStale(particle, stamp);
    smallest = min(smallest, particle.radius);
  }
  system.mayHitHard = smallest < Infinity && (rigid.awake.count > 0 || 4 * span * sqrt(fastest) > smallest);
  followBodies(stamp);
  if (stale.count === 0) return false;
  system.balls.tidied();
  if (system.balls.count > 0) system.points.tidied();
  for (let i = 0; i < stale.count; i++) pairParticle(stale[i], stamp, false);
  mergeIntoWorld(stamp);
  for (let i = 0; i < stale.count; i++) stale[i].needsPairs = stale[i].needsBox;
  system.lastSerial = world.serial;
  return true;
}

function markStale(particle: Particle, stamp: u32): void {
  if (particle.pairedIn === stamp) return;
  particle.needsPairs = true;
  if (isAhead(particle)) return;
  particle.pairedIn = stamp;
  stale.push(particle);
}

/** A body's pairs with particles hold only for the path that it was planned to take. */
function followBodies(stamp: u32): void {
  let hasMoved = false;
  for (let i = 0; i < rigid.awake.count; i++) {
    const body = rigid.awake[i];
    if (!body.isReplanned) continue;
    body.isReplanned = false;
    hasMoved = true;
    const particles = particlesWithin(body.low, body.high);
    for (let j = 0; j < particles.count; j++) markStale(particles[j], stamp);
  }
  for (let i = 0; i < system.contacts.count && hasMoved; i++) {
    const contact = system.contacts[i];
    const other = contact.other;
    if (contact.rank === 1 && !boxesOverlap(contact.a.low, contact.a.high, other.low, other.high))
      markStale(contact.a, stamp);
  }
}

/**
 * Within an island's substep, for particles that an impact or a force has sent out of their boxes. They are paired only
 * with that island and with what cannot be moved, and the trees are only read. Returns whether there were any.
 */
export function coverSubstep(h: f64): bool {
  stale.count = candidates.count = 0;
  for (let i = 0; i < set.particles.count && !set.isLoose; i++) {
    const particle = set.particles[i];
    if (!leavesBox(particle, h)) continue;
    fitParticleBox(particle, h);
    if (!particle.needsBox) set.escaped.push(particle);
    particle.needsBox = true;
    stale.push(particle);
  }
  if (stale.count === 0) return false;
  for (let i = 0; i < stale.count; i++) pairParticle(stale[i], 0, true);
  mergeIntoSet();
  return true;
}

function pairParticle(particle: Particle, stamp: u32, isWithinSet: bool): void {
  const low = particle.low;
  const high = particle.high;
  particle.isNearSensor = false;
  pairWithParticles(particle, ballsNear(particle), stamp, isWithinSet);
  if (particle.isBall && system.points.count > 0)
    pairWithParticles(particle, changetype<List<Particle>>(system.points.tree.query(low, high)), stamp, isWithinSet);
  // The trees have yet to hear of their new boxes.
  if (isWithinSet && !particle.isPacked) pairWithParticles(particle, set.escaped, stamp, true);
  if (rigid.movingTree.count > 0) pairWithBodies(particle, rigid.movingTree.query<Body>(low, high), isWithinSet);
  if (!particle.pinned) pairWithBodies(particle, rigid.staticTree.query<Body>(low, high), isWithinSet);
}

/** Whether two particles can touch while each keeps inside its box, whose corners a ball cannot reach. */
function mayTouch(a: Particle, b: Particle): bool {
  const reach = <f32>(a.radius + b.radius);
  const apart = f32x4.pmax(minus(a.low, b.high), minus(b.low, a.high));
  return !(lengthSquared(positive(plus(apart, splat(reach)))) > reach * reach);
}

function pairWithParticles(particle: Particle, others: List<Particle>, stamp: u32, isWithinSet: bool): void {
  for (let i = 0; i < others.count; i++) {
    const other = others[i];
    if (other === particle || !mayTouch(particle, other)) continue;
    // The contact's `a` is the point, or the older of two balls.
    const isFirst = !particle.isBall || (other.isBall && particle.precedes(other));
    const a = isFirst ? particle : other;
    const b = isFirst ? other : particle;
    if (isWithinSet ? !set.has(other) : !isFirst && other.pairedIn === stamp) continue;
    if (!b.isBall || (a.pinned && b.pinned) || !a.meets(b) || areRodded(a, b)) continue;
    if (!isWithinSet && isAhead(other)) particle.needsBox = true;
    else addCandidate(a, b, b, 0, 0);
  }
}

/** A rod holds its ends apart itself, and would only fight a contact between them. */
function areRodded(a: Particle, b: Particle): bool {
  return a.hasRod && b.hasRod && system.rods[system.rodSlot(pairKey(a, b))] !== 0;
}

function pairWithBodies(a: Particle, bodies: List<Body>, isWithinSet: bool): void {
  const placed = scratch<Placement>();
  const convex = scratch<Convex>();
  const center = a.position.narrow();
  const rounding = scaled(f32x4.abs(center), 2 * f32.EPSILON);
  for (let i = 0; i < bodies.count; i++) {
    const body = bodies[i];
    if ((a.pinned && !body.isDynamic) || !a.meets(body)) continue;
    if (body.senses) a.isNearSensor = true;
    // Only a particle that is awake looks for sensors.
    if (body.senses && body.isAwake) stir(a);
    if (body.sensor || (isWithinSet && body.isDynamic && !set.has(body))) continue;
    const isStatic = body.type === BodyType.Static;
    const roaming: f32 = isStatic || body.shape.isPlane ? 0 : roamingOf(body);
    const half = plus(plus(scaled(minus(a.high, a.low), 0.5), rounding), splat(roaming));
    const middle = minus(scaled(plus(a.low, a.high), 0.5), center);
    const pieces = body.seenFrom(a.position, placed).piecesNear(middle, half);
    const reach = length(half) + <f32>(1e-6 * a.position.distanceTo(body.position));
    for (let j = 0; j < pieces.count; j++) {
      const piece = <i32>pieces[j] - 1;
      if (wOf(supportPlaneAt(placed.piece(piece, convex), middle)) > reach) continue;
      addCandidate(a, ground, body, isStatic ? 2 : 1, piece).body = body;
    }
  }
}
