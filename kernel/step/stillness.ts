// One rule for every kind: a thing is at rest once it has kept within a small share of its size of one place, for a few times
// √(size / gravity). It goes by distance, so that jitter does not count.

import { length, minus, plusScaled, scaled, Vec3, zero } from '../core/math/simd';
import { Vector } from '../core/math/vector';
import {
  COASTING,
  DIED_DOWN,
  HEAP_DISTANCE,
  JITTER_DISTANCE,
  JITTER_SPEED,
  REST_DISTANCE,
  REST_TIME,
  SLEEP_SPEED,
} from '../core/tolerances';
import { attract } from '../forces/gravitation';
import { steepestPullOn } from '../forces/on-deformables';
import { Body } from '../state/body';
import { Collider, ColliderKind } from '../state/collider';
import { Deformable } from '../state/deformables/deformable';
import { ForceKind, hasForce } from '../state/force';
import { Island } from '../state/island';
import { Mass } from '../state/mass';
import { Particle } from '../state/particle';
import { world } from '../state/world';

/** What holds it in place, in m/s². On a spring or under an attractor that can vanish, and is then a size per second squared. */
function gravityOn(thing: Collider, acceleration: f64, size: f64, isTethered: bool): f64 {
  const gravity = max(acceleration, world.gravity.length());
  const isRestored = isTethered || hasForce(thing.forces, ForceKind.Attractor);
  return isRestored && world.gravity.lengthSquared() === 0 ? max(gravity, size) : gravity;
}

export function patienceFor(size: f64, gravity: f64): f32 {
  return <f32>max(gravity > 0 ? REST_TIME * sqrt(size / gravity) : 0, 10 * world.timeStep);
}

/**
 * After each step. `turn` is how far its turning has moved its surface in that step. Where nothing touches its island,
 * there is no friction to stop a small oscillation, so one counts as rest only once it has died down.
 */
function isMassAtRest(mass: Mass, size: f32, turn: Vec3, spinChange: f64, island: Island): bool {
  const touches = island.touches || island.firstContact !== null || !island.isCoupled || island.hasDeformables;
  const step = <f32>world.timeStep;
  const gravity = gravityOn(mass, mass.acceleration.length(), size, mass.linkCount > 0);
  const patience = patienceFor(size, gravity);
  const memory = <f32>1 - step / patience;
  const speed = <f32>mass.velocity.length() + length(turn) / step;
  mass.restShift = plusScaled(mass.position.narrowFrom(mass.savedPosition), mass.restShift, memory);
  mass.restTurn = plusScaled(turn, mass.restTurn, memory);
  mass.peakSpeed = max(mass.peakSpeed, speed);
  // Without gravity the slowest drift goes on for ever.
  let allowed = gravity > 0 ? REST_DISTANCE * size : 0;
  if (!touches) allowed = min(allowed, max(DIED_DOWN * mass.peakSpeed, <f32>(1e-7 * gravity) * patience) * patience);
  const isSlow = speed * patience <= allowed * (touches ? 10 : 1);
  // What nothing slows will not stop, however slow it is. On a deformable, or where joints strain against friction, such a steady speed is only creep.
  const change = mass.velocity.distanceTo(mass.savedVelocity) + spinChange;
  const mayCreep = island.hasDeformables || (island.hasJoints && island.touches);
  const coasts = !mayCreep && change < COASTING * speed && speed * patience > allowed * 0.01;
  const stays = isSlow && !coasts && length(mass.restShift) + length(mass.restTurn) <= allowed;
  if (!isSlow) mass.restShift = mass.restTurn = zero();
  mass.stillTime = stays ? mass.stillTime + step : 0;
  return mass.stillTime >= patience;
}

function gravityOnVertices(body: Deformable): f64 {
  const pull = Vector.scratch().clear();
  for (let i = 0; i < body.forces.count; i++) {
    const force = body.forces[i];
    if (force.kind === ForceKind.Attractor) attract(force, body.origin, pull, steepestPullOn(body), 1);
  }
  return gravityOn(body, pull.length(), body.size, body.pins.count > 0);
}

/** A fold that is pressed against a body can quiver for ever by a fraction of its thickness. That is no motion to wait for. */
function keepsPlace(body: Deformable): bool {
  let farthest = zero();
  for (let i = 0; i < body.vertexCount; i++) {
    if (body.stillTime === 0) body.stillPositions[i] = body.vertices[i].position;
    farthest = f32x4.max(farthest, f32x4.abs(minus(body.vertices[i].position, body.stillPositions[i])));
  }
  return (
    (body.surfaceTree.isEngaged && !body.elements ? HEAP_DISTANCE : JITTER_DISTANCE) * body.size > length(farthest)
  );
}

/** After each step, with the speed of its fastest vertex. */
export function timeStillness(body: Deformable, speed: f32): void {
  const slowest = SLEEP_SPEED * sqrt(body.size * gravityOnVertices(body));
  // Under a load, a vertex may have a steady velocity that each substep's depenetration cancels.
  const isSlow = body.surfaceTree.isPushed || slowest * (body.isTouching ? JITTER_SPEED : 1) >= speed;
  const isStill =
    world.sleep && !body.isSettling && !body.surfaceTree.tangles && isSlow && (keepsPlace(body) || speed <= slowest);
  body.stillTime = isStill ? body.stillTime + <f32>world.timeStep : 0;
}

/** After each step. */
export function isAtRest(thing: Collider, island: Island): bool {
  if (thing.kind === ColliderKind.Body) return isBodyAtRest(changetype<Body>(thing), island);
  if (thing.kind === ColliderKind.Particle) return isParticleAtRest(changetype<Particle>(thing), island);
  const body = changetype<Deformable>(thing);
  return body.stillTime >= patienceFor(body.size, gravityOnVertices(body));
}

function isBodyAtRest(body: Body, island: Island): bool {
  const reach = body.shape.reach;
  const turn = scaled(body.spin.narrow(), <f32>world.timeStep * reach);
  return isMassAtRest(body, reach, turn, body.spin.distanceTo(body.savedSpin) * reach, island);
}

/** A bare point has no size, and takes what it would fall in a step. */
function isParticleAtRest(particle: Particle, island: Island): bool {
  const fall = max(particle.acceleration.length(), world.gravity.length()) * world.timeStep * world.timeStep;
  const size = max(max(particle.radius, particle.linkLength), fall);
  // The vertex that is attached to it speaks for it.
  return particle.attachmentCount > 0 || isMassAtRest(particle, <f32>size, zero(), 0, island);
}
