import { World } from 'hookean';
import { arrange } from './arrange.ts';
import { pyramidOfBoxes } from './benchmark-bodies.ts';
import type { Scene } from './scene.ts';

export const pyramid: Scene<{ layers: number; ballSpeed: number }> = {
  title: 'Pyramid',
  description: 'The benchmark’s 1,240 boxes of a tonne each stand still, until a 3 m steel ball lands on them.',
  defaults: { layers: 15, ballSpeed: 30 },
  parameters: {
    layers: { label: 'layers', unit: '', min: 6, max: 18, step: 1 },
    ballSpeed: { label: 'ball speed', unit: 'm/s', min: 0, max: 60, step: 1 },
  },

  build({ layers, ballSpeed }, options): World {
    const world = new World(options);
    world.addBody({ type: 'static', shape: { type: 'plane' }, position: [0, -2, 0] });
    arrange(world, pyramidOfBoxes(layers));
    if (ballSpeed === 0) return world;

    // Lobbed so as to reach the axis two thirds of the way up, at this time.
    const seconds = 2;
    world.addBody({
      shape: { type: 'sphere', radius: 1.5 },
      position: [-ballSpeed * seconds, (2 * layers) / 3 + 2, 0],
      velocity: [ballSpeed, (-world.gravity.y * seconds) / 2 - 2 / seconds, 0],
      density: 7850,
      rollingFriction: 0.1,
    });
    return world;
  },
};
