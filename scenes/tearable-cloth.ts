import { World, wind } from 'hookean';
import type { Scene } from './scene.ts';

const COLUMNS = 37;
const ROWS = 28;
/** m. */
const TOP = 1.9;

export const tearableCloth: Scene<{ tearStrain: number; mass: number; speed: number }> = {
  title: 'Tearable cloth',
  description: 'A ball is thrown through a sheet. Pull hard to rip what is left, or choose Cut and slash it.',
  defaults: { tearStrain: 0.12, mass: 8, speed: 7 },
  parameters: {
    tearStrain: { label: 'tears at strain', unit: '', min: 0.03, max: 1, step: 0.01 },
    mass: { label: 'ball', unit: 'kg', min: 0.5, max: 20, step: 0.5 },
    speed: { label: 'ball speed', unit: 'm/s', min: 4, max: 15, step: 0.5 },
  },

  build({ tearStrain, mass, speed }, options): World {
    const world = new World(options);
    world.addBody({ type: 'static', shape: { type: 'plane' } });
    world.addBody({ type: 'static', shape: { type: 'box', size: [2.17, 0.07, 0.07] }, position: [0, TOP + 0.05, 0] });
    for (const x of [-1.05, 1.05]) {
      world.addBody({ type: 'static', shape: { type: 'box', size: [0.06, 1.95, 0.06] }, position: [x, 0.975, 0] });
    }

    const pins = [...Array(COLUMNS * ROWS).keys()].filter((i) => i < COLUMNS || [0, COLUMNS - 1].includes(i % COLUMNS));
    world.addCloth({
      grid: { origin: [-1, TOP, 0], u: [2, 0, 0], v: [0, -1.5, 0], columns: COLUMNS, rows: ROWS },
      pins,
      tearStrain,
      userData: { pins },
    });
    world.addForce(wind({ velocity: [0.5, 0, 1.5], turbulence: 0.4 }));

    // Lobbed from behind, so as to meet the sheet at the height that it started from.
    const seconds = 0.6;
    world.addBody({
      shape: { type: 'sphere', radius: 0.16 },
      position: [0, 1.3, -speed * seconds],
      velocity: [0, (-world.gravity.y * seconds) / 2, speed],
      mass,
      rollingFriction: 0.2,
    });
    return world;
  },
};
