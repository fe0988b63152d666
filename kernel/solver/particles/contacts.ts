// Contacts that do not bounce: landing, resting and sliding.

import { length, negated, plus, scaled, splat, unit, zero } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { CALM_OVERLAP } from '../../core/tolerances';
import { measureContact, reportContact, touchingGap } from '../../detect/particles/narrow-phase';
import { highBound, lowBound } from '../../geometry/bounds';
import { MOST_TURNS, turnAside } from '../../geometry/collision/crossing';
import { convexB, placedB } from '../../geometry/collision/shape-cast';
import { Placement } from '../../geometry/shapes/placement';
import { Mesh } from '../../geometry/shapes/shape';
import { Body } from '../../state/body';
import { ground, Particle } from '../../state/particle';
import { ParticleContact } from '../../state/particle-contact';
import { rigid } from '../../state/rigid-system';
import { set } from '../../state/solver-set';
import { demand } from '../../state/substep-demand';
import { depenetrationSpeed, world } from '../../state/world';
import { applyCorrection, limitCorrection, shareOverlap } from '../depenetration';

/**
 * Lets each pair approach by its gap and no more. An overlap may not deepen; `depenetrateParticles` undoes it. But one that is
 * only there because a bounce has moved a position back along the new path has to be gone by the end of the substep.
 */
export function chooseMoveContacts(h: f64): void {
  set.activeContacts.count = 0;
  const reach = set.contacts.count > 0 ? closingReach(h) : 0;
  for (let i = 0; i < set.contacts.count; i++) {
    const contact = set.contacts[i];
    if (contact.rank === 0 && contact.gap > reach + contact.a.radius / 32) {
      contact.forget();
      continue;
    }
    const impactTime = max(contact.a.lastImpact, contact.b.lastImpact);
    contact.allowance = max(contact.gap, impactTime > 0 ? min(contact.closing(), 0) * impactTime : 0) / h;
    set.activeContacts.push(contact);
  }
}

/** How far two particles can close in a substep. Contacts alone can wedge one out at about the fastest one's speed. */
function closingReach(h: f64): f64 {
  if (set.stiffLinks.count + set.bodies.count + set.kinematics.count + set.deformables.count > 0) return Infinity;
  let square: f64 = 0;
  for (let i = 0; i < set.particles.count; i++) square = max(square, set.particles[i].velocity.lengthSquared());
  return 2 * sqrt(square) * h;
}

/** Keeps those of the first pass that touch.  Each stops its approach, unless it is due to bounce in the next substep. */
export function chooseRelaxContacts(h: f64): void {
  const contacts = set.activeContacts;
  let kept = 0;
  for (let i = 0; i < contacts.count; i++) {
    const contact = contacts[i];
    const touches = contact.moveForce.lengthSquared() > 0 || contact.gap <= touchingGap(contact.a);
    if (touches) reportContact(contact, (h / 2) * contact.moveForce.dot(contact.normal), 0);
    if (
      touches &&
      !(contact.restitution > 0 && contact.rebound === 0 && contact.closing() > contact.restingSpeed(h, set.isCrowd))
    ) {
      contact.allowance = -contact.rebound;
      contacts[kept++] = contact;
    } else {
      contact.relaxForce.clear();
    }
  }
  contacts.count = kept;
}

/** Adds the second pass's impulses to what the listeners are told. */
export function tellTouches(h: f64): void {
  for (let i = set.activeContacts.count - 1; i >= 0; i--) {
    const contact = set.activeContacts[i];
    // Those with bodies come last, and are always kept count of.
    if (contact.body === null && !world.reportsTouches && !world.reportsImpacts) return;
    reportContact(contact, (h / 2) * contact.relaxForce.dot(contact.normal), 0);
  }
}

/**
 * After an impact the last impulses are far too large, and unfinished iterations would leave some of them as a bounce. So a warm start
 * that would add kinetic energy is scaled to leave the least: an exact line search. `work` is what it does against the velocities
 * before it, and `twiceEnergy` is twice what it would give to particles at rest.
 */
export function warmStartShare(work: f64, twiceEnergy: f64): f64 {
  return twiceEnergy > 2 * max(work, 0) ? max(work, 0) / twiceEnergy : 1;
}

/** One Gauss–Seidel iteration. Particles do not turn, so a contact's normal and friction can be solved at once. */
export function solveParticleContacts(): void {
  const wanted = Vector.scratch();
  const contacts = set.activeContacts;
  let largest = set.largestChange;
  for (let i = 0; i < contacts.count; i++) {
    const contact = contacts[i];
    const inverseEffectiveMass = contact.a.inverseEffectiveMass + contact.b.inverseEffectiveMass;
    // In units of relative velocity: all that it would take to make the two move as one.
    contact.slip(wanted).addScaled(contact.impulse, inverseEffectiveMass);
    let push = wanted.dot(contact.normal) - contact.allowance;
    if (contact.b.carrier) {
      // A body gives less along the normal than it may in some other direction.
      const given = inverseEffectiveMass * contact.impulse.dot(contact.normal);
      push = given + ((push - given) * inverseEffectiveMass) / contact.inverseNormalMass();
    }
    if (push <= 0 && contact.impulse.lengthSquared() === 0) continue;
    contact.limit(wanted, max(push, 0)).addScaled(contact.impulse, -inverseEffectiveMass);
    largest = max(largest, wanted.lengthSquared());
    contact.apply(wanted, 1 / inverseEffectiveMass);
    if (push <= 0) contact.impulse.clear();
  }
  set.largestChange = largest;
}

