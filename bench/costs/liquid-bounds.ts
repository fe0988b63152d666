import type { World } from 'hookean';
import { addDamBreak } from '../engines/hookean/liquids.ts';
import { createWorld } from '../engines/hookean/world.ts';
import { times } from '../harness/format.ts';
import { mean } from '../harness/statistics.ts';
import { timeStep } from '../harness/step-time.ts';
import type { Verdict } from '../harness/types.ts';
import { spatialDamBreak } from '../liquids/dam-break.ts';

/** Empty bounds should cost nothing, and this is what is left of the noise. */
const LIMIT: number = 1.2;
const STEPS: number = 120;
/** Of each side of the bounds. */
const GROWTH: number[] = [5, 4, 5];

/** The tank's walls hold the water in both worlds, and the bounds lie beyond them in both. */
function build(growth: number[]): World {
  const world = createWorld();
  const model = spatialDamBreak();
  addDamBreak(
    world,
    model,
    model.tank.map((side, axis) => (side + 0.2) * growth[axis]),
  );
  return world;
}

/** The two worlds take turns, so that a busy spell on the machine slows them alike. */
export async function measure(): Promise<Verdict[]> {
  const worlds = [build([1, 1, 1]), build(GROWTH)];
  const steps = Array.from({ length: STEPS }, () => worlds.map(timeStep));
  const [tight, wide] = worlds.map((_, i) => mean(steps.map((pair) => pair[i])));
  const measured = `${times(wide / tight)}, ${wide.toFixed(2)} ms against ${tight.toFixed(2)}`;
  return [
    {
      required: `a dam break in bounds of 100 times the volume takes < ${LIMIT}× the time`,
      outcome: { measured, met: wide < LIMIT * tight },
    },
  ];
}
