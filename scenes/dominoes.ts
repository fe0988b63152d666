import { Quat, Vec3, World } from 'hookean';
import type { Scene } from './scene.ts';

/** Thickness, height and width, in m. */
export const TILE: Vec3 = new Vec3(0.0075, 0.048, 0.024);
/** m, between one turn of the spiral and the next. */
const PITCH: number = 0.07;

/** m. Where the spiral starts. */
const INNERMOST: number = 0.12;

/** m. The outer radius of a spiral of this length. */
export function spiralRadius(length: number): number {
  return Math.sqrt(INNERMOST ** 2 + (PITCH * length) / Math.PI);
}

export const dominoes: Scene<{ count: number; spacing: number; friction: number }> = {
  title: 'Dominoes',
  description: 'Tiles of 48 mm and 10 g stand in a spiral, and the innermost gets a flick.',
  defaults: { count: 120, spacing: 0.03, friction: 0.2 },
  parameters: {
    count: { label: 'tiles', unit: '', min: 10, max: 300, step: 10 },
    spacing: { label: 'spacing', unit: 'm', min: 0.02, max: 0.045, step: 0.001 },
    friction: { label: 'tile friction', unit: '', min: 0.05, max: 0.6, step: 0.05 },
  },

  build({ count, spacing, friction }, options): World {
    const world = new World(options);
    world.addBody({ type: 'static', shape: { type: 'plane' }, friction: 1 });

    let angle = 0;
    for (let i = 0; i < count; i++) {
      const radius = INNERMOST + (PITCH * angle) / (2 * Math.PI);
      const rotation = Quat.fromAxisAngle(Vec3.Y, angle);
      const position = rotation.rotate([0, TILE.y / 2, radius]);
      const tile = world.addBody({ shape: { type: 'box', size: TILE }, position, rotation, mass: 0.01, friction });
      if (i === 0) tile.applyImpulse([0.0015, 0, 0], tile.toWorld([0, TILE.y / 2, 0]));
      angle += spacing / radius;
    }
    return world;
  },
};
