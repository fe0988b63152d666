// Shapes that are moved through the world, or put into it.

import { List, Pool } from '../../core/collections';
import { Rotation } from '../../core/math/rotation';
import { plus, splat, zero } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { sort } from '../../core/sort';
import { piece, probe } from '../../geometry/exact/convex';
import { gap, guessNormal } from '../../geometry/exact/distance';
import { ray } from '../../geometry/exact/ray';
import { signedDistance } from '../../geometry/exact/signed-distance';
import { Search } from '../../geometry/search';
import { ConvexKind, Shape } from '../../geometry/shapes/shape';
import { Collider } from '../../state/collider';
import { candidates } from './candidates';
import { middleOfPatch } from './face-contact';
import { isBuried } from './ground';
import { closest, measurePieces } from './nearest';
import { numberHit } from './numbers';
import { query, searchPieces } from './query';

const MOST_ADVANCES = 64;
/** A cast slides past what it overlaps by less than this share of its thickness, as it must over flush tiles. */
const BRUSH: f64 = 1e-5;
/** It also slides along what it closes on at an angle with less than this sine. */
const PARALLEL: f64 = 1e-6;
/** An overlap of less than this share is a touch. */
const TOUCH: f64 = 1e-7;

/** A plane that a part of the shape starts within the margin of, and moves along or away from. */
@unmanaged
class SlidingPlane {
  /** In the world. The height is along it, from the query's position. */
  @embed normal: Vector;
  height: f64;
  part: i32;
}

const planes = scratch<Pool<SlidingPlane>>();

/** Finds the first thing that a shape comes within the query's margin of, along the query's direction. */
export function castShape(shape: Shape): void {
  planes.count = 0;
  if (query.margin > 0) findSlidingPlanes(shape);
  candidates.begin(shape);
  while (candidates.next()) {
    query.aim(candidates.position, candidates.rotation);
    for (let part = 0; part < shape.count; part++) {
      place(shape, part, 0);
      if (isBuried(candidates.shape, probe.position)) {
        hitFromWithin();
        numberHit();
        return;
      }
      const search = searchNearProbe();
      for (let item = search.next(query.distance); item; item = search.next(query.distance))
        castAtPiece(shape, part, <i32>item - 1);
    }
  }
  numberHit();
}

/**
 * A shape that starts within its margin of a floor would catch on each further tile or triangle, as that came within the
 * margin too. So each piece that it starts so near, and does not close on, gives a plane behind which nothing is hit.
 */
function findSlidingPlanes(shape: Shape): void {
  const limit = query.distance;
  query.distance = 0;
  candidates.begin(shape);
  while (candidates.next()) {
    query.aim(candidates.position, candidates.rotation);
    for (let part = 0; part < shape.count; part++) {
      place(shape, part, 0);
      const search = searchNearProbe();
      for (let item = search.next(0); item; item = search.next(0)) {
        place(shape, part, 0);
        piece.set(candidates.shape, <i32>item - 1);
        // A shape that an earlier cast has left at the margin is a little beyond it once shrunk.
        const reach = query.margin + 4 * BRUSH * probe.size;
        const clearance = measureClearance(reach);
        if (clearance <= 0 || clearance > reach || closesIn()) continue;
        const plane = planes.add();
        plane.part = part;
        plane.height = heightAlong(gap.normal);
        candidates.rotation.apply(gap.normal, plane.normal);
      }
    }
  }
  query.distance = limit;
}

function isBehindPlane(part: i32): bool {
  const slack = max(BRUSH * probe.thickness, toleranceOf(BRUSH));
  for (let i = 0; i < planes.count; i++) {
    const plane = planes[i];
    if (plane.part !== part) continue;
    if (heightAlong(candidates.rotation.undo(plane.normal, Vector.scratch())) <= plane.height + slack) return true;
  }
  return false;
}

