// How finely the particles' time is cut.
import { Vector } from '../math/vector';
import { rigid } from '../rigid/system';
import { CORE_PHASE, FEWEST_SUBSTEPS, ORBIT_PHASE, STABLE_PHASE } from '../tolerances';
import { Integrator, world } from '../world';
import { Particle } from './particle';
import { system } from './system';

const MOST_FIELD_SUBSTEPS: f64 = 16;

/** Only the default integrator is steered for accuracy. The others are there to show the textbook method as it is. */
function isSteered(): bool {
  return world.integrator === Integrator.Verlet && world.substeps === 0;
}

/** The pace at which something at this rate, in 1/s, is stable and, if that is affordable, moves by `phase` a substep. */
export function paceFor(rate: f64, phase: f64): f64 {
  const stable = min(rate / STABLE_PHASE, system.finestPace);
  return isSteered() ? max(stable, min(rate / phase, system.accuratePace)) : stable;
}

export function demandPace(rate: f64, phase: f64): void {
  system.pace = max(system.pace, paceFor(rate, phase));
}

function quiverRate(end: Particle, length: f64): f64 {
  const body = end.carrier;
  return end.inverseMass / length + (body ? body.anchorCount * body.tiltRate(end.arm) : 0);
}

/** Asks for substeps that follow each stiff link's swing, and the sideways quiver that its tension allows. */
export function demandLinkPace(): void {
  const relative = Vector.scratch();
  const gravity = world.gravity.length();
  let pace: f64 = 0;
  for (let i = 0; i < system.stiffLinks.count; i++) {
    const link = system.stiffLinks[i];
    if (link.length === 0) continue;
    relative.setDifference(link.b.presentVelocity, link.a.presentVelocity);
    relative.addScaled(link.direction, -relative.dot(link.direction));
    const swing = sqrt(max(relative.lengthSquared() / link.length, gravity) / link.length);
    const quiver = sqrt(2 * abs(link.tension) * (quiverRate(link.a, link.length) + quiverRate(link.b, link.length)));
    pace = max(pace, max(min(swing / ORBIT_PHASE, system.accuratePace), max(swing, quiver) / STABLE_PHASE));
  }
  system.pace = max(system.pace, min(pace, system.finestLinkPace));
}

/**
 * A field's rate is not known, but shows in how far the forces have moved from those foretold: by ω²·v·h, for a spring
 * and for a magnetic field alike. Noise shows the same way and each sample is dear, so what it may ask for is capped.
 */
export function demandFieldPace(h: f64): void {
  const surprise = Vector.scratch();
  let fastest: f64 = 0;
  for (let i = 0; i < world.particles.count; i++) {
    const particle = world.particles[i];
    const speed = particle.velocity.length() + particle.acceleration.length() * world.timeStep;
    surprise.setBlend(particle.carry, 1, particle.acceleration, particle.response).subtract(particle.velocity);
    if (speed * particle.response > 0) fastest = max(fastest, surprise.length() / (particle.response * h * speed));
  }
  // A body's forces are not foretold, so it gets all that a field may ask for, where that is cheap.
  if (rigid.clocks[0].bodies.count > 0) fastest = Infinity;
  demandPace(min(sqrt(fastest), (MOST_FIELD_SUBSTEPS * ORBIT_PHASE) / world.timeStep), ORBIT_PHASE);
}

/** Substeps a second for the particles as they are now. */
export function particlePace(): f64 {
  const fewest = <f64>(isSteered() ? FEWEST_SUBSTEPS : 1) / world.timeStep;
  const carried = rigid.clocks[0].pace;
  return max(max(fewest, carried), min(system.finestPace, max(system.springPace, system.pace)));
}

/** The highest ω² that an inverse-square pull may reach. Closer in, it is the pull inside a uniform ball. */
export function steepestPull(): f64 {
  const rate = max(ORBIT_PHASE * system.accuratePace, (CORE_PHASE * FEWEST_SUBSTEPS) / world.timeStep);
  return isSteered() ? rate * rate : 1e100;
}
