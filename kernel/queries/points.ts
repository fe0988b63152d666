// Rays, and the surface nearest to a point.
import { Tangent, tangentAt } from '../collision/surface';
import { placedB, solidB } from '../collision/sweep';
import { dot, length, minus, scaled, Vec3, wOf, zero } from '../math/simd';
import { Vector } from '../math/vector';
import { Body } from '../rigid/body';
import { SolidKind } from '../shapes/shape';
import { Solid } from '../shapes/solid';
import { world } from '../world';
import { shootAtDeformable } from './deformables';
import { query, searchBodies, searchPieces } from './query';

const MOST_ADVANCES = 64;

export function castRay(): void {
  look(true);
  for (let i = 0; i < world.deformables.count; i++) {
    if (query.wants(world.deformables[i])) shootAtDeformable(world.deformables[i]);
  }
}

export function findNearest(): void {
  query.direction.clear();
  look(false);
}

function look(isRay: bool): void {
  for (let side = 0; side < 2; side++) {
    const search = searchBodies(side, 0);
    for (let item = search.next(query.distance); item; item = search.next(query.distance)) {
      if (query.wantsBody(changetype<Body>(item))) lookAtBody(changetype<Body>(item), isRay);
    }
  }
  const line = Vector.scratch();
  for (let i = 0; i < world.particles.count; i++) {
    const ball = world.particles[i];
    if (!query.wantsParticle(ball)) continue;
    line.setDifference(query.position, ball.shownPosition);
    const distance = isRay ? distanceToBall(line, ball.radius) : line.length() - ball.radius;
    if (!(distance <= query.distance && distance < Infinity)) continue;
    if (line.addScaled(query.direction, distance).normalize() === 0) line.set(0, 1, 0);
    record(changetype<usize>(ball), distance, line.narrow(), isRay);
  }
}

/** Along the ray, from a point given by its line from the centre. */
function distanceToBall(line: Vector, radius: f64): f64 {
  const along = -line.dot(query.direction);
  const miss = Vector.scratch().setBlend(line, 1, query.direction, along).lengthSquared();
  const distance = along - sqrt(radius * radius - miss);
  return distance >= 0 ? distance : Infinity;
}

function record(target: usize, distance: f64, normal: Vec3, isRay: bool): void {
  query.hitAlong(target, distance, normal);
  if (!isRay) query.point.addScaled(query.normal, -distance);
}

export function lookAtBody(body: Body, isRay: bool): void {
  const tree = body.shape.tree;
  if (!tree) {
    lookAtPiece(body, 0, isRay);
    return;
  }
  const search = searchPieces(tree, body.position, body.rotation, 1e-6 * body.shape.reach);
  for (let item = search.next(query.distance); item; item = search.next(query.distance))
    lookAtPiece(body, <i32>item - 1, isRay);
}

function pieceSeenFrom(body: Body, piece: i32, distance: f64): Solid {
  return body
    .seenFrom(Vector.scratch().setBlend(query.position, 1, query.direction, distance), placedB)
    .piece(piece, solidB);
}

function lookAtPiece(body: Body, piece: i32, isRay: bool): void {
  const solid = pieceSeenFrom(body, piece, 0);
  const tangent = tangentAt(solid, zero());
  if (!isRay) {
    if (wOf(tangent) <= query.distance) record(changetype<usize>(body), wOf(tangent), tangent, false);
  } else if (wOf(tangent) >= 0) {
    if (solid.kind >= SolidKind.Triangle) shootAtFlat(body, piece, solid);
    else shootAtConvex(body, piece, tangent, length(solid.core) + solid.radius);
  }
}

/** A step from afar is only as good as f32, so a second from where it lands makes it up. */
function shootAtFlat(body: Body, piece: i32, seen: Solid): void {
  const slope = dot(seen.y, query.direction.narrow());
  const isPlane = seen.kind === SolidKind.Plane;
  if (isPlane ? slope >= 0 : slope === 0) return;
  let distance = <f64>dot(seen.y, seen.origin) / slope;
  if (distance < 0 || distance > query.distance) return;
  distance += dot(seen.y, pieceSeenFrom(body, piece, distance).origin) / slope;
  const solid = pieceSeenFrom(body, piece, distance);
  if (!isPlane && wOf(tangentAt(solid, zero())) > 2e-6 * length(minus(solid.a, solid.origin))) return;
  record(changetype<usize>(body), distance, scaled(solid.y, -copysign<f32>(1, slope)), true);
}

/** Distance along a ray is convex, so Newton's method closes in from the near side. Each step looks afresh from its point. */
function shootAtConvex(body: Body, piece: i32, nearest: Tangent, size: f32): void {
  const direction = query.direction.narrow();
  let tangent = nearest;
  let distance: f64 = 0;
  for (let i = 0; i < MOST_ADVANCES; i++) {
    const closing = -dot(tangent, direction);
    if (!(closing > 0)) return;
    const isLast = wOf(tangent) <= 1e-6 * size;
    // Stopping short keeps rounding from carrying the point inside.
    distance += (<f64>wOf(tangent) / closing) * (isLast ? 1 : 1 - 1e-6);
    if (distance > query.distance) return;
    if (isLast) break;
    const next = tangentAt(pieceSeenFrom(body, piece, distance), zero());
    if (wOf(next) < 0) break;
    tangent = next;
  }
  record(changetype<usize>(body), distance, tangent, true);
}
