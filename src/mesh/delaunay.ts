/** Whether the edge ab, between the triangles abc and bad, is to give way to cd. */
export type FlipTest = (a: number, b: number, c: number, d: number) => boolean;

/** Lawson's method: swaps the diagonals of pairs of triangles, in place, until none fails the test. Returns whether any did. */
export function flipEdges(triangles: number[][], vertexCount: number, needsFlip: FlipTest): boolean {
  const owners = new Map<number, number>();
  const pending: [number, number][] = [];
  const set = (index: number, triangle: number[]): void => {
    triangles[index] = triangle;
    for (const [k, from] of triangle.entries()) {
      owners.set(from * vertexCount + triangle[(k + 1) % 3], index);
      pending.push([from, triangle[(k + 1) % 3]]);
    }
  };
  for (const [index, triangle] of triangles.entries()) set(index, triangle);
  let hasFlipped = false;
  for (let edge = pending.pop(); edge; edge = pending.pop()) {
    const [a, b] = edge;
    const keys = [a * vertexCount + b, b * vertexCount + a];
    const [left, right] = keys.map((key) => owners.get(key));
    if (left === undefined || right === undefined) continue;
    const [c, d] = [left, right].map((index) => triangles[index].find((k) => k !== a && k !== b) as number);
    if (!needsFlip(a, b, c, d) || owners.has(c * vertexCount + d)) continue;
    for (const key of keys) owners.delete(key);
    set(left, [a, d, c]);
    set(right, [b, c, d]);
    hasFlipped = true;
  }
  return hasFlipped;
}
