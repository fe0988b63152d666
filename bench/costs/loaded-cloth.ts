import { type Cloth, World } from 'hookean';
import { median } from '../harness/statistics.ts';
import { timeStep } from '../harness/step-time.ts';
import type { Verdict } from '../harness/types.ts';

const LIMIT: number = 10;
const SKIPPED_STEPS: number = 10;
const STEPS: number = 80;
const CORNERS: number[] = [0, 31, 992, 1023];

function addSheet(world: World, y: number, size: number, pins: number[] = []): Cloth {
  const origin = [-size / 2, y, -size / 2] as const;
  return world.addCloth({ grid: { origin, u: [size, 0, 0], v: [0, 0, size], columns: 32, rows: 32 }, pins });
}

export const LOADS: Record<string, (world: World) => void> = {
  'a hammock with a ball of 14 kg'(world) {
    addSheet(world, 1, 1, CORNERS);
    world.addBody({ shape: { type: 'sphere', radius: 0.15 }, position: [0, 1.3, 0] });
  },
  'a cloth on a dynamic ball'(world) {
    addSheet(world, 0.7, 1);
    world.addBody({ shape: { type: 'sphere', radius: 0.25 }, position: [0, 0.25, 0] });
  },
  'a rug under a crate'(world) {
    addSheet(world, 0.02, 2);
    world.addBody({ shape: { type: 'box', size: [0.5, 0.5, 0.5] }, position: [0, 0.4, 0] });
  },
  'a tablecloth under four plates'(world) {
    addSheet(world, 0.8, 1.6);
    world.addBody({ shape: { type: 'box', size: [1, 0.75, 1] }, position: [0, 0.375, 0], mass: 20 });
    for (const x of [-0.25, 0.25])
      for (const z of [-0.25, 0.25])
        world.addBody({ shape: { type: 'cylinder', radius: 0.1, height: 0.02 }, position: [x, 0.85, z], mass: 0.5 });
  },
};

export function worldWith(add: (world: World) => void): World {
  const world = new World({ sleep: false });
  world.addBody({ type: 'static', shape: { type: 'plane' } });
  add(world);
  return world;
}

function stepTime(add: (world: World) => void): number {
  const world = worldWith(add);
  return median(Array.from({ length: SKIPPED_STEPS + STEPS }, () => timeStep(world)).slice(SKIPPED_STEPS));
}

/** Each cloth has 32×32 vertices. */
export async function measure(): Promise<Verdict[]> {
  return Object.entries(LOADS).map(([name, add]) => {
    const ratio = stepTime(add) / stepTime((world) => addSheet(world, 1, 1, CORNERS));
    return {
      required: `${name} takes ≤ ${LIMIT}× the time of an empty hammock`,
      outcome: { measured: `${ratio.toFixed(1)}×`, met: ratio <= LIMIT },
    };
  });
}
