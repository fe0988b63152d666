// Most of the time a vehicle touches nothing but still ground, and that only by its wheels. It then has no need of the contact solver.

import { plusScaled } from '../../core/math/simd';
import { accumulateForces } from '../../forces/on-bodies';
import { Body } from '../../state/body';
import { drift } from '../../state/motion';
import { rigid, solverBodyOf } from '../../state/rigid-system';
import { Vehicle } from '../../state/vehicle';
import { world } from '../../state/world';
import { firstKick, secondKick } from '../bodies/kicks';
import { ConstraintGraph } from '../contacts/graph';
import { kickWheels, pushWheels, rollWheels, solveWheels } from './substep';

/** The most radians that a chassis may turn in a tick, and still take two ticks in one substep. */
const STRIDE_TURN: f64 = 0.01;

/** Advances a graph by a tick if it holds only such a vehicle, and returns whether it did. */
export function advanceLoneVehicle(graph: ConstraintGraph, level: i32): bool {
  if (graph.bodies.count + graph.gathered.count > 1 || graph.newest.count > 0) return false;
  const chassis = graph.bodies[0];
  const vehicle = changetype<Vehicle>(chassis.vehicle);
  if (chassis.articulation !== null || vehicle.hasMovingGround) return false;
  const tick = rigid.tick;
  const solverBody = solverBodyOf(chassis);
  if (vehicle.strideEnd === rigid.tickCount + 1) {
    glide(chassis, tick);
    finishSubstep(vehicle, 2 * tick);
  } else if (level === 0 && mayStride(vehicle)) {
    // Half way through a substep, its velocities are those of that moment. So it can be put there for the rest of the world to
    // see, and the contact solver can take it on from there if it has to.
    beginSubstep(vehicle, 2 * tick);
    glide(chassis, -tick);
    vehicle.strideEnd = rigid.tickCount + 2;
  } else {
    const count = 1 << level;
    for (let i = 0; i < count; i++) {
      beginSubstep(vehicle, tick / count);
      finishSubstep(vehicle, tick / count);
    }
  }
  solverBody.velocity = chassis.velocity.narrow();
  solverBody.spin = chassis.spin.narrow();
  rigid.hasTravel = true;
  return true;
}

/** Whether its motion is gentle enough for a substep of two ticks. */
function mayStride(vehicle: Vehicle): bool {
  const chassis = vehicle.chassis;
  const square = rigid.tick * rigid.tick;
  if (world.substeps > 0 || rigid.horizon < 1.5 * rigid.tick || vehicle.isNearStop || chassis.isInFluid) return false;
  // A new force acts from half a substep early, which would shorten a stop from a low speed.
  if (vehicle.brake > 0) return false;
  return 4 * square * vehicle.rateSquare <= 1 && square * chassis.spin.lengthSquared() <= STRIDE_TURN * STRIDE_TURN;
}

function glide(chassis: Body, time: f64): void {
  const solverBody = solverBodyOf(chassis);
  chassis.position.addScaled(chassis.velocity, time);
  solverBody.shift = plusScaled(solverBody.shift, chassis.velocity.narrow(), <f32>time);
}

/** Up to the end of the drift. */
function beginSubstep(vehicle: Vehicle, h: f64): void {
  const chassis = vehicle.chassis;
  firstKick(chassis, h);
  kickWheels(vehicle, h);
  solveWheels(vehicle, h);
  rollWheels(vehicle, h);
  drift(chassis, solverBodyOf(chassis), h);
}

function finishSubstep(vehicle: Vehicle, h: f64): void {
  const chassis = vehicle.chassis;
  if (chassis.isInFluid) accumulateForces(chassis);
  secondKick(chassis, h);
  pushWheels(vehicle, h / 2);
}
