// What each particle does before and after a step, and the stages of its substep.

import { List } from '../core/collections';
import { inParallel, PARTICLE_GRAIN, Task } from '../core/parallel';
import { LARGEST_STATE, RATE_MEMORY } from '../core/tolerances';
import { canCollide, leavesBox, renewBox } from '../detect/particles/pairs';
import { endLeg, senseLandings } from '../detect/sensors/particles';
import { saveParticle } from '../detect/wake';
import { resetForcesOn } from '../forces/on-masses';
import { chooseMoveContacts, stopLastLeg } from '../solver/particles/contacts';
import { resolveBounces } from '../solver/particles/impacts';
import { verletKick } from '../solver/particles/verlet';
import { Particle } from '../state/particle';
import { system } from '../state/particle-system';
import { rigid } from '../state/rigid-system';
import { set } from '../state/solver-set';
import { Integrator, world } from '../state/world';
import { accelerateSet, demandForFields } from './forces';
import { eulerKick, rungeKuttaKick, yoshidaKick } from './integrators';
import { noteAwake } from './sleep';

export function saveParticles(): void {
  for (let i = 0; i < system.awake.count; i++) {
    const particle = system.awake[i];
    saveParticle(particle);
    particle.lastOverlap = 0;
    if (particle.pinned) particle.velocity.setDifference(particle.target, particle.position).scale(1 / world.timeStep);
  }
  for (let i = 0; i < world.links.count; i++) world.links[i].save();
  system.overlaps.count = 0;
}

export function restoreParticles(): void {
  for (let i = 0; i < system.awake.count; i++) {
    const particle = system.awake[i];
    particle.position.copy(particle.savedPosition);
    particle.velocity.copy(particle.savedVelocity);
    particle.acceleration.clear();
    particle.wantedRate = particle.requiredRate = 0;
    particle.hasForces = false;
    particle.needsBox = true;
  }
  for (let i = 0; i < world.links.count; i++) world.links[i].restore();
  for (let i = 0; i < system.contacts.count; i++) system.contacts[i].forget();
  world.linksEdited = true;
}

/** What is left to do once the whole step has succeeded. */
export function commitParticles(): void {
  for (let i = 0; i < system.awake.count; i++) {
    const particle = system.awake[i];
    noteAwake(particle);
    if (particle.force.lengthSquared() > 0) particle.hasForces = false;
    particle.force.clear();
    particle.wantedRate *= RATE_MEMORY;
    particle.netAcceleration.setDifference(particle.velocity, particle.startVelocity).scale(1 / particle.lastSubstep);
    if (!particle.pinned) continue;
    particle.arrive();
  }
}

export function beginParticleSubstep(h: f64): void {
  forParticles(beginRange, h);
}

/** @inline */
function forParticles(task: Task<List<Particle>>, h: f64): void {
  inParallel(task, set.particles.count, PARTICLE_GRAIN, set.particles, h);
}

function beginRange(start: i32, end: i32, particles: List<Particle>, h: f64, _flags: i32): f64 {
  for (let i = start; i < end; i++) {
    const particle = particles[i];
    particle.startPosition.copy(particle.position);
    particle.startVelocity.copy(particle.velocity);
    particle.inverseEffectiveMass = particle.inverseInertia;
    particle.retention = 1;
    particle.response = 0;
    particle.carry.clear();
    particle.lastSubstep = h;
  }
  return 0;
}

/** Every integrator leaves each particle with its mean velocity over the substep. */
export function kickParticles(time: f64, h: f64): void {
  const integrator = set.integrator;
  if (integrator === Integrator.Verlet) forParticles(verletKick, h);
  else if (integrator === Integrator.RungeKutta4) rungeKuttaKick(time, h);
  else if (integrator === Integrator.Yoshida4) yoshidaKick(time, h);
  else eulerKick(h, integrator === Integrator.SemiImplicitEuler);
}

export function collideParticles(h: f64): void {
  if (canCollide()) {
    resolveBounces(h);
    senseLandings();
  }
  chooseMoveContacts(h);
}

/** Moves the particles, and foretells their final velocity from the old forces, for a `field` that depends on it. */
export function driftParticles(h: f64): void {
  // Sensors report as the particles pass.
  const grain = world.reportsTouches && world.bodies.count > 0 ? i32.MAX_VALUE : PARTICLE_GRAIN;
  inParallel(driftRange, set.particles.count, grain, set.particles, h);
}

function driftRange(start: i32, end: i32, particles: List<Particle>, h: f64, _flags: i32): f64 {
  const hasBodies = rigid.staticTree.count > 0;
  for (let i = start; i < end; i++) {
    const particle = particles[i];
    // The solver may have flung it at a body that it had no pair with.
    if (hasBodies && !particle.pinned && leavesBox(particle, h)) stopLastLeg(particle, h);
    endLeg(particle, h);
    particle.position.addScaled(particle.velocity, h);
    particle.carry.addScaled(particle.velocity, particle.retention);
    particle.velocity.setBlend(particle.carry, 1, particle.acceleration, particle.response);
  }
  return 0;
}

export function kickParticlesAgain(time: f64, h: f64): void {
  accelerateSet(time, -h / 2);
  if (set.hasField) demandForFields(h);
  forParticles(kickRangeAgain, h);
}

function kickRangeAgain(start: i32, end: i32, particles: List<Particle>, h: f64, _flags: i32): f64 {
  for (let i = start; i < end; i++) {
    const particle = particles[i];
    particle.velocity.setBlend(particle.carry, 1, particle.acceleration, particle.response);
    particle.inverseEffectiveMass = particle.inverseInertia * particle.response * (2 / h);
  }
  return 0;
}

export function particlesAreFinite(): bool {
  for (let i = 0; i < set.particles.count; i++) {
    const particle = set.particles[i];
    const size = particle.position.lengthSquared() + particle.velocity.lengthSquared();
    if (!(size < LARGEST_STATE * LARGEST_STATE)) return false;
  }
  return true;
}

/** Gives the particles that have been added or edited their boxes, which hold them for a span of time. */
export function placeParticles(span: f64): void {
  for (let i = 0; i < system.awake.count && system.hasEdits; i++) {
    const particle = system.awake[i];
    if (particle.treeNumber === 0 && !particle.pinned) resetForcesOn(particle);
    if (particle.needsBox) renewBox(particle, span);
  }
  system.hasEdits = false;
}
