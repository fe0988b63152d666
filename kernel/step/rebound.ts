// A soft body bounces by its own elasticity, but loses most of its energy to viscosity, to friction as it bulges and to
// stopping its outer vertices. So as it leaves what it has hit, the two get back as much of that loss as restitution
// calls for. What they still hold as strain, wobble or spin has not been lost, so no energy is gained.

import { List } from '../core/collections';
import { across, unit, Vec3, zero } from '../core/math/simd';
import { Vector } from '../core/math/vector';
import { pushRigidly } from '../solver/edges/spin';
import { energyOfMasses } from '../solver/surfaces/touches';
import { Body } from '../state/body';
import { Collider, ColliderKind } from '../state/collider';
import { Deformable } from '../state/deformables/deformable';
import { elementsOf } from '../state/deformables/elements';
import { locateCenter } from '../state/deformables/output';
import { Touch } from '../state/deformables/touch';
import { Mass } from '../state/mass';
import { set } from '../state/solver-set';
import { world } from '../state/world';
import { wholeEnergy } from './energy-limiter';

/** A contact that lasts longer than this over the viscosity, which is four times a shear wave's crossing, is no impact. */
const LONGEST_IMPACT: f64 = 2;

/** Call before a substep, while a soft body still has the contacts of the last. */
export function rebound(body: Deformable): void {
  const elements = elementsOf(body);
  for (let i = 0; i < body.touches.count && elements.pieceCount === 1; i++) {
    const touch = body.touches[i];
    if (touch.rebound <= 0 || (world.time + set.elapsed - touch.time) * elements.viscosity > LONGEST_IMPACT) continue;
    if (touch.isShared ? !body.surfaceTree.isEngaged && isInSet(touch) : !body.isTouching && body.pins.count === 0)
      bounce(body, touch);
  }
}

/** The other may have been removed since. */
function isInSet(touch: Touch): bool {
  return (
    lists(changetype<List<Collider>>(set.bodies), touch) ||
    lists(changetype<List<Collider>>(set.particles), touch) ||
    lists(changetype<List<Collider>>(set.deformables), touch)
  );
}

function lists(things: List<Collider>, touch: Touch): bool {
  for (let i = 0; i < things.count; i++) if (things[i].serial === touch.serial) return true;
  return false;
}

/** A body that sinks with less than this share of the speed that the impact would give it alone stands on something. */
const BORNE_SHARE: f64 = 0.1;

/** The direction in which the ground takes a push on the other, or zero if that is free. */
function bearing(touch: Touch, point: Vector): Vec3 {
  const body = changetype<Body>(touch.other);
  if (!touch.isShared || body.kind !== ColliderKind.Body || !body.isSupported) return zero();
  const down = unit(world.gravity.narrow());
  const arm = Vector.scratch().setDifference(point, body.position);
  const sinking = body.velocityAt(arm, Vector.scratch()).dotNarrow(down);
  return abs(sinking) * body.mass < -BORNE_SHARE * touch.pressed * touch.normal.dotNarrow(down) ? down : zero();
}

/**
 * Pushes the two apart, equally and at one point, which keeps their momenta across `borne`. Returns the speed at which
 * they then part.
 */
function pushApart(body: Deformable, touch: Touch, point: Vector, borne: Vec3, impulse: f64): f64 {
  const normal = touch.normal;
  const speed = pushRigidly(body, point, normal, impulse);
  if (!touch.isShared) return speed - touch.otherSpeed;
  const mass = changetype<Mass>(touch.other);
  if (mass.kind === ColliderKind.Deformable)
    return speed - pushRigidly(changetype<Deformable>(mass), point, normal, -impulse);
  if (mass.kind !== ColliderKind.Body)
    return speed - normal.dot(mass.velocity.addScaled(normal, -impulse * mass.inverseMass));
  const direction = Vector.scratch().widen(across(normal.narrow(), borne));
  const arm = Vector.scratch().widen(across(point.narrowFrom(mass.position), borne));
  changetype<Body>(mass).push(arm, direction, -impulse);
  return speed - direction.dot(changetype<Body>(mass).velocityAt(arm, Vector.scratch()));
}

function bounce(body: Deformable, touch: Touch): void {
  const point = touch.isShared ? Vector.scratch().widen(touch.pressureCenter).add(body.origin) : locateCenter(body);
  const borne = bearing(touch, point);
  const speed = pushApart(body, touch, point, borne, 0);
  if (!(speed > 0 && speed < touch.rebound)) return;
  const other = changetype<Deformable>(touch.other);
  let lost = touch.energy - wholeEnergy(body);
  if (!touch.isShared) lost += body.mass * (speed + touch.otherSpeed) * touch.otherSpeed;
  else lost -= energyOfMasses() + (other.kind === ColliderKind.Deformable ? wholeEnergy(other) : 0);
  if (!(lost > 0)) return;
  // The response is linear, so a first impulse measures the effective mass.
  const first = body.unitMass * touch.rebound;
  const inverseMass = (pushApart(body, touch, point, borne, first) - speed) / first;
  const impulse = (min(touch.rebound, sqrt(speed * speed + 2 * lost * inverseMass)) - speed) / inverseMass;
  pushApart(body, touch, point, borne, impulse - first);
  body.surfaceTree.isFitted = false;
  // What gravity takes from now on is not to be made up.
  if (touch.isShared) touch.rebound -= abs(touch.normal.dot(world.gravity)) * set.h;
  touch.impulse += impulse;
  touch.resultant.addScaled(touch.normal, impulse);
  touch.total.addScaled(touch.normal, impulse);
}
