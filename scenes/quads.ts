// The cells and threads of a cloth, worked out without any engine.
import { firstCopies } from './welds.ts';

type Triple = [number, number, number];

export interface Grid {
  origin: Triple;
  u: Triple;
  v: Triple;
  columns: number;
  rows: number;
}

/** Where a grid's vertices start; vertex = column + row · columns. */
export function gridPositions({ origin, u, v, columns, rows }: Grid): Float32Array {
  return Float32Array.from({ length: 3 * columns * rows }, (_, i) => {
    const axis = i % 3;
    const column = Math.floor(i / 3) % columns;
    const row = Math.floor(i / (3 * columns));
    return origin[axis] + (u[axis] * column) / (columns - 1) + (v[axis] * row) / (rows - 1);
  });
}

/** A grid's cells, four vertices to each, in order around it. */
export function gridQuads({ columns, rows }: Grid): Uint32Array {
  const quads: number[] = [];
  for (let row = 0; row + 1 < rows; row++) {
    for (let column = 0; column + 1 < columns; column++) {
      const corner = column + row * columns;
      quads.push(corner, corner + columns, corner + columns + 1, corner + 1);
    }
  }
  return Uint32Array.from(quads);
}

/** The quads of an OBJ file that holds nothing else. `OBJLoader` turns each quad abcd into the six vertices abc acd. */
export function loadedQuads(positions: ArrayLike<number>): Uint32Array {
  const first = firstCopies(positions);
  const quads: number[] = [];
  for (let i = 0; i < first.length; i += 6) {
    if (first[i + 3] !== first[i] || first[i + 4] !== first[i + 2]) {
      throw new Error(`loadedQuads: triangles ${i / 3} and ${i / 3 + 1} are not the halves of a quad`);
    }
    quads.push(first[i], first[i + 1], first[i + 2], first[i + 5]);
  }
  return Uint32Array.from(quads);
}

/** The sides of the quads as pairs of vertices, each once. Diagonals are left out, since cloth is meant to shear. */
export function quadEdges(quads: ArrayLike<number>): Uint32Array {
  const edges = new Map<string, [number, number]>();
  for (let i = 0; i < quads.length; i++) {
    const next = quads[i % 4 === 3 ? i - 3 : i + 1];
    const edge: [number, number] = [Math.min(quads[i], next), Math.max(quads[i], next)];
    edges.set(edge.join(), edge);
  }
  return Uint32Array.from([...edges.values()].flat());
}
