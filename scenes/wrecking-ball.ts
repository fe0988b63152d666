import { Vec3, World } from 'hookean';
import type { Scene } from './scene.ts';

const SEGMENTS = 20;
/** m. */
export const HOOK: Vec3 = new Vec3(0, 7, 0);
const CABLE = 5;
const RADIUS = 0.55;
const BLOCK = new Vec3(0.3, 0.3, 0.6);

export const wreckingBall: Scene<{ mass: number; angle: number; strength: number }> = {
  title: 'Wrecking ball',
  description: 'Two tonnes on a steel cable swing through a wall of loose blocks. A weak cable snaps on the way.',
  defaults: { mass: 2000, angle: 55, strength: 300 },
  parameters: {
    mass: { label: 'ball', unit: 'kg', min: 200, max: 5000, step: 100 },
    angle: { label: 'release angle', unit: '°', min: 15, max: 80, step: 1 },
    strength: { label: 'cable snaps at', unit: 'kN', min: 10, max: 500, step: 5 },
  },

  build({ mass, angle, strength }, options): World {
    const world = new World(options);
    world.addBody({ type: 'static', shape: { type: 'plane' } });
    world.addBody({ type: 'static', shape: { type: 'box', size: [0.3, 7, 0.3] }, position: [0, 3.55, -4] });
    world.addBody({ type: 'static', shape: { type: 'box', size: [0.3, 0.3, 4.6] }, position: HOOK.add([0, 0.2, -2]) });

    // Every other course is a block shorter, so that the joints are staggered.
    for (let course = 0; course < 10; course++) {
      const count = 8 - (course % 2);
      for (let i = 0; i < count; i++) {
        const position = new Vec3(1, (course + 0.5) * BLOCK.y, (i - (count - 1) / 2) * (BLOCK.z + 0.01));
        world.addBody({ shape: { type: 'box', size: BLOCK }, position, density: 1200 });
      }
    }

    const along = new Vec3(0, -1, 0).rotate(Vec3.Z, (-angle * Math.PI) / 180);
    const position = HOOK.addScaled(along, CABLE + RADIUS);
    const ball = world.addBody({ shape: { type: 'sphere', radius: RADIUS }, position, mass, rollingFriction: 0.1 });
    const cable = world.addRope({
      from: HOOK,
      to: HOOK.addScaled(along, CABLE),
      segments: SEGMENTS,
      mass: 15,
      radius: 0.035,
      stiffness: 4e6,
      breakForce: 1000 * strength,
      pins: [0],
    });
    cable.attach(SEGMENTS, ball);
    return world;
  },
};
