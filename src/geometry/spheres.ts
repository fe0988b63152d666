import type { Vec2 } from '../math/vec2.ts';
import { Vec3 } from '../math/vec3.ts';
import { across, leg, unitOr } from './measure.ts';
import { type Circle, readSphere, type Sphere } from './shapes.ts';
import { Space, type Vector } from './space.ts';
import { slackOf } from './tolerances.ts';

/** `normal` is a unit vector from the centre of `a` to that of `b`. Moving `b` by `depth` along it parts them. */
type Meeting<V, Crossing> =
  | { readonly type: 'separate'; readonly distance: number; readonly normal: V }
  /** `isInternal`: one lies in the other. */
  | { readonly type: 'tangent'; readonly point: V; readonly normal: V; readonly isInternal: boolean }
  | ({ readonly type: 'crossing'; readonly normal: V; readonly depth: number } & Crossing)
  /** If they share a centre, `normal` is +x. */
  | { readonly type: 'contained'; readonly inner: 'a' | 'b'; readonly normal: V; readonly depth: number }
  | { readonly type: 'coincident' };

/** Surfaces cross in a circle about `normal`. */
export type SphereIntersection = Meeting<Vec3, { readonly center: Vec3; readonly radius: number }>;

/** The first of `points` is on the left of `normal`. */
export type CircleIntersection = Meeting<Vec2, { readonly points: readonly [Vec2, Vec2] }>;

function meet<V extends Vector, Crossing>(
  space: Space<V>,
  first: Sphere,
  second: Sphere,
  describe: (center: Vec3, radius: number, normal: Vec3) => Crossing,
): Meeting<V, Crossing> {
  const [a, b] = [readSphere(space, 'a', first), readSphere(space, 'b', second)];
  const span = b.center.subtract(a.center);
  const apart = span.length();
  const axis = unitOr(span, Vec3.X);
  const normal = space.out(axis);
  const slack = slackOf([a.center, b.center], a.radius + b.radius);
  const [small, large, outwards] = a.radius < b.radius ? [a, b, axis.negate()] : [b, a, axis];
  const depth = large.radius - apart + small.radius;
  const protrusion = apart - large.radius + small.radius;
  if (apart <= slack && large.radius - small.radius <= slack) return { type: 'coincident' };
  if (depth < -slack) return { type: 'separate', distance: -depth, normal };
  if (protrusion < -slack) return { type: 'contained', inner: small === a ? 'a' : 'b', normal, depth };
  if (Math.min(depth, protrusion) <= slack) {
    const isInternal = protrusion < depth;
    const point = small.center.addScaled(outwards, isInternal ? small.radius : -small.radius);
    return { type: 'tangent', point: space.out(point), normal, isInternal };
  }
  // The law of cosines, measured from the smaller one, whose digits the larger would swamp.
  const inwards = ((apart - large.radius) * (apart + large.radius) + small.radius * small.radius) / (2 * apart);
  const crossing = describe(small.center.addScaled(outwards, -inwards), leg(small.radius, inwards), axis);
  return { type: 'crossing', normal, depth, ...crossing };
}

/** In 3D. */
export function intersectSpheres(a: Sphere, b: Sphere): SphereIntersection {
  return meet(new Space<Vec3>('intersectSpheres', 3), a, b, (center, radius) => ({ center, radius }));
}

/** In 2D. */
export function intersectCircles(a: Circle, b: Circle): CircleIntersection {
  const space = new Space<Vec2>('intersectCircles', 2);
  return meet(space, a, b, (center, radius, normal) => {
    const toward = (side: number): Vec2 => space.out(center.addScaled(across(normal), side * radius));
    return { points: [toward(1), toward(-1)] as const };
  });
}
