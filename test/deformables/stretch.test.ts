import { type ClothOptions, World } from 'hookean';
import { describe, test } from 'vitest';
import { cloth as benchmark, CLOTH_SECONDS } from '../../scenes/benchmark-cloths.ts';
import { type Grid, gridPositions, gridQuads, quadEdges } from '../../scenes/quads.ts';
import { edgeStretch, overallStretch } from '../../scenes/stretch.ts';
import { campaign } from '../support/campaign.ts';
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
import { LONG } from '../support/tags.ts';

const STRIP = { density: 0.2, stretch: 200 };

/** Hangs an upright sheet by its top edge, and returns how far its hem has sunk at rest. */
function elongation(shape: ClothOptions, rest: ArrayLike<number>, length: number, material = STRIP): number {
  const world = new World();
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

  test('lengthens by ρgL²/2k', LONG, () => {
    expect(elongation({ grid }, gridPositions(grid), 1)).toBeWithin(0.05, ownWeightStretch(1));
  });

  test('lengthens as much when given as loose triangles', LONG, () => {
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

campaign(
  [
    { rows: 32, jitter: 0.1, stretch: 200 },
    { rows: 16, jitter: 0.35, stretch: 200 },
    { rows: 64, jitter: 0.35, stretch: 200 },
    { rows: 48, jitter: 0.3, stretch: 50 },
    { rows: 32, jitter: 0.4, stretch: 3000 },
  ],
  3,
)('$rows rows of triangles of $stretch N/m, uneven by $jitter, lengthen by ρgL²/2k', ({ rows, jitter, stretch }) => {
  const material = { density: 0.2, stretch };
  const sideways = { origin: [0, 0, 0], u: [0, -1, 0], v: [0, 0, 0.25], columns: rows, rows: rows / 4 } satisfies Grid;
  for (const grid of [upright(0.25, 1, rows / 4, rows), sideways]) {
    const mesh = unindexed(irregular(grid, jitter, 5));
    expect(elongation({ mesh }, mesh.positions, 1, material)).toBeWithin(0.2, ownWeightStretch(1, material));
  }
});

test.each([
  { width: 2, length: 1, jitter: 0.35, stretch: 200, seed: 1 },
  { width: 3, length: 3, jitter: 0.25, stretch: 3000, seed: 2 },
  { width: 4, length: 0.5, jitter: 0.3, stretch: 40, seed: 3 },
  { width: 6, length: 1, jitter: 0.15, stretch: 100, seed: 4 },
])(
  'uneven triangles $width times as wide as they are tall lengthen by ρgL²/2k',
  ({ width, length, jitter, stretch, seed }) => {
    const material = { density: 0.2, stretch };
    const mesh = unindexed(irregular(upright((7 * width * length) / 31, length, 8, 32), jitter, seed));
    expect(elongation({ mesh }, mesh.positions, length, material)).toBeWithin(0.2, ownWeightStretch(length, material));
  },
);

test.each([
  { width: 1, stretch: 200 },
  { width: 1, stretch: 1000 },
  { width: 4, stretch: 200 },
  { width: 6, stretch: 40 },
])(
  'staggered rows of triangles of $stretch N/m, $width times as wide as tall, lengthen by ρgL²/2k',
  ({ width, stretch }) => {
    const material = { density: 0.2, stretch };
    const [columns, rows] = [12, 32];
    const grid = upright((width * (columns - 1)) / (rows - 1), 1, columns, rows);
    const positions = [...gridPositions(grid)];
    const quads = gridQuads(grid);
    const isShifted = (vertex: number) => Math.floor(vertex / columns) % 2 === 1;
    for (const vertex of range(columns * rows).filter(isShifted)) positions[3 * vertex] += (0.5 * width) / (rows - 1);
    const indices = range(quads.length / 4).flatMap((quad) => {
      const [a, b, c, d] = quads.subarray(4 * quad);
      return isShifted(a) ? [a, b, c, a, c, d] : [a, b, d, b, c, d];
    });
    const stretched = elongation({ mesh: { positions, indices } }, positions, 1, material);
    expect(stretched).toBeWithin(0.2, ownWeightStretch(1, material));
  },
);

test.each([0.1, 0.3])('a strip too weak for its own weight stops at its strain limit of %d', (strainLimit) => {
  const grid = upright(0.25, 1, 4, 16);
  const material = { density: 0.2, stretch: 0.05, strainLimit };
  expect(elongation({ grid }, gridPositions(grid), 1, material)).toBeWithin(0.2, strainLimit);
});

test('cotton hung by two corners hangs alike at any resolution and time step', LONG, () => {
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
