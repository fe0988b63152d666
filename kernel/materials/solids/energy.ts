import { lengthSquared, minus, transform, wOf } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { columns, measureCell, sums, volumeRatio } from '../../state/deformables/cell';
import { Deformable } from '../../state/deformables/deformable';
import { elementsOf, resetTrial } from '../../state/deformables/elements';
import { locateVertex } from '../../state/deformables/output';
import { COMPACTION } from './cell';
import { plasticStrainOf, removePlasticStrain, restOf } from './plasticity';

/** The elastic energy, in J. */
export function elementEnergy(body: Deformable): f64 {
  const elements = elementsOf(body);
  resetTrial(body);
  let energy: f64 = 0;
  for (let i = 0; i < elements.cellCount; i++) {
    const cell = elements.cells[i];
    measureCell(cell, elements.trial);
    const strain = plasticStrainOf(elements, i);
    for (let k = 3; k < 8; k += k === 3 ? 2 : 1) {
      const rest = restOf(cell, strain, k);
      energy += (lengthSquared(minus(sums[k], transform(columns[0], columns[1], columns[2], rest))) * wOf(rest)) / 2;
    }
    if (strain) removePlasticStrain(strain);
    // The terms cancel to the square of the strain, of which f32 would leave nothing.
    const x = Vector.scratch().widen(columns[0]);
    const y = Vector.scratch().widen(columns[1]);
    const z = Vector.scratch().widen(columns[2]);
    const gain = Vector.scratch().setCross(x, y).dot(z) - 1;
    const lost = max(-gain, 0);
    const stretch = x.lengthSquared() + y.lengthSquared() + z.lengthSquared() - 3;
    energy +=
      ((stretch + gain * gain * elements.bulk) / 2 - gain + (lost * lost * lost * lost * COMPACTION) / 4) *
      cell.rigidity;
  }
  return energy * body.unitMass;
}

/** The volume in m³; negative while the body is inverted. */
export function measureSolid(body: Deformable): f64 {
  const elements = elementsOf(body);
  for (let i = 0; i < body.vertexCount; i++) elements.trial[i] = locateVertex(body, i).narrowFrom(body.origin);
  let volume: f64 = 0;
  for (let i = 0; i < elements.cellCount; i++) {
    measureCell(elements.cells[i], elements.trial);
    volume += <f64>elements.cells[i].volume * volumeRatio();
  }
  return volume * elements.fullness;
}
