// Keeps each pair's manifolds true to the bodies' paths, and finds them anew only when those have used up its leeway.

import { List, Span } from '../../core/collections';
import { length, minus, wOf, zero } from '../../core/math/simd';
import { DEEP_OVERLAP, HARD_HIT, SLOP } from '../../core/tolerances';
import { findPairs, fitBox, keepsBox, tidyTrees, treeOf } from '../../detect/bodies/broad-phase';
import { readAhead } from '../../detect/bodies/locality';
import { formManifolds } from '../../detect/bodies/manifolds';
import { findManifoldPoints } from '../../detect/bodies/narrow-phase';
import { enlistContact, enterFrame, removePair } from '../../detect/bodies/pairs';
import { keepPlace } from '../../detect/bodies/touches';
import { wake } from '../../detect/wake';
import { boxesOverlap } from '../../geometry/bounds';
import { Body } from '../../state/body';
import { characters } from '../../state/character';
import { after, dropManifolds } from '../../state/manifold';
import { plan, sweepSize } from '../../state/motion';
import { Pair } from '../../state/pair';
import { rigid, solverBodyOf } from '../../state/rigid-system';
import { openLanes, vacateLanes } from '../contacts/coloring';
import { linkContacts } from './edges';
import { scatterBody } from './gather';
import { admitWalks } from './walks';

/** Finds the contacts for a new frame. */
export function findContacts(): void {
  const awake = rigid.awake;
  const moved = rigid.bodies;
  moved.count = 0;
  for (let i = 0; i < awake.count; i++) {
    const body = awake[i];
    const solverBody = solverBodyOf(body);
    solverBody.shift = solverBody.turn = solverBody.pathStart = solverBody.pathTurn = zero();
    solverBody.gainedVelocity = solverBody.gainedSpin = zero();
    solverBody.impactTime = 0;
    solverBody.graph = 0;
    solverBody.isCrushed = body.isSensed = false;
    plan(body);
    if (keepsBox(body) || !fitBox(body, rigid.horizon, false)) continue;
    treeOf(body).move(body);
    moved.push(body);
  }
  tidyTrees();
  for (let i = 0; i < moved.count; i++) findPairs(moved[i]);
  rigid.impactPairs.count = rigid.contacts.count = rigid.renewed.count = rigid.sensorPairs.count = 0;
  // The list grows as sleepers are woken.
  for (let first = 0; first < awake.count; ) {
    const end = awake.count;
    visitPairs(first, end);
    first = end;
  }
  rigid.isInFrame = true;
}

/** Those of some awake bodies, in the order of the bodies, so that a later pass over the contacts comes to each body only once. */
function visitPairs(first: i32, end: i32): void {
  const pairs = scratch<List<Pair>>();
  pairs.count = 0;
  for (let i = first; i < end; i++) listPairs(rigid.awake[i], pairs);
  let parted = 0;
  for (let i = 0; i < pairs.count; i++) {
    // While its pairs are still in the cache.
    if (i % 32 === 0) linkContacts();
    readAhead(pairs, i);
    const pair = pairs[i];
    if (pair.visitedIn === rigid.frameCount) continue;
    enterFrame(pair);
    const a = pair.a;
    const b = pair.b;
    if (!boxesOverlap(a.low, a.high, b.low, b.high) && !pair.hasPoint && pair.impulse === 0) {
      pairs[parted++] = pair;
      continue;
    }
    if (pair.senses) {
      rigid.sensorPairs.push(pair);
      a.isSensed = b.isSensed = true;
    }
    if (pair.isSensor) continue;
    pair.leeway -= length(minus(a.lastShift, b.lastShift)) + wOf(a.lastShift) + wOf(b.lastShift);
    review(pair, 0);
  }
  for (let i = 0; i < parted; i++) removePair(pairs[i]);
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
    if (!review(pair, max(solverBody.impactTime, partner.impactTime))) pair.leeway = leeway;
  }
}

/** Returns whether the contacts were found anew. @inline */
function review(pair: Pair, from: f64): bool {
  const a = pair.a;
  const b = pair.b;
  const speed = length(minus(a.course, b.course)) + wOf(a.course) + wOf(b.course);
  const isStale = !(speed * <f32>rigid.horizon < pair.leeway);
  if (isStale) renew(pair, from);
  if (pair.manifold === null) return isStale;
  enlistContact(pair);
  if (!a.isAwake) wake(a);
  if (!b.isAwake) wake(b);
  if (!pair.mayImpact && (pair.restitution > 0 || speed * <f32>rigid.tick > HARD_HIT * pair.size)) {
    pair.mayImpact = true;
    rigid.impactPairs.push(pair);
  }
  return isStale;
}

export function renew(pair: Pair, from: f64, until: f64 = Infinity): void {
  scatterBody(pair.a);
  scatterBody(pair.b);
  findManifoldPoints(pair, from, until);
  if ((pair.isUnchecked || pair.isEntangled) && isEntangled(pair)) rigid.candidates.count = 0;
  if (rigid.candidates.count === 0) pair.isShifted = false;
  if (pair.manifold === null && rigid.candidates.count === 0) return;

  openLanes(pair.manifold);
  if (pair.isListed) rigid.renewed.push(pair);
  const unused = formManifolds(pair);
  if (characters.count > 0) admitWalks(pair);
  pair.ratedLoad = -1;
  for (let manifold = unused; manifold; manifold = after(manifold)) if (manifold.impulse > 0) keepPlace(pair, manifold);
  vacateLanes(unused);
  dropManifolds(unused);
  if (pair.manifold === null) pair.load = pair.lastingLoad = 0;
  else enlistContact(pair);
}

/** Their joints may not let bodies part that were made inside each other, so those do not collide until they have. */
function isEntangled(pair: Pair): bool {
  const isJointed = pair.a.articulation !== null && pair.a.articulation === pair.b.articulation && pair.load === 0;
  const allowed = (pair.isEntangled ? SLOP : DEEP_OVERLAP) * pair.size;
  pair.isUnchecked = pair.isEntangled = false;
  for (let i = 0; i < rigid.candidates.count && isJointed; i++)
    if (wOf(rigid.candidates[i].armA) < -allowed) pair.isEntangled = true;
  return pair.isEntangled;
}
