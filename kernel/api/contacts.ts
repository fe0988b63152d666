// The contacts that a body has had in the last step that it, or the other, was awake in.

import { takeHit } from '../core/host';
import { dot, wOf } from '../core/math/simd';
import { Vector } from '../core/math/vector';
import { PRECISION, SAME_NORMAL, SLOP } from '../core/tolerances';
import { Body } from '../state/body';
import { Collider } from '../state/collider';
import { after } from '../state/manifold';
import { Pair } from '../state/pair';
import { ParticleContact } from '../state/particle-contact';
import { system } from '../state/particle-system';
import { Event, world } from '../state/world';

/** Less than this share of a pair's impulse is rounding. */
const ROUNDING: f32 = 1e-4;

/** The one that is being handed over. */
const listed = persistent<Event>();

export function contactAddress(): Event {
  return listed;
}

/** Hands each to the host, with the body as `a`. */
export function listContacts(body: Body): void {
  for (let i = 0; i < body.pairs.count; i++) listPair(body, body.pairs[i]);
  // Those with bodies come last.
  for (let i = system.contacts.count - 1; i >= 0 && system.contacts[i].body !== null; i--)
    if (system.contacts[i].body === body) listParticle(body, system.contacts[i]);
  for (let i = 0; i < world.deformables.count; i++) {
    const cloth = world.deformables[i];
    for (let j = 0; j < cloth.touches.count; j++) {
      const touch = cloth.touches[j];
      if (touch.serial !== body.serial) continue;
      const normal = Vector.scratch().copy(touch.resultant);
      if (normal.normalize() === 0) normal.copy(touch.normal);
      // Where it wraps the body, friction bears a share.
      listed.describe(touch.point, normal, normal.dot(touch.total), -1, touch.piece);
      hand(body, cloth, body, cloth.drift);
    }
  }
}

function listParticle(body: Body, contact: ParticleContact): void {
  const particle = contact.a;
  if (particle.isRemoved || contact.reported !== particle.awakeIn) return;
  const point = Vector.scratch().setBlend(particle.position, 1, contact.normal, -particle.radius);
  listed.describe(point, contact.normal, contact.stepImpulse, -1, contact.piece);
  hand(body, particle, body, particle.velocity);
}

/** A manifold's impulse is shared among its points as its load was at the step's end, or else among those that touch. */
function listPair(body: Body, pair: Pair): void {
  const normal = Vector.scratch();
  let rest = pair.impulse;
  for (let manifold = pair.manifold; manifold; manifold = after(manifold)) {
    const level = manifold.leastGap() + SLOP * pair.size;
    const isListedBelow = pair.hasPoint && dot(manifold.normal, pair.normal) > SAME_NORMAL;
    if (manifold.impulse === 0 && (isListedBelow || manifold.leastGap() > PRECISION * pair.size)) continue;
    let load: f32 = 0;
    let count: f32 = 0;
    for (let k = 0; k < manifold.count; k++) {
      load += manifold.forceOf[k];
      if (manifold.forceOf[k] > 0 || manifold.gapOf[k] <= level) count++;
    }
    for (let k = 0; k < manifold.count; k++) {
      if (manifold.forceOf[k] === 0 && manifold.gapOf[k] > level) continue;
      const share = load > 0 && wOf(manifold.grip) === 0 ? manifold.forceOf[k] / load : <f32>1 / count;
      const point = Vector.scratch()
        .widen(pair.a.isDynamic ? manifold.armsA[k] : manifold.armsB[k])
        .add((pair.a.isDynamic ? pair.a : pair.b).position);
      listed.describe(
        point,
        normal.widen(manifold.normal),
        share * manifold.impulse,
        pair.pieceAt(manifold, k, 0),
        pair.pieceAt(manifold, k, 1),
      );
      handPair(body, pair);
    }
    rest -= manifold.impulse;
  }
  // That is from impacts, and from manifolds that have gone.
  if (!pair.hasPoint || !(rest > ROUNDING * pair.impulse)) return;
  listed.describe(pair.point, normal.widen(pair.normal), rest, pair.pieceA, pair.pieceB);
  handPair(body, pair);
}

function handPair(body: Body, pair: Pair): void {
  hand(body, pair.a, pair.b, surfaceVelocity(pair.a, Vector.scratch()));
}

/** Of the body at the contact. */
function surfaceVelocity(body: Body, out: Vector): Vector {
  const work = Vector.scratch().setDifference(listed.point, body.position);
  return body.velocityAt(work, out).add(work.widen(body.slideAcross(listed.normal.narrow())));
}

/** `listed` describes a contact between `a`, which has this velocity there, and `b`. One of them is `body`. */
function hand(body: Body, a: Collider, b: Body, velocity: Vector): void {
  const slip = surfaceVelocity(b, Vector.scratch()).subtract(velocity);
  listed.a = changetype<i32>(a);
  listed.b = changetype<i32>(b);
  listed.speed = slip.addScaled(listed.normal, -slip.dot(listed.normal)).length();
  if (b === body) listed.reverse();
  takeHit();
}
