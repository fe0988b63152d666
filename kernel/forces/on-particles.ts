import { zero } from '../math/simd';
import { Vector } from '../math/vector';
import { loadCarriers } from '../particles/anchor';
import { demandPace, steepestPull } from '../particles/pace';
import { pullSprings } from '../particles/springs';
import { system } from '../particles/system';
import { dragRate } from '../particles/verlet';
import { rigid } from '../rigid/system';
import { ORBIT_PHASE, SPRING_PHASE } from '../tolerances';
import { Integrator, world } from '../world';
import { askField, fieldSamples } from './field';
import { Force, ForceKind } from './force';
import { attract, gravitate } from './gravitation';
import { gustAt } from './gusts';
import { weigh } from './on-bodies';
import { capVolume, dragAreaOf, sectionOf, upwardSign } from './submersion';

/**
 * Evaluates every force at the present state, on the particles and on the bodies that keep their clock. Verlet takes drag
 * and dampers apart; the others get them added in.
 */
export function accelerateParticles(time: f64): void {
  const particles = world.particles;
  for (let i = 0; i < particles.count; i++) {
    const particle = particles[i];
    particle.resetAcceleration();
    particle.linearDrag = particle.damping;
    particle.stillDrag = particle.windDrag = 0;
    particle.wind.clear();
  }
  const bodies = rigid.clocks[0].bodies;
  for (let i = 0; i < bodies.count; i++) weigh(bodies[i]);
  for (let i = 0; i < world.anchors.count; i++) world.anchors[i].acceleration.clear();
  for (let i = 0; i < world.forces.count; i++) applyForce(world.forces[i], time);
  const isVerlet = world.integrator === Integrator.Verlet;
  pullSprings(!isVerlet);
  loadCarriers();
  const drive = Vector.scratch();
  for (let i = 0; i < particles.count; i++) {
    const particle = particles[i];
    if (particle.pinned) {
      particle.acceleration.clear();
    } else if (!isVerlet) {
      const rate = dragRate(particle, particle.velocity, drive);
      particle.acceleration.setBlend(drive, 1, particle.velocity, -rate);
      demandPace(2 * rate, 1);
    }
  }
}

export function forcesDependOnVelocity(): bool {
  for (let i = 0; i < world.forces.count; i++) {
    const kind = world.forces[i].kind;
    if (kind !== ForceKind.Gravitation && kind !== ForceKind.Attractor) return true;
  }
  for (let i = 0; i < world.particles.count; i++) if (world.particles[i].damping > 0) return true;
  return system.dampers.count > 0;
}

function applyForce(force: Force, time: f64): void {
  if (force.kind === ForceKind.Drag) applyDrag(force);
  else if (force.kind === ForceKind.Gravitation) gravitate(force);
  else if (force.kind === ForceKind.Attractor) applyAttractor(force);
  else if (force.kind === ForceKind.Wind) applyWind(force, time);
  else if (force.kind === ForceKind.Buoyancy) applyBuoyancy(force);
  else applyField(force, time);
}

function applyDrag(force: Force): void {
  for (let i = 0; i < force.particles.count; i++) {
    const particle = force.particles[i];
    particle.linearDrag += force.linear * particle.inverseMass;
    particle.stillDrag += force.quadratic * particle.inverseMass;
  }
}

function applyAttractor(force: Force): void {
  const limit = steepestPull();
  let fastest: f64 = 0;
  for (let i = 0; i < force.masses.count; i++) {
    const point = force.masses[i];
    if (!point.pinned) fastest = max(fastest, attract(force, point.position, point.acceleration, limit));
  }
  demandPace(sqrt(fastest), ORBIT_PHASE);
}

/** Winds add their velocities, and blow the densest air among them. */
function applyWind(force: Force, time: f64): void {
  const gust = Vector.scratch();
  for (let i = 0; i < force.particles.count; i++) {
    const particle = force.particles[i];
    if (!particle.isBall) continue;
    const area = dragAreaOf(particle.radius);
    particle.windDrag = max(particle.windDrag, 0.5 * force.density * area * particle.inverseMass);
    particle.wind.add(force.velocity).add(gust.widen(gustAt(force, particle.position, zero(), time)));
  }
}

/** Archimedes' force on the cap of the ball that lies under the surface. */
function applyBuoyancy(force: Force): void {
  const up = upwardSign();
  let stiffest: f64 = 0;
  for (let i = 0; i < force.particles.count; i++) {
    const particle = force.particles[i];
    const radius = particle.radius;
    const depth = (force.level - particle.position.y) * up + radius;
    const massRatio = force.density * particle.inverseMass;
    const reach = abs(particle.velocity.y) * world.timeStep;
    if (depth > -reach && depth < 2 * radius + reach) stiffest = max(stiffest, massRatio * sectionOf(radius));
    if (depth <= 0) continue;
    const displaced = massRatio * capVolume(radius, depth);
    particle.acceleration.addScaled(world.gravity, -displaced);
    particle.linearDrag += force.drag * displaced;
  }
  demandPace(sqrt(stiffest * abs(world.gravity.y)), SPRING_PHASE);
}

function applyField(force: Force, time: f64): void {
  const masses = force.masses;
  const samples = fieldSamples(masses.count);
  for (let i = 0; i < masses.count; i++) {
    const point = masses[i];
    samples[i].position.copy(point.position);
    samples[i].velocity.copy(point.velocity);
    samples[i].mass = point.pinned ? 0 : point.mass;
  }
  askField(force, time);
  for (let i = 0; i < masses.count; i++) {
    const point = masses[i];
    if (!point.pinned) point.acceleration.addScaled(samples[i].force, point.inverseMass);
  }
}
