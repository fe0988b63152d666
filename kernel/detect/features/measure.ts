// The closest points of a vertex–triangle or edge–edge pair. Each pair remembers which side it is on, so a feature that
// is pressed through comes back.

import {
  dot,
  lengthSquared,
  minus,
  minusTimes,
  negated,
  over,
  perpendicular,
  plus,
  plusScaled,
  plusTimes,
  splat,
  times,
  Vec3,
  Wide,
  withSignsOf,
  zero,
} from '../../core/math/simd';
import { inverses, laneOf, WideVector } from '../../core/math/wide';
import { isOverSide, space } from '../../core/plane';
import { FeaturePair, PairBatch } from '../../state/deformables/feature-pair';

/** A normal that has turned past the angle with this cosine has gone round an edge, not through the surface. */
const SAME_SIDE: f32 = 0.5;

/** From the second deformable's frame to the first's. */
export function offsetOf(pair: FeaturePair): Vec3 {
  return pair.first === pair.second ? zero() : pair.first.origin.narrowFrom(pair.second.origin);
}

export function driftOf(pair: FeaturePair): Vec3 {
  return pair.first === pair.second ? zero() : pair.first.drift.narrowFrom(pair.second.drift);
}

/** The line between the features of four pairs, r + s·u + t·v. (s, t) lies in the unit square, or for a triangle in half of it. */
@unmanaged
class Lines {
  @embed r: WideVector;
  @embed u: WideVector;
  @embed v: WideVector;
  /** 1 for two edges, and 0 for a triangle. */
  areEdges: Wide;
  /** At the closest points. */
  s: Wide;
  t: Wide;
  distance: Wide;
  height: Wide;
}

const lines = scratch<Lines>();

/** Finds the closest points of a batch of pairs, and empties it. Their normals point along the lines between those. */
export function measureFeaturePairs(batch: PairBatch): void {
  const count = batch.count;
  batch.count = 0;
  if (count === 0) return;
  for (let i = 0; i < 4; i++) {
    const pair = batch.pairs[min(i, count - 1)];
    const a = pair.a.position;
    const c = pair.c.position;
    const d = pair.d.position;
    lines.r.setLane(i, plus(minus(a, d), offsetOf(pair)));
    lines.u.setLane(i, minus(pair.b.position, a));
    lines.v.setLane(i, select(minus(d, c), minus(c, a), pair.isEdges));
    store<f32>(changetype<usize>(lines) + offsetof<Lines>('areEdges') + 4 * i, <f32>(<i32>pair.isEdges));
  }
  const normal = WideVector.scratch().setCross(lines.u, lines.v);
  let interior = findClosest(normal);
  const line = lines.r.addScaled(lines.u, lines.s).addScaled(lines.v, lines.t);
  // A side in 2D is a triangle with one corner twice. Even one of no length gets a normal.
  if (space.isPlanar) normal.set(lines.u.y, minus(splat(-1e-12), lines.u.x), zero());
  const inverse = inverses(f32x4.sqrt(normal.dot(normal)));
  lines.distance = f32x4.sqrt(line.dot(line));
  lines.height = times(normal.dot(line), inverse);
  normal.setScaled(normal, withSignsOf(lines.height, inverse));
  line.setScaled(line, inverses(lines.distance));
  for (let i = 0; i < count; i++, interior >>= 1) {
    const pair = batch.pairs[i];
    const s = laneOf(changetype<usize>(lines) + offsetof<Lines>('s'), i);
    const t = laneOf(changetype<usize>(lines) + offsetof<Lines>('t'), i);
    pair.weights = select(f32x4(1 - s, s, -t, t - 1), f32x4(max<f32>(1 - s - t, 0), s, t, -1), pair.isEdges);
    pair.distance = laneOf(changetype<usize>(lines) + offsetof<Lines>('distance'), i);
    pair.height = laneOf(changetype<usize>(lines) + offsetof<Lines>('height'), i);
    pair.isInteriorPair = space.isPlanar ? isOverSide(pair.weights) : (interior & 1) !== 0;
    pair.normal = select(normal, line, hasSides(pair)).lane(i);
    if (lengthSquared(pair.normal) === 0) pair.normal = perpendicular(plus(lines.u.lane(i), splat(1e-12)));
  }
}

