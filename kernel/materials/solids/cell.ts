// A cell is a hexahedron whose tetrahedra share their mean strain. On their own they would lock, both in bending and as
// Poisson's ratio nears ½. What the mean misses is the hourglass modes (Flanagan and Belytschko 1981), which are given
// the stiffness of bending. The material is the stable neo-Hookean one of Smith, de Goes and Kim (2018), which has a
// force for flat and inverted cells too.

import {
  allW,
  allX,
  allY,
  allZ,
  cross,
  dot,
  minus,
  minusTimes,
  plus,
  plusScaled,
  scaled,
  times,
  transform,
  xOf,
  yOf,
  zero,
  zOf,
} from '../../core/math/simd';
import { alternate, columns, measureCell, Piece, squares, sums } from '../../state/deformables/cell';
import { FiniteElements } from '../../state/deformables/elements';
import { summary } from './piece';
import { distortionOf, flow, inversePlastic, plasticStrainOf, removePlasticStrain, restOf, total } from './plasticity';

/** The pressure rises by this many μ, times the cube of the fraction of volume lost. Without it, foam caves in. */
export const COMPACTION: f32 = 12;
/** A cell is crushed below this value of det F / ‖cof F‖, which is √⅓ at rest. */
const CRUSHED: f32 = 0.3;
/** Below this the cell is flat or inverted. */
const FLAT: f32 = 0.03;

/** Adds to `elements.forces` the cell's forces with the vertices at `elements.trial`. With `flows`, it may yield first. */
export function addCellForces(elements: FiniteElements, piece: Piece, index: i32, flows: bool): void {
  const cell = elements.cells[index];
  const strain = plasticStrainOf(elements, index);
  measureCell(cell, elements.trial);
  if (strain) {
    removePlasticStrain(strain);
    if (flows) flow(cell, strain, elements.yieldStress);
    summary.distortion = max(summary.distortion, distortionOf(cell));
  }
  let x = columns[0];
  let y = columns[1];
  let z = columns[2];
  const faceX = cross(y, z);
  const faceY = cross(z, x);
  const faceZ = cross(x, y);
  const volume = dot(x, faceX);
  const faces = squares(faceX, faceY, faceZ);
  const thickness = volume / sqrt<f32>(faces + 1e-3);
  summary.crushed += <f32>(thickness < CRUSHED);
  summary.flat += <f32>(thickness < FLAT);
  summary.thinness += 1 - min<f32>(max<f32>(thickness * 1.73, 0), 1);
  summary.x = plus(summary.x, x);
  summary.y = plus(summary.y, y);
  summary.z = plus(summary.z, z);

  // The first Piola–Kirchhoff stress, times the volume.
  let stressX = minus(x, piece.x);
  let stressY = minus(y, piece.y);
  let stressZ = minus(z, piece.z);
  let rigidity = cell.rigidity;
  if (piece.isTangled) {
    // Any stiffer, and switching to this law under a load would add energy.
    rigidity *= elements.bulk + 1;
  } else {
    const lost = max<f32>(1 - volume, 0);
    const compaction = COMPACTION * lost * lost;
    let tension = elements.bulk * (volume - 1) - 1 - compaction * lost;
    const stiffness = (elements.bulk + compaction * 3) * faces + abs(tension) * sqrt(squares(x, y, z) * 1.33);
    summary.stiffest = max(summary.stiffest, stiffness);
    // A stiffer pressure would be unstable at this substep.
    tension *= min<f32>((elements.ceiling * elements.stiffening) / stiffness, 1);
    stressX = plusScaled(x, faceX, tension);
    stressY = plusScaled(y, faceY, tension);
    stressZ = plusScaled(z, faceZ, tension);
  }
  stressX = scaled(stressX, rigidity);
  stressY = scaled(stressY, rigidity);
  stressZ = scaled(stressZ, rigidity);
  if (strain) {
    // P = Pe·Fp⁻ᵀ.
    const a = inversePlastic.x;
    const b = inversePlastic.y;
    const c = inversePlastic.z;
    x = stressX;
    y = stressY;
    z = stressZ;
    stressX = transform(x, y, z, f32x4(xOf(a), xOf(b), xOf(c), 0));
    stressY = transform(x, y, z, f32x4(yOf(a), yOf(b), yOf(c), 0));
    stressZ = transform(x, y, z, f32x4(zOf(a), zOf(b), zOf(c), 0));
    x = total.x;
    y = total.y;
    z = total.z;
  }

  sums[1] = zero();
  sums[2] = zero();
  sums[4] = zero();
  for (let k = 3; k < 8; k += k === 3 ? 2 : 1) {
    const rest = restOf(cell, strain, k);
    const force = times(minus(sums[k], transform(x, y, z, rest)), allW(rest));
    sums[k] = force;
    stressX = minusTimes(stressX, force, allX(rest));
    stressY = minusTimes(stressY, force, allY(rest));
    stressZ = minusTimes(stressZ, force, allZ(rest));
  }
  for (let k = 1; k < 8; k++) sums[k] = plus(sums[k], transform(stressX, stressY, stressZ, cell.modes[k].gradient));
  alternate(zero(), sums[1], sums[2], sums[3], sums[4], sums[5], sums[6], sums[7]);
  const forces = elements.forces;
  for (let i = 0; i < 8; i++) forces[cell.corners[i]] = minus(forces[cell.corners[i]], sums[i]);
}
