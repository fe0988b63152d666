// Keeps each pair's manifolds true to the bodies' paths, and finds them anew only when those have used up its leeway.

import { List, Pool } from '../../core/collections';
import { length, minus, wOf } from '../../core/math/simd';
import { inParallel, PAIR_GRAIN } from '../../core/parallel';
import { DEEP_OVERLAP, HARD_HIT, SLOP } from '../../core/tolerances';
import { findPairs, fitBox, treeOf } from '../../detect/bodies/broad-phase';
import { formManifolds } from '../../detect/bodies/manifolds';
import { findManifoldPoints } from '../../detect/bodies/narrow-phase';
import { enlistContact } from '../../detect/bodies/pairs';
import { keepPlace } from '../../detect/bodies/touches';
import { wake } from '../../detect/wake';
import { shapeCast } from '../../geometry/collision/shape-cast';
import { Body } from '../../state/body';
import { characters } from '../../state/character';
import { after, dropManifolds, Manifold } from '../../state/manifold';
import { plan, sweepSize } from '../../state/motion';
import { Pair } from '../../state/pair';
import { candidates, rigid, solverBodyOf } from '../../state/rigid-system';
import { openLanes, vacateLanes } from '../contacts/coloring';
import { scatterBody } from './gather';
import { admitWalks } from './walks';

@unmanaged
class Renewal {
  pair: Pair;
  unused: Manifold | null;
  /** What it has added to `shapeCast.effort`, on whichever thread. */
  effort: i32;
}

const renewals = scratch<Pool<Renewal>>();

/** Brings some bodies' boxes and contacts in line with the paths that they have taken since those were found. */
export function replan(bodies: List<Body>): void {
  for (let i = 0; i < bodies.count; i++) {
    const body = bodies[i];
    scatterBody(body);
    plan(body);
    if (!fitBox(body, rigid.horizon, false)) continue;
    treeOf(body).move(body);
    findPairs(body);
  }
  renewals.count = 0;
  for (let i = 0; i < bodies.count; i++) for (let j = 0; j < bodies[i].pairs.count; j++) review(bodies[i].pairs[j]);
  const effort = shapeCast.effort;
  inParallel(renewRange, renewals.count, PAIR_GRAIN / 4, renewals);
  shapeCast.effort = effort;
  for (let i = 0; i < renewals.count; i++) {
    shapeCast.effort += renewals[i].effort;
    const pair = renewals[i].pair;
    pair.isRenewing = false;
    closeRenewal(pair, renewals[i].unused);
    admit(pair);
  }
}

function review(pair: Pair): void {
  if (pair.isSensor || pair.isRenewing) return;
  const a = solverBodyOf(pair.a);
  const b = solverBodyOf(pair.b);
  const moved = length(minus(a.shift, b.shift)) + sweepSize(pair.a, a.turn) + sweepSize(pair.b, b.turn);
  if (!isStale(pair, moved)) {
    admit(pair);
    return;
  }
  renewals.add().pair = pair;
  pair.isRenewing = true;
  openRenewal(pair);
}

function renewRange(start: i32, end: i32, all: Pool<Renewal>, _h: f64, _flags: i32): f64 {
  for (let i = start; i < end; i++) {
    const pair = all[i].pair;
    shapeCast.effort = 0;
    all[i].unused = findManifolds(
      pair,
      max(solverBodyOf(pair.a).impactTime, solverBodyOf(pair.b).impactTime),
      Infinity,
    );
    all[i].effort = shapeCast.effort;
  }
  return 0;
}

/** The most at which their surfaces close. @inline */
function speedOf(pair: Pair): f32 {
  return length(minus(pair.a.course, pair.b.course)) + wOf(pair.a.course) + wOf(pair.b.course);
}

/** `moved` is how much of its leeway is gone already. @inline */
export function isStale(pair: Pair, moved: f32): bool {
  return !(speedOf(pair) * <f32>rigid.horizon < pair.leeway - moved);
}

/** Lists a pair if it has manifolds, and wakes its bodies. */
export function admit(pair: Pair): void {
  if (pair.manifold === null) return;
  enlistContact(pair);
  if (pair.a.isAsleep) wake(pair.a);
  if (pair.b.isAsleep) wake(pair.b);
  if (!pair.mayImpact && (pair.restitution > 0 || speedOf(pair) * <f32>rigid.tick > HARD_HIT * pair.size)) {
    pair.mayImpact = pair.isClosing = true;
    rigid.impactPairs.push(pair);
  }
}

/** Finds a pair's manifolds anew within a frame, when they may be in the solver. */
export function renew(pair: Pair, from: f64, until: f64): void {
  openRenewal(pair);
  closeRenewal(pair, findManifolds(pair, from, until));
}

function openRenewal(pair: Pair): void {
  scatterBody(pair.a);
  scatterBody(pair.b);
  openLanes(pair.manifold);
}

function closeRenewal(pair: Pair, unused: Manifold | null): void {
  vacateLanes(unused);
  dropManifolds(unused);
  if (pair.manifold === null) return;
  if (pair.isListed) rigid.renewed.push(pair);
  enlistContact(pair);
}

/** Returns the list of old manifolds that are left over. */
export function findManifolds(pair: Pair, from: f64, until: f64): Manifold | null {
  findManifoldPoints(pair, from, until);
  if ((pair.isUnchecked || pair.isEntangled) && isEntangled(pair)) candidates.count = 0;
  if (candidates.count === 0) pair.isShifted = false;
  if (pair.manifold === null && candidates.count === 0) return null;
  const unused = formManifolds(pair);
  if (characters.count > 0) admitWalks(pair);
  pair.ratedLoad = -1;
  for (let manifold = unused; manifold; manifold = after(manifold)) if (manifold.impulse > 0) keepPlace(pair, manifold);
  if (pair.manifold === null) pair.load = pair.lastingLoad = 0;
  return unused;
}

/** Their joints may not let bodies part that were made inside each other, so those do not collide until they have. */
function isEntangled(pair: Pair): bool {
  const isJointed = pair.a.articulation !== null && pair.a.articulation === pair.b.articulation && pair.load === 0;
  const allowed = (pair.isEntangled ? SLOP : DEEP_OVERLAP) * pair.size;
  pair.isUnchecked = pair.isEntangled = false;
  for (let i = 0; i < candidates.count && isJointed; i++)
    if (wOf(candidates[i].armA) < -allowed) pair.isEntangled = true;
  return pair.isEntangled;
}
