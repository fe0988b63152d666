import {
  allX,
  allY,
  allZ,
  cross,
  dot,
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
import { Deformable, speedAlong } from '../../state/deformables/deformable';

// An implicit step pulls along the edges as they will lie, not as they lie now, and that is a torque against any spin.
// So a cloth in free flight is solved in a frame that turns with it. A material exerts no torque on itself, so what a
// cloth or a rope still loses is given back.

/** In radians a substep. A slower spin is left alone: it loses the square of this in each. */
const SLOWEST_SPIN: f32 = 2e-4;

/** A body's rigid rotation, in its frame and per unit mass. */
@unmanaged
class Spin {
  center: Vec3;
  /** About the frame's origin, once the rotation has been taken out. */
  momentum: Vec3;
  velocity: Vec3;
  /** The velocity that a unit arm along each axis gets. V8 would compute locals again for every vertex. */
  x: Vec3;
  y: Vec3;
  z: Vec3;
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

function measureSpin(body: Deformable): void {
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

  spin.velocity = velocityFor(minus(angular, cross(spin.center, linear)));
}

/** Call before the material is solved. Returns whether the body spins, and so needs `restoreSpin` afterwards. */
export function takeSpin(body: Deformable, h: f32): bool {
  measureSpin(body);
  const angle = h * length(spin.velocity);
  if (!(angle > SLOWEST_SPIN && angle < 1)) return false;
  // A rope's contacts are part of its solve, and need its true velocities.
  if (body.isRope) spin.velocity = zero();
  turn(body, -1, h, zero());
  spin.momentum = angularMomentumOf(body);
  return true;
}

export function restoreSpin(body: Deformable, h: f32): void {
  turn(body, 1, h, body.isTouching ? zero() : velocityFor(minus(spin.momentum, angularMomentumOf(body))));
}

/** Adds or removes the velocities along the chords of a substep's rotation, and adds a further angular velocity. */
function turn(body: Deformable, sign: f32, h: f32, further: Vec3): void {
  const vertices = body.vertices;
  const center = spin.center;
  spin.x = velocityAt(f32x4(1, 0, 0, 0), sign, h, further);
  spin.y = velocityAt(f32x4(0, 1, 0, 0), sign, h, further);
  spin.z = velocityAt(f32x4(0, 0, 1, 0), sign, h, further);
  for (let i = 0, count = body.vertexCount; i < count; i++)
    vertices[i].push(transform(spin.x, spin.y, spin.z, minus(vertices[i].position, center)));
}

function velocityAt(arm: Vec3, sign: f32, h: f32, further: Vec3): Vec3 {
  const midway = plusScaled(arm, cross(spin.velocity, arm), h / 2);
  return plusScaled(cross(further, arm), cross(spin.velocity, midway), sign);
}

/** Pushes a body as if it were rigid, at a point of the world. Returns that point's speed along the direction afterwards. */
export function pushRigidly(body: Deformable, point: Vector, direction: Vector, impulse: f64): f64 {
  measureSpin(body);
  const lever = cross(minus(point.narrowFrom(body.origin), spin.center), direction.narrow());
  const further = velocityFor(scaled(lever, <f32>(impulse / body.unitMass)));
  turn(body, 0, 0, further);
  body.drift.addScaled(direction, impulse / body.mass);
  return speedAlong(body, direction) + dot(lever, plus(spin.velocity, further));
}
