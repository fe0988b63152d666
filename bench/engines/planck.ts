import { type Body, BoxShape, World } from 'planck';
import type { Arrangement, Box } from '../../scenes/benchmark-bodies.ts';
import { GRAVITY, TIME_STEP } from '../harness/conditions.ts';
import type { Engine, Simulation } from '../harness/types.ts';

function planarBoxes({ fixed, loose, friction, density }: Arrangement<Box>): Simulation {
  const world = new World({ gravity: { x: 0, y: -GRAVITY }, allowSleep: false, continuousPhysics: false });
  const add = ({ shape, position: [x, y] }: Box, type: 'static' | 'dynamic'): Body => {
    const body = world.createBody({ type, position: { x, y } });
    body.createFixture(new BoxShape(shape.size[0] / 2, shape.size[1] / 2), { density, friction });
    return body;
  };
  for (const box of fixed) add(box, 'static');
  const moving = loose.map((box) => add(box, 'dynamic'));
  return {
    setUp: '8 velocity and 3 position iterations, no continuous collision; one round only, as it is slow',
    step: () => world.step(TIME_STEP, 8, 3),
    positions: () => moving.flatMap((body) => [body.getPosition().x, body.getPosition().y, 0]),
    free: () => {},
  };
}

export const engine: Engine = { isSlow: true, planarBoxes };
