// Brings stiff links and contacts into agreement. Iterations of both are sped up by the nonsmooth nonlinear conjugate
// gradient method (Silcowitz-Hansen, Niebe and Erleben 2010), and go on until they change nothing.

import { Vector } from '../core/math/vector';
import { CONTACT_TOLERANCE, WEIGHTLESS_TOLERANCE } from '../core/tolerances';
import { prepareChains, solveChains } from '../materials/links/chain-solver';
import { holdJoints } from '../solver/bodies/substep';
import { ConstraintGraph } from '../solver/contacts/graph';
import { solveInBatches } from '../solver/particles/batches';
import { solveParticleContacts, warmStartShare } from '../solver/particles/contacts';
import { Pass } from '../state/pass';
import { rigid } from '../state/rigid-system';
import { set } from '../state/solver-set';
import { noteIterations } from '../state/stats';
import { iterationLimit } from '../state/substep-demand';
import { world } from '../state/world';

const FEWEST_ITERATIONS = 3;
const MOST_CONTACT_ITERATIONS = 20;
const MOST_LINK_ITERATIONS = 2000;
const FEWEST_IN_BATCHES = 32;
/** Iterations after which a solve that is getting nowhere is given up. */
const PATIENCE = 16;
/** Stiff links in a large island stop at this multiple of the tolerance. */
const ROUGH: f64 = 100;

export function solveConstraints(graph: ConstraintGraph, h: f64, pass: Pass): void {
  const links = set.stiffLinks;
  const contacts = set.activeContacts;
  const constraints = set.constraints;
  if (contacts.count >= FEWEST_IN_BATCHES && links.count + set.bodies.count === 0) {
    // A substep of several ticks gets the iterations of all of them.
    const fewest = FEWEST_ITERATIONS * (pass === Pass.Move ? max(<i32>nearest(h / rigid.tick), 1) : 1);
    solveInBatches(h, pass, iterationLimit(contacts.count, fewest, MOST_CONTACT_ITERATIONS));
    return;
  }
  constraints.count = 0;
  for (let i = 0; i < links.count; i++) constraints.push(links[i]);
  for (let i = 0; i < contacts.count; i++) constraints.push(contacts[i]);
  if (constraints.count === 0) return;

  const linkTolerance = prepareChains(h, pass) / h;
  warmStart(h, pass);
  const converged = iterate(graph, h, pass, linkTolerance);
  for (let i = 0; i < constraints.count; i++) {
    const constraint = constraints[i];
    // Links that start each substep from all of an unfinished answer ring ever louder; up to two thirds is stable. Their
    // contacts have to hold back as much, or they would push against a load that is not there.
    const trust = !converged && links.count > 0 && (constraint.a.hasStiffLink || constraint.b.hasStiffLink) ? 0.5 : 1.0;
    constraint.forceOf(pass).setScaled(constraint.impulse, trust / (h / 2));
  }
}

function warmStart(h: f64, pass: Pass): void {
  const constraints = set.constraints;
  // Few contacts converge from anywhere.
  const isLimited = set.stiffLinks.count === 0 && constraints.count >= FEWEST_IN_BATCHES;
  for (let i = 0; i < constraints.count; i++) constraints[i].impulse.setScaled(constraints[i].forceOf(pass), h / 2);
  const work = isLimited ? contactWork() : 0;
  for (let i = 0; i < constraints.count; i++) {
    if (constraints[i].impulse.lengthSquared() > 0) constraints[i].exchange(constraints[i].impulse, 1);
  }
  const share = isLimited ? warmStartShare(work, work - contactWork()) : 1;
  for (let i = 0; i < constraints.count && share < 1; i++) {
    constraints[i].exchange(constraints[i].impulse, share - 1);
    constraints[i].impulse.scale(share);
  }
}

/** Of the contacts' impulses, against the present velocities. */
function contactWork(): f64 {
  const slip = Vector.scratch();
  let work: f64 = 0;
  for (let i = 0; i < set.activeContacts.count; i++) {
    const contact = set.activeContacts[i];
    if (contact.impulse.lengthSquared() > 0)
      work += contact.slip(slip).addScaled(contact.normal, -contact.allowance).dot(contact.impulse);
  }
  return work;
}

function iterate(graph: ConstraintGraph, h: f64, pass: Pass, linkTolerance: f64): bool {
  const linkCount = set.stiffLinks.count;
  const work = <f64>(4 * linkCount + set.activeContacts.count);
  const most = linkCount ? MOST_LINK_ITERATIONS : MOST_CONTACT_ITERATIONS;
  const accurate = iterationLimit(work, FEWEST_ITERATIONS, most);
  let tolerance = linkTolerance;
  let lastSize: f64 = 0;
  let checkpoint = Infinity;
  for (let iterations = 1; iterations <= most; iterations++) {
    set.largestChange = 0;
    noteIterations(iterations);
    holdJoints(graph);
    solveChains(h, pass);
    solveParticleContacts();
    const change = sqrt(set.largestChange);
    if (iterations === 1)
      tolerance = min(tolerance, max(CONTACT_TOLERANCE * world.gravity.length() * h, WEIGHTLESS_TOLERANCE * change));
    if (!(change > tolerance)) return true;
    if (iterations >= accurate && (linkCount === 0 || change < ROUGH * tolerance)) return false;
    if (iterations % PATIENCE === 1) {
      // Links that brace each other go on trading stress long after everything has stopped moving.
      if (change > 0.7 * checkpoint) return change < ROUGH * tolerance;
      checkpoint = change;
    }
    if (iterations < most && (linkCount > 0 || accurate > FEWEST_ITERATIONS))
      lastSize = accelerate(iterations === 1, lastSize);
  }
  return false;
}

/** Takes what the last iteration changed as the gradient, and steps on along the conjugate direction. Returns its size. */
function accelerate(isFirst: bool, lastSize: f64): f64 {
  const constraints = set.constraints;
  const gradient = Vector.scratch();
  let size: f64 = 0;
  for (let i = 0; i < constraints.count && !isFirst; i++) {
    size += gradient.setDifference(constraints[i].impulse, constraints[i].lastImpulse).lengthSquared();
  }
  const momentum = size < lastSize ? size / lastSize : 0;
  for (let i = 0; i < constraints.count; i++) {
    const constraint = constraints[i];
    gradient.setDifference(constraint.impulse, constraint.lastImpulse);
    if (momentum > 0) {
      constraint.apply(constraint.search, momentum);
      constraint.search.scale(momentum).add(gradient);
    } else {
      constraint.search.copy(gradient);
    }
    constraint.lastImpulse.copy(constraint.impulse);
  }
  return size;
}
