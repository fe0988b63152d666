import { type FabricName, World, wind } from 'hookean';
import { FABRIC_CHOICE, type Scene } from './scene.ts';

const COLUMNS = 48;
const ROWS = 32;

export const flag: Scene<{ windSpeed: number; turbulence: number; fabric: FabricName }> = {
  title: 'Flag',
  description: 'Every triangle feels the lift and drag of the passing air.',
  defaults: { windSpeed: 7, turbulence: 0.25, fabric: 'cotton' },
  parameters: {
    windSpeed: { label: 'wind', unit: 'm/s', min: 0, max: 20, step: 0.5 },
    turbulence: { label: 'gusts', unit: '', min: 0, max: 0.6, step: 0.05 },
    fabric: FABRIC_CHOICE,
  },

  build({ windSpeed, turbulence, fabric }, options): World {
    const world = new World(options);
    world.addBody({ type: 'static', shape: { type: 'plane' } });
    world.addBody({
      type: 'static',
      shape: { type: 'capsule', radius: 0.02, height: 2.3 },
      position: [-0.03, 1.15, 0],
    });

    const pins = Array.from({ length: ROWS }, (_, row) => row * COLUMNS);
    world.addCloth({
      grid: { origin: [0, 2.25, 0], u: [1.5, 0, 0], v: [0, -1, 0], columns: COLUMNS, rows: ROWS },
      material: fabric,
      pins,
      userData: { pins },
    });
    world.addForce(wind({ velocity: [windSpeed, 0, 0], turbulence }));
    return world;
  },
};
