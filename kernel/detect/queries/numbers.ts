import { Vector } from '../../core/math/vector';
import { Shape } from '../../geometry/shapes/shape';
import { Body } from '../../state/body';
import { Collider, ColliderKind } from '../../state/collider';
import { Deformable } from '../../state/deformables/deformable';
import { query } from './query';

/** Readies the hit for the TypeScript layer, which need not look at a shape whose pieces have no numbers. */
export function numberHit(): void {
  if (query.target === 0) return;
  const kind = changetype<Collider>(<usize>query.target).kind;
  if (kind === ColliderKind.Deformable) numberOnSurface(changetype<Deformable>(<usize>query.target));
  else if (kind !== ColliderKind.Body || !hasNumbers(changetype<Body>(<usize>query.target).shape)) query.piece = -1;
}

function hasNumbers(shape: Shape): bool {
  return shape.mesh !== null || shape.parts[0].isInCompound;
}

/** Finds the nearest vertex, and numbers the piece as if nothing had torn. */
function numberOnSurface(body: Deformable): void {
  const surface = body.shownSurface;
  let least = Infinity;
  for (let k = 0; k < 3; k++) {
    const vertex = surface.corners[3 * query.piece + k];
    const distance = Vector.scratch().widen(surface.points[vertex]).add(body.origin).distanceTo(query.point);
    if (distance < least) query.vertex = surface.outputs[vertex];
    least = min(least, distance);
  }
  query.piece = surface.numbers[query.piece];
}
