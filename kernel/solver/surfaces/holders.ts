// A contact at an attached vertex acts on its holder: the particle or body that it is attached to. The material is
// solved with a share of the holder's mass at each such vertex, but a contact has to stop all of it. So while contacts
// are solved, the vertex mirrors the holder's velocity at that point, and each impulse is passed on at once.

import { cross, minus, plus, scaled } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { turnFromBodies } from '../../detect/paths';
import { MOST_TURNS } from '../../geometry/collision/crossing';
import { Body } from '../../state/body';
import { Deformable } from '../../state/deformables/deformable';
import { Pin } from '../../state/deformables/pin';
import { heldAt, pinAt } from '../../state/deformables/pins';
import { CREEP_MEMORY } from '../../state/deformables/rope-node';
import { Mass } from '../../state/mass';
import { displace } from '../../state/motion';
import { world } from '../../state/world';
import { context } from './context';
import { proxyOf } from './proxies';

/** The pin of a vertex that is attached to a particle or a body which can be pushed. */
export function attachmentAt(body: Deformable, vertex: i32): Pin | null {
  const pin = pinAt(body, vertex);
  if (pin === null || body.isSettling) return null;
  const holder = pin.holder;
  return holder !== null && !holder.pinned ? pin : null;
}

/** An attached vertex's inverse effective mass along a unit direction, in vertex units; with none, an upper bound. */
export function inverseMassAt(body: Deformable, pin: Pin, direction: Vector | null): f32 {
  const carrier = pin.body;
  if (!carrier) return body.vertices[pin.vertex].inverseInertia * <f32>pin.share;
  const inverseEffectiveMass = direction
    ? carrier.inverseMassAlong(pin.arm, direction)
    : carrier.maxInverseMass(pin.arm);
  return <f32>(body.unitMass / (body.massOf(pin.vertex) + 1 / inverseEffectiveMass));
}

/** Passes the vertex's velocity change on to its holder, and gives the vertex the holder's new velocity. */
export function exchange(body: Deformable, pin: Pin): void {
  const vertex = body.vertices[pin.vertex];
  const change = body.velocityOf(vertex, Vector.scratch()).subtract(pin.handed);
  const velocity = Vector.scratch();
  const carrier = pin.body;
  if (carrier) {
    pin.slip.add(pin.handed).add(pushCarrier(body, pin, carrier, change));
    pin.slip.subtract(pointVelocity(carrier, pin.arm, velocity));
  } else {
    pin.change.addScaled(change, pin.share);
    velocity.copy(changetype<Mass>(pin.particle).velocity.addScaled(change, pin.share));
  }
  vertex.velocity = velocity.narrowFrom(body.drift);
  body.velocityOf(vertex, pin.handed);
}

/** Splits the impulse behind a velocity change between the body and the vertex. Returns the vertex's change. */
function pushCarrier(body: Deformable, pin: Pin, carrier: Body, change: Vector): Vector {
  const own = body.massOf(pin.vertex);
  const impulse = change.normalize() * (own + pin.mass);
  if (impulse === 0) return change;
  const inverseEffectiveMass = carrier.inverseMassAlong(pin.arm, change);
  change.scale(impulse / (1 + own * inverseEffectiveMass));
  const proxy = proxyOf(carrier, carrier);
  const gain = scaled(change.narrow(), <f32>carrier.inverseMass);
  if (context.defers) {
    proxy.shove(pin.arm.narrow(), gain);
  } else {
    carrier.push(pin.arm, change, 1);
    proxy.tug = plus(proxy.tug, gain);
  }
  proxy.bearer = body;
  return change.scale(inverseEffectiveMass);
}

/** While contacts are deferred and solved together, their effect on a body is kept in its proxy. */
function pointVelocity(carrier: Body, arm: Vector, out: Vector): Vector {
  carrier.velocityAt(arm, out);
  if (!context.defers) return out;
  const proxy = proxyOf(carrier, carrier);
  return out.add(Vector.scratch().widen(minus(proxy.velocity, cross(arm.narrow(), proxy.spin))));
}

/** Gives every attached vertex its holder's velocity. */
export function exchangeAll(body: Deformable): void {
  for (let i = 0; i < body.pins.count && body.hasHadHolder; i++) {
    if (attachmentAt(body, body.pins[i].vertex)) exchange(body, body.pins[i]);
  }
}

/** Records the attachment points' positions, for `stopHolders`. */
export function noteHolders(body: Deformable): void {
  for (let i = 0; i < body.pins.count; i++) if (body.pins[i].holder) heldAt(body.pins[i], body.pins[i].lastPlace);
}

/**
 * Call after a substep's drift. A holder's own contacts, joints and impacts come after those of its vertices, and a
 * body carries them round an arc. So the holder is moved back by as far as it has taken a vertex into a static or
 * kinematic body.
 */
export function stopHolders(body: Deformable, h: f64): void {
  if (!body.hasHadHolder) return;
  const work = Vector.scratch();
  for (let round = 0, isClear = false; round <= MOST_TURNS && !isClear; round++) {
    isClear = true;
    for (let i = 0; i < body.pins.count; i++) {
      const pin = body.pins[i];
      if (!attachmentAt(body, pin.vertex)) continue;
      work.widen(turnFromBodies(body, pin.lastPlace, heldAt(pin, work).narrowFrom(pin.lastPlace), h));
      if (work.lengthSquared() === 0) continue;
      const carrier = pin.body;
      if (carrier) displace(carrier, Vector.scratch().clear(), work, carrier.mass);
      else changetype<Mass>(pin.particle).position.add(work);
      isClear = false;
    }
  }
  if (body.isRope) measureCreep(body, h);
  noteHolders(body);
}

/**
 * Joints, rods, contacts and other ropes act on a holder after the rope has been solved. A steady pull from them draws the
 * vertex on in every substep, and the rope has to take that back in the next.
 */
function measureCreep(rope: Deformable, h: f64): void {
  const gain = Vector.scratch();
  for (let i = 0; i < rope.pins.count; i++) {
    const pin = rope.pins[i];
    if (!attachmentAt(rope, pin.vertex)) continue;
    const node = rope.nodes[pin.vertex];
    heldAt(pin, gain).subtract(pin.lastPlace);
    gain.setBlend(gain, 1 / (h * h), node.lastVelocity, -1 / h);
    gain.subtract(node.creep);
    // It falls faster than it rises, so the rope gives a load back less than it took.
    node.creep.addScaled(gain, (gain.dot(node.creep) < 0 ? 2.0 : 1.0) / CREEP_MEMORY);
    // As under any other load, the rope is then at rest once it keeps its place.
    if (node.creep.lengthSquared() > world.gravity.lengthSquared()) rope.surfaceTree.isPushed = true;
  }
}
