import { type BodyOptions, type ShapeOptions, World } from 'hookean';
import { BoxGeometry, type BufferGeometry, DodecahedronGeometry, IcosahedronGeometry } from 'three';
import { describe, test } from 'vitest';
import { folder, load } from '../mesh/files.ts';
import { box } from '../support/bodies.ts';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { clearance } from '../support/geometry.ts';
import { g, highest, lowest, run, trace } from '../support/motion.ts';
import { largestShift, level, pointsOf, surfacePoints, topSpeed } from '../support/sheets.ts';
import { ALONG_Z, addFloor } from '../support/solids.ts';
import { LONG } from '../support/tags.ts';

/** Solids whose tops are at the origin, to suit a cloth of this size. */
const SOLIDS: Record<string, (size: number) => Partial<BodyOptions>> = {
  sphere: (size) => ({ shape: { type: 'sphere', radius: 0.25 * size }, position: [0, -0.25 * size, 0] }),
  box: (size) => ({ shape: { type: 'box', size: [0.45 * size, size, 0.45 * size] }, position: [0, -size / 2, 0] }),
  capsule: (size) => ({
    shape: { type: 'capsule', radius: 0.1 * size, height: 0.6 * size },
    position: [0, -0.1 * size, 0],
    rotation: ALONG_Z,
  }),
  cylinder: (size) => ({ shape: { type: 'cylinder', radius: 0.25 * size, height: size }, position: [0, -size / 2, 0] }),
  hull: (size) => ({
    shape: { type: 'hull', points: new DodecahedronGeometry(0.27 * size).attributes.position.array },
    position: [0, -0.26 * size, 0],
  }),
  compound: (size) => ({
    shape: {
      type: 'compound',
      parts: [-0.1, 0.1].map((z) => ({ shape: { type: 'sphere', radius: 0.15 * size }, position: [0, 0, z * size] })),
    },
    position: [0, -0.15 * size, 0],
  }),
  'mesh of a ball': (size) => ({
    shape: meshOf(new IcosahedronGeometry(0.25 * size, 3)),
    position: [0, -0.25 * size, 0],
  }),
  'mesh of a box': (size) => ({
    shape: meshOf(new BoxGeometry(0.45 * size, size, 0.45 * size, 2, 1, 3)),
    position: [0, -size / 2, 0],
  }),
};

function meshOf(geometry: BufferGeometry): ShapeOptions {
  return { type: 'mesh', positions: geometry.attributes.position.array, indices: geometry.index?.array };
}

describe.each(Object.keys(SOLIDS))('over a %s', (name) => {
  function drape(
    size: number,
    side: number,
    options: { friction?: number; damping?: number; material?: 'silk' | 'denim' },
    offset = 0.04,
  ) {
    const world = new World();
    const cloth = world.addCloth({ grid: level(size, side, [offset * size, 0.05 * size, 0.01 * size]), ...options });
    return { world, cloth, solid: addFloor(world, SOLIDS[name](size)) };
  }

  campaign(
    [
      { size: 3, side: 12, material: 'denim' },
      { size: 1, side: 32, material: undefined },
      { size: 0.3, side: 20, material: 'silk' },
    ],
    3,
  )(
    '$size m of cloth, $side a side, comes to rest off centre, and nothing shows through',
    ({ size, side, material }) => {
      const { world, cloth, solid } = drape(size, side, { material, damping: 2 / Math.sqrt(size) });
      run(world, 12 * Math.sqrt(size));
      const settled = cloth.positions.slice();
      run(world, 1);
      const gaps = surfacePoints(cloth).map((point) => clearance(solid, point) / size);
      expect.soft(lowest(gaps), 'the least gap, in sizes').toBeAtLeast(0);
      expect.soft(lowest(gaps), 'the least gap, in sizes').toBeAtMost(0.01);
      expect.soft(topSpeed(world, cloth) / size, 'sizes a second').toBeAtMost(0.01);
      expect.soft(largestShift(settled, cloth.positions) / size, 'creep in a second, in sizes').toBeAtMost(0.002);
    },
  );

  test('cloth with no damping stays on, and never gains energy', LONG, () => {
    const { world, cloth, solid } = drape(1, 20, {});
    const start = world.energy().total;
    const gains = trace(world, 6, () => (world.energy().total - start) / (cloth.mass * g));
    expect.soft(highest(gains), 'the gain, as a height in m').toBeAtMost(0.001);
    expect.soft(lowest(surfacePoints(cloth).map((point) => clearance(solid, point)))).toBeNear(0.005, 0.005);
  });

  test('friction holds a cloth that slides off without it', LONG, () => {
    // Cells ratchet over a sharp edge as a chain's links do, so on the box it takes more of a pull to start them.
    const [held, slippery] = [2, 0].map((friction) => {
      const { world, cloth } = drape(1, 20, { friction, damping: 2 }, /box|cylinder|hull/.test(name) ? 0.13 : 0.04);
      run(world, 6);
      return cloth.center.y;
    });
    expect.soft(held).toBeAtLeast(-0.5);
    expect.soft(slippery).toBeAtMost(-3);
  });
});

