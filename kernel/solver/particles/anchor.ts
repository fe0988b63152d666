// A spring, a rod or a contact meets a body at an anchor: a particle of no list, which the body carries. Impulses on it go
// to the body, so links and contacts need not know the difference.

import { Matrix } from '../../core/math/matrix';
import { Rotation } from '../../core/math/rotation';
import { Factored } from '../../core/math/symmetric';
import { Vector } from '../../core/math/vector';
import { LOCKED_SHARE, ORBIT_PHASE, SPRING_PHASE } from '../../core/tolerances';
import { Body } from '../../state/body';
import { holdAxes } from '../../state/locks';
import { displace, spinFreely } from '../../state/motion';
import { Particle } from '../../state/particle';
import { set } from '../../state/solver-set';
import { demand } from '../../state/substep-demand';

/** Hands the forces that springs have put on the anchors to their bodies. */
export function loadCarriers(): void {
  let spin: f64 = 0;
  let transverseRate: f64 = 0;
  for (let i = 0; i < set.anchors.count; i++) {
    const anchor = set.anchors[i];
    const body = changetype<Body>(anchor.carrier);
    if (!body.isDynamic) continue;
    const force = anchor.acceleration.scale(1 / anchor.inverseMass);
    body.acceleration.addScaled(force, body.inverseMass);
    body.torque.addCross(anchor.arm, force, 1);
    const length = anchor.arm.length();
    if (length === 0) continue;
    spin = max(spin, Vector.scratch().setCross(body.spin, anchor.arm).length() / length);
    transverseRate = max(
      transverseRate,
      (body.linkCount * force.length() * (anchor.inverseMass - body.inverseMass)) / length,
    );
  }
  demand.add(spin, ORBIT_PHASE);
  demand.add(sqrt(transverseRate), SPRING_PHASE);
}

/** The mass that an impulse at the anchor of a dynamic body feels, which depends on its direction. */
export function inertiaAt(anchor: Particle, out: Matrix): Matrix {
  const body = changetype<Body>(anchor.carrier);
  const inverseEffectiveMass = Matrix.scratch().setDiagonal(1);
  respond(body, anchor.arm, inverseEffectiveMass.x);
  respond(body, anchor.arm, inverseEffectiveMass.y);
  respond(body, anchor.arm, inverseEffectiveMass.z);
  const factors = scratch<Factored>();
  factors.factor(inverseEffectiveMass.x, inverseEffectiveMass.y, inverseEffectiveMass.z);
  out.setDiagonal(1);
  factors.solve(out.x);
  factors.solve(out.y);
  factors.solve(out.z);
  return out;
}

/** Replaces an impulse with the velocity that it gives. */
function respond(body: Body, arm: Vector, impulse: Vector): void {
  const spin = Vector.scratch().setCross(arm, impulse);
  const held = Vector.scratch().setScaled(impulse, body.positionLocks === 0 ? 0 : LOCKED_SHARE);
  held.subtract(holdAxes(body.positionLocks, Vector.scratch().copy(held)));
  holdAxes(body.positionLocks, impulse).add(held).scale(body.inverseMass).addCross(body.spinFrom(spin, spin), arm, 1);
}

/** An end's mean velocity over a drift, in which an anchor goes round an arc. */
export function driftVelocity(end: Particle, h: f64): Vector {
  const body = end.carrier;
  if (!body) return end.velocity;
  const ahead = Rotation.scratch().copy(body.rotation);
  spinFreely(body, h, ahead, end.velocity);
  return ahead
    .apply(end.ownArm, end.velocity)
    .subtract(end.arm)
    .scale(1 / h)
    .add(body.velocity);
}

/** Moves an end as an impulse would in a unit of time, and leaves its velocity alone. */
export function displaceEnd(end: Particle, impulse: Vector, factor: f64): void {
  const body = end.carrier;
  if (body) displace(body, end.arm, impulse, factor);
  else end.position.addScaled(impulse, factor * end.inverseMass);
}
