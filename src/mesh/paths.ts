import { coarse, cosineAt } from './measure.ts';

export interface Path {
  vertices: number[];
  /** One fewer than the vertices. */
  edges: number[];
  /** Whether it is one edge of a hub. */
  isSpoke?: boolean;
}

/** A path goes on through a turn of up to about 75°. */
const SHARPEST_TURN = -0.25;
/** A vertex with more edges than this is a hub, such as the pole of a globe. Each of its edges is a path of its own. */
const MOST_EDGES = 12;

/**
 * Splits edges, two vertices each in `ends`, into paths that run as straight as they can and visit no vertex twice. On a
 * grid they are its rows and columns.
 */
export function tracePaths(points: Float64Array, ends: ArrayLike<number>): Path[] {
  const counts = new Int32Array(points.length / 3);
  for (let end = 0; end < ends.length; end++) counts[ends[end]]++;
  const isSpoke = (end: number): boolean => Math.max(counts[ends[end]], counts[ends[end ^ 1]]) > MOST_EDGES;
  const onward = matchEnds(points, ends, isSpoke);
  const used = new Uint8Array(ends.length / 2);
  const visitedBy = new Int32Array(points.length / 3).fill(-1);
  const paths: Path[] = [];

  /** Follows from an edge's end to the end of its line, or once round its loop. */
  const follow = (first: number): void => {
    for (let from = first; from >= 0 && !used[from >> 1]; ) {
      const path: Path = { vertices: [ends[from]], edges: [], isSpoke: isSpoke(from) };
      visitedBy[ends[from]] = paths.length;
      while (from >= 0 && !used[from >> 1] && visitedBy[ends[from ^ 1]] !== paths.length) {
        used[from >> 1] = 1;
        visitedBy[ends[from ^ 1]] = paths.length;
        path.vertices.push(ends[from ^ 1]);
        path.edges.push(from >> 1);
        from = onward[from ^ 1];
      }
      paths.push(path);
    }
  };
  for (let end = 0; end < ends.length; end++) if (onward[end] < 0) follow(end);
  for (let end = 0; end < ends.length; end += 2) follow(end);
  return paths;
}

/** For each end of each edge, the end of the edge that carries on from it, or −1. */
function matchEnds(points: Float64Array, ends: ArrayLike<number>, isSpoke: (end: number) => boolean): Int32Array {
  const first = new Int32Array(points.length / 3).fill(-1);
  const next = new Int32Array(ends.length);
  for (let end = ends.length - 1; end >= 0; end--) {
    if (isSpoke(end)) continue;
    next[end] = first[ends[end]];
    first[ends[end]] = end;
  }
  const onward = new Int32Array(ends.length).fill(-1);
  for (let vertex = 0; vertex < first.length; vertex++) {
    const group: number[] = [];
    for (let end = first[vertex]; end >= 0; end = next[end]) group.push(end);
    const pairs: { a: number; b: number; turn: number }[] = [];
    for (let i = 0; i < group.length; i++) {
      for (let j = 0; j < i; j++) {
        const turn = cosineAt(points, vertex, ends[group[i] ^ 1], ends[group[j] ^ 1]);
        if (turn < SHARPEST_TURN) pairs.push({ a: group[i], b: group[j], turn: coarse(turn) });
      }
    }
    for (const { a, b } of pairs.sort((p, q) => p.turn - q.turn)) {
      if (onward[a] >= 0 || onward[b] >= 0) continue;
      onward[a] = b;
      onward[b] = a;
    }
  }
  return onward;
}
