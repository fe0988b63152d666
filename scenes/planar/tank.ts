import { World } from 'hookean/2d';
import type { Scene } from '../scene.ts';

/** m. */
const WIDTH: number = 3;
const HEIGHT: number = 1.9;
const WALL: number = 0.08;
const BLADE: number = 0.9;

export const tank: Scene<{ depth: number; speed: number; viscosity: number }, World> = {
  title: '2D tank',
  description:
    'A paddle wheel stirs the water. Drag the ball or a block to stir it yourself. Fast water is drawn white.',
  defaults: { depth: 0.7, speed: 2, viscosity: 0 },
  parameters: {
    depth: { label: 'depth', unit: 'm', min: 0.3, max: 0.9, step: 0.05 },
    speed: { label: 'wheel', unit: 'rad/s', min: 0, max: 6, step: 0.5 },
    viscosity: { label: 'viscosity', unit: 'Pa·s', min: 0, max: 100, step: 1 },
  },
  build({ depth, speed, viscosity }, options): World {
    const world = new World(options);
    world.addBody({ type: 'static', shape: { type: 'plane' } });
    for (const side of [-1, 1]) {
      const position = [(side * (WIDTH + WALL)) / 2, HEIGHT / 2];
      world.addBody({ type: 'static', shape: { type: 'box', size: [WALL, HEIGHT] }, position });
    }
    const anchor = [-0.75, depth + 0.2];
    const parts = [0, Math.PI / 2].map((angle) => ({ shape: { type: 'box', size: [BLADE, 0.06] } as const, angle }));
    const wheel = world.addBody({ shape: { type: 'compound', parts }, position: anchor });
    world.addJoint({ type: 'hinge', b: wheel, anchor, motor: { speed, maxTorque: 3000 } });
    world.addBody({ shape: { type: 'circle', radius: 0.16 }, position: [0.3, depth + 0.7], density: 700, userData: 1 });
    for (const [i, density] of [300, 600].entries()) {
      const position = [0.75 + 0.45 * i, depth + 0.3];
      world.addBody({ shape: { type: 'box', size: [0.32, 0.18] }, position, angle: 0.3, density, userData: 3 * i });
    }
    const bounds = { min: [-WIDTH / 2, 0], max: [WIDTH / 2, HEIGHT] };
    const water = world.addLiquid({ bounds, cellSize: 1 / 30, material: { viscosity } });
    water.fill({ shape: { type: 'box', size: [WIDTH, depth] }, position: [0, depth / 2] });
    return world;
  },
};
