// The bodies' boxes, pairs and manifolds at the start of a frame.

import { List, Span } from '../../core/collections';
import { job } from '../../core/job';
import { length, minus, wOf, zero } from '../../core/math/simd';
import { BODY_GRAIN, inParallel, PAIR_GRAIN } from '../../core/parallel';
import { findPairsOfAll, fitBox, keepsBox, tidyTrees, treeOf } from '../../detect/bodies/broad-phase';
import { readAhead } from '../../detect/bodies/locality';
import { enterFrame, removePair } from '../../detect/bodies/pairs';
import { boxesOverlap } from '../../geometry/bounds';
import { Body } from '../../state/body';
import { dropManifolds } from '../../state/manifold';
import { plan } from '../../state/motion';
import { Pair } from '../../state/pair';
import { rigid, solverBodyOf } from '../../state/rigid-system';
import { turnWithBodies } from './corotation';
import { linkContacts } from './edges';
import { admit, findManifolds, isStale } from './renewal';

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
    solverBody.isSpinHeld = false;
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
    const leeway = pair.leeway;
    pair.leeway -= length(minus(a.lastShift, b.lastShift)) + wOf(a.lastShift) + wOf(b.lastShift);
    if (isStale(pair, 0) && !(leeway > 0 && turnWithBodies(pair, leeway)))
      dropManifolds(findManifolds(pair, 0, Infinity));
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
