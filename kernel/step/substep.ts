// The substeps of an island that has particles, links, deformables or central forces.

import { job, lock, unlock } from '../core/job';
import { DAMPER_SHARE, SPRING_PHASE, STABLE_PHASE, TICKS_IN_FRAME } from '../core/tolerances';
import { dropExtraContacts } from '../detect/particles/contact-list';
import { gravitationWork } from '../forces/stars';
import { recordTensions } from '../materials/links/chain-solver';
import { halfWork, projectEnergy, swingsCoarsely } from '../materials/links/energy';
import { demandForStiffLinks } from '../materials/links/rate';
import { breakOverloadedLinks, dampAfter, dampBefore } from '../materials/links/springs';
import {
  beginTick,
  kickBodies,
  kickBodiesAgain,
  moveBodies,
  prepareJoints,
  relaxBodies,
} from '../solver/bodies/substep';
import { ConstraintGraph } from '../solver/contacts/graph';
import { chooseRelaxContacts, depenetrateParticles, stopAtTriangles, tellTouches } from '../solver/particles/contacts';
import { noteHolders, stopHolders } from '../solver/surfaces/holders';
import { leanProxies, lendToProxies } from '../solver/surfaces/proxies';
import { placeKinematics } from '../state/motion';
import { Pass } from '../state/pass';
import { rigid } from '../state/rigid-system';
import { set } from '../state/solver-set';
import { stats } from '../state/stats';
import { demand, substepRateFor, substepsAt } from '../state/substep-demand';
import { Integrator, world } from '../state/world';
import { solveConstraints } from './constraints';
import { demandForDeformables } from './deformable-rate';
import { driftDeformables, solveDeformables } from './deformable-substep';
import { accelerateSet } from './forces';
import {
  beginParticleSubstep,
  collideParticles,
  driftParticles,
  kickParticles,
  kickParticlesAgain,
  particlesAreFinite,
} from './particles';

/** Substeps between checks for an overflow. The last is always checked. */
const FINITE_INTERVAL = 8;

/** One substep of everything in the solver set. `left` is the time from its start to the end of the step. */
function substep(graph: ConstraintGraph, h: f64, left: f64): void {
  const time = world.time + set.elapsed;
  const isVerlet = set.integrator === Integrator.Verlet;
  const deformables = set.deformables;
  const hasBodies = set.bodies.count > 0;
  job.pulse++;

  // Half a kick leaves the mean velocities over the substep. Materials and constraints act on those.
  beginParticleSubstep(h);
  if (isVerlet) dampBefore(h);
  if (hasBodies) {
    kickBodies(graph, h);
    // Where a contact strains against a joint, its warm start is a great speed that particles and cloth must not see.
    prepareJoints(graph);
  }
  kickParticles(time, h);
  if (deformables.count > 0) solveDeformables(deformables, time, h, left);
  const isProjected = isVerlet && swingsCoarsely(h);
  if (set.particles.count > 0) collideParticles(h);
  solveConstraints(graph, h, Pass.Move);
  stopAtTriangles(h);
  const work = isProjected ? halfWork(h, false) : 0;

  // The drift. Overlaps are moved apart without gaining velocity.
  if (deformables.count > 0) driftDeformables(deformables, h, left);
  driftParticles(h);
  if (hasBodies) {
    moveBodies(graph, h);
    rigid.hasTravel = true;
  }
  if (deformables.count > 0) leanProxies();
  placeKinematics(set.kinematics, set.elapsed + h);
  depenetrateParticles(h);
  for (let i = 0; i < deformables.count; i++) stopHolders(deformables[i], h);

  // The second half kick, and the constraints again on the final velocities.
  if (isVerlet) kickParticlesAgain(time + h, h);
  else if (hasBodies) accelerateSet(time + h);
  if (hasBodies) kickBodiesAgain(graph, h, true);
  if (deformables.count > 0) lendToProxies(h);
  chooseRelaxContacts(h);
  solveConstraints(graph, h, Pass.Relax);
  if (hasBodies) relaxBodies(graph, h);
  if (isVerlet) dampAfter(h);
  if (isProjected) projectEnergy(work + halfWork(h, true), h);
  recordTensions();
  tellTouches(h);
}

