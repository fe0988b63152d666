// Drives a character's body through a frame. On the ground it is given the velocity that takes it where the mover has planned,
// and its legs bear what gravity would add to that. The contact solver then has nothing to do, unless something else moves.

import { Rotation } from '../../core/math/rotation';
import {
  across,
  dot,
  length,
  lengthSquared,
  minus,
  negated,
  plus,
  plusScaled,
  scaled,
  Vec3,
  xyz,
  zero,
} from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { wake } from '../../detect/wake';
import { Body } from '../../state/body';
import { Character, LANDING_SPEED } from '../../state/character';
import { Collider } from '../../state/collider';
import { Deformable } from '../../state/deformables/deformable';
import { rigid, solverBodyOf } from '../../state/rigid-system';
import { EventKind, leastImpactSpeed, report, world } from '../../state/world';
import { renewContacts, resize, shiftCharacter, standUpright } from './capsule';
import { feetFrom, keepFoothold, takeFoothold } from './foothold';
import { findGround, ground, groundReach } from './ground';
import { mover } from './mover';
import { near, obstacles, SHEER } from './obstacles';
import { addWall, nearestAllowed, planes } from './planes';
import { FEELER_REACH } from './steps';

/** Before a frame's contacts are found. */
export function driveCharacter(character: Character, time: f32): void {
  const body = character.body;
  if (character.targetHeight !== character.height) resize(character);
  if (!body.isAwake && !isCarriedOff(body)) return;
  wake(body);
  standUpright(character);
  const walk = across(character.walk.narrow(), character.up.narrow());
  const velocity = body.velocity.narrow();
  const pace =
    max(length(walk), length(minus(velocity, character.carry.narrow()))) + length(character.blocked.narrow());
  gatherAround(character, pace * time);
  const isGrounded = findGround(character) && body.acceleration.dot(character.up) <= 0;
  const isWalking = lengthSquared(walk) > 0;
  // A jump that is cut short, or a second one, is no throw.
  const jolt = across(body.velocity.narrowFrom(character.lastVelocity), character.up.narrow());
  character.steers =
    isWalking || (character.steers && !isGrounded && length(jolt) <= LANDING_SPEED * character.launchSpeed);
  character.isWorking = character.steers;
  character.isGrounded = isGrounded;
  // Friction holds it still on what it can move, because only the contact solver knows how that will answer.
  setGrip(character, isGrounded && !isWalking && !isHeldByLegs(character) ? ground.target : null);
  if (isGrounded) stand(character, walk, time);
  else steer(character, walk, time);
  character.isTakingOff = false;
}

/** For the ground and its steps, within a distance that the character may go. */
export function gatherAround(character: Character, distance: f32): void {
  const radius = <f32>character.radius;
  near.gather(
    character,
    distance + FEELER_REACH * radius,
    <f32>character.stepHeight + groundReach(character) + distance * 2,
  );
}

/** A sleeper would be woken by its contacts, but too late to go along with its platform. */
function isCarriedOff(body: Body): bool {
  for (let i = 0; i < body.pairs.count && rigid.kinematics.count > 0; i++) {
    if (body.pairs[i].manifold !== null && body.pairs[i].other(body).isAwake) return true;
  }
  return false;
}

/** The force of a field or an attractor is not known beforehand, so the legs cannot answer it. */
function isHeldByLegs(character: Character): bool {
  return ground.isFirm && !character.body.hasCentralForce;
}

/** It has friction with one thing at most, so that it never clings to a wall. */
function setGrip(character: Character, target: Collider | null): void {
  const body = character.body;
  const up = near.up;
  const grip: f64 = target
    ? max(character.friction, (1.5 * length(across(ground.normal, up))) / dot(ground.normal, up))
    : 0;
  body.friction = target !== null && ground.body === null ? (grip * grip) / max(target.friction, 1e-6) : 0;
  for (let i = 0; i < body.pairs.count; i++) {
    const pair = body.pairs[i];
    const friction: f32 = changetype<Collider>(pair.other(body)) === target ? <f32>grip : 0;
    if (abs(friction - pair.friction) <= 0.1 * friction) continue;
    pair.friction = friction;
    pair.leeway = 0;
  }
}

/** The way from one velocity to another, no longer than a limit. */
function toward(from: Vec3, to: Vec3, most: f32): Vec3 {
  const change = minus(to, from);
  return length(change) > most ? scaled(change, most / length(change)) : change;
}

/** How much the walking velocity has been changed since it last stood. Its legs follow that at once. */
function takeCommand(character: Character, walk: Vec3): f32 {
  const change = length(minus(walk, character.lastWalk.narrow()));
  character.lastWalk.widen(walk);
  return change;
}

