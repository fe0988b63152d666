// From a vehicle's settings and its chassis's mass to the constants of its wheels.

import { midpoint } from '../../core/math/nearest';
import { Rotation } from '../../core/math/rotation';
import { length, minus, plus, splat, xyz } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { Body } from '../../state/body';
import { setWheelLane, Vehicle, WheelBatch } from '../../state/vehicle';
import { CAST_MARGIN } from './cast';
import { tyreStiffnessOf } from './tyres';

/** A wheel's moment of inertia as a share of the mass that it bears times its radius squared: 0.65 kg·m² on a small car. */
const WHEEL_INERTIA: f64 = 0.02;
/** With less than this share of that, the rounding of its force would set it spinning. */
const LEAST_WHEEL_INERTIA: f64 = 0.01;
/** The chassis feels the wheels' spin a substep late, which is stable up to this share of its least moment of inertia. */
const MOST_WHEEL_INERTIA: f64 = 0.25;
/** A drive's or a brake's torque for each kg. More would have no further effect, but their difference could overflow. */
const STRONGEST: f64 = 1e9;
/** No wheel's spring is made for less than this share of an even load. */
const LEAST_SHARE: f64 = 0.1;
/** Side force over load for a radian of slip angle. Stiffer tyres behind the centre of mass make a vehicle run straight. */
const FRONT_CORNERING: f64 = 25;
const REAR_CORNERING: f64 = 36;

/** After a change of the chassis's mass or centre, or of the wheels. */
export function tuneVehicle(vehicle: Vehicle): void {
  const chassis = vehicle.chassis;
  const count = vehicle.wheelCount;
  const leastMoment = min(chassis.momentA, min(chassis.momentB, chassis.momentC));
  const middle = shareMass(vehicle);
  let rollStiffness: f64 = 0;
  vehicle.rateSquare = 0;
  for (let i = 0; i < 4 * vehicle.batchCount; i++) {
    const wheel = vehicle.wheels[min(i, count - 1)];
    const hub = wheel.hub;
    const frequency = 2 * Math.PI * wheel.frequency;
    const lever = i < count ? wheel.share * frequency * frequency * (hub.x - middle) : 0;
    const usual = WHEEL_INERTIA * wheel.share * chassis.mass * wheel.radius * wheel.radius;
    const inertia = wheel.inertia > 0 ? max(wheel.inertia, LEAST_WHEEL_INERTIA * usual) : usual;
    const atDroop = inverseMassAt(chassis, Vector.scratch().set(hub.x, hub.y - wheel.radius, hub.z));
    const inverseMass =
      count * max(atDroop, inverseMassAt(chassis, Vector.scratch().set(hub.x, hub.y + wheel.length, hub.z)));
    rollStiffness += lever * (hub.x - middle);
    vehicle.rateSquare = max(vehicle.rateSquare, <f32>(tyreStiffnessOf(wheel) * inverseMass));
    setWheelLane(vehicle, i, offsetof<WheelBatch>('hub__x'), hub.x);
    setWheelLane(vehicle, i, offsetof<WheelBatch>('hub__y'), hub.y);
    setWheelLane(vehicle, i, offsetof<WheelBatch>('hub__z'), hub.z);
    setWheelLane(vehicle, i, offsetof<WheelBatch>('radius'), wheel.radius);
    setWheelLane(vehicle, i, offsetof<WheelBatch>('length'), wheel.length);
    setWheelLane(vehicle, i, offsetof<WheelBatch>('share'), wheel.share);
    setWheelLane(vehicle, i, offsetof<WheelBatch>('frequency'), frequency);
    setWheelLane(vehicle, i, offsetof<WheelBatch>('dampingRatio'), wheel.dampingRatio);
    setWheelLane(
      vehicle,
      i,
      offsetof<WheelBatch>('inertia'),
      min(inertia, (MOST_WHEEL_INERTIA * leastMoment) / count) / chassis.mass,
    );
    setWheelLane(
      vehicle,
      i,
      offsetof<WheelBatch>('corneringCompliance'),
      1 / (hub.z < 0 ? REAR_CORNERING : FRONT_CORNERING),
    );
    setWheelLane(vehicle, i, offsetof<WheelBatch>('rollArm'), hub.x - middle);
    setWheelLane(vehicle, i, offsetof<WheelBatch>('rollLever'), lever);
    setWheelLane(vehicle, i, offsetof<WheelBatch>('inverseMass'), inverseMass);
  }
  // Wheels in one line cannot resist roll.
  vehicle.rollStiffness = <f32>rollStiffness > 1e-20 ? <f32>(vehicle.antiRoll / rollStiffness) : 0;
  fitBounds(vehicle);
  applyControls(vehicle);
}

/** `maxInverseMass` times the mass, for an arm along the chassis's own axes and with nothing locked, so that it holds in any pose. */
function inverseMassAt(chassis: Body, arm: Vector): f64 {
  const alongA = arm.dot(chassis.ownAxisA);
  const alongC = arm.dot(chassis.ownAxisC);
  const square = arm.lengthSquared();
  const even = 1 / chassis.momentB;
  const aboutA = (square - alongA * alongA) * max(1 / chassis.momentA - even, 0);
  const aboutC = (square - alongC * alongC) * max(1 / chassis.momentC - even, 0);
  return 1 + chassis.mass * (square * even + aboutA + aboutC);
}

