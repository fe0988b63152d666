// Keeps each pair's manifolds true to the bodies' paths, and finds them anew only when those have used up its leeway.

import { List, Span } from '../../core/collections';
import { job } from '../../core/job';
import { length, minus, wOf, zero } from '../../core/math/simd';
import { BODY_GRAIN, inParallel, PAIR_GRAIN } from '../../core/parallel';
import { DEEP_OVERLAP, HARD_HIT, SLOP } from '../../core/tolerances';
import { findPairs, findPairsOfAll, fitBox, keepsBox, tidyTrees, treeOf } from '../../detect/bodies/broad-phase';
import { readAhead } from '../../detect/bodies/locality';
import { formManifolds } from '../../detect/bodies/manifolds';
import { findManifoldPoints } from '../../detect/bodies/narrow-phase';
import { enlistContact, enterFrame, removePair } from '../../detect/bodies/pairs';
import { keepPlace } from '../../detect/bodies/touches';
import { wake } from '../../detect/wake';
import { boxesOverlap } from '../../geometry/bounds';
import { Body } from '../../state/body';
import { characters } from '../../state/character';
import { after, dropManifolds, Manifold } from '../../state/manifold';
import { plan, sweepSize } from '../../state/motion';
import { Pair } from '../../state/pair';
import { candidates, rigid, solverBodyOf } from '../../state/rigid-system';
import { openLanes, vacateLanes } from '../contacts/coloring';
import { linkContacts } from './edges';
import { scatterBody } from './gather';
import { admitWalks } from './walks';

/** On one thread, pairs are looked at in runs of this many, so that they are still in the cache when they are listed. */
const RUN = 32;

/** Finds the contacts for a new frame. */
export function findContacts(): void {
  const awake = rigid.awake;
  const moved = rigid.bodies;
  inParallel(planRange, awake.count, 2 * BODY_GRAIN, awake);
  moved.count = 0;
  for (let i = 0; i < awake.count; i++) {
    if (!rigid.solverBodies[i + 1].hasNewBox) continue;
    treeOf(awake[i]).move(awake[i]);
    moved.push(awake[i]);
  }
  tidyTrees();
  findPairsOfAll(moved);
  rigid.impactPairs.count = rigid.contacts.count = rigid.renewed.count = rigid.sensorPairs.count = 0;
  // The list grows as sleepers are woken.
  for (let first = 0; first < awake.count; ) {
    const end = awake.count;
    visitPairs(first, end);
    first = end;
  }
  rigid.isInFrame = true;
}

function planRange(start: i32, end: i32, bodies: List<Body>, _h: f64, _flags: i32): f64 {
  for (let i = start; i < end; i++) {
    const body = bodies[i];
    const solverBody = solverBodyOf(body);
    solverBody.shift = solverBody.turn = solverBody.pathStart = solverBody.pathTurn = zero();
    solverBody.gainedVelocity = solverBody.gainedSpin = zero();
    solverBody.impactTime = 0;
    solverBody.graph = 0;
    solverBody.isCrushed = body.isSensed = false;
    plan(body);
    solverBody.hasNewBox = !keepsBox(body) && fitBox(body, rigid.horizon, false);
  }
  return 0;
}

/** Those of some awake bodies, in the order of the bodies, so that a later pass over the contacts comes to each body only once. */
function visitPairs(first: i32, end: i32): void {
  const pairs = scratch<List<Pair | null>>();
  // Waking a body or removing a pair would change what later pairs find, so that waits until all have been looked at.
  const deferred = scratch<List<Pair>>();
  pairs.count = deferred.count = 0;
  for (let i = first; i < end; i++) listPairs(rigid.awake[i], changetype<List<Pair>>(pairs));
  linkContacts();
  const run = job.eagerness > 0 ? pairs.count : RUN;
  for (let start = 0; start < pairs.count; start += run) {
    const stop = min(start + run, pairs.count);
    inParallel(reviewRange, stop - start, PAIR_GRAIN, pairs, 0, start);
    for (let i = start; i < stop; i++) {
      const pair = pairs[i];
      if (!pair) continue;
      if (pair.senses && !pair.hasParted) {
        rigid.sensorPairs.push(pair);
        pair.a.isSensed = pair.b.isSensed = true;
      }
      if (pair.hasParted || (pair.manifold !== null && (pair.a.isAsleep || pair.b.isAsleep))) deferred.push(pair);
      else admit(pair);
      if (i % RUN === 0) linkContacts();
    }
  }
  for (let i = 0; i < deferred.count; i++) {
    if (deferred[i].hasParted) removePair(deferred[i]);
    else admit(deferred[i]);
  }
}

