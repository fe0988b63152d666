// Picking from flat lists of points (x, y, z each) and of triangles (three vertices each).

/** The numbers from 0 up to `count`. */
export function upTo(count: number): Uint32Array {
  return new Uint32Array(count).map((_, i) => i);
}

/** The vertices that occur in `corners`, once each and ascending. */
export function distinct(corners: Uint32Array, vertexCount: number): Uint32Array {
  const seen = new Uint8Array(vertexCount);
  for (let i = 0; i < corners.length; i++) seen[corners[i]] = 1;
  const vertices = new Uint32Array(vertexCount);
  let count = 0;
  for (let vertex = 0; vertex < vertexCount; vertex++) if (seen[vertex]) vertices[count++] = vertex;
  return vertices.subarray(0, count);
}

/** The triangles that pass a test, in their order. */
export function selectTriangles(corners: Uint32Array, keep: (a: number, b: number, c: number) => boolean): Uint32Array {
  const kept = new Uint32Array(corners.length);
  let length = 0;
  for (let at = 0; at < corners.length; at += 3) {
    if (!keep(corners[at], corners[at + 1], corners[at + 2])) continue;
    for (let k = 0; k < 3; k++) kept[length++] = corners[at + k];
  }
  return kept.subarray(0, length);
}

export function gatherTriangles(corners: Uint32Array, triangles: Uint32Array): Uint32Array {
  const gathered = new Uint32Array(3 * triangles.length);
  for (let i = 0; i < triangles.length; i++) {
    for (let k = 0; k < 3; k++) gathered[3 * i + k] = corners[3 * triangles[i] + k];
  }
  return gathered;
}

export function gatherPoints(positions: Float64Array, vertices: Uint32Array): Float64Array {
  const gathered = new Float64Array(3 * vertices.length);
  for (let i = 0; i < vertices.length; i++) {
    // Adding zero turns -0 into 0, so the bits do not depend on which side of a seam was listed first.
    for (let axis = 0; axis < 3; axis++) gathered[3 * i + axis] = positions[3 * vertices[i] + axis] + 0;
  }
  return gathered;
}

/** Reverses one triangle's winding in place, keeping its first corner. */
export function reverse(corners: Uint32Array, triangle: number): void {
  const second = corners[3 * triangle + 1];
  corners[3 * triangle + 1] = corners[3 * triangle + 2];
  corners[3 * triangle + 2] = second;
}

/** The entry that stands for the set of `entry`, in a forest that starts as `upTo(count)`. It halves the path there. */
export function rootOf(parent: Uint32Array, entry: number): number {
  let at = entry;
  while (parent[at] !== at) at = parent[at] = parent[parent[at]];
  return at;
}

/** Has each triangle start at its lowest vertex, and keeps its winding. */
export function startAtLowest(corners: Uint32Array): void {
  for (let at = 0; at < corners.length; at += 3) {
    while (corners[at] > Math.min(corners[at + 1], corners[at + 2])) {
      [corners[at], corners[at + 1], corners[at + 2]] = [corners[at + 1], corners[at + 2], corners[at]];
    }
  }
}