/** How far the piece reaches along a unit vector, from the query's position. */
function heightAlong(normal: Vector): f64 {
  const top = Vector.scratch();
  if (piece.kind !== ConvexKind.Plane) piece.support(normal, top);
  else if (piece.rotation.undo(normal, top).y > 1 - 1e-14) top.copy(piece.position);
  else return Infinity;
  return top.subtract(ray.origin).dot(normal) + piece.radius;
}

/**
 * The gap to the piece, or only a lower bound if that is over a margin. The probe is first shrunk, so that a touch has a gap
 * and a normal, and is left grown by the margin.
 */
function measureClearance(margin: f64): f64 {
  probe.shrink(BRUSH);
  probe.radius += margin;
  guessNormal(probe, piece);
  return gap.measure(probe, piece, toleranceOf(BRUSH) / 8, 0.25) + margin;
}

function closesIn(): bool {
  return -gap.normal.dot(ray.direction) > PARALLEL;
}

/** Finds all that a shape overlaps, and returns their number. They are listed in order of creation. */
export function findOverlaps(shape: Shape): i32 {
  query.direction.clear();
  query.distance = 0;
  const found = scratch<List<Collider>>();
  found.count = 0;
  candidates.begin(shape);
  while (candidates.next()) {
    const thing = changetype<Collider>(candidates.target);
    // A body comes again for each of its sensor parts.
    if ((found.count === 0 || found[found.count - 1] !== thing) && overlaps(shape)) found.push(thing);
  }
  query.overlaps = <i32>sort(found).data;
  return found.count;
}

function overlaps(shape: Shape): bool {
  query.aim(candidates.position, candidates.rotation);
  for (let part = 0; part < shape.count; part++) {
    place(shape, part, 0);
    probe.shrink(TOUCH);
    const search = searchNearProbe();
    for (let item = search.next(0); item; item = search.next(0)) {
      piece.set(candidates.shape, <i32>item - 1);
      if (overlapsPiece()) return true;
    }
    if (isBuried(candidates.shape, probe.position)) return true;
  }
  return false;
}

function overlapsPiece(): bool {
  const isBall = probe.kind === ConvexKind.Sphere && piece.kind !== ConvexKind.Hull;
  if (isBall) return signedDistance(piece, probe.position, Vector.scratch()) <= probe.radius;
  guessNormal(probe, piece);
  return gap.measure(probe, piece, toleranceOf(TOUCH), Infinity) <= 0;
}

/** Sets `probe` to a part of the query's shape, this far along its way, in the candidate's frame. */
function place(shape: Shape, part: i32, distance: f64): void {
  probe.set(shape, part);
  if (!shape.isBall) {
    const turn = Rotation.scratch().setInverse(candidates.rotation);
    turn.setProduct(turn, query.rotation);
    probe.setRotation(Rotation.scratch().setProduct(turn, probe.rotation));
    turn.apply(probe.position, probe.position);
  }
  probe.position.add(ray.origin).addScaled(ray.direction, distance);
}

function searchNearProbe(): Search {
  return searchPieces(
    candidates.shape,
    probe.position,
    ray.direction,
    candidates.shape.tree ? plus(probe.extents(), splat(<f32>(query.margin * (1 + 1e-6)))) : zero(),
  );
}

/** For gaps that decide on overlaps of this share of the probe's thickness, as far as f64 allows. */
function toleranceOf(share: f64): f64 {
  return max(0.01 * share * probe.thickness, 1e-13 * (probe.size + piece.size + piece.position.length()));
}

