// Cells on a regular grid. A cell's corner c is at bit 0 of c along x, bit 1 along y and bit 2 along z.

import { gatherTriangles, startAtLowest } from '../mesh/lists.ts';
import { area, distance, signedVolume } from '../mesh/measure.ts';
import { sortRows } from '../mesh/order.ts';

export const MOST_CELLS = 100_000;
export const CORNERS = [0, 1, 2, 3, 4, 5, 6, 7];
export const AXES = [0, 1, 2];
/** The corners of each face, anticlockwise from outside: the low and the high one along x, then y, then z. */
export const FACES = [
  [0, 4, 6, 2],
  [1, 3, 7, 5],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 2, 3, 1],
  [4, 5, 7, 6],
];

export interface Lattice {
  /** x, y, z of each vertex. */
  points: Float64Array;
  /** Eight vertices to a cell. */
  cells: number[][];
  /** The faces that only one cell has, anticlockwise from outside. */
  faces: number[][];
  /** The numbers of vertices and of cells at the end of each connected piece. */
  pieces: [number, number][];
}

/** The boundary's triangles, each with its lowest vertex first, sorted. Each face is cut so that it bulges, not dents. */
export function boundaryOf({ points, faces }: Lattice): Uint32Array {
  const corners = Uint32Array.from(
    faces.flatMap(([a, b, c, d]) => (isDent(points, a, b, c, d) ? [a, b, d, b, c, d] : [a, b, c, a, c, d])),
  );
  startAtLowest(corners);
  return gatherTriangles(corners, sortRows(corners, 3, points.length / 3));
}

/** Whether d rises above the triangle a, b, c by more than rounding. */
function isDent(points: Float64Array, a: number, b: number, c: number, d: number): boolean {
  return signedVolume(points, d, a, b, c) < -1e-6 * area(points, a, b, c) * distance(points, a, c);
}
