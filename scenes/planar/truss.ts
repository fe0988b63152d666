import { World } from 'hookean/2d';
import type { Scene } from '../scene.ts';

const COLUMNS = 17;

export const truss: Scene<{ stiffness: number; strength: number; load: number }, World> = {
  title: '2D spring bridge',
  description:
    'Masses and springs carry a crate. Red ones pull and blue ones push, and any breaks under too much force.',
  defaults: { stiffness: 60, strength: 6, load: 40 },
  parameters: {
    stiffness: { label: 'stiffness', unit: 'kN/m', min: 10, max: 200, step: 5 },
    strength: { label: 'breaking force', unit: 'kN', min: 0.5, max: 10, step: 0.1 },
    load: { label: 'crate', unit: 'kg', min: 5, max: 200, step: 5 },
  },

  build({ stiffness, strength, load }, options): World {
    const world = new World(options);
    world.addBody({ type: 'static', shape: { type: 'plane' }, position: [0, -2] });
    for (const x of [-3.6, 3.6])
      world.addBody({ type: 'static', shape: { type: 'box', size: [1, 2] }, position: [x, -1] });
    world.addSpringMesh({
      grid: { origin: [-3, 0], u: [6, 0], v: [0, -0.4], columns: COLUMNS, rows: 2 },
      mass: 40,
      radius: 0.07,
      stiffness: 1000 * stiffness,
      springDamping: 400,
      breakForce: 1000 * strength,
      pins: [0, COLUMNS - 1, COLUMNS, 2 * COLUMNS - 1],
    });
    world.addBody({
      shape: { type: 'box', size: [1, 0.6] },
      position: [-0.4, 0.9],
      angle: 0.2,
      mass: load,
      userData: 0,
    });
    return world;
  },
};