/** The narrow phase of a new frame, from the pair `first` on. It strikes out those that need nothing more. */
function reviewRange(start: i32, end: i32, pairs: List<Pair | null>, _h: f64, first: i32): f64 {
  for (let i = first + start; i < first + end; i++) {
    readAhead(changetype<List<Pair>>(pairs), i, first + end);
    const pair = changetype<Pair>(pairs[i]);
    if (!enterFrame(pair)) {
      pairs[i] = null;
      continue;
    }
    const a = pair.a;
    const b = pair.b;
    pair.hasParted = !boxesOverlap(a.low, a.high, b.low, b.high) && !pair.hasPoint && pair.impulse === 0;
    if (pair.hasParted || pair.isSensor) continue;
    pair.leeway -= length(minus(a.lastShift, b.lastShift)) + wOf(a.lastShift) + wOf(b.lastShift);
    if (isStale(pair)) dropManifolds(findManifolds(pair, 0, Infinity));
    if (pair.manifold === null && !pair.senses) pairs[i] = null;
  }
  return 0;
}

function listPairs(body: Body, list: List<Pair>): void {
  const pairs = body.pairs;
  list.reserve(list.count + pairs.count);
  const listed = changetype<Span<Pair>>(list.data);
  let count = list.count;
  for (let i = 0; i < body.ownedPairs; i++) listed[count++] = pairs[i];
  for (let i = body.ownedPairs; i < pairs.count && rigid.awake.count < rigid.movingTree.count; i++) {
    if (!pairs[i].other(body).isAwake) listed[count++] = pairs[i];
  }
  list.count = count;
}

/** Brings a body's box and contacts in line with a path that it has taken since they were found. */
export function replan(body: Body): void {
  scatterBody(body);
  plan(body);
  if (fitBox(body, rigid.horizon, false)) {
    treeOf(body).move(body);
    findPairs(body);
  }
  const solverBody = solverBodyOf(body);
  for (let i = 0; i < body.pairs.count; i++) {
    const pair = body.pairs[i];
    if (pair.isSensor) continue;
    const other = pair.other(body);
    const partner = solverBodyOf(other);
    const turned = sweepSize(body, solverBody.turn) + sweepSize(other, partner.turn);
    const leeway = pair.leeway;
    pair.leeway -= length(minus(solverBody.shift, partner.shift)) + turned;
    if (isStale(pair)) renew(pair, max(solverBody.impactTime, partner.impactTime), Infinity);
    else pair.leeway = leeway;
    admit(pair);
  }
}

/** The most at which their surfaces close. @inline */
function speedOf(pair: Pair): f32 {
  return length(minus(pair.a.course, pair.b.course)) + wOf(pair.a.course) + wOf(pair.b.course);
}

/** @inline */
function isStale(pair: Pair): bool {
  return !(speedOf(pair) * <f32>rigid.horizon < pair.leeway);
}

/** Lists a pair if it has manifolds, and wakes its bodies. */
function admit(pair: Pair): void {
  if (pair.manifold === null) return;
  enlistContact(pair);
  if (pair.a.isAsleep) wake(pair.a);
  if (pair.b.isAsleep) wake(pair.b);
  if (!pair.mayImpact && (pair.restitution > 0 || speedOf(pair) * <f32>rigid.tick > HARD_HIT * pair.size)) {
    pair.mayImpact = true;
    rigid.impactPairs.push(pair);
  }
}

/** Finds a pair's manifolds anew within a frame, when they may be in the solver. */
export function renew(pair: Pair, from: f64, until: f64): void {
  scatterBody(pair.a);
  scatterBody(pair.b);
  openLanes(pair.manifold);
  const unused = findManifolds(pair, from, until);
  vacateLanes(unused);
  dropManifolds(unused);
  if (pair.manifold === null) return;
  if (pair.isListed) rigid.renewed.push(pair);
  enlistContact(pair);
}

/** Returns the list of old manifolds that are left over. */
function findManifolds(pair: Pair, from: f64, until: f64): Manifold | null {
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
