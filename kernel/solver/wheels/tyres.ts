// A brush tyre. The contact patch sticks to the ground and is tied to the rim by a damped spring, so a parked vehicle has
// nothing to creep by. Rolling brings fresh tread in, and relaxes the spring in proportion to distance. In steady motion that
// makes the force proportional to the slip ratio and the slip angle. Together, they are held within the friction circle.

import {
  minus,
  minusTimes,
  negated,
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
import { inverses } from '../../core/math/wide';
import { Wheel, WheelBatch } from '../../state/vehicle';
import { followedStiffness } from './suspension';

/** The frequency of the mass that a wheel bears on that spring, as a multiple of its suspension's. The damping ratio is ½. */
const TYRE_FREQUENCY: f32 = 4;
/** Slip relaxes the spring too, which rounds off the force. It then peaks at 1 / (1 − this) times the slip that it would have. */
const ROUNDING_OFF: f32 = 0.6;
/** The drive spins a wheel no more than this many rad/s faster than it rolls. Otherwise every jump would end in a long skid. */
const MOST_WHEELSPIN: f32 = 30;
/** Keeps a divisor from 0. */
const TINY: f32 = 1e-30;

export function tyreStiffnessOf(wheel: Wheel): f64 {
  const frequency = 2 * Math.PI * TYRE_FREQUENCY * wheel.frequency;
  return wheel.share * frequency * frequency;
}

/** @inline */
function within(value: Wide, low: Wide, high: Wide): Wide {
  return f32x4.pmin(f32x4.pmax(value, low), high);
}

/** @inline */
function hypotenuse(a: Wide, b: Wide): Wide {
  return f32x4.sqrt(plusTimes(times(a, a), b, b));
}

/**
 * Sets the forces along the ground and the wheels' spin, by one implicit step. The chassis's speeds over the ground and its
 * `pitchRate` about the axle are those under the last forces.
 */
export function solveTyres(batch: WheelBatch, forwardSpeed: Wide, sideSpeed: Wide, pitchRate: Wide, h: f32): void {
  const one = splat(1);
  const radius = batch.radius;
  const grip = times(batch.friction, batch.load);
  const spin = plus(batch.spin, minus(batch.pitchRate, pitchRate));
  const stiffness = followedStiffness(batch, scaled(batch.frequency, TYRE_FREQUENCY), h);
  // The damper's force for a unit of deflection that comes about in one substep.
  const damping = scaled(f32x4.sqrt(times(stiffness, batch.share)), 1 / h);
  const rolling = f32x4.abs(times(batch.spin, radius));
  const relaxing = plusScaled(
    times(rolling, times(batch.friction, batch.corneringCompliance)),
    f32x4.pmin(batch.slipSpeed, rolling),
    ROUNDING_OFF,
  );
  const retention = over(grip, plusScaled(plus(grip, splat(TINY)), times(stiffness, relaxing), h));

  // The force is `gain` times the slip velocity, plus `memory` times the deflection.
  const gain = scaled(times(plus(stiffness, damping), retention), h);
  const memory = minus(scaled(gain, 1 / h), damping);
  const lag = scaled(times(gain, plus(batch.inverseMass, batch.groundInverseMass)), h);
  const side = minusTimes(plusTimes(times(memory, batch.sideDeflection), lag, batch.sideForce), gain, sideSpeed);
  let forward = minusTimes(
    plusTimes(times(memory, batch.forwardDeflection), lag, batch.forwardForce),
    gain,
    forwardSpeed,
  );
  const sideDivisor = plus(one, lag);

  const inertia = scaled(batch.inertia, 1 / h);
  const steady = minusTimes(times(batch.forwardForce, radius), inertia, minus(spin, over(forwardSpeed, radius)));
  const brake = plusTimes(batch.brake, times(batch.rollingFriction, batch.load), radius);
  const room = plusScaled(brake, inertia, MOST_WHEELSPIN);
  const drive = within(batch.torque, f32x4.pmin(minus(steady, room), zero()), positive(plus(steady, room)));

  // A wheel locks if its brake can stop it against the force that it would then have.
  const lockedShare = f32x4.pmin(over(one, sideDivisor), over(grip, plus(hypotenuse(forward, side), splat(TINY))));
  const momentum = plusTimes(drive, inertia, spin);
  const needed = minusTimes(momentum, times(forward, lockedShare), radius);

  const response = v128.and(over(one, inertia), f32x4.gt(f32x4.abs(needed), brake));
  const freeSpin = times(minus(momentum, within(needed, negated(brake), brake)), response);
  forward = plusTimes(forward, gain, times(freeSpin, radius));
  const forwardDivisor = plusTimes(sideDivisor, gain, times(response, times(radius, radius)));

  let forwardForce = over(forward, forwardDivisor);
  let sideForce = over(side, sideDivisor);
  const slides = f32x4.ge(plusTimes(times(forwardForce, forwardForce), sideForce, sideForce), times(grip, grip));
  if (v128.any_true(slides)) {
    // Friction opposes the slip that is left after it has acted. That adds one number to both divisors, found by Newton's method.
    const limit = f32x4.pmax(grip, splat(1e-12));
    let excess = positive(minus(over(hypotenuse(forward, side), limit), forwardDivisor));
    for (let i = 0; i < 2; i++) {
      const ofForward = over(one, plus(forwardDivisor, excess));
      const ofSide = over(one, plus(sideDivisor, excess));
      forwardForce = times(forward, ofForward);
      sideForce = times(side, ofSide);
      const size = hypotenuse(forwardForce, sideForce);
      const slope = plusTimes(times(times(forwardForce, forwardForce), ofForward), times(sideForce, sideForce), ofSide);
      excess = plusTimes(
        excess,
        positive(minus(over(size, limit), one)),
        times(times(size, size), inverses(plus(slope, splat(TINY)))),
      );
    }
    const share = f32x4.pmin(one, over(grip, plus(hypotenuse(forwardForce, sideForce), splat(TINY))));
    forwardForce = times(forwardForce, share);
    sideForce = times(sideForce, share);
    // A sliding patch follows the rim, at the deflection that gives its force.
    const compliance = v128.and(over(one, plus(stiffness, damping)), slides);
    batch.forwardDeflection = plusTimes(
      v128.andnot(batch.forwardDeflection, slides),
      compliance,
      plusTimes(forwardForce, damping, batch.forwardDeflection),
    );
    batch.sideDeflection = plusTimes(
      v128.andnot(batch.sideDeflection, slides),
      compliance,
      plusTimes(sideForce, damping, batch.sideDeflection),
    );
  }
  batch.retention = v128.andnot(retention, slides);
  batch.forwardForce = forwardForce;
  batch.sideForce = sideForce;
  batch.spin = minusTimes(freeSpin, times(forwardForce, radius), response);
  batch.spinTorque = times(inertia, minus(batch.spin, spin));
  batch.pitchRate = pitchRate;
}

/** The deflection follows the motion that really took place, so whatever the solve has left undone is made good later. */
export function deflectTyres(batch: WheelBatch, forwardSpeed: Wide, sideSpeed: Wide, h: f32): void {
  const slip = minus(times(batch.spin, batch.radius), forwardSpeed);
  const sticks = f32x4.gt(batch.retention, zero());
  const forward = times(plusScaled(batch.forwardDeflection, slip, h), batch.retention);
  const side = times(plusScaled(batch.sideDeflection, sideSpeed, -h), batch.retention);
  batch.forwardDeflection = v128.bitselect(forward, batch.forwardDeflection, sticks);
  batch.sideDeflection = v128.bitselect(side, batch.sideDeflection, sticks);
  batch.slipSpeed = hypotenuse(slip, sideSpeed);
}
