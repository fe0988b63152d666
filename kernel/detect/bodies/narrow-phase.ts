// Finds where two bodies touch, or will in the rest of the frame. Each speculative contact is computed at its time of
// impact, so its normal does not depend on where in the frame that falls.

import { noise } from '../../core/math/hash';
import {
  cross,
  dot,
  length,
  minus,
  negated,
  plus,
  plusScaled,
  scaled,
  splat,
  sumOfLanes,
  Vec3,
  withW,
  wOf,
  xyz,
  zero,
} from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { confine, space } from '../../core/plane';
import {
  CONTACT_MARGIN,
  DEEP_OVERLAP,
  HARD_HIT,
  PRECISION,
  RECYCLING,
  SAME_NORMAL,
  SLOP,
  STRAY_TURN,
} from '../../core/tolerances';
import { clipFeatures } from '../../geometry/collision/clip';
import { avoidCuts } from '../../geometry/collision/cuts';
import { isHiddenFace, isTrueNormal } from '../../geometry/collision/seams';
import { separationAlong } from '../../geometry/collision/separation';
import { convexA, convexB, placedA, placedB, shapeCast } from '../../geometry/collision/shape-cast';
import { SupportPlane, supportPlaneAt } from '../../geometry/collision/support-plane';
import { Convex } from '../../geometry/shapes/convex';
import { POLYGON_BYTES, Polygon } from '../../geometry/shapes/polygon';
import { ConvexKind, Mesh, Shape } from '../../geometry/shapes/shape';
import { Body } from '../../state/body';
import { after } from '../../state/manifold';
import { sweepOf } from '../../state/motion';
import { Pair } from '../../state/pair';
import { candidates, rigid, solverBodyOf } from '../../state/rigid-system';
import { marginFor } from './broad-phase';
import { passesThrough } from './one-way';

const MOST_LEGS: f64 = 64;
const MOST_LOOKS_AHEAD = 4;

/** Fills `candidates`, and sets the pair's leeway. The bodies' paths are valid from the tick time `from`, and are followed no further than `until`. */
export function findManifoldPoints(pair: Pair, from: f64, until: f64): void {
  const margin = marginFor(pair.size);
  candidates.count = 0;
  prepareCast(pair);
  shapeCast.end = min(shapeCast.end, until);
  shapeCast.place(from);
  if (!shapeCast.shapeA.tree && !shapeCast.shapeB.tree) {
    collideConvex(pair, from, margin);
    return;
  }
  // A long or fast-spinning path is split into legs, each of which comes near few pieces.
  const speed = shapeCast.velocity.length() + length(shapeCast.sweepA) + length(shapeCast.sweepB);
  const span = shapeCast.end - from;
  const legs = min(1 + floor((speed * span) / shapeCast.shapeA.reach), MOST_LEGS);
  pair.leeway = legs > 1 ? 0 : margin / 2;
  shapeCast.hasHardHit = false;
  for (let i = 0; i < legs && !shapeCast.hasHardHit; i++) {
    shapeCast.end = from + (span * (i + 1)) / legs;
    collideLeg(pair, from, from + (span * i) / legs, margin);
  }
}

function collideConvex(pair: Pair, from: f64, margin: f32): void {
  if (pair.manifold === null && v128.any_true(pair.axis) && shapeCast.staysApart(0, 0, pair.axis, margin)) {
    pair.leeway = wOf(shapeCast.separation) - margin / 2;
    return;
  }
  shapeCast.choose(0, 0, from, pair.axis);
  const isSearched =
    convexA.kind !== ConvexKind.Sphere && convexB.kind !== ConvexKind.Sphere && convexB.kind !== ConvexKind.Plane;
  if (isSearched && isPressedThrough(pair))
    shapeCast.separation = separationAlong(convexA, convexB, negated(xyz(shapeCast.separation)));
  if (isSearched) pair.axis = xyz(shapeCast.separation);
  pair.leeway = collidePieces(pair, from, margin, pair.load > 0);
}

