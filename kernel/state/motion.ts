// How one body moves between impulses.

import { List } from '../core/collections';
import { Rotation } from '../core/math/rotation';
import {
  across,
  cross,
  dot,
  length,
  lengthSquared,
  minus,
  plus,
  plusScaled,
  plusTimes,
  scaled,
  times,
  unit,
  Vec3,
  withW,
  yzx,
  zero,
} from '../core/math/simd';
import { Vector } from '../core/math/vector';
import { STRAY_TURN, TUMBLE_PHASE } from '../core/tolerances';
import { Body } from './body';
import { holdAxes, worldAxis } from './locks';
import { Mass } from './mass';
import { rigid, solverBodyOf } from './rigid-system';
import { SolverBody } from './solver-body';

const MOST_TUMBLE_STEPS: f64 = 256;
/** Two unit vectors whose sum has less than this square have no one shortest turn between them. */
const OPPOSITE: f32 = 1e-3;

/**
 * Turns a rotation on as the free body would, and gives the spin that it ends with. The motion splits into a turn about
 * the angular momentum and turns about the axes A and C, each of which is exact (Dullweber, Leimkuhler and McLachlan
 * 1997). So angular momentum is kept, energy does not drift, and a symmetric top is exact at any speed.
 */
export function spinFreely(body: Body, time: f64, rotation: Rotation, spin: Vector): void {
  if (!body.isAnisotropic || popcnt(body.rotationLocks) === 2) {
    rotation.turn(spin.copy(body.spin), time);
    return;
  }
  if (body.rotationLocks !== 0) {
    spinUnderLock(body, time, rotation, spin);
    return;
  }
  const momentum = body.momentumFrom(body.spin, Vector.scratch());
  const axisA = Vector.scratch().copy(body.axisA);
  const axisC = Vector.scratch().copy(body.axisC);
  if (body.excessC === 0) {
    rotation.turn(axisA, time * body.excessA * axisA.dot(momentum));
  } else {
    const rate = max(body.spin.length(), sqrt(momentum.lengthSquared() * abs(body.excessA * body.excessC)));
    const count = min(1 + floor((abs(time) * rate) / TUMBLE_PHASE), MOST_TUMBLE_STEPS);
    const h = time / count;
    for (let i = 0; i < count; i++) {
      rotation.turn(axisA, (h / 2) * body.excessA * axisA.dot(momentum));
      rotation.turn(rotation.apply(body.ownAxisC, axisC), h * body.excessC * axisC.dot(momentum));
      rotation.turn(rotation.apply(body.ownAxisA, axisA), (h / 2) * body.excessA * axisA.dot(momentum));
    }
  }
  rotation.turn(momentum, time * body.inverseMoment);
  rotation.apply(body.ownAxisA, axisA);
  rotation.apply(body.ownAxisC, axisC);
  spin.setBlend(momentum, body.inverseMoment, axisA, body.excessA * axisA.dot(momentum));
  spin.addScaled(axisC, body.excessC * axisC.dot(momentum));
}

/**
 * The same with one axis locked. The lock's torque is about that axis, so the angular momentum about the other two is kept.
 * The implicit midpoint rule is symmetric in time, so energy does not drift.
 */
function spinUnderLock(body: Body, time: f64, rotation: Rotation, spin: Vector): void {
  const momentum = body.momentumFrom(spin.copy(body.spin), Vector.scratch());
  const midway = Rotation.scratch();
  const skew = max(body.excessC / body.inverseMoment, 1);
  const count = min(1 + floor((abs(time) * spin.length() * sqrt(skew)) / TUMBLE_PHASE), MOST_TUMBLE_STEPS);
  const h = time / count;
  for (let i = 0; i < count; i++) {
    for (let k = 0; k < 3; k++) spinAboutFreeAxes(body, midway.copy(rotation).turn(spin, h / 2), momentum, spin);
    rotation.turn(spin, h);
  }
  spinAboutFreeAxes(body, rotation, momentum, spin);
}

/** The spin about the two free axes that has this angular momentum about them, by Cramer's rule. */
function spinAboutFreeAxes(body: Body, rotation: Rotation, momentum: Vector, out: Vector): void {
  const locked = ctz(body.rotationLocks);
  const u = worldAxis(locked + 1, Vector.scratch());
  const v = worldAxis(locked + 2, Vector.scratch());
  const uu = u.dot(body.momentumAt(rotation, u, out));
  const uv = v.dot(out);
  const vv = v.dot(body.momentumAt(rotation, v, out));
  out.setBlend(u, vv * u.dot(momentum) - uv * v.dot(momentum), v, uu * v.dot(momentum) - uv * u.dot(momentum));
  out.scale(1 / (uu * vv - uv * uv));
}

