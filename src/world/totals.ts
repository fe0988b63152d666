import type { Context } from '../kernel/context.ts';
import { TotalsRecord } from '../kernel/generated/bindings.ts';

/** In J. */
export interface Energy {
  readonly kinetic: number;
  /** Of gravity, measured from the origin, and of gravitation and attractors, measured from infinity. */
  readonly potential: number;
  /** Of springs, rope, cloth and soft bodies. */
  readonly elastic: number;
  readonly total: number;
}

function totalsOf(context: Context, measure: () => number): TotalsRecord {
  context.flush();
  return new TotalsRecord(context.heap, measure());
}

/** @internal */
export function energyOf(context: Context): Energy {
  const { kinetic, potential, elastic } = totalsOf(context, context.kernel.measureEnergy);
  return Object.freeze({ kinetic, potential, elastic, total: kinetic + potential + elastic });
}

/** @internal With the two momenta filled in. */
export function motionOf(context: Context): TotalsRecord {
  return totalsOf(context, context.kernel.measureMotion);
}
