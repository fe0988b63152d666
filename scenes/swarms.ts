// The benchmark's galaxy and fountain, in Hookean.
import { drag, type Emitter, gravitation, World, type WorldOptions } from 'hookean';
import type { Fountain, Galaxy } from './benchmark-particles.ts';

export function galaxyWorld({ stars, softening, theta }: Galaxy, options: WorldOptions = {}): World {
  const world = new World({ gravity: [0, 0, 0], substeps: 1, ...options });
  world.addForce(gravitation({ G: 1, softening, theta }));
  for (const star of stars) world.addParticle(star);
  return world;
}

/** Runs the world until the fountain is full. Its positions have been read, so every later step has to refresh them. */
export function addFountain(world: World, { height, speed, drag: linear, ...options }: Fountain): Emitter {
  world.addBody({ type: 'static', shape: { type: 'plane' }, friction: options.friction });
  world.addForce(drag({ linear }));
  const emitter = world.addEmitter({ ...options, position: [0, height, 0], velocity: [0, speed, 0] });
  while (world.time < options.lifetime) world.step();
  void emitter.positions;
  return emitter;
}
