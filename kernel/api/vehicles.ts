// Vehicles as the TypeScript layer adds, reads and removes them.

import { delist, enlist, Records, strideOf } from '../core/collections';
import { allocate, release } from '../core/heap';
import { mix } from '../core/math/hash';
import { minus, plus, plusTimes, scaled, splat, sumOfLanes, times } from '../core/math/simd';
import { Vector } from '../core/math/vector';
import { wake } from '../detect/wake';
import { Shape } from '../geometry/shapes/shape';
import { STOP_FREQUENCY } from '../solver/wheels/suspension';
import { applyControls, tuneVehicle } from '../solver/wheels/tuning';
import { Body } from '../state/body';
import { laneAt, Vehicle, vehicles, Wheel, WheelBatch, WheelState } from '../state/vehicle';
import { depenetrationSpeed } from '../state/world';
import { wakeAround } from '../step/edits';
import { reviseBody } from './bodies';
import { Totals } from './totals';

/** `reviseBody` must follow for the chassis, once the wheels have been filled in. */
export function addVehicle(chassis: Body, wheelCount: i32): Vehicle {
  const batchCount = (wheelCount + 3) >> 2;
  const wheelBytes = <usize>(4 * batchCount) * strideOf<Wheel>();
  const batchBytes = <usize>batchCount * strideOf<WheelBatch>();
  const block = allocate(wheelBytes + batchBytes + strideOf<Shape>());
  const vehicle = enlist(vehicles);
  vehicle.wheels = changetype<Records<Wheel>>(block);
  vehicle.batches = changetype<Records<WheelBatch>>(block + wheelBytes);
  vehicle.bounds = changetype<Shape>(block + wheelBytes + batchBytes);
  vehicle.chassis = chassis;
  vehicle.wheelCount = wheelCount;
  vehicle.batchCount = batchCount;
  vehicle.isNew = vehicle.isPlaced = true;
  chassis.vehicle = changetype<usize>(vehicle);
  return vehicle;
}

export function removeVehicle(vehicle: Vehicle): void {
  const chassis = vehicle.chassis;
  // Its ground is to wake, as it would if the chassis went.
  wakeAround(chassis);
  chassis.vehicle = 0;
  release(vehicle.wheels);
  delist(vehicles, vehicle);
  reviseBody(chassis);
}

/** Takes in a change of its torque, brake or steering, or of those of a wheel. */
export function stirVehicle(vehicle: Vehicle): void {
  applyControls(vehicle);
  vehicle.chassis.stillTime = 0;
  wake(vehicle.chassis);
}

/** Takes in a change of the chassis. */
export function reviseVehicle(vehicle: Vehicle): void {
  if (vehicle.chassis.isPlaced) vehicle.isPlaced = true;
  tuneVehicle(vehicle);
}

/** Keeps the hubs in place as the centre of mass moves. */
export function recenterVehicle(vehicle: Vehicle, shift: Vector): void {
  for (let i = 0; i < vehicle.wheelCount; i++) vehicle.wheels[i].hub.subtract(shift);
}

export function wheelAt(vehicle: Vehicle, index: i32): Wheel {
  return vehicle.wheels[index];
}

/** The address of a wheel's first `WheelField`. The others follow 16 bytes apart. */
export function wheelStateAt(vehicle: Vehicle, index: i32): usize {
  return laneAt(vehicle, index);
}

/** Adds what the wheels' spin and the springs hold. */
export function addVehicleEnergy(vehicle: Vehicle, totals: Totals): void {
  const half = vehicle.chassis.isDynamic ? vehicle.chassis.mass / 2 : 0;
  let roll: f64 = 0;
  for (let i = 0; i < vehicle.batchCount; i++) {
    const batch = vehicle.batches[i];
    const isWheel = i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(vehicle.wheelCount - 4 * i));
    const spin = v128.and(plus(batch.spin, batch.pitchRate), isWheel);
    const travel = f32x4.pmin(batch.compression, batch.length);
    const speed = times(travel, batch.frequency);
    roll += sumOfLanes(times(travel, batch.rollLever));
    totals.kinetic += half * sumOfLanes(times(batch.inertia, times(spin, spin)));
    // The stop's force stays level past the depth at which it would push the wheel out at a walking pace.
    const onStop = scaled(times(minus(batch.compression, travel), batch.frequency), STOP_FREQUENCY);
    const level = f32x4.pmin(onStop, splat(<f32>(2 * depenetrationSpeed(0))));
    totals.elastic +=
      half * sumOfLanes(times(batch.share, plusTimes(times(speed, speed), level, minus(scaled(onStop, 2), level))));
  }
  totals.elastic += half * roll * roll * vehicle.rollStiffness;
}

export function mixVehicle(digest: u64, vehicle: Vehicle): u64 {
  let mixed = digest;
  for (let i = 0; i < vehicle.wheelCount; i++) {
    const lane = laneAt(vehicle, i);
    mixed = mix(
      mixed,
      ((<u64>load<u32>(lane, offsetof<WheelState>('angle'))) << 32) | load<u32>(lane, offsetof<WheelState>('spin')),
    );
  }
  return mixed;
}
