import { type EdgeTable, workingEdges } from './edges.ts';
import { gatherPoints, gatherTriangles, lookUp, reverse } from './lists.ts';
import { SHORT_RUN, sortRows } from './order.ts';
import { orient } from './orient.ts';
import { workspace } from './workspace.ts';

interface Arrangement {
  /** In the welded numbers. */
  triangles: Uint32Array;
  /** They last only until edges are next found. */
  edges: EdgeTable;
  /** In the caller's numbers and order. It is `corners` itself if none was dropped or reversed. */
  indices: Uint32Array;
  /** For each of `triangles`, its first place in `corners`. */
  numbers: Uint32Array;
}

const ascendingCorners = /* @__PURE__ */ workspace(Uint32Array);

/** Drops repeats from `corners` and winds the rest. `welded` lists the vertices that `vertexOf` numbers. */
export function arrangeTriangles(
  positions: Float64Array,
  welded: Uint32Array,
  corners: Uint32Array,
  vertexOf: Int32Array,
): Arrangement {
  const pointCount = welded.length;
  const ascending = ascendingCorners(corners.length);
  const windings = new Int8Array(corners.length / 3);
  sortCorners(corners, vertexOf, ascending, windings);
  const order = sortRows(ascending, 3, pointCount);
  const wishes = new Int8Array(order.length);
  const count = mergeRepeats(ascending, windings, order, wishes);
  const firsts = order.subarray(0, count);
  const votes = wishes.subarray(0, count);
  const wind = (signs: Int8Array, isWound: boolean): Arrangement => {
    const wound = new Uint32Array(3 * count);
    const numbers = new Uint32Array(count);
    const isSorted = gatherWound(ascending, firsts, signs, wound, numbers);
    const sorted = isSorted ? undefined : sortRows(wound, 3, pointCount);
    const triangles = sorted ? gatherTriangles(wound, sorted) : wound;
    const edges = workingEdges(triangles, pointCount, isWound);
    const listed = windListed(corners, windings, firsts, signs);
    return {
      triangles,
      edges,
      indices: count === order.length ? listed : gatherTriangles(listed, firsts.slice().sort()),
      numbers: sorted ? lookUp(numbers, sorted) : numbers,
    };
  };
  // Most meshes come wound one way, and then there is nothing to search for.
  if (!votes.includes(0)) {
    const asVoted = wind(votes, false);
    if (twinsAgree(asVoted.triangles, asVoted.edges.twinOf)) return asVoted;
  }
  return wind(orient(gatherPoints(positions, welded), gatherTriangles(ascending, firsts), votes), true);
}

/**
 * Reversing a triangle moves it only among those with the same lowest corner, so each is put in its place as it comes.
 * False if one had too far to go, and they still need sorting.
 */
function gatherWound(
  ascending: Uint32Array,
  firsts: Uint32Array,
  signs: Int8Array,
  wound: Uint32Array,
  numbers: Uint32Array,
): boolean {
  let isSorted = true;
  for (let i = 0; i < firsts.length; i++) {
    const from = 3 * firsts[i];
    const a = ascending[from];
    const b = ascending[signs[i] > 0 ? from + 1 : from + 2];
    const c = ascending[signs[i] > 0 ? from + 2 : from + 1];
    let at = 3 * i;
    let place = i;
    wound[at] = a;
    for (; isSorted && at > 0 && wound[at - 3] === a && (wound[at - 2] - b || wound[at - 1] - c) > 0; at -= 3) {
      wound[at + 1] = wound[at - 2];
      wound[at + 2] = wound[at - 1];
      numbers[place] = numbers[place - 1];
      place--;
    }
    wound[at + 1] = b;
    wound[at + 2] = c;
    numbers[place] = firsts[i];
    if (3 * i - at > 3 * SHORT_RUN) isSorted = false;
  }
  return isSorted;
}

function twinsAgree(triangles: Uint32Array, twinOf: Int32Array): boolean {
  for (let side = 0; side < twinOf.length; side++) {
    if (twinOf[side] > side && triangles[twinOf[side]] === triangles[side]) return false;
  }
  return true;
}

/** The listed triangles, with each of the `firsts` wound by its sign. */
function windListed(corners: Uint32Array, windings: Int8Array, firsts: Uint32Array, signs: Int8Array): Uint32Array {
  let wound = corners;
  for (let i = 0; i < firsts.length; i++) {
    if (signs[i] === windings[firsts[i]]) continue;
    if (wound === corners) wound = corners.slice();
    reverse(wound, firsts[i]);
  }
  return wound;
}

/** Each triangle with its corners in ascending order, and 1 where that keeps its winding or -1 where it reverses it. */
function sortCorners(corners: Uint32Array, vertexOf: Int32Array, ascending: Uint32Array, windings: Int8Array): void {
  for (let at = 0, triangle = 0; at < corners.length; at += 3, triangle++) {
    const a = vertexOf[corners[at]];
    const b = vertexOf[corners[at + 1]];
    const c = vertexOf[corners[at + 2]];
    const lowest = Math.min(a, b, c);
    const highest = Math.max(a, b, c);
    ascending[at] = lowest;
    ascending[at + 1] = a + b + c - lowest - highest;
    ascending[at + 2] = highest;
    windings[triangle] = (a < b ? 1 : -1) * (b < c ? 1 : -1) * (a < c ? 1 : -1);
  }
}

/**
 * Cuts the sorted `order` down to the first listing of each distinct triangle, and returns how many there are. Each one's
 * vote is its winding, or 0 if it is listed both ways.
 */
function mergeRepeats(ascending: Uint32Array, windings: Int8Array, order: Uint32Array, votes: Int8Array): number {
  let count = 0;
  for (let i = 0, last = 0; i < order.length; i++) {
    const triangle = order[i];
    const at = 3 * triangle;
    const isRepeat =
      i > 0 &&
      ascending[at + 2] === ascending[last + 2] &&
      ascending[at + 1] === ascending[last + 1] &&
      ascending[at] === ascending[last];
    last = at;
    if (!isRepeat) {
      order[count] = triangle;
      votes[count++] = windings[triangle];
    } else if (windings[triangle] !== votes[count - 1]) votes[count - 1] = 0;
  }
  return count;
}
