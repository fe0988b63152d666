// Builds a pair's manifolds from its candidate points, and carries forces over from the old ones for the warm start.

import { Span } from '../../core/collections';
import { allocate } from '../../core/heap';
import { across, dot, length, lengthSquared, minus, Vec3, withW, wOf, xOf, xyz, zero } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import {
  BOUNCE_GIVE,
  CONTACT_TURN,
  DEEP_OVERLAP,
  PRECISION,
  RATTLE_FRICTION,
  RESTING_TICKS,
  SLOP,
  TICKS_IN_FRAME,
} from '../../core/tolerances';
import { ConvexKind } from '../../geometry/shapes/shape';
import { Body } from '../../state/body';
import { combineSurfaces } from '../../state/contact-rules';
import { after, Manifold, ManifoldPoint } from '../../state/manifold';
import { Pair } from '../../state/pair';
import { candidates, rigid, solverBodyOf } from '../../state/rigid-system';
import { depenetrationSpeed } from '../../state/world';
import { groupByNormal, reduceManifold } from './manifold-points';

/**
 * Turns `candidates` into the pair's manifolds. An old manifold with a similar normal is reused, with its forces
 * and its solver lane. Returns the list of old manifolds left over.
 */
export function formManifolds(pair: Pair): Manifold | null {
  let previous = pair.manifold;
  pair.manifold = null;
  for (let start = 0; start < candidates.count; ) {
    const end = groupByNormal(start, pair);
    const normal = candidates[start].normal;
    if (start === 0) chooseDepenetration(pair, wOf(candidates[0].armA));
    let manifold = closestByNormal(previous, normal);
    if (manifold) previous = without(changetype<Manifold>(previous), manifold);
    else manifold = changetype<Manifold>(allocate(offsetof<Manifold>() + (pair.hasPieces ? 32 : 0)));
    manifold.next = pair.manifold;
    pair.manifold = manifold;
    const isConcave = pair.a.shape.outline !== null || pair.b.shape.outline !== null;
    // Two flat faces can rock onto their far corners before they are looked at again. Among many pieces, a wider point may be a lower bump.
    const slope: f32 = pair.hasPieces ? 0 : CONTACT_TURN;
    fill(manifold, start, reduceManifold(start, end, SLOP * pair.size, isConcave, slope));
    if (pair.hasPieces) notePieces(manifold, start);
    if (pair.hasSurfaces) takeSurfaces(pair, candidates[start]);
    setLimits(manifold, pair);
    start = end;
  }
  if (candidates.count === 0) pair.isDepenetrating = false;
  for (let manifold = pair.manifold; manifold !== null && pair.hasSurfaces; manifold = after(manifold))
    pair.restitution = max(pair.restitution, changetype<Manifold>(manifold).restitution);
  return previous;
}

function notePieces(manifold: Manifold, start: i32): void {
  for (let i = 0; i < manifold.count; i++) {
    manifold.pieces.set(2 * i, candidates[start + i].pieceA);
    manifold.pieces.set(2 * i + 1, candidates[start + i].pieceB);
  }
}

function takeSurfaces(pair: Pair, point: ManifoldPoint): void {
  pair.takeMaterial(combineSurfaces(pair.a, pair.a.surfaceAt(point.pieceA), pair.b, pair.b.surfaceAt(point.pieceB)));
}

/** Chooses depenetration for an overlap that no load has caused, which the contact's bias would throw apart. */
function chooseDepenetration(pair: Pair, gap: f32): void {
  const a = pair.a;
  const b = pair.b;
  const areDynamic = a.isDynamic && b.isDynamic;
  // Contact bias on both sides of a mesh would blow a deep overlap apart.
  const isConvexMeeting = !pair.isShifted && a.shape.tree === null && b.shape.tree === null;
  // Depenetration ignores friction, so supported bodies are left to their contacts wherever that is safe.
  const isSupported = a.isSupported || b.isSupported;
  let allowed: f32 = isSupported ? 2 * SLOP : PRECISION;
  // It also stretches attached springs.
  if (pair.load > 0 || pair.isLinked || (isConvexMeeting && areDynamic && isSupported))
    allowed = pair.isDepenetrating ? DEEP_OVERLAP / 2 : DEEP_OVERLAP;
  // Where a load has pressed convex bodies together, the bias gives that back as the load lifts, and turns them as it should.
  if (isConvexMeeting && (pair.load > 0 || (areDynamic && !pair.isDepenetrating && pair.lastingLoad > 0)))
    allowed = Infinity;
  if (gap < -DEEP_OVERLAP * pair.size && !areDynamic) solverBodyOf(a.isDynamic ? a : b).isCrushed = true;
  pair.isDepenetrating = gap < -allowed * pair.size;
  if (!pair.isDepenetrating) pair.isShifted = false;
}

function closestByNormal(first: Manifold | null, normal: Vec3): Manifold | null {
  let best: Manifold | null = null;
  let most: f32 = 0.9;
  for (let manifold = first; manifold; manifold = after(manifold)) {
    if (dot(manifold.normal, normal) <= most) continue;
    most = dot(manifold.normal, normal);
    best = manifold;
  }
  return best;
}

