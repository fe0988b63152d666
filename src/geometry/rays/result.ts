import type { Vec3 } from '../../math/vec3.ts';
import type { Space, Vector } from '../space.ts';

/** Where a ray meets a surface. */
export interface RayPoint<V = Vector> {
  /** From the ray's origin. */
  readonly distance: number;
  readonly point: V;
  /** A unit vector out of the shape. */
  readonly normal: V;
}

/** `exit` is where the ray next leaves the shape, even if that is past `maxDistance`. */
export type Raycast<V = Vector> =
  /** It goes in. A ray that starts on the surface does so at distance 0, or else misses. */
  | ({ readonly type: 'hit'; readonly exit: RayPoint<V> } & RayPoint<V>)
  /** It touches without going in. If it slides along, this is the first point. */
  | ({ readonly type: 'tangent' } & RayPoint<V>)
  | { readonly type: 'inside'; readonly exit: RayPoint<V> }
  | { readonly type: 'miss' };

export function rayPointIn<V extends Vector>(
  space: Space<V>,
  { distance, point, normal }: RayPoint<Vec3>,
): RayPoint<V> {
  return { distance, point: space.out(point), normal: space.out(normal) };
}

export function raycastIn<V extends Vector>(space: Space<V>, cast: Raycast<Vec3>): Raycast<V> {
  if (cast.type === 'miss') return cast;
  if (cast.type === 'tangent') return { type: cast.type, ...rayPointIn(space, cast) };
  const exit = rayPointIn(space, cast.exit);
  return cast.type === 'hit' ? { type: cast.type, ...rayPointIn(space, cast), exit } : { type: cast.type, exit };
}
