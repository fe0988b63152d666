import { gatherTriangles, reverse } from './lists.ts';
import { sameRow, sortRows } from './order.ts';
import { orient } from './orient.ts';

/** Drops repeats from `corners` and winds the rest, giving them in both the welded and the caller's numbers. */
export function arrangeTriangles(
  points: Float64Array,
  corners: Uint32Array,
  vertexOf: Int32Array,
): { triangles: Uint32Array; indices: Uint32Array } {
  const pointCount = points.length / 3;
  const { ascending, windings } = sortCorners(corners.map((vertex) => vertexOf[vertex]));
  const { firsts, votes } = mergeRepeats(ascending, windings, pointCount);
  const triangles = gatherTriangles(ascending, firsts);
  const signs = orient(points, triangles, votes);

  const wound = corners.slice();
  for (let i = 0; i < firsts.length; i++) {
    if (signs[i] < 0) reverse(triangles, i);
    if (signs[i] !== windings[firsts[i]]) reverse(wound, firsts[i]);
  }
  return {
    triangles: gatherTriangles(triangles, sortRows(triangles, 3, pointCount)),
    indices: gatherTriangles(wound, firsts.sort()),
  };
}

/** Each triangle with its corners in ascending order, and 1 where that keeps its winding or -1 where it reverses it. */
function sortCorners(corners: Uint32Array): { ascending: Uint32Array; windings: Int8Array } {
  const ascending = new Uint32Array(corners.length);
  const windings = new Int8Array(corners.length / 3);
  for (let at = 0; at < corners.length; at += 3) {
    const a = corners[at];
    const b = corners[at + 1];
    const c = corners[at + 2];
    ascending[at] = Math.min(a, b, c);
    ascending[at + 2] = Math.max(a, b, c);
    ascending[at + 1] = a + b + c - ascending[at] - ascending[at + 2];
    windings[at / 3] = Math.sign(b - a) * Math.sign(c - b) * Math.sign(c - a);
  }
  return { ascending, windings };
}

/** The first listing of each distinct triangle, sorted by corners, with its winding; 0 if it is listed both ways. */
function mergeRepeats(
  ascending: Uint32Array,
  windings: Int8Array,
  pointCount: number,
): { firsts: Uint32Array; votes: Int8Array } {
  const order = sortRows(ascending, 3, pointCount);
  const firsts = new Uint32Array(order.length);
  const votes = new Int8Array(order.length);
  let count = 0;
  for (const triangle of order) {
    if (count === 0 || !sameRow(ascending, 3, firsts[count - 1], triangle)) {
      firsts[count] = triangle;
      votes[count++] = windings[triangle];
    } else if (windings[triangle] !== votes[count - 1]) votes[count - 1] = 0;
  }
  return { firsts: firsts.subarray(0, count), votes: votes.subarray(0, count) };
}
