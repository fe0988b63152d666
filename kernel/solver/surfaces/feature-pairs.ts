import { Span } from '../../core/collections';
import { dot, plus, Vec3, zero } from '../../core/math/simd';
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

/** The pairs that wait to be measured, with their forces and normals from before. */
const batch = scratch<PairBatch>();
const forces = scratch<Span<Vec3>>(4 * 16);
const sides = scratch<Span<Vec3>>(4 * 16);

/** Makes contacts of the feature pairs that may close in the substep or, unless `isFirst`, of those about to cross. */
export function collideFeaturePairs(body: Deformable, h: f32, isFirst: bool): void {
  const featurePairs = body.surfaceTree.featurePairs;
  batch.count = 0;
  const near: f32 = isFirst ? 1.1 : 0.6;
  for (let i = 0; i < featurePairs.count; i++) {
    const pair = featurePairs[i];
    if (isFirst ? --pair.wait > 0 : pair.round === contactPass.count) continue;
    const force = pair.force;
    const closing = -dot(pair.normal, plus(pair.velocity, driftOf(pair))) * h;
    const slack = dot(pair.normal, plus(pair.position, offsetOf(pair))) - closing - near * pair.gap;
    pair.force = zero();
    pair.wait = <i32>min(nearest(slack / (abs(closing) + pair.gap / 8)), LONGEST_WAIT);
    if (slack > 0) continue;
    forces[batch.count] = force;
    sides[batch.count] = pair.normal;
    // A solid's contact moves its vertices, which the next pair has to see.
    if (batch.add(pair) === 4 || isSolid(pair)) collideBatch(h);
  }
  collideBatch(h);
}

function isSolid(pair: FeaturePair): bool {
  return pair.first.elements !== null || pair.second.elements !== null;
}

function collideBatch(h: f32): void {
  const count = batch.count;
  measureFeaturePairs(batch);
  for (let i = 0; i < count; i++) {
    const pair = batch.pairs[i];
    const first = pair.first;
    const second = pair.second;
    keepSide(pair, sides[i]);
    // An edge's end is covered by that vertex's pairs with the triangles beside the other edge.
    if (pair.isEdges && !pair.isInteriorPair && !first.isRope && !second.isRope) continue;
    if (yieldToUntangling(pair)) continue;
    const drift = driftOf(pair);
    const gap = pair.distance - pair.gap;
    if (gap + min<f32>(dot(pair.normal, plus(pair.velocity, drift)), 0) * h > 0.1 * pair.gap) continue;
    const ratio = <f32>min(max(first.unitMass / second.unitMass, 1e-10), 1e10);
    context.begin(first, h).with(second, drift);
    pair.force = forces[i];
    const overlap = min<f32>(gap + pair.gap / 8, 0);
    // Moving one layer of a pile out of the next could put it through a third. A velocity bias is seen by all of them.
    const allowed =
      gap > 0 ? gap : isSolid(pair) ? overlap : overlap * LAYER_PUSH * (overlap < 0 ? pushShareOf(pair) : 1);
    addSurfaceContact(pair, f32x4(1, 1, pair.isEdges ? ratio : 1, ratio), allowed, pair, !isSolid(pair));
    pair.round = contactPass.count;
    second.surfaceTree.isEngaged = true;
  }
}
