import { highBound, lowBound } from '../collision/bounds';
import { tangentAlong, tangentAt } from '../collision/surface';
import { placedB, solidB } from '../collision/sweep';
import { dot, plus, scaled, splat, wOf, zero } from '../math/simd';
import { Vector } from '../math/vector';
import { Body } from './body';
import { mayPair } from './pair';
import { rigid } from './system';

/** The share of a move that a ball inside a body can make before it meets a static body that it was clear of. */
export function castAtScenery(body: Body, start: Vector, move: Vector, radius: f32): f64 {
  const path = move.narrow();
  const middle = scaled(path, 0.5);
  const half = plus(f32x4.abs(middle), splat(radius));
  const center = plus(start.narrow(), middle);
  const others = rigid.staticTree.query(lowBound(center, half), highBound(center, half));
  let share: f32 = 1;
  for (let i = 0; i < others.count; i++) {
    const other = others[i];
    if (!mayPair(body, other) || other.sensor) continue;
    const pieces = other.seenFrom(start, placedB).piecesNear(middle, half);
    for (let j = 0; j < pieces.count; j++) {
      const solid = placedB.piece(<i32>pieces[j] - 1, solidB);
      const nearest = tangentAt(solid, zero());
      if (wOf(nearest) <= 0) continue;
      const clearance = min(radius, wOf(nearest) / 2);
      const tangent = tangentAlong(solid, zero(), nearest, path, clearance);
      const closing = -dot(tangent, path);
      if (closing > 0) share = min(share, max<f32>(wOf(tangent) - clearance, 0) / closing);
    }
  }
  return share;
}
