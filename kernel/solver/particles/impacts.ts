// Bounces, each at its own moment inside the substep and one pair at a time, so that a row of balls passes an impact on.
//
// An impulse at time t changes a particle's velocity and moves its position back by t times that change. Its path is
// then position + velocity·time from t on, and the rest of the substep needs to know nothing of the bounce.
import { Vector } from '../../core/math/vector';
import { SLOP } from '../../core/tolerances';
import { measureContact, reportContact, touchingGap } from '../../detect/particles/narrow-phase';
import { coverSubstep } from '../../detect/particles/pairs';
import { endLeg } from '../../detect/sensors/particles';
import { drift } from '../../state/motion';
import { ground, Particle } from '../../state/particle';
import { ParticleContact } from '../../state/particle-contact';
import { solverBodyOf } from '../../state/rigid-system';
import { set } from '../../state/solver-set';
import { world } from '../../state/world';

/** Contacts looked at in one step, beyond each substep's first few rounds. What is left after that lands without a bounce. */
const MOST_LOOKS: f64 = 400000;
const FEWEST_ROUNDS = 8;
/** Times that the pairs may be found anew in one substep, because a bounce sent a particle out of its box. */
const MOST_PAIRINGS = 4;
const BODY_ITERATIONS = 16;

/** The velocity of `b` against `a` at the moment of a bounce. */
const relative = scratch<Vector>();

function forgetImpacts(): void {
  for (let i = 0; i < set.particles.count; i++) {
    const particle = set.particles[i];
    particle.lastImpact = particle.legTime = 0;
    particle.impactRound = 0;
    if (world.reportsTouches) particle.legStart.copy(particle.position);
  }
  for (let i = 0; i < set.contacts.count && set.mayBounce; i++) {
    if (set.contacts[i].rank === 1) set.contacts[i].b.lastImpact = set.contacts[i].b.impactRound = 0;
  }
}

/** Takes the substep's bounces, and gives every contact its normal and gap. */
export function resolveBounces(h: f64): void {
  coverSubstep(h);
  forgetImpacts();
  let rounds = FEWEST_ROUNDS + <i32>((MOST_LOOKS * h) / (world.timeStep * max(set.contacts.count, 100)));
  for (let pairings = 1; ; pairings++) {
    const taken = takeRounds(h, rounds);
    if (taken === 0 || pairings === MOST_PAIRINGS || !coverSubstep(h)) return;
    rounds = max(rounds - taken, 1);
  }
}

/** Returns the number of rounds in which something bounced. */
function takeRounds(h: f64, rounds: i32): i32 {
  const contacts = set.contacts;
  let round = 0;
  for (let bounced = true; bounced; round++) {
    bounced = false;
    if (!foresee(round, h) || round >= rounds) continue;
    for (let i = 0; i < contacts.count; i++) {
      const contact = contacts[i];
      // Only balls that all but touch can pass an impact on within the round.
      if (contact.rank === 0 && contact.moment === Infinity && contact.gap > SLOP * contact.a.radius) continue;
      // Another particle may have struck its body.
      const isJolted = bounced && contact.b.carrier !== null && (round === 0 || contact.moment < Infinity);
      if ((isJolted && momentOf(contact, h) < Infinity) || max(contact.a.impactRound, contact.b.impactRound) > round)
        measure(contact, h);
      else if (isJolted) contact.moment = Infinity;
      if (!isNext(contact, h)) continue;
      bounce(contact, contact.moment, h, round + 1);
      bounced = true;
    }
  }
  return round - 1;
}

function measure(contact: ParticleContact, h: f64): void {
  measureContact(contact, max(contact.a.lastImpact, contact.b.lastImpact), h);
  // Where nothing bounces, only the listeners care when a particle lands.
  contact.moment = set.mayBounce || world.reportsTouches ? momentOf(contact, h) : Infinity;
  contact.rebound =
    contact.moment < Infinity && isBraced(contact) ? contact.restitution * approachAt(contact, contact.moment, h) : 0;
}

/** A frame of stiff links meets a wall as a whole. So the solver lands it, and gives it its bounce along with the links. */
function isBraced(contact: ParticleContact): bool {
  return contact.rank === 2 && contact.a.hasStiffLink;
}

/** Finds each particle's next impact, and returns whether any particle will bounce. */
function foresee(round: i32, h: f64): bool {
  for (let i = 0; i < set.particles.count; i++) {
    set.particles[i].nextImpact = Infinity;
    set.particles[i].willBounce = false;
  }
  let bounces = false;
  for (let i = 0; i < set.contacts.count; i++) {
    const contact = set.contacts[i];
    if (max(contact.a.impactRound, contact.b.impactRound) >= round) measure(contact, h);
    if (contact.moment === Infinity) continue;
    noteImpact(contact.a, contact);
    if (!contact.body) noteImpact(contact.b, contact);
    if (isImpact(contact)) bounces = true;
  }
  return bounces;
}

