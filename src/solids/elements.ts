// Turns cells and a material into masses, stiffnesses and the substep rate that they need.
import { distance, normalComponent } from '../mesh/measure.ts';
import { AXES, CORNERS, FACES, type Lattice } from './lattice.ts';
import type { Solid } from './materials.ts';

export interface Element {
  /** m³. */
  volume: number;
  /** x, y, z of the gradient of each corner's shape function, in 1/m: the mean over the cell's tetrahedra. */
  gradients: number[];
  /** The sum of the gradients' squares. */
  steepness: number;
}

/**
 * A cell can be cut into five tetrahedra in two ways, and counts as half of each so that it leans neither way. The faces
 * inside it cancel in the sum over them, which leaves the four triangles on each of its own.
 */
export function elementOf(points: Float64Array, cell: number[]): Element {
  const sums: number[] = Array(24).fill(0);
  for (const [a, b, c, d] of FACES) {
    for (const [i, j, k] of [
      [a, b, c],
      [b, c, d],
      [c, d, a],
      [d, a, b],
    ]) {
      for (const axis of AXES) {
        const share = normalComponent(points, cell[i], cell[j], cell[k], axis) / 12;
        sums[3 * i + axis] += share;
        sums[3 * j + axis] += share;
        sums[3 * k + axis] += share;
      }
    }
  }
  let volume = 0;
  for (const c of CORNERS) volume += sums[3 * c] * (points[3 * cell[c]] - points[3 * cell[0]]);
  const gradients = sums.map((sum) => sum / volume);
  return { volume, gradients, steepness: gradients.reduce((sum, part) => sum + part * part, 0) };
}

/**
 * The stiffness of each mode over Young's modulus and the cell's volume. Those that alternate along two axes bend the
 * cell, and get what a beam along its longer side would have.
 */
export function hourglassOf(points: Float64Array, cell: number[]): number[] {
  const sides = [1, 2, 4].map((bit) =>
    CORNERS.reduce((sum, c) => sum + distance(points, cell[c], cell[c ^ bit]) / 8, 0),
  );
  return CORNERS.map((mode) => {
    const along = sides.filter((_, axis) => mode & (1 << axis));
    const side = Math.max(...along);
    return along.length < 2 ? 0 : 1 / (48 * side * side);
  });
}

/** The highest substep rate, in substeps a second, unless a higher one keeps Young's modulus. */
const FASTEST_RATE = 30_720;
/** The most that one may then be: in substeps a second, and in those times the number of cells. */
const UTMOST_RATE = 500_000;
const UTMOST_WORK = 64e6;
/** The lowest, for contacts and fast spins. */
const SLOWEST_RATE = 240;
/** How many times stiffer than at rest a cell's pressure may become, and how much the substep rate allows for. */
const STIFFENING = 1.5;
const MARGIN = 1.2;
/** The damping ratio of the slowest wobble. */
const LOSS = 0.08;

export interface Tuning {
  /** The material that the fastest substep rate can follow. */
  material: Readonly<Solid>;
  /** Pa. */
  shear: number;
  /** As in the kernel's `FiniteElements`. */
  fields: { substepRate: number; restingRate: number; viscosity: number; bulk: number; ceiling: number };
}

/** The substep rate that a material needs. `steepest` is eight times the `steepness` of the cells at the fastest vertex. */
export function stableRate(steepest: number, { density, young, poisson }: Solid): number {
  const slowness = density / (young / (2 * (1 + poisson)));
  return Math.sqrt((steepest * MARGIN * (1 / (1 - 2 * poisson) + 1)) / slowness / 2);
}

/** A material too stiff for its highest substep rate gives up Poisson's ratio first, down to 0.3, and then Young's modulus. */
export function tune(
  { cells, points }: Lattice,
  elements: Element[],
  given: Solid,
  fullness: number,
  size: number,
): Tuning {
  // No mode is faster than the fastest vertex would be if each of its cells pushed on it as hard as it can.
  const volumes = new Float64Array(points.length / 3);
  const loads = volumes.slice();
  for (const [i, { volume, steepness }] of elements.entries()) {
    for (const vertex of cells[i]) {
      volumes[vertex] += volume / 8;
      loads[vertex] += volume * steepness;
    }
  }
  const steepest = loads.reduce((most, load, vertex) => Math.max(most, load / volumes[vertex]), 0);

  let { young, poisson } = given;
  for (;;) {
    const shear = young / (2 * (1 + poisson));
    const bulk = 1 / (1 - 2 * poisson);
    const slowness = (given.density * fullness) / shear;
    const rate = stableRate(steepest, { density: given.density * fullness, young, poisson });
    const isWorthMore =
      young === given.young && poisson <= 0.3 && rate <= Math.min(UTMOST_RATE, UTMOST_WORK / cells.length);
    if (rate <= FASTEST_RATE || isWorthMore) {
      const chosen = Math.max(rate, SLOWEST_RATE);
      const spare = (chosen * chosen) / (rate * rate);
      const viscosity = (2 * LOSS * Math.PI) / (size * Math.sqrt(slowness));
      const fields = {
        substepRate: chosen,
        restingRate: chosen,
        viscosity,
        bulk,
        ceiling: STIFFENING * (3 * bulk + 2) * spare,
      };
      return { material: Object.freeze({ ...given, young, poisson }), shear, fields };
    }
    if (poisson > 0.3) poisson = Math.max(0.3, 0.5 - (0.5 - poisson) * 1.05);
    else young *= 0.95;
  }
}
