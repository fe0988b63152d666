import { World } from 'hookean';
import { arrange } from './arrange.ts';
import { pileInBin } from './benchmark-bodies.ts';
import type { Scene } from './scene.ts';

export const pile: Scene<{ side: number; layers: number; friction: number }> = {
  title: 'Pile',
  description: 'The benchmark’s 3,136 boxes and balls fall into a bin.',
  defaults: { side: 14, layers: 16, friction: 0.5 },
  parameters: {
    side: { label: 'bodies a side', unit: '', min: 2, max: 16, step: 1 },
    layers: { label: 'layers', unit: '', min: 3, max: 18, step: 1 },
    friction: { label: 'friction', unit: '', min: 0, max: 1, step: 0.05 },
  },

  build({ side, layers, friction }, options): World {
    const world = new World(options);
    world.addBody({ type: 'static', shape: { type: 'plane' }, position: [0, -2, 0] });
    arrange(world, { ...pileInBin(side, layers), friction });
    return world;
  },
};
