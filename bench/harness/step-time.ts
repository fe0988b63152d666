import type { World } from 'hookean';

/** Takes one step, and returns the milliseconds that it took. */
export function timeStep(world: Pick<World, 'step'>): number {
  const start = performance.now();
  world.step();
  return performance.now() - start;
}