function steer(character: Character, walk: Vec3, time: f32): void {
  const body = character.body;
  const velocity = body.velocity.narrow();
  character.blocked.clear();
  character.fallSpeed = max(character.fallSpeed, -body.velocity.dot(character.up));
  let most: f32 = character.steers ? <f32>(character.airControl * world.gravity.length()) * time : 0;
  if (character.isTakingOff) most += takeCommand(character, walk);
  // Pressing against a steep slope would hold it up.
  planes.count = 0;
  for (let i = 0; i < obstacles.count; i++) {
    const obstacle = obstacles[i];
    if (obstacle.gap < near.touch && dot(obstacle.bound, near.up) > SHEER) addWall(xyz(obstacle.bound), zero());
  }
  const change = toward(across(minus(velocity, character.carry.narrow()), near.up), walk, most);
  if (most > 0) character.isWorking = true;
  body.velocity.add(Vector.scratch().widen(nearestAllowed(change)));
}

function stand(character: Character, walk: Vec3, time: f32): void {
  const body = character.body;
  const up = near.up;
  const support = ground.body;
  const normal = xyz(ground.normal);
  const isFirm = isHeldByLegs(character);
  const velocity = body.velocity.narrow();
  const belt = support ? support.slideAcross(normal) : zero();
  const carry = isFirm
    ? platformVelocity(changetype<Body>(support), time)
    : support
      ? minus(ground.velocity, belt)
      : changetype<Deformable>(ground.target).drift.narrow();
  // It keeps its feet however firm ground changes speed. Any other loss of pace is made up by friction, which is what
  // limits its push, and lets it be knocked back.
  const base = isFirm ? character.carry.narrow() : plus(carry, belt);
  const blocked = character.blocked.narrow();
  const pace = plus(across(minus(velocity, base), up), blocked);
  const load = character.fallSpeed + (isFirm || character.steers ? world.gravity.length() * time : 0);
  const most = takeCommand(character, walk) + <f32>(character.friction * load);
  character.carry.widen(plus(carry, belt));
  character.blocked.clear();
  character.fallSpeed = 0;
  character.support = support;
  character.isOnFirmGround = isFirm;
  character.groundPoint = ground.point;
  character.groundNormal = normal;
  character.groundPiece = ground.piece;
  if (!isFirm && most === 0) {
    takeFoothold(character);
    return;
  }

  const wanted = across(plus(plus(pace, toward(pace, walk, most)), belt), up);
  planCourse(character, wanted, time);
  character.blocked.widen(minus(wanted, across(character.course, up)));
  if (world.reportsImpacts) reportWall(body, velocity, blocked);
  let next = plus(carry, character.course);
  // A deformable is left to hold it up by itself.
  if (!support) next = plusScaled(next, up, dot(minus(velocity, carry), up));
  const change = minus(next, velocity);
  body.velocity.widen(next);
  character.rise = dot(next, up);
  if (length(change) * time > near.slack) character.isWorking = true;
  if (support !== null && support.mass * 2 >= body.mass) recoil(character, support, across(change, up));
  const pushes = isPushing(body, support);
  if (character.steers || isFirm)
    bear(character, support ? normal : up, !near.isWalkable(normal) || (isFirm && !pushes));
  if (pushes) spread(body, toward(zero(), across(change, up), <f32>(character.friction * load)), time);
}

/** The mover stops it before any contact can, so this stands for the impact. `blocked` is what walls took of its pace a frame ago. */
function reportWall(body: Body, velocity: Vec3, blocked: Vec3): void {
  const wall = mover.wall;
  if (!wall) return;
  const normal = mover.wallNormal;
  const speed = dot(normal, minus(wall.body.velocity.narrow(), velocity));
  if (speed <= leastImpactSpeed() || -dot(normal, blocked) > leastImpactSpeed()) return;
  const point = Vector.scratch().widen(mover.wallPoint).add(body.position);
  const event = report(EventKind.Impact, body, wall.body);
  event.describe(point, Vector.scratch().widen(normal), body.mass * speed, 0, wall.piece).speed = speed;
}

/** Sets its `course` and its `drop`. The slope under it gives it a velocity, and the rest of the way is a lift before the frame or a drop after it. */
function planCourse(character: Character, wanted: Vec3, time: f32): void {
  const up = near.up;
  const normal = ground.normal;
  // The contact solver looks a tick past the frame, and has to know by then that a body is to be stepped onto.
  if (near.hasLooseStep) mover.plan(scaled(wanted, time + <f32>rigid.tick));
  mover.plan(scaled(wanted, time));
  const level = scaled(across(mover.position, up), <f32>1 / time);
  let climb: f32 = mover.stands && near.isWalkable(normal) ? -dot(level, normal) / dot(normal, up) : 0;
  const lift = dot(mover.position, up) - climb * time;
  if (abs(lift) > near.slack) {
    // Where there is no headroom for that, it cuts the corner.
    const shift = lift > 0 ? slide(character, up, lift) : -near.cast(mover.position, up, -lift, near.core, near.radius);
    climb += (lift - shift) / time;
    character.drop = max<f32>(-shift, 0);
  }
  character.course = plusScaled(level, up, climb);
  if (lengthSquared(character.course) > 0) renewContacts(character.body);
}

