import { type ClothOptions, World } from 'hookean';
import { describe, test } from 'vitest';
import { cloth as benchmark, CLOTH_SECONDS } from '../../scenes/benchmark-cloths.ts';
import { type Grid, gridPositions, gridQuads, quadEdges } from '../../scenes/quads.ts';
import { edgeStretch, overallStretch } from '../../scenes/stretch.ts';
import { expect } from '../support/expect.ts';
import { g, highest, lowest, mean, range, run, trace } from '../support/motion.ts';
import {
  irregular,
  pointAt,
  triangulated,
  unindexed,
  upright,
  verticesWhere,
  worstStretch,
} from '../support/sheets.ts';

const STRIP = { density: 0.2, stretch: 200 };

/** Hangs an upright sheet by its top edge, and returns how far its hem has sunk at rest. */
function elongation(
  shape: ClothOptions,
  rest: ArrayLike<number>,
  length: number,
  material = STRIP,
  world = new World(),
): number {
  const pins = verticesWhere(rest, ({ y }) => y === 0);
  const strip = world.addCloth({ ...shape, material, pins, damping: 10 });
  run(world, 2);
  return mean(verticesWhere(rest, ({ y }) => y < -0.9999 * length).map((vertex) => -strip.vertex(vertex).y - length));
}

/** The weight below each point, integrated: ρ·g·L² / 2k, which is 4.9 mm for a metre of `STRIP`. */
function ownWeightStretch(length: number, { density, stretch } = STRIP): number {
  return (density * g * length ** 2) / (2 * stretch);
}

describe.each([16, 32, 64, 128])('a hanging strip of %d rows', (rows) => {
  const grid = upright(0.25, 1, rows / 4, rows);

  test('lengthens by ρgL²/2k', () => {
    expect(elongation({ grid }, gridPositions(grid), 1)).toBeWithin(0.05, ownWeightStretch(1));
  });

  test('lengthens as much when given as loose triangles', () => {
    const mesh = unindexed(triangulated(grid));
    expect(elongation({ mesh }, mesh.positions, 1)).toBeWithin(0.2, ownWeightStretch(1));
  });
});

test.each([
  { length: 0.1, density: 0.4, stretch: 20, columns: 3 },
  { length: 5, density: 0.45, stretch: 6000, columns: 12 },
  { length: 1, density: 0.15, stretch: 3500, columns: 2 },
])('a $length m strip of $stretch N/m lengthens by ρgL²/2k', ({ length, columns, ...material }) => {
  const grid = upright(length / 3, length, columns, 32);
  expect(elongation({ grid }, gridPositions(grid), length, material)).toBeWithin(
    0.05,
    ownWeightStretch(length, material),
  );
});

test('a strip lengthens as much when its rows run upwards and it hangs by its columns', () => {
  const grid = { ...upright(1, 1, 32, 8), origin: [0, -1, 0], u: [0, 1, 0], v: [0, 0, 0.25] } satisfies Grid;
  expect(elongation({ grid }, gridPositions(grid), 1)).toBeWithin(0.05, ownWeightStretch(1));
});

function unevenStrip(rows: number, jitter: number, world?: World): number {
  const mesh = unindexed(irregular(upright(0.25, 1, rows / 4, rows), jitter, 5));
  return elongation({ mesh }, mesh.positions, 1, STRIP, world);
}

test('a strip of slightly uneven triangles lengthens by ρgL²/2k', () => {
  expect(unevenStrip(32, 0.1)).toBeWithin(0.2, ownWeightStretch(1));
});

test.each([32, 64])('a strip of %d rows of very uneven triangles gives by under 6 mm a metre more', (rows) => {
  expect(unevenStrip(rows, 0.35)).toBeNear(0.006, ownWeightStretch(1));
});

test('with more substeps that strip too lengthens by ρgL²/2k', () => {
  expect(unevenStrip(32, 0.35, new World({ substeps: 32 }))).toBeWithin(0.2, ownWeightStretch(1));
});

test.each([0.1, 0.3])('a strip too weak for its own weight stops at its strain limit of %d', (strainLimit) => {
  const grid = upright(0.25, 1, 4, 16);
  const material = { density: 0.2, stretch: 0.05, strainLimit };
  expect(elongation({ grid }, gridPositions(grid), 1, material)).toBeWithin(0.2, strainLimit);
});

test('cotton hung by two corners hangs alike at any resolution and time step', () => {
  const hems = [16, 32, 64].flatMap((side) =>
    [30, 60, 120, 240].map((rate) => {
      const world = new World({ timeStep: 1 / rate });
      const grid = upright(1, 1, side, side);
      const sheet = world.addCloth({ grid, material: 'cotton', pins: [0, side - 1], damping: 6 });
      run(world, 2.5);
      expect.soft(worstStretch(grid, sheet.positions), `${side} a side at ${rate} Hz`).toBeAtMost(0.12);
      return mean(range(side).map((column) => pointAt(sheet.positions, side * (side - 1) + column).y));
    }),
  );
  expect(highest(hems) - lowest(hems)).toBeAtMost(0.02);
});

test('the benchmark’s cloth swings from two corners with little stretch', () => {
  const world = new World({ sleep: false });
  const sheet = world.addCloth(benchmark);
  const [rest, edges] = [gridPositions(benchmark.grid), quadEdges(gridQuads(benchmark.grid))];
  const stretch = overallStretch(trace(world, CLOTH_SECONDS, () => edgeStretch(rest, sheet.positions, edges)));
  expect.soft(stretch.mean).toBeAtMost(0.003);
  expect.soft(stretch.worst).toBeAtMost(0.3);
});
