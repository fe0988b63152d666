import { create, release } from '../../core/heap';
import { tooManyContacts } from '../../core/host';
import { noise } from '../../core/math/hash';
import { Vector } from '../../core/math/vector';
import { MOST_CONTACTS } from '../../core/tolerances';
import { Body, BodyType } from '../../state/body';
import { combine } from '../../state/contact-rules';
import { after, dropManifolds } from '../../state/manifold';
import { Pair } from '../../state/pair';
import { rigid } from '../../state/rigid-system';
import { world } from '../../state/world';

/** The higher of two is `b`. Two at 2 or more have no convex piece to try against the other. */
function rankOf(body: Body): i32 {
  return body.shape.isPlane ? 3 : !body.shape.mesh ? 0 : body.isDynamic ? 1 : 2;
}

export function mayPair(a: Body, b: Body): bool {
  const senses = (a.senses || b.senses) && (a.type !== BodyType.Static || b.type !== BodyType.Static);
  if (!(a.isDynamic || b.isDynamic || senses) || !a.meets(b) || min(rankOf(a), rankOf(b)) >= 2) return false;
  const joints = a.joints.count < b.joints.count ? a.joints : b.joints;
  for (let i = 0; i < joints.count; i++) {
    const joint = joints[i];
    if (!joint.collide && (joint.a === a ? joint.b === b : joint.a === b && joint.b === a)) return false;
  }
  return true;
}

export function isInOrder(a: Body, b: Body): bool {
  if (rankOf(a) !== rankOf(b)) return rankOf(a) < rankOf(b);
  return a.shape.reach !== b.shape.reach ? a.shape.reach < b.shape.reach : a.serial > b.serial;
}

export function addPair(first: Body, second: Body): void {
  if (rigid.pairCount >= MOST_CONTACTS) tooManyContacts(MOST_CONTACTS);
  const a = isInOrder(first, second) ? first : second;
  const b = a === first ? second : first;
  a.pairs.reserve(a.pairs.count + 1);
  b.pairs.reserve(b.pairs.count + 1);
  const pair = create<Pair>();
  pair.a = a;
  pair.b = b;
  a.pairs.push(pair);
  b.pairs.push(pair);
  place(a, pair, a.pairs.count - 1);
  place(b, pair, b.pairs.count - 1);
  const owner = pair.owner;
  place(owner, owner.pairs[owner.ownedPairs], owner.pairs.count - 1);
  place(owner, pair, owner.ownedPairs++);
  rigid.pairCount++;
  const seed = Vector.scratch().setBlend(a.position, 1, b.position, 0.618);
  pair.skipsColor =
    a.isDynamic &&
    b.isDynamic &&
    noise(reinterpret<u32>(<f32>(seed.x + 0.7 * seed.z)), reinterpret<u32>(<f32>seed.y)) > 0;
  pair.visitedIn = rigid.frameCount - 1;
  pair.bouncedIn = rigid.tickCount - 1000;
  revisePair(pair);
  pair.isShifted = world.stepCount - max(a.shiftedIn, b.shiftedIn) <= 1;
  if (rigid.isInFrame) enterFrame(pair);
}

/** Returns false if this frame has visited the pair already. */
export function enterFrame(pair: Pair): bool {
  if (pair.visitedIn === rigid.frameCount) return false;
  if (pair.visitedIn !== rigid.frameCount - 1) pair.leeway = 0;
  pair.visitedIn = rigid.frameCount;
  pair.isListed = pair.mayImpact = pair.isInGraph = pair.isRenewing = false;
  if (pair.reportedIn !== world.stepCount) {
    pair.reportedIn = world.stepCount;
    pair.impulse = 0;
    pair.hasPoint = false;
    for (let manifold = pair.manifold; manifold; manifold = after(manifold)) {
      manifold.impulse = 0;
      manifold.isStruck = false;
    }
  }
  if (pair.senses && rigid.isInFrame) rigid.sensorPairs.push(pair);
  return true;
}

/** Lists a pair that has manifolds, for the island graph and the solver to take in. */
export function enlistContact(pair: Pair): void {
  if (pair.isDepenetrating) rigid.hasOverlaps = true;
  if (pair.isListed) return;
  pair.isListed = true;
  rigid.contacts.push(pair);
  rigid.renewed.push(pair);
}

/** Only between frames, when no batch or list of the frame refers to it. */
export function removePair(pair: Pair): void {
  rigid.pairCount--;
  leave(pair.a, pair.indexInA);
  leave(pair.b, pair.indexInB);
  dropManifolds(pair.manifold);
  release(pair);
}

function place(body: Body, pair: Pair, index: i32): void {
  body.pairs[index] = pair;
  if (pair.a === body) pair.indexInA = index;
  else pair.indexInB = index;
}

function leave(body: Body, index: i32): void {
  const pairs = body.pairs;
  const gap = index < body.ownedPairs ? --body.ownedPairs : index;
  place(body, pairs[gap], index);
  if (gap < pairs.count - 1) place(body, pairs[pairs.count - 1], gap);
  pairs.count--;
}

/** Whether an edit of its bodies has left it as it would be made now. */
export function isPairValid(pair: Pair): bool {
  const a = pair.a;
  const isOwned = pair.owner === a ? pair.indexInA < a.ownedPairs : pair.indexInB < pair.b.ownedPairs;
  return isOwned && mayPair(a, pair.b) && isInOrder(a, pair.b) && pair.isSensor === hasNoContacts(a, pair.b);
}

function hasNoContacts(a: Body, b: Body): bool {
  return a.sensor || b.sensor || !(a.isDynamic || b.isDynamic);
}

/** Takes in what may have changed about a pair's bodies. */
export function revisePair(pair: Pair): void {
  const a = pair.a;
  const b = pair.b;
  pair.takeMaterial(combine(a, b));
  pair.isSensor = hasNoContacts(a, b);
  pair.senses = a.senses || b.senses;
  pair.hasSurfaces = a.shape.hasSurfaces || b.shape.hasSurfaces;
  pair.hasConveyor = a.isConveyor || b.isConveyor;
  pair.isOneWay = a.isOneWay || b.isOneWay;
  pair.size =
    a.isDynamic === b.isDynamic ? min(a.shape.thickness, b.shape.thickness) : (a.isDynamic ? a : b).shape.thickness;
  pair.leeway = 0;
  pair.isUnchecked = pair.isShifted = true;
}
