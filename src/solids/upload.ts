import type { Context } from '../kernel/context.ts';
import { type DeformableRecord, FiniteElementsRecord } from '../kernel/generated/bindings.ts';
import { type Element, hourglassOf, type Tuning } from './elements.ts';
import { AXES, CORNERS, type Lattice } from './lattice.ts';
import type { Embedding } from './skin.ts';

/** The norm of the deviatoric Kirchhoff stress over μ, in a bar of the kernel's material that is pulled to this stretch. */
function stressAt(stretch: number, bulk: number, dimensions: number): number {
  const along = stretch * stretch;
  const width = (stretch * (1 + bulk)) / (1 + bulk * along);
  const across = dimensions === 2 ? width * width : (1 + (1 - 1 / stretch) / bulk) / stretch;
  return (along - across) * Math.sqrt(1 - 1 / dimensions);
}

/** Gives a body in the kernel its cells and its skin. */
export function uploadElements(
  { kernel, heap, space }: Context,
  { address, unitMass }: DeformableRecord,
  { points, cells, pieces }: Lattice,
  elements: Element[],
  { material, shear, fields }: Tuning,
  fullness: number,
  { cellOf, weights, triangles }: Embedding,
): void {
  const { yieldStrain = Infinity } = material;
  const isPlastic = yieldStrain < Infinity;
  const target = kernel.addElements(
    address,
    cells.length,
    pieces.length,
    cellOf.length,
    triangles.length / 3,
    +isPlastic,
  );
  const yieldStress = isPlastic ? stressAt(1 + yieldStrain, fields.bulk, space.dimensions) : 0;
  Object.assign(new FiniteElementsRecord(heap, target), fields, { fullness, yieldStress });
  for (const [i, [end, endCell]] of pieces.entries()) {
    const [start, firstCell] = pieces[i - 1] ?? [0, 0];
    kernel.setPiece(target, i, start, end, firstCell, endCell - firstCell);
  }
  for (const [i, { volume, gradients }] of elements.entries()) {
    kernel.setCell(target, i, volume, (volume * shear) / unitMass);
    for (const c of CORNERS) kernel.setCorner(target, i, c, cells[i][c]);
    const hourglass = hourglassOf(points, cells[i]);
    for (let mode = 1; mode < 8; mode++) {
      // The bits of 0x96 tell which numbers have an odd count of ones.
      const [x, y, z] = AXES.map((axis) =>
        CORNERS.reduce((sum, c) => sum + gradients[3 * c + axis] / ((0x96 >> (c & mode)) & 1 ? -8 : 8), 0),
      );
      kernel.setMode(target, i, mode, x, y, z, (hourglass[mode] * volume * material.young) / unitMass);
    }
  }
  for (let at = 0; at < weights.length; at++) kernel.setWeight(target, at >> 3, cellOf[at >> 3], at & 7, weights[at]);
  for (let at = 0; at < triangles.length; at += 3) {
    kernel.setSkinTriangle(target, at / 3, triangles[at], triangles[at + 1], triangles[at + 2]);
  }
}
