// Each body has a box with room to move, and two bodies are a pair while their boxes overlap.

import { List, Span } from '../../core/collections';
import { create } from '../../core/heap';
import { Frame } from '../../core/math/frame';
import { length, minus, plus, plusScaled, scaled, splat, wOf, xOf, yOf, zero, zOf } from '../../core/math/simd';
import { inParallel, PAIR_GRAIN } from '../../core/parallel';
import { sort } from '../../core/sort';
import { CONTACT_MARGIN } from '../../core/tolerances';
import { HORIZON, highBound, lowBound } from '../../geometry/bounds';
import { Body, BodyType } from '../../state/body';
import { BroadPhaseTree } from '../../state/broad-phase-tree';
import { Collider } from '../../state/collider';
import { sweepSize } from '../../state/motion';
import { rigid, solverBodyOf } from '../../state/rigid-system';
import { vehicleOf } from '../../state/vehicle';
import { world } from '../../state/world';
import { addPair, mayPair } from './pairs';

export function treeOf(body: Body): BroadPhaseTree {
  return body.isInMovingTree ? rigid.movingTree : rigid.staticTree;
}

/** How near a surface of this thickness must be to get a contact: near enough to be reached from rest in a frame. */
export function marginFor(thickness: f32): f32 {
  const frame = rigid.frameEnd - rigid.frameStart;
  return CONTACT_MARGIN * thickness + <f32>((world.gravity.length() * frame * frame) / 2);
}

/** Gives the body a box that holds it for a time at its present velocities. Returns whether that is a new one. */
export function fitBox(body: Body, time: f64, isFresh: bool): bool {
  const vehicle = vehicleOf(body);
  const shape = vehicle ? vehicle.bounds : body.shape;
  const center = body.position.narrow();
  let middle = zero();
  let half = splat(shape.reach);
  if (!shape.isBall && !shape.isPlane) {
    const frame = scratch<Frame>();
    frame.setRotation(body.rotation);
    const grown = plus(frame.outwardExtents(shape.half), splat(<f32>time * sweepSize(body, body.spin.narrow())));
    const shifted = frame.outward(shape.middle);
    const low = f32x4.pmax(minus(shifted, grown), f32x4.neg(half));
    const high = f32x4.pmin(plus(shifted, grown), half);
    middle = scaled(plus(low, high), 0.5);
    half = scaled(minus(high, low), 0.5);
  }
  if (shape.sensor) {
    half = f32x4.pmax(plus(f32x4.abs(middle), half), splat(shape.sensorReach));
    middle = zero();
  }
  let room = zero();
  let move = zero();
  if (body.type !== BodyType.Static && !shape.isPlane) {
    const swerve = <f32>((body.acceleration.length() * time * time) / 2);
    room = splat(body.isDynamic ? marginFor(shape.thickness) : 0);
    move = scaled(body.velocity.narrow(), <f32>time / 2);
    half = plus(plus(half, f32x4.abs(move)), plus(room, splat(swerve)));
  }
  middle = plus(plus(center, middle), move);
  half = f32x4.pmin(half, splat(HORIZON));
  const isSnug = length(minus(body.high, body.low)) < 4 * length(half);
  const slack = f32x4.pmin(minus(lowBound(middle, half), body.low), minus(body.high, highBound(middle, half)));
  body.boxSlack = min(xOf(slack), min(yOf(slack), zOf(slack)));
  if (!isFresh && isSnug && body.boxSlack >= 0) return false;
  body.boxSlack = 0;
  // A slow body gets room for a few frames more. For a fast one that would only gather needless pairs.
  const ahead = scaled(move, min<f32>(3, (0.1 * shape.thickness) / (length(move) + f32.MIN_NORMAL_VALUE)));
  half = plusScaled(plus(half, f32x4.abs(ahead)), room, 0.5);
  body.low = lowBound(plus(middle, ahead), half);
  body.high = highBound(plus(middle, ahead), half);
  return true;
}

/** At the start of a frame: a quick test that a body which has hardly moved is still inside its box. */
export function keepsBox(body: Body): bool {
  body.boxSlack -= length(body.lastShift) + wOf(body.lastShift);
  const isSteady = body.isDynamic && body.isSupported && !body.isStirred && !body.isInFluid;
  return isSteady && body.boxSlack > (length(body.course) + wOf(body.course)) * <f32>rigid.horizon * 2;
}

/** Makes the pairs that the body's box has gained. */
export function findPairs(body: Body): void {
  const partners = listPartners(body, false);
  for (let i = 0; i < partners.count; i++) addPair(body, partners[i]);
}

/** The same for all the bodies that have a new box in this frame. Their places in the list are used up. */
export function findPairsOfAll(bodies: List<Body>): void {
  inParallel(listRange, bodies.count, PAIR_GRAIN, bodies);
  for (let i = 0; i < bodies.count; i++) {
    const found = changetype<List<Body> | null>(bodies[i]);
    if (!found) continue;
    for (let j = 1; j < found.count; j++) addPair(found[0], found[j]);
    found.dispose();
  }
  bodies.count = 0;
}

/** Replaces each body by a list of itself and its new partners, or by nothing if it has none. */
function listRange(start: i32, end: i32, bodies: List<Body>, _h: f64, _flags: i32): f64 {
  for (let i = start; i < end; i++) {
    const partners = listPartners(bodies[i], true);
    let found: List<Body> | null = null;
    if (partners.count > 0) {
      found = create<List<Body>>();
      found.reserve(partners.count + 1);
      found.push(bodies[i]);
      for (let j = 0; j < partners.count; j++) found.push(partners[j]);
    }
    bodies[i] = changetype<Body>(found);
  }
  return 0;
}

/** For each of the world's bodies, the last search in which it was a partner already. Searches on other threads have their own. */
const marks = scratch<List<u32>>();
const searches = scratch<Span<u32>>(4);

/** In order of creation within each tree. With `isOneOfAll`, a pair of two new boxes is left to the earlier body. */
function listPartners(body: Body, isOneOfAll: bool): List<Body> {
  const partners = scratch<List<Body>>();
  const mark = searches[0] + 1;
  searches.set(0, mark);
  while (marks.count < world.bodies.count) marks.push(0);
  marks[body.index] = mark;
  for (let i = 0; i < body.pairs.count; i++) marks[body.pairs[i].other(body).index] = mark;
  partners.count = 0;
  const trees = body.type === BodyType.Static ? 1 : 2;
  for (let turn = 0; turn < trees; turn++) {
    const tree = turn === 0 ? rigid.movingTree : rigid.staticTree;
    const others = changetype<List<Body>>(tree.tree.query(body.low, body.high));
    // Most are paired already, so only the rest are sorted.
    let count = 0;
    for (let i = 0; i < others.count; i++) {
      const other = others[i];
      if (marks[other.index] === mark || (isOneOfAll && other.slot < body.slot && solverBodyOf(other).hasNewBox))
        continue;
      if (mayPair(body, other)) others[count++] = other;
    }
    others.count = count;
    sort(changetype<List<Collider>>(others));
    for (let i = 0; i < count; i++) partners.push(others[i]);
  }
  return partners;
}

/** Before a stage that only reads the trees. */
export function tidyTrees(): void {
  rigid.movingTree.tidied();
  rigid.staticTree.tidied();
}
