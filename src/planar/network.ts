// Where the particles of a spring mesh lie, and which of them are joined.
import { invalid, refusal } from '../input/error.ts';
import { anything, count, flag, limited, listOf, readOptions, vertexRule } from '../input/options.ts';
import { Vec2, type Vec2Like } from '../math/vec2.ts';
import { type Points, readPoints } from './shapes/outline.ts';
import { readPoint } from './values.ts';

/** `columns` × `rows` particles spanning `u` and `v`; vertex = column + row · columns. */
export interface Grid {
  /** m. Default: the world's origin. */
  origin?: Vec2Like;
  /** The whole of the side along which columns count, in m. */
  u: Vec2Like;
  /** The same for rows. */
  v: Vec2Like;
  /** Vertices along `u`. */
  columns: number;
  /** Vertices along `v`. */
  rows: number;
  /** Whether each cell has springs across it, without which it folds up as a net does. Default true. */
  diagonals?: boolean;
}

/** Give `indices`, `edges` or both. */
export interface Mesh {
  positions: Points;
  /** Three vertices to a triangle, each side of which gets a spring. */
  indices?: Iterable<number>;
  /** Two vertices to a spring. */
  edges?: Iterable<number>;
}

export interface Network {
  points: Vec2[];
  /** The two ends of each spring. */
  edges: number[][];
}

const MOST_PARTICLES = 100_000;

export function readGrid(name: string, value: unknown): Network {
  const side = count(1, MOST_PARTICLES);
  const rules = { origin: readPoint, u: readPoint, v: readPoint, columns: side, rows: side, diagonals: flag };
  const {
    origin = Vec2.ZERO,
    u,
    v,
    columns,
    rows,
    diagonals = true,
  } = readOptions(name, value, rules, ['u', 'v', 'columns', 'rows']);
  limited(`${name}'s number of particles`, columns * rows, MOST_PARTICLES);
  const network: Network = { points: [], edges: [] };
  for (let i = 0; i < columns * rows; i++) {
    const [column, row] = [i % columns, Math.floor(i / columns)];
    network.points.push(
      origin.addScaled(u, column / Math.max(columns - 1, 1)).addScaled(v, row / Math.max(rows - 1, 1)),
    );
    if (column > 0) network.edges.push([i - 1, i]);
    if (row > 0) network.edges.push([i - columns, i]);
    if (diagonals && column > 0 && row > 0) network.edges.push([i - columns - 1, i], [i - columns, i - 1]);
  }
  return network;
}

export function readVertices(name: string, value: unknown, vertexCount: number): number[] {
  return listOf(vertexRule('mesh', vertexCount))(name, value);
}

export function readNetwork(name: string, value: unknown): Network {
  const given = readOptions(name, value, { positions: anything, indices: anything, edges: anything }, ['positions']);
  const points = readPoints(`${name}.positions`, given.positions, MOST_PARTICLES);
  if (points.length === 0) throw invalid(`${name}.positions.length`, 0, 'a mesh needs at least one vertex');
  if (!given.indices && !given.edges) throw refusal(`${name} needs indices or edges, but has neither`);
  const edges = new Map<number, number[]>();
  for (const [option, size] of [
    ['indices', 3],
    ['edges', 2],
  ] as const) {
    const vertices = readVertices(`${name}.${option}`, given[option] ?? [], points.length);
    if (vertices.length % size !== 0)
      throw invalid(`${name}.${option}.length`, vertices.length, `it must be a multiple of ${size}`);
    for (const [i, from] of vertices.entries()) {
      const to = vertices[i - (i % size) + ((i + 1) % size)];
      const [low, high] = [Math.min(from, to), Math.max(from, to)];
      if (low < high) edges.set(low * points.length + high, [low, high]);
    }
  }
  return { points, edges: [...edges.values()] };
}
