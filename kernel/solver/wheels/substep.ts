// The wheels' part of a substep. Their forces are soft constraints, solved once before the drift, four wheels to a vector. Each
// half kick has the last forces as its warm start. The wheels push at once and not in turn, so that none has the last word
// and a symmetric vehicle runs straight. Each therefore counts on only its share of the chassis's inertia (mass splitting).

import { Frame } from '../../core/math/frame';
import {
  firsts,
  fourths,
  minus,
  negated,
  over,
  plus,
  plusScaled,
  plusTimes,
  positive,
  seconds,
  splat,
  sumOfLanes,
  thirds,
  times,
  Wide,
  xOf,
  xyz,
  yOf,
  zero,
  zOf,
} from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { inverses, WideVector } from '../../core/math/wide';
import { laneAt, Vehicle, vehicleOf, WheelBatch } from '../../state/vehicle';
import { ConstraintGraph } from '../contacts/graph';
import { STEEPEST } from './cast';
import { solveSuspension } from './suspension';
import { deflectTyres, solveTyres } from './tyres';

/** The chassis's axes, and how far it has gone since the casts. */
export function poseOf(vehicle: Vehicle): Frame {
  const pose = scratch<Frame>();
  pose.setRotation(vehicle.chassis.rotation);
  pose.origin = vehicle.chassis.position.narrowFrom(vehicle.origin);
  return pose;
}

/** Sets `compression` and `secant`, and `arm` to the hub at full droop. Returns the compression, negative above the ground. */
export function compress(batch: WheelBatch, pose: Frame): Wide {
  const work = WideVector.scratch();
  const normal = batch.normal;
  const hub = batch.hub;
  const arm = batch.arm.setScaled(work.fill(pose.x), hub.x).addScaled(work.fill(pose.z), hub.z);
  arm.addScaled(work.fill(pose.y), hub.y);
  batch.secant = over(splat(1), f32x4.pmax(normal.dot(work), splat(STEEPEST)));
  const depth = minus(batch.height, normal.dot(work.fill(pose.origin).add(arm)));
  // Deeper than this, the ground is the chassis's to meet.
  const compression = f32x4.pmin(times(depth, batch.secant), plus(batch.length, batch.radius));
  batch.compression = positive(compression);
  return compression;
}

/** Finds each wheel's point of contact and axes, and its ground's velocity there. */
export function measureWheels(vehicle: Vehicle, h: f64): void {
  const pose = poseOf(vehicle);
  const work = WideVector.scratch();
  let roll = zero();
  for (let i = 0; i < vehicle.batchCount; i++) {
    const batch = vehicle.batches[i];
    const normal = batch.normal;
    const forward = batch.forward;
    compress(batch, pose);
    batch.arm.addScaled(work.fill(pose.y), batch.compression).addScaled(normal, negated(batch.radius));
    batch.axle.setScaled(work.fill(pose.x), batch.cosine).addScaled(work.fill(pose.z), negated(batch.sine));
    forward.setCross(batch.axle, normal);
    batch.side.setCross(normal, forward.setScaled(forward, inverses(f32x4.sqrt(forward.dot(forward)))));
    roll = plusTimes(roll, batch.rollLever, f32x4.pmin(batch.compression, batch.length));
  }
  vehicle.roll = sumOfLanes(roll);
  if (!vehicle.hasMovingGround) return;
  const chassis = vehicle.chassis;
  for (let i = 0; i < vehicle.wheelCount; i++) {
    const wheel = vehicle.wheels[i];
    const ground = wheel.ground;
    if (ground === null) continue;
    // The arm is that of the middle of the substep, or a vehicle would creep outwards on a turntable.
    const arm = wheel.groundArm.setDifference(chassis.velocity, ground.velocity).scale(h / 2);
    arm
      .add(chassis.position)
      .subtract(ground.position)
      .add(Vector.scratch().widen(vehicle.batches[i >> 2].arm.lane(i & 3)));
  }
  measureGround(vehicle);
}

function measureGround(vehicle: Vehicle): void {
  for (let i = 0; i < vehicle.wheelCount; i++) {
    const wheel = vehicle.wheels[i];
    const ground = wheel.ground;
    if (ground === null) continue;
    const velocity = plus(
      ground.velocityAt(wheel.groundArm, Vector.scratch()).narrow(),
      ground.slideAcross(xyz(wheel.plane)),
    );
    const lane = laneAt(vehicle, i) + offsetof<WheelBatch>('groundVelocity__x');
    store<f32>(lane, xOf(velocity));
    store<f32>(lane, yOf(velocity), 16);
    store<f32>(lane, zOf(velocity), 32);
  }
}

