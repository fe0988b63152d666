// For the elastic solve, a particle or a body joins the vertex that it is attached to, mass and all, so that the threads
// feel the whole load inside their matrix however heavy it is.

import { length, plus } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { PINNED } from '../../core/tolerances';
import { Body } from '../../state/body';
import { Deformable } from '../../state/deformables/deformable';
import { Pin } from '../../state/deformables/pin';
import { setInverseInertia } from '../../state/deformables/pins';
import { Mass } from '../../state/mass';
import { displace } from '../../state/motion';
import { world } from '../../state/world';
import { addLoad } from './loads';
import { proxyOf } from './proxies';

/** One that holds several vertices of a deformable shares its mass out in proportion to theirs, which keeps momentum. */
export function joinHolders(body: Deformable): void {
  if (!body.hasHadHolder) return;
  const pins = body.pins;
  for (let i = 0; i < pins.count; i++) {
    const holder = pins[i].holder;
    if (holder) holder.heldMass = 0;
  }
  for (let i = 0; i < pins.count; i++) {
    const holder = pins[i].holder;
    if (!holder) continue;
    holder.heldMass += body.massOf(pins[i].vertex);
    if (holder.pinned) continue;
    if (pins[i].body) proxyOf(holder, pins[i].body);
    else holder.velocity.subtract(pins[i].lent);
  }
  for (let i = 0; i < pins.count; i++) {
    const holder = pins[i].holder;
    if (holder) join(body, pins[i], holder);
  }
}

/** A body's point is lent the mass that it has in the direction in which it gives most easily. */
function join(body: Deformable, pin: Pin, holder: Mass): void {
  const vertex = body.vertices[pin.vertex];
  const carrier = pin.body;
  const work = Vector.scratch();
  const own = body.massOf(pin.vertex);
  pin.share = own / holder.heldMass;
  if (carrier) {
    carrier.velocityAt(carrier.rotation.apply(pin.target, pin.arm), pin.handed);
    pin.mass = pin.share / carrier.maxInverseMass(pin.arm);
  } else {
    pin.handed.copy(holder.velocity);
    pin.mass = pin.share * holder.mass;
  }
  pin.change.clear();
  pin.slip.clear();
  const weight = holder.pinned ? 0 : own / (own + pin.mass);
  // Settling would not get a heavy holder into place in one step, and what was left would be made up with a jerk.
  const mass = own + (body.isSettling && !body.isRope ? min(pin.mass, own) : pin.mass);
  setInverseInertia(body, pin.vertex, holder.pinned ? PINNED : max(PINNED, <f32>(body.unitMass / mass)));
  body.place(vertex, work.copy(holder.position).add(carrier ? pin.arm : pin.target));
  body.velocityOf(vertex, work);
  vertex.velocity = work.setBlend(work, weight, pin.handed, 1 - weight).narrowFrom(body.drift);
}

/** A settling rope still bears a pull of this many times a holder's weight. Left to fall, the holder would jerk it afterwards. */
const BORNE_WEIGHTS: f64 = 4;

/** Gives the holders what their vertices have gained since it was last called. */
export function handBack(body: Deformable, h: f64): void {
  if (!body.hasHadHolder) return;
  const change = Vector.scratch();
  for (let i = 0; i < body.pins.count; i++) {
    const pin = body.pins[i];
    const holder = pin.holder;
    if (holder === null || holder.pinned) continue;
    body.velocityOf(body.vertices[pin.vertex], change).subtract(pin.handed);
    pin.handed.add(change);
    if (body.isSettling && !(body.isRope && change.length() < BORNE_WEIGHTS * world.gravity.length() * h)) {
      // After a jump, holders are drawn into place like the vertices, without gathering speed.
      if (pin.body) displace(changetype<Body>(holder), Vector.scratch().clear(), change, pin.share * holder.mass * h);
      else holder.position.addScaled(change, pin.share * h);
      continue;
    }
    pin.change.addScaled(change, pin.share);
    if (pin.body) pull(body, changetype<Body>(holder), pin, change);
    else holder.velocity.addScaled(change, pin.share);
  }
}

function pull(body: Deformable, carrier: Body, pin: Pin, change: Vector): void {
  const proxy = proxyOf(carrier, carrier);
  const before = Vector.scratch().copy(carrier.velocity);
  carrier.push(pin.arm, change, pin.mass);
  // Along its arm the body gives less than was assumed. A vertex that went on alone would be put back against the
  // material, for nothing; so the two meet as in a collision.
  const own = body.massOf(pin.vertex);
  const slip = carrier.velocityAt(pin.arm, Vector.scratch()).subtract(pin.handed).dot(pin.arm);
  const speed = -slip / ((1 + own * carrier.inverseMass) * pin.arm.lengthSquared());
  if (isFinite(speed)) {
    carrier.velocity.addScaled(pin.arm, speed * own * carrier.inverseMass);
    carrier.holdLocks();
    body.vertices[pin.vertex].velocity = pin.handed.addScaled(pin.arm, -speed).narrowFrom(body.drift);
  }
  // Contacts have had the vertex show the body's velocity.
  body.vertices[pin.vertex].push(pin.slip.narrow());
  pin.handed.add(pin.slip);
  pin.slip.clear();
  const tug = carrier.velocity.narrowFrom(before);
  proxy.tug = plus(proxy.tug, tug);
  proxy.bearer = body;
  addLoad(body, length(tug) * <f32>(carrier.mass / body.unitMass));
}

/**
 * Has the vertices on particles move at the mean velocity that rods and contacts have left those with. Returns whether
 * that is not the one which their own contacts were solved for.
 */
export function followHolders(body: Deformable, h: f64): bool {
  let isDeflected = false;
  for (let i = 0; i < body.pins.count; i++) {
    const pin = body.pins[i];
    const particle = pin.particle;
    if (!particle) continue;
    if (!particle.pinned) {
      // The pull is that of a whole substep, of which half belongs to the particle's second kick.
      const before = Vector.scratch().setBlend(pin.handed, 1, pin.change, -1 / pin.share);
      // A rope that takes back what a rod has drawn is no bounce either.
      const creep = body.isRope ? body.nodes[pin.vertex].creep.length() : 0;
      const bounced = isBounce(before, pin.handed, (particle.acceleration.length() + creep) * h);
      particle.carry.add(pin.lent.setScaled(pin.change, bounced ? 0 : 0.5));
      if (particle.velocity.distanceTo(pin.handed) > 1e-5 * (particle.velocity.length() + body.size))
        isDeflected = true;
    }
    body.vertices[pin.vertex].velocity = particle.velocity.narrowFrom(body.drift);
    body.velocityOf(body.vertices[pin.vertex], pin.handed);
  }
  return isDeflected;
}

/** Whether a velocity has been turned back by more than a substep of force, `kick`, could. That is no trend to follow. */
export function isBounce(before: Vector, after: Vector, kick: f64): bool {
  return before.dot(after) < 0 && after.length() > 2 * kick;
}
