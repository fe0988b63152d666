// The soft solvers follow Erin Catto's soft step. Before the drift each row acts as a damped spring whose stiffness follows the
// substep, and after it as a rigid constraint on the velocities.
//
// As in RATTLE, half of a substep's impulse must act at the arms from before the drift and half at those from after it, or a swing loses energy.
// But each half kick gives half of the bodies' warm start, which holds the impulse at the old arms. So after a drift the joint adds half of the
// change in its moment. The next warm start then lacks the other half, and the joint adds a quarter, its lag, in each of that substep's passes.
import {
  greater,
  minusTimes,
  negated,
  over,
  plus,
  plusScaled,
  positive,
  scaled,
  splat,
  times,
  Wide,
  zero,
} from '../../core/math/simd';
import { inverses, laneOf } from '../../core/math/wide';
import { JOINT_SAG } from '../../core/tolerances';
import { articulationOf } from '../../state/articulation';
import { SoftBatch } from './batch';
import { JOINT_COMPLIANCE } from './compliance';
import { RESOLVED_PHASE_SQUARED } from './geometric-stiffness';
import { breakIfOverloaded } from './loads';

/** In a row's units: the largest error that counts, and the most that is corrected in a second. */
const LARGEST_ERROR: f32 = 0.25;
const FASTEST_CORRECTION: f32 = 16;

/** The speed at which a row would undo its error. @inline */
export function biasOf(batch: SoftBatch, error: Wide, unit: Wide): Wide {
  const most = scaled(unit, LARGEST_ERROR);
  return times(f32x4.pmax(negated(most), f32x4.pmin(most, error)), batch.biasRate);
}

/** The share of its bias and of its yield that a row takes, so that it closes no faster than it may and still bears the same load. @inline */
export function softnessOf(bias: Wide, unit: Wide): Wide {
  const most = scaled(unit, FASTEST_CORRECTION);
  return over(most, greater(f32x4.abs(bias), most));
}

/** The impulse that an angular row should have. A limit that has not been reached is speculative. @inline */
export function rowImpulse(
  held: Wide,
  speed: Wide,
  error: Wide,
  mass: Wide,
  isLock: v128,
  batch: SoftBatch,
  pushes: bool,
): Wide {
  let impulse = minusTimes(held, plusScaled(speed, v128.andnot(positive(error), isLock), <f32>1 / batch.h), mass);
  if (pushes) {
    const bias = biasOf(batch, error, splat(1));
    const softness = v128.and(softnessOf(bias, splat(1)), v128.or(isLock, f32x4.lt(error, zero())));
    impulse = times(minusTimes(impulse, times(bias, softness), mass), minusTimes(splat(1), softness, batch.yielding));
  }
  return v128.bitselect(impulse, positive(impulse), isLock);
}

/** Reports the substep rate that the joints' sag and their bodies' transverse vibration ask for, under these forces in N. */
export function noteStrain(batch: SoftBatch, force: Wide, tiltRate: Wide): void {
  const sagging = scaled(
    times(plus(batch.inverseMassA, batch.inverseMassB), inverses(batch.size)),
    JOINT_COMPLIANCE / JOINT_SAG,
  );
  const strain = scratch<usize>(16);
  v128.store(strain, times(force, greater(sagging, scaled(tiltRate, <f32>(1 / RESOLVED_PHASE_SQUARED)))));
  for (let lane = 0; lane < batch.laneCount; lane++) {
    const joint = batch.joints[lane];
    const articulation = articulationOf(joint);

    articulation.neededRateSquare = max(articulation.neededRateSquare, laneOf(strain, lane));
    if (batch.mayBreak) breakIfOverloaded(joint);
  }
}
