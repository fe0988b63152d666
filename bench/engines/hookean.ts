import type { World } from 'hookean';
import type { Fountain, Galaxy } from '../../scenes/benchmark-particles.ts';
import type { SoftCube } from '../../scenes/benchmark-solids.ts';
import { addFountain, galaxyWorld } from '../../scenes/swarms.ts';
import { type ClothModel, gather } from '../cloth/model.ts';
import type { Engine, Simulation } from '../harness/types.ts';
import { characters } from './hookean/characters.ts';
import { damBreak } from './hookean/liquids.ts';
import { planarWorld } from './hookean/planar.ts';
import { hookeanVehicles } from './hookean/vehicles.ts';
import { createWorld, hookeanWorld, sharing, withFloor } from './hookean/world.ts';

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

function galaxy(model: Galaxy): Simulation {
  const world = galaxyWorld(model, sharing);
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
  title: 'Hookean',
  world: hookeanWorld,
  vehicles: hookeanVehicles,
  planarWorld,
  cloth,
  foldingCloth: (model) => cloth(model, withFloor()),
  softBody,
  galaxy,
  sparks,
  characters,
  damBreak,
  planarDamBreak: damBreak,
};
