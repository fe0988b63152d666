import { rootOf } from './lists.ts';

/** Lowest x, y, z and then highest x, y, z. */
type Box = [number, number, number, number, number, number];

/** With this many pairs or fewer, trying them all is cheaper than splitting. */
const FEW_PAIRS = 144;

/**
 * Groups vertices that lie within `tolerance` of each other, directly or through a chain of others, so the groups do
 * not depend on the order. Gives every vertex the lowest vertex number in its group. Only the vertices listed in
 * `used` take part. Squares of the coordinates must not overflow.
 *
 * Space is halved recursively. A hash grid would compare every pair in two crowded cells; here a crowd is joined, or
 * ruled out, by its bounding box.
 */
export function weld(positions: Float64Array, used: Uint32Array, tolerance: number): Uint32Array {
  const welder = new Welder(positions, used, tolerance);
  welder.joinWithin(0, used.length);
  return welder.groups();
}

class Welder {
  /** x, y, z and vertex number. Entries are reordered in place, so that each region of space is one run of memory. */
  private readonly entries: Float64Array;
  /** A union-find forest over the vertices. */
  private readonly parent: Uint32Array;
  private readonly tolerance: number;

  constructor(positions: Float64Array, used: Uint32Array, tolerance: number) {
    this.tolerance = tolerance;
    this.parent = new Uint32Array(positions.length / 3).map((_, vertex) => vertex);
    this.entries = new Float64Array(4 * used.length);
    for (let i = 0; i < used.length; i++) {
      for (let axis = 0; axis < 3; axis++) this.entries[4 * i + axis] = positions[3 * used[i] + axis];
      this.entries[4 * i + 3] = used[i];
    }
  }

  groups(): Uint32Array {
    return this.parent.map((_, vertex) => rootOf(this.parent, vertex));
  }

  /** Joins the close pairs among the entries from `start` up to `end`. */
  joinWithin(start: number, end: number): void {
    if ((end - start) * (end - start) <= FEW_PAIRS) {
      for (let i = start + 1; i < end; i++) this.joinIfClose(i, start, i);
      return;
    }
    const box = this.bounds(start, end);
    if (farthest(box, box) <= this.tolerance) {
      this.joinAll(start, start, end);
      return;
    }
    const axis = longestAxis(box);
    const plane = midpoint(box, axis);
    const middle = this.partition(start, end, axis, plane);
    this.joinWithin(start, middle);
    this.joinWithin(middle, end);
    // Only entries near the plane can reach across it. Twice the tolerance leaves room for rounding.
    const nearStart = this.partition(start, middle, axis, plane - 2 * this.tolerance);
    const nearEnd = this.partition(middle, end, axis, plane + 2 * this.tolerance);
    this.joinAcross(nearStart, middle, middle, nearEnd);
  }

  /** Joins the close pairs that have one entry in each of two runs. */
  private joinAcross(startA: number, endA: number, startB: number, endB: number): void {
    if ((endA - startA) * (endB - startB) <= FEW_PAIRS) {
      for (let i = startA; i < endA; i++) this.joinIfClose(i, startB, endB);
      return;
    }
    if (this.allJoined(startA, startA, endA) && this.allJoined(startA, startB, endB)) return;
    const a = this.bounds(startA, endA);
    const b = this.bounds(startB, endB);
    if (nearest(a, b) > this.tolerance) return;
    if (farthest(a, b) <= this.tolerance) {
      this.joinAll(startA, startA, endA);
      this.joinAll(startA, startB, endB);
    } else if (width(a, longestAxis(a)) >= width(b, longestAxis(b))) {
      this.splitAcross(a, startA, endA, startB, endB);
    } else {
      this.splitAcross(b, startB, endB, startA, endA);
    }
  }

  private splitAcross(box: Box, start: number, end: number, otherStart: number, otherEnd: number): void {
    const axis = longestAxis(box);
    const middle = this.partition(start, end, axis, midpoint(box, axis));
    this.joinAcross(start, middle, otherStart, otherEnd);
    this.joinAcross(middle, end, otherStart, otherEnd);
  }

  /** Moves the entries at or below `plane` to the front of the run, and returns where the rest begin. */
  private partition(start: number, end: number, axis: number, plane: number): number {
    const { entries } = this;
    let low = start;
    let high = end - 1;
    for (;;) {
      while (low <= high && entries[4 * low + axis] <= plane) low++;
      while (low < high && entries[4 * high + axis] > plane) high--;
      if (low >= high) return low;
      for (let k = 0; k < 4; k++) {
        const held = entries[4 * low + k];
        entries[4 * low + k] = entries[4 * high + k];
        entries[4 * high + k] = held;
      }
    }
  }

  private bounds(start: number, end: number): Box {
    const box: Box = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
    for (let i = start; i < end; i++) {
      for (let axis = 0; axis < 3; axis++) {
        const coordinate = this.entries[4 * i + axis];
        if (coordinate < box[axis]) box[axis] = coordinate;
        if (coordinate > box[axis + 3]) box[axis + 3] = coordinate;
      }
    }
    return box;
  }

  private joinIfClose(entry: number, start: number, end: number): void {
    const { entries } = this;
    for (let i = start; i < end; i++) {
      const x = entries[4 * i] - entries[4 * entry];
      const y = entries[4 * i + 1] - entries[4 * entry + 1];
      const z = entries[4 * i + 2] - entries[4 * entry + 2];
      if (Math.sqrt(x * x + y * y + z * z) <= this.tolerance) this.joinAll(entry, i, i + 1);
    }
  }

  private joinAll(entry: number, start: number, end: number): void {
    for (let i = start; i < end; i++) {
      const a = this.groupAt(entry);
      const b = this.groupAt(i);
      this.parent[Math.max(a, b)] = Math.min(a, b);
    }
  }

  private allJoined(entry: number, start: number, end: number): boolean {
    const group = this.groupAt(entry);
    for (let i = start; i < end; i++) if (this.groupAt(i) !== group) return false;
    return true;
  }

  private groupAt(entry: number): number {
    return rootOf(this.parent, this.entries[4 * entry + 3] | 0);
  }
}

function width(box: Box, axis: number): number {
  return box[axis + 3] - box[axis];
}

function longestAxis(box: Box): number {
  const axis = width(box, 1) > width(box, 0) ? 1 : 0;
  return width(box, 2) > width(box, axis) ? 2 : axis;
}

/** A plane with entries on both sides, even when the faces of the box are neighbouring doubles. */
function midpoint(box: Box, axis: number): number {
  const middle = (box[axis] + box[axis + 3]) / 2;
  return middle < box[axis + 3] ? middle : box[axis];
}

function nearest(a: Box, b: Box): number {
  let squared = 0;
  for (let axis = 0; axis < 3; axis++) {
    const gap = Math.max(0, a[axis] - b[axis + 3], b[axis] - a[axis + 3]);
    squared += gap * gap;
  }
  return Math.sqrt(squared);
}

function farthest(a: Box, b: Box): number {
  let squared = 0;
  for (let axis = 0; axis < 3; axis++) {
    const span = Math.max(a[axis + 3] - b[axis], b[axis + 3] - a[axis]);
    squared += span * span;
  }
  return Math.sqrt(squared);
}
