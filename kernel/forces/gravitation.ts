// Newton's gravity between particles, and towards a fixed point.
import { Vector } from '../math/vector';
import { demandPace, steepestPull } from '../particles/pace';
import { ORBIT_PHASE } from '../tolerances';
import { Force } from './force';
import { potentialAt, pullOverDistance, steepestFor } from './inverse-square';

export function gravitate(force: Force): void {
  const particles = force.particles;
  const softening = force.softening * force.softening;
  const G = force.G;
  const limit = steepestPull();
  const offset = Vector.scratch();
  let fastest: f64 = 0;
  for (let i = 0; i < particles.count; i++) {
    const a = particles[i];
    for (let j = i + 1; j < particles.count; j++) {
      const b = particles[j];
      const strength = abs(G) * (a.mass + b.mass);
      const square = offset.setDifference(b.position, a.position).lengthSquared() + softening;
      let pull = pullOverDistance(square, 1e150);
      if (pull * strength > limit) pull = steepestFor(strength, limit);
      if (pull * strength > fastest) fastest = pull * strength;
      a.acceleration.addScaled(offset, G * b.mass * pull);
      b.acceleration.addScaled(offset, -G * a.mass * pull);
    }
  }
  demandPace(sqrt(fastest), ORBIT_PHASE);
}

export function gravitationEnergy(force: Force): f64 {
  const particles = force.particles;
  const offset = Vector.scratch();
  let energy: f64 = 0;
  for (let i = 0; i < particles.count; i++) {
    const a = particles[i];
    for (let j = i + 1; j < particles.count; j++) {
      const b = particles[j];
      const square = offset.setDifference(b.position, a.position).lengthSquared() + force.softening * force.softening;
      const steepest = steepestFor(force.G * (a.mass + b.mass), steepestPull());
      energy += force.G * a.mass * b.mass * potentialAt(square, steepest);
    }
  }
  return energy;
}

/** Adds an attractor's pull at a point, where ω² may reach `limit`, and returns the ω² there. */
export function attract(force: Force, point: Vector, acceleration: Vector, limit: f64): f64 {
  const offset = Vector.scratch().setDifference(force.position, point);
  const square = offset.lengthSquared() + force.softening * force.softening;
  const pull = force.strength * pullOverDistance(square, steepestFor(force.strength, limit));
  acceleration.addScaled(offset, pull);
  return abs(pull);
}

/** An attractor's potential at a point, in J/kg. */
export function attractorPotential(force: Force, point: Vector, limit: f64): f64 {
  const distance = point.distanceTo(force.position);
  const square = distance * distance + force.softening * force.softening;
  return force.strength * potentialAt(square, steepestFor(force.strength, limit));
}
