import { copyRecord, List, Pool, Records, Span, strideOf } from '../../core/collections';
import { tooManyContacts } from '../../core/host';
import { hash } from '../../core/math/hash';
import {
  dot,
  firsts,
  length,
  negated,
  plus,
  scaled,
  seconds,
  thirds,
  transform,
  unit,
  wOf,
  xOf,
  xyz,
  yOf,
  zero,
  zOf,
} from '../../core/math/simd';
import { resetTable } from '../../core/table';
import { MOST_CONTACTS } from '../../core/tolerances';
import { Deformable } from '../../state/deformables/deformable';
import { FeaturePair, PairBatch } from '../../state/deformables/feature-pair';
import { driftOf, keepSide, measureFeaturePairs } from './measure';
import { walk } from './search';

/** A direction that no likely surface lies along. */
const TIE_BREAK_AXIS = f32x4(0.31, 0.83, 0.46, 0);

/** The cosine within which a pair's normal is that of a soft body's surface. */
const FACING: f32 = 0.9;

/** Dropped feature pairs whose sides and forces must be remembered. */
const sides = scratch<Pool<FeaturePair>>();

/** Drops feature pairs. Returns a hash table of the loaded or crossed ones, for their replacements to take forces and sides from. */
export function dropFeaturePairs(body: Deformable, keepsOthers: bool): List<FeaturePair | null> {
  const featurePairs = body.surfaceTree.featurePairs;
  sides.count = waiting.count = 0;
  for (let i = featurePairs.count - 1; i >= 0; i--) {
    const pair = featurePairs[i];
    if (keepsOthers && !hasStrayed(pair)) continue;
    if (pair.distance < pair.gap / 2 || v128.any_true(pair.force)) copyRecord(sides.add(), pair);
    // Most pairs are last in the list by the time they are dropped, and need no copy.
    if (i < featurePairs.count - 1) featurePairs.swapRemove(i);
    else featurePairs.count--;
  }
  const table = scratch<List<FeaturePair | null>>();
  resetTable(table, sides.count);
  for (let i = 0; i < sides.count; i++) slotOf(table, sides[i]).set(0, sides[i]);
  return table;
}

/** The table's slot for a feature pair: the one with the same vertices, or the empty one where it belongs. */
function slotOf(table: List<FeaturePair | null>, pair: FeaturePair): Span<FeaturePair | null> {
  const mask = table.count - 1;
  let slot = <i32>hash(changetype<u32>(pair.b), changetype<u32>(pair.c) + 3 * changetype<u32>(pair.d)) & mask;
  for (; table[slot]; slot = (slot + 1) & mask) {
    const entry = changetype<FeaturePair>(table[slot]);
    if (
      entry.a === pair.a &&
      entry.b === pair.b &&
      entry.c === pair.c &&
      entry.d === pair.d &&
      entry.isEdges === pair.isEdges
    )
      break;
  }
  return changetype<Span<FeaturePair | null>>(table.data + <usize>slot * 4);
}

/** Pairs that wait to be measured, four at a time. */
const candidates = scratch<Records<FeaturePair>>(4 * offsetof<FeaturePair>() + 64);
const waiting = scratch<PairBatch>();

/** Adds the feature pair of these vertices, if they can meet before the surface trees are refitted. `admitPairs` must follow. */
export function tryFeaturePair(
  first: Deformable,
  second: Deformable,
  a: i32,
  b: i32,
  c: i32,
  d: i32,
  isEdges: bool,
): void {
  const third = isEdges ? second : first;
  const pair = candidates[waiting.count];
  pair.leafA = first.surfaceTree.leaves[a];
  pair.leafB = first.surfaceTree.leaves[b];
  pair.leafC = third.surfaceTree.leaves[c];
  pair.leafD = second.surfaceTree.leaves[d];
  if (!hasStrayed(pair)) return;
  // Features that are both pinned may be tied to one point, and must be allowed to stay there.
  if ((first.pinOf[a] | first.pinOf[b]) !== 0 && (second.pinOf[d] | (isEdges ? second.pinOf[c] : 0)) !== 0) return;
  pair.a = first.vertices[a];
  pair.b = first.vertices[b];
  pair.c = third.vertices[c];
  pair.d = second.vertices[d];
  pair.first = first;
  pair.second = second;
  pair.isEdges = isEdges;
  pair.gap = scaleOf(pair) * (first.surfaceTree.skin + second.surfaceTree.skin);
  if (waiting.add(pair) === 4) admitPairs();
}

function scaleOf(pair: FeaturePair): f32 {
  return max(max(pair.leafA.scale, pair.leafB.scale), max(pair.leafC.scale, pair.leafD.scale));
}

