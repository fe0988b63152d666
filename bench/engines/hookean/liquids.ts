import type { Liquid, World } from 'hookean';
import { length } from '../../harness/format.ts';
import { BOX_DENSITY, BOX_SIDE, columnOf, type DamBreak, type Flow, wallsOf } from '../../liquids/dam-break.ts';
import { createPlanarWorld } from './planar.ts';
import { createWorld } from './world.ts';

/** A 2D world takes the same calls, with the model's shorter lists. `bounds` is the far corner of the liquid's bounds. */
export function addDamBreak(world: World, model: DamBreak, bounds: number[] = model.tank): Liquid {
  for (const { size, position } of wallsOf(model)) {
    world.addBody({ type: 'static', shape: { type: 'box', size }, position });
  }
  for (const position of model.boxes) {
    world.addBody({ shape: { type: 'box', size: position.map(() => BOX_SIDE) }, position, density: BOX_DENSITY });
  }
  const water = world.addLiquid({ bounds: { min: bounds.map(() => 0), max: bounds }, cellSize: 2 * model.spacing });
  const { size, position } = columnOf(model);
  water.fill({ shape: { type: 'box', size }, position });
  return water;
}

export function damBreak(model: DamBreak): Flow {
  const world = model.tank.length === 3 ? createWorld() : (createPlanarWorld() as unknown as World);
  const water = addDamBreak(world, model);
  return {
    model,
    setUp: `defaults, cells of ${length(water.cellSize)}`,
    step(): void {
      world.step();
      if (model.hasMesh) void water.mesh;
    },
    positions: () => water.positions,
    velocities: () => water.velocities,
    free: () => {},
  };
}
