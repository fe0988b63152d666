// Carries a soft body's state from the nodes of one filling to those of another, by moving least squares: each new node
// takes the affine map that best fits the old nodes near it. Rigid motion and even strain therefore carry over exactly.
import { upTo } from '../mesh/lists.ts';
import { AXES } from './lattice.ts';

/** The corners of the cell that a point is in, and as many again, so that those of one at the surface span a volume. */
const NEIGHBORS = 16;
/** Ends a search among nodes that no tree can tell apart, which only an edited file has. */
const MOST_VISITS = 1000;
/** A node that is now this many times as far from the nearest one as it was at rest belongs to another piece. */
const MOST_STRETCH = 3;
/** As a share of the neighbours' spread. It keeps the fit finite where they lie in a plane. */
const RIDGE = 1e-7;

type Point = number[];

function pointAt(points: ArrayLike<number>, node: number): Point {
  return AXES.map((axis) => points[3 * node + axis]);
}

function minus(a: Point, b: Point): Point {
  return a.map((part, axis) => part - b[axis]);
}

function dot(a: Point, b: Point): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

function squaredDistance(points: ArrayLike<number>, node: number, to: Point): number {
  const line = minus(pointAt(points, node), to);
  return dot(line, line);
}

/** A k-d tree: the middle node of each range parts the rest, along each axis in turn. Returns a search, nearest first. */
function searchAmong(points: Float64Array): (point: Point) => [square: number, node: number][] {
  const order = upTo(points.length / 3).slice();
  const arrange = (start: number, end: number, axis: number): void => {
    if (end - start < 2) return;
    order.subarray(start, end).sort((a, b) => points[3 * a + axis] - points[3 * b + axis]);
    const middle = (start + end) >> 1;
    arrange(start, middle, (axis + 1) % 3);
    arrange(middle + 1, end, (axis + 1) % 3);
  };
  arrange(0, order.length, 0);
  return (point) => {
    const found: [number, number][] = [];
    const reach = (): number => found[NEIGHBORS - 1]?.[0] ?? Infinity;
    let visits = 0;
    const visit = (start: number, end: number, axis: number): void => {
      if (start >= end || visits++ > MOST_VISITS) return;
      const middle = (start + end) >> 1;
      const node = order[middle];
      const square = squaredDistance(points, node, point);
      if (square < reach()) found.splice(found.filter(([other]) => other <= square).length, 0, [square, node]);
      const side = point[axis] - points[3 * node + axis];
      for (const isLow of [side < 0, side >= 0]) {
        if (isLow === side < 0 || side * side < reach())
          visit(isLow ? start : middle + 1, isLow ? middle : end, (axis + 1) % 3);
      }
    };
    visit(0, order.length, 0);
    return found.slice(0, NEIGHBORS);
  };
}

/** The share of each neighbour in the value at the origin, from their offsets and their weights, which sum to 1. */
function sharesOf(offsets: Point[], weights: number[]): number[] {
  const mean = (value: (offset: Point) => number): number =>
    offsets.reduce((sum, offset, i) => sum + weights[i] * value(offset), 0);
  const center = AXES.map((axis) => mean((offset) => offset[axis]));
  const spread = AXES.map((j) => AXES.map((k) => mean((offset) => (offset[j] - center[j]) * (offset[k] - center[k]))));
  const ridge = RIDGE * (spread[0][0] + spread[1][1] + spread[2][2]);
  for (const axis of AXES) spread[axis][axis] += ridge;
  // Cramer's rule.
  const entry = (j: number, k: number): number => spread[j % 3][k % 3];
  const cofactors = AXES.map((j) =>
    AXES.map((k) => entry(j + 1, k + 1) * entry(j + 2, k + 2) - entry(j + 1, k + 2) * entry(j + 2, k + 1)),
  );
  const determinant = dot(spread[0], cofactors[0]);
  const slope = cofactors.map((row) => (determinant > 0 ? dot(row, center) / determinant : 0));
  return offsets.map((offset, i) => weights[i] * (1 - dot(minus(offset, center), slope)));
}

/** `from` and `to` are the nodes at rest. `fields` have a vector for each node of `from`, and the first is its position. */
export function resample(from: Float64Array, to: Float32Array, fields: Float64Array[]): Float64Array[] {
  const search = searchAmong(from);
  const results = fields.map(() => new Float64Array(to.length));
  for (let target = 0; target < to.length / 3; target++) {
    const point = pointAt(to, target);
    const near = search(point);
    const [rest, now] = [from, fields[0]].map((points) => pointAt(points, near[0][1]));
    const kept = near.filter(
      ([, node]) =>
        squaredDistance(fields[0], node, now) <= MOST_STRETCH * MOST_STRETCH * squaredDistance(from, node, rest),
    );
    const farthest = near[near.length - 1][0] || 1;
    const closeness = kept.map(([square]) => 1 / (square / farthest + 0.01)).map((inverse) => inverse * inverse);
    const total = closeness.reduce((sum, part) => sum + part);
    const shares = sharesOf(
      kept.map(([, node]) => minus(pointAt(from, node), point)),
      closeness.map((part) => part / total),
    );
    for (const [f, field] of fields.entries()) {
      for (const [i, [, node]] of kept.entries())
        for (const axis of AXES) results[f][3 * target + axis] += shares[i] * field[3 * node + axis];
    }
  }
  return results;
}
