// The first kick of velocity Verlet, with drag solved exactly so that no amount of it can reverse a motion.

import { List } from '../../core/collections';
import { decay, phi1, phi2 } from '../../core/math/decay';
import { Vector } from '../../core/math/vector';
import { DRAG_CHANGE } from '../../core/tolerances';
import { dragRate } from '../../forces/drag';
import { Mass } from '../../state/mass';
import { Particle } from '../../state/particle';

const MOST_DRAG_INTERVALS = 1024;

/** Takes each velocity to its mean over the substep, and lays down the second kick. */
export function verletKick(start: i32, end: i32, particles: List<Particle>, h: f64, _flags: i32): f64 {
  for (let i = start; i < end; i++) {
    const particle = particles[i];
    if (particle.pinned) continue;
    if (particle.linearDrag + particle.stillDrag + particle.windDrag > 0) {
      kickThroughDrag(particle, h);
    } else {
      particle.velocity.addScaled(particle.acceleration, h / 2);
      particle.response = h / 2;
    }
  }
  return 0;
}

export function kickThroughDrag(point: Mass, h: f64): void {
  if (point.stillDrag + point.windDrag > 0) {
    kickThroughFluid(point, h);
    return;
  }
  const z = point.linearDrag * h;
  point.velocity.setBlend(point.velocity, phi1(z), point.acceleration, h * phi2(z));
  planSecondKick(point, z, h);
}

/** With these the two kicks together are exact for a constant force and a constant drag rate z / h. */
function planSecondKick(point: Mass, z: f64, h: f64): void {
  const first = phi1(z);
  const second = phi2(z);
  point.retention = decay(z) / first;
  point.response = h * (first - second * point.retention);
  point.inverseEffectiveMass *= 2 * second;
}

/** Quadratic drag is a rate that follows the speed. It is held constant over intervals in which it barely changes. */
function kickThroughFluid(point: Mass, h: f64): void {
  const end = Vector.scratch().copy(point.velocity);
  const travel = Vector.scratch().clear();
  const mean = Vector.scratch();
  const drive = Vector.scratch();
  let exponent: f64 = 0;
  let left = h;
  let interval = h;
  for (let tries = MOST_DRAG_INTERVALS; left > 0; tries--) {
    interval = tries > 0 ? min(interval, left) : left;
    const startRate = dragRate(point, end, drive);
    const trial = startRate * interval;
    mean.setBlend(end, phi1(trial), drive, interval * phi2(trial));
    const meanRate = dragRate(point, mean, drive);
    if (tries > 0 && abs(meanRate - startRate) * interval > DRAG_CHANGE * max(trial, DRAG_CHANGE)) {
      interval /= 2;
      continue;
    }
    // Near terminal speed a rate too high gives a mean too low by as much, so the truth lies half way.
    const correction = trial / (2 * trial + 4);
    mean.setBlend(mean, 1 - correction, end, correction);
    const z = dragRate(point, mean, drive) * interval;
    travel.addScaled(end, interval * phi1(z)).addScaled(drive, interval * interval * phi2(z));
    end.setBlend(end, decay(z), drive, interval * phi1(z));
    exponent += z;
    left -= interval;
    interval *= 1.5;
  }
  point.velocity.setScaled(travel, 1 / h);
  planSecondKick(point, exponent, h);
  point.carry.setBlend(end, 1, point.velocity, -point.retention);
  point.carry.addScaled(point.acceleration, -point.response);
}
