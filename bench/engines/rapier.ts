import Rapier from '@dimforge/rapier3d-simd-compat';
import type { ClothModel } from '../cloth/model.ts';
import { springNetwork } from '../cloth/network.ts';
import { GRAVITY, TIME_STEP } from '../harness/conditions.ts';
import type { Engine, Simulation } from '../harness/types.ts';

await Rapier.init();

/** Substeps of one sweep each stretch far less than the same sweeps in Rapier's default of 4 substeps of 4. */
const CLOTH_SUBSTEPS: number = 16;

function cloth(model: ClothModel): Simulation {
  const world = new Rapier.World({ x: 0, y: -GRAVITY, z: 0 });
  world.timestep = TIME_STEP;
  world.numSolverIterations = CLOTH_SUBSTEPS;

  const { masses, triangles, springs } = springNetwork(model);
  const inverseMass = (vertex: number): number => (model.pins.includes(vertex) ? 0 : 1 / masses[vertex]);
  const moving = springs.filter(({ a, b }) => inverseMass(a) + inverseMass(b) > 0);
  // Rapier states a spring's stiffness as the frequency at which its two ends alone would ring.
  const softness = moving.map(({ a, b, stiffness }) => ({
    naturalFrequency: Math.sqrt(stiffness * (inverseMass(a) + inverseMass(b))) / (2 * Math.PI),
    dampingRatio: 0,
  }));

  const body = world.createSoftBody(
    new Rapier.SoftBodyDesc(model.positions)
      .setMasses(masses)
      .setPinnedParticles(model.pins)
      .setSurface(triangles)
      .setEdges(moving.flatMap(({ a, b }) => [a, b]))
      .setEdgeSoftness([...moving.keys()], softness)
      .setAdditionalPgsIterations(0)
      .setSelfContacts(false)
      // There is nothing to hit, so Rapier is spared the upkeep of a collision mesh.
      .setNoSurfaceCollider()
      .setCanSleep(false),
  );
  return { step: () => world.step(), positions: () => body.particlePositions(), free: () => world.free() };
}

export const engine: Engine = { setUp: `SIMD, ${CLOTH_SUBSTEPS} substeps of one sweep`, cloth };