/** Only the default integrator is steered for accuracy. The others are there to show the textbook method as it is. */
function substepRateOfSet(required: f64, work: f64): f64 {
  const isSteered = set.integrator === Integrator.Verlet;
  if (!isSteered) demand.wanted = 0;
  demandForStiffLinks();
  let least = max(required, max(set.frequency, set.dampingRate) / STABLE_PHASE);
  let wanted = isSteered ? max(set.frequency / SPRING_PHASE, set.dampingRate / DAMPER_SHARE) : 0;
  if (isSteered && !set.isCrowd && set.particles.count + set.links.count > 0)
    least = max(least, TICKS_IN_FRAME / world.timeStep);
  if (set.deformables.count > 0) least = max(least, demandForDeformables());
  wanted = max(wanted, demand.wanted);
  return substepRateFor(max(least, demand.required), wanted, work);
}

/**
 * Advances the solver set by some ticks, of which `ticksLeft` more follow in the step. Its bodies need at least
 * 2^level substeps in each. Returns false if a particle has overflowed.
 */
export function advanceSet(graph: ConstraintGraph, level: i32, ownWork: f64, ticks: i32, ticksLeft: i32): bool {
  const span = ticks * rigid.tick;
  const after = ticksLeft * rigid.tick;
  const required = set.bodies.count > 0 ? substepsAt(level) / rigid.tick : set.requiredRate;
  const isVerlet = set.integrator === Integrator.Verlet;
  let work = ownWork;
  for (let i = 0; i < set.forces.count; i++) work += gravitationWork(set.forces[i]);
  for (let i = 0; i < set.deformables.count; i++) noteHolders(set.deformables[i]);
  let hasForces = set.hasForces && set.bodies.count + set.anchors.count === 0;
  let left = span;
  let count = world.substeps > 0 ? ticks : 1;
  let taken = 0;
  set.h = rigid.tick;
  do {
    set.elapsed = rigid.now + (span - left);
    const time = world.time + set.elapsed;
    if (!hasForces) accelerateSet(time);
    // A close encounter or an impact can ask for more substeps part way through, but never for fewer.
    // An overflowed state asks for NaN, which converts to 0.
    if (world.substeps === 0) count = max(count, <i32>ceil(left * substepRateOfSet(required, work) - 1e-6));
    const h = left / count;
    set.h = h;
    if (set.hasConfinedForce) accelerateSet(time, isVerlet ? h / 2 : 0);
    if (set.bodies.count > 0 && taken === 0) beginTick(graph, h, count);
    substep(graph, h, left + after);
    hasForces = !breakOverloadedLinks() && isVerlet;
    left -= h;
    taken++;
    if (--count % FINITE_INTERVAL === 0 && !particlesAreFinite()) return false;
  } while (count > 0);
  // A field's function may give other answers once the user has run.
  finishSet(
    ticks,
    <f32>substepRateFor(demand.required, demand.wanted, work),
    hasForces && !(set.hasField && ticksLeft === 0),
  );
  countSubsteps(ownWork, taken, span);
  return true;
}

function finishSet(ticks: i32, wantedRate: f32, hasForces: bool): void {
  const tick = rigid.tickCount + ticks;
  for (let i = 0; i < set.particles.count; i++) {
    const particle = set.particles[i];
    particle.advancedTo = tick;
    particle.wantedRate = wantedRate;
    particle.requiredRate = <f32>demand.required;
    particle.hasForces = hasForces;
  }
  for (let i = 0; i < set.bodies.count; i++) {
    set.bodies[i].advancedTo = tick;
    set.bodies[i].wantedRate = wantedRate;
  }
  for (let i = 0; i < set.deformables.count; i++) set.deformables[i].advancedTo = tick;
  for (let i = 0; i < set.deformables.count && set.kinematics.count > 0; i++) set.deformables[i].outsideWork = Infinity;
  dropExtraContacts();
  placeKinematics(set.kinematics, rigid.now);
}

export function countSubsteps(work: f64, count: i32, span: f64): void {
  lock();
  stats.work += work * count;
  stats.substeps = max(stats.substeps, nearest((count * world.timeStep) / span));
  unlock();
}
