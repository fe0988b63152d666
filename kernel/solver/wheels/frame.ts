// What a vehicle does before and after a frame's substeps.

import { copyRecord, Records } from '../../core/collections';
import {
  allX,
  allZ,
  fourths,
  minus,
  minusTimes,
  over,
  plus,
  plusTimes,
  scaled,
  splat,
  times,
  zero,
} from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { WideVector } from '../../core/math/wide';
import { BODY_WORK } from '../../core/tolerances';
import { wake } from '../../detect/wake';
import { Body, nobody } from '../../state/body';
import { findRule } from '../../state/contact-rules';
import { addEdge } from '../../state/island';
import { rigid, solverBodyOf } from '../../state/rigid-system';
import { laneAt, setWheelLane, Vehicle, vehicles, Wheel, WheelBatch, WheelState } from '../../state/vehicle';
import { depenetrationSpeed, world } from '../../state/world';
import { noteGround } from '../bodies/edges';
import { scatterBody } from '../bodies/gather';
import { castWheels } from './cast';
import { compress, measureWheels, poseOf, velocityOverGround } from './substep';
import { tyreStiffnessOf } from './tyres';

/** The `friction` of ground that gives a tyre all its grip. It is every body's default. */
const FULL_GRIP: f64 = 0.5;
/** Substeps for each radian of a tyre's fastest vibration. */
const TYRE_RATE: f32 = 1.5;

/** Before a frame's contacts are found. A sleeper wakes if something that moves has come under a wheel. */
export function wakeVehicles(): void {
  for (let i = 0; i < vehicles.count; i++) {
    const vehicle = vehicles[i];
    const chassis = vehicle.chassis;
    // Its box has to follow its wheels as it turns, which the chassis's own shape may not show.
    chassis.boxSlack = 0;
    let isApproached = false;
    for (let j = 0; chassis.isAsleep && j < chassis.pairs.count; j++)
      if (chassis.pairs[j].other(chassis).isAwake) isApproached = true;
    if (!isApproached) continue;
    castWheels(vehicle);
    for (let j = 0; j < vehicle.wheelCount; j++) {
      const ground = vehicle.wheels[j].ground;
      if (ground !== null && ground.isAwake) wake(chassis);
    }
  }
}

/** As its chassis gets a node in the island graph. It wakes its ground, and `linkWheels` must follow once that has one too. */
export function beginVehicle(vehicle: Vehicle): void {
  const chassis = vehicle.chassis;
  const solverBody = solverBodyOf(chassis);
  if (vehicle.savedIn !== world.stepCount) saveVehicle(vehicle);
  castWheels(vehicle);
  vehicle.origin.copy(chassis.position);
  vehicle.hasMovingGround = vehicle.isNearStop = false;
  vehicle.isStale = true;
  let rateSquare = vehicle.rateSquare;
  for (let i = 0; i < vehicle.wheelCount; i++) {
    const inverseMass = takeGround(vehicle, i);
    if (inverseMass > 0) rateSquare = max(rateSquare, <f32>(4 * tyreStiffnessOf(vehicle.wheels[i]) * inverseMass));
  }
  for (let i = 0; i < vehicle.batchCount; i++) takePlanes(vehicle, i);
  if (vehicle.isNew) rollWithGround(vehicle);
  vehicle.isNew = vehicle.isPlaced = false;
  solverBody.wantedRate = max(solverBody.wantedRate, TYRE_RATE * sqrt(rateSquare));
  solverBody.work += BODY_WORK * <f32>vehicle.wheelCount;
  if (vehicle.isDriven) solverBody.isDriven = true;
  // The work of its springs and its engine is not measured.
  chassis.outsideWork = Infinity;
}

function saveVehicle(vehicle: Vehicle): void {
  const chassis = vehicle.chassis;
  vehicle.savedIn = world.stepCount;
  vehicle.savedVelocity.copy(vehicle.rolledVelocity);
  vehicle.wasNew = vehicle.isNew;
  vehicle.wasPlaced = vehicle.isPlaced;
  for (let i = 0; i < vehicle.batchCount; i++) copyRecord<WheelState>(vehicle.batches[i].saved, vehicle.batches[i]);
  if (!chassis.isStirred) return;
  // A velocity that the user has given is the whole vehicle's, so the wheels take it up too.
  const change = Vector.scratch().setDifference(chassis.velocity, vehicle.rolledVelocity);
  const own = chassis.rotation.undo(change, change).narrow();
  for (let i = 0; i < vehicle.batchCount; i++) {
    const batch = vehicle.batches[i];
    batch.spin = plus(batch.spin, over(plusTimes(times(batch.sine, allX(own)), batch.cosine, allZ(own)), batch.radius));
  }
}

