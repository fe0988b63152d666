import { dot, plus, scaled, splat, wOf, zero } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { highBound, lowBound } from '../../geometry/bounds';
import { convexB, placedB } from '../../geometry/collision/shape-cast';
import { supportPlaneAlong, supportPlaneAt } from '../../geometry/collision/support-plane';
import { Body } from '../../state/body';
import { rigid } from '../../state/rigid-system';
import { mayPair } from './pairs';

/** The fraction of a move that a sphere inside a body can make before it hits a static body that it was clear of. */
export function castAtScenery(body: Body, start: Vector, move: Vector, radius: f32): f64 {
  const path = move.narrow();
  const middle = scaled(path, 0.5);
  const half = plus(f32x4.abs(middle), splat(radius));
  const center = plus(start.narrow(), middle);
  const others = rigid.staticTree.query<Body>(lowBound(center, half), highBound(center, half));
  let share: f32 = 1;
  for (let i = 0; i < others.count; i++) {
    const other = others[i];
    if (!mayPair(body, other) || other.sensor || other.isOneWay || body.isOneWay) continue;
    const pieces = other.seenFrom(start, placedB).piecesNear(middle, half);
    for (let j = 0; j < pieces.count; j++) {
      const convex = placedB.piece(<i32>pieces[j] - 1, convexB);
      const nearest = supportPlaneAt(convex, zero());
      if (wOf(nearest) <= 0) continue;
      const clearance = min(radius, wOf(nearest) / 2);
      const supportPlane = supportPlaneAlong(convex, zero(), nearest, path, clearance);
      const closing = -dot(supportPlane, path);
      if (closing > 0) share = min(share, max<f32>(wOf(supportPlane) - clearance, 0) / closing);
    }
  }
  return share;
}
