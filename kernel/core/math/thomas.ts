// The forward elimination of Thomas's algorithm, on 3×3 blocks.

import { Matrix } from './matrix';
import { Factored } from './symmetric';

@unmanaged
class ThomasStep {
  /** What the eliminated vertices pass on to this one. Only the lower triangle counts. */
  @embed inertia: Matrix;
  /** K, the stiffness between this vertex and the next. */
  @embed coupling: Matrix;
  /** Of D = inertia + mass + K. */
  @embed factors: Factored;
}

/** It is at a fixed address, from which loads need no bounds check. */
export const thomas = scratch<ThomasStep>();

/** Factors D, sets `gain` to the columns of D⁻¹·K, and replaces `inertia` with the Schur complement K − K·D⁻¹·K. */
export function eliminateVertex(mass: f64, gain: Matrix): void {
  const inertia = thomas.inertia;
  const coupling = thomas.coupling;
  const xx = coupling.x.x;
  const yx = coupling.y.x;
  const yy = coupling.y.y;
  const zx = coupling.z.x;
  const zy = coupling.z.y;
  const zz = coupling.z.z;
  const x = inertia.x;
  const y = inertia.y;
  const z = inertia.z;
  thomas.factors.factorEntries(x.x + (xx + mass), y.x + yx, y.y + (yy + mass), z.x + zx, z.y + zy, z.z + (zz + mass));
  const first = thomas.factors.solveFor(xx, yx, zx, gain.x);
  x.x = xx - (xx * first.x + yx * first.y + zx * first.z);
  y.x = yx - (yx * first.x + yy * first.y + zy * first.z);
  z.x = zx - (zx * first.x + zy * first.y + zz * first.z);
  const second = thomas.factors.solveFor(yx, yy, zy, gain.y);
  y.y = yy - (yx * second.x + yy * second.y + zy * second.z);
  z.y = zy - (zx * second.x + zy * second.y + zz * second.z);
  const third = thomas.factors.solveFor(zx, zy, zz, gain.z);
  z.z = zz - (zx * third.x + zy * third.y + zz * third.z);
}
