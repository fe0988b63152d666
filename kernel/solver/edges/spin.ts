import {
  allW,
  allX,
  allY,
  allZ,
  cross,
  dot,
  length,
  lengthSquared,
  minus,
  minusTimes,
  over,
  plus,
  plusScaled,
  plusTimes,
  scaled,
  splat,
  times,
  transform,
  unit,
  Vec3,
  Wide,
  xOf,
  yOf,
  zero,
  zOf,
} from '../../core/math/simd';
import { Factored } from '../../core/math/symmetric';
import { Vector } from '../../core/math/vector';
import { PINNED } from '../../core/tolerances';
import { Deformable, speedAlong } from '../../state/deformables/deformable';
import { Vertex } from '../../state/deformables/vertex';
import { world } from '../../state/world';

// An implicit step pulls along the edges as they will lie, not as they lie now, and that is a torque against any spin.
// So a spinning cloth is solved in a frame that turns with it. A material exerts no torque on itself, so what a cloth or a
// rope still loses is given back, about each axis that its pins leave free.

/** In radians a substep. A slower spin is left alone: it loses the square of this in each. */
const SLOWEST_SPIN: f32 = 2e-4;

/** A fall from the horizontal keeps ω²·size under this many times gravity. What is held and swings that slowly is left to come to rest. */
const FASTEST_SWING: f32 = 4;
/** The mass that a fixed vertex counts with, over the body's. */
const FIXED_MASS: f64 = 1e8;

/** A body's rigid rotation, in its frame and per unit mass. */
@unmanaged
class Spin {
  /** The centre of mass, or a fixed vertex. */
  center: Vec3;
  /** About that centre, once the rotation has been taken out. */
  momentum: Vec3;
  velocity: Vec3;
  /** The velocity that a unit arm along each axis gets. V8 would compute locals again for every vertex. */
  x: Vec3;
  y: Vec3;
  z: Vec3;
  @embed inertia: Factored;
}

const spin = scratch<Spin>();

/** With what is attached to it. A fixed vertex has none. */
function inertiaOf(vertex: Vertex): Wide {
  const inverse = allW(vertex.position);
  return v128.and(over(splat(1), inverse), f32x4.gt(inverse, splat(PINNED)));
}

function angularMomentumOf(body: Deformable): Vec3 {
  const vertices = body.vertices;
  const center = spin.center;
  let sum = zero();
  for (let i = 0, count = body.vertexCount; i < count; i++)
    sum = plusTimes(sum, cross(minus(vertices[i].position, center), vertices[i].velocity), inertiaOf(vertices[i]));
  return sum;
}

function velocityFor(momentum: Vec3): Vec3 {
  return spin.inertia.solve(Vector.scratch().widen(momentum)).narrow();
}

/** A soft body is only ever pushed as if it were free. */
function fixedVertex(body: Deformable, pin: i32): Vertex | null {
  const vertex = body.vertices[body.pins[pin].vertex];
  return vertex.inverseInertia <= PINNED && !body.elements ? vertex : null;
}

function measureSpin(body: Deformable): void {
  let pivot: Vertex | null = null;
  for (let i = 0; i < body.pins.count && !pivot; i++) pivot = fixedVertex(body, i);
  const origin = pivot ? pivot.position : zero();
  const drift = pivot ? pivot.velocity : zero();
  let mass = zero();
  let first = zero();
  let x = zero();
  let y = zero();
  let z = zero();
  let linear = zero();
  let angular = zero();
  const vertices = body.vertices;
  for (let i = 0, count = body.vertexCount; i < count; i++) {
    const inertia = inertiaOf(vertices[i]);
    const arm = minus(vertices[i].position, origin);
    const velocity = minus(vertices[i].velocity, drift);
    const moment = times(arm, inertia);
    mass = plus(mass, inertia);
    first = plus(first, moment);
    x = plusTimes(x, moment, allX(arm));
    y = plusTimes(y, moment, allY(arm));
    z = plusTimes(z, moment, allZ(arm));
    linear = plusTimes(linear, velocity, inertia);
    angular = plus(angular, cross(moment, velocity));
  }
  const center = pivot ? zero() : over(first, mass);
  spin.center = plus(origin, center);
  x = minusTimes(x, first, allX(center));
  y = minusTimes(y, first, allY(center));
  z = minusTimes(z, first, allZ(center));
  // The excess over the trace gives a straight rope some inertia about its own line.
  const trace = <f32>1.00001 * (xOf(x) + yOf(y) + zOf(z));
  const aboutX = Vector.scratch().widen(minus(f32x4(trace, 0, 0, 0), x));
  const aboutY = Vector.scratch().widen(minus(f32x4(0, trace, 0, 0), y));
  const aboutZ = Vector.scratch().widen(minus(f32x4(0, 0, trace, 0), z));
  for (let i = 0; i < body.pins.count; i++) {
    const fixed = fixedVertex(body, i);
    if (!fixed) continue;
    const arm = Vector.scratch()
      .widen(minus(fixed.position, origin))
      .scale(sqrt(FIXED_MASS * xOf(mass)));
    const square = arm.lengthSquared();
    aboutX.x += square;
    aboutY.y += square;
    aboutZ.z += square;
    aboutX.addScaled(arm, -arm.x);
    aboutY.addScaled(arm, -arm.y);
    aboutZ.addScaled(arm, -arm.z);
  }
  spin.inertia.factor(aboutX, aboutY, aboutZ);
  spin.velocity = velocityFor(minus(angular, cross(center, linear)));
}

/** Call before the material is solved. Returns whether the body spins, and so needs `restoreSpin` afterwards. */
export function takeSpin(body: Deformable, h: f32, isHeld: bool): bool {
  measureSpin(body);
  const gravity = world.gravity.narrow();
  const isSwing = isHeld && lengthSquared(spin.velocity) * <f32>body.size < FASTEST_SWING * length(gravity);
  const angle = h * (isSwing ? abs(dot(spin.velocity, unit(gravity))) : length(spin.velocity));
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