function castAtPiece(shape: Shape, part: i32, index: i32): void {
  place(shape, part, 0);
  piece.set(candidates.shape, index);
  if (isBehindPlane(part)) return;
  const margin = query.margin > 0 ? growProbe(shape, part) : 0;
  guessNormal(probe, piece);
  const distance = advance(query.distance);
  if (query.target !== 0 ? distance >= query.distance : distance === Infinity) return;
  const normal = Vector.scratch().copy(gap.normal);
  // On a large ball, normals that give the same gap lead to points far apart. The line leads to the right one.
  const point = Vector.scratch().copy(gap.line);
  point.normalize();
  point.scale(piece.radius).add(gap.source);
  let isDeep = false;
  if (distance === 0 || !entersPlainly()) {
    // What it only touches, it hits only by going on into it. Sharp edges that touch have no normal until they are parted.
    probe.shrink(BRUSH);
    const further = advance(Infinity);
    isDeep = margin === 0 && distance + further === 0 && gap.width <= 0;
    if (further === Infinity || !(isDeep || closesIn())) return;
    if (probe.radius + piece.radius === 0) normal.copy(gap.normal);
  }
  if (isDeep && piece.isRope) point.setBlend(probe.position, 1, normal, -signedDistance(piece, probe.position, normal));
  record(index, distance, normal, point);
  if (piece.isRope) return;
  if (!isDeep && (probe.kind === ConvexKind.Sphere || piece.kind === ConvexKind.Sphere)) return;
  // Where faces or edges meet, any point that they share would be right, but the middle is the most use.
  point.copy(middleOfPatch(shape, part, index, isDeep, margin));
  point.addScaled(normal, -signedDistance(piece, point, normal));
  place(shape, part, distance);
  if (isDeep || signedDistance(probe, point, normal) <= margin + BRUSH * probe.thickness) setPoint(point);
}

/** Grows the probe by the query's margin, unless it starts in overlap. Returns the gap that a hit on this piece leaves. */
function growProbe(shape: Shape, part: i32): f64 {
  const clearance = measureClearance(query.margin);
  if (clearance > 0 && clearance <= query.margin) return clearance;
  const margin = clearance > 0 ? query.margin : 0;
  place(shape, part, 0);
  probe.radius += margin;
  return margin;
}

/**
 * Whether a probe that has just touched goes on far deeper than a brush. If the cores are r apart and close at an angle
 * with the sine s, their two nearest points come to within r·√(1 − s²), which is an overlap of at least r·s²/2.
 */
function entersPlainly(): bool {
  const closing = -gap.normal.dot(ray.direction);
  const brush = max(2 * BRUSH * probe.size, toleranceOf(BRUSH));
  return closing > 0 && (probe.radius + piece.radius) * closing * closing > 16 * brush;
}

/**
 * Moves the probe until it touches the piece, and returns how far. That is infinite if it would not within a limit. The gap
 * is a convex function of the distance, so Newton's method closes in from one side (Mirtich's conservative advancement).
 */
function advance(limit: f64): f64 {
  const tolerance = toleranceOf(BRUSH);
  let distance: f64 = 0;
  let width = gap.measure(probe, piece, tolerance / 8, 0.25);
  for (let i = 0; i < MOST_ADVANCES; i++) {
    const closing = -gap.normal.dot(ray.direction);
    if (width <= 0) break;
    if (!(closing > 1e-14 && distance + width / closing <= limit + tolerance))
      return width > tolerance ? Infinity : distance;
    if (width <= tolerance) return min(distance + min(width / closing, 1000 * tolerance), limit);
    // Stopping short leaves a gap to take the normal from.
    const step = (width * (1 - 1e-12) - tolerance / 2) / closing;
    const shift = Vector.scratch().setScaled(ray.direction, step);
    probe.position.add(shift);
    distance += step;
    width = gap.remeasure(probe, piece, shift, tolerance / 8, 0.25);
  }
  return min(distance, limit);
}

function hitFromWithin(): void {
  const normal = Vector.scratch();
  const depth = measurePieces(candidates.shape, probe.position, Infinity, normal);
  record(closest.piece, 0, normal.scale(-1), Vector.scratch().setBlend(probe.position, 1, normal, depth));
}

function record(index: i32, distance: f64, normal: Vector, point: Vector): void {
  candidates.hit(index, distance, normal);
  setPoint(point);
}

function setPoint(point: Vector): void {
  candidates.rotation.apply(point, query.point).add(candidates.position);
}
