// Bounces, each at its own moment inside the substep and one pair at a time, so that a row of balls passes an impact on.
//
// An impulse at time t changes a particle's velocity and moves its position back by t times that change. Its path is
// then position + velocity·time from t on, and the rest of the substep needs to know nothing of the bounce.
import { Vector } from '../math/vector';
import { drift } from '../rigid/motion';
import { moverOf } from '../rigid/system';
import { world } from '../world';
import { Contact, touchingGap } from './contact';
import { ground, Particle } from './particle';
import { system } from './system';

/** Contacts looked at in one step, beyond each substep's first few rounds. What is left after that lands without a bounce. */
const MOST_LOOKS: f64 = 400000;
const FEWEST_ROUNDS = 8;
const BODY_SWEEPS = 16;

/** The velocity of `b` against `a` at the moment of a bounce. */
const relative = changetype<Vector>(memory.data(offsetof<Vector>(), 8));

/** While impacts run, `total` is the time of a particle's last one, and `mark` the round in which it came. */
export function forgetImpacts(): void {
  for (let i = 0; i < world.particles.count; i++) {
    world.particles[i].total = 0;
    world.particles[i].mark = 0;
  }
  for (let i = 0; i < system.grips.count; i++) system.grips[i].total = system.grips[i].mark = 0;
}

/** Gives every contact its normal and gap for the substep, and returns whether anything bounced. */
export function resolveBounces(h: f64): bool {
  const contacts = system.contacts;
  const rounds = FEWEST_ROUNDS + <i32>((MOST_LOOKS * h) / (world.timeStep * max(contacts.count, 100)));
  let round = 0;
  for (let bounced = true; bounced; round++) {
    bounced = false;
    let first: Contact | null = null;
    let soonest = Infinity;
    for (let i = 0; i < contacts.count; i++) {
      const contact = contacts[i];
      if (round === 0 || max(contact.a.mark, contact.b.mark) >= round) {
        contact.sweep(max(contact.a.total, contact.b.total), h);
        const time = isStruck(contact) && round < rounds ? momentOf(contact, h) : Infinity;
        if (time < soonest) first = contact;
        soonest = min(soonest, time);
      }
      // A particle's contacts with bodies lie together. A later one of them may be reached only through the first.
      if (first === null || (contact.body !== null && i + 1 < contacts.count && contacts[i + 1].a === contact.a))
        continue;
      bounce(first, soonest, h, round + 1);
      bounced = true;
      first = null;
      soonest = Infinity;
    }
  }
  return round > 1;
}

/** Where on a body it lands decides how that body turns, so it needs its own moment even if it does not bounce. */
function isStruck(contact: Contact): bool {
  return !contact.isSensor && (contact.restitution > 0 || contact.b.carrier !== null);
}

/** The time into the substep at which it bounces, or infinity. */
function momentOf(contact: Contact, h: f64): f64 {
  const closing = contact.closing();
  if (!(closing > 0 && contact.gap < closing * h)) return Infinity;
  const time = max(max(contact.a.total, contact.b.total), contact.gap / closing);
  const speed = approachAt(contact, time, h);
  return speed > contact.restingSpeed(h) && speed * h > touchingGap(contact.a) ? time : Infinity;
}

/** Sets `relative`, and returns its part along the normal. */
function approachAt(contact: Contact, time: f64, h: f64): f64 {
  const a = contact.a;
  const b = contact.b;
  if (b.carrier) contact.reachAt(time);
  // Velocities are means over the substep; forces have moved them on from that by the time of the impact.
  relative.setDifference(b.presentVelocity, a.velocity);
  relative.addScaled(b.acceleration, (time - h / 2) * (b.carrier ? 1 : b.mobility * b.mass));
  relative.addScaled(a.acceleration, (h / 2 - time) * a.mobility * a.mass);
  return relative.dot(contact.normal);
}

function bounce(contact: Contact, time: f64, h: f64, round: i32): void {
  const a = contact.a;
  const b = contact.b;
  const body = b.carrier;
  const speed = approachAt(contact, time, h);
  if (body !== null && body.isDynamic) drift(body, moverOf(body), time);
  const impulse = body
    ? impulseOnBody(contact)
    : contact.limit(relative, (1 + contact.restitution) * speed).scale(1 / (a.mobility + b.mobility));
  contact.touch(impulse.dot(contact.normal), time);
  strike(a, impulse, 1, time, round);
  if (b !== ground) strike(b, impulse, -1, time, round);
  if (body !== null && body.isDynamic) drift(body, moverOf(body), -time);
}

/**
 * A body turns, so friction changes its speed along the normal too. The two are brought to rest against each other by
 * sweeps, and the push along the normal is then repeated times the restitution, or as much of it as makes no energy.
 */
function impulseOnBody(contact: Contact): Vector {
  const lead = Vector.scratch().copy(relative).subtract(contact.b.presentVelocity).add(contact.a.velocity);
  const impulse = Vector.scratch().clear();
  const change = Vector.scratch();
  const mobility = contact.a.mobility + contact.b.mobility;
  const normal = contact.normal;
  for (let sweep = 0; sweep < BODY_SWEEPS; sweep++) {
    change.setDifference(contact.b.presentVelocity, contact.a.velocity).add(lead);
    const push = max(0, impulse.dot(normal) + change.dot(normal) / contact.normalMobility());
    contact.limit(change.scale(1 / mobility).add(impulse), push).subtract(impulse);
    contact.exchange(change, 1);
    impulse.add(change);
  }
  const lost = impulse.dot(change.setDifference(contact.b.presentVelocity, contact.a.velocity).add(lead).add(relative));
  contact.exchange(impulse, -1);
  const most = contact.restitution * sqrt(max(lost, 0) / contact.normalMobility());
  return impulse.addScaled(normal, min(contact.restitution * impulse.dot(normal), most));
}

function strike(particle: Particle, impulse: Vector, sign: f64, time: f64, round: i32): void {
  if (particle.mobility === 0) return;
  particle.push(impulse, sign, particle.mobility);
  if (!particle.carrier) particle.position.addScaled(impulse, -sign * time * particle.mobility);
  particle.total = time;
  particle.mark = round;
}
