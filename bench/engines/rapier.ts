import Rapier from '@dimforge/rapier3d-simd-compat';
import type { Arrangement, Solid } from '../../scenes/benchmark-bodies.ts';
import type { SoftCube } from '../../scenes/benchmark-solids.ts';
import type { ClothModel } from '../cloth/model.ts';
import { springNetwork } from '../cloth/network.ts';
import { GRAVITY, TIME_STEP } from '../harness/conditions.ts';
import type { Engine, Simulation } from '../harness/types.ts';

await Rapier.init();

/** Substeps of one sweep each stretch far less than the same sweeps in Rapier's default of 4 substeps of 4. */
const CLOTH_SUBSTEPS: number = 16;
/** In m. It is about Hookean's default thickness for a 2 m cloth. */
const CLOTH_RADIUS: number = 0.008;

function createWorld(): Rapier.World {
  const world = new Rapier.World({ x: 0, y: -GRAVITY, z: 0 });
  world.timestep = TIME_STEP;
  return world;
}

function withFloor(): Rapier.World {
  const world = createWorld();
  world.createCollider(Rapier.ColliderDesc.cuboid(10, 1, 10).setTranslation(0, -1, 0));
  return world;
}

function softBody({ box: { size, cells }, position: [x, y, z], material }: SoftCube): Simulation {
  const world = withFloor();
  const half = { x: size / 2, y: size / 2, z: size / 2 };
  const constants = { youngModulus: material.young, poissonRatio: material.poisson };
  const body = world.createSoftBody(
    Rapier.SoftBodyDesc.cuboid({ x, y, z }, half, cells + 1, cells + 1, cells + 1)
      .setCellModel(Rapier.SoftBodyCellModel.NeoHookean)
      .setMaterial(Object.assign(new Rapier.SoftBodyMaterial(), constants))
      .setMass(material.density * size ** 3)
      .setSelfContacts(false)
      .setCanSleep(false),
  );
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

function bodies({ fixed, loose, friction, density }: Arrangement): Simulation {
  const world = createWorld();
  const collider = ({ shape }: Solid): Rapier.ColliderDesc =>
    (shape.type === 'sphere'
      ? Rapier.ColliderDesc.ball(shape.radius)
      : Rapier.ColliderDesc.cuboid(shape.size[0] / 2, shape.size[1] / 2, shape.size[2] / 2)
    )
      .setFriction(friction)
      .setDensity(density);

  for (const solid of fixed) world.createCollider(collider(solid).setTranslation(...solid.position));
  const moving = loose.map((solid) => {
    const description = Rapier.RigidBodyDesc.dynamic().setTranslation(...solid.position);
    const body = world.createRigidBody(description.setCanSleep(false));
    world.createCollider(collider(solid), body);
    return body;
  });
  return {
    setUp: 'SIMD, defaults',
    step: () => world.step(),
    positions: () => moving.map((body) => body.translation()).flatMap(({ x, y, z }) => [x, y, z]),
    rotations: () => moving.map((body) => body.rotation()).flatMap(({ x, y, z, w }) => [x, y, z, w]),
    free: () => world.free(),
  };
}

export const engine: Engine = { cloth, foldingCloth: (model) => cloth(model, withFloor()), softBody, bodies };
