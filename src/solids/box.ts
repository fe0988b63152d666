import { checkSize } from '../deformables/deformable.ts';
import { count, limited, positive, type Rule, readOptions } from '../input/options.ts';
import { vector } from '../kernel/vector.ts';
import type { Vec3Like } from '../math/vec3.ts';
import { stableRate } from './elements.ts';
import { AXES, CORNERS, FACES, type Lattice, MOST_CELLS } from './lattice.ts';
import type { Solid } from './materials.ts';

/** Vertex = x + y·(nx + 1) + z·(nx + 1)·(ny + 1), for nx, ny and nz cells along the axes. */
export interface SoftBox {
  /** Full extents in m: one for a cube, or three. */
  size: number | Vec3Like;
  /** A count a side, or three. Default: as near to cubes as they can be; 200 to 400 in all, and down to 64 if it is small or stiff. */
  cells?: number | Vec3Like;
}

const USUAL_CELLS = 216;
/** Cells times substeps a second. What is too small or stiff for this deforms little, so it makes do with fewer cells. */
const USUAL_WORK = 1.7e6;
const FEWEST_CELLS = 64;
/** The longest side of a cell over its shortest. A thinner one is beyond f32. */
const THINNEST = 1000;

function oneOrThree(rule: Rule<number>): Rule<number[]> {
  return (name, value) => {
    if (typeof value !== 'object') return AXES.map(() => rule(name, value));
    return vector(name, value)
      .toArray()
      .map((part, axis) => rule(`${name}[${axis}]`, part));
  };
}

/** The numbers of cells along each side, for this many along the longest. */
export function cellsAlong(size: number[], resolution: number): number[] {
  return size.map((side) => Math.max(Math.round((resolution * side) / Math.max(...size)), 1));
}

export function readBox(name: string, value: unknown, material: Solid): Lattice & { made: object } {
  const rules = { size: oneOrThree(positive), cells: oneOrThree(count(1, MOST_CELLS)) };
  const { size, cells: given } = readOptions(name, value, rules, ['size']);
  checkSize(`${name}.size`, Math.max(...size));
  let counts = given ?? [1, 1, 1];
  const total = ([x, y, z]: number[]): number => x * y * z;
  for (let n = 2; !given && n <= 32 && total(counts) < USUAL_CELLS; n++) {
    const finer = cellsAlong(size, n);
    const steepest = size.reduce((sum, side, axis) => sum + (4 * finer[axis] * finer[axis]) / (side * side), 0);
    if (total(counts) >= FEWEST_CELLS && total(finer) * stableRate(steepest, material) > USUAL_WORK) break;
    counts = finer;
  }
  const [nx, ny, nz] = counts;
  limited(`${name}'s number of cells`, nx * ny * nz, MOST_CELLS);
  const sides = size.map((side, axis) => side / counts[axis]);
  const aspect = Math.max(...sides) / Math.min(...sides);
  limited(`${name}: a cell's longest side over its shortest`, aspect, THINNEST);

  const strides = [1, nx + 1, (nx + 1) * (ny + 1)];
  const vertexCount = strides[2] * (nz + 1);
  const lattice: Lattice = {
    points: new Float64Array(3 * vertexCount),
    cells: [],
    faces: [],
    pieces: [[vertexCount, nx * ny * nz]],
  };
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    const at = AXES.map((axis) => Math.floor(vertex / strides[axis]) % (counts[axis] + 1));
    for (const axis of AXES) lattice.points[3 * vertex + axis] = (at[axis] / counts[axis] - 0.5) * size[axis];
    if (AXES.some((axis) => at[axis] === counts[axis])) continue;
    const cell = CORNERS.map((c) => vertex + (c & 1) + ((c >> 1) & 1) * strides[1] + (c >> 2) * strides[2]);
    lattice.cells.push(cell);
    for (const [f, face] of FACES.entries()) {
      if (at[f >> 1] === (f & 1) * (counts[f >> 1] - 1)) lattice.faces.push(face.map((c) => cell[c]));
    }
  }
  return { ...lattice, made: { box: { size, cells: counts } } };
}
