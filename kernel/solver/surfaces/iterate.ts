// Contacts that move vertices which others move too are iterated until they agree. Resolved one by one they would chatter and creep.

import { List } from '../../core/collections';
import { dot, lengthSquared, minus, plusScaled, scaled, zero } from '../../core/math/simd';
import { MOST_SURFACE_CONTACTS, SHARED_SURFACE_TOLERANCE, SURFACE_TOLERANCE } from '../../core/tolerances';
import { iterationLimit } from '../../state/substep-demand';
import { SurfaceContact, surfaceContacts } from './contact';
import { context } from './context';
import { recordLoad } from './loads';
import { findPinches, pinches, solvePinch } from './pinches';
import { proxies } from './proxies';
import { propagateSupport } from './shock-propagation';

const FEWEST_ITERATIONS = 3;
const MOST_ITERATIONS = 16;
/** Whatever they cost, up to this many go on while they move a vertex by over this share of its skin. */
const URGENT_ITERATIONS = 24;
const DANGER: f32 = 0.1;
/** Between each two of them, this many go over only the contacts that changed by over this share of that. */
const LOCAL_ITERATIONS = 4;
const NEAR_DANGER: f32 = 0.25;
/** The share of its last impulse that a feature pair starts from. */
const WARM_SHARE: f32 = 0.9;
/** The work of a contact, as for `iterationLimit`. */
const CONTACT_WORK: f64 = 5.46;

const unsettled = scratch<List<SurfaceContact>>();

/** Solves the contacts that have been gathered, and empties their list. */
export function solveSurfaceContacts(): void {
  iterateContacts();
  finishSurfaceContacts();
}

/** Returns the largest change of speed in the first iteration. */
export function iterateContacts(): f32 {
  if (surfaceContacts.count === 0) return 0;
  let hasLayers = false;
  let isBacked = false;
  for (let i = 0; i < surfaceContacts.count && context.defers; i++) {
    const pair = surfaceContacts[i].pair;
    if (pair) hasLayers = true;
    else if (!surfaceContacts[i].proxy) isBacked = true;
    if (pair === null || !v128.any_true(pair.force)) continue;
    const impulse = scaled(pair.force, WARM_SHARE * context.h);
    pair.force = zero();
    surfaceContacts[i].impulse = impulse;
    surfaceContacts[i].apply(impulse, surfaceContacts[i].shares);
  }
  pinches.count = 0;
  if (proxies.count > 0 && context.defers) {
    if (hasLayers && isBacked) propagateSupport();
    if (isBacked || proxies.count > 1) findPinches();
  }
  const affordable = context.defers
    ? iterationLimit(CONTACT_WORK * surfaceContacts.count, FEWEST_ITERATIONS, MOST_ITERATIONS)
    : MOST_ITERATIONS;
  const tolerance = context.defers && pinches.count === 0 ? SHARED_SURFACE_TOLERANCE : SURFACE_TOLERANCE;
  const danger = (DANGER * surfaceContacts[0].cloth.surfaceTree.skin) / context.h;
  const nearDanger = NEAR_DANGER * danger;
  let first: f32 = 0;
  for (let iteration = 1; iteration <= URGENT_ITERATIONS; iteration++) {
    let square: f32 = 0;
    for (let i = 0; i < pinches.count; i++) square = max(square, solvePinch(pinches[i]));
    unsettled.count = 0;
    for (let i = 0; i < surfaceContacts.count; i++) {
      const change = solveSurfaceContact(surfaceContacts[i]);
      square = max(square, change);
      if (iteration >= affordable && change > nearDanger * nearDanger) unsettled.push(surfaceContacts[i]);
    }
    const change = sqrt(square);
    if (iteration === 1) first = change;
    if (
      change <= tolerance * first ||
      (iteration >= affordable &&
        (change < danger || !context.defers || iteration * surfaceContacts.count > 8 * MOST_SURFACE_CONTACTS))
    )
      break;
    // The danger is mostly in a few places, which are iterated on their own in between.
    for (let n = 0; n < LOCAL_ITERATIONS && iteration >= affordable; n++, iteration++) {
      for (let i = 0; i < pinches.count; i++) solvePinch(pinches[i]);
      for (let i = 0; i < unsettled.count; i++) solveSurfaceContact(unsettled[i]);
    }
  }
  return first;
}

export function finishSurfaceContacts(): void {
  for (let i = 0; i < surfaceContacts.count; i++) recordLoad(surfaceContacts[i]);
  surfaceContacts.count = 0;
}

/** Returns the square of the speed that it changed. */
function solveSurfaceContact(contact: SurfaceContact): f32 {
  if (contact.isAttached) contact.exchange();
  const motion = contact.motion;
  const before = contact.impulse;
  const push = dot(contact.normal, plusScaled(before, motion, -contact.inertia));
  if (push <= 0 && !v128.any_true(before)) return 0;
  contact.impulse = push > 0 ? contact.limit(push, plusScaled(before, motion, -contact.slideInertia)) : zero();
  const change = minus(contact.impulse, before);
  contact.apply(change, contact.shares);
  if (contact.isAttached) contact.exchange();
  return lengthSquared(scaled(change, 1 / contact.inertia));
}