/** A contact cannot change sides from one look to the next. If it seems to, a load has pressed thin bodies through each other. */
function isPressedThrough(pair: Pair): bool {
  if (pair.isShifted || dot(pair.axis, shapeCast.separation) > -0.9) return false;
  return pair.manifold !== null || (wOf(shapeCast.separation) < 0 && !pair.isOneWay && !pair.isEntangled);
}

function collideLeg(pair: Pair, from: f64, start: f64, margin: f32): void {
  if (start !== shapeCast.time) shapeCast.place(start);
  const piecesOfA = shapeCast.piecesOfA(margin);
  for (let i = 0; i < piecesOfA.count; i++) {
    const pieceA = <i32>piecesOfA[i] - 1;
    const piecesOfB = shapeCast.piecesOfB(pieceA, start, margin);
    for (let j = 0; j < piecesOfB.count; j++) {
      if (!shapeCast.mayMeet(pieceA, <i32>piecesOfB[j] - 1, start, margin)) continue;
      shapeCast.choose(pieceA, <i32>piecesOfB[j] - 1, start, zero());
      pair.leeway = min(pair.leeway, collidePieces(pair, from, margin, false));
    }
  }
}

/** The fraction of its acceleration that a body is expected to follow: none if it is supported or asleep. */
export function fallOf(body: Body): f64 {
  return body.isSupported || !body.isAwake ? 0 : 1;
}

/** Whether a body spins so fast that its contacts will be recomputed in the next tick anyway. */
function spinsFast(body: Body, sweep: Vec3): bool {
  return length(sweep) * rigid.tick > 2 * STRAY_TURN * body.shape.reach;
}

/** The shape cast's `sweepB` for a body. The cast's offset and spins must already be set. */
export function sweepOfSecond(body: Body): Vec3 {
  const spin = shapeCast.spinB.narrow();
  if (!body.shape.isPlane) return sweepOf(body, spin);
  // A plane has no bounding radius, but only the part near the other body matters.
  return scaled(spin, <f32>shapeCast.offset.length() + shapeCast.shapeA.reach);
}

function prepareCast(pair: Pair): void {
  const a = pair.a;
  const b = pair.b;
  const wrapping = a.shape.wrapping;
  shapeCast.shapeA = wrapping ? wrapping : a.shape;
  shapeCast.shapeB = b.shape;
  shapeCast.offset.setDifference(b.position, a.position);
  shapeCast.velocity.setDifference(b.velocity, a.velocity);
  shapeCast.acceleration.setBlend(b.acceleration, fallOf(b), a.acceleration, -fallOf(a));
  shapeCast.rotationA.copy(a.rotation);
  shapeCast.rotationB.copy(b.rotation);
  shapeCast.spinA.copy(a.spin);
  shapeCast.spinB.copy(b.spin);
  shapeCast.sweepA = sweepOf(a, a.spin.narrow());
  shapeCast.sweepB = sweepOfSecond(b);
  shapeCast.end = spinsFast(a, shapeCast.sweepA) || spinsFast(b, shapeCast.sweepB) ? rigid.tick : rigid.horizon;
  shapeCast.size = pair.size;
  shapeCast.trustsGuess = a.isDynamic && b.isDynamic;
  if (b.shape.wrapping !== null && reachesOneFace(a, b)) shapeCast.shapeB = changetype<Shape>(b.shape.wrapping);
  if (shapeCast.offset.lengthSquared() > 0) return;
  // Coincident centres part in a direction of their own, so that a crowd spreads in all of them.
  const seed = 3 * (a.isDynamic ? pair.indexInA : 0);
  const other = b.isDynamic ? pair.indexInB : 0;
  shapeCast.offset.set(noise(other, seed), noise(other, seed + 1), noise(other, seed + 2));
  confine(shapeCast.offset).scale(PRECISION * pair.size);
}

