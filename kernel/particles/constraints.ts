// Brings stiff links and contacts into agreement. Sweeps of both are sped up by the nonsmooth nonlinear conjugate
// gradient method (Silcowitz-Hansen, Niebe and Erleben 2010), and go on until they change nothing or the credit is spent.
import { Vector } from '../math/vector';
import { CONTACT_TOLERANCE, LINK_TOLERANCE } from '../tolerances';
import { world } from '../world';
import { prepareChains, sweepChains } from './chain-solver';
import { sweepContacts } from './contact-solver';
import { Pass } from './coupling';
import { system } from './system';

const FEWEST_SWEEPS = 3;
const MOST_CONTACT_SWEEPS = 20;
const MOST_LINK_SWEEPS = 2000;

export function solveConstraints(h: f64, pass: Pass): void {
  const links = system.stiffLinks;
  const contacts = system.activeContacts;
  const couplings = system.couplings;
  couplings.count = 0;
  for (let i = 0; i < links.count; i++) couplings.push(links[i]);
  for (let i = 0; i < contacts.count; i++) couplings.push(contacts[i]);
  if (couplings.count === 0) return;

  const linkTolerance = (LINK_TOLERANCE * prepareChains(h)) / h;
  for (let i = 0; i < couplings.count; i++) {
    const coupling = couplings[i];
    coupling.impulse.setScaled(coupling.forceOf(pass), h / 2);
    coupling.exchange(coupling.impulse, 1);
  }
  const converged = iterate(h, pass, linkTolerance);
  for (let i = 0; i < couplings.count; i++) {
    // Links that start each substep from all of an unfinished answer ring ever louder; up to two thirds is stable.
    const trust = converged || i >= links.count ? 1.0 : 0.5;
    couplings[i].forceOf(pass).setScaled(couplings[i].impulse, trust / (h / 2));
  }
}

function iterate(h: f64, pass: Pass, linkTolerance: f64): bool {
  const linkCount = system.stiffLinks.count;
  const cost = <f64>(4 * linkCount + system.activeContacts.count);
  const affordable = min<f64>(system.sweepCredit / (4 * cost), linkCount ? MOST_LINK_SWEEPS : MOST_CONTACT_SWEEPS);
  let tolerance = linkTolerance;
  let lastSize: f64 = 0;
  const most = max(FEWEST_SWEEPS, <i32>affordable);
  for (let sweeps = 1; sweeps <= most; sweeps++) {
    system.sweepChange = 0;
    sweepChains(h, pass);
    sweepContacts();
    system.sweepCredit = max(0, system.sweepCredit - cost);
    const change = sqrt(system.sweepChange);
    if (sweeps === 1) tolerance = min(tolerance, max(CONTACT_TOLERANCE * world.gravity.length() * h, 1e-6 * change));
    if (!(change > tolerance)) return true;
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