function noteImpact(particle: Particle, contact: ParticleContact): void {
  if (particle.pinned) return;
  particle.nextImpact = min(particle.nextImpact, contact.moment);
  if (isImpact(contact)) particle.willBounce = true;
}

/**
 * An impact waits for any that comes before it on the path of either particle, since that one may turn the particle away.
 * So a landing is taken here too, instead of by the solver, if a bounce lies beyond it.
 */
function isNext(contact: ParticleContact, h: f64): bool {
  if (contact.moment === Infinity) return false;
  const a = contact.a;
  const b = contact.b;
  if (!(isImpact(contact) || a.willBounce || b.willBounce)) return false;
  const first = min(a.willBounce ? a.nextImpact : h, b.willBounce ? b.nextImpact : h);
  return (contact.moment - first) * contact.closing() <= SLOP * (a.radius + b.radius);
}

/** Where on a body it lands decides how that body turns, so it needs its own moment even if it does not bounce. */
function isImpact(contact: ParticleContact): bool {
  return (contact.restitution > 0 && !isBraced(contact)) || contact.b.carrier !== null;
}

/** The time into the substep at which they strike each other, or infinity. */
function momentOf(contact: ParticleContact, h: f64): f64 {
  const closing = contact.closing();
  if (!(closing > 0 && contact.gap < closing * h)) return Infinity;
  const time = max(max(contact.a.lastImpact, contact.b.lastImpact), contact.gap / closing);
  const speed = approachAt(contact, time, h);
  return speed > contact.restingSpeed(h, set.isCrowd) && speed * h > touchingGap(contact.a) ? time : Infinity;
}

/** Sets `relative`, and returns its part along the normal. */
function approachAt(contact: ParticleContact, time: f64, h: f64): f64 {
  const a = contact.a;
  const b = contact.b;
  if (b.carrier) contact.reachAt(time);
  // Velocities are means over the substep; forces have moved them on from that by the time of the impact.
  contact.slip(relative);
  relative.addScaled(b.acceleration, (time - h / 2) * (b.carrier ? 1 : b.inverseEffectiveMass * b.mass));
  relative.addScaled(a.acceleration, (h / 2 - time) * a.inverseEffectiveMass * a.mass);
  return relative.dot(contact.normal);
}

function bounce(contact: ParticleContact, time: f64, h: f64, round: i32): void {
  const a = contact.a;
  const b = contact.b;
  const body = b.carrier;
  const speed = approachAt(contact, time, h);
  endLeg(a, time);
  if (!contact.body) endLeg(b, time);
  if (body !== null && body.isDynamic) drift(body, solverBodyOf(body), time);
  const impulse = body
    ? impulseOnBody(contact)
    : contact
        .limit(relative, (1 + contact.restitution) * speed)
        .scale(1 / (a.inverseEffectiveMass + b.inverseEffectiveMass));
  reportContact(contact, impulse.dot(contact.normal), time, speed);
  applyImpact(a, impulse, 1, time, round);
  if (b !== ground) applyImpact(b, impulse, -1, time, round);
  if (body !== null && body.isDynamic) drift(body, solverBodyOf(body), -time);
}

/**
 * A body turns, so friction changes its speed along the normal too. The two are brought to rest against each other by
 * iterations, and the push along the normal is then repeated times the restitution, or as much of it as makes no energy.
 */
function impulseOnBody(contact: ParticleContact): Vector {
  const lead = Vector.scratch().copy(relative).subtract(contact.b.presentVelocity).add(contact.a.velocity);
  const impulse = Vector.scratch().clear();
  const change = Vector.scratch();
  const inverseEffectiveMass = contact.a.inverseEffectiveMass + contact.b.inverseEffectiveMass;
  const normal = contact.normal;
  for (let iteration = 0; iteration < BODY_ITERATIONS; iteration++) {
    change.setDifference(contact.b.presentVelocity, contact.a.velocity).add(lead);
    const push = max(0, impulse.dot(normal) + change.dot(normal) / contact.inverseNormalMass());
    contact.limit(change.scale(1 / inverseEffectiveMass).add(impulse), push).subtract(impulse);
    contact.exchange(change, 1);
    impulse.add(change);
  }
  const lost = impulse.dot(change.setDifference(contact.b.presentVelocity, contact.a.velocity).add(lead).add(relative));
  contact.exchange(impulse, -1);
  const most = contact.restitution * sqrt(max(lost, 0) / contact.inverseNormalMass());
  return impulse.addScaled(normal, min(contact.restitution * impulse.dot(normal), most));
}

function applyImpact(particle: Particle, impulse: Vector, sign: f64, time: f64, round: i32): void {
  if (particle.inverseEffectiveMass === 0) return;
  particle.push(impulse, sign, particle.inverseEffectiveMass);
  if (!particle.carrier) particle.position.addScaled(impulse, -sign * time * particle.inverseEffectiveMass);
  particle.toImpact.setScaled(particle.velocity, time);
  particle.lastImpact = particle.nextImpact = time;
  particle.willBounce = !particle.carrier;
  particle.impactRound = round;
}
