// Von Mises plasticity with a multiplicative split, F = Fe·Fp. The elastic law sees only Fe, and a radial return moves
// whatever shear is past the yield stress into Fp. That keeps det Fp = 1, so flow never changes a cell's volume.

import { Frame } from '../../core/math/frame';
import {
  cross,
  dot,
  lengthSquared,
  minus,
  plus,
  plusScaled,
  scaled,
  Vec3,
  wOf,
  yOf,
  zero,
  zOf,
} from '../../core/math/simd';
import { space } from '../../core/plane';
import { Cell, columns, measureCell, PlasticStrain, squares, sums, volumeRatio } from '../../state/deformables/cell';
import { Deformable } from '../../state/deformables/deformable';
import { elementsOf, FiniteElements, resetTrial } from '../../state/deformables/elements';

/** Flow stops where ‖Fp⁻¹‖² reaches this, as in a cell pressed to a quarter of its height. Thinner cells need shorter substeps. */
const MOST_DISTORTION: f32 = 17;
/** The return is linearised, so one takes no more strain than this. */
const MOST_FLOW: f32 = 0.1;
/** A cell with less than this share of its volume has no shape worth keeping. */
const LEAST_VOLUME: f32 = 0.3;

/** The columns of Fp⁻¹ for the cell last given to `removePlasticStrain`, and those of its whole deformation gradient. */
export const inversePlastic = scratch<Frame>();
export const total = scratch<Frame>();

export function plasticStrainOf(elements: FiniteElements, cell: i32): PlasticStrain | null {
  const strains = elements.plasticStrains;
  return strains ? strains[cell] : null;
}

/** Call after `measureCell`. It leaves Fe in `columns`. */
export function removePlasticStrain(strain: PlasticStrain): void {
  total.x = columns[0];
  total.y = columns[1];
  total.z = columns[2];
  applyInverse(strain);
}

function applyInverse(strain: PlasticStrain): void {
  inversePlastic.x = plus(strain.x, f32x4(1, 0, 0, 0));
  columns[0] = total.outward(inversePlastic.x);
  inversePlastic.y = plus(strain.y, f32x4(0, 1, 0, 0));
  columns[1] = total.outward(inversePlastic.y);
  inversePlastic.z = plus(strain.z, f32x4(0, 0, 1, 0));
  columns[2] = total.outward(inversePlastic.z);
}

/** The rest value of an hourglass mode, with its stiffness in the spare lane. @inline */
export function restOf(cell: Cell, strain: PlasticStrain | null, mode: i32): Vec3 {
  return strain ? plus(cell.modes[mode].rest, strain.hourglass[max(mode - 4, 0)]) : cell.modes[mode].rest;
}

/** How many times its flow has raised the square of a cell's highest frequency. */
export function distortionOf(cell: Cell): f32 {
  let made: f32 = 0;
  let now: f32 = 0;
  for (let k = 1; k < 8; k++) {
    made += lengthSquared(cell.modes[k].gradient);
    now += lengthSquared(inversePlastic.inward(cell.modes[k].gradient));
  }
  return now / made;
}

