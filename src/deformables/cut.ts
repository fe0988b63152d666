// Cuts a cloth's mesh. Each crossed edge gets a vertex, the triangles are split to join those up, and a vertex on the
// resulting line is doubled for each side. The result depends only on the `Cut`, so a stored world can make it again.
import { findEdges, nextSide, triangleOf } from '../mesh/edges.ts';
import { gatherTriangles, startAtLowest } from '../mesh/lists.ts';
import { distance } from '../mesh/measure.ts';
import { sortRows } from '../mesh/order.ts';
import type { Surface } from './surface.ts';

/** A point on the way from one vertex to another. */
export interface EdgePoint {
  readonly from: number;
  readonly to: number;
  /** From 0 at `from` to 1 at `to`. */
  readonly share: number;
}

/** @internal */
export interface Cut {
  /** By the caller's vertices. */
  crossings: EdgePoint[];
  /** The triangles of `indices` by the cut that had torn, and so held nothing together. */
  torn: number[];
}

/** @internal A cloth's mesh, and how it came from the one that it was made with. */
export interface Sheet extends Surface {
  cuts?: Cut[];
  /** The caller's vertices that they added. */
  added?: readonly EdgePoint[];
  /** For each triangle of `indices`, the one that it was part of before any cut. */
  ancestors?: number[];
  /** The welded vertices at which cuts have ended, and the cut edges that have yet to open, since both ends are such tips. */
  tips?: Set<number>;
  slits?: number[][];
}

function keyOf(a: number, b: number): number {
  return Math.min(a, b) * 2 ** 26 + Math.max(a, b);
}

/** Appends a point to flat coordinates, and returns its number. */
function append(points: number[], list: EdgePoint[], from: number, to: number, share: number): number {
  list.push(Object.freeze({ from, to, share }));
  for (const axis of [0, 1, 2])
    points.push(points[3 * from + axis] + share * (points[3 * to + axis] - points[3 * from + axis]));
  return points.length / 3 - 1;
}

/**
 * @internal Returns the new sheet, the origin of each new welded vertex, and for each triangle the one that it was part
 * of; or nothing if the cut changes nothing.
 */
