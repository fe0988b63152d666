// Groups the narrow phase's candidate points by normal, and reduces each group to one manifold.

import { copyRecord } from '../../core/collections';
import { across, cross, dot, length, lengthSquared, minus, withW, wOf, zero } from '../../core/math/simd';
import { space } from '../../core/plane';
import { CONTACT_MARGIN, SAME_NORMAL } from '../../core/tolerances';
import { ManifoldPoint } from '../../state/manifold';
import { Pair } from '../../state/pair';
import { candidates } from '../../state/rigid-system';

function swapPoints(i: i32, j: i32): void {
  if (i === j) return;
  const held = scratch<ManifoldPoint>();
  copyRecord(held, candidates[i]);
  copyRecord(candidates[i], candidates[j]);
  copyRecord(candidates[j], held);
}

/**
 * Moves the deepest candidate from `start` on to the front, then those with a similar normal and the same surfaces, and returns the group's
 * end. Points that are still far off at the group's first time of impact are left for another manifold, so that they
 * cannot displace the first point.
 */
export function groupByNormal(start: i32, pair: Pair): i32 {
  let deepest = start;
  for (let i = start + 1; i < candidates.count; i++)
    if (wOf(candidates[i].armA) < wOf(candidates[deepest].armA)) deepest = i;
  swapPoints(start, deepest);
  let end = start + 1;
  let first = candidates[start].met;
  let last = first;
  for (let i = end; i < candidates.count; i++) {
    if (!(dot(candidates[i].normal, candidates[start].normal) > SAME_NORMAL)) continue;
    if (pair.hasSurfaces && !haveSameSurfaces(pair, candidates[i], candidates[start])) continue;
    first = min(first, candidates[i].met);
    last = max(last, candidates[i].met);
    swapPoints(i, end++);
  }
  return last > first ? keepEarliest(start, end, first, pair.size) : end;
}

function haveSameSurfaces(pair: Pair, point: ManifoldPoint, other: ManifoldPoint): bool {
  return (
    pair.a.surfaceAt(point.pieceA) === pair.a.surfaceAt(other.pieceA) &&
    pair.b.surfaceAt(point.pieceB) === pair.b.surfaceAt(other.pieceB)
  );
}

/** Keeps the points that are close at the time `first`, with their separations at that time, deepest first. */
function keepEarliest(start: i32, end: i32, first: f32, size: f32): i32 {
  let kept = start;
  for (let i = start; i < end; i++) {
    const candidate = candidates[i];
    const lag = max<f32>(candidate.closing, 0) * (candidate.met - first);
    if (lag > CONTACT_MARGIN * size) continue;
    candidate.armA = withW(candidate.armA, wOf(candidate.armA) + lag);
    swapPoints(i, kept);
    if (wOf(candidates[kept].armA) < wOf(candidates[start].armA)) swapPoints(start, kept);
    kept++;
  }
  return kept;
}

/**
 * Moves the four most widely spread points (two in 2D) to the front, and returns their count. Points that touch, or
 * will, score higher, as do those that rise from the first by no more than `slope`.
 */
export function reduceManifold(start: i32, end: i32, slop: f32, isConcave: bool, slope: f32): i32 {
  const wanted = space.isPlanar ? 2 : 4;
  if (end - start <= wanted) return end - start;
  const normal = candidates[start].normal;
  const level = wOf(candidates[start].armA) + slop;
  // Among almost equally deep points, an outermost one is the better start. A concave polygon has bumps of its own, and
  // would rock on the highest if that were one of its two manifold points.
  let first = start;
  let most = -f32.MAX_VALUE;
  for (let i = start; i < end; i++) {
    const arm = candidates[i].armA;
    const weight: f32 = isConcave && wOf(candidates[i].armB) < slop ? 1 : 1e-3;
    const score = dot(across(arm, normal), f32x4(0.8, 0.5, 0.3, 0)) * weight - wOf(arm);
    if (score > most && wOf(arm) <= level) first = i;
    if (first === i) most = score;
  }
  swapPoints(start, first);
  const origin = candidates[start].armA;
  let sideways = zero();
  for (let count = 1; count < wanted; count++) {
    let best = -1;
    most = 0;
    for (let i = start + count; i < end; i++) {
      const line = minus(candidates[i].armA, origin);
      const spread =
        count === 1 ? length(across(line, normal)) : count === 2 ? abs(dot(line, sideways)) : -dot(line, sideways);
      const expected = wOf(candidates[i].normal);
      const score =
        wOf(candidates[i].armA) <= level + slope * length(line) || expected < -slop
          ? spread
          : spread / (expected < 0 ? 2 : 20);
      if (score > most) best = i;
      most = max(most, score);
    }
    if (best < 0 && count === 3) best = furthestFromChosen(start, end);
    if (best < 0) return count;
    swapPoints(start + count, best);
    const line = minus(candidates[start + count].armA, origin);
    if (count === 1) sideways = cross(normal, line);
    else if (dot(line, sideways) < 0) sideways = f32x4.neg(sideways);
  }
  return wanted;
}

function furthestFromChosen(start: i32, end: i32): i32 {
  let best = -1;
  let most: f32 = 0;
  for (let i = start + 3; i < end; i++) {
    let least = f32.MAX_VALUE;
    for (let j = start; j < start + 3; j++)
      least = min(least, lengthSquared(minus(candidates[i].armA, candidates[j].armA)));
    if (least > most) best = i;
    most = max(most, least);
  }
  return best;
}