/** Moves a body on at its present velocities, or with a negative time back. */
export function drift(body: Body, solverBody: SolverBody, time: f64): void {
  body.holdLocks();
  solverBody.shift = plusScaled(solverBody.shift, body.velocity.narrow(), <f32>time);
  solverBody.turn = plusScaled(solverBody.turn, solverSpin(body, solverBody, time), <f32>time);
  body.position.addScaled(body.velocity, time);
  if (solverBody.isSpinHeld) spinThroughImpact(body, solverBody, time);
  else spinFreely(body, time, body.rotation, body.spin);
  body.orient();
  const articulation = body.articulation;
  if (!articulation) return;
  articulation.isMeasured = false;
  if (!body.isAnisotropic || !articulation.isSoft) return;
  // Only contacts need the inertia to stay as it was.
  if (!solverBody.hasContacts) takeInertia(body);
  const axis = body.axisA.narrow();
  const halfway = lengthSquared(plus(solverBody.axis, axis));
  solverBody.swing = scaled(cross(solverBody.axis, axis), halfway < OPPOSITE ? 0 : 4 / halfway);
}

/** Turns it steadily before its last impact, and freely after. */
function spinThroughImpact(body: Body, solverBody: SolverBody, time: f64): void {
  const until: f64 = solverBody.untilImpact;
  const steady = max(until, 0) - max(until - time, 0);
  solverBody.untilImpact = <f32>(until - time);
  if (time < 0) spinFreely(body, time - steady, body.rotation, body.spin);
  body.rotation.turn(body.spin, steady);
  if (time < 0) return;
  body.orient();
  spinFreely(body, time - steady, body.rotation, body.spin);
}

/** The same along the parabola that it is expected to follow. */
export function fly(body: Body, time: f64): void {
  const half = body.isSupported ? 0 : time / 2;
  body.velocity.addScaled(body.acceleration, half);
  drift(body, solverBodyOf(body), time);
  body.velocity.addScaled(body.acceleration, half);
}

/**
 * From an impact to the start of the tick, along a path that is never really taken. Contacts and sensors extrapolate from
 * there with a steady spin, so a body that would tumble far on the way has its spin held, and they find it as it was struck.
 */
export function flyBack(body: Body, time: f64): void {
  const solverBody = solverBodyOf(body);
  const isFree = body.articulation === null && body.linkCount === 0;
  solverBody.isSpinHeld = isFree && body.isAnisotropic && body.spin.length() * time > STRAY_TURN;
  solverBody.untilImpact = 0;
  fly(body, -time);
}

/** Moves a body as an impulse at the end of an arm would in a unit of time, and leaves its velocities alone. */
export function displace(body: Body, arm: Vector, impulse: Vector, factor: f64): void {
  if (!body.isDynamic) return;
  const solverBody = solverBodyOf(body);
  const turn = Vector.scratch().setCross(arm, impulse);
  body.spinFrom(turn, turn).scale(factor);
  const push = holdAxes(body.positionLocks, Vector.scratch().copy(impulse));
  body.position.addScaled(push, factor * body.inverseMass);
  reorient(body, turn);
  solverBody.shift = plusScaled(solverBody.shift, push.narrow(), <f32>(factor * body.inverseMass));
  solverBody.turn = plus(solverBody.turn, turn.narrow());
}

/** Turns a body with its spin, so that its energy stays as it is. */
export function reorient(body: Body, turn: Vector): void {
  const change = Rotation.scratch().set(0, 0, 0, 1).turn(turn, 1);
  body.rotation.turn(turn, 1);
  if (body.isAnisotropic) holdAxes(body.rotationLocks, change.apply(body.spin, body.spin));
  body.orient();
  const articulation = body.articulation;
  if (articulation) articulation.isMeasured = false;
}

/** The shortest turn that takes one unit vector to another, as two reflections, applied to a third. */
function swing(from: Vec3, to: Vec3, vector: Vec3): Vec3 {
  const halfway = plus(from, to);
  const square = dot(halfway, halfway);
  if (square < OPPOSITE) return vector;
  return plusScaled(plusScaled(vector, halfway, (dot(halfway, vector) * -2) / square), to, dot(from, vector) * 2);
}

// The solver keeps the inertia that a body had. A spin about what was a rod's axis would, once the rod has turned, be a
// spin across it with far more energy; so spins swing with the axis on their way in and out.

export function toSolver(body: Body, solverBody: SolverBody, spin: Vec3): Vec3 {
  return body.isAnisotropic ? swing(body.axisA.narrow(), solverBody.axis, spin) : spin;
}

/**
 * Its spin for the solver. Soft joints take that to say how it will turn in a drift of some time, so for them it is the mean over the
 * drift by Euler's equations. Otherwise a limb that whirls about its length would seem to swing askew, and its joint would drive it.
 */
