import type { Vec3 } from '../../math/vec3.ts';
import { clamp } from '../measure.ts';
import type { Raycast, RayPoint } from './result.ts';

/** The signed distances along a line at which it goes in and comes out. If it misses, the first is the larger. */
export type Span = readonly [enter: number, leave: number];

export const NOWHERE: Span = [Infinity, -Infinity];

export type Passage = 'enter' | 'leave' | 'touch';

/** A convex solid, as one ray's line meets it. */
export interface Convex {
  readonly slack: number;
  /** With the solid grown by `margin`, which may be negative. */
  span(margin: number): Span;
  /** Where the line first touches, given that it only grazes. */
  graze(): number;
  /** The point is put on the surface, so that a ray can start from it however far this one came. */
  surface(distance: number, passage: Passage): Omit<RayPoint<Vec3>, 'distance'>;
}

/** The surface is a skin from -slack to +slack. A ray goes in if it gets through that, and is tangent if it does not. */
export function castConvex(solid: Convex, maxDistance: number): Raycast<Vec3> {
  const at = (distance: number, passage: Passage): RayPoint<Vec3> => ({
    distance,
    ...solid.surface(distance, passage),
  });
  const [near, far] = solid.span(solid.slack);
  if (near > far || far < 0 || near > maxDistance) return { type: 'miss' };
  const [coreNear, coreFar] = solid.span(-solid.slack);
  if (coreNear > coreFar) {
    return { type: 'tangent', ...at(clamp(solid.graze(), Math.max(near, 0), Math.min(far, maxDistance)), 'touch') };
  }
  if (coreFar < 0) return { type: 'miss' };
  const [enter, leave] = solid.span(0);
  const exit = at(clamp(leave, 0, far), 'leave');
  if (coreNear < 0) return { type: 'inside', exit };
  return { type: 'hit', ...at(near <= 0 ? 0 : clamp(enter, near, Math.min(far, maxDistance)), 'enter'), exit };
}
