// What each deformable has touched in a step, for the listeners and for the contacts of bodies.

import { clearRecord } from '../../core/collections';
import { dot, Vec3 } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { startVelocity } from '../../detect/bodies/touches';
import { Body } from '../../state/body';
import { Collider, ColliderKind } from '../../state/collider';
import { combineAt } from '../../state/contact-rules';
import { Deformable } from '../../state/deformables/deformable';
import { Touch } from '../../state/deformables/touch';
import { Mass } from '../../state/mass';
import { set } from '../../state/solver-set';
import { EventKind, leastImpactSpeed, report, world } from '../../state/world';

/** Notes an impulse, in units of `unitMass`, at a point of the deformable's frame. */
export function noteTouch(cloth: Deformable, other: usize, piece: i32, point: Vec3, normal: Vec3, impulse: Vec3): void {
  const thing = changetype<Collider>(other);
  if (thing.kind !== ColliderKind.Body && !world.reportsTouches && !world.reportsImpacts) return;
  const touch = touchWith(cloth, thing, piece, point, normal);
  const push = dot(impulse, normal) * cloth.unitMass;
  const work = Vector.scratch();
  touch.impulse += push;
  touch.resultant.addScaled(work.widen(normal), push);
  touch.total.addScaled(work.widen(impulse), cloth.unitMass);
}

/** The record for this step, which the first contact begins. */
function touchWith(cloth: Deformable, other: Collider, piece: i32, point: Vec3, normal: Vec3): Touch {
  const known = findTouch(cloth, other);
  if (known !== null && known.step === world.stepCount) return known;
  const touch = known ? known : clearRecord(cloth.touches.add());
  touch.resultant.clear();
  touch.total.clear();
  touch.impulse = touch.speed = 0;
  touch.other = changetype<usize>(other);
  touch.serial = other.serial;
  touch.piece = piece;
  touch.step = world.stepCount;
  touch.point.widen(point).add(cloth.origin).addScaled(touch.normal.widen(normal), -cloth.clearance);
  if (known) return touch;
  const otherSpeed = touch.normal.dot(velocityAtStart(other));
  const ownSpeed = touch.normal.dot(velocityAtStart(cloth));
  touch.speed = otherSpeed - ownSpeed;
  if (other.kind === ColliderKind.Body && !changetype<Body>(other).isDynamic && touch.speed > 0) {
    const arrival = touch.speed - touch.normal.dot(world.gravity) * set.elapsed;
    touch.rebound = combineAt(cloth, changetype<Body>(other), max(piece, 0)).restitution * arrival;
    touch.otherSpeed = otherSpeed;
    touch.energy = cloth.mechanicalEnergy - cloth.mass * ownSpeed * otherSpeed;
    touch.time = world.time + set.elapsed;
  }
  return touch;
}

/** Contacts come in much the same order every time, so the search begins where the last one ended. */
function findTouch(cloth: Deformable, other: Collider): Touch | null {
  const touches = cloth.touches;
  for (let i = 0, at = cloth.lastTouch; i < touches.count; i++, at++) {
    if (at >= touches.count) at = 0;
    if (touches[at].serial !== other.serial) continue;
    cloth.lastTouch = at;
    return touches[at];
  }
  return null;
}

/** Of a deformable, its frame's, which follows the mean of its vertices. */
function velocityAtStart(thing: Collider): Vector {
  if (thing.kind === ColliderKind.Body) return startVelocity(changetype<Body>(thing));
  return thing.kind === ColliderKind.Particle
    ? changetype<Mass>(thing).savedVelocity
    : changetype<Deformable>(thing).savedRecord.drift;
}

/** At the end of a step that it was awake in: drops the touches that have ended, and tells the listeners the rest. */
export function commitTouches(cloth: Deformable): void {
  const touches = cloth.touches;
  for (let i = touches.count - 1; i >= 0; i--) if (touches[i].step !== world.stepCount) touches.swapRemove(i);
  for (let i = 0; i < touches.count && (world.reportsTouches || world.reportsImpacts); i++) {
    const touch = touches[i];
    const event = report(EventKind.Touch, cloth, touch.other).describe(
      touch.point,
      touch.normal,
      touch.impulse,
      -1,
      touch.piece,
    );
    if (touch.speed > leastImpactSpeed()) event.speed = touch.speed;
  }
}
