// How finely the particles' time is cut, and with it which springs can be plain forces.
import { ForceKind } from '../forces/force';
import { usesTree } from '../forces/stars';
import { Vector } from '../math/vector';
import { Body } from '../rigid/body';
import { rigid } from '../rigid/system';
import {
  ACCURACY_BUDGET,
  CORE_PHASE,
  DAMPER_SHARE,
  FEWEST_SUBSTEPS,
  MOST_SUBSTEPS,
  ORBIT_PHASE,
  SPRING_PHASE,
  STABILITY_BUDGET,
  STABLE_PHASE,
} from '../tolerances';
import { Integrator, world } from '../world';
import { layOutChains } from './chains';
import { Link } from './link';
import { Particle } from './particle';
import { system } from './system';

/** A stiff link costs about this many springs. */
const STIFF_LINK_WORK: f64 = 24;

/** A body or one of its contacts costs about this many particles. */
const BODY_WORK: f64 = 6;

/** A mass under gravitation from a tree costs about this many particles. */
const TREE_WORK: f64 = 16;

const MOST_FIELD_SUBSTEPS: f64 = 16;

/** Only the default integrator is steered for accuracy. The others are there to show the textbook method as it is. */
function isSteered(): bool {
  return world.integrator === Integrator.Verlet && world.substeps === 0;
}

function affordablePace(budget: f64, work: f64): f64 {
  if (world.substeps > 0) return <f64>world.substeps / world.timeStep;
  return min<f64>(MOST_SUBSTEPS, max<f64>(FEWEST_SUBSTEPS, floor(budget / max(work, 1)))) / world.timeStep;
}

function workOfSubstep(): f64 {
  let work = <f64>world.particles.count + <f64>world.links.count + BODY_WORK * system.carriedWork;
  for (let i = 0; i < world.forces.count; i++) {
    const force = world.forces[i];
    const count = <f64>force.masses.count;
    if (force.kind === ForceKind.Gravitation) work += count * (usesTree(force) ? TREE_WORK : count / 4);
  }
  return work;
}

/** Sorts the links into springs, dampers and stiff links, and finds the pace that the springs need. */
export function classifyLinks(): void {
  // The stages of the others would move a spring's particle and not its body.
  world.integrator = world.chosenIntegrator;
  for (let i = 0; i < world.anchors.count; i++) {
    if (changetype<Body>(world.anchors[i].carrier).isDynamic) world.integrator = Integrator.Verlet;
  }
  const work = workOfSubstep();
  system.springs.count = system.dampers.count = system.stiffLinks.count = 0;
  const particles = world.particles;
  const links = world.links;
  const anchors = world.anchors;
  for (let i = 0; i < particles.count; i++) unlink(particles[i]);
  for (let i = 0; i < anchors.count; i++) {
    unlink(anchors[i]);
    anchors[i].follow();
    changetype<Body>(anchors[i].carrier).hasRod = false;
  }
  for (let i = 0; i < links.count; i++) {
    links[i].mostStretch = Infinity;
    links[i].a.degree++;
    links[i].b.degree++;
  }
  // Stiff links make substeps dearer, and fewer substeps make more links stiff. The pace only falls, so this ends.
  const budget = STABILITY_BUDGET + 8 * STIFF_LINK_WORK * links.count;
  let pace = affordablePace(budget, work);
  do {
    system.finestPace = pace;
    let stiffWork: f64 = 0;
    for (let i = 0; i < links.count; i++) if (isStiff(links[i])) stiffWork += STIFF_LINK_WORK;
    pace = affordablePace(budget, work + stiffWork);
    system.finestLinkPace = affordablePace(STABILITY_BUDGET, work + stiffWork);
    system.accuratePace = affordablePace(ACCURACY_BUDGET, work + stiffWork);
  } while (pace < system.finestPace);
  for (let i = 0; i < links.count; i++) {
    const link = links[i];
    if (isStiff(link)) {
      if (!link.a.pinned || !link.b.pinned) system.stiffLinks.push(link);
      continue;
    }
    system.springs.push(link);
    if (link.damping > 0) system.dampers.push(link);
    addRates(link, link.a);
    addRates(link, link.b);
  }
  system.springPace = 0;
  for (let i = 0; i < particles.count; i++) demandSpringPace(particles[i].sum);
  for (let i = 0; i < anchors.count; i++) demandSpringPace(anchors[i].sum);
  layOutChains();
  for (let i = 0; i < anchors.count; i++)
    if (anchors[i].hasStiffLink) changetype<Body>(anchors[i].carrier).hasRod = true;
}

function unlink(end: Particle): void {
  end.degree = 0;
  end.hasStiffLink = false;
  end.sum.clear();
}

function demandSpringPace(rates: Vector): void {
  system.springPace = max(system.springPace, max(paceFor(sqrt(rates.x), SPRING_PHASE), paceFor(rates.y, DAMPER_SHARE)));
}

/** Gershgorin's bound on ω² for a unit stiffness at this end: a free far end can move against it, which doubles it. */
function rateAt(link: Link, end: Particle): f64 {
  const body = end.carrier;
  return (link.other(end).pinned ? 1.0 : 2.0) * end.inverseMass * (body ? body.anchorCount : 1);
}

/** Sums the bound on ω² in `sum.x`, and on the dampers' rate in `sum.y`. */
function addRates(link: Link, end: Particle): void {
  end.sum.x += link.stiffness * rateAt(link, end);
  end.sum.y += link.damping * rateAt(link, end);
}

/** Each link at a particle may use an equal part of what is stable there, so a stiff one costs a soft one nothing. */
function isStiff(link: Link): bool {
  if (link.isRod) return true;
  if (world.integrator !== Integrator.Verlet) return false;
  const rate = max(rateAt(link, link.a) * link.a.degree, rateAt(link, link.b) * link.b.degree);
  const limit = STABLE_PHASE * system.finestPace;
  return link.stiffness * rate > limit * limit || link.damping * rate > limit;
}

/** The pace at which something at this rate, in 1/s, is stable and, if that is affordable, moves by `phase` a substep. */
function paceFor(rate: f64, phase: f64): f64 {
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
