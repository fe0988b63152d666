import { groundedWorld } from './chaos.ts';

/** A column of water that is about to collapse on a light box, under a running tap. The tank is 1 m long. */
export function splash(dimensions: number, cellSize: number = dimensions === 3 ? 0.1 : 0.05, options: object = {}) {
  const at = (x = 0, y = 0, z = 0) => [x, y, z].slice(0, dimensions);
  const box = (x, y = x, z = x) => ({ type: 'box', size: at(x, y, z) });
  const world = groundedWorld(dimensions);
  const float = world.addBody({ shape: box(0.2), position: at(0.62, 0.1, 0.2), density: 300 });
  const water = world.addLiquid({ bounds: { min: at(), max: at(1, 1, 0.4) }, cellSize, ...options });
  water.fill({ shape: box(0.4, 0.6, 0.4), position: at(0.2, 0.3, 0.2) });
  const tap = water.addSource({ position: at(0.85, 0.8, 0.2), velocity: at(-0.3, -1), radius: 0.05 });
  return { world, water, float, tap, at, box };
}
