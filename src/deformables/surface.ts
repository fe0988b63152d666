// The two ways to give a cloth its shape, brought to one form.

import { invalid, refusal } from '../input/error.ts';
import { count, limited, readOptions } from '../input/options.ts';
import { vector } from '../kernel/vector.ts';
import type { Vec3Like } from '../math/vec3.ts';
import { type CleanMesh, cleanMesh } from '../mesh/clean.ts';
import { delegate } from '../mesh/delegate.ts';
import { findEdges } from '../mesh/edges.ts';
import { findQuads } from '../mesh/quads.ts';

/** `columns` × `rows` vertices that span `u` and `v` from `origin`. Vertex = column + row · columns. */
export interface Grid {
  /** m. */
  origin: Vec3Like;
  /** The whole of the side along which columns count, in m. */
  u: Vec3Like;
  /** The same for rows. */
  v: Vec3Like;
  /** Vertices along `u`, 2 or more. */
  columns: number;
  /** Vertices along `v`, 2 or more. */
  rows: number;
}

export interface Surface extends CleanMesh {
  /** One side along the diagonal of each four-sided cell. */
  diagonals: number[];
}

export const MOST_VERTICES = 500_000;

export function readMeshSurface(name: string, value: unknown): Surface {
  const mesh = (delegate ? delegate(cleanMesh) : cleanMesh)(name, value);
  const vertexCount = mesh.points.length / 3;
  limited(`${name}'s number of distinct vertices`, vertexCount, MOST_VERTICES);
  return { ...mesh, diagonals: (delegate ? delegate(findQuads) : findQuads)(mesh.points, mesh.triangles, mesh.edges) };
}

export function readGridSurface(name: string, value: unknown): Surface {
  const side = count(2, MOST_VERTICES);
  const rules = { origin: vector, u: vector, v: vector, columns: side, rows: side };
  const grid = readOptions(name, value, rules, ['origin', 'u', 'v', 'columns', 'rows']);
  const { origin, u, v, columns, rows } = grid;
  limited(`${name}.columns × rows`, columns * rows, MOST_VERTICES);
  if (u.length() === 0) throw invalid(`${name}.u`, u.toArray(), 'it must have a length');
  if (v.length() === 0) throw invalid(`${name}.v`, v.toArray(), 'it must have a length');
  if (u.normalize().cross(v.normalize()).length() < 1e-3) {
    throw refusal(`${name}.u and v are parallel, but they must span an area`);
  }

  const points = new Float64Array(3 * columns * rows);
  const triangles = new Uint32Array(6 * (columns - 1) * (rows - 1));
  const diagonals: number[] = [];
  for (let row = 0, vertex = 0; row < rows; row++) {
    const start = origin.addScaled(v, row / (rows - 1));
    for (let column = 0; column < columns; column++, vertex++) {
      const share = column / (columns - 1);
      points.set([start.x + share * u.x, start.y + share * u.y, start.z + share * u.z], 3 * vertex);
      if (row === rows - 1 || column === columns - 1) continue;
      // The front faces along v × u: towards a viewer who sees u run right and v run down.
      const across = vertex + columns + 1;
      const first = 6 * diagonals.length;
      triangles.set([vertex, across, vertex + 1, vertex, across - 1, across], first);
      diagonals.push(first);
    }
  }
  const vertexOf = Int32Array.from({ length: columns * rows }, (_, vertex) => vertex);
  const edges = findEdges(triangles, columns * rows);
  return { points, triangles, vertexOf, indices: triangles, source: points, edges, diagonals, made: { grid } };
}
