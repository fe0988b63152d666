/** Orders two vertices by x, then y, then z. */
export function comparePoints(positions: Float64Array, a: number, b: number): number {
  return (
    positions[3 * a] - positions[3 * b] ||
    positions[3 * a + 1] - positions[3 * b + 1] ||
    positions[3 * a + 2] - positions[3 * b + 2]
  );
}

/**
 * The listed vertices, sorted by x, then y, then z. Coordinates within `tolerance` count as equal: otherwise rounding
 * noise in x would decide the order along a row, and a change of units would shuffle it.
 */
export function sortPoints(positions: Float64Array, vertices: Uint32Array, tolerance: number): Uint32Array {
  const [x, y, z] = [0, 1, 2].map((axis) => levelsAlong(positions, vertices, axis, tolerance));
  return vertices
    .map((_, i) => i)
    .sort((a, b) => x[a] - x[b] || y[a] - y[b] || z[a] - z[b] || comparePoints(positions, vertices[a], vertices[b]))
    .map((i) => vertices[i]);
}

/** Numbers the distinct levels along an axis. A new one starts at each gap wider than `tolerance`. */
function levelsAlong(positions: Float64Array, vertices: Uint32Array, axis: number, tolerance: number): Uint32Array {
  const sorted = new Float64Array(vertices.length).map((_, i) => positions[3 * vertices[i] + axis]).sort();
  const starts = sorted.filter((coordinate, i) => i === 0 || coordinate - sorted[i - 1] > tolerance);
  return vertices.map((vertex) => {
    let low = 0;
    let high = starts.length;
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (starts[middle] <= positions[3 * vertex + axis]) low = middle;
      else high = middle;
    }
    return low;
  });
}

/**
 * The row numbers of a flat table, `width` to a row, in dictionary order; equal rows keep theirs. Every entry must be
 * less than `range`. A radix sort, so the time is linear.
 */
export function sortRows(table: Uint32Array, width: number, range: number): Uint32Array {
  let order = new Uint32Array(table.length / width).map((_, row) => row);
  for (let column = width - 1; column >= 0; column--) {
    const next = new Uint32Array(range + 1);
    for (let at = column; at < table.length; at += width) next[table[at] + 1]++;
    for (let value = 1; value < range; value++) next[value] += next[value - 1];
    const sorted = new Uint32Array(order.length);
    for (let i = 0; i < order.length; i++) sorted[next[table[width * order[i] + column]]++] = order[i];
    order = sorted;
  }
  return order;
}

/** Whether two rows of a flat table, `width` to a row, hold the same entries. */
export function sameRow(table: Uint32Array, width: number, a: number, b: number): boolean {
  for (let column = 0; column < width; column++) {
    if (table[width * a + column] !== table[width * b + column]) return false;
  }
  return true;
}