/** Of the chassis's points that are at the contacts. */
export function velocityOverGround(vehicle: Vehicle, batch: WheelBatch): WideVector {
  const work = WideVector.scratch();
  const velocity = WideVector.scratch().setCross(work.fill(vehicle.chassis.spin.narrow()), batch.arm);
  return velocity.add(work.setDifference(work.fill(vehicle.chassis.velocity.narrow()), batch.groundVelocity));
}

/** @inline */
function totalOf(vectors: WideVector, out: Vector): Vector {
  const x = vectors.x;
  const y = vectors.y;
  const z = vectors.z;
  // The lanes are added in pairs, so that the sideways forces of a left and a right wheel cancel exactly.
  const pair = plus(firsts(x, y, z, zero()), seconds(x, y, z, zero()));
  return out.widen(plus(pair, plus(thirds(x, y, z, zero()), fourths(x, y, z, zero()))));
}

function sumForces(vehicle: Vehicle): void {
  const force = WideVector.scratch().clear();
  const torque = WideVector.scratch().clear();
  for (let i = 0; i < vehicle.batchCount; i++) {
    const batch = vehicle.batches[i];
    const own = batch.force.setScaled(batch.normal, batch.load);
    force.add(own.addScaled(batch.forward, batch.forwardForce).addScaled(batch.side, batch.sideForce));
    torque.add(WideVector.scratch().setCross(batch.arm, own)).addScaled(batch.axle, negated(batch.spinTorque));
  }
  const turning = totalOf(torque, vehicle.spinAcceleration).scale(vehicle.chassis.mass);
  vehicle.chassis.spinFrom(turning, turning);
  totalOf(force, vehicle.acceleration);
  vehicle.isStale = false;
}

/** Lets the forces that were last summed act for a time, on the chassis and on the ground. */
export function pushWheels(vehicle: Vehicle, time: f64): void {
  const chassis = vehicle.chassis;
  chassis.velocity.addScaled(vehicle.acceleration, time);
  chassis.spin.addScaled(vehicle.spinAcceleration, time);
  chassis.holdLocks();
  for (let i = 0; vehicle.hasMovingGround && i < vehicle.wheelCount; i++) {
    const wheel = vehicle.wheels[i];
    const ground = wheel.ground;
    if (ground)
      ground.push(
        wheel.groundArm,
        Vector.scratch().widen(vehicle.batches[i >> 2].force.lane(i & 3)),
        -time * chassis.mass,
      );
  }
}

/** With the first half kick. */
export function kickWheels(vehicle: Vehicle, h: f64): void {
  measureWheels(vehicle, h);
  if (vehicle.isStale) sumForces(vehicle);
  pushWheels(vehicle, h / 2);
}

export function solveWheels(vehicle: Vehicle, h: f64): void {
  const spin = WideVector.scratch().fill(vehicle.chassis.spin.narrow());
  if (vehicle.hasMovingGround) measureGround(vehicle);
  for (let i = 0; i < vehicle.batchCount; i++) {
    const batch = vehicle.batches[i];
    const velocity = velocityOverGround(vehicle, batch);
    solveSuspension(vehicle, batch, velocity.dot(batch.normal), <f32>h);
    solveTyres(batch, velocity.dot(batch.forward), velocity.dot(batch.side), spin.dot(batch.axle), <f32>h);
  }
  pushWheels(vehicle, -h);
  sumForces(vehicle);
  pushWheels(vehicle, h);
}

/** After the drift, while the bodies have the velocities that they drifted at. */
export function rollWheels(vehicle: Vehicle, h: f64): void {
  if (vehicle.hasMovingGround) measureGround(vehicle);
  for (let i = 0; i < vehicle.batchCount; i++) {
    const batch = vehicle.batches[i];
    const velocity = velocityOverGround(vehicle, batch);
    deflectTyres(batch, velocity.dot(batch.forward), velocity.dot(batch.side), <f32>h);
    batch.height = plusScaled(batch.height, plus(batch.rise, batch.normal.dot(batch.groundVelocity)), <f32>h);
    batch.angle = plusScaled(batch.angle, batch.spin, <f32>h);
  }
}

/** The points of a substep at which the wheels act, in order. */
export enum WheelStage {
  Kick,
  Solve,
  Roll,
  KickAgain,
}

export function stepWheels(graph: ConstraintGraph, stage: WheelStage, h: f64): void {
  for (let i = 0; i < graph.bodies.count; i++) {
    const vehicle = vehicleOf(graph.bodies[i]);
    if (vehicle === null) continue;
    if (stage === WheelStage.Kick) kickWheels(vehicle, h);
    else if (stage === WheelStage.Solve) solveWheels(vehicle, h);
    else if (stage === WheelStage.Roll) rollWheels(vehicle, h);
    else pushWheels(vehicle, h / 2);
  }
}
