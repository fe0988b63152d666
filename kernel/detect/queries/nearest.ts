// The surface that is nearest to a point.

import { zero } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { piece } from '../../geometry/exact/convex';
import { ray } from '../../geometry/exact/ray';
import { signedDistance } from '../../geometry/exact/signed-distance';
import { Shape } from '../../geometry/shapes/shape';
import { Body } from '../../state/body';
import { candidates } from './candidates';
import { isBuried, isUnderground } from './ground';
import { numberHit } from './numbers';
import { query, searchPieces } from './query';

export function findNearest(): void {
  query.direction.clear();
  candidates.begin(null);
  while (candidates.next()) look();
  numberHit();
}

/** For a query with no direction. */
export function findNearestOn(body: Body): void {
  candidates.takeBody(body);
  look();
}

function look(): void {
  const shape = candidates.shape;
  const normal = Vector.scratch();
  query.aim(candidates.position, candidates.rotation);
  const point = ray.origin;
  // A polygon's pieces can have cracks between them, where a corner was too slight to keep.
  const rounding: f64 = 2e-5 * shape.reach;
  let isInside = isBuried(shape, point);
  let distance = measurePieces(shape, point, isInside ? Infinity : max(query.distance, rounding), normal);
  if (distance === Infinity) return;
  const index = closest.piece;
  isInside = isInside || isUnderground(shape, point);
  const outline = shape.outline;
  if (outline !== null && distance < rounding) {
    const found = Vector.scratch();
    const depth = measurePieces(outline, point, Infinity, found);
    isInside = depth > 2 * rounding;
    if (isInside) {
      distance = depth;
      normal.copy(found);
    }
  }
  if (isInside) {
    distance = -distance;
    normal.scale(-1);
  }
  if (distance > query.distance) return;
  candidates.hit(index, distance, normal);
  query.point.addScaled(query.normal, -distance);
}

@unmanaged
class Closest {
  piece: i32;
}

export const closest = scratch<Closest>();

/** The least signed distance to any piece, with its normal, and its index in `closest`. It is infinite if that is over a limit. */
export function measurePieces(shape: Shape, point: Vector, limit: f64, normal: Vector): f64 {
  const found = Vector.scratch();
  let least = Infinity;
  const search = searchPieces(shape, point, Vector.scratch().clear(), zero());
  for (let item = search.next(limit); item; item = search.next(min(least, limit))) {
    const distance = signedDistance(piece.set(shape, <i32>item - 1), point, found);
    if (!(distance < least && distance <= limit)) continue;
    least = distance;
    closest.piece = <i32>item - 1;
    normal.copy(found);
  }
  return least;
}