/** Call after `removePlasticStrain`, whose results it keeps up to date. */
export function flow(cell: Cell, strain: PlasticStrain, yieldStress: f32): void {
  const volume = volumeRatio();
  if (volume < LEAST_VOLUME) return;
  flowInBending(cell, strain, yieldStress, volume);
  // The deviator of Feᵀ·Fe has the norm of the deviatoric stress over μ. In 2D it is that of the plane.
  const isPlanar = space.isPlanar;
  const dimensions: f32 = isPlanar ? 2 : 3;
  const x = columns[0];
  const y = columns[1];
  const z = isPlanar ? zero() : columns[2];
  const mean = squares(x, y, z) / dimensions;
  const shearX = f32x4(dot(x, x) - mean, dot(x, y), dot(x, z), 0);
  const shearY = f32x4(yOf(shearX), dot(y, y) - mean, dot(y, z), 0);
  const shearZ = f32x4(zOf(shearX), zOf(shearY), isPlanar ? 0 : dot(z, z) - mean, 0);
  const stress = sqrt(squares(shearX, shearY, shearZ));
  if (stress <= yieldStress) return;
  const share = -min<f32>((stress - yieldStress) / (2 * mean), MOST_FLOW) / stress;
  const nextX = plusScaled(inversePlastic.x, inversePlastic.outward(shearX), share);
  const nextY = plusScaled(inversePlastic.y, inversePlastic.outward(shearY), share);
  const nextZ = plusScaled(inversePlastic.z, inversePlastic.outward(shearZ), share);
  if (squares(nextX, nextY, nextZ) > MOST_DISTORTION) return;
  // One Newton step towards a determinant of 1, so that errors do not add up.
  const scale: f32 = 1 - (dot(nextX, cross(nextY, nextZ)) - 1) / dimensions;
  strain.x = minus(scaled(nextX, scale), f32x4(1, 0, 0, 0));
  strain.y = minus(scaled(nextY, scale), f32x4(0, 1, 0, 0));
  if (!isPlanar) strain.z = minus(scaled(nextZ, scale), f32x4(0, 0, 1, 0));
  applyInverse(strain);
}

/** An hourglass mode yields at about the moment of a fully plastic beam, so that a body one cell thick stays bent too. */
function flowInBending(cell: Cell, strain: PlasticStrain, yieldStress: f32, volume: f32): void {
  const most = (cell.rigidity * yieldStress * yieldStress) / 3;
  for (let k = 3; k < 8; k += k === 3 ? 2 : 1) {
    const rest = restOf(cell, strain, k);
    const bend = minus(sums[k], total.outward(rest));
    const twiceEnergy = lengthSquared(bend) * wOf(rest);
    if (twiceEnergy <= most) continue;
    // The excess goes back to the rest frame by F⁻¹.
    const back = f32x4(
      dot(cross(total.y, total.z), bend),
      dot(cross(total.z, total.x), bend),
      dot(cross(total.x, total.y), bend),
      0,
    );
    const next = plusScaled(strain.hourglass[max(k - 4, 0)], back, (1 - sqrt(most / twiceEnergy)) / volume);
    if (isMildTaper(cell, next)) strain.hourglass[max(k - 4, 0)] = next;
  }
}

/** Makes the present shape the rest shape, as far as cells can flow. For a body whose plastic strains are not known. */
export function keepShape(body: Deformable): void {
  const elements = elementsOf(body);
  resetTrial(body);
  for (let i = 0; i < elements.cellCount; i++) {
    const strain = changetype<PlasticStrain>(plasticStrainOf(elements, i));
    measureCell(elements.cells[i], elements.trial);
    removePlasticStrain(strain);
    for (let round = 0; round < 30; round++) flow(elements.cells[i], strain, 0);
  }
}

/** 0 for anything but a soft body that can yield. */
export function plasticCellCount(body: Deformable): i32 {
  const elements = body.elements;
  return elements !== null && elements.plasticStrains !== null ? elements.cellCount : 0;
}

export function plasticStrains(body: Deformable): usize {
  return changetype<usize>(elementsOf(body).plasticStrains);
}

/** Whether loaded strains are such as flow could have left. */
export function hasSoundStrains(body: Deformable): bool {
  const elements = elementsOf(body);
  for (let i = 0; i < elements.cellCount; i++) {
    const strain = changetype<PlasticStrain>(plasticStrainOf(elements, i));
    applyInverse(strain);
    const x = inversePlastic.x;
    const y = inversePlastic.y;
    const z = inversePlastic.z;
    if (!(abs(dot(x, cross(y, z)) - 1) < 0.01 && squares(x, y, z) < 1.1 * MOST_DISTORTION)) return false;
    for (let k = 0; k < 4; k++) if (!isMildTaper(elements.cells[i], strain.hourglass[k])) return false;
  }
  return true;
}

/** With a greater offset of an hourglass mode, one side of the cell would be inside out. */
function isMildTaper(cell: Cell, offset: Vec3): bool {
  let taper: f32 = 0;
  for (let axis = 1; axis < 8; axis <<= 1) taper += abs(dot(offset, cell.modes[axis].gradient));
  return taper < 1;
}
