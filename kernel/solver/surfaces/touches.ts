// What each deformable has touched in a step, for the listeners and for the contacts of bodies.

import { clearRecord, List } from '../../core/collections';
import { dot, minus, plusScaled, Vec3 } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { startVelocity } from '../../detect/bodies/touches';
import { Body, kineticEnergyOf } from '../../state/body';
import { Collider, ColliderKind } from '../../state/collider';
import { combine, combineAt } from '../../state/contact-rules';
import { Deformable } from '../../state/deformables/deformable';
import { Touch } from '../../state/deformables/touch';
import { Mass } from '../../state/mass';
import { set } from '../../state/solver-set';
import { EventKind, leastImpactSpeed, report, world } from '../../state/world';

/** Notes an impulse, in units of `unitMass`, at a point of the deformable's frame. */
export function noteTouch(cloth: Deformable, other: usize, piece: i32, point: Vec3, normal: Vec3, impulse: Vec3): void {
  const thing = changetype<Collider>(other);
  const isHeard = thing.kind === ColliderKind.Body || world.reportsTouches || world.reportsImpacts;
  if (!isHeard && !(cloth.elements !== null && combine(cloth, thing).restitution > 0)) return;
  const touch = touchWith(cloth, thing, piece, point, normal);
  const push = dot(impulse, normal) * cloth.unitMass;
  const work = Vector.scratch();
  touch.impulse += push;
  if (touch.rebound > 0 && push > 0) {
    touch.pressed += <f32>push;
    touch.pressureCenter = plusScaled(
      touch.pressureCenter,
      minus(point, touch.pressureCenter),
      <f32>push / touch.pressed,
    );
  }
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
  if (cloth.elements) noteArrival(touch, cloth, other, ownSpeed, otherSpeed);
  return touch;
}

/** What `rebound` needs to know of the start of a soft body's impact. The speeds are those at the start of the step. */
function noteArrival(touch: Touch, body: Deformable, other: Collider, ownSpeed: f64, otherSpeed: f64): void {
  const isDeformable = other.kind === ColliderKind.Deformable;
  const mass = changetype<Mass>(other);
  const soft = changetype<Deformable>(other);
  if (isDeformable && !soft.elements) return;
  touch.isShared = isDeformable || !mass.pinned;
  const fall = touch.normal.dot(world.gravity) * set.elapsed;
  let arrival = touch.speed - (isBraced(body) ? 0 : fall);
  let energy = body.mechanicalEnergy + (touch.isShared ? energyOfMasses() : 0);
  if (isDeformable) {
    arrival += isBraced(soft) ? 0 : fall;
    energy += soft.mechanicalEnergy;
  } else if (touch.isShared) {
    // Its proxy has yet to hand it the first impulse.
    arrival += touch.normal.dot(mass.velocity) - otherSpeed;
  } else {
    // In the frame of the other, whose work that takes in.
    energy -= body.mass * ownSpeed * otherSpeed;
  }
  const isBody = other.kind === ColliderKind.Body;
  const material = isBody ? combineAt(body, changetype<Body>(other), max(touch.piece, 0)) : combine(body, other);
  touch.rebound = touch.speed > 0 ? material.restitution * arrival : 0;
  touch.otherSpeed = otherSpeed;
  touch.energy = energy;
  touch.time = world.time + set.elapsed;
}

/** Whether scenery or a pin held it when the step began. */
function isBraced(body: Deformable): bool {
  return body.savedRecord.isTouching || body.pins.count > 0;
}

/** Of motion and in gravity, of all the set's bodies and particles: what one of them hands on to another is not lost. */
export function energyOfMasses(): f64 {
  return energyOfAll(changetype<List<Mass>>(set.bodies)) + energyOfAll(changetype<List<Mass>>(set.particles));
}

function energyOfAll(masses: List<Mass>): f64 {
  let sum: f64 = 0;
  for (let i = 0; i < masses.count; i++) {
    const mass = masses[i];
    if (!mass.pinned) sum += kineticEnergyOf(mass) - mass.mass * mass.gravityScale * world.gravity.dot(mass.position);
  }
  return sum;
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
