import { World } from 'hookean';
import { type ClothModel, gather } from '../cloth/model.ts';
import { GRAVITY, TIME_STEP } from '../harness/conditions.ts';
import type { Engine, Simulation } from '../harness/types.ts';

function cloth(model: ClothModel): Simulation {
  const world = new World({ gravity: [0, -GRAVITY, 0], timeStep: TIME_STEP, sleep: false });
  const sheet = world.addCloth(model.options);
  const welded = new Float32Array(model.positions.length);
  return {
    step: () => world.step(),
    positions: () => gather(sheet.positions, model.sources, welded),
    free: () => {},
  };
}

export const engine: Engine = { setUp: 'defaults', cloth };
