// A soft body bounces by its own elasticity, but loses most of its energy to viscosity, to friction as it bulges and to
// stopping its outer vertices. So as it leaves what it has hit, the two get back as much of that loss as restitution
// calls for. What they still hold as strain, wobble or spin has not been lost, so no energy is gained.

import { List } from '../core/collections';
import { Vector } from '../core/math/vector';
import { isBraced, mechanicalEnergyOf } from '../solver/surfaces/touches';
import { Body } from '../state/body';
import { Collider, ColliderKind } from '../state/collider';
import { Deformable, meanVelocity } from '../state/deformables/deformable';
import { elementsOf } from '../state/deformables/elements';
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
    if (touch.isShared ? !body.surfaceTree.isEngaged && isInSet(touch) : !body.isTouching) bounce(body, touch);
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

/** The cosine with gravity from which a push is borne by whatever a thing stands on. */
const DOWNWARD: f64 = 0.5;

function speedAlong(body: Deformable, normal: Vector): f64 {
  return normal.dot(body.drift) + normal.dotNarrow(meanVelocity(body));
}

function inverseMassOf(body: Deformable, isPushedDown: bool): f64 {
  return body.pins.count > 0 || (isPushedDown && isBraced(body)) ? 0 : 1 / body.mass;
}

function bounce(body: Deformable, touch: Touch): void {
  const normal = touch.normal;
  const fall = normal.dot(world.gravity);
  const steep = DOWNWARD * world.gravity.length();
  const isSoft = touch.isShared && changetype<Collider>(touch.other).kind === ColliderKind.Deformable;
  const soft = changetype<Deformable>(touch.other);
  const mass = changetype<Mass>(touch.other);
  const ownSpeed = speedAlong(body, normal);
  const own = inverseMassOf(body, touch.isShared && fall > steep);
  let lost = touch.energy - wholeEnergy(body);
  let speed = ownSpeed;
  let other: f64 = 0;
  if (isSoft) {
    speed -= speedAlong(soft, normal);
    lost -= wholeEnergy(soft);
    other = inverseMassOf(soft, fall < -steep);
  } else if (touch.isShared) {
    speed -= normal.dot(mass.velocity);
    lost -= mechanicalEnergyOf(mass);
    const isBorne = mass.kind === ColliderKind.Body && changetype<Body>(mass).isSupported && fall < -steep;
    other = isBorne || mass.positionLocks !== 0 ? 0 : mass.inverseMass;
  } else {
    speed -= touch.otherSpeed;
    lost += body.mass * ownSpeed * touch.otherSpeed;
  }
  const impulse = (min(touch.rebound, sqrt(speed * speed + 2 * lost * (own + other))) - speed) / (own + other);
  if (!(speed > 0 && impulse > 0 && own + other > 0)) return;
  body.drift.addScaled(normal, impulse * own);
  body.surfaceTree.isFitted = false;
  if (touch.isShared) {
    (isSoft ? soft.drift : mass.velocity).addScaled(normal, -impulse * other);
    touch.rebound = 0;
  }
  touch.impulse += impulse;
  touch.resultant.addScaled(normal, impulse);
  touch.total.addScaled(normal, impulse);
}
