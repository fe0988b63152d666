// A soft body bounces by its own elasticity, but loses most of its energy to viscosity, to friction as it bulges and to
// stopping its outer vertices. So as it leaves what it has hit, the two get back as much of that loss as restitution
// calls for. What they still hold as strain, wobble or spin has not been lost, so no energy is gained.

import { List } from '../core/collections';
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

/** Applies an impulse at a point. Returns that point's speed along the direction afterwards. */
function push(thing: Collider, point: Vector, direction: Vector, impulse: f64): f64 {
  if (thing.kind === ColliderKind.Deformable)
    return pushRigidly(changetype<Deformable>(thing), point, direction, impulse);
  const mass = changetype<Mass>(thing);
  if (thing.kind !== ColliderKind.Body)
    return direction.dot(mass.velocity.addScaled(direction, impulse * mass.inverseMass));
  const body = changetype<Body>(thing);
  const arm = Vector.scratch().setDifference(point, body.position);
  body.push(arm, direction, impulse);
  return direction.dot(body.velocityAt(arm, Vector.scratch()));
}

/** Pushes the two apart, equally and at one point, which keeps their momenta. Returns the speed at which they then part. */
function pushApart(body: Deformable, touch: Touch, impulse: f64): f64 {
  const normal = touch.normal;
  const point = touch.isShared ? Vector.scratch().widen(touch.pressureCenter).add(body.origin) : locateCenter(body);
  const speed = push(body, point, normal, impulse);
  return speed - (touch.isShared ? push(changetype<Collider>(touch.other), point, normal, -impulse) : touch.otherSpeed);
}

/** Both count as free. What the ground takes back from one of them is made up in the next substeps. */
function bounce(body: Deformable, touch: Touch): void {
  const speed = pushApart(body, touch, 0);
  if (!(speed > 0 && speed < touch.rebound)) return;
  const other = changetype<Deformable>(touch.other);
  let lost = touch.energy - wholeEnergy(body);
  if (!touch.isShared) lost += body.mass * (speed + touch.otherSpeed) * touch.otherSpeed;
  else lost -= energyOfMasses() + (other.kind === ColliderKind.Deformable ? wholeEnergy(other) : 0);
  if (!(lost > 0)) return;
  // The response is linear, so a first impulse measures the effective mass.
  const first = body.unitMass * touch.rebound;
  const inverseMass = (pushApart(body, touch, first) - speed) / first;
  const impulse = (min(touch.rebound, sqrt(speed * speed + 2 * lost * inverseMass)) - speed) / inverseMass;
  pushApart(body, touch, impulse - first);
  body.surfaceTree.isFitted = false;
  touch.impulse += impulse;
  touch.resultant.addScaled(touch.normal, impulse);
  touch.total.addScaled(touch.normal, impulse);
}