export function admitPairs(): void {
  const count = waiting.count;
  measureFeaturePairs(waiting);
  for (let i = 0; i < count; i++) admit(candidates[i]);
}

function admit(pair: FeaturePair): void {
  const first = pair.first;
  const second = pair.second;
  const isEdges = pair.isEdges;
  const margin = scaleOf(pair) * (first.surfaceTree.margin + second.surfaceTree.margin);
  const reach = margin + closingOf(pair) * (first.surfaceTree.horizon - first.surfaceTree.age);
  if (pair.distance > pair.gap + reach) return;
  // The edges of surfaces only act on each other where they lie across each other.
  const isAside = pair.distance * pair.distance - pair.height * pair.height > reach * reach;
  if (isEdges && isAside && !first.isRope && !second.isRope) return;
  const leafA = pair.leafA;
  const leafB = pair.leafB;
  const leafC = pair.leafC;
  const leafD = pair.leafD;
  if (first === second) {
    // Features that are close in the rest shape get a smaller gap.
    pair.gap = min(pair.gap, length(pair.sum(leafA.rest, leafB.rest, leafC.rest, leafD.rest)) / 2);
    if (pair.distance > pair.gap + reach || pair.gap < 0.01 * first.surfaceTree.skin) return;
  }
  const previous = slotOf(walk.sideTable, pair)[0];
  let side = previous ? previous.normal : zero();
  // Two deformables created in the same place must agree everywhere on which lies on which side.
  if (!previous && first !== second && abs(pair.distance) < 0.01 * pair.gap)
    side = scaled(pair.normal, copysign<f32>(1, dot(pair.normal, TIE_BREAK_AXIS) * <f32>(first.index - second.index)));
  if (first.elements !== null || second.elements !== null) {
    // A soft body has an outside. It only pushes outwards, whichever side the other feature is on.
    const facingFirst = first.elements
      ? xyz(pair.sum(leafA.normal, leafB.normal, isEdges ? zero() : leafC.normal, zero()))
      : zero();
    const facingSecond = second.elements
      ? xyz(pair.sum(zero(), zero(), isEdges ? leafC.normal : zero(), leafD.normal))
      : zero();
    const outward = negated(unit(plus(facingFirst, facingSecond)));
    keepSide(pair, outward);
    if (max(dot(pair.normal, facingFirst), dot(pair.normal, facingSecond)) > 0.05) return;
    // What is first found crossed may never have crossed: it may slant past a corner, or be the far side of a thin part.
    const isInside = (!isEdges && first.elements !== null) || dot(pair.normal, outward) > FACING;
    if (pair.distance < 0 && !previous && (first === second || !isInside)) return;
  } else {
    keepSide(pair, side);
  }
  if (pair.distance < -margin - pair.gap) return;

  pair.round = 0;
  pair.force = previous ? previous.force : zero();
  pair.wait = 0;
  checkCount(++walk.admitted);
  copyRecord(walk.found[walk.part].add(), pair);
}

export function keepPairs(featurePairs: Pool<FeaturePair>, found: Pool<FeaturePair>): void {
  const count = featurePairs.count;

  checkCount(count + found.count);
  featurePairs.resize(count + found.count);
  memory.copy(
    featurePairs.data + <usize>count * strideOf<FeaturePair>(),
    found.data,
    <usize>found.count * strideOf<FeaturePair>(),
  );
}

function checkCount(count: i32): void {
  if (count > MOST_CONTACTS) tooManyContacts(MOST_CONTACTS);
}

function hasStrayed(pair: FeaturePair): bool {
  return (
    (<i32>pair.leafA.hasStrayed |
      <i32>pair.leafB.hasStrayed |
      <i32>pair.leafC.hasStrayed |
      <i32>pair.leafD.hasStrayed) !==
    0
  );
}

/** The greatest closing speed along the normal between any points of the two features. */
function closingOf(pair: FeaturePair): f32 {
  const drift = driftOf(pair);
  const a = pair.a.velocity;
  const b = pair.b.velocity;
  const c = pair.c.velocity;
  const d = pair.d.velocity;
  const speeds = transform(firsts(a, b, c, d), seconds(a, b, c, d), thirds(a, b, c, d), pair.normal);
  const ofFirst = min(xOf(speeds), yOf(speeds));
  const closing = select(
    max(zOf(speeds), wOf(speeds)) - ofFirst,
    wOf(speeds) - min(ofFirst, zOf(speeds)),
    pair.isEdges,
  );
  return max<f32>(closing - dot(pair.normal, drift), 0);
}