export function solverSpin(body: Body, solverBody: SolverBody, time: f64): Vec3 {
  const spin = body.spin.narrow();
  if (!body.isAnisotropic) return spin;
  const articulation = body.articulation;
  if (time === 0 || articulation === null || !articulation.isSoft) return toSolver(body, solverBody, spin);
  const change = body.momentumFrom(body.spin, Vector.scratch());
  body.spinFrom(change.setCross(change, body.spin), change);
  return toSolver(body, solverBody, plusScaled(spin, change.narrow(), <f32>time / 2));
}

export function fromSolver(body: Body, solverBody: SolverBody, spin: Vec3): Vec3 {
  return body.isAnisotropic ? swing(solverBody.axis, body.axisA.narrow(), spin) : spin;
}

/** Gives the solver body the inertia that the body has now. @inline */
export function takeInertia(body: Body): void {
  const solverBody = solverBodyOf(body);
  const even = <f32>body.inverseMoment;

  let x = f32x4(even, 0, 0, 0);
  let yz = f32x4(even, 0, even, 0);
  if (body.isAnisotropic) {
    const column = Vector.scratch();
    x = body.spinFrom(column.set(1, 0, 0), column).narrow();
    const zz = body.spinFrom(column.set(0, 0, 1), column).z;
    body.spinFrom(column.set(0, 1, 0), column);
    yz = column.set(column.y, column.z, zz).narrow();
    solverBody.axis = body.axisA.narrow();
  }
  solverBody.inverseInertiaX = withW(x, <f32>body.inverseMass);
  solverBody.inverseInertiaYZ = yz;
  solverBody.swing = zero();
}

/** Takes the body's inertia and velocities as those that its contacts are found for. */
export function plan(body: Body): void {
  const solverBody = solverBodyOf(body);
  takeInertia(body);
  solverBody.velocity = solverBody.plannedVelocity = body.velocity.narrow();
  solverBody.spin = solverBody.plannedSpin = body.spin.narrow();
  solverBody.plannedTurn = solverBody.turn;
  solverBody.plannedIn = rigid.tickCount;
  body.isReplanned = true;
  body.course = withW(solverBody.velocity, sweepSize(body, solverBody.spin));
}

/** Of a spin or a turn, the part that moves the body's surface, times the radius that holds that surface. */
export function sweepOf(body: Body, spin: Vec3): Vec3 {
  const shape = body.shape;
  if (shape.isBall || dot(spin, spin) === 0) return zero();
  if (!shape.isRound) return scaled(spin, shape.isLong ? radiusAbout(body, spin) : min<f32>(shape.reach, 1e15));
  const axis = Vector.scratch().set(0, 1, 0);
  return scaled(across(spin, body.rotation.apply(axis, axis).narrow()), shape.reach);
}

/** No point of the body is further than this from an axis through its centre. About its length, that is far less than its reach. */
function radiusAbout(body: Body, axis: Vec3): f32 {
  const shape = body.shape;
  const work = Vector.scratch().widen(axis);
  const along = f32x4.abs(unit(body.rotation.undo(work, work).narrow()));
  const corner = plus(f32x4.abs(shape.middle), shape.half);
  // The largest that each component of axis × corner can be.
  return min(length(plusTimes(times(along, yzx(corner)), yzx(along), corner)), shape.reach);
}

export function sweepSize(body: Body, spin: Vec3): f32 {
  return length(sweepOf(body, spin));
}

/** Puts kinematic bodies where they are at a time into the step. */
export function placeKinematics(bodies: List<Body>, time: f64): void {
  for (let i = 0; i < bodies.count; i++) {
    const body = bodies[i];
    const solverBody = solverBodyOf(body);
    body.position.setBlend(body.savedPosition, 1, body.velocity, time);
    body.rotation.copy(body.savedRotation).turn(body.spin, time);
    solverBody.shift = scaled(solverBody.velocity, <f32>(time - rigid.frameStart));
    solverBody.turn = scaled(solverBody.spin, <f32>(time - rigid.frameStart));
  }
}

/** How far off its planned path the body would be after a time. */
export function deviation(body: Body, time: f64): f32 {
  const solverBody = solverBodyOf(body);
  const turning = sweepSize(body, minus(body.spin.narrow(), solverBody.plannedSpin));
  return (length(minus(body.velocity.narrow(), solverBody.plannedVelocity)) + turning) * <f32>time;
}

/** How far from its centre a mass of this radius can get in a time, even if something strikes it. */
export function reachOf(mass: Mass, radius: f64, time: f64): f32 {
  return <f32>(radius + (2 * mass.velocity.length() + mass.acceleration.length() * time) * time);
}
