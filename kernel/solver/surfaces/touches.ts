// What each deformable has touched in a step, for the listeners and for the contacts of bodies.

import { Vec3 } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { startVelocity } from '../../detect/bodies/touches';
import { Body } from '../../state/body';
import { Collider, ColliderKind } from '../../state/collider';
import { Deformable } from '../../state/deformables/deformable';
import { Touch } from '../../state/deformables/touch';
import { Mass } from '../../state/mass';
import { EventKind, leastImpactSpeed, report, world } from '../../state/world';

/** Notes a push at a point of the deformable's frame. It is the normal impulse, in units of `unitMass`. */
export function noteTouch(cloth: Deformable, other: usize, piece: i32, point: Vec3, normal: Vec3, push: f32): void {
  const thing = changetype<Collider>(other);
  if (thing.kind !== ColliderKind.Body && !world.reportsTouches && !world.reportsImpacts) return;
  const known = findTouch(cloth, thing);
  if (known !== null && known.step === world.stepCount) {
    known.impulse += push * cloth.unitMass;
    known.resultant.addScaled(Vector.scratch().widen(normal), push * cloth.unitMass);
    return;
  }
  const touch = known ? known : cloth.touches.add();
  touch.other = other;
  touch.serial = thing.serial;
  touch.piece = piece;
  touch.step = world.stepCount;
  touch.impulse = push * cloth.unitMass;
  touch.point.widen(point).add(cloth.origin).addScaled(touch.normal.widen(normal), -cloth.clearance);
  touch.resultant.setScaled(touch.normal, touch.impulse);
  touch.speed = known ? 0 : touch.normal.dot(velocityAtStart(thing)) - touch.normal.dot(velocityAtStart(cloth));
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
