import { World } from 'hookean';
import type { Scene } from './scene.ts';

export const bouncingBall: Scene<{ height: number; restitution: number; gravity: number }> = {
  title: 'Bouncing ball',
  description: 'Each bounce reaches the height of the last one times the square of the restitution.',
  defaults: { height: 2, restitution: 0.8, gravity: 9.8 },
  parameters: {
    height: { label: 'drop', unit: 'm', min: 0.2, max: 3, step: 0.1 },
    restitution: { label: 'restitution', unit: '', min: 0, max: 1, step: 0.01 },
    gravity: { label: 'gravity', unit: 'm/s²', min: 1.6, max: 25, step: 0.1 },
  },

  build({ height, restitution, gravity }, options): World {
    const world = new World({ ...options, gravity: [0, -gravity, 0] });
    world.addBody({ type: 'static', shape: { type: 'plane' }, friction: 0 });

    const radius = 0.12;
    world.addParticle({ position: [0, height + radius, 0], velocity: [0.9, 0, 0], mass: 0.6, radius, restitution });
    return world;
  },
};
