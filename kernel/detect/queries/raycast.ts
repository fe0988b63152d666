// What a ray hits.

import { takeHit } from '../../core/host';
import { zero } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { piece } from '../../geometry/exact/convex';
import { ray } from '../../geometry/exact/ray';
import { Search } from '../../geometry/search';
import { Shape } from '../../geometry/shapes/shape';
import { candidates } from './candidates';
import { entry } from './entry';
import { isEnclosed } from './ground';
import { numberHit } from './numbers';
import { query, searchPieces } from './query';

/** Finds the first hit. */
export function castRayAtSolids(): void {
  candidates.begin(null);
  while (candidates.next()) shoot(0);
  numberHit();
}

/** Hands every hit to the host, thing by thing. A hit is an entry into a solid, or a crossing of triangles that bound none. */
export function castRayThroughSolids(): void {
  const limit = query.distance;
  candidates.begin(null);
  while (candidates.next()) {
    const shape = candidates.shape;
    let passed: f64 = 0;
    while (true) {
      query.target = 0;
      query.distance = limit;
      shoot(passed);
      if (query.target === 0) break;
      numberHit();
      const before = Vector.scratch().setBlend(ray.origin, 1, ray.direction, (passed + query.distance) / 2);
      if (passed === 0 || !isEnclosed(shape, before)) takeHit();
      if (shape.tree === null) break;
      // At an edge or a corner, each of the triangles that meet there is hit. They count as one.
      passed = query.distance + 8 * f32.EPSILON * shape.reach + 4 * ray.rounding + f64.MIN_VALUE;
    }
    query.distance = limit;
  }
}

/** Records the present candidate's first hit from the distance `passed` on, if that is the nearest so far. */
function shoot(passed: f64): void {
  query.aim(candidates.position, candidates.rotation);
  const shape = candidates.shape;
  const outline = shape.outline;
  const mesh = shape.mesh;
  const start = Vector.scratch().setBlend(ray.origin, 1, ray.direction, passed);
  const search = searchPieces(outline ? outline : shape, start, ray.direction, zero());
  if (outline) shootAtMesh(outline, true, search, passed);
  else if (mesh !== null && mesh.radius === 0) shootAtMesh(shape, false, search, passed);
  else shootAtParts(shape, search, passed);
}

/** The outline of a solid is hit only from outside, or from within rounding of it. */
function shootAtMesh(shape: Shape, isOutline: bool, search: Search, passed: f64): void {
  if (isOutline) ray.rounding += f32.EPSILON * shape.reach;
  ray.setAxes();
  for (let item = search.next(query.distance - passed); item; item = search.next(query.distance - passed)) {
    piece.set(shape, <i32>item - 1);
    if (!ray.crosses(piece.a, piece.b, piece.c) || ray.enter > query.distance || ray.enter < passed) continue;
    if (ray.isFront || !isOutline) candidates.hit(<i32>item - 1, ray.enter, ray.normal);
  }
}

function shootAtParts(shape: Shape, search: Search, passed: f64): void {
  entry.begin(passed);
  for (let item = search.next(entry.distance - passed); item; item = search.next(entry.distance - passed)) {
    if (ray.pierces(piece.set(shape, <i32>item - 1)) && entry.take(<i32>item - 1)) search.restart();
  }
  if (entry.piece >= 0) candidates.hit(entry.piece, entry.distance, entry.normal);
}
