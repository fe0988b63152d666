import { FLUIDS, World } from 'hookean';
import type { Scene } from './scene.ts';

/** m. */
const SPOUT: number = 0.26;
const RADIUS: number = 0.014;
/** m³. The spout shuts when it has given this much. */
const JAR: number = 0.0012;

export const honey: Scene<{ viscosity: number; speed: number }> = {
  title: 'Honey',
  description: 'A thread of honey thins as it falls, coats a ball and spreads slowly. Drag the ball through it.',
  defaults: { viscosity: FLUIDS.honey.viscosity, speed: 0.25 },
  parameters: {
    viscosity: { label: 'viscosity', unit: 'Pa·s', min: 2, max: 50, step: 1 },
    speed: { label: 'speed at the spout', unit: 'm/s', min: 0.15, max: 0.5, step: 0.05 },
  },
  build({ viscosity, speed }, options): World {
    const world = new World(options);
    world.addBody({ type: 'static', shape: { type: 'plane' } });
    const spout = { type: 'cylinder', radius: RADIUS + 0.004, height: 0.1 } as const;
    world.addBody({ type: 'static', shape: spout, position: [0, SPOUT + 0.05, 0], mask: 0 });
    world.addBody({
      shape: { type: 'sphere', radius: 0.045 },
      position: [0, 0.045, 0],
      density: 2500,
      rollingFriction: 0.01,
    });
    const liquid = world.addLiquid({
      bounds: { min: [-0.4, 0, -0.4], max: [0.4, 0.32, 0.4] },
      cellSize: 0.008,
      material: { ...FLUIDS.honey, viscosity },
    });
    liquid.addSource({ position: [0, SPOUT, 0], velocity: [0, -speed, 0], radius: RADIUS });
    return world;
  },
  direct({ liquids: [liquid] }): void {
    if (liquid.volume() >= JAR) liquid.sources[0]?.remove();
  },
};
