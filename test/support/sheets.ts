// Shapes for cloth, and measurements of rope and cloth.
import { type Cloth, type Deformable, Vec3, type World } from 'hookean';
import { type Grid, gridPositions, gridQuads, quadEdges } from '../../scenes/quads.ts';
import { vertexDistance } from '../../scenes/stretch.ts';
import { randomFrom } from '../mesh/support.ts';
import { highest, range } from './motion.ts';

export interface IndexedMesh {
  positions: number[];
  indices: number[];
}

/**
 * The heavy elastica θ″ = −Γ·(1 − s)·cos θ, clamped level at s = 0 and free at s = 1, solved numerically. Γ is
 * weight·L³ / rigidity, and `slope` is the tip's drop over its reach. For small Γ it is beam theory's Γ/8.
 */
export const ELASTICA = [
  { gamma: 1, slope: 0.124562 },
  { gamma: 10, slope: 1.0668 },
  { gamma: 100, slope: 5.8881 },
];

/** A level square, centred on a point. */
export function level(size: number, side: number, [x, y, z]: number[] = [0, 0, 0]): Grid {
  return { origin: [x - size / 2, y, z - size / 2], u: [size, 0, 0], v: [0, 0, size], columns: side, rows: side };
}

/** A rectangle that hangs from the x axis. */
export function upright(width: number, height: number, columns: number, rows: number): Grid {
  return { origin: [0, 0, 0], u: [width, 0, 0], v: [0, -height, 0], columns, rows };
}

export function triangulated(grid: Grid): IndexedMesh {
  const quads = gridQuads(grid);
  const indices = range(quads.length / 4).flatMap((quad) => [0, 1, 2, 0, 2, 3].map((i) => quads[4 * quad + i]));
  return { positions: [...gridPositions(grid)], indices };
}

/** The same outline, with inner vertices moved by up to `jitter` of a cell and each cell cut by its shorter diagonal. */
export function irregular(grid: Grid, jitter: number, seed: number): IndexedMesh {
  const random = randomFrom(seed);
  const { columns, rows } = grid;
  const offset = (i: number, count: number): number =>
    (i % (count - 1) === 0 ? i : i + jitter * (2 * random() - 1)) / (count - 1);
  const positions = range(columns * rows).flatMap((vertex) =>
    Vec3.from(grid.origin)
      .addScaled(grid.u, offset(vertex % columns, columns))
      .addScaled(grid.v, offset(Math.floor(vertex / columns), rows))
      .toArray(),
  );
  const quads = gridQuads(grid);
  const indices = range(quads.length / 4).flatMap((quad) => {
    const [a, b, c, d] = quads.subarray(4 * quad);
    return vertexDistance(positions, a, c) < vertexDistance(positions, b, d) ? [a, b, c, a, c, d] : [a, b, d, b, c, d];
  });
  return { positions, indices };
}

/** Three vertices of its own for each triangle, as an OBJ or STL loader gives. */
export function unindexed({ positions, indices }: IndexedMesh): { positions: number[] } {
  return { positions: indices.flatMap((vertex) => positions.slice(3 * vertex, 3 * vertex + 3)) };
}

export function pointAt(array: ArrayLike<number>, vertex: number): Vec3 {
  return new Vec3(array[3 * vertex], array[3 * vertex + 1], array[3 * vertex + 2]);
}

export function pointsOf(array: ArrayLike<number>): Vec3[] {
  return range(array.length / 3).map((vertex) => pointAt(array, vertex));
}

export function verticesWhere(positions: ArrayLike<number>, test: (point: Vec3) => boolean): number[] {
  return range(positions.length / 3).filter((vertex) => test(pointAt(positions, vertex)));
}

/** The largest stretch along a grid's threads, where 0.01 is 1%. */
export function worstStretch(grid: Grid, positions: ArrayLike<number>): number {
  const rest = gridPositions(grid);
  const edges = quadEdges(gridQuads(grid));
  return highest(
    range(edges.length / 2).map((edge) => {
      const [a, b] = edges.subarray(2 * edge);
      return vertexDistance(positions, a, b) / vertexDistance(rest, a, b) - 1;
    }),
  );
}

/** The length of the line through a rope's vertices. */
export function lengthOf({ positions, vertexCount }: Deformable): number {
  return range(vertexCount - 1).reduce((total, vertex) => total + vertexDistance(positions, vertex, vertex + 1), 0);
}

/** Points all over each triangle: its corners, along its sides and inside it. */
export function surfacePoints({ positions, indices }: Cloth): Vec3[] {
  const parts = 4;
  return range(indices.length / 3).flatMap((triangle) => {
    const [a, b, c] = range(3).map((corner) => pointAt(positions, indices[3 * triangle + corner]));
    return range(parts + 1).flatMap((i) =>
      range(parts + 1 - i).map((j) => a.addScaled(b.subtract(a), i / parts).addScaled(c.subtract(a), j / parts)),
    );
  });
}

/** The largest distance between the same vertex in two sets of positions. */
export function largestShift(before: ArrayLike<number>, after: ArrayLike<number>): number {
  return highest(range(before.length / 3).map((vertex) => pointAt(before, vertex).distanceTo(pointAt(after, vertex))));
}

/** Takes a step, and returns the speed of the fastest vertex in it. */
export function topSpeed(world: World, thing: Deformable): number {
  const before = thing.positions.slice();
  world.step();
  return largestShift(before, thing.positions) / world.timeStep;
}

/** Takes a step, and returns the mean velocity of the centre in it. */
export function centerVelocity(world: World, thing: Deformable): Vec3 {
  const before = thing.center;
  world.step();
  return thing.center.subtract(before).divide(world.timeStep);
}
