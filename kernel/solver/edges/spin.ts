import {
  allX,
  allY,
  allZ,
  cross,
  length,
  minus,
  minusTimes,
  plus,
  plusScaled,
  plusTimes,
  scaled,
  transform,
  Vec3,
  xOf,
  yOf,
  zero,
  zOf,
} from '../../core/math/simd';
import { Factored } from '../../core/math/symmetric';
import { Vector } from '../../core/math/vector';
import { Deformable } from '../../state/deformables/deformable';

// An implicit step pulls along the edges as they will lie, not as they lie now, and that is a torque against any spin.
// So a cloth in free flight is solved in a frame that turns with it. A material exerts no torque on itself, so what a
// cloth or a rope still loses is given back.

/** In radians a substep. A slower spin is left alone: it loses the square of this in each. */
const SLOWEST_SPIN: f32 = 2e-4;

/** A body's rigid rotation, in its frame and per unit mass. */
@unmanaged
class Spin {
  center: Vec3;
  /** About the frame's origin. */
  momentum: Vec3;
  velocity: Vec3;
  @embed inertia: Factored;
}

const spin = scratch<Spin>();

function angularMomentumOf(body: Deformable): Vec3 {
  const vertices = body.vertices;
  const masses = body.masses;
  let sum = zero();
  for (let i = 0, count = body.vertexCount; i < count; i++)
    sum = plusScaled(sum, cross(vertices[i].position, vertices[i].velocity), masses[i]);
  return sum;
}

function velocityFor(momentum: Vec3): Vec3 {
  return spin.inertia.solve(Vector.scratch().widen(momentum)).narrow();
}

/** Call before the material is solved. Returns whether the body spins, and so needs `restoreSpin` afterwards. */
export function takeSpin(body: Deformable, h: f32): bool {
  let center = zero();
  let x = zero();
  let y = zero();
  let z = zero();
  let linear = zero();
  let angular = zero();
  const vertices = body.vertices;
  const masses = body.masses;
  const count = body.vertexCount;
  for (let i = 0; i < count; i++) {
    const position = vertices[i].position;
    const moment = scaled(position, masses[i]);
    center = plus(center, moment);
    x = plusTimes(x, moment, allX(position));
    y = plusTimes(y, moment, allY(position));
    z = plusTimes(z, moment, allZ(position));
    linear = plusScaled(linear, vertices[i].velocity, masses[i]);
    angular = plus(angular, cross(moment, vertices[i].velocity));
  }
  spin.center = scaled(center, 1 / <f32>count);
  x = minusTimes(x, center, allX(spin.center));
  y = minusTimes(y, center, allY(spin.center));
  z = minusTimes(z, center, allZ(spin.center));
  // The excess over the trace gives a straight rope some inertia about its own line.
  const trace = <f32>1.00001 * (xOf(x) + yOf(y) + zOf(z));
  spin.inertia.factor(
    Vector.scratch().widen(minus(f32x4(trace, 0, 0, 0), x)),
    Vector.scratch().widen(minus(f32x4(0, trace, 0, 0), y)),
    Vector.scratch().widen(minus(f32x4(0, 0, trace, 0), z)),
  );
  spin.momentum = angular;
  spin.velocity = velocityFor(minus(angular, cross(spin.center, linear)));
  const angle = h * length(spin.velocity);
  if (!(angle > SLOWEST_SPIN && angle < 1)) return false;
  // A rope's contacts are part of its solve, and need its true velocities.
  if (!body.isRope) turn(body, spin.velocity, -1, h / 2);
  return true;
}

export function restoreSpin(body: Deformable, h: f32): void {
  if (!body.isRope) turn(body, spin.velocity, 1, h / 2);
  if (!body.isTouching) turn(body, velocityFor(minus(spin.momentum, angularMomentumOf(body))), 1, 0);
}

/** Adds or removes the velocities that a rotation has after a time. After half a substep they lie along its chords. */
function turn(body: Deformable, angularVelocity: Vec3, sign: f32, time: f32): void {
  const vertices = body.vertices;
  const center = spin.center;
  const x = turning(angularVelocity, f32x4(sign, 0, 0, 0), time);
  const y = turning(angularVelocity, f32x4(0, sign, 0, 0), time);
  const z = turning(angularVelocity, f32x4(0, 0, sign, 0), time);
  for (let i = 0, count = body.vertexCount; i < count; i++)
    vertices[i].push(transform(x, y, z, minus(vertices[i].position, center)));
}

function turning(angularVelocity: Vec3, arm: Vec3, time: f32): Vec3 {
  return cross(angularVelocity, plusScaled(arm, cross(angularVelocity, arm), time));
}
