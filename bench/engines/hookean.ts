import { World } from 'hookean';
import { type Body as PlanarBody, World as PlanarWorld } from 'hookean/2d';
import { arrange } from '../../scenes/arrange.ts';
import type { Arrangement, Box } from '../../scenes/benchmark-bodies.ts';
import type { Fountain, Galaxy } from '../../scenes/benchmark-particles.ts';
import type { SoftCube } from '../../scenes/benchmark-solids.ts';
import { addFountain, galaxyWorld } from '../../scenes/swarms.ts';
import { type ClothModel, gather } from '../cloth/model.ts';
import { GRAVITY, TIME_STEP } from '../harness/conditions.ts';
import type { Engine, Simulation } from '../harness/types.ts';

function createWorld(): World {
  return new World({ gravity: [0, -GRAVITY, 0], timeStep: TIME_STEP, sleep: false });
}

export function withFloor(): World {
  const world = createWorld();
  world.addBody({ type: 'static', shape: { type: 'plane' } });
  return world;
}

function softBody(cube: SoftCube): Simulation {
  const world = withFloor();
  const body = world.addSoftBody(cube);
  return {
    setUp: 'defaults',
    step: () => world.step(),
    positions: () => body.positions,
    free: () => {},
  };
}

function cloth(model: ClothModel, world: World = createWorld()): Simulation {
  const sheet = world.addCloth(model.options);
  const welded = new Float32Array(model.positions.length);
  return {
    setUp: 'defaults',
    step: () => world.step(),
    positions: () => gather(sheet.positions, model.sources, welded),
    free: () => {},
  };
}

function bodies(arrangement: Arrangement): Simulation {
  const world = createWorld();
  const loose = arrange(world, arrangement);
  return {
    setUp: 'defaults',
    step: () => world.step(),
    positions: () => loose.flatMap(({ position }) => position.toArray()),
    rotations: () => loose.flatMap(({ rotation }) => rotation.toArray()),
    free: () => {},
  };
}

function planarBoxes({ fixed, loose, friction, density }: Arrangement<Box>): Simulation {
  const world = new PlanarWorld({ gravity: [0, -GRAVITY], timeStep: TIME_STEP, sleep: false });
  const add = ({ shape, position }: Box, type: 'static' | 'dynamic'): PlanarBody =>
    world.addBody({
      type,
      shape: { type: 'box', size: shape.size.slice(0, 2) },
      position: position.slice(0, 2),
      friction,
      density,
    });
  for (const box of fixed) add(box, 'static');
  const moving = loose.map((box) => add(box, 'dynamic'));
  return {
    setUp: 'defaults',
    step: () => world.step(),
    positions: () => moving.flatMap(({ position }) => [...position, 0]),
    free: () => {},
  };
}

function galaxy(model: Galaxy): Simulation {
  const world = galaxyWorld(model);
  const stars = world.particles;
  return {
    setUp: 'one substep',
    step: () => world.step(),
    positions: () => stars.flatMap(({ position }) => position.toArray()),
    accelerations(): number[] {
      // Over so short a step from rest, the change of velocity is the pull where the stars are.
      for (const star of stars) star.velocity = [0, 0, 0];
      world.timeStep = 1e-9;
      world.step();
      return stars.flatMap(({ acceleration }) => acceleration.toArray());
    },
    free: () => {},
  };
}

function sparks(fountain: Fountain): Simulation {
  const world = createWorld();
  const emitter = addFountain(world, fountain);
  return {
    setUp: 'defaults',
    step: () => world.step(),
    positions: () => emitter.positions.subarray(0, 3 * emitter.count),
    free: () => {},
  };
}

export const engine: Engine = {
  cloth,
  foldingCloth: (model) => cloth(model, withFloor()),
  softBody,
  bodies,
  planarBoxes,
  galaxy,
  sparks,
};
