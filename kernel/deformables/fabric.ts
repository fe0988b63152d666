import { solveHinges } from './bending';
import { Deformable } from './deformable';
import { correctGas, pushGas } from './gas';
import { giveStart, keep, open } from './head-start';
import { partOverloaded } from './overload';
import { solveShear } from './shear';
import { limitStrain } from './strain-limit';
import { solveThreads } from './threads';

/** Substeps from one look for strained edges to the next. */
const LOOK_INTERVAL = 12;

/**
 * A substep of a cloth's material, with `left` of the step to go. It leaves the contacts' head start in the velocities if
 * the cloth was touching. The threads come last, because their error is the one that shows.
 */
export function solveFabric(cloth: Deformable, h: f64, left: f64): void {
  solveHinges(cloth, h);
  const volume = cloth.hasGas ? pushGas(cloth, h) : 0;
  if (cloth.wasTouching) giveStart(cloth, cloth.contactStart);
  open(cloth, cloth.materialStart, 1);
  solveShear(cloth, <f32>h);
  solveThreads(cloth, h, 0, cloth.firstSpoke, cloth.warmth);
  keep(cloth, cloth.materialStart);
  // With so many at one vertex, any head start would ring.
  solveThreads(cloth, h, cloth.firstSpoke, cloth.rungCount, 0);
  // Counting back from the end of the step, so that what is drawn has always been looked at.
  limitStrain(cloth, <f32>h, <i32>nearest(left / h) % LOOK_INTERVAL === 1);
  if (cloth.hasGas) correctGas(cloth, h, volume);
  if (cloth.tearStrain < Infinity && !cloth.isSettling) partOverloaded(cloth, h);
}
