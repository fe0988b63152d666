// Two things count as touching or parallel when rounding could account for the difference, and only then.
import type { Vec3 } from '../math/vec3.ts';

/** The relative error of a few operations. It is also the sine of the largest angle that counts as none. */
export const ROUNDING: number = 16 * Number.EPSILON;

/** The relative error of a coordinate as it arrives. */
const STORAGE: number = 2 * Number.EPSILON;

/** A speed that counts as none, since the time to get anywhere at less could overflow. */
export const SLOWEST: number = 1e-150;

/** How far a polygon's points may lie off one plane, as a share of its size. It admits points that were f32. */
export const WARP: number = 1e-4;

/**
 * The largest distance that counts as none among these points and things of this size. Queries subtract one point from
 * the others first, so distance from the origin costs only the rounding of the coordinates themselves.
 */
export function slackOf(points: readonly Vec3[], size: number = 0): number {
  let reach = 0;
  let spread = 0;
  for (const point of points) {
    reach = Math.max(reach, point.length());
    spread = Math.max(spread, point.distanceTo(points[0]));
  }
  return STORAGE * reach + ROUNDING * (spread + size);
}
