import { type ShapeOptions, Vec2, World } from 'hookean/2d';
import type { Scene } from '../scene.ts';

/** m. */
export const BRICK: number = 0.4;
const STONES = 13;

function addPyramid(world: World, x: number, rows: number): void {
  const shape: ShapeOptions = { type: 'box', size: [BRICK, BRICK] };
  for (let row = 0; row < rows; row++) {
    for (let i = 0; i < rows - row; i++) {
      world.addBody({
        shape,
        position: [x + 1.05 * BRICK * (i - (rows - row - 1) / 2), BRICK * (row + 0.5)],
        userData: row,
      });
    }
  }
}

/** Wedges with no mortar. A half circle stands only if it is thicker than about a ninth of its radius. */
function addArch(world: World, x: number): void {
  for (let i = 0; i < STONES; i++) {
    const [from, to] = [i, i + 1].map((joint) => Vec2.fromAngle((Math.PI * joint) / STONES));
    const points = [from.multiply(1.6), from.multiply(2.15), to.multiply(2.15), to.multiply(1.6)];
    world.addBody({ shape: { type: 'polygon', points }, position: [x, 0], friction: 0.8, userData: i });
  }
}

/** Storeys of two posts and a lintel, with something round or hollow in each. */
function addTower(world: World, x: number, storeys: number): void {
  const post: ShapeOptions = { type: 'box', size: [0.2, 0.9] };
  const lintel: ShapeOptions = { type: 'box', size: [1.7, 0.2] };
  const ornaments: ShapeOptions[] = [
    { type: 'circle', radius: 0.25 },
    {
      type: 'polygon',
      points: [-0.35, -0.25, 0.35, -0.25, 0.35, 0.3, 0.2, 0.3, 0.2, -0.1, -0.2, -0.1, -0.2, 0.3, -0.35, 0.3],
    },
    { type: 'capsule', radius: 0.25, height: 0.3 },
  ];
  for (let storey = 0; storey < storeys; storey++) {
    const y = 1.1 * storey;
    const shape = ornaments[storey % ornaments.length];
    for (const side of [-0.65, 0.65]) world.addBody({ shape: post, position: [x + side, y + 0.45], userData: storey });
    world.addBody({ shape: lintel, position: [x, y + 1], userData: storey });
    world.addBody({
      shape,
      position: [x, y + 0.25],
      angle: shape.type === 'capsule' ? Math.PI / 2 : 0,
      density: 300,
      userData: storey + 2,
    });
  }
}

export const planarStacks: Scene<{ rows: number; ballMass: number }, World> = {
  title: '2D stacks',
  description:
    'A tower, a pyramid and an arch stand by friction alone, until the ball comes off its chain ramp. Drag anything.',
  defaults: { rows: 14, ballMass: 4000 },
  parameters: {
    rows: { label: 'rows', unit: '', min: 2, max: 16, step: 1 },
    ballMass: { label: 'ball', unit: 'kg', min: 100, max: 20000, step: 100 },
  },

  build({ rows, ballMass }, options): World {
    const world = new World(options);
    world.addBody({ type: 'static', shape: { type: 'plane' } });
    // A shelf that barely slopes, so that there is time to see the stacks stand, and then a ski jump.
    const jump = Array.from({ length: 33 }, (_, i) => Vec2.fromAngle(3.35 + (1.85 * i) / 32, 3.4).add([-7.6, 4.4]));
    const lip = Array.from({ length: 12 }, (_, i) => Vec2.fromAngle(1.5 - (1.29 * i) / 11, 0.6).add([-12.15, 6.6]));
    world.addBody({ type: 'static', shape: { type: 'chain', points: [[-13.4, 7.29], ...lip, ...jump] }, friction: 1 });
    world.addBody({
      shape: { type: 'circle', radius: 0.5 },
      position: [-12.9, 7.76],
      mass: ballMass,
      friction: 1,
      rollingFriction: 0.01,
    });
    addTower(world, -2.6, 6);
    addPyramid(world, 2.6, rows);
    addArch(world, 8.8);
    return world;
  },
};