/** Whether a mesh can reach only one face of a box. Its convex hull then gives the same contacts, far more cheaply. */
function reachesOneFace(box: Body, mesh: Body): bool {
  const part = box.shape.parts[0];
  if (!box.shape.isCentered || part.kind !== ConvexKind.Box) return false;
  const center = box.rotation.undo(shapeCast.offset, Vector.scratch());
  const travel = (shapeCast.velocity.length() + length(shapeCast.sweepA)) * shapeCast.end;
  const reach = plus(f32x4.abs(part.rotation.undo(center, center).narrow()), splat(mesh.shape.reach + <f32>travel));
  return popcnt(i32x4.bitmask(f32x4.gt(reach, part.core)) & 7) <= 1;
}

function isSeam(): bool {
  return (
    convexB.kind === ConvexKind.Triangle && !isTrueNormal(placedB, shapeCast.pieceB, convexB, xyz(shapeCast.separation))
  );
}

/**
 * Whether a neighbour of this triangle lies between the piece's centre and the contact point at `arm`, or on that point's path since the
 * time `from`. The path is that of a point slightly inside the piece, which may already penetrate. `arm` must not lie behind the triangle, or the two
 * sides of a hollow would hide each other from a body that is pressed into it.
 */
function isHiddenFrom(arm: Vec3, normal: Vec3, from: f64): bool {
  if (isHiddenFace(placedB, shapeCast.pieceB, convexB, normal, convexA.origin, minus(arm, convexA.origin))) return true;
  const since = <f32>(shapeCast.time - from);
  const mean = Vector.scratch().setBlend(shapeCast.velocity, 1, shapeCast.acceleration, (from + shapeCast.time) / 2);
  // A turning point is taken along the chord of its arc.
  const spin = shapeCast.spinA.narrow();
  const middle = plusScaled(arm, cross(spin, arm), -since / 2);
  const ofB = cross(shapeCast.spinB.narrow(), minus(arm, shapeCast.reached.narrow()));
  const motion = minus(plus(mean.narrow(), ofB), cross(spin, middle));
  const point = plusScaled(plusScaled(arm, minus(convexA.origin, arm), 4 * SLOP), motion, since);
  return isHiddenFace(placedB, shapeCast.pieceB, convexB, normal, point, motion);
}

/** Whether the pair already bears a load along about this normal, so that it is no side of a step. */
function restsAlong(pair: Pair, normal: Vec3): bool {
  for (let manifold = pair.manifold; manifold; manifold = after(manifold))
    if (dot(manifold.normal, normal) > SAME_NORMAL && sumOfLanes(manifold.forces) > 0) return true;
  return false;
}

/** Whether the separating plane is a ghost collision, from an internal or a grazed edge. A cut's plane is replaced. */
function isGhostContact(pair: Pair, slop: f32, isLoaded: bool): bool {
  const isExternalSide = avoidCuts(slop);
  if (isSeam()) return true;
  if (isLoaded || isExternalSide || convexB.kind === ConvexKind.Plane || wOf(shapeCast.separation) < slop * -0.75)
    return false;
  // Of bodies that can move, only boxes and polygons lie flush.
  const mayLieFlush = !(pair.a.isDynamic && pair.b.isDynamic) || space.isPlanar || convexB.kind === ConvexKind.Box;
  return (
    mayLieFlush &&
    convexA.radius + convexB.radius === 0 &&
    !restsAlong(pair, shapeCast.separation) &&
    shapeCast.grazesEdge(slop)
  );
}

/**
 * Whether a contact may be speculative from the margin on. The exact moment of touching matters for a bounce, for a ball
 * that may just miss, and for the angular momentum of a few bodies that meet on their own.
 */
function isSpeculative(pair: Pair): bool {
  if (pair.restitution > 0 || pair.hasSurfaces) return false;
  if (pair.a.isDynamic && pair.b.isDynamic) return pair.isInHeap;
  return convexA.radius + convexB.radius === 0;
}

