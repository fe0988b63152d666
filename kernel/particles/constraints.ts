// Brings stiff links and contacts into agreement. Sweeps of both are sped up by the nonsmooth nonlinear conjugate
// gradient method (Silcowitz-Hansen, Niebe and Erleben 2010), and go on until they change nothing or the credit is spent.
import { Vector } from '../math/vector';
import { JOINT_WORK } from '../rigid/joints/pace';
import { holdJoints } from '../rigid/substep';
import { rigid } from '../rigid/system';
import { CONTACT_TOLERANCE, WEIGHTLESS_TOLERANCE } from '../tolerances';
import { world } from '../world';
import { prepareChains, sweepChains } from './chain-solver';
import { sweepContacts } from './contact-solver';
import { Pass } from './coupling';
import { sweepSavings, system } from './system';

const FEWEST_SWEEPS = 3;
/** What a sweep of nothing costs, in contacts. */
const SWEEP_OVERHEAD = 16;
const MOST_CONTACT_SWEEPS = 20;
const MOST_LINK_SWEEPS = 2000;
/** Sweeps after which a solve that is getting nowhere is given up. */
const PATIENCE = 16;

export function solveConstraints(h: f64, pass: Pass): void {
  const links = system.stiffLinks;
  const contacts = system.activeContacts;
  const couplings = system.couplings;
  couplings.count = 0;
  for (let i = 0; i < links.count; i++) couplings.push(links[i]);
  for (let i = 0; i < contacts.count; i++) couplings.push(contacts[i]);
  if (couplings.count === 0) return;

  const linkTolerance = prepareChains(h, pass) / h;
  for (let i = 0; i < couplings.count; i++) {
    const coupling = couplings[i];
    coupling.impulse.setScaled(coupling.forceOf(pass), h / 2);
    coupling.exchange(coupling.impulse, 1);
  }
  const converged = iterate(h, pass, linkTolerance);
  for (let i = 0; i < couplings.count; i++) {
    const coupling = couplings[i];
    // Links that start each substep from all of an unfinished answer ring ever louder; up to two thirds is stable. Their
    // contacts have to hold back as much, or they would push against a load that is not there.
    const trust = !converged && (coupling.a.hasStiffLink || coupling.b.hasStiffLink) ? 0.5 : 1.0;
    coupling.forceOf(pass).setScaled(coupling.impulse, trust / (h / 2));
  }
}

function jointWork(): f64 {
  const assemblies = rigid.clocks[0].assemblies;
  let work: f64 = 0;
  for (let i = 0; i < assemblies.count; i++) work += 2 * JOINT_WORK * <f32>assemblies[i].joints.count;
  return work;
}

function iterate(h: f64, pass: Pass, linkTolerance: f64): bool {
  const linkCount = system.stiffLinks.count;
  const cost = <f64>(SWEEP_OVERHEAD + 4 * linkCount + system.activeContacts.count) + jointWork();
  const affordable = min<f64>(
    (sweepSavings() - system.sweepDebt) / (4 * cost),
    linkCount ? MOST_LINK_SWEEPS : MOST_CONTACT_SWEEPS,
  );
  let tolerance = linkTolerance;
  let lastSize: f64 = 0;
  let checkpoint = Infinity;
  const most = max(FEWEST_SWEEPS, <i32>affordable);
  for (let sweeps = 1; sweeps <= most; sweeps++) {
    system.sweepChange = 0;
    holdJoints(rigid.clocks[0]);
    sweepChains(h, pass);
    sweepContacts();
    if (sweeps > FEWEST_SWEEPS) system.sweepDebt += cost;
    const change = sqrt(system.sweepChange);
    if (sweeps === 1)
      tolerance = min(tolerance, max(CONTACT_TOLERANCE * world.gravity.length() * h, WEIGHTLESS_TOLERANCE * change));
    if (!(change > tolerance)) return true;
    if (sweeps % PATIENCE === 1) {
      // Links that brace each other go on trading stress long after everything has stopped moving.
      if (change > 0.7 * checkpoint) return change < 100 * tolerance;
      checkpoint = change;
    }
    if (most > FEWEST_SWEEPS && sweeps < most) lastSize = accelerate(sweeps === 1, lastSize);
  }
  return false;
}

/** Takes what the last sweep changed as the gradient, and steps on along the conjugate direction. Returns its size. */
function accelerate(isFirst: bool, lastSize: f64): f64 {
  const couplings = system.couplings;
  const gradient = Vector.scratch();
  let size: f64 = 0;
  for (let i = 0; i < couplings.count && !isFirst; i++) {
    size += gradient.setDifference(couplings[i].impulse, couplings[i].lastImpulse).lengthSquared();
  }
  const momentum = size < lastSize ? size / lastSize : 0;
  for (let i = 0; i < couplings.count; i++) {
    const coupling = couplings[i];
    gradient.setDifference(coupling.impulse, coupling.lastImpulse);
    if (momentum > 0) {
      coupling.apply(coupling.search, momentum);
      coupling.search.scale(momentum).add(gradient);
    } else {
      coupling.search.copy(gradient);
    }
    coupling.lastImpulse.copy(coupling.impulse);
  }
  return size;
}
