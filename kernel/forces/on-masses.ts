// The laws that particles and bodies share.

import { List } from '../core/collections';
import { zero } from '../core/math/simd';
import { Vector } from '../core/math/vector';
import { ORBIT_PHASE, SPRING_PHASE } from '../core/tolerances';
import { Force, ForceKind } from '../state/force';
import { Mass } from '../state/mass';
import { Particle } from '../state/particle';
import { set } from '../state/solver-set';
import { demand } from '../state/substep-demand';
import { world } from '../state/world';
import { askField, fieldSamples } from './field';
import { attract } from './gravitation';
import { gustAt } from './gusts';
import { steepestPull } from './inverse-square';
import { shareWithin } from './region';
import { dragAreaOf, liquidAround, sectionOf } from './submersion';

/** The time that forces are evaluated for. Its length matters only at the sides of a confined force's box. */
@unmanaged
export class Interval {
  /** The world's time. */
  time: f64;
  /** In seconds from then: the start and the end of a kick, and the end of the time for which a drag rate is kept. */
  from: f64;
  to: f64;
  dragTo: f64;
  substep: f64;
}

/** Leaves only gravity, the user's force and its own damping on a mass. */
export function resetForcesOn(mass: Mass): void {
  mass.acceleration.setBlend(world.gravity, mass.gravityScale, mass.force, mass.inverseMass);
  const immersed = mass.immersed;
  if (immersed) mass.acceleration.addScaled(Vector.scratch().widen(immersed[0].force), mass.inverseMass);
  mass.linearDrag = mass.damping + (immersed ? immersed[0].dragFor(world.timeStep) : 0);
  mass.stillDrag = mass.windDrag = 0;
  mass.wind.clear();
}

function exposureOf(force: Force, mass: Mass, from: f64, to: f64): f64 {
  return shareWithin(force, mass.position, mass.velocity, from, to);
}

export function addDrag(force: Force, mass: Mass, interval: Interval): void {
  const exposure = exposureOf(force, mass, interval.from, interval.dragTo) * mass.inverseMass;
  mass.linearDrag += force.linear * exposure;
  mass.stillDrag += force.quadratic * exposure;
}

/** Winds add their velocities, and the densest air among them counts. Returns this one's density at the mass. */
export function addWind(force: Force, mass: Mass, interval: Interval): f64 {
  const share = exposureOf(force, mass, interval.from, interval.dragTo);
  if (share === 0) return 0;
  mass.wind.add(force.velocity).add(Vector.scratch().widen(gustAt(force, mass.position, zero(), interval.time)));
  // The next gust may be the one that moves it.
  if (force.turbulence * force.velocity.lengthSquared() > 0) mass.stillTime = 0;
  return share * force.density;
}

export function blowOnBall(mass: Mass, radius: f64, density: f64): void {
  mass.windDrag = 0.5 * density * dragAreaOf(radius) * mass.inverseMass;
}

/** Archimedes' force on the part of a ball that lies in a liquid. Returns the rate in 1/s at which it may bob. */
export function floatBall(force: Force, ball: Mass, radius: f64, interval: Interval): f64 {
  const ratio = force.density * ball.inverseMass;
  const displaced = ratio * displacedBy(force, ball, radius, interval, interval.to);
  const isSame = !force.isConfined || interval.dragTo === interval.to;
  ball.acceleration.addScaled(world.gravity, -displaced);
  ball.linearDrag +=
    force.drag * (isSame ? displaced : ratio * displacedBy(force, ball, radius, interval, interval.dragTo));
  return isAtSurface(force, ball, radius) ? sqrt(ratio * sectionOf(radius) * abs(world.gravity.y)) : 0;
}

/** Whether a ball about it may be partly in the liquid at some time in the step. */
export function isAtSurface(force: Force, mass: Mass, radius: f64): bool {
  const liquid = liquidAround(force, mass.position);
  const margin = radius + abs(mass.velocity.y) * world.timeStep;
  return liquid.isNear(margin) && !liquid.covers(margin);
}

/** The mean volume from the interval's start to a time. */
function displacedBy(force: Force, ball: Mass, radius: f64, interval: Interval, to: f64): f64 {
  const liquid = liquidAround(force, ball.position);
  const share = force.isConfined ? liquid.cross(ball.velocity, radius, interval.substep, interval.from, to) : 1;
  return share * liquid.displacedBy(radius);
}

export function addAttractors(mass: Mass, interval: Interval): void {
  for (let i = 0; i < mass.forces.count; i++) {
    const force = mass.forces[i];
    if (force.kind !== ForceKind.Attractor) continue;
    const share = exposureOf(force, mass, interval.from, interval.to);
    demand.add(sqrt(attract(force, mass.position, mass.acceleration, steepestPull(1), share)), ORBIT_PHASE);
  }
}

/** Sets a particle's acceleration and drag rates from the forces that depend on it alone. */
export function accumulateParticleForces(particle: Particle, interval: Interval): void {
  resetForcesOn(particle);
  if (particle.pinned) {
    particle.acceleration.clear();
    particle.linearDrag = 0;
  }
  if (particle.forces.count === 0 || particle.pinned) return;
  let density: f64 = 0;
  for (let i = 0; i < particle.forces.count; i++) {
    const force = particle.forces[i];
    if (force.kind === ForceKind.Drag) addDrag(force, particle, interval);
    if (!particle.isBall) continue;
    if (force.kind === ForceKind.Wind) density = max(density, addWind(force, particle, interval));
    if (force.kind === ForceKind.Buoyancy)
      demand.add(floatBall(force, particle, particle.radius, interval), SPRING_PHASE);
  }
  if (density > 0) blowOnBall(particle, particle.radius, density);
  addAttractors(particle, interval);
}

/** Asks a field about those masses of the solver set that it acts on. */
export function applyField(force: Force, interval: Interval): void {
  const masses = scratch<List<Mass>>();
  masses.count = 0;
  for (let i = 0; i < set.particles.count; i++) if (acts(force, set.particles[i])) masses.push(set.particles[i]);
  for (let i = 0; i < set.bodies.count; i++) if (acts(force, set.bodies[i])) masses.push(set.bodies[i]);
  const samples = fieldSamples(masses.count);
  for (let i = 0; i < masses.count; i++) {
    const mass = masses[i];
    samples[i].position.copy(mass.position);
    samples[i].velocity.copy(mass.velocity);
    samples[i].mass = exposureOf(force, mass, interval.from, interval.to) === 0 ? 0 : mass.mass;
  }
  askField(force, interval.time);
  for (let i = 0; i < masses.count; i++) {
    const mass = masses[i];
    if (samples[i].mass === 0) continue;
    mass.acceleration.addScaled(
      samples[i].force,
      exposureOf(force, mass, interval.from, interval.to) * mass.inverseMass,
    );
  }
}

function acts(force: Force, mass: Mass): bool {
  let isListed = false;
  for (let i = 0; i < mass.forces.count; i++) isListed = isListed || mass.forces[i] === force;
  return isListed && !mass.pinned;
}