/** Adds the manifold points of the chosen pieces, and returns how far they may move before the next narrow phase. */
function collidePieces(pair: Pair, from: f64, margin: f32, isLoaded: bool): f32 {
  const slop = SLOP * pair.size;
  const startGap = wOf(shapeCast.separation);
  const touches = shapeCast.advance(0, isSpeculative(pair) ? CONTACT_MARGIN : PRECISION);
  if (!touches && !shapeCast.comesWithin(margin)) return startGap - margin / 2;
  if (touches && !isLoaded && convexA.radius > 0 !== convexB.radius > 0) shapeCast.skipGraze(slop);
  let isGhost = isGhostContact(pair, slop, isLoaded);
  if (isGhost && touches) {
    // If the pieces do go on to penetrate, the plane that they cross last is the true one.
    const time = shapeCast.time;
    shapeCast.advance(-slop);
    if (shapeCast.time > time) isGhost = isGhostContact(pair, slop, isLoaded);
  }
  if (!isGhost) addManifoldPoints(pair, from, shapeCast.separation, slop / 4, margin, -f32.MAX_VALUE, shapeCast.time);
  else if (isSeam()) collideFace(pair, from, margin);
  else return slop / 4;
  const leeway: f32 = shapeCast.time > from ? 0 : pair.isInHeap ? margin : RECYCLING * pair.size;
  if (!isGhost && !pair.isOneWay) collideNextFace(pair, from);
  return leeway;
}

/** A tumbling body may land on a vertex that is not part of its current support face. A coin that strikes edge on turns a right angle first. */
function collideNextFace(pair: Pair, from: f64): void {
  const rate = length(shapeCast.sweepA) / shapeCast.shapeA.reach;
  const met = shapeCast.time;
  const isSteady = length(shapeCast.sweepB) / shapeCast.shapeB.reach < rate / 10;
  if (!(rate * (shapeCast.end - met) > STRAY_TURN / 2) || !isSteady || convexA.radius > 0) return;
  const normal = xyz(shapeCast.separation);
  if (convexB.kind === ConvexKind.Sphere || abs(dot(facingNormal(convexB, normal), normal)) < SAME_NORMAL) return;
  const first = candidates.count;
  // A box's or a polygon's face has the next corner in it already.
  const looks = convexA.kind === ConvexKind.Cylinder || convexA.kind === ConvexKind.Hull ? MOST_LOOKS_AHEAD : 1;
  for (let look = 0; look < looks && candidates.count === first && shapeCast.time < shapeCast.end; look++) {
    shapeCast.place(min(shapeCast.end, shapeCast.time + (2 * STRAY_TURN) / rate));
    shapeCast.separation = separationAlong(
      placedA.piece(shapeCast.pieceA, convexA),
      placedB.piece(shapeCast.pieceB, convexB),
      normal,
    );
    if (wOf(shapeCast.separation) < 0)
      addManifoldPoints(pair, from, shapeCast.separation, Infinity, 0, -f32.MAX_VALUE, met);
    // Vertices that already touch have their manifold points.
    for (let i = candidates.count - 1; i >= first; i--)
      if (wOf(candidates[i].armA) < 4 * SLOP * pair.size) candidates.swapRemove(i);
  }
}

function facingNormal(convex: Convex, direction: Vec3): Vec3 {
  if (convex.kind === ConvexKind.Plane) return convex.y;
  const face = scratch<Polygon>(POLYGON_BYTES);
  face.setFacing(convex, direction);
  return face.normal;
}

/** At an internal edge, a triangle supports only the points that project into it. */
function collideFace(pair: Pair, from: f64, margin: f32): void {
  const gap = wOf(shapeCast.separation);
  const isGround = changetype<Mesh>(shapeCast.shapeB.mesh).isGround;
  const side: f32 = isGround ? 1 : copysign<f32>(1, dot(convexB.y, minus(convexA.origin, convexB.a)));
  // A triangle that cuts deep into a piece, right under its centre, has to push it out however near a seam is.
  const isUnderCenter =
    gap < -DEEP_OVERLAP * pair.size && abs(dot(supportPlaneAt(convexB, convexA.origin), convexB.y)) > 0.9999;
  const deepest = (isGround && gap < 0) || isUnderCenter ? -f32.MAX_VALUE : min<f32>(gap, 0) - SLOP * pair.size * 2;
  addManifoldPoints(pair, from, withW(scaled(convexB.y, side), gap), Infinity, margin, deepest, shapeCast.time);
}

