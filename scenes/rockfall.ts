import { Quat, type ShapeOptions, Vec3, World } from 'hookean';
import { randomSource } from './random.ts';
import type { Scene } from './scene.ts';

/** m. */
export const LENGTH: number = 24;
export const WIDTH: number = 14;
/** Heights along x and along z. */
const COLUMNS: number = 73;
const ROWS: number = 43;
/** How many different rocks there are. */
const KINDS: number = 12;

/** A bumpy gully that falls along x at `slope` degrees, levels out and rises to a bank. */
export function terrainHeight(x: number, z: number, slope: number): number {
  const ramp = (run: number): number => Math.log1p(Math.exp(run));
  const bumps = 0.16 * Math.sin(1.3 * x + Math.sin(z)) * Math.sin(1.5 * z + 1) + 0.05 * Math.sin(3.1 * x - 2.3 * z);
  return 0.3 + Math.tan((slope * Math.PI) / 180) * (ramp(-x) + 1.2 * ramp(x - 8)) + 0.05 * z * z + bumps;
}

/** The hull of points that are spread round an ellipsoid on a Fibonacci spiral, and jittered. */
function rockShape(corners: number, random: () => number): ShapeOptions {
  const radius = 0.25 + 0.25 * random();
  const points = Array.from({ length: corners }, (_, i): Vec3 => {
    const y = 1 - (2 * i + 1) / corners;
    const { x, z } = new Vec3(Math.sqrt(1 - y * y), 0, 0).rotate(Vec3.Y, 2.4 * i + 0.5 * random());
    return new Vec3(x, 0.75 * y, 0.85 * z).multiply(radius * (0.85 + 0.15 * random()));
  });
  return { type: 'hull', points };
}

export const rockfall: Scene<{ count: number; corners: number; slope: number; friction: number }> = {
  title: 'Rockfall',
  description: 'Convex hulls tumble down a gully in a heightfield. Round rocks roll far, and angular ones stop sooner.',
  defaults: { count: 80, corners: 16, slope: 34, friction: 0.6 },
  parameters: {
    count: { label: 'rocks', unit: '', min: 20, max: 150, step: 10 },
    corners: { label: 'corners a rock', unit: '', min: 8, max: 40, step: 1 },
    slope: { label: 'slope', unit: '°', min: 28, max: 40, step: 1 },
    friction: { label: 'friction', unit: '', min: 0.3, max: 0.8, step: 0.05 },
  },

  build({ count, corners, slope, friction }, options): World {
    const world = new World(options);
    world.addBody({ type: 'static', shape: { type: 'plane' } });
    const heights = Array.from({ length: COLUMNS * ROWS }, (_, i): number => {
      const [column, row] = [i % COLUMNS, Math.floor(i / COLUMNS)];
      return terrainHeight(LENGTH * (column / (COLUMNS - 1) - 0.5), WIDTH * (row / (ROWS - 1) - 0.5), slope);
    });
    const ground: ShapeOptions = { type: 'heightfield', heights, columns: COLUMNS, rows: ROWS, size: [LENGTH, WIDTH] };
    world.addBody({ type: 'static', shape: ground, friction });

    const random = randomSource(31_337);
    const kinds = Array.from({ length: KINDS }, () => rockShape(corners, random));
    for (let i = 0; i < count; i++) {
      // Layers of 10 across by 5 down the slope.
      const [x, z] = [-11 + (Math.floor(i / 10) % 5), (i % 10) - 4.5];
      // A body's own `shape` is already prepared, so its copies share it.
      kinds[i % KINDS] = world.addBody({
        shape: kinds[i % KINDS],
        position: [x, terrainHeight(x, z, slope) + 1 + Math.floor(i / 50), z],
        rotation: Quat.fromEuler(i, 2 * i, 3 * i),
        velocity: [2, 0, 0],
        density: 2600,
        friction,
        restitution: 0.2,
      }).shape;
    }
    return world;
  },
};