/** Returns what the ground adds to the wheel's inverse mass. */
function takeGround(vehicle: Vehicle, index: i32): f64 {
  const chassis = vehicle.chassis;
  const wheel = vehicle.wheels[index];
  const lane = laneAt(vehicle, index);
  const ground = wheel.ground ? changetype<Body>(wheel.ground) : nobody;
  const rule = wheel.ground ? findRule(wheel.surface, ground.surfaceAt(wheel.piece)) : null;
  let friction = min(wheel.friction, ground.friction * max(wheel.friction / FULL_GRIP, 1));
  let rollingFriction = max(wheel.rollingFriction, ground.rollingFriction);
  let inverseMass: f64 = 0;
  if (rule !== null && rule.friction >= 0) friction = rule.friction;
  if (rule !== null && rule.rollingFriction >= 0) rollingFriction = rule.rollingFriction;
  if (ground.isDynamic) {
    wake(ground);
    scatterBody(ground);
    ground.outsideWork = Infinity;
    const arm = Vector.scratch().set(wheel.hub.x, wheel.hub.y - wheel.radius, wheel.hub.z);
    chassis.rotation.apply(arm, arm).add(chassis.position).subtract(ground.position);
    for (let i = 0; i < vehicle.wheelCount; i++) if (vehicle.wheels[i].ground === ground) inverseMass += chassis.mass;
    inverseMass *= ground.maxInverseMass(arm);
    // The forces that firm ground bore would fling a light body.
    if (load<u32>(lane, offsetof<WheelBatch>('groundSerial')) !== ground.serial) {
      setWheelLane(vehicle, index, offsetof<WheelBatch>('load'), 0);
      setWheelLane(vehicle, index, offsetof<WheelBatch>('forwardForce'), 0);
      setWheelLane(vehicle, index, offsetof<WheelBatch>('sideForce'), 0);
    }
  }
  if (wheel.reached > 0.9 * wheel.length) vehicle.isNearStop = true;
  if (ground.isAwake || ground.isConveyor) vehicle.hasMovingGround = true;
  store<usize>(lane, changetype<usize>(wheel.ground), offsetof<WheelBatch>('ground'));
  store<u32>(lane, ground.serial, offsetof<WheelBatch>('groundSerial'));
  setWheelLane(vehicle, index, offsetof<WheelBatch>('friction'), min(friction, 1e9));
  setWheelLane(vehicle, index, offsetof<WheelBatch>('rollingFriction'), min(rollingFriction, 1e9));
  setWheelLane(vehicle, index, offsetof<WheelBatch>('groundInverseMass'), inverseMass);
  return inverseMass;
}

/**
 * A plane is tangent to the ground where the frame ends, and off it where the frame begins. So it starts at the height that
 * leaves the compression as it is, and comes to its own in the course of the frame. No kerb or crease can then make a jump.
 */
function takePlanes(vehicle: Vehicle, index: i32): void {
  const batch = vehicle.batches[index];
  const wheels = changetype<Records<Wheel>>(vehicle.wheels[4 * index]);
  const before = batch.compression;
  batch.normal.gather(wheels[0].plane, wheels[1].plane, wheels[2].plane, wheels[3].plane);
  batch.height = fourths(wheels[0].plane, wheels[1].plane, wheels[2].plane, wheels[3].plane);
  batch.groundVelocity.clear();
  batch.rise = zero();
  if (vehicle.isPlaced) batch.forwardDeflection = batch.sideDeflection = zero();
  if (vehicle.isPlaced) return;
  const now = compress(batch, poseOf(vehicle));
  const isOff = v128.or(f32x4.gt(before, zero()), f32x4.gt(now, zero()));
  const offset = v128.and(
    over(minus(before, now), batch.secant),
    v128.and(isOff, i32x4.ne(batch.ground, i32x4.splat(0))),
  );
  // Ground that no slope could have brought under the wheel, as when a vehicle falls back on its wheels, comes up over several frames.
  const fastest = <f32>(depenetrationSpeed(0) / 4 + vehicle.chassis.velocity.length() / 2);
  batch.height = plus(batch.height, offset);
  batch.rise = f32x4.pmin(scaled(offset, <f32>(-1 / rigid.horizon)), over(splat(fastest), batch.secant));
}

/** Gives each wheel the spin at which it does not slip. */
function rollWithGround(vehicle: Vehicle): void {
  measureWheels(vehicle, 0);
  for (let i = 0; i < vehicle.batchCount; i++) {
    const batch = vehicle.batches[i];
    batch.spin = over(velocityOverGround(vehicle, batch).dot(batch.forward), batch.radius);
    batch.pitchRate = batch.axle.dot(WideVector.scratch().fill(vehicle.chassis.spin.narrow()));
  }
}

/** Joins the chassis's island to that of each dynamic ground. */
export function linkWheels(vehicle: Vehicle): void {
  const solverBody = solverBodyOf(vehicle.chassis);
  for (let i = 0; i < vehicle.wheelCount; i++) {
    const ground = vehicle.wheels[i].ground;
    if (ground === null) continue;
    solverBody.touches = true;
    noteGround(solverBody, vehicle.chassis, ground);
    if (ground.isConveyor) solverBody.isDriven = true;
    if (ground.isDynamic) addEdge(solverBody.node, ground.islandNode);
  }
}

export function endVehicle(vehicle: Vehicle): void {
  const chassis = vehicle.chassis;
  const pose = poseOf(vehicle);
  const turn = splat(2 * Mathf.PI);
  vehicle.rolledVelocity.copy(chassis.velocity);
  for (let i = 0; i < vehicle.batchCount; i++) {
    const batch = vehicle.batches[i];
    compress(batch, pose);
    batch.angle = minusTimes(batch.angle, f32x4.nearest(over(batch.angle, turn)), turn);
    if (v128.any_true(f32x4.gt(batch.load, zero()))) chassis.isSupported = true;
  }
}

/** For a step that is undone. */
export function restoreVehicles(): void {
  for (let i = 0; i < vehicles.count; i++) {
    const vehicle = vehicles[i];
    if (vehicle.savedIn !== world.stepCount) continue;
    vehicle.rolledVelocity.copy(vehicle.savedVelocity);
    vehicle.isNew = vehicle.wasNew;
    vehicle.isPlaced = vehicle.wasPlaced;
    for (let j = 0; j < vehicle.batchCount; j++) copyRecord<WheelState>(vehicle.batches[j], vehicle.batches[j].saved);
  }
}
