import { Deformable } from '../deformables/deformable';
import { locateVertex } from '../deformables/output';
import { lengthSquared, minus, transform, wOf } from '../math/simd';
import { Vector } from '../math/vector';
import { COMPACTION, columns, measureCell, sums, volumeRatio } from './cell';
import { fleshOf, resetTrial } from './flesh';

/** In J. */
export function fleshEnergy(body: Deformable): f64 {
  const flesh = fleshOf(body);
  resetTrial(body);
  let energy: f64 = 0;
  for (let i = 0; i < flesh.cellCount; i++) {
    const cell = flesh.cells[i];
    measureCell(cell, flesh.trial);
    // The terms cancel to the square of the strain, of which f32 would leave nothing.
    const x = Vector.scratch().widen(columns[0]);
    const y = Vector.scratch().widen(columns[1]);
    const z = Vector.scratch().widen(columns[2]);
    const gain = Vector.scratch().setCross(x, y).dot(z) - 1;
    const lost = max(-gain, 0);
    const stretch = x.lengthSquared() + y.lengthSquared() + z.lengthSquared() - 3;
    energy +=
      ((stretch + gain * gain * flesh.bulk) / 2 - gain + (lost * lost * lost * lost * COMPACTION) / 4) * cell.rigidity;
    for (let k = 3; k < 8; k++) {
      const rest = cell.modes[k].rest;
      energy += (lengthSquared(minus(sums[k], transform(columns[0], columns[1], columns[2], rest))) * wOf(rest)) / 2;
    }
  }
  return energy * body.unitMass;
}

/** In m³; negative while it is inside out. */
export function measureFlesh(body: Deformable): f64 {
  const flesh = fleshOf(body);
  for (let i = 0; i < body.vertexCount; i++) flesh.trial[i] = locateVertex(body, i).narrowFrom(body.origin);
  let volume: f64 = 0;
  for (let i = 0; i < flesh.cellCount; i++) {
    measureCell(flesh.cells[i], flesh.trial);
    volume += <f64>flesh.cells[i].volume * volumeRatio();
  }
  return volume * flesh.fullness;
}
