// Records the load that a solved contact puts on its deformables, from which their substep rates follow.

import { clamped } from '../../core/math/nearest';
import {
  dot,
  length,
  lengthSquared,
  minus,
  negated,
  plus,
  plusScaled,
  positive,
  scaled,
  wOf,
  zero,
} from '../../core/math/simd';
import { FULL_HYSTERESIS, LEAST_RESILIENCE, PINNED, STOPPING_DISTANCE } from '../../core/tolerances';
import { Body } from '../../state/body';
import { Collider } from '../../state/collider';
import { combine } from '../../state/contact-rules';
import { Deformable } from '../../state/deformables/deformable';
import { sumOf } from '../../state/deformables/feature-pair';
import { world } from '../../state/world';
import { placeOf, SurfaceContact } from './contact';
import { context } from './context';
import { ProxyBody } from './proxies';
import { noteTouch } from './touches';

export function recordLoad(contact: SurfaceContact): void {
  const push = dot(contact.impulse, contact.normal);
  const cloth = contact.cloth;
  const pair = contact.pair;
  if (pair) pair.force = scaled(contact.impulse, 1 / context.h);
  if (push <= 0 || contact.other === changetype<usize>(cloth)) return;
  const proxy = contact.proxy;
  if (contact.isFeaturePair) {
    const other = changetype<Deformable>(contact.other);
    if (other.elements) applyHysteresis(contact, cloth, other, 1, push);
    if (cloth.elements) applyHysteresis(contact, other, cloth, -1, push);
    addLoad(cloth, push);
    addLoad(other, <f32>((push * cloth.unitMass) / other.unitMass));
    predictLoad(cloth, other.mass, dot(contact.drift, contact.drift));
    predictLoad(other, cloth.mass, dot(contact.drift, contact.drift));
  } else if (proxy) {
    const borne = max<f32>(push - contact.passed, 0);
    const body = proxy.body;
    addLoad(cloth, borne);
    proxy.bearer = cloth;
    if (!contact.isGrounded && !proxy.isPinched && (body === null || !body.isSupported))
      predictLoad(cloth, proxy.mass.mass, dot(contact.drift, contact.drift));
    applyHysteresis(contact, cloth, proxy.mass, 1, borne);
    if (body) resistRolling(contact, proxy, body, push);
  } else {
    cloth.isTouching = true;
  }
  noteTouch(cloth, contact.other, contact.piece, placeOf(contact), contact.normal, contact.impulse);
}

/** Records an impulse per unit mass from another moving object. */
export function addLoad(body: Deformable, impulse: f32): void {
  body.surfaceTree.impulse += impulse;
  body.surfaceTree.isPushed = true;
}

/** Records the force that it would take to catch a mass, so that the substep rate can rise ahead of the load. */
function predictLoad(body: Deformable, mass: f64, speedSquared: f32): void {
  const force = mass * (3 * world.gravity.length() + speedSquared / (STOPPING_DISTANCE * body.size));
  body.surfaceTree.likelyLoad = max(body.surfaceTree.likelyLoad, force / body.unitMass);
  body.surfaceTree.isCatching = true;
}

/** Finds the mean velocity of a body's pins, if it has any. A body hung from another deformable uses the ground's. */
export function findAnchorage(body: Deformable): void {
  let sum = zero();
  let count: f32 = 0;
  for (let i = 0; i < body.pins.count; i++) {
    const vertex = body.vertices[body.pins[i].vertex];
    if (vertex.inverseInertia > PINNED) continue;
    sum = plus(sum, vertex.velocity);
    count += 1;
  }
  body.surfaceTree.isAnchored = count > 0 || (body.pins.count > 0 && body.surfaceTree.isPinned);
  body.surfaceTree.anchorage = count > 0 ? scaled(sum, <f32>1 / count) : negated(body.drift.narrow());
}

/**
 * Hysteresis. Yarns rub on each other, so a fabric that springs back pushes with less than it took to stretch it.
 * Without that, a ball would bounce out of a hammock. The pins absorb the difference, which fades at low speed so that
 * rest follows Hooke's law. `sign` is that of the cloth's weights.
 */
function applyHysteresis(contact: SurfaceContact, cloth: Deformable, load: Collider, sign: f32, push: f32): void {
  if (!cloth.surfaceTree.isAnchored || cloth.elements !== null) return;
  const restitution = combine(cloth, load).restitution;
  const lost = <f32>(1 - max(restitution * restitution, LEAST_RESILIENCE));
  const weights = positive(scaled(contact.weights, sign));
  const velocity = sumOf(weights, contact.a.velocity, contact.b.velocity, contact.c.velocity, contact.d.velocity);
  const recoil = sign * dot(contact.normal, minus(cloth.surfaceTree.anchorage, velocity));
  const fullLossSpeed = <f32>(FULL_HYSTERESIS * sqrt(world.gravity.length() * cloth.size));
  const change = scaled(contact.normal, -push * lost * clamped(recoil / fullLossSpeed));
  contact.apply(change, v128.andnot(contact.shares, f32x4.gt(weights, zero())));
}

/** The rolling friction on a cloth that pins hold, whose yarns rub as the dent moves. A rope has none, or a pulley would lose load. */
const YARN_ROLLING: f32 = 0.01;

/** Rolling friction, against the world, which takes the torque through the pins. */
function resistRolling(contact: SurfaceContact, proxy: ProxyBody, body: Body, push: f32): void {
  const cloth = contact.cloth;
  if (!cloth.surfaceTree.isAnchored || cloth.elements !== null || cloth.isRope) return;
  const friction = min(YARN_ROLLING, contact.friction);
  const spin = plus(body.spin.narrow(), proxy.spin);
  const change = proxy.turnBy(spin);
  // The torque is against the spin, and at most that which stops it.
  const most = friction * push * -wOf(contact.shares) * length(contact.arm);
  const square = lengthSquared(spin);
  if (square > 1e-20)
    proxy.spin = plusScaled(
      proxy.spin,
      change,
      -min(most / sqrt(square), square / (dot(change, spin) + f32.MIN_NORMAL_VALUE)),
    );
}
