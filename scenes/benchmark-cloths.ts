// The cloths that the benchmark times, and how their stretch is measured. Nothing here depends on an engine.

type Triple = [number, number, number];

export interface Grid {
  origin: Triple;
  u: Triple;
  v: Triple;
  columns: number;
  rows: number;
}

export interface Fabric {
  /** kg/m² */
  density: number;
  /** N/m */
  stretch: number;
}

/** Options for `world.addCloth`. */
export interface GridCloth {
  grid: Grid;
  material: Fabric;
  pins: number[];
  selfCollision: boolean;
}

/** Options for `world.addCloth`. The mesh is unindexed, as a loader returns it. */
export interface MeshCloth {
  mesh: { positions: Float32Array };
  material: Fabric;
  pins: number[];
  selfCollision: boolean;
}

/** Magnitudes of strain, where 0.01 is 1%. */
export interface Stretch {
  mean: number;
  worst: number;
}

/** How long each cloth is simulated. */
export const CLOTH_SECONDS: number = 4;

const fabric: Fabric = { density: 0.2, stretch: 5000 };

/** A 2 m square, released horizontally from two adjacent corners. */
export const cloth: GridCloth = {
  grid: { origin: [0, 0, 0], u: [2, 0, 0], v: [0, 0, 2], columns: 64, rows: 64 },
  material: fabric,
  pins: [0, 63],
  selfCollision: false,
};

/** A 1 × 2 m sheet that stands almost upright over a floor at y = 0, and falls in folds on itself. */
export const folds: GridCloth = {
  grid: { origin: [-0.5, 2.05, 0], u: [1, 0, 0], v: [0, -2, 0.05], columns: 32, rows: 64 },
  material: fabric,
  pins: [],
  selfCollision: true,
};

/** A blouse and a skirt made of quads. The file is in the folder that `HOOKEAN_MESHES` names. */
export const GARMENT_FILE: string = 'female_elegantsuit01.obj';
const GARMENT_SCALE: number = 0.1;
/** In metres. It takes in the top of the collar and the back and sides of the waistband. */
const GARMENT_PIN_DEPTH: number = 0.02;

/** The garment hung by the top of each piece, given the positions that three.js's `OBJLoader` reads from the file. */
export function garment(loaded: ArrayLike<number>): MeshCloth {
  const positions = Float32Array.from(loaded, (coordinate) => coordinate * GARMENT_SCALE);
  return {
    mesh: { positions },
    material: fabric,
    pins: topVertices({ positions }, GARMENT_PIN_DEPTH),
    selfCollision: false,
  };
}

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

export function vertexDistance(positions: ArrayLike<number>, a: number, b: number): number {
  const x = positions[3 * b] - positions[3 * a];
  const y = positions[3 * b + 1] - positions[3 * a + 1];
  const z = positions[3 * b + 2] - positions[3 * a + 2];
  return Math.sqrt(x * x + y * y + z * z);
}

/** The mean and the largest |length / rest length − 1| over `edges`, at one instant. A NaN position makes both NaN. */
export function edgeStretch(rest: ArrayLike<number>, current: ArrayLike<number>, edges: ArrayLike<number>): Stretch {
  let sum = 0;
  let worst = 0;
  for (let i = 0; i < edges.length; i += 2) {
    const ratio = vertexDistance(current, edges[i], edges[i + 1]) / vertexDistance(rest, edges[i], edges[i + 1]);
    const strain = Math.abs(ratio - 1);
    sum += strain;
    worst = Math.max(worst, strain);
  }
  return { mean: sum / (edges.length / 2), worst };
}

/** A whole run's stretch from that of each step: the mean of the means, and the worst of all. */
export function overallStretch(steps: readonly Stretch[]): Stretch {
  return {
    mean: steps.reduce((sum, step) => sum + step.mean, 0) / steps.length,
    worst: steps.reduce((worst, step) => Math.max(worst, step.worst), 0),
  };
}
