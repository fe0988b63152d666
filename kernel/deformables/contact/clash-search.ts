// Finds the clashes of a deformable with itself and its neighbours, by walking their trees together.
import { boxesOverlap } from '../../collision/bounds';
import { tooManyContacts } from '../../host';
import { hash } from '../../math/hash';
import { dot, length, lengthSquared, minus, plus, positive, scaled, unit, Vec3, wOf, xyz, zero } from '../../math/simd';
import { copyRecord, Span } from '../../memory/collections';
import { isHealing } from '../../solids/flesh';
import { MOST_CONTACTS } from '../../tolerances';
import { world } from '../../world';
import { Deformable } from '../deformable';
import { Clash, measureClash } from './clashes';
import { meeting } from './meeting';
import { findTangles } from './tangles';

/** A connected piece whose unit normals span no more than this cannot touch itself (Volino and Magnenat-Thalmann 1994). */
const FLAT: f32 = 1.3;

@unmanaged
class Walk {
  /** From the right one's frame to the left one's, and the least and most that this will be. */
  offset: Vec3;
  low: Vec3;
  high: Vec3;
  drift: Vec3;
  left: Deformable;
  right: Deformable;
}

const walk = changetype<Walk>(memory.data(offsetof<Walk>(), 16));

/** Finds those of the stars that have been refitted. With `keepsOthers`, the rest stand. */
export function findClashes(body: Deformable, keepsOthers: bool): void {
  const outline = body.outline;
  dropClashes(body, keepsOthers);
  walk.left = body;
  for (let i = body.selfCollision && !isHealing(body) ? -1 : 0; i < outline.neighbors.count; i++) {
    const other = i < 0 ? body : outline.neighbors[i];
    walk.right = other;
    walk.offset = body.origin.narrowFrom(other.origin);
    walk.drift = body.drift.narrowFrom(other.drift);
    const move = scaled(walk.drift, outline.horizon - outline.age);
    walk.low = plus(walk.offset, f32x4.min(move, zero()));
    walk.high = plus(walk.offset, f32x4.max(move, zero()));
    visit(0, 0);
  }
}

/** Those that bear a load or have crossed go in a table, for their successors to take their forces and sides from. */
function dropClashes(body: Deformable, keepsOthers: bool): void {
  const clashes = body.outline.clashes;
  const sides = world.sides;
  sides.count = 0;
  for (let i = clashes.count - 1; i >= 0; i--) {
    const clash = clashes[i];
    if (keepsOthers && !clash.firstStar.isRefitted && !clash.secondStar.isRefitted) continue;
    if (clash.distance < clash.gap / 2 || v128.any_true(clash.force)) copyRecord(sides.add(), clash);
    if (i < clashes.count - 1) clashes.swapRemove(i);
    else clashes.count--;
  }
  const size = 4 << (31 - clz(sides.count | 1));
  world.sideTable.reserve(size);
  world.sideTable.count = size;
  memory.fill(world.sideTable.data, 0, size * 4);
  for (let i = 0; i < sides.count; i++) slotOf(sides[i]).set(0, sides[i]);
}

/** The table's slot for a clash: the one that holds its like, or the empty one where that belongs. */
function slotOf(clash: Clash): Span<Clash | null> {
  const table = world.sideTable;
  const mask = table.count - 1;
  let slot = <i32>hash(changetype<u32>(clash.b), changetype<u32>(clash.c) + 3 * changetype<u32>(clash.d)) & mask;
  for (; table[slot]; slot = (slot + 1) & mask) {
    const entry = changetype<Clash>(table[slot]);
    if (
      entry.a === clash.a &&
      entry.b === clash.b &&
      entry.c === clash.c &&
      entry.d === clash.d &&
      entry.isEdges === clash.isEdges
    )
      break;
  }
  return changetype<Span<Clash | null>>(table.data + <usize>slot * 4);
}

function visit(i: i32, j: i32): void {
  const lefts = walk.left.outline.tree.nodes;
  const rights = walk.right.outline.tree.nodes;
  const left = lefts[i];
  const right = rights[j];
  if (!walk.left.outline.spreads[i].isRefitted && !walk.right.outline.spreads[j].isRefitted) return;
  if (!boxesOverlap(plus(left.low, walk.low), plus(left.high, walk.high), right.low, right.high)) return;
  if (walk.left === walk.right) {
    if (isFlat(i, j) || (i === j && left.item !== 0)) return;
    if (i === j) {
      const second = lefts[i + 1].skip;
      visit(i + 1, i + 1);
      visit(i + 1, second);
      visit(second, second);
      return;
    }
  }
  if (left.item !== 0 && right.item !== 0) {
    meetStars(<i32>left.item - 1, <i32>right.item - 1, right.low, right.high);
  } else if (left.skip - i > right.skip - j) {
    visit(i + 1, j);
    visit(lefts[i + 1].skip, j);
  } else {
    visit(i, j + 1);
    visit(i, rights[j + 1].skip);
  }
}

function isFlat(i: i32, j: i32): bool {
  const a = walk.left.outline.spreads[i];
  const b = walk.left.outline.spreads[j];
  const span = minus(f32x4.max(a.highNormal, b.highNormal), f32x4.min(a.lowNormal, b.lowNormal));
  return (
    wOf(span) === 0 &&
    lengthSquared(positive(span)) < FLAT * FLAT &&
    boxesOverlap(a.restLow, a.restHigh, b.restLow, b.restHigh)
  );
}

