import { dot, plus, splat } from '../../core/math/simd';
import { measureFeaturePair, yieldToUntangling } from '../../detect/features/measure';
import { Deformable } from '../../state/deformables/deformable';
import { contactPass } from '../../state/deformables/feature-pair';
import { addSurfaceContact } from './contact';
import { context } from './context';
import { pushShareOf } from './embedding';

/** The fraction of an overlap between ropes and cloths that a substep resolves. */
const LAYER_PUSH: f32 = 0.05;

/** The most substeps for which a distant feature pair may go untested. */
const LONGEST_WAIT: f32 = 6;

/** Makes contacts of the feature pairs that may close in the substep or, unless `isFirst`, of those about to cross. */
export function collideFeaturePairs(body: Deformable, h: f32, isFirst: bool): void {
  const featurePairs = body.surfaceTree.featurePairs;
  const near: f32 = isFirst ? 1.1 : 0.6;
  for (let i = 0; i < featurePairs.count; i++) {
    const pair = featurePairs[i];
    if (isFirst ? --pair.wait > 0 : pair.round === contactPass.count) continue;
    const first = pair.first;
    const second = pair.second;
    const offset = first === second ? splat(0) : first.origin.narrowFrom(second.origin);
    const drift = first === second ? offset : first.drift.narrowFrom(second.drift);
    const force = pair.force;
    const closing = -dot(pair.normal, plus(pair.velocity, drift)) * h;
    const slack = dot(pair.normal, plus(pair.position, offset)) - closing - near * pair.gap;
    pair.force = splat(0);
    pair.wait = <i32>min(slack / (abs(closing) + pair.gap / 8), LONGEST_WAIT);
    if (slack > 0) continue;
    const isSolid = first.elements !== null || second.elements !== null;
    measureFeaturePair(pair, offset);
    // An edge's end is covered by that vertex's pairs with the triangles beside the other edge.
    if (pair.isEdges && !pair.isInteriorPair && !first.isRope && !second.isRope) continue;
    if (yieldToUntangling(pair)) continue;
    const gap = pair.distance - pair.gap;
    if (gap + min<f32>(dot(pair.normal, plus(pair.velocity, drift)), 0) * h > 0.1 * pair.gap) continue;
    const ratio = <f32>min(max(first.unitMass / second.unitMass, 1e-10), 1e10);
    context.begin(first, h).with(second, drift);
    pair.force = force;
    const overlap = min<f32>(gap + pair.gap / 8, 0);
    // Moving one layer of a pile out of the next could put it through a third. A velocity bias is seen by all of them.
    const allowed = gap > 0 ? gap : isSolid ? overlap : overlap * LAYER_PUSH * (overlap < 0 ? pushShareOf(pair) : 1);
    addSurfaceContact(pair, f32x4(1, 1, pair.isEdges ? ratio : 1, ratio), allowed, pair, !isSolid);
    pair.round = contactPass.count;
    second.surfaceTree.isEngaged = true;
  }
}
