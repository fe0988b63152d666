import { createRequire } from 'node:module';
import type { Arrangement, Box } from '../../scenes/benchmark-bodies.ts';
import { GRAVITY, TIME_STEP } from '../harness/conditions.ts';
import type { Engine, Simulation } from '../harness/types.ts';

/** Its tolerances are for pixels, and its own gravity is 1000 of them a second squared. */
const PIXELS_PER_METRE: number = 100;

// It has no types.
const Matter = createRequire(import.meta.url)('matter-js');

function planarBoxes({ fixed, loose, friction }: Arrangement<Box>): Simulation {
  // Its times are in milliseconds, and its y runs down.
  const gravity = { x: 0, y: 1, scale: GRAVITY * PIXELS_PER_METRE * 1e-6 };
  const world = Matter.Engine.create({ gravity, enableSleeping: false });
  const create = ({ shape, position }: Box, isStatic: boolean): { position: { x: number; y: number } } => {
    const [x, y, width, height] = [position[0], -position[1], ...shape.size].map((length) => length * PIXELS_PER_METRE);
    return Matter.Bodies.rectangle(x, y, width, height, { isStatic, friction, frictionAir: 0 });
  };
  const moving = loose.map((box) => create(box, false));
  Matter.Composite.add(world.world, [...fixed.map((box) => create(box, true)), ...moving]);
  return {
    setUp: `${PIXELS_PER_METRE} pixels to a metre, default iterations, no air; one round only, as it is slow`,
    step: () => Matter.Engine.update(world, 1000 * TIME_STEP),
    positions: () => moving.flatMap(({ position: { x, y } }) => [x / PIXELS_PER_METRE, -y / PIXELS_PER_METRE, 0]),
    free: () => {},
  };
}

export const engine: Engine = { isSlow: true, planarBoxes };
