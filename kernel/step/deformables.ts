// What each deformable does before and after a step's substeps.

import { copyRecord } from '../core/collections';
import { noise } from '../core/math/hash';
import { length, lengthSquared, minus, plus, plusScaled, scaled, unit, xyz, zero } from '../core/math/simd';
import { Vector } from '../core/math/vector';
import { confined, space } from '../core/plane';
import {
  IMPERFECTION,
  LARGEST_LOCAL_POSITION,
  LARGEST_LOCAL_STATE,
  LOAD_MEMORY,
  MOST_SETTLING_STEPS,
  RELIEVED_LOAD_MEMORY,
  SLEEP_SPEED,
  YARN_FRICTION,
} from '../core/tolerances';
import { wakeSurroundings } from '../detect/deformables';
import { sampleAir } from '../forces/aerodynamics';
import { tear } from '../solver/edges/tearing';
import { judgeOverlaps } from '../solver/surfaces/embedding';
import { dropMeshCaches } from '../solver/surfaces/mesh-cache';
import { measureEdges } from '../solver/surfaces/scenery';
import { commitTouches } from '../solver/surfaces/touches';
import { Deformable, meanVelocity } from '../state/deformables/deformable';
import { isHealing, restoreElements, saveElements } from '../state/deformables/elements';
import { sumAreas } from '../state/deformables/normals';
import { firmestPin, followJumps, heldAt } from '../state/deformables/pins';
import { rigid } from '../state/rigid-system';
import { world } from '../state/world';
import { substepRateOf, swingingRate } from './deformable-rate';
import { stop } from './deformable-substep';
import { measureEnergyBound } from './energy-limiter';
import { noteAwake } from './sleep';
import { timeStillness } from './stillness';

function saveDeformable(body: Deformable): void {
  copyRecord(body.savedRecord, body);
  memory.copy(changetype<usize>(body.savedVertices), changetype<usize>(body.vertices), body.stateSize);
  for (let i = 0; i < body.pins.count; i++) body.pins[i].save();
  if (body.elements) saveElements(body);
}

export function restoreDeformable(body: Deformable): void {
  if (!body.isStepping) return;
  copyRecord(body, body.savedRecord);
  body.surfaceTree.featurePairs.count = 0;
  body.surfaceTree.isFitted = false;
  body.surfaceTree.load = body.surfaceTree.likelyLoad = body.surfaceTree.impulse = body.surfaceTree.travelRate = 0;
  memory.copy(changetype<usize>(body.vertices), changetype<usize>(body.savedVertices), body.stateSize);
  for (let i = 0; i < body.pins.count; i++) body.pins[i].restore();
  if (body.elements) restoreElements(body);
}

export function beginStep(body: Deformable): void {
  const wasEdited = body.isDisturbed || body.isKnownAsleep;
  saveDeformable(body);
  body.isStepping = true;
  body.advancedTo = rigid.tickCount;
  if (body.isKnownAsleep || (wasEdited && body.pins.count === 0 && !body.isTouching)) catchUp(body);
  if (wasEdited) body.stillTime = 0;
  body.isDisturbed = false;
  if (!body.hasStarted && !body.elements) roughen(body);
  followJumps(body);
  if (body.isSettling) stop(body);
  body.substepRate = substepRateOf(body);
  body.swingingRate = swingingRate(body);
  sampleAir(body, world.time + world.timeStep / 2);
  body.outsideWork = wasEdited && body.hasStarted ? Infinity : 0;
  if (!body.hasStarted || (wasEdited && body.elements !== null)) measureEnergyBound(body);
  body.hasStarted = true;
  dropMeshCaches(body, false);
  if (world.bodies.count + world.particles.count > 0) measureEdges(body);
  body.surfaceTree.travelRate *= <f32>LOAD_MEMORY;
  body.surfaceTree.load *= LOAD_MEMORY;
  const isRelieved = body.surfaceTree.isPushed && !body.surfaceTree.isCatching;
  body.surfaceTree.likelyLoad *= isRelieved ? RELIEVED_LOAD_MEMORY : LOAD_MEMORY;
  body.surfaceTree.isCatching = false;
  body.surfaceTree.horizon = 0;
  if (wasEdited) body.surfaceTree.tangledFor = 0;
  if (wasEdited || body.isSettling || isHealing(body)) body.surfaceTree.isFitted = false;
  body.surfaceTree.isPushed = false;
}

/**
 * Brings the velocities up to the present, so that a change of forces acts from now and not from `lag` ago. On a body
 * that is held it takes half a substep of weight off the supports, so it must not happen there in every step.
 */
function catchUp(body: Deformable): void {
  body.drift.addScaled(body.acceleration, body.lag);
  body.lag = 0;
}

