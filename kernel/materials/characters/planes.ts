// The half-spaces that a character's move must keep to. Each holds the points x with n·x ≥ w.

import { List } from '../../core/collections';
import {
  across,
  dot,
  length,
  lengthSquared,
  minus,
  plusScaled,
  unit,
  Vec3,
  withW,
  wOf,
  xyz,
  zero,
} from '../../core/math/simd';
import { SupportPlane } from '../../geometry/collision/support-plane';
import { near, SHEER } from './obstacles';

export const planes = scratch<List<v128>>();

/** Adds an upright plane that a steep contact stands for, so that walking into it climbs nothing. `center` is where the gap was measured. */
export function addWall(plane: SupportPlane, center: Vec3): void {
  const outward = xyz(across(plane, near.up));
  const sine = length(outward);
  if (sine > SHEER) planes.push(withW(unit(outward), (dot(outward, center) - wOf(plane)) / sine));
}

function isAllowed(point: Vec3, tolerance: f32): bool {
  for (let i = 0; i < planes.count; i++) if (dot(planes[i], point) < wOf(planes[i]) - tolerance) return false;
  return true;
}

/**
 * The allowed point that is nearest to a target, if that lies on no more than two planes, and otherwise the origin. Trying
 * each plane and each crease is exact, where iterating would creep into a sharp corner and jitter there.
 */
export function nearestAllowed(target: Vec3): Vec3 {
  const tolerance: f32 = 1e-5 * length(target);
  if (isAllowed(target, tolerance)) return target;
  let best = zero();
  let least = f32.MAX_VALUE;
  for (let i = 0; i < planes.count; i++) {
    const first = xyz(planes[i]);
    const onFirst = plusScaled(target, first, wOf(planes[i]) - dot(first, target));
    for (let j = 0; j <= i; j++) {
      const second = xyz(planes[j]);
      const along = across(second, first);
      const square = lengthSquared(along);
      const point =
        square < 1e-6 ? onFirst : plusScaled(onFirst, along, (wOf(planes[j]) - dot(second, onFirst)) / square);
      const distance = lengthSquared(minus(point, target));
      if (distance >= least || !isAllowed(point, tolerance)) continue;
      best = point;
      least = distance;
    }
  }
  return best;
}
