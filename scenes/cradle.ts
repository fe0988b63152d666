import { Vec3, World } from 'hookean';
import type { Scene } from './scene.ts';

const BALLS: number = 5;
/** m. */
const RADIUS: number = 0.025;
/** m, from the bars down to the balls' centres. */
export const DROP: number = 0.25;
/** m. */
const BAR_HEIGHT: number = 0.32;
/** The z of the two bars, in m. A string to each keeps a ball in line. */
const BARS: readonly number[] = [-0.08, 0.08];

export const cradle: Scene<{ lifted: number; angle: number; restitution: number }> = {
  title: 'Newton’s cradle',
  description:
    'As many balls leave as arrive, since each pair in turn swaps its velocities. Lift none to start at rest, and drag a ball.',
  defaults: { lifted: 1, angle: 40, restitution: 1 },
  parameters: {
    lifted: { label: 'balls lifted', unit: '', min: 0, max: BALLS - 1, step: 1 },
    angle: { label: 'release angle', unit: '°', min: 0, max: 80, step: 1 },
    restitution: { label: 'restitution', unit: '', min: 0.5, max: 1, step: 0.01 },
  },

  build({ lifted, angle, restitution }, options): World {
    const world = new World(options);
    world.addBody({ type: 'static', shape: { type: 'plane' } });
    for (const z of BARS) {
      world.addBody({ type: 'static', shape: { type: 'box', size: [0.33, 0.01, 0.01] }, position: [0, BAR_HEIGHT, z] });
      const post = { type: 'cylinder', radius: 0.005, height: BAR_HEIGHT } as const;
      for (const x of [-0.16, 0.16]) world.addBody({ type: 'static', shape: post, position: [x, BAR_HEIGHT / 2, z] });
    }

    for (let i = 0; i < BALLS; i++) {
      const top = new Vec3((2 * i - BALLS + 1) * RADIUS, BAR_HEIGHT, 0);
      const position = top.add(new Vec3(0, -DROP, 0).rotate(Vec3.Z, i < lifted ? (-angle * Math.PI) / 180 : 0));
      const shape = { type: 'sphere', radius: RADIUS } as const;
      const ball = world.addBody({ shape, position, density: 7850, friction: 0, restitution });
      for (const z of BARS) world.addJoint({ type: 'distance', b: ball, anchorA: top.add([0, 0, z]) });
    }
    return world;
  },
};