/** Measures the contacts where the drift has left them, and moves overlapping particles apart without any velocity. */
export function depenetrateParticles(h: f64): void {
  const contacts = set.activeContacts;
  const particles = set.particles;
  let overlaps = false;
  for (let i = 0; i < contacts.count; i++) {
    const contact = contacts[i];
    measureContact(contact, 0, 0);
    if (contact.gap < -touchingGap(contact.a)) overlaps = true;
    // Overlaps are undone once in a substep. A pack spreads at the top speed however often that is.
    if (set.isCrowd && contact.gap < -CALM_OVERLAP * contact.a.radius && !contact.a.isPacked && !contact.b.isPacked)
      demand.required = max(demand.required, 1 / rigid.tick);
  }
  if (!overlaps) return;

  let next = 0;
  for (; next < contacts.count && contacts[next].body === null; next++) {
    const contact = contacts[next];
    shareOverlap(contact.a, contact.b, contact.normal.narrow(), -(<f32>contact.gap));
  }
  const slowest = depenetrationSpeed(0);
  for (let i = 0; i < particles.count; i++) limitCorrection(particles[i], <f32>(h * max(slowest, particles[i].radius)));
  for (; next < contacts.count; next++) {
    const contact = contacts[next];
    const a = contact.a;
    if (!a.pinned) shareOverlap(a, ground, contact.normal.narrow(), <f32>min(-contact.gap, h * max(slowest, a.radius)));
  }
  for (let i = 0; i < particles.count; i++) applyCorrection(particles[i]);
}

/** Keeps the particles' paths from crossing the triangles that are near them. */
export function stopAtTriangles(h: f64): void {
  const contacts = set.contacts;
  for (let round = 0, isClear = !set.hasTriangles; round <= MOST_TURNS && !isClear; round++) {
    isClear = true;
    for (let i = 0; i < contacts.count; i++) {
      const body = contacts[i].body;
      if (body !== null && body.shape.mesh !== null && stopAtTriangle(contacts[i], body, h, round === MOST_TURNS))
        isClear = false;
    }
  }
}

/** Returns whether the particle was about to cross the contact's. */
function stopAtTriangle(contact: ParticleContact, body: Body, h: f64, stops: bool): bool {
  const particle = contact.a;
  if (particle.pinned) return false;
  // A bounce has moved its position back along the new path, perhaps through the triangle.
  const work = Vector.scratch().setDifference(particle.position, particle.startPosition);
  const move = work.addScaled(particle.velocity, h).addScaled(contact.b.presentVelocity, -h).narrow();
  if (length(move) < particle.radius / 2) return false;
  const triangle = body.seenFrom(particle.startPosition, placedB).piece(contact.piece, convexB);
  const turn = turnAside(triangle, zero(), move, changetype<Mesh>(body.shape.mesh).skin);
  if (!v128.any_true(turn) || !body.isSolidTowards(unit(turn))) return false;
  const speed = work.widen(stops ? negated(move) : turn).normalize() / h;
  contact.exchange(work, speed / (particle.inverseEffectiveMass + contact.b.inverseMassAlong(work, 0)));
  return true;
}

const probe = scratch<ParticleContact>();

/** Keeps the path from a particle's last impact out of the static bodies. Its position may lie back beyond one of them. */
export function stopLastLeg(particle: Particle, h: f64): void {
  if (particle.lastImpact === 0) {
    stopAtBodies(particle, h);
    return;
  }
  const lead = particle.toImpact;
  particle.position.add(lead);
  particle.velocity.addScaled(lead, -1 / h);
  stopAtBodies(particle, h);
  particle.position.subtract(lead);
  particle.velocity.addScaled(lead, 1 / h);
}

/** Keeps a particle's path out of the static bodies, whether or not it has pairs with them. */
export function stopAtBodies(particle: Particle, h: f64): void {
  const middle = scaled(particle.velocity.narrow(), <f32>h / 2);
  const half = plus(f32x4.abs(middle), splat(<f32>particle.radius));
  const center = plus(particle.position.narrow(), middle);
  const found = rigid.staticTree.query<Body>(lowBound(center, half), highBound(center, half));
  const placed = scratch<Placement>();
  probe.a = particle;
  probe.b = ground;
  for (let i = 0; i < found.count; i++) {
    const body = found[i];
    if (body.sensor || !body.meets(particle)) continue;
    const pieces = body.seenFrom(particle.position, placed).piecesNear(middle, half);
    probe.body = body;
    for (let j = 0; j < pieces.count; j++) {
      probe.piece = <i32>pieces[j] - 1;
      measureContact(probe, 0, h);
      const excess = probe.closing() - max(probe.gap, 0) / h;
      if (excess > 0) particle.velocity.addScaled(probe.normal, excess);
    }
  }
}
