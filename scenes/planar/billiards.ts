import { type Body, field, Vec2, World } from 'hookean/2d';
import { BALL_MASS, BALL_RADIUS, RACK } from '../billiards.ts';
import { LENGTH, WIDTH } from '../pool-table.ts';
import type { Scene } from '../scene.ts';

/** m. */
export const POCKET_RADIUS: number = 0.065;
export const CUSHION: number = 0.05;
/** m, from a pocket's place on the cushions' line to where the cushion begins: at a corner, and in the middle. */
const CORNER_MOUTH = 0.085;
const SIDE_MOUTH = 0.066;
const HEAD_SPOT = new Vec2(-LENGTH / 4, 0);
const FOOT_SPOT = new Vec2(LENGTH / 4, 0);
/** m/s. Below this the cloth's resistance fades, or it would push a ball to and fro about rest. */
const CREEP = 0.01;

/** Its face runs between two points, with the table on its left. Its jaws are cut back by these distances. */
function addCushion(world: World, from: Vec2, to: Vec2, cutAtFrom: number, cutAtTo: number): void {
  const along = to.subtract(from).normalize();
  const back = along.perpendicular().multiply(-CUSHION);
  const points = [from, to, to.add(back).addScaled(along, cutAtTo), from.add(back).addScaled(along, -cutAtFrom)];
  world.addBody({ type: 'static', shape: { type: 'polygon', points }, surface: 'cushion' });
}

function addTable(world: World): void {
  const [x, y] = [LENGTH / 2, WIDTH / 2];
  for (const side of [1, -1]) {
    const at = (along: number, across: number): Vec2 => new Vec2(along, across).multiply(side);
    addCushion(world, at(CORNER_MOUTH - x, -y), at(-SIDE_MOUTH, -y), CUSHION, CUSHION / 4);
    addCushion(world, at(SIDE_MOUTH, -y), at(x - CORNER_MOUTH, -y), CUSHION / 4, CUSHION);
    addCushion(world, at(x, CORNER_MOUTH - y), at(x, y - CORNER_MOUTH), CUSHION, CUSHION);
    // A ball drops once its centre is over the hole.
    const shape = { type: 'circle', radius: POCKET_RADIUS - BALL_RADIUS } as const;
    for (const position of [at(-x - 0.015, -y - 0.015), at(0, -y - POCKET_RADIUS), at(x + 0.015, -y - 0.015)]) {
      world.addBody({ type: 'static', sensor: true, shape, position });
    }
  }
}

export const planarBilliards: Scene<{ rollingFriction: number; cushionRestitution: number }, World> = {
  title: '2D billiards',
  description: 'A table from above, with no gravity. Drag back from the white ball to aim, and let go to shoot.',
  defaults: { rollingFriction: 0.03, cushionRestitution: 0.8 },
  parameters: {
    rollingFriction: { label: 'rolling friction', unit: '', min: 0.005, max: 0.1, step: 0.005 },
    cushionRestitution: { label: 'cushion bounce', unit: '', min: 0.3, max: 1, step: 0.01 },
  },

  build({ rollingFriction, cushionRestitution }, options): World {
    const world = new World({ ...options, gravity: [0, 0] });
    addTable(world);
    world.setContact('ball', 'cushion', { friction: 0.2, restitution: cushionRestitution });
    world.setContact('ball', 'ball', { friction: 0.05, restitution: 0.95 });
    world.addForce(
      field((_position, velocity, _time, mass) =>
        velocity.multiply((-rollingFriction * mass * 9.8) / Math.max(velocity.length(), CREEP)),
      ),
    );

    const shape = { type: 'circle', radius: BALL_RADIUS } as const;
    const addBall = (number: number, position: Vec2): Body =>
      world.addBody({ shape, position, mass: BALL_MASS, angularDamping: 3, surface: 'ball', userData: number });
    const cue = addBall(0, HEAD_SPOT);
    RACK.forEach((numbers, row) => {
      for (const [i, number] of numbers.entries())
        addBall(number, FOOT_SPOT.addScaled([Math.sqrt(3) * row, 2 * i - row], BALL_RADIUS));
    });

    world.on('contact', ({ a, b }) => {
      if (!(b as Body).sensor) return;
      if (a !== cue) return a.remove();
      let position = HEAD_SPOT;
      while (world.overlap({ shape, position }).length > 0) position = position.add([BALL_RADIUS, 0]);
      Object.assign(cue, { position, velocity: Vec2.ZERO, angularVelocity: 0 });
    });
    return world;
  },
};