/** Sets s and t, given u × v. Returns a bit for each lane in which they are in the interior. */
function findClosest(normal: WideVector): i32 {
  const r = lines.r;
  const u = lines.u;
  const v = lines.v;
  const uu = u.dot(u);
  const uv = u.dot(v);
  const vv = v.dot(v);
  const ru = r.dot(u);
  const rv = r.dot(v);
  const areEdges = lines.areEdges;
  const area = normal.dot(normal);
  const lever = WideVector.scratch().setCross(r, normal);
  let s = over(lever.dot(v), area);
  let t = over(negated(lever.dot(u)), area);
  // Edges that are nearly parallel have no reliable normal.
  const isAcross = f32x4.gt(area, times(times(uu, vv), plusScaled(splat(1e-12), areEdges, 1e-4)));
  const least = f32x4.min(s, t);
  const isWithin = f32x4.lt(minusTimes(plus(s, t), least, areEdges), splat(1));
  const isInterior = v128.and(v128.and(isAcross, isWithin), f32x4.gt(least, zero()));
  // The other lanes take the best point on a walk round the border, by (1, 0), (1, 1) or (0, 1), and (0, 1).
  let best = v128.bitselect(splat(-Infinity), splat(Infinity), isInterior);
  let p = zero();
  let q = zero();
  for (let side = 0; side < 4; side++) {
    const dp = minus(side === 1 ? areEdges : splat(<f32>(<i32>(side === 0))), p);
    const dq = minus(splat(<f32>(<i32>(<u32>(side - 1) < 2))), q);
    // Half the gradient of the squared distance at the side's start.
    const byS = plusTimes(plusTimes(ru, p, uu), q, uv);
    const byT = plusTimes(plusTimes(rv, p, uv), q, vv);
    const fall = negated(plusTimes(times(dp, byS), dq, byT));
    const span = plusTimes(times(dp, plusTimes(times(dp, uu), plus(dq, dq), uv)), times(dq, dq), vv);
    const share = f32x4.pmin(splat(1), f32x4.pmax(zero(), over(fall, span)));
    const start = plusTimes(times(p, plus(ru, byS)), q, plus(rv, byT));
    const square = plusTimes(start, share, minus(times(share, span), plus(fall, fall)));
    const isBetter = f32x4.lt(square, best);
    best = f32x4.pmin(best, square);
    s = v128.bitselect(plusTimes(p, dp, share), s, isBetter);
    t = v128.bitselect(plusTimes(q, dq, share), t, isBetter);
    p = plus(p, dp);
    q = plus(q, dq);
  }
  lines.s = s;
  lines.t = t;
  return i32x4.bitmask(isInterior);
}

/** Whether the normal is that of the triangle or across both edges, so that the features can cross along it. */
function hasSides(pair: FeaturePair): bool {
  return pair.isInteriorPair || pair.distance <= 0.01 * pair.gap;
}

/** After measuring, turns the normal to the side of an earlier one. */
export function keepSide(pair: FeaturePair, side: Vec3): void {
  if (!hasSides(pair) || dot(pair.normal, side) >= -SAME_SIDE) return;
  pair.normal = negated(pair.normal);
  pair.distance = -pair.distance;
}

/** A pair that blocks untangling forgets which side it is on. Returns whether it did. */
export function yieldToUntangling(pair: FeaturePair): bool {
  if (!pair.first.surfaceTree.tangles) return false;
  const a = pair.leafA.wayOut;
  const b = pair.leafB.wayOut;
  const c = pair.leafC.wayOut;
  const d = pair.leafD.wayOut;
  const ofFirst = dot(pair.normal, pair.sum(a, b, pair.isEdges ? splat(0) : c, splat(0)));
  const ofSecond = dot(pair.normal, pair.sum(splat(0), splat(0), pair.isEdges ? c : splat(0), d));
  const bars = max(ofFirst, ofSecond) < 0 && pair.distance > 0;
  if (bars) pair.normal = splat(0);
  return bars;
}