/**
 * The mean velocity over a frame that keeps its feet over one point of a platform, and its round foot against that. The
 * velocity of the moment would spiral outwards.
 */
function platformVelocity(platform: Body, time: f32): Vec3 {
  const character = near.character;
  const turn = Rotation.scratch().set(0, 0, 0, 1).turn(platform.spin, time);
  const feet = feetFrom(character, platform.position);
  const ankle = Vector.scratch().setScaled(character.up, character.radius);
  const moved = turn.apply(feet, Vector.scratch()).narrowFrom(feet);
  const normal = turn.apply(Vector.scratch().widen(ground.normal), Vector.scratch()).narrow();
  const rise = dot(turn.apply(ankle, Vector.scratch()).narrowFrom(ankle), normal);
  return plusScaled(platform.velocity.narrow(), plusScaled(moved, normal, rise), <f32>1 / time);
}

/** Shares a change of pace with a dynamic body underfoot, as on a boat. A much lighter one would only be kicked away. */
function recoil(character: Character, support: Body, change: Vec3): void {
  const body = character.body;
  const direction = Vector.scratch().widen(change);
  const speed = direction.normalize();
  if (!support.isDynamic || speed === 0) return;
  const arm = Vector.scratch().widen(ground.point).add(body.position).subtract(support.position);
  const yielding = support.inverseMassAlong(arm, direction);
  const impulse = speed / (body.inverseMass + yielding);
  wake(support);
  support.push(arm, direction, -impulse);
  body.velocity.addScaled(direction, -impulse * yielding);
}

/** Shifts it as far as the obstacles allow, and returns how far that is. */
function slide(character: Character, direction: Vec3, most: f32): f32 {
  const distance = near.cast(zero(), direction, most, near.core, near.radius);
  shiftCharacter(character, scaled(direction, distance));
  return distance;
}

/** Turns a gain of velocity into a force through the frame. As a jerk it would inch along what is too heavy to push. */
function spread(body: Body, gain: Vec3, time: f32): void {
  const change = Vector.scratch().widen(gain);
  body.velocity.subtract(change);
  body.force.addScaled(change, body.mass / time);
  body.acceleration.addScaled(change, <f64>1 / time);
}

function isPushing(body: Body, support: Body | null): bool {
  for (let i = 0; i < body.pairs.count; i++) {
    const other = body.pairs[i].other(body);
    if (body.pairs[i].load > 0 && other.isDynamic && other !== support) return true;
  }
  return false;
}

/** Has the legs cancel the forces on it along the ground. They cancel the rest too unless its weight has something to do. */
function bear(character: Character, normal: Vec3, bearsAll: bool): void {
  const body = character.body;
  const direction = Vector.scratch().widen(normal);
  const left = bearsAll ? 0 : body.acceleration.dot(direction);
  body.force.setBlend(direction, left * body.mass, body.acceleration, -body.mass);
  body.acceleration.setScaled(direction, left);
}

/** After a frame, and before its energy is checked. */
export function finishCharacter(character: Character, time: f32): void {
  const body = character.body;
  if (!body.isAwake) return;
  const support = changetype<Body>(character.support);
  if (character.isWorking || character.drop > 0) solverBodyOf(body).isDriven = true;
  if (character.isOnFirmGround && body.velocity.dot(character.up) - character.rise > character.launchSpeed) {
    character.isGrounded = false;
  } else if (character.drop > 0) {
    near.gather(character, 0, character.drop);
    slide(character, negated(near.up), character.drop);
  }
  if (character.isOnFirmGround) reportGround(character, support, time);
  if (character.gripped) keepFoothold(character, time);
  body.acceleration.addScaled(body.force, -body.inverseMass);
  body.force.clear();
  character.lastVelocity.copy(body.velocity);
  character.support = character.stepped = null;
  character.isWorking = character.isOnFirmGround = false;
  character.gripped = null;
  character.course = zero();
  character.drop = 0;
}

/** The weight that the legs bore is reported as if a contact had. */
function reportGround(character: Character, support: Body, time: f32): void {
  const body = character.body;
  for (let i = 0; i < body.pairs.count; i++) {
    const pair = body.pairs[i];
    if (pair.other(body) !== support) continue;
    pair.impulse += max<f32>(<f32>body.force.dotNarrow(character.groundNormal) * time, 0);
    if (pair.hasPoint) continue;
    pair.pieceA = pair.a === body ? 0 : character.groundPiece;
    pair.pieceB = pair.a === body ? character.groundPiece : 0;
    pair.hasPoint = true;
    pair.point.widen(character.groundPoint).add(body.position);
    pair.normal = pair.a === body ? character.groundNormal : negated(character.groundNormal);
  }
}
