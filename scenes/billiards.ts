// The masses, sizes and coefficients are pooltool's: https://github.com/ekiefl/pooltool
import { type Body, Quat, Vec3, World } from 'hookean';
import { addPoolTable, HEIGHT, LENGTH } from './pool-table.ts';
import type { Scene } from './scene.ts';

/** m. */
export const BALL_RADIUS: number = 0.028575;
/** kg. */
export const BALL_MASS: number = 0.170097;
const HEAD_SPOT: Vec3 = new Vec3(-LENGTH / 4, HEIGHT + BALL_RADIUS, 0);
const FOOT_SPOT: Vec3 = new Vec3(LENGTH / 4, HEIGHT + BALL_RADIUS, 0);
/** The balls' numbers, row by row from the apex. The cue ball is 0. */
export const RACK: readonly number[][] = [[1], [9, 2], [3, 8, 10], [11, 4, 12, 5], [6, 13, 14, 7, 15]];

export function cueBall(world: World): Body {
  return world.bodies.find(({ userData }) => userData === 0) as Body;
}

export const billiards: Scene<{ slidingFriction: number; rollingFriction: number; cushionRestitution: number }> = {
  title: 'Billiards',
  description: 'Drag back from the white ball to aim, and let go to shoot. The further you pull, the harder it goes.',
  defaults: { slidingFriction: 0.2, rollingFriction: 0.01, cushionRestitution: 0.85 },
  parameters: {
    slidingFriction: { label: 'sliding friction', unit: '', min: 0.05, max: 0.4, step: 0.01 },
    rollingFriction: { label: 'rolling friction', unit: '', min: 0.005, max: 0.04, step: 0.001 },
    cushionRestitution: { label: 'cushion bounce', unit: '', min: 0.3, max: 1, step: 0.01 },
  },

  build({ slidingFriction, rollingFriction, cushionRestitution }, options): World {
    const world = new World({ ...options, gravity: [0, -9.81, 0] });
    world.addBody({ type: 'static', shape: { type: 'plane' } });
    addPoolTable(world);
    // pooltool's spin friction slows a ball by 5/2 · μ·g / r with μ = 4/9 · r, in metres.
    const spinningFriction = (4 / 9) * BALL_RADIUS;
    world.setContact('ball', 'felt', {
      friction: slidingFriction,
      restitution: 0.5,
      rollingFriction,
      spinningFriction,
    });
    world.setContact('ball', 'cushion', { friction: 0.2, restitution: cushionRestitution });
    world.setContact('ball', 'ball', { friction: 0.05, restitution: 0.95 });

    const shape = { type: 'sphere', radius: BALL_RADIUS } as const;
    const rotation = Quat.fromAxisAngle(Vec3.X, -1);
    const addBall = (number: number, position: Vec3): Body =>
      world.addBody({ shape, position, rotation, mass: BALL_MASS, surface: 'ball', userData: number });
    const cue = addBall(0, HEAD_SPOT);
    for (const [row, numbers] of RACK.entries()) {
      for (const [i, number] of numbers.entries()) {
        addBall(number, FOOT_SPOT.addScaled([Math.sqrt(3) * row, 0, 2 * i - row], BALL_RADIUS));
      }
    }

    const bringBackCueBall = (): void => {
      let position = HEAD_SPOT.add([0, 0.001, 0]);
      // Another ball may have stopped on the spot.
      while (world.overlap({ shape, position }).length > 0) position = position.add([BALL_RADIUS, 0, 0]);
      Object.assign(cue, { position, velocity: Vec3.ZERO, angularVelocity: Vec3.ZERO });
    };
    // One sensor below the felt catches every ball that drops, into a pocket or off the table.
    const drop = world.addBody({
      type: 'static',
      sensor: true,
      shape: { type: 'box', size: [40, 1, 40] },
      position: [0, HEIGHT - 0.6, 0],
    });
    world.on('contact', ({ a, b }) => {
      if (a !== drop && b !== drop) return;
      const ball = a === drop ? b : a;
      if (ball === cue) bringBackCueBall();
      else ball.remove();
    });
    return world;
  },
};
