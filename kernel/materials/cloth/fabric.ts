import { applyWarmStart, keep, open } from '../../solver/edges/warm-start';
import { Deformable } from '../../state/deformables/deformable';
import { solveHinges } from './bending';
import { correctGas, pushGas } from './gas';
import { partOverloaded } from './overload';
import { solveShear } from './shear';
import { limitStrain } from './strain-limit';
import { solveThreads } from './threads';

/** Substeps between full scans for strained edges. */
const SCAN_INTERVAL = 12;

/**
 * A substep of a cloth's material, with `left` seconds of the step to go. It leaves the contacts' warm start in the
 * velocities if the cloth was touching. The threads come last, because their error is the one that shows.
 */
export function solveFabric(cloth: Deformable, h: f64, left: f64): void {
  solveHinges(cloth, h);
  const volume = cloth.hasGas ? pushGas(cloth, h) : 0;
  if (cloth.wasTouching) applyWarmStart(cloth, cloth.contactWarmStart);
  open(cloth, cloth.materialWarmStart, 1);
  solveShear(cloth, <f32>h);
  solveThreads(cloth, h, 0, cloth.firstSpoke);
  keep(cloth, cloth.materialWarmStart);

  solveThreads(cloth, h, cloth.firstSpoke, cloth.edgeBatchCount);
  // Count back from the end of the step, so that the state that is drawn has always been scanned.
  limitStrain(cloth, <f32>h, <i32>nearest(left / h) % SCAN_INTERVAL === 1);
  if (cloth.hasGas) correctGas(cloth, h, volume);
  if (cloth.tearStrain < Infinity && !cloth.isSettling) partOverloaded(cloth, h);
}
