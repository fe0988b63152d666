// A point that slides along one link of a chain has no contact with the next until it is over that, and in a hollow
// joint it is then already behind it. So each path is tried against the links themselves before it is taken.
import { placedB, solidB } from '../collision/sweep';
import { dot, lengthSquared, minus, scaled } from '../math/simd';
import { Vector } from '../math/vector';
import { Contact } from '../particles/contact';
import { system } from '../particles/system';
import { Body } from '../rigid/body';
import { Mesh } from '../shapes/shape';

/** A path that is still turned into another link after so many rounds is in a wedge, and ends there. */
const MOST_ROUNDS = 4;

export function stopAtChains(h: f64): void {
  const contacts = system.contacts;
  for (let round = 0, isClear = false; round <= MOST_ROUNDS && !isClear; round++) {
    isClear = true;
    for (let i = 0; i < contacts.count; i++) {
      const body = contacts[i].body;
      if (body !== null && body.shape.mesh !== null && turnAside(contacts[i], body, h, round === MOST_ROUNDS)) isClear = false;
    }
  }
}

/** Returns whether the particle was about to cross the contact's link. */
function turnAside(contact: Contact, body: Body, h: f64, stops: bool): bool {
  const particle = contact.a;
  // One that has been pressed through is on its way back.
  if (contact.isSensor || particle.pinned || contact.gap < -particle.radius - changetype<Mesh>(body.shape.mesh).skin) return false;
  const link = body.seenFrom(particle.position, placedB).piece(contact.piece, solidB);
  const work = Vector.scratch();
  const move = scaled(particle.velocity.narrowFrom(contact.b.presentVelocity), <f32>h);
  const normal = scaled(link.y, -copysign<f32>(1, dot(link.y, link.a)));
  const height = -dot(normal, link.a);
  const end = height + dot(normal, move);
  const skin = changetype<Mesh>(body.shape.mesh).skin;
  const least = min(height, skin) / 2;
  if (!(end < least)) return false;
  const side = minus(link.b, link.a);
  const along = dot(minus(scaled(move, (height - least) / (height - end)), link.a), side) / lengthSquared(side);
  if (abs(along - 0.5) > 0.500001) return false;
  if (stops) particle.velocity.copy(contact.b.presentVelocity);
  else particle.velocity.addScaled(work.widen(normal), (skin - end) / h);
  return true;
}
