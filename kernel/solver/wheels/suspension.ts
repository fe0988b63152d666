// A spring and a damper on each wheel, a bump stop at the end of its travel, and a spring against the chassis's roll.

import {
  minus,
  over,
  plus,
  plusScaled,
  plusTimes,
  positive,
  scaled,
  splat,
  times,
  Wide,
  zero,
} from '../../core/math/simd';
import { Vehicle, WheelBatch } from '../../state/vehicle';
import { depenetrationSpeed } from '../../state/world';

/** The bump stop's frequency, as a multiple of the suspension's. It is critically damped. */
export const STOP_FREQUENCY: f32 = 8;

/** A spring that turned the chassis by more than a radian in a substep would outrun the solver, and is softened to that. @inline */
export function followedStiffness(batch: WheelBatch, frequency: Wide, h: f32): Wide {
  return f32x4.pmin(times(batch.share, times(frequency, frequency)), over(splat(1 / (h * h)), batch.inverseMass));
}

/** Sets the load. `parting` is the chassis's speed along the normal, under the last load. */
export function solveSuspension(vehicle: Vehicle, batch: WheelBatch, parting: Wide, h: f32): void {
  const compression = batch.compression;
  const excess = minus(compression, batch.length);
  const stiffness = followedStiffness(batch, batch.frequency, h);
  let force = times(
    stiffness,
    plusScaled(f32x4.pmin(compression, batch.length), batch.rollArm, vehicle.roll * vehicle.rollStiffness),
  );
  const inverseMass = plus(batch.inverseMass, batch.groundInverseMass);
  // The springs are explicit. A damping of stiffness × h keeps them stable whatever they move, and a heavy mass needs less.
  const steadying = scaled(stiffness, h * <f32>(1 + vehicle.antiRoll));
  const least = times(steadying, f32x4.pmin(scaled(times(steadying, inverseMass), h), splat(1)));
  let damping = f32x4.pmax(scaled(times(batch.dampingRatio, times(batch.share, batch.frequency)), 2), least);
  const isOnStop = f32x4.gt(excess, zero());
  if (v128.any_true(isOnStop)) {
    const stop = v128.and(followedStiffness(batch, scaled(batch.frequency, STOP_FREQUENCY), h), isOnStop);
    const stopDamping = scaled(f32x4.sqrt(times(stop, batch.share)), 2);
    // A wheel that is made deep in the ground comes out at a walking pace.
    force = plus(force, f32x4.pmin(times(stop, excess), scaled(stopDamping, <f32>depenetrationSpeed(0))));
    damping = plus(damping, stopDamping);
  }
  // The strut bears what is across it, so the load exceeds the spring's force by the secant, as the hub's speed does the ground's.
  damping = times(damping, times(batch.secant, batch.secant));
  const wanted = plusTimes(times(force, batch.secant), damping, minus(batch.rise, parting));
  const lag = scaled(times(damping, inverseMass), h);
  const load = over(plusTimes(wanted, lag, batch.load), plus(splat(1), lag));
  batch.load = v128.and(positive(load), f32x4.gt(compression, zero()));
}
