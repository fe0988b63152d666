import { List, Records, Span } from '../../core/collections';
import { dot, plus, Vec3, zero } from '../../core/math/simd';
import { inParallel } from '../../core/parallel';
import { driftOf, keepSide, measureFeaturePairs, offsetOf, yieldToUntangling } from '../../detect/features/measure';
import { Deformable } from '../../state/deformables/deformable';
import { contactPass, FeaturePair, PairBatch } from '../../state/deformables/feature-pair';
import { addSurfaceContact } from './contact';
import { context } from './context';
import { pushShareOf } from './embedding';

/** The fraction of an overlap between ropes and cloths that a substep resolves. */
const LAYER_PUSH: f32 = 0.05;

/** The most substeps for which a distant feature pair may go untested. */
const LONGEST_WAIT: f32 = 6;

const REVIEW_GRAIN = 1024;

/** One pass over a deformable's feature pairs. */
@unmanaged
class Review {
  pairs: Records<FeaturePair>;
  /** A range lists the pairs that it has picked from its start, and then, if there is room, its end as a negative number. */
  picks: Span<i32>;
  round: u32;
}

/** Makes contacts of the feature pairs that may close in the substep or, unless `isFirst`, of those about to cross. */
export function collideFeaturePairs(body: Deformable, h: f32, isFirst: bool): void {
  const featurePairs = body.surfaceTree.featurePairs;
  const picks = scratch<List<i32>>();
  picks.reserve(featurePairs.count);
  const review = scratch<Review>();
  review.pairs = changetype<Records<FeaturePair>>(featurePairs.data);
  review.picks = changetype<Span<i32>>(picks.data);
  review.round = contactPass.count;
  inParallel(reviewPairs, featurePairs.count, REVIEW_GRAIN, review, h, <i32>isFirst);
  let first: Deformable | null = null;
  let second: Deformable | null = null;
  for (let i = 0; i < featurePairs.count; ) {
    const pick = review.picks[i++];
    if (pick < 0) {
      i = -pick;
      continue;
    }
    const pair = featurePairs[pick];
    if (pair.first !== first || pair.second !== second) {
      first = pair.first;
      second = pair.second;
      context.begin(pair.first, h).with(pair.second, driftOf(pair));
    }
    addPairContact(pair, h);
  }
}

/** Picks the pairs that are close along their last normals, measures those, and keeps the ones that need a contact. */
function reviewPairs(start: i32, end: i32, review: Review, step: f64, isFirst: i32): f64 {
  const h = <f32>step;
  const pairs = review.pairs;
  const picks = review.picks;
  const near: f32 = isFirst ? 1.1 : 0.6;
  let close = start;
  for (let i = start; i < end; i++) {
    const pair = pairs[i];
    if (isFirst ? --pair.wait > 0 : pair.round === review.round) continue;
    const closing = -dot(pair.normal, plus(pair.velocity, driftOf(pair))) * h;
    const slack = dot(pair.normal, plus(pair.position, offsetOf(pair))) - closing - near * pair.gap;
    pair.wait = <i32>min(nearest(slack / (abs(closing) + pair.gap / 8)), LONGEST_WAIT);
    if (slack > 0) pair.force = zero();
    else picks[close++] = i;
  }
  let touching = start;
  for (let i = start; i < close; i += 4) {
    const count = min(close - i, 4);
    for (let k = 0; k < count; k++) addToBatch(pairs[picks[i + k]]);
    measureFeaturePairs(batch);
    for (let k = 0; k < count; k++) if (needsContact(k, h)) picks[touching++] = picks[i + k];
  }
  if (touching < end) picks[touching] = -end;
  return 0;
}

/** The pairs that are being measured, with their normals from before. */
const batch = scratch<PairBatch>();
const sides = scratch<Span<Vec3>>(4 * 16);

function addToBatch(pair: FeaturePair): void {
  sides[batch.count] = pair.normal;
  batch.add(pair);
}

/** For a pair of the batch that has just been measured. One that needs none loses its force. */
function needsContact(lane: i32, h: f32): bool {
  const pair = batch.pairs[lane];
  keepSide(pair, sides[lane]);
  // An edge's end is covered by that vertex's pairs with the triangles beside the other edge.
  const isCovered = pair.isEdges && !pair.isInteriorPair && !pair.first.isRope && !pair.second.isRope;
  const closing = min<f32>(dot(pair.normal, plus(pair.velocity, driftOf(pair))), 0) * h;
  const isApart = isCovered || yieldToUntangling(pair) || pair.distance - pair.gap + closing > 0.1 * pair.gap;
  if (isApart) pair.force = zero();
  return !isApart;
}

function addPairContact(pair: FeaturePair, h: f32): void {
  const first = pair.first;
  const second = pair.second;
  const isSolid = first.elements !== null || second.elements !== null;
  if (isSolid) {
    // A solid's contact moves its vertices, which the next pair has to see.
    addToBatch(pair);
    measureFeaturePairs(batch);
    if (!needsContact(0, h)) return;
  }
  const gap = pair.distance - pair.gap;
  const ratio = <f32>min(max(first.unitMass / second.unitMass, 1e-10), 1e10);

  const overlap = min<f32>(gap + pair.gap / 8, 0);
  // Moving one layer of a pile out of the next could put it through a third. A velocity bias is seen by all of them.
  const allowed = gap > 0 ? gap : isSolid ? overlap : overlap * LAYER_PUSH * (overlap < 0 ? pushShareOf(pair) : 1);
  addSurfaceContact(pair, f32x4(1, 1, pair.isEdges ? ratio : 1, ratio), allowed, pair, !isSolid);
  pair.round = contactPass.count;
  second.surfaceTree.isEngaged = true;
}
