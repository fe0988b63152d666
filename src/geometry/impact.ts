import { nonNegative, readOptions, unlessInfinite } from '../input/options.ts';
import { Vec3 } from '../math/vec3.ts';
import { unitOr } from './measure.ts';
import { castConvex } from './rays/convex.ts';
import { rounded } from './rays/round.ts';
import { readSphere, type Sphere } from './shapes.ts';
import { Space, type Vector, type VectorFor, type VectorLike } from './space.ts';
import { SLOWEST, slackOf } from './tolerances.ts';

export interface MovingSphere extends Sphere {
  /** m/s. */
  readonly velocity: VectorLike;
}

/** `normal` is a unit vector from `a` to `b`. */
export type Impact<V = Vector> =
  /** `'tangent'`: they brush past. The centres are those at `time`. */
  | {
      readonly type: 'hit' | 'tangent';
      readonly time: number;
      readonly point: V;
      readonly normal: V;
      readonly centerA: V;
      readonly centerB: V;
    }
  /** From the start. If they share a centre, `normal` is +x. */
  | { readonly type: 'overlapping'; readonly depth: number; readonly normal: V }
  | { readonly type: 'miss' };

/**
 * When two spheres or circles at constant velocities first touch, up to `maxTime` (default: no limit). Two that touch
 * at the start hit at time 0 if they are closing, and miss if they are parting or keep their distance.
 */
export function timeOfImpact<const A extends MovingSphere, const B extends MovingSphere>(
  a: A,
  b: B,
  options: { readonly maxTime?: number } = {},
): Impact<VectorFor<A | B>> {
  const space = new Space<VectorFor<A | B>>('timeOfImpact');
  const [first, second] = [readSphere(space, 'a', a), readSphere(space, 'b', b)];
  const [velocityA, velocityB] = [space.vector('a.velocity', a.velocity), space.vector('b.velocity', b.velocity)];
  const { maxTime = Infinity } = readOptions(space.call, options, { maxTime: unlessInfinite(nonNegative) });
  const reach = first.radius + second.radius;
  const span = second.center.subtract(first.center);
  const depth = reach - span.length();
  const overlapping = { type: 'overlapping', depth, normal: space.out(unitOr(span, Vec3.X)) } as const;
  if (depth > slackOf([first.center, second.center], reach)) return overlapping;

  // Seen from the first, the centre of the second is a ray at a sphere of both radii.
  const closing = velocityB.subtract(velocityA);
  const speed = closing.length();
  if (speed < SLOWEST) return { type: 'miss' };
  const path = { origin: second.center, direction: closing.normalize() };
  const cast = castConvex(rounded(path, first.center, first.center, reach), maxTime * speed);
  if (cast.type === 'inside') return overlapping;
  if (cast.type === 'miss') return cast;
  const time = Math.min(cast.distance / speed, maxTime);
  const centerA = first.center.addScaled(velocityA, time);
  return {
    type: cast.type,
    time,
    point: space.out(centerA.addScaled(cast.normal, first.radius)),
    normal: space.out(cast.normal),
    centerA: space.out(centerA),
    centerB: space.out(second.center.addScaled(velocityB, time)),
  };
}
