// How liquid, and whatever else holds a thing, is tied to it for one substep.

import { clearRecord, Pool } from '../../core/collections';
import { cross, dot, plus, plusScaled, transform, Vec3 } from '../../core/math/simd';
import { Body } from '../../state/body';
import { FaceValues } from '../../state/face-values';
import { Immersed } from '../../state/immersed';
import { Cell } from '../../state/liquid';

/** One row of a thing's Jacobian, along which it is tied to a mass of liquid or to a support. */
@unmanaged
export class Coupling {
  direction: Vec3;
  moment: Vec3;
  record: Immersed;
  /** That mass in kg, and its speed along the row. */
  mass: f32;
  speed: f32;
  /** What else pushes along the row, in N·s. */
  impulse: f32;
  /** The cell whose pressure does, on this many faces' area, and which side that is, if it is not negative. */
  cell: Cell | null;
  area: f32;
  side: i32;
  /** Which lane of that cell's row pushes: 0 for its pressure, or the axis of its viscous drag. */
  lane: i32;
  /** The body that supports it, or `null` for liquid. */
  support: Body | null;

  /** The thing's speed along the row. */
  get rate(): f32 {
    return dot(this.direction, this.record.velocity) + dot(this.moment, this.record.spin);
  }
}

export const couplings = persistent<Pool<Coupling>>();

/** Half of the inverse mass matrix times a wrench: from column 0 the velocity, and from column 6 the spin. */
export function respond(record: Immersed, first: i32, force: Vec3, torque: Vec3): Vec3 {
  const columns = record.inverseMass;
  return plus(
    transform(columns[first], columns[first + 1], columns[first + 2], force),
    transform(columns[first + 3], columns[first + 4], columns[first + 5], torque),
  );
}

export function accelerate(record: Immersed, force: Vec3, torque: Vec3, time: f32): void {
  record.velocity = plusScaled(record.velocity, respond(record, 0, force, torque), time);
  record.spin = plusScaled(record.spin, respond(record, 6, force, torque), time);
}

export function addCoupling(record: Immersed, arm: Vec3, direction: Vec3): Coupling {
  const coupling = clearRecord(couplings.add());
  coupling.record = record;
  coupling.direction = direction;
  coupling.moment = cross(arm, direction);
  return coupling;
}

export function pushAlong(coupling: Coupling, impulse: f32): void {
  coupling.impulse += impulse;
  accelerate(coupling.record, coupling.direction, coupling.moment, impulse);
}

/** An inelastic impact with a mass, which then moves with the thing along the row: a Sherman–Morrison update of its inverse mass. */
export function merge(coupling: Coupling, mass: f32, speed: f32): void {
  const record = coupling.record;
  const columns = record.inverseMass;
  const response = scratch<FaceValues>();
  const linear = respond(record, 0, coupling.direction, coupling.moment);
  const angular = respond(record, 6, coupling.direction, coupling.moment);
  const reduced = mass / (1 + mass * max<f32>(dot(linear, coupling.direction) + dot(angular, coupling.moment), 0));
  coupling.mass = mass;
  coupling.speed = speed;
  accelerate(record, coupling.direction, coupling.moment, reduced * (speed - coupling.rate));
  response.low = linear;
  response.high = angular;
  for (let i = 0; i < 6; i++) {
    const factor = -reduced * response.sides[i + i / 3];
    columns[i] = plusScaled(columns[i], linear, factor);
    columns[i + 6] = plusScaled(columns[i + 6], angular, factor);
  }
}