/**
 * Of the loads that balance the chassis, takes those that vary linearly over the wheels. That is the lever rule, and
 * springs in proportion to them all sag alike, so the chassis stands level. Returns the x at which they balance.
 */
function shareMass(vehicle: Vehicle): f64 {
  const wheels = vehicle.wheels;
  const even = 1.0 / vehicle.wheelCount;
  const mean = Vector.scratch().clear();
  const offset = Vector.scratch();
  for (let i = 0; i < vehicle.wheelCount; i++) mean.addScaled(wheels[i].hub, even);
  let xx: f64 = 0;
  let xz: f64 = 0;
  let zz: f64 = 0;
  for (let i = 0; i < vehicle.wheelCount; i++) {
    offset.setDifference(wheels[i].hub, mean);
    xx += offset.x * offset.x;
    xz += offset.x * offset.z;
    zz += offset.z * offset.z;
  }
  // Wheels in one line, as on a trailer, balance it only along that line.
  const least = 1e-6 * (xx + zz) + 1e-100;
  xx += least;
  zz += least;
  const determinant = xx * zz - xz * xz;
  const slope = Vector.scratch().set(xz * mean.z - zz * mean.x, 0, xz * mean.x - xx * mean.z);
  let sum: f64 = 0;
  for (let i = 0; i < vehicle.wheelCount; i++) {
    wheels[i].share = max(
      even + offset.setDifference(wheels[i].hub, mean).dot(slope) / determinant,
      LEAST_SHARE * even,
    );
    sum += wheels[i].share;
  }
  let middle: f64 = 0;
  for (let i = 0; i < vehicle.wheelCount; i++) {
    const wheel = wheels[i];
    wheel.share /= sum;
    middle += wheel.share * wheel.hub.x;
  }
  return middle;
}

function fitBounds(vehicle: Vehicle): void {
  const shape = vehicle.chassis.shape;
  const bounds = vehicle.bounds;
  let low = minus(shape.middle, shape.half);
  let high = plus(shape.middle, shape.half);
  for (let i = 0; i < vehicle.wheelCount; i++) {
    const wheel = vehicle.wheels[i];
    const reach = splat(<f32>wheel.radius * (1 + CAST_MARGIN));
    low = f32x4.min(low, minus(wheel.hub.narrow(), reach));
    high = f32x4.max(high, plus(wheel.hub.narrow(), plus(reach, f32x4(0, <f32>wheel.length, 0, 0))));
  }
  bounds.middle = xyz(midpoint(low, high));
  bounds.half = xyz(minus(high, bounds.middle));
  bounds.reach = length(plus(f32x4.abs(bounds.middle), bounds.half));
  bounds.thickness = shape.thickness;
  bounds.sensor = shape.sensor;
  bounds.sensorReach = shape.sensorReach;
}

/**
 * After a change of its torque, brake or steering. The wheels are steered by Ackermann's rule: all their axles point at one
 * centre, which is level with the wheels that do not steer. `steering` is that of a wheel midway along the furthest axle.
 */
export function applyControls(vehicle: Vehicle): void {
  const wheels = vehicle.wheels;
  const count = vehicle.wheelCount;
  const fixed = Vector.scratch().clear();
  let drivenCount = 0;
  let weights: f64 = 0;
  for (let i = 0; i < count; i++) {
    // Steered wheels count only if there are no others.
    const weight = wheels[i].steers ? 1e-20 : 1.0;
    fixed.addScaled(wheels[i].hub, weight);
    weights += weight;
    drivenCount += <i32>wheels[i].driven;
  }
  fixed.scale(1 / weights);
  let wheelbase: f64 = 0;
  for (let i = 0; i < count; i++) if (wheels[i].steers) wheelbase = max(wheelbase, abs(wheels[i].hub.z - fixed.z));
  const turn = Rotation.scratch()
    .set(0, 0, 0, 1)
    .turn(Vector.scratch().set(0, 2, 0), vehicle.steering);
  vehicle.isDriven = false;
  for (let i = 0; i < 4 * vehicle.batchCount; i++) {
    const wheel = wheels[i];
    const heading = wheel.heading.set(0, 0, 1);
    if (wheel.steers) heading.set(turn.y, 0, turn.w);
    if (wheel.steers && wheelbase > 1e-6 * wheel.radius)
      heading.set((wheel.hub.z - fixed.z) * turn.y, 0, wheelbase * turn.w - (wheel.hub.x - fixed.x) * turn.y);
    // One that is inside the centre rolls backwards.
    if (heading.scale(copysign(1.0, heading.z)).normalize() === 0) heading.z = 1;
    const torque = wheel.torque + (wheel.driven ? vehicle.torque / drivenCount : 0);
    if (torque !== 0) vehicle.isDriven = true;
    setWheelLane(vehicle, i, offsetof<WheelBatch>('sine'), heading.x);
    setWheelLane(vehicle, i, offsetof<WheelBatch>('cosine'), heading.z);
    setWheelLane(
      vehicle,
      i,
      offsetof<WheelBatch>('torque'),
      copysign(min(abs(torque) / vehicle.chassis.mass, STRONGEST), torque),
    );
    setWheelLane(
      vehicle,
      i,
      offsetof<WheelBatch>('brake'),
      i < count ? min((wheel.brake + vehicle.brake) / vehicle.chassis.mass, STRONGEST) : 0,
    );
  }
}