export function cutSheet(
  sheet: Sheet,
  crossings: EdgePoint[],
  isTorn: (triangle: number) => boolean,
): [sheet: Sheet, origins: EdgePoint[], parents: number[]] | undefined {
  const [points, source, vertexOf, indices] = [sheet.points, sheet.source, sheet.vertexOf, sheet.indices].map(
    (list) => [...list],
  );
  const origins: EdgePoint[] = [];
  const added = [...(sheet.added ?? [])];
  const parents = Array.from({ length: indices.length / 3 }, (_, triangle) => triangle);
  const tips = new Set(sheet.tips);
  const slits = new Map(sheet.slits?.map((ends) => [keyOf(ends[0], ends[1]), ends]));

  // The two sides of a seam share a welded vertex, but each gets one of the caller's, for its own texture coordinates.
  const callers = new Map<string, number>();
  const callerFor = (own: number, from: number, to: number, share: number): number => {
    const key = `${own} ${keyOf(from, to)}`;
    if (!callers.has(key)) callers.set(key, append(source, added, from, to, share));
    vertexOf[callers.get(key) as number] = own;
    return callers.get(key) as number;
  };

  const marks = new Map<number, [own: number, start: number, share: number]>();
  for (const { from, to, share } of crossings) {
    const [a, b] = [vertexOf[from], vertexOf[to]];
    const own = share % 1 ? append(points, origins, a, b, share) : share ? b : a;
    marks.set(keyOf(a, b), [own, a, share]);
    tips.add(own);
  }
  const split = new Set<number>();
  for (const triangle of [...parents]) {
    const corners = indices.slice(3 * triangle, 3 * triangle + 3);
    const pieces = [triangle];
    const ends: number[] = [];
    // Splitting the longest side first makes the fewest slivers.
    const sides = corners.map((from, k) => [from, corners[(k + 1) % 3]]);
    const lengthOf = ([from, to]: number[]): number => distance(sheet.source, from, to);
    for (const [from, to] of sides.sort((p, q) => lengthOf(q) - lengthOf(p))) {
      const mark = marks.get(keyOf(vertexOf[from], vertexOf[to]));
      if (!mark) continue;
      const [own, start, share] = mark;
      ends.push(own);
      if (share % 1 === 0) continue;
      const middle = callerFor(own, from, to, start === vertexOf[from] ? share : 1 - share);
      const side = pieces
        .flatMap((piece) => [3 * piece, 3 * piece + 1, 3 * piece + 2])
        .find((at) => indices[at] === from && indices[nextSide(at)] === to) as number;
      indices.push(middle, to, indices[nextSide(nextSide(side))]);
      indices[nextSide(side)] = middle;
      pieces.push(parents.push(triangle) - 1);
      split.add(triangle);
    }
    // A blade that starts in this triangle goes on from where the last one stopped.
    if (ends.length === 1)
      ends.push(...corners.map((vertex) => vertexOf[vertex]).filter((own) => own !== ends[0] && sheet.tips?.has(own)));
    if (ends.length > 1 && ends[0] !== ends[1]) slits.set(keyOf(ends[0], ends[1]), ends.slice(0, 2));
  }

  // The corners round a tip that no slit separates form a fan, and each fan after the first gets a copy of the vertex.
  const welded = indices.map((vertex) => vertexOf[vertex]);
  const onLine = new Set([...slits.values()].flat());
  const torn = new Set<number>();
  const links = new Map<number, number>();
  const rootOf = (corner: number): number => {
    let root = corner;
    while (links.get(root) !== root) root = links.get(root) as number;
    return root;
  };
  const firstAlong = new Map<string, number>();
  for (const [corner, own] of welded.entries()) {
    if (!onLine.has(own)) continue;
    const parent = parents[triangleOf(corner)];
    if (isTorn(parent)) torn.add(parent);
    else links.set(corner, corner);
    for (const other of [nextSide(corner), nextSide(nextSide(corner))]) {
      if (torn.has(parent) || slits.has(keyOf(own, welded[other]))) continue;
      const key = `${own} ${welded[other]}`;
      if (!firstAlong.has(key)) firstAlong.set(key, corner);
      links.set(rootOf(corner), rootOf(firstAlong.get(key) as number));
    }
  }
  const ownOfFan = new Map<number, number>();
  const taken = new Set<number>();
  for (const corner of links.keys()) {
    const [own, fan] = [welded[corner], rootOf(corner)];
    if (!ownOfFan.has(fan)) ownOfFan.set(fan, taken.has(own) ? append(points, origins, own, own, 0) : own);
    taken.add(own);
    const copy = ownOfFan.get(fan) as number;
    if (copy === own) continue;
    indices[corner] = callerFor(copy, indices[corner], indices[corner], 0);
    tips.delete(own);
  }
  const closed = [...slits.values()].filter((ends) => ends.every((own) => tips.has(own)));
  if (origins.length === 0 && tips.size === (sheet.tips?.size ?? 0) && closed.length === (sheet.slits?.length ?? 0))
    return;

  const unsorted = Uint32Array.from(indices, (vertex) => vertexOf[vertex]);
  startAtLowest(unsorted);
  const numbers = sortRows(unsorted, 3, points.length / 3);
  const triangles = gatherTriangles(unsorted, numbers);
  const edges = findEdges(triangles, points.length / 3);
  // A four-sided cell stays woven unless it has been split.
  const before = (own: number): number => origins[own - sheet.points.length / 3]?.from ?? own;
  const woven = new Set(sheet.diagonals.map((side) => keyOf(sheet.triangles[side], sheet.triangles[nextSide(side)])));
  const isWhole = (side: number): boolean => !split.has(parents[numbers[triangleOf(side)]]);
  const diagonals = [...triangles.keys()].filter((side) => {
    const twin = edges.twinOf[side];
    return (
      twin > side &&
      isWhole(side) &&
      isWhole(twin) &&
      woven.has(keyOf(before(triangles[side]), before(triangles[twin])))
    );
  });
  const result = {
    made: sheet.made,
    points: Float64Array.from(points),
    source: Float64Array.from(source),
    vertexOf: Int32Array.from(vertexOf),
    indices: Uint32Array.from(indices),
    ...{ triangles, numbers, edges, diagonals, tips },
    cuts: [...(sheet.cuts ?? []), { crossings, torn: [...torn] }],
    added: Object.freeze(added),
    ancestors: parents.map((parent) => sheet.ancestors?.[parent] ?? parent),
    slits: closed,
  };
  return [result, origins, parents];
}
