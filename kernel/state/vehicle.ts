// A vehicle is a dynamic body on wheels that are cast at the ground, and are not bodies themselves. It faces its own +z, and its
// suspension works along its own y. Forces, masses and moments are per unit of the chassis's mass, so that f32 holds them.

import { List, Records } from '../core/collections';
import { Wide } from '../core/math/simd';
import { Vector } from '../core/math/vector';
import { WideVector } from '../core/math/wide';
import { Shape } from '../geometry/shapes/shape';
import { Body } from './body';

@shared
@unmanaged
export class Wheel {
  // What the last cast found. It holds for one frame.
  /** The ground's normal, and in w the height along it at which the hub touches, from the vehicle's `origin`. */
  plane: v128;
  /** The wheel's compression on that plane at the end of the frame. */
  reached: f32;
  ground: Body | null;
  /** Which piece of the ground, or −1 for a wall. */
  piece: i32;
  /** The steep surface that it is deepest in at full droop: that depth, the body and its plane. */
  wallDepth: f32;
  wall: Body | null;
  wallPlane: v128;
  /** In this substep, from the ground's centre to the point of contact. */
  @embed groundArm: Vector;

  /** From the centre of mass to the hub at full droop, and the direction that the wheel is steered in, along the chassis's axes. */
  @embed hub: Vector;
  @embed heading: Vector;
  radius: f64;
  width: f64;
  /** The suspension's travel, its frequency in Hz and its damping ratio. */
  length: f64;
  frequency: f64;
  dampingRatio: f64;
  /** In kg·m², or 0 to follow the mass that the wheel bears. */
  inertia: f64;
  friction: f64;
  rollingFriction: f64;
  /** In N·m, besides the vehicle's. */
  torque: f64;
  brake: f64;
  /** The share of the chassis's mass that it bears at rest. */
  share: f64;
  surface: i32;
  steers: bool;
  driven: bool;
}

/** The fields of `WheelState`, in order, by which the TypeScript layer reads a lane. */
export enum WheelField {
  Compression,
  Angle,
  Spin,
  PitchRate,
  SlipSpeed,
  ForwardDeflection,
  SideDeflection,
  Load,
  ForwardForce,
  SideForce,
  SpinTorque,
  NormalX,
  NormalY,
  NormalZ,
  Ground,
  GroundSerial,
}

/** What four wheels carry from one step to the next. */
@unmanaged
export class WheelState {
  /** How far the hub is above full droop. */
  compression: Wide;
  /** About the axle: the wheel's angle and spin against the chassis, and the chassis's own spin when that was found. */
  angle: Wide;
  spin: Wide;
  pitchRate: Wide;
  /** The speed of the tread over the ground. */
  slipSpeed: Wide;
  /** How far the ground has dragged the contact patch from under the rim. */
  forwardDeflection: Wide;
  sideDeflection: Wide;
  /** The ground's force along its normal, along the wheel and across it; and the torque that changes the wheel's spin. */
  load: Wide;
  forwardForce: Wide;
  sideForce: Wide;
  spinTorque: Wide;
  @embed normal: WideVector;
  /** The ground's address, and its serial, which tells it from a later body at that address. Both are integers. */
  ground: v128;
  groundSerial: v128;
}

/** Four wheels, one to a lane. A spare lane never meets the ground. */
@unmanaged
export class WheelBatch extends WheelState {
  // From the wheels' settings.
  @embed hub: WideVector;
  /** The sine and cosine of the steering angle. */
  sine: Wide;
  cosine: Wide;
  radius: Wide;
  length: Wide;
  share: Wide;
  /** The suspension's, in rad/s. */
  frequency: Wide;
  dampingRatio: Wide;
  inertia: Wide;
  torque: Wide;
  brake: Wide;
  /** Slip angle times load, over the side force that results. */
  corneringCompliance: Wide;
  /** Its distance to the left of the middle, and that times its spring's stiffness. */
  rollArm: Wide;
  rollLever: Wide;
  /** No less than the chassis's inverse mass at the wheel, times the number of wheels. */
  inverseMass: Wide;

  // From the frame's casts.
  /** See `Wheel.plane`. It changes at `rise`, besides moving with the ground. */
  height: Wide;
  rise: Wide;
  friction: Wide;
  rollingFriction: Wide;
  groundInverseMass: Wide;

  // Of this substep, in the world.
  /** From the centre of mass to the point of contact. */
  @embed arm: WideVector;
  @embed axle: WideVector;
  @embed forward: WideVector;
  @embed side: WideVector;
  @embed groundVelocity: WideVector;
  @embed force: WideVector;
  /** Of the angle between the normal and the suspension. */
  secant: Wide;
  /** The share of its deflection that the tyre keeps as it rolls, or 0 where it slides. */
  retention: Wide;

  @embed saved: WheelState;
}

@shared
@unmanaged
export class Vehicle {
  /** The box that holds the chassis and all that its wheels can reach, as the bounds of a shape with no pieces. */
  bounds: Shape;
  index: i32;
  chassis: Body;
  /** Each batch has four records, though the last may use fewer. */
  wheels: Records<Wheel>;
  wheelCount: i32;
  batches: Records<WheelBatch>;
  batchCount: i32;

  torque: f64;
  brake: f64;
  steering: f64;
  antiRoll: f64;
  /** The anti-roll force for a unit of `rollLever` and of `roll`, which is the sum of that lever times compression. */
  rollStiffness: f32;
  roll: f32;
  /** The square of the highest frequency at which its tyres can shake the chassis. */
  rateSquare: f32;
  isDriven: bool;

  /** The chassis's velocity when the wheels last rolled with it. */
  @embed rolledVelocity: Vector;
  @embed savedVelocity: Vector;
  /** Whether its wheels have yet to meet the ground: at all, and since the chassis was put somewhere. */
  isNew: bool;
  isPlaced: bool;
  wasNew: bool;
  wasPlaced: bool;
  /** The last step in which its state was saved. */
  savedIn: i32;

  /** Where the chassis was at the frame's casts. */
  @embed origin: Vector;
  /** Whether any wheel is on a body that is awake. */
  hasMovingGround: bool;
  /** Whether any may reach its bump stop in this frame. */
  isNearStop: bool;
  /** The tick at which its last substep of two ticks ends. */
  strideEnd: u32;
  /** What the wheels' forces give the chassis, and whether that is out of date. */
  @embed acceleration: Vector;
  @embed spinAcceleration: Vector;
  isStale: bool;
}

export const vehicles = persistent<List<Vehicle>>();

/** The address of a wheel's lane in its batch's first field. */
export function laneAt(vehicle: Vehicle, wheel: i32): usize {
  return changetype<usize>(vehicle.batches[wheel >> 2]) + <usize>(wheel & 3) * 4;
}

/** `field` is an offset in `WheelBatch`. */
export function setWheelLane(vehicle: Vehicle, wheel: i32, field: usize, value: f64): void {
  store<f32>(laneAt(vehicle, wheel) + field, <f32>value);
}

export function vehicleOf(body: Body): Vehicle | null {
  return changetype<Vehicle | null>(body.vehicle);
}