test('cloth caught on a bar narrower than its cells is not cut through', () => {
  const world = new World();
  const bar = addFloor(world, { shape: { type: 'capsule', radius: 0.02, height: 2 }, rotation: ALONG_Z });
  const cloth = world.addCloth({ grid: level(1, 10, [0, 0.1, 0]), damping: 2 });
  run(world, 5);
  expect(cloth.center.y).toBeAtLeast(-0.5);
  expect(lowest(surfacePoints(cloth).map((point) => clearance(bar, point)))).toBeAtLeast(0);
});

const HILLS: ShapeOptions = {
  type: 'heightfield',
  heights: Array.from(
    { length: 15 * 15 },
    (_, i) => 0.06 * Math.sin(1.3 * (i % 15)) * Math.cos(0.9 * Math.floor(i / 15)),
  ),
  columns: 15,
  rows: 15,
  size: [2, 2],
};

test.each([0, 8])('cloth and rope thrown at %d m/s onto a heightfield lie on it', LONG, (speed) => {
  const world = new World();
  const ground = addFloor(world, { shape: HILLS });
  const cloth = world.addCloth({ grid: level(0.8, 16, [0, 0.3, 0]), velocity: [0, -speed, 0], damping: 2 });
  const rope = world.addRope({ from: [-0.5, 0.3, 0.7], to: [0.5, 0.3, 0.6], velocity: [0, -speed, 0], damping: 2 });
  run(world, 6);
  for (const points of [surfacePoints(cloth), pointsOf(rope.positions)]) {
    expect.soft(lowest(points.map((point) => clearance(ground, point)))).toBeNear(0.006, 0.006);
  }
  expect.soft(topSpeed(world, cloth)).toBeAtMost(0.01);
  expect.soft(topSpeed(world, rope)).toBeAtMost(0.01);
});

test.each(Object.keys(SOLIDS))('a loaded rope hangs over a %s', LONG, (name) => {
  const world = new World();
  const solid = addFloor(world, SOLIDS[name](1));
  const rope = world.addRope({ from: [-0.7, 0.02, 0], to: [0.7, 0.02, 0], segments: 40, damping: 2 });
  for (const end of [0, 40]) rope.attach(end, world.addParticle({ position: rope.vertex(end), mass: 0.5, damping: 4 }));
  run(world, 3);
  expect.soft(lowest(pointsOf(rope.positions).map((point) => clearance(solid, point)))).toBeNear(0.006, 0.006);
  expect.soft(rope.center.y).toBeAtLeast(-0.5);
});

test.skipIf(!folder)(
  'cloth comes to rest on a model of a cow, and neither its horns nor its ears show through',
  LONG,
  () => {
    const world = new World();
    const cow = addFloor(world, { shape: { type: 'mesh', positions: load('spot_triangulated.obj') } });
    const cloth = world.addCloth({ grid: level(1.8, 24, [0, 1.01, 0]), damping: 2 });
    run(world, 10);
    const points = surfacePoints(cloth).filter((_, i) => i % 3 === 0);
    expect.soft(lowest(points.map((point) => clearance(cow, point)))).toBeNear(0.005, 0.005);
    expect.soft(topSpeed(world, cloth)).toBeAtMost(0.018);
    expect.soft(cloth.center.y).toBeAtLeast(0);
  },
);

test.each([
  { table: 0.8, side: 16, material: 'cotton' },
  { table: 0.3, side: 12, material: 'silk' },
  { table: 1.5, side: 13, material: 'canvas' },
] as const)(
  'the overhang of undamped $material on a table of $table m comes to rest',
  LONG,
  ({ table, side, material }) => {
    const world = new World();
    addFloor(world, { shape: box(table, 0.1, table), position: [0, -0.05, 0] });
    const cloth = world.addCloth({ grid: level(1.6 * table, side, [0.01, 0.02, 0]), material });
    while (!cloth.sleeping && world.time < 20) world.step();
    expect(cloth.sleeping).toBe(true);
  },
);