/**
 * Adds the contact points that are no deeper than `deepest`, and that come within the margin before the frame ends.
 * `met` is the pieces' time of impact.
 */
function addManifoldPoints(
  pair: Pair,
  from: f64,
  separation: SupportPlane,
  tolerance: f32,
  margin: f32,
  deepest: f32,
  met: f64,
): void {
  if (pair.isOneWay && passesThrough(pair, separation)) return;
  const points = clipFeatures(convexA, convexB, separation, tolerance);
  const normal = xyz(separation);
  const time = <f32>shapeCast.time;
  const left = <f32>(shapeCast.end - shapeCast.time);
  const direction = Vector.scratch().widen(normal);
  const normalAcceleration = <f32>direction.dot(shapeCast.acceleration);
  const approach = <f32>direction.dot(shapeCast.velocity);
  const spinA = shapeCast.spinA.narrow();
  const spinB = shapeCast.spinB.narrow();
  const solverBodyA = solverBodyOf(pair.a);
  const solverBodyB = solverBodyOf(pair.b);
  const lift =
    dot(normal, minus(solverBodyA.shift, solverBodyB.shift)) - time * (approach + (normalAcceleration * time) / 2);
  const turnA = plusScaled(solverBodyA.turn, spinA, time);
  const turnB = plusScaled(solverBodyB.turn, spinB, time);
  const slid = minus(shapeCast.reached.narrowFrom(shapeCast.offset), minus(solverBodyA.shift, solverBodyB.shift));
  const centerOfB = shapeCast.reached.narrow();
  for (let i = 0; i < points.count; i++) {
    const gap = wOf(points.corners[i]);
    const armA = xyz(points.corners[i]);
    const armB = minus(plusScaled(armA, normal, -gap), centerOfB);
    const leverA = cross(armA, normal);
    const leverB = cross(armB, normal);
    const closing = approach + normalAcceleration * (time + left / 2) + dot(leverB, spinB) - dot(leverA, spinA);
    if (gap < deepest || gap - max<f32>(closing, 0) * left > margin) continue;
    if (convexB.kind === ConvexKind.Triangle && isHiddenFrom(plusScaled(armA, normal, max<f32>(-gap, 0)), normal, from))
      continue;
    if (met === shapeCast.time && gap < SLOP * pair.size && closing * rigid.tick > 2 * HARD_HIT * pair.size) {
      // The impact will change both bodies' paths, so anything further along these does not matter.
      shapeCast.hasHardHit = true;
      shapeCast.end = min(shapeCast.end, shapeCast.time + (HARD_HIT * pair.size) / closing);
    }
    // Extrapolated back in time, a point that is separating by then would seem to start inside the other body.
    const falseOverlap = max<f32>(min<f32>(gap, 0) - gap - closing * (time - <f32>from), 0);
    const candidate = candidates.add();
    candidate.normal = withW(normal, gap - max<f32>(closing, 0) * left);
    candidate.slid = slid;
    candidate.met = <f32>met;
    candidate.closing = closing;
    candidate.pieceA = shapeCast.shapeA === pair.a.shape ? shapeCast.pieceA : -1;
    candidate.pieceB = shapeCast.shapeB === pair.b.shape ? shapeCast.pieceB : -1;
    candidate.armA = withW(armA, gap + closing * (time - <f32>met));
    candidate.armB = withW(armB, gap + falseOverlap - (lift + dot(leverA, turnA) - dot(leverB, turnB)));
  }
}
