import type { Vec2 } from '../math/vec2.ts';
import type { Vec3 } from '../math/vec3.ts';
import { clamp, fractionAlong } from './measure.ts';
import { readSegment, type Segment } from './shapes.ts';
import { Space, type Vector, type VectorFor } from './space.ts';
import { slackOf } from './tolerances.ts';

/** Each is 0 at the segment's `from` and 1 at its `to`. */
interface Fractions {
  readonly fractionA: number;
  readonly fractionB: number;
}

export interface ClosestBetweenSegments<V = Vector> extends Fractions {
  /** `'parallel'`: other pairs may be as near. `'degenerate'`: one or both is a point. */
  readonly type: 'unique' | 'parallel' | 'degenerate';
  readonly pointA: V;
  readonly pointB: V;
  readonly distance: number;
  readonly distanceSquared: number;
}

export type SegmentIntersection =
  | ({ readonly type: 'point'; readonly point: Vec2 } & Fractions)
  /** They share a stretch, given in the direction of `a`. */
  | { readonly type: 'overlap'; readonly from: Vec2; readonly to: Vec2 }
  /** They do not meet. */
  | { readonly type: 'miss' | 'parallel'; readonly distance: number };

type Ends = readonly [from: Vec3, to: Vec3];

function nearestPair(a: Ends, b: Ends): Fractions & { type: ClosestBetweenSegments['type']; gap: Vec3 } {
  const [u, v, offset] = [a[1].subtract(a[0]), b[1].subtract(b[0]), b[0].subtract(a[0])];
  const onA = (t: number): number => fractionAlong(offset.addScaled(v, t), u);
  const onB = (s: number): number => fractionAlong(u.multiply(s).subtract(offset), v);
  const candidates = [
    [0, onB(0)],
    [1, onB(1)],
    [onA(0), 0],
    [onA(1), 1],
  ];
  const normal = u.cross(v);
  if (normal.lengthSquared() > 0) {
    // Nearly parallel lines leave this uncertain along their length, so it is only a start from which to project.
    const s = clamp(offset.cross(v).dot(normal) / normal.lengthSquared(), 0, 1);
    candidates.push([s, onB(s)]);
  }
  const nearest = candidates
    .map(([s, t]) => ({ fractionA: s, fractionB: t, gap: offset.addScaled(v, t).addScaled(u, -s) }))
    .reduce((best, pair) => (pair.gap.length() < best.gap.length() ? pair : best));
  const [slackA, slackB] = [slackOf(a), slackOf(b)];
  if (u.length() <= slackA || v.length() <= slackB) return { type: 'degenerate', ...nearest };
  const isParallel = normal.length() <= slackA * v.length() + slackB * u.length();
  return { type: isParallel ? 'parallel' : 'unique', ...nearest };
}

export function closestPointsOnSegments<const A extends Segment, const B extends Segment>(
  a: A,
  b: B,
): ClosestBetweenSegments<VectorFor<A | B>> {
  const space = new Space<VectorFor<A | B>>('closestPointsOnSegments');
  const [first, second] = [readSegment(space, 'a', a), readSegment(space, 'b', b)];
  const { gap, ...pair } = nearestPair(first, second);
  return {
    ...pair,
    pointA: space.out(first[0].lerp(first[1], pair.fractionA)),
    pointB: space.out(second[0].lerp(second[1], pair.fractionB)),
    distance: gap.length(),
    distanceSquared: gap.lengthSquared(),
  };
}

/** In 2D. Ends count, and a segment of no length is a point. */
export function intersectSegments(a: Segment, b: Segment): SegmentIntersection {
  const space = new Space<Vec2>('intersectSegments', 2);
  const [first, second] = [readSegment(space, 'a', a), readSegment(space, 'b', b)];
  const { type, gap, fractionA, fractionB } = nearestPair(first, second);
  const slack = slackOf([...first, ...second]);
  if (gap.length() > slack) return { type: type === 'parallel' ? type : 'miss', distance: gap.length() };
  const [from, to] = first;
  const at = (fraction: number): Vec2 => space.out(from.lerp(to, fraction));
  if (type === 'parallel') {
    const ends = second.map((end) => fractionAlong(end.subtract(from), to.subtract(from)));
    const [low, high] = [Math.min(...ends), Math.max(...ends)];
    if ((high - low) * from.distanceTo(to) > slack) return { type: 'overlap', from: at(low), to: at(high) };
  }
  return { type: 'point', point: at(fractionA), fractionA, fractionB };
}
