import load from 'box2d3-wasm';
import type { Arrangement, Box } from '../../scenes/benchmark-bodies.ts';
import { GRAVITY, TIME_STEP } from '../harness/conditions.ts';
import type { Engine, Simulation } from '../harness/types.ts';

/** What Box2D's manual recommends. */
const SUBSTEPS: number = 4;

// In Node this is the build with SIMD. A world has one thread unless it is given a task system.
const b2 = await load();

function planarBoxes({ fixed, loose, friction, density }: Arrangement<Box>): Simulation {
  const settings = b2.b2DefaultWorldDef();
  settings.gravity.Set(0, -GRAVITY);
  settings.enableSleep = false;
  // Nothing here is fast enough to need it.
  settings.enableContinuous = false;
  const world = b2.b2CreateWorld(settings);
  const material = b2.b2DefaultShapeDef();
  material.density = density;
  material.material.friction = friction;
  const add = ({ shape, position }: Box, isLoose: boolean): ReturnType<typeof b2.b2CreateBody> => {
    const definition = b2.b2DefaultBodyDef();
    definition.type = isLoose ? b2.b2BodyType.b2_dynamicBody : b2.b2BodyType.b2_staticBody;
    definition.position.Set(position[0], position[1]);
    const body = b2.b2CreateBody(world, definition);
    b2.b2CreatePolygonShape(body, material, b2.b2MakeBox(shape.size[0] / 2, shape.size[1] / 2));
    return body;
  };
  for (const box of fixed) add(box, false);
  const moving = loose.map((box) => add(box, true));
  return {
    setUp: `Box2D v3 with SIMD, ${SUBSTEPS} substeps, no continuous collision`,
    step: () => b2.b2World_Step(world, TIME_STEP, SUBSTEPS),
    positions: () => moving.map((body) => b2.b2Body_GetPosition(body)).flatMap(({ x, y }) => [x, y, 0]),
    free: () => b2.b2DestroyWorld(world),
  };
}

export const engine: Engine = { planarBoxes };
