import { Vec3, World } from 'hookean';
import type { Scene } from './scene.ts';

const SEGMENTS = 40;

export const loadedRope: Scene<{ load: number; angle: number; push: number }> = {
  title: 'Rope with a load',
  description: 'A 200 g rope swings a load of a hundred times its own mass, and does not stretch.',
  defaults: { load: 20, angle: 55, push: 1.2 },
  parameters: {
    load: { label: 'load', unit: 'kg', min: 0.5, max: 100, step: 0.5 },
    angle: { label: 'release angle', unit: '°', min: 10, max: 80, step: 1 },
    push: { label: 'sideways push', unit: 'm/s', min: 0, max: 3, step: 0.1 },
  },

  build({ load, angle, push }, options): World {
    const world = new World(options);
    world.addBody({ type: 'static', shape: { type: 'plane' } });

    const hook = new Vec3(0, 2.5, 0);
    world.addBody({ type: 'static', shape: { type: 'box', size: [0.6, 0.06, 0.3] }, position: hook.add([0, 0.05, 0]) });

    const end = hook.add(new Vec3(0, -2, 0).rotate(Vec3.Z, (-angle * Math.PI) / 180));
    const rope = world.addRope({ from: hook, to: end, segments: SEGMENTS, mass: 0.2, radius: 0.014, pins: [0] });
    rope.attach(SEGMENTS, world.addParticle({ position: end, velocity: [0, 0, push], mass: load, radius: 0.13 }));
    return world;
  },
};
