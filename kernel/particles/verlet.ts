// The first kick of velocity Verlet, with drag solved exactly so that no amount of it can reverse a motion.
import { decay, phi1, phi2 } from '../math/decay';
import { Vector } from '../math/vector';
import { DRAG_CHANGE } from '../tolerances';
import { world } from '../world';
import { Particle } from './particle';

const MOST_DRAG_INTERVALS = 1024;

/** Takes each velocity to its mean over the substep, and lays down the second kick. */
export function verletKick(h: f64): void {
  const particles = world.particles;
  for (let i = 0; i < particles.count; i++) {
    const particle = particles[i];
    if (particle.pinned) continue;
    if (particle.stillDrag + particle.windDrag > 0) {
      kickThroughFluid(particle, h);
    } else if (particle.linearDrag > 0) {
      const z = particle.linearDrag * h;
      particle.velocity.setBlend(particle.velocity, phi1(z), particle.acceleration, h * phi2(z));
      planSecondKick(particle, z, h);
    } else {
      particle.velocity.addScaled(particle.acceleration, h / 2);
      particle.response = h / 2;
    }
  }
}

/** With these the two kicks together are exact for a constant force and a constant drag rate z / h. */
function planSecondKick(particle: Particle, z: f64, h: f64): void {
  const first = phi1(z);
  const second = phi2(z);
  particle.retention = decay(z) / first;
  particle.response = h * (first - second * particle.retention);
  particle.mobility *= 2 * second;
}

/** Quadratic drag is a rate that follows the speed. It is held constant over intervals in which it barely changes. */
function kickThroughFluid(particle: Particle, h: f64): void {
  const end = Vector.scratch().copy(particle.velocity);
  const travel = Vector.scratch().clear();
  const mean = Vector.scratch();
  const drive = Vector.scratch();
  let exponent: f64 = 0;
  let left = h;
  let interval = h;
  for (let tries = MOST_DRAG_INTERVALS; left > 0; tries--) {
    interval = tries > 0 ? min(interval, left) : left;
    const startRate = dragRate(particle, end, drive);
    const trial = startRate * interval;
    mean.setBlend(end, phi1(trial), drive, interval * phi2(trial));
    const meanRate = dragRate(particle, mean, drive);
    if (tries > 0 && abs(meanRate - startRate) * interval > DRAG_CHANGE * max(trial, DRAG_CHANGE)) {
      interval /= 2;
      continue;
    }
    // Near terminal speed a rate too high gives a mean too low by as much, so the truth lies half way.
    const correction = trial / (2 * trial + 4);
    mean.setBlend(mean, 1 - correction, end, correction);
    const z = dragRate(particle, mean, drive) * interval;
    travel.addScaled(end, interval * phi1(z)).addScaled(drive, interval * interval * phi2(z));
    end.setBlend(end, decay(z), drive, interval * phi1(z));
    exponent += z;
    left -= interval;
    interval *= 1.5;
  }
  particle.velocity.setScaled(travel, 1 / h);
  planSecondKick(particle, exponent, h);
  particle.carry.setBlend(end, 1, particle.velocity, -particle.retention);
  particle.carry.addScaled(particle.acceleration, -particle.response);
}

/** Writes the whole acceleration at a velocity v as drive − rate·v, and returns the rate in 1/s. */
export function dragRate(particle: Particle, velocity: Vector, drive: Vector): f64 {
  const windRate = particle.windDrag * velocity.distanceTo(particle.wind);
  drive.setBlend(particle.acceleration, 1, particle.wind, windRate);
  return particle.linearDrag + particle.stillDrag * velocity.length() + windRate;
}
