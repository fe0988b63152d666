// Packs elements for SIMD: four at a time that share no vertex.
import type { Path } from '../mesh/paths.ts';

const LANES = 4;
const MASK_BITS = 31;

/** Sorts items into groups in none of which two share a vertex, by greedy colouring. */
function colour<T>(items: T[], verticesOf: (item: T) => number[], vertexCount: number): T[][] {
  const taken = new Int32Array(vertexCount);
  // Past the colours that fit in a mask, each vertex only counts up.
  const beyond = new Int32Array(vertexCount);
  const groups: T[][] = [];
  for (const item of items) {
    const vertices = verticesOf(item);
    const free = ~vertices.reduce((mask, vertex) => mask | taken[vertex], 0);
    let group = 31 - Math.clz32(free & -free);
    if (group < MASK_BITS) {
      for (const vertex of vertices) taken[vertex] |= 1 << group;
    } else {
      const extra = vertices.reduce((most, vertex) => Math.max(most, beyond[vertex]), 0);
      for (const vertex of vertices) beyond[vertex] = extra + 1;
      group += extra;
    }
    groups[group] ??= [];
    groups[group].push(item);
  }
  return groups;
}

/** For each colour, the cell for each lane in turn, or −1 for an idle one. `corners` has four vertices to a cell. */
export function batchCells(corners: number[], vertexCount: number): number[][] {
  const cells = Array.from({ length: corners.length / 4 }, (_, cell) => cell);
  return colour(cells, (cell) => corners.slice(4 * cell, 4 * cell + 4), vertexCount).map((group) =>
    group.concat(Array(-group.length & (LANES - 1)).fill(-1)),
  );
}

/** Threads that are solved side by side. Short ones queue in a lane behind each other. */
export interface Bundle {
  /** The number of edge batches. */
  height: number;
  /** The batches from its first to the end of its colour. */
  left: number;
  places: { thread: Path; lane: number; offset: number }[];
}

export function bundleThreads(threads: Path[], vertexCount: number): Bundle[] {
  const longestFirst = threads.toSorted((a, b) => b.vertices.length - a.vertices.length);
  return colour(longestFirst, (thread) => thread.vertices, vertexCount).flatMap(fillBundles);
}

/** Solved in order, the edges at a hub vertex would drag it in a circle, ever faster. The golden ratio scatters them. */
export function bundleSpokes(spokes: Path[], vertexCount: number): Bundle[] {
  const scattered = spokes.map((spoke, i) => ({ spoke, key: (i * 0.618034) % 1 })).sort((a, b) => a.key - b.key);
  return bundleThreads(
    scattered.map(({ spoke }) => spoke),
    vertexCount,
  );
}

/** Each lane takes the longest thread left, then the longest that still fit behind it. */
function fillBundles(longestFirst: Path[]): Bundle[] {
  const byLength: Path[][] = [];
  for (const thread of longestFirst.toReversed()) {
    byLength[thread.vertices.length] ??= [];
    byLength[thread.vertices.length].push(thread);
  }
  const longestUpTo = (limit: number): number => {
    let length = limit;
    while (length > 0 && !byLength[length]?.length) length--;
    return length;
  };
  const bundles: Bundle[] = [];
  for (let height = byLength.length - 1; height > 0; height = longestUpTo(height)) {
    const places: Bundle['places'] = [];
    for (let lane = 0; lane < LANES; lane++) {
      for (let offset = 0, length = longestUpTo(height); length > 0; length = longestUpTo(height - offset)) {
        places.push({ thread: byLength[length].pop() as Path, lane, offset });
        offset += length;
      }
    }
    bundles.push({ height, left: height, places });
  }
  for (let i = bundles.length - 2; i >= 0; i--) bundles[i].left += bundles[i + 1].left;
  return bundles;
}
