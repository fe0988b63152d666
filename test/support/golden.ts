// Worlds whose hashes must be the same on every machine. Nothing here may use the platform's trigonometry.
import { gravitation, World } from 'hookean';
import { randomFrom } from '../mesh/support.ts';
import { crowdedWorld, DIMENSIONS, groundedWorld, meddler, worldOptions } from './chaos.ts';
import { splash } from './splash.ts';

function hashAfter(world, steps: number, beforeEach = () => {}): string {
  for (let i = 0; i < steps; i++) {
    beforeEach();
    world.step();
  }
  return world.hash();
}

function cluster(): World {
  const world = new World({ gravity: [0, 0, 0], ...worldOptions });
  const random = randomFrom(1);
  for (let i = 0; i < 500; i++) world.addParticle({ position: [random(), random(), random()] });
  world.addForce(gravitation({ G: 1e-3, softening: 0.02, theta: 0.7 }));
  return world;
}

function roundShapes() {
  const world = groundedWorld(3);
  const random = randomFrom(2);
  const heights = Array.from({ length: 25 }, () => 0.2 * random());
  world.addBody({ type: 'static', shape: { type: 'heightfield', heights, columns: 5, rows: 5, size: [3, 3] } });
  for (let i = 0; i < 6; i++) {
    const points = Array.from({ length: 36 }, () => 0.4 * random());
    const shape = i % 2 ? { type: 'hull', points } : { type: 'cylinder', radius: 0.2, height: 0.3 };
    world.addBody({ shape, position: [0, 0.6 + 0.5 * i, 0], angularVelocity: [1, 2, i], restitution: 0.3 });
  }
  return world;
}

function turnedShapes() {
  const world = groundedWorld(2);
  for (let i = 0; i < 8; i++) {
    const options = { position: [0.1 * i, 0.5 + 0.7 * i], angle: 0.37 * i + 0.1 };
    if (i % 4) world.addBody({ shape: { type: 'box', size: [0.5, 0.3] }, ...options });
    else world.addSoftBody({ shape: { type: 'circle', radius: 0.25 }, cells: 20, ...options });
  }
  return world;
}

function pile() {
  const world = groundedWorld(3);
  const random = randomFrom(3);
  for (let i = 0; i < 600; i++) {
    const shape = i % 2 ? { type: 'box', size: [0.8, 0.8, 0.8] } : { type: 'sphere', radius: 0.4 };
    world.addBody({ shape, position: [(i % 8) + 0.1 * random(), 0.5 + (i >> 6), ((i >> 3) % 8) + 0.1 * random()] });
  }
  return world;
}

/** A car turns, and a character walks up a step. */
function game() {
  const world = groundedWorld(3);
  const chassis = world.addBody({ shape: { type: 'box', size: [1.8, 0.5, 4] }, mass: 1200, position: [20, 0.6, 0] });
  const wheels = [1.3, -1.3].flatMap((z) =>
    [0.8, -0.8].map((x) => ({ position: [x, -0.35, z], radius: 0.33, steers: z > 0, driven: z < 0 })),
  );
  Object.assign(world.addVehicle({ chassis, wheels }), { torque: 800, steering: 0.3 });
  world.addBody({ type: 'static', shape: { type: 'box', size: [4, 0.2, 4] }, position: [3, 0.1, 0] });
  world.addCharacter().walk([2, 0, 0.3]);
  return world;
}

export function goldenHashes(): Record<string, string> {
  const hashes = {
    cluster: hashAfter(cluster(), 30),
    game: hashAfter(game(), 120),
    pile: hashAfter(pile(), 60),
    'round shapes': hashAfter(roundShapes(), 120),
    'turned shapes': hashAfter(turnedShapes(), 120),
  };
  for (const dimensions of DIMENSIONS) {
    hashes[`a splash in ${dimensions}D`] = hashAfter(splash(dimensions).world, 60);
    for (const seed of [1, 2, 3]) {
      const world = crowdedWorld(dimensions, seed);
      hashes[`everything in ${dimensions}D, seed ${seed}`] = hashAfter(world, 40, meddler(world, seed + 10).change);
    }
  }
  return hashes;
}
