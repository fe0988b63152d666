import { World } from 'hookean/2d';
import type { Scene } from '../scene.ts';

const SEGMENTS = 40;
/** m. */
const HEIGHT = 2.7;

export const hangingRope: Scene<{ length: number; span: number; rise: number }, World> = {
  title: '2D hanging rope',
  description: 'A rope is flicked upwards. Drag it as you like: it always settles into the same curve.',
  defaults: { length: 4.4, span: 3, rise: 0.4 },
  parameters: {
    length: { label: 'length', unit: 'm', min: 3.6, max: 5.5, step: 0.1 },
    span: { label: 'span', unit: 'm', min: 1, max: 3.4, step: 0.1 },
    rise: { label: 'rise', unit: 'm', min: 0, max: 0.8, step: 0.1 },
  },

  build({ length, span, rise }, options): World {
    const world = new World(options);
    const rope = world.addRope({
      from: [-span / 2, HEIGHT],
      to: [span / 2, HEIGHT + rise],
      length,
      segments: SEGMENTS,
      radius: 0.025,
      pins: [0, SEGMENTS],
      velocity: [2, 4],
      damping: 1.5,
      userData: 1,
    });
    for (const end of [0, SEGMENTS])
      world.addParticle({ position: rope.vertex(end), radius: 0.06, pinned: true, mask: 0 });
    return world;
  },
};
