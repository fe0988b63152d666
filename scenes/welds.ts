// Which of a loader's vertices belong together. Nothing here depends on an engine.

/** For each vertex, the first vertex at exactly its position. A loader's copies are exact, so no tolerance is needed. */
export function firstCopies(positions: ArrayLike<number>): Uint32Array {
  const seen = new Map<string, number>();
  return Uint32Array.from({ length: positions.length / 3 }, (_, vertex) => {
    const key = `${positions[3 * vertex]} ${positions[3 * vertex + 1]} ${positions[3 * vertex + 2]}`;
    const first = seen.get(key) ?? vertex;
    seen.set(key, first);
    return first;
  });
}

/** The vertices within `depth` of the top of their own connected piece, one copy of each, in ascending order. */
export function topVertices(
  mesh: { positions: ArrayLike<number>; indices?: ArrayLike<number> },
  depth: number,
): number[] {
  const { positions, indices } = mesh;
  const first = firstCopies(positions);
  const corners = indices ? Uint32Array.from(indices, (vertex) => first[vertex]) : first;

  const parent = first.slice();
  const pieceOf = (start: number): number => {
    let vertex = start;
    while (parent[vertex] !== vertex) {
      parent[vertex] = parent[parent[vertex]];
      vertex = parent[vertex];
    }
    return vertex;
  };
  for (let i = 0; i < corners.length; i++) parent[pieceOf(corners[i])] = pieceOf(corners[i - (i % 3)]);

  const vertices = [...new Set(corners)].sort((a, b) => a - b);
  const height = (vertex: number): number => positions[3 * vertex + 1];
  const top = new Float64Array(first.length).fill(-Infinity);
  for (const vertex of vertices) top[pieceOf(vertex)] = Math.max(top[pieceOf(vertex)], height(vertex));
  return vertices.filter((vertex) => height(vertex) >= top[pieceOf(vertex)] - depth);
}
