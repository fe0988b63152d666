import { type BodyOptions, World } from 'hookean';
import { describe, test } from 'vitest';
import { expect } from '../support/expect.ts';
import { g, highest, lowest, run, trace } from '../support/motion.ts';
import { largestShift, level, surfacePoints, topSpeed } from '../support/sheets.ts';
import { ALONG_Z, addFloor, clearance } from '../support/solids.ts';

/** Solids whose tops are at the origin, to suit a cloth of this size. */
const SOLIDS: Record<string, (size: number) => Partial<BodyOptions>> = {
  sphere: (size) => ({ shape: { type: 'sphere', radius: 0.25 * size }, position: [0, -0.25 * size, 0] }),
  box: (size) => ({ shape: { type: 'box', size: [0.45 * size, size, 0.45 * size] }, position: [0, -size / 2, 0] }),
  capsule: (size) => ({
    shape: { type: 'capsule', radius: 0.1 * size, height: 0.6 * size },
    position: [0, -0.1 * size, 0],
    rotation: ALONG_Z,
  }),
};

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

  test.each([
    { size: 1, side: 32, material: undefined },
    { size: 0.3, side: 20, material: 'silk' },
    { size: 3, side: 12, material: 'denim' },
  ] as const)(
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

  test('cloth with no damping stays on, and never gains energy', () => {
    const { world, cloth, solid } = drape(1, 20, {});
    const start = world.energy().total;
    const gains = trace(world, 6, () => (world.energy().total - start) / (cloth.mass * g));
    expect.soft(highest(gains), 'the gain, as a height in m').toBeAtMost(0.001);
    expect.soft(lowest(surfacePoints(cloth).map((point) => clearance(solid, point)))).toBeNear(0.005, 0.005);
  });

  test('friction holds a cloth that slides off without it', () => {
    // Cells ratchet over a sharp edge as a chain's links do, so on the box it takes more of a pull to start them.
    const [held, slippery] = [2, 0].map((friction) => {
      const { world, cloth } = drape(1, 20, { friction, damping: 2 }, name === 'box' ? 0.13 : 0.04);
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
