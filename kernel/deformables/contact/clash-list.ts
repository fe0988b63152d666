import { tooManyContacts } from '../../host';
import { hash } from '../../math/hash';
import {
  dot,
  length,
  lengthSquared,
  minus,
  plus,
  plusScaled,
  scaled,
  unit,
  Vec3,
  xOf,
  xyz,
  yOf,
  zero,
  zOf,
} from '../../math/simd';
import { copyRecord, Span } from '../../memory/collections';
import { resetTable } from '../../memory/table';
import { MOST_CONTACTS } from '../../tolerances';
import { world } from '../../world';
import { Deformable } from '../deformable';
import { walk } from './clash-search';
import { Clash, measureClash } from './clashes';
import { meeting } from './meeting';

/** A direction that no likely surface lies along. */
const ASLANT = f32x4(0.31, 0.83, 0.46, 0);

/** Those that bear a load or have crossed go in a table, for their successors to take their forces and sides from. */
export function dropClashes(body: Deformable, keepsOthers: bool): void {
  const clashes = body.outline.clashes;
  const sides = world.sides;
  sides.count = 0;
  for (let i = clashes.count - 1; i >= 0; i--) {
    const clash = clashes[i];
    if (keepsOthers && !clash.firstStar.isRefitted && !clash.secondStar.isRefitted) continue;
    if (clash.distance < clash.gap / 2 || v128.any_true(clash.force)) copyRecord(sides.add(), clash);
    // Most are the last by their turn, and need no copy.
    if (i < clashes.count - 1) clashes.swapRemove(i);
    else clashes.count--;
  }
  resetTable(world.sideTable, sides.count);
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

/** Adds the clash of these vertices if they can meet while the outlines hold. */
export function offer(first: Deformable, second: Deformable, a: i32, b: i32, c: i32, d: i32, isEdges: bool): void {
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
  const margin = first.outline.margin + second.outline.margin;
  const drift = scaled(walk.drift, sign);
  const time = first.outline.horizon - first.outline.age;
  if (staysApart(clash, offset, drift, time, clash.gap + margin)) return;
  clash.normal = zero();
  measureClash(clash, offset);
  const reach = margin + closingOf(clash, drift) * time;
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
  // Two that were made in one place have to agree all over on which lies on which side.
  if (!former && first !== second && abs(clash.distance) < 0.01 * clash.gap)
    side = scaled(clash.normal, copysign<f32>(1, dot(clash.normal, ASLANT) * <f32>(first.index - second.index)));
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

/** Whether a plane across the line between their middles keeps them a distance apart for a time. Most that are offered go no further. */
function staysApart(clash: Clash, offset: Vec3, drift: Vec3, time: f32, distance: f32): bool {
  const origin = minus(clash.d.position, offset);
  const a = minus(clash.a.position, origin);
  const b = minus(clash.b.position, origin);
  const c = minus(clash.c.position, clash.isEdges ? clash.d.position : origin);
  const axis = clash.isEdges ? minus(plus(a, b), c) : plus(plus(a, b), c);
  const base = minus(clash.d.velocity, drift);
  const now = f32x4(dot(axis, a), dot(axis, b), dot(axis, c), 0);
  const speeds = f32x4(
    dot(axis, minus(clash.a.velocity, base)),
    dot(axis, minus(clash.b.velocity, base)),
    dot(axis, minus(clash.c.velocity, clash.isEdges ? clash.d.velocity : base)),
    0,
  );
  const later = plusScaled(now, speeds, time);
  const least = f32x4.min(now, later);
  const ofEdge = min(xOf(least), yOf(least));
  const width = clash.isEdges ? ofEdge - max<f32>(max(zOf(now), zOf(later)), 0) : min(ofEdge, zOf(least));
  return width > 0 && width * width > distance * distance * lengthSquared(axis);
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