/** Moves each vertex a hair out of the cloth's plane, or off the rope's line. */
function roughen(body: Deformable): void {
  sumAreas(body);
  for (let i = 0; i < body.vertexCount; i++) {
    if (body.pinOf[i]) continue;
    const vertex = body.vertices[i];
    const aside = <f32>noise(i, 2);
    const offLine = f32x4(<f32>noise(i, 1), space.isPlanar ? aside : 0, aside, 0);
    const direction = body.isRope ? confined(offLine) : unit(body.areas[i]);
    const height = <f32>(noise(i, 0) * body.size) * IMPERFECTION;
    vertex.position = plusScaled(vertex.position, direction, height);
  }
}

/** Returns false if a vertex has overflowed. */
function endStep(body: Deformable): bool {
  const point = Vector.scratch();
  for (let i = 0; i < body.pins.count; i++) {
    const pin = body.pins[i];
    body.place(body.vertices[pin.vertex], heldAt(pin, point));
  }
  const drift = body.drift.narrow();
  let center = zero();
  let farthest = zero();
  let fastest = zero();
  for (let i = 0; i < body.vertexCount; i++) {
    const vertex = body.vertices[i];
    center = plus(center, vertex.position);
    farthest = f32x4.max(farthest, f32x4.abs(vertex.position));
    fastest = f32x4.max(fastest, f32x4.abs(plus(vertex.velocity, drift)));
  }
  center = xyz(scaled(center, 1 / <f32>body.vertexCount));
  const isNear = length(farthest) < LARGEST_LOCAL_POSITION && body.origin.length() < LARGEST_LOCAL_STATE;
  if (!(isNear && length(fastest) < LARGEST_LOCAL_STATE)) return false;
  followVertices(body, center);
  timeStillness(body, length(fastest));
  body.yarnDamping = yarnDamping(body, length(fastest));
  body.isSettling = body.isSettling && body.isUnsettled && ++body.settlingFor < MOST_SETTLING_STEPS;
  if (!body.isSettling) body.settlingFor = 0;
  return true;
}

/**
 * Yarns rub where a cloth bends, which is what stops the sway of a tablecloth's overhang. That is dry friction: it takes speed at
 * a steady rate. It acts only while three vertices lie still on scenery, so it leaves flight, swinging from pins and sliding alone.
 */
function yarnDamping(body: Deformable, fastest: f32): f64 {
  if (!body.isTouching || body.isRope || body.elements) return 0;
  const gravity = world.gravity.length();
  const slowest = SLEEP_SPEED * SLEEP_SPEED * gravity * body.size;
  const drift = body.drift.narrow();
  let still = 0;
  for (let i = 0; i < body.vertexCount && still < 3; i++)
    still += <i32>(!body.pinOf[i] && lengthSquared(plus(body.vertices[i].velocity, drift)) < slowest);
  return still < 3 ? 0 : min((YARN_FRICTION * gravity) / fastest, sqrt(gravity / body.size));
}

/** Moves the frame to the vertices once they have strayed from it, in position or in velocity. */
function followVertices(body: Deformable, middle: v128): void {
  const size = <f32>body.size;
  // A scrap that falls for ever must not take the frame from the part that hangs.
  const held = body.tearCount > 0 ? firmestPin(body) : null;
  const center = held ? xyz(held.position) : middle;
  const velocity = held ? held.velocity : meanVelocity(body);
  const isCentered = length(center) < size / 2;
  // Slow bodies get a frame at rest, in which a vertex at rest is exactly that.
  const isSlow = length(plus(velocity, body.drift.narrow())) < size;
  if (isCentered && isSlow && body.drift.lengthSquared() === 0) return;
  const shift = isCentered ? zero() : center;
  const boost = isSlow ? f32x4.neg(body.drift.narrow()) : velocity;
  const work = Vector.scratch();
  for (let i = 0; i < body.vertexCount; i++) {
    const vertex = body.vertices[i];
    vertex.position = minus(vertex.position, shift);
    vertex.velocity = minus(vertex.velocity, boost);
  }
  for (let i = 0; i < body.touches.count; i++)
    body.touches[i].pressureCenter = minus(body.touches[i].pressureCenter, shift);
  body.surfaceTree.isFitted = false;
  body.origin.add(work.widen(shift));
  if (isSlow) body.drift.clear();
  else body.drift.add(work.widen(boost));
}

export function beginDeformables(): void {
  const all = world.deformables;
  for (let i = 0; i < all.count; i++) if (!all[i].isAsleep && all[i].isKnownAsleep) wakeSurroundings(all[i]);
  for (let i = 0; i < all.count; i++) if (!all[i].isAsleep) beginStep(all[i]);
}

/** Returns false if a vertex has overflowed. */
export function endDeformables(): bool {
  const all = world.deformables;
  for (let i = 0; i < all.count; i++) if (all[i].isStepping && !endStep(all[i])) return false;
  return true;
}

/** What is left to do once the whole step has succeeded. */
export function commitDeformables(): void {
  for (let i = 0; i < world.deformables.count; i++) {
    if (world.deformables[i].isStepping) {
      noteAwake(world.deformables[i]);
      commitTouches(world.deformables[i]);
      judgeOverlaps(world.deformables[i]);
    }
    world.deformables[i].isStepping = false;
    tear(world.deformables[i]);
  }
}
