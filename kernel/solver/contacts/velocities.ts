// The motions of the solver bodies of the batch in hand. They lie at fixed addresses, which no engine checks against the memory's
// bounds, and each function here reads a field of the batch only once. Inlined, V8 would spill all that they share.

import { Span } from '../../core/collections';
import {
  firsts,
  fourths,
  minus,
  minusTimes,
  negated,
  plus,
  plusTimes,
  seconds,
  thirds,
  Wide,
  zero,
} from '../../core/math/simd';
import { WideVector } from '../../core/math/wide';
import { rigid } from '../../state/rigid-system';
import { BatchHeader, ContactBatch } from './batch';
import { holdLanes, LOCKS_OF_B } from './locks';

export const travelA = scratch<WideVector>();
export const travelB = scratch<WideVector>();
export const turningA = scratch<WideVector>();
export const turningB = scratch<WideVector>();

/** What `give` adds to `a` and takes from `b`, and its moments about each. */
export const impulse = scratch<WideVector>();
export const momentA = scratch<WideVector>();
export const momentB = scratch<WideVector>();

/** @inline */
function gather(turning: WideVector, travel: WideVector, offsets: Span<usize>, base: usize): void {
  const a = base + offsets[0];
  const b = base + offsets[1];
  const c = base + offsets[2];
  const d = base + offsets[3];
  turning.gather(v128.load(a), v128.load(b), v128.load(c), v128.load(d));
  travel.gather(v128.load(a, 16), v128.load(b, 16), v128.load(c, 16), v128.load(d, 16));
}

/** `field` is the offset in a solver body of a turning, which its travel follows. */
export function loadMotions(batch: BatchHeader, field: usize): void {
  const base = rigid.solverBodies.data + field;
  gather(turningA, travelA, batch.offsetsA, base);
  gather(turningB, travelB, batch.offsetsB, base);
}

/** @inline */
function scatter(vectors: WideVector, a: usize, b: usize, c: usize, d: usize): void {
  const x = vectors.x;
  const y = vectors.y;
  const z = vectors.z;
  v128.store(a, firsts(x, y, z, zero()));
  v128.store(b, seconds(x, y, z, zero()));
  v128.store(c, thirds(x, y, z, zero()));
  v128.store(d, fourths(x, y, z, zero()));
}

/** @inline */
function scatterBoth(turning: WideVector, travel: WideVector, offsets: Span<usize>, base: usize): void {
  const a = base + offsets[0];
  const b = base + offsets[1];
  const c = base + offsets[2];
  const d = base + offsets[3];
  scatter(turning, a, b, c, d);
  scatter(travel, a + 16, b + 16, c + 16, d + 16);
}

export function storeMotions(batch: BatchHeader, field: usize): void {
  const base = rigid.solverBodies.data + field;
  scatterBoth(turningA, travelA, batch.offsetsA, base);
  if (batch.movesB) scatterBoth(turningB, travelB, batch.offsetsB, base);
}

/** How fast the first point parts at the motions in hand. @inline */
export function firstSpeed(batch: ContactBatch): Wide {
  const linear = batch.normal.dotWith(
    minus(travelA.x, travelB.x),
    minus(travelA.y, travelB.y),
    minus(travelA.z, travelB.z),
  );
  return plus(linear, minus(batch.leverA.dot(turningA), batch.leverB.dot(turningB)));
}

export function give(batch: ContactBatch): void {
  const a = batch.inverseMassA;
  const b = batch.inverseMassB;
  const x = impulse.x;
  const y = impulse.y;
  const z = impulse.z;
  travelA.set(plusTimes(travelA.x, x, a), plusTimes(travelA.y, y, a), plusTimes(travelA.z, z, a));
  if (batch.movesB) travelB.set(minusTimes(travelB.x, x, b), minusTimes(travelB.y, y, b), minusTimes(travelB.z, z, b));
  if (batch.locks !== 0) holdTravel(batch.locks);
  giveMoments(batch);
}

function holdTravel(locks: i32): void {
  holdLanes(locks, travelA);
  holdLanes(locks >> LOCKS_OF_B, travelB);
}

/** @inline */
export function giveMoments(batch: ContactBatch): void {
  if (batch.isAnisotropic) {
    turningA.add(batch.inverseInertiaA.times(momentA, momentA));
    if (batch.movesB) turningB.setDifference(turningB, batch.inverseInertiaB.times(momentB, momentB));
  } else {
    turningA.addScaled(momentA, batch.inverseInertiaA.xx);
    turningB.addScaled(momentB, negated(batch.inverseInertiaB.xx));
  }
}
