// What a solved contact means for the deformables on its two sides.
import { combine, Finish } from '../../collision/materials';
import { clamped } from '../../math/nearest';
import { dot, minus, negated, plus, positive, scaled, zero } from '../../math/simd';
import { FULL_HYSTERESIS, LEAST_RESILIENCE, PINNED, STOPPING_DISTANCE } from '../../tolerances';
import { world } from '../../world';
import { Deformable } from '../deformable';
import { sumOf } from './clashes';
import { meeting, noteTouch } from './meeting';
import { Patch, placeOf } from './patches';

export function bookPatch(patch: Patch): void {
  const push = dot(patch.impulse, patch.normal);
  const cloth = patch.cloth;
  const clash = patch.clash;
  if (clash) clash.force = scaled(patch.impulse, 1 / meeting.h);
  if (push <= 0 || patch.other === changetype<usize>(cloth)) return;
  const rider = patch.rider;
  if (patch.isClash) {
    const other = changetype<Deformable>(patch.other);
    if (other.flesh) holdBack(patch, cloth, other, 1, push);
    if (cloth.flesh) holdBack(patch, other, cloth, -1, push);
    bear(cloth, push);
    bear(other, <f32>((push * cloth.unitMass) / other.unitMass));
    foresee(cloth, other.mass, dot(patch.drift, patch.drift));
    foresee(other, cloth.mass, dot(patch.drift, patch.drift));
  } else if (rider) {
    const borne = max<f32>(push - patch.passed, 0);
    const body = rider.body;
    bear(cloth, borne);
    rider.bearer = cloth;
    if (!patch.isBedded && (body === null || !body.isSupported))
      foresee(cloth, rider.mass.mass, dot(patch.drift, patch.drift));
    holdBack(patch, cloth, rider.mass, 1, borne);
  } else {
    cloth.isTouching = true;
  }
  noteTouch(cloth, patch.other, placeOf(patch), patch.normal, push);
}

/** Notes an impulse per unit mass from something else that moves. */
export function bear(body: Deformable, impulse: f32): void {
  body.outline.impulse += impulse;
  body.outline.isPushed = true;
}

/** Notes the force that it would take to catch a mass. */
function foresee(body: Deformable, mass: f64, speedSquared: f32): void {
  const force = mass * (3 * world.gravity.length() + speedSquared / (STOPPING_DISTANCE * body.size));
  body.outline.likelyLoad = max(body.outline.likelyLoad, force / body.unitMass);
}

/** Finds how fast its pins move, if it has any. One that is slung from another goes by the ground. */
export function findAnchorage(body: Deformable): void {
  let sum = zero();
  let count: f32 = 0;
  for (let i = 0; i < body.pins.count; i++) {
    const vertex = body.vertices[body.pins[i].vertex];
    if (vertex.inverseInertia > PINNED) continue;
    sum = plus(sum, vertex.velocity);
    count += 1;
  }
  body.outline.isAnchored = count > 0 || (body.pins.count > 0 && body.outline.leader.outline.isPinned);
  body.outline.anchorage = count > 0 ? scaled(sum, <f32>1 / count) : negated(body.drift.narrow());
}

/**
 * Yarns rub on each other, so a fabric that springs back pushes with less than it took to stretch it. Without that, a ball
 * would bounce out of a hammock. The difference is left with the pins, and fades at a crawl so that rest is Hooke's.
 * `sign` is that of the cloth's weights.
 */
function holdBack(patch: Patch, cloth: Deformable, load: Finish, sign: f32, push: f32): void {
  if (!cloth.outline.isAnchored || cloth.flesh !== null) return;
  const restitution = combine(cloth, load).restitution;
  const lost = <f32>(1 - max(restitution * restitution, LEAST_RESILIENCE));
  const weights = positive(scaled(patch.weights, sign));
  const velocity = sumOf(weights, patch.a.velocity, patch.b.velocity, patch.c.velocity, patch.d.velocity);
  const recoil = sign * dot(patch.normal, minus(cloth.outline.anchorage, velocity));
  const crawl = <f32>(FULL_HYSTERESIS * sqrt(world.gravity.length() * cloth.size));
  const change = scaled(patch.normal, -push * lost * clamped(recoil / crawl));
  patch.apply(change, v128.andnot(patch.shares, f32x4.gt(weights, zero())));
}
