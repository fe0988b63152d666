import Rapier from '@dimforge/rapier3d-simd-compat';
import type { SoftCube } from '../../scenes/benchmark-solids.ts';
import type { ClothModel } from '../cloth/model.ts';
import { springNetwork } from '../cloth/network.ts';
import type { Engine, Simulation } from '../harness/types.ts';
import { characters } from './rapier/characters.ts';
import { describeCube } from './rapier/soft.ts';
import { rapierVehicles } from './rapier/vehicles.ts';
import { createWorld, rapierWorld } from './rapier/world.ts';

await Rapier.init();

/** Substeps of one sweep each stretch far less than the same sweeps in Rapier's default of 4 substeps of 4. */
const CLOTH_SUBSTEPS: number = 16;
/** In m. It is about Hookean's default thickness for a 2 m cloth. */
const CLOTH_RADIUS: number = 0.008;

function withFloor(): Rapier.World {
  const world = createWorld();
  world.createCollider(Rapier.ColliderDesc.cuboid(10, 1, 10).setTranslation(0, -1, 0));
  return world;
}

function softBody(cube: SoftCube): Simulation {
  const world = withFloor();
  const body = world.createSoftBody(describeCube(cube).setSelfContacts(false).setCanSleep(false));
  return {
    setUp: 'SIMD, neo-Hookean, defaults',
    step: () => world.step(),
    positions: () => body.particlePositions(),
    free: () => world.free(),
  };
}

function cloth(model: ClothModel, world: Rapier.World = createWorld()): Simulation {
  world.numSolverIterations = CLOTH_SUBSTEPS;

  const { masses, triangles, springs } = springNetwork(model);
  const inverseMass = (vertex: number): number => (model.pins.includes(vertex) ? 0 : 1 / masses[vertex]);
  const moving = springs.filter(({ a, b }) => inverseMass(a) + inverseMass(b) > 0);
  // Rapier states a spring's stiffness as the frequency at which its two ends alone would ring.
  const softness = moving.map(({ a, b, stiffness }) => ({
    naturalFrequency: Math.sqrt(stiffness * (inverseMass(a) + inverseMass(b))) / (2 * Math.PI),
    dampingRatio: 0,
  }));

  const description = new Rapier.SoftBodyDesc(model.positions)
    .setMasses(masses)
    .setPinnedParticles(model.pins)
    .setSurface(triangles)
    .setEdges(moving.flatMap(({ a, b }) => [a, b]))
    .setEdgeSoftness([...moving.keys()], softness)
    .setAdditionalPgsIterations(0)
    .setSelfContacts(model.options.selfCollision)
    .setCanSleep(false);
  // Where there is nothing to hit, Rapier is spared the upkeep of a collision mesh.
  const body = world.createSoftBody(
    model.options.selfCollision ? description.setParticleRadius(CLOTH_RADIUS) : description.setNoSurfaceCollider(),
  );
  return {
    setUp: `SIMD, ${CLOTH_SUBSTEPS} substeps of one sweep`,
    step: () => world.step(),
    positions: () => body.particlePositions(),
    free: () => world.free(),
  };
}

export const engine: Engine = {
  title: 'Rapier',
  world: rapierWorld,
  vehicles: rapierVehicles,
  cloth,
  foldingCloth: (model) => cloth(model, withFloor()),
  softBody,
  characters,
};