function meetStars(i: i32, j: i32, rightLow: Vec3, rightHigh: Vec3): void {
  const left = walk.left;
  const right = walk.right;
  const lefts = left.outline.stars;
  const rights = right.outline.stars;
  if (left.outline.seeksTangles && right.outline.seeksTangles) findTangles(left, i, right, j, walk.offset);
  meetTriangles(left, i, right, j, minus(rights[j].low, walk.high), minus(rights[j].high, walk.low));
  meetTriangles(right, j, left, i, plus(lefts[i].low, walk.low), plus(lefts[i].high, walk.high));
  for (let e = left.firstEdge[i]; e < left.firstEdge[i + 1]; e++) {
    const b = left.edgeEnds[e];
    const low = plus(f32x4.min(lefts[i].low, lefts[b].low), walk.low);
    const high = plus(f32x4.max(lefts[i].high, lefts[b].high), walk.high);
    if (b === i || (left === right && b === j) || !boxesOverlap(low, high, rightLow, rightHigh)) continue;
    for (let f = right.firstEdge[j]; f < right.firstEdge[j + 1]; f++) {
      const d = right.edgeEnds[f];
      if (d === j || (left === right && (b === d || d === i))) continue;
      if (boxesOverlap(low, high, f32x4.min(rights[j].low, rights[d].low), f32x4.max(rights[j].high, rights[d].high)))
        offer(left, right, i, b, j, d, true);
    }
  }
}

/** The bounds are the vertex's, in the first's frame. */
function meetTriangles(first: Deformable, owner: i32, second: Deformable, vertex: i32, low: Vec3, high: Vec3): void {
  const stars = first.outline.stars;
  for (let t = first.firstTriangle[owner]; t < first.firstTriangle[owner + 1]; t++) {
    const b = first.triangles[t].b;
    const c = first.triangles[t].c;
    if (b === owner || (first === second && (b === vertex || c === vertex))) continue;
    const least = f32x4.min(stars[owner].low, f32x4.min(stars[b].low, stars[c].low));
    const most = f32x4.max(stars[owner].high, f32x4.max(stars[b].high, stars[c].high));
    if (boxesOverlap(low, high, least, most)) offer(first, second, owner, b, c, vertex, false);
  }
}

function offer(first: Deformable, second: Deformable, a: i32, b: i32, c: i32, d: i32, isEdges: bool): void {
  const third = isEdges ? second : first;
  // What is tied to one point must be let lie there.
  if ((first.pinOf[a] | first.pinOf[b]) !== 0 && (second.pinOf[d] | (isEdges ? second.pinOf[c] : 0)) !== 0) return;
  const clash = changetype<Clash>(memory.data(offsetof<Clash>(), 16));
  const sign: f32 = first === walk.left ? 1 : -1;
  const offset = scaled(walk.offset, sign);
  clash.a = first.vertices[a];
  clash.b = first.vertices[b];
  clash.c = third.vertices[c];
  clash.d = second.vertices[d];
  clash.isEdges = isEdges;
  clash.gap = first.outline.skin + second.outline.skin;
  clash.normal = zero();
  measureClash(clash, offset);
  const margin = first.outline.margin + second.outline.margin;
  const reach = margin + closingOf(clash, scaled(walk.drift, sign)) * (first.outline.horizon - first.outline.age);
  if (clash.distance > clash.gap + reach) return;

  const starA = first.outline.stars[a];
  const starB = first.outline.stars[b];
  const starC = third.outline.stars[c];
  const starD = second.outline.stars[d];
  if (first === second) {
    // Parts that lie close at rest are let come closer still.
    clash.gap = min(clash.gap, length(clash.sum(starA.rest, starB.rest, starC.rest, starD.rest)) / 2);
    if (clash.distance > clash.gap + reach || clash.gap < 0.01 * first.outline.skin) return;
  }
  const former = slotOf(clash)[0];
  let side = former ? former.normal : zero();
  // A solid has an outside. It pushes no other way, whichever side the other is on.
  const facingFirst = first.flesh
    ? xyz(clash.sum(starA.normal, starB.normal, isEdges ? zero() : starC.normal, zero()))
    : zero();
  const facingSecond = second.flesh
    ? xyz(clash.sum(zero(), zero(), isEdges ? starC.normal : zero(), starD.normal))
    : zero();
  if (first.flesh !== null || second.flesh !== null) side = scaled(unit(plus(facingFirst, facingSecond)), -1);
  if (lengthSquared(side) > 0) {
    clash.normal = side;
    measureClash(clash, offset);
  }
  if (
    max(dot(clash.normal, facingFirst), dot(clash.normal, facingSecond)) > 0.05 ||
    clash.distance < -margin - clash.gap
  )
    return;
  // The far side of a thin part lies behind the near one without ever having crossed it.
  if (first === second && first.flesh !== null && clash.distance < 0 && !former) return;
  clash.firstStar = starA;
  clash.secondStar = isEdges ? starC : starD;
  clash.round = meeting.round;
  clash.force = former ? former.force : zero();
  clash.wait = 0;
  clash.first = first;
  clash.second = second;
  const clashes = walk.left.outline.clashes;
  if (clashes.count === MOST_CONTACTS) tooManyContacts(MOST_CONTACTS);
  copyRecord(clashes.add(), clash);
}

/** The fastest that any point of the one nears any of the other along the normal. */
function closingOf(clash: Clash, drift: Vec3): f32 {
  const normal = clash.normal;
  const ofFirst = min(dot(normal, clash.a.velocity), dot(normal, clash.b.velocity));
  const ofThird = dot(normal, clash.c.velocity);
  const ofSecond = dot(normal, clash.d.velocity);
  const closing = clash.isEdges ? max(ofThird, ofSecond) - ofFirst : ofSecond - min(ofFirst, ofThird);
  return max<f32>(closing - dot(normal, drift), 0);
}