function without(first: Manifold, unwanted: Manifold): Manifold | null {
  if (first === unwanted) return first.next;
  let before = first;
  while (before.next !== unwanted) before = changetype<Manifold>(before.next);
  before.next = unwanted.next;
  return first;
}

/** Each old point passes its force to the nearest new one, so that the warm start loses none of the load. */
function fill(manifold: Manifold, start: i32, count: i32): void {
  const forces = scratch<Span<f32>>(16);
  v128.store(changetype<usize>(forces), zero());
  for (let old = 0; old < manifold.count; old++) {
    let nearest = 0;
    let least = f32.MAX_VALUE;
    for (let i = 0; i < count && count > 1; i++) {
      const square = lengthSquared(minus(candidates[start + i].armA, manifold.armsA[old]));
      nearest = square < least ? i : nearest;
      least = min(least, square);
    }
    forces.set(nearest, forces[nearest] + manifold.forceOf[old]);
  }
  manifold.forces = v128.load(changetype<usize>(forces));
  manifold.count = count;
  manifold.slid = candidates[start].slid;
  manifold.normal = xyz(candidates[start].normal);
  manifold.friction = across(manifold.friction, manifold.normal);
  for (let i = 0; i < count; i++) {
    const candidate = candidates[start + i];
    manifold.armsA.set(i, xyz(candidate.armA));
    manifold.armsB.set(i, xyz(candidate.armB));
    manifold.gapOf.set(i, wOf(candidate.armB));
  }
}

function rolls(body: Body): i32 {
  return !body.isDynamic ? 0 : body.shape.isBall || body.shape.isRound ? 2 : 1;
}

/**
 * As a disc that lies nearly flat rocks, its lowest point races round the rim. The manifold's point lags behind that, and the
 * lag would drive the rocking. So the disc gets an arm of rolling friction about as long as the lag. Toppling moves no point.
 */
function wobbleArm(body: Body, other: Body, normal: Vec3): f32 {
  const shape = body.shape;
  if (!shape.isRound || !body.isDynamic || shape.parts[0].kind !== ConvexKind.Cylinder) return 0;
  const work = Vector.scratch().set(0, 1, 0);
  const axis = body.rotation.apply(work, work).narrow();
  const radial = across(normal, axis);
  const tiltSquare = lengthSquared(radial);
  if (tiltSquare > 0.5 || tiltSquare < 1e-6 || body.renewsContacts) return 0;
  const lag =
    (abs(dot(body.spin.narrowFrom(other.spin), radial)) * <f32>(2 * (rigid.frameEnd - rigid.frameStart))) /
    max<f32>(tiltSquare, 1e-4);
  return xOf(shape.parts[0].core) * min<f32>(lag + <f32>0.02, 0.25);
}

/** A lock, or far more inertia than any body of its size has, takes the torque that would decide how a face's corners share its load. */
function resistsTilt(body: Body): bool {
  return (
    body.isDynamic && (body.rotationLocks !== 0 || body.momentB > 2 * body.mass * body.shape.reach * body.shape.reach)
  );
}

/** How far a tumbling body's corner can stray from the line on which its impact is foreseen, in the few ticks that its manifold lasts. */
function tumbleError(body: Body): f32 {
  if (!body.isAnisotropic) return 0;
  const turn = <f32>(body.spin.length() * rigid.tick);
  return min<f32>(turn * wOf(body.course) * <f32>(TICKS_IN_FRAME * rigid.tick), body.shape.reach / 4);
}

function setLimits(manifold: Manifold, pair: Pair): void {
  const a = pair.a;
  const b = pair.b;
  const radius = abs(dot(manifold.normal, rolls(a) >= rolls(b) ? manifold.armA0 : manifold.armB0));
  manifold.hasLockOrConveyor = pair.hasConveyor || (a.positionLocks | b.positionLocks) !== 0;
  manifold.restitution = pair.restitution;
  const least: f32 = a.isRattling || b.isRattling ? RATTLE_FRICTION : 0;
  manifold.grip = f32x4(
    pair.friction,
    max(pair.rollingFriction, least) * radius + max(wobbleArm(a, b, manifold.normal), wobbleArm(b, a, manifold.normal)),
    max(pair.spinningFriction, least) * radius,
    <f32>(resistsTilt(a) || resistsTilt(b)),
  );
  const weight = a.isDynamic ? a.acceleration.narrow() : b.acceleration.narrow();
  const bounceSpeed = pair.restitution > 0 ? restingSpeed(pair, length(weight) * 2) : f32.MAX_VALUE;
  const push: f32 = pair.isDepenetrating ? 0 : <f32>depenetrationSpeed(pair.size);
  const give = BOUNCE_GIVE * pair.size + (pair.restitution > 0 ? tumbleError(a) + tumbleError(b) : 0);
  manifold.limits = withW(f32x4(bounceSpeed, give, push, 0), abs(dot(weight, manifold.normal)));
}

/** The restitution threshold. A slower approach is only what `acceleration` adds to a resting contact, or rounding. */
export function restingSpeed(pair: Pair, acceleration: f32): f32 {
  const tick = <f32>rigid.tick;
  return RESTING_TICKS * tick * acceleration + (pair.size * 1e-6) / tick;
}
