import { type ClothOptions, World, wind } from 'hookean';
import { CLOTH_SECONDS, folds } from '../../scenes/benchmark-cloths.ts';
import { GARMENT_FAULT, loadGarment } from '../cloth/garment.ts';
import { loadPositions, meshFault } from '../cloth/mesh-files.ts';
import { timeStep } from '../harness/step-time.ts';
import type { Verdict } from '../harness/types.ts';

const LIMIT: number = 5;
/** A game level, with details far finer than its walls and many faces that cross. It is scaled to about 2 m. */
const LEVEL_FILE: string = 'dungeon.obj';
const LEVEL_SCALE: number = 0.02;

interface Case {
  name: string;
  seconds: number;
  /** Why it cannot be run, if it cannot. */
  fault?: string | undefined;
  /** Adds the surroundings, and returns the cloth's options. */
  arrange(world: World): ClothOptions;
}

const CASES: Case[] = [
  {
    name: 'a sheet that falls in folds',
    seconds: CLOTH_SECONDS,
    arrange(world) {
      world.addBody({ type: 'static', shape: { type: 'plane' } });
      return folds;
    },
  },
  {
    name: 'a garment in a wind of 5 m/s',
    seconds: CLOTH_SECONDS,
    fault: GARMENT_FAULT,
    arrange(world) {
      world.addForce(wind({ velocity: [5, 0, 0] }));
      return loadGarment();
    },
  },
  {
    name: 'a mesh that starts out crossing itself',
    seconds: 0.5,
    fault: meshFault(LEVEL_FILE),
    arrange(world) {
      world.addBody({ type: 'static', shape: { type: 'plane' }, position: [0, -0.1, 0] });
      return { mesh: { positions: Float32Array.from(loadPositions(LEVEL_FILE), (x) => x * LEVEL_SCALE) } };
    },
  },
];

function totalTime({ seconds, arrange }: Case, selfCollision: boolean): number {
  const world = new World({ sleep: false });
  world.addCloth({ ...arrange(world), selfCollision });
  let total = 0;
  while (world.time < seconds) total += timeStep(world);
  return total;
}

export async function measure(): Promise<Verdict[]> {
  return CASES.map((each) => {
    const required = `${each.name} takes ≤ ${LIMIT}× its time without self-collision`;
    if (each.fault) return { required };
    const ratio = totalTime(each, true) / totalTime(each, false);
    return { required, outcome: { measured: `${ratio.toFixed(1)}×`, met: ratio <= LIMIT } };
  });
}
