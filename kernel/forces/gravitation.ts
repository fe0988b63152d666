// Newton's gravity between particles and bodies, and towards a fixed point.

import { Vector } from '../core/math/vector';
import { inParallel, PARTICLE_GRAIN } from '../core/parallel';
import { ORBIT_PHASE } from '../core/tolerances';
import { Force } from '../state/force';
import { demand } from '../state/substep-demand';
import { potentialAt, pullOverDistance, steepestFor } from './inverse-square';
import { isWithin } from './region';
import { ENERGY, sumGroups } from './star-groups';
import { pullPairs } from './star-pairs';
import { starsOf, surveyStars } from './stars';

/** The pulls stand for a span of time, in seconds from now. */
export function gravitate(force: Force, from: f64, to: f64): void {
  const stars = surveyStars(force, from, to);
  if (!stars.hasPulls) {
    stars.fastest = 0;
    if (stars.theta > 0) stars.fastest = inParallel(sumGroups, stars.count, 128, stars);
    else pullPairs(stars);
    stars.hasPulls = true;
  }
  inParallel(pullRange, stars.count, PARTICLE_GRAIN, force);
  demand.add(sqrt(abs(force.G) * stars.fastest), ORBIT_PHASE);
}

function pullRange(start: i32, end: i32, force: Force, _h: f64, _flags: i32): f64 {
  const stars = starsOf(force);
  const G = force.G;
  for (let i = start; i < end; i++) {
    const star = stars.at(i);
    const point = stars.masses[i];
    // A star has the share of its mass for which it is within the force's box.
    const strength = force.isConfined ? (G * star.mass) / point.mass : G;
    if (!point.pinned) point.acceleration.addScaled(Vector.scratch().set(star.pullX, star.pullY, star.pullZ), strength);
  }
  return 0;
}

export function gravitationEnergy(force: Force): f64 {
  const stars = surveyStars(force, 0, 0);
  if (stars.theta > 0) return force.G * sumGroups(0, stars.count, stars, 0, ENERGY);
  const offset = Vector.scratch();
  let energy: f64 = 0;
  for (let i = 0; i < stars.count; i++) {
    const a = stars.at(i);
    for (let j = 0; j < i; j++) {
      const b = stars.at(j);
      const square = offset.set(b.x - a.x, b.y - a.y, b.z - a.z).lengthSquared() + stars.softening;
      energy += a.mass * b.mass * potentialAt(square, stars.steepestFor(a.mass + b.mass));
    }
  }
  return force.G * energy;
}

/** Adds a share of an attractor's pull at a point, where ω² may reach `limit`, and returns the ω² there. */
export function attract(force: Force, point: Vector, acceleration: Vector, limit: f64, share: f64): f64 {
  const offset = Vector.scratch().setDifference(force.position, point);
  const square = offset.lengthSquared() + force.softening * force.softening;
  const pull = share * force.strength * pullOverDistance(square, steepestFor(force.strength, limit));
  acceleration.addScaled(offset, pull);
  return abs(pull);
}

/** An attractor's potential at a point, in J/kg. Outside its box there is none. */
export function attractorPotential(force: Force, point: Vector, limit: f64): f64 {
  if (!isWithin(force, point)) return 0;
  const distance = point.distanceTo(force.position);
  const square = distance * distance + force.softening * force.softening;
  return force.strength * potentialAt(square, steepestFor(force.strength, limit));
}
