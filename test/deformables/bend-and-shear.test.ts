import { World } from 'hookean';
import { describe, test } from 'vitest';
import type { Grid } from '../../scenes/benchmark-cloths.ts';
import { expect } from '../support/expect.ts';
import { g, range, run, weightless } from '../support/motion.ts';
import { upright } from '../support/sheets.ts';

/**
 * The heavy elastica θ″ = −Γ·(1 − s)·cos θ, clamped level at s = 0 and free at s = 1, solved numerically. Γ is
 * weight·L³ / rigidity, and `slope` is the tip's drop over its reach. For small Γ it is beam theory's Γ/8.
 */
const ELASTICA = [
  { gamma: 1, slope: 0.124562 },
  { gamma: 10, slope: 1.0668 },
  { gamma: 100, slope: 5.8881 },
];

const ROWS = 32;

describe.each([
  { length: 0.1, density: 0.15, columns: 8 },
  { length: 1, density: 0.4, columns: 4 },
])('a cantilever $length m long', ({ length, density, columns }) => {
  // Two pinned rows make the clamp, and the length is what sticks out past them.
  const cell = length / (ROWS - 2);
  const swing = Math.sqrt(length / g);

  test.each(ELASTICA)('of cloth droops as the elastica does at Γ = $gamma', ({ gamma, slope }) => {
    const world = new World();
    const grid: Grid = { origin: [-cell, 0, 0], u: [0, 0, length / 4], v: [length + cell, 0, 0], columns, rows: ROWS };
    const material = { density, bend: (density * g * length ** 3) / gamma };
    const strip = world.addCloth({ grid, material, pins: range(2 * columns), damping: 2.5 / swing });
    run(world, 12 * swing);
    const tip = strip.vertex(columns * (ROWS - 0.5));
    expect(-tip.y / tip.x).toBeWithin(0.1, slope);
  });

  test.each(ELASTICA)('of rope droops as the elastica does at Γ = $gamma', ({ gamma, slope }) => {
    const world = new World();
    const rope = world.addRope({
      from: [-cell, 0, 0],
      to: [length, 0, 0],
      segments: ROWS - 1,
      mass: density * (length + cell),
      bend: (density * g * length ** 3) / gamma,
      pins: [0, 1],
      damping: 2.5 / swing,
    });
    run(world, 12 * swing);
    const tip = rope.vertex(ROWS - 1);
    expect(-tip.y / tip.x).toBeWithin(0.1, slope);
  });
});

test.each([
  { shear: 30, columns: 5, rows: 5 },
  { shear: 105, columns: 24, rows: 9 },
])('a frame skewed by γ stores ½·G·γ² a square metre in cloth of $shear N/m', ({ shear, columns, rows }) => {
  const world = weightless();
  const sheet = world.addCloth({
    grid: upright(2, 0.5, columns, rows),
    material: { shear },
    pins: range(columns * rows),
  });
  // The threads turn and keep their lengths, so only shear stores anything.
  const skew = 0.05;
  for (const vertex of range(columns * rows)) {
    const { x, y } = sheet.vertex(vertex);
    sheet.moveVertex(vertex, [x + y * Math.sin(skew), y * Math.cos(skew), 0]);
  }
  run(world, 0.1);
  expect(world.energy().elastic).toBeWithin(0.02, (shear * skew ** 2) / 2);
});

test.each([
  { shear: 30, rows: 9 },
  { shear: 100, rows: 17 },
])('a band of $shear N/m between two rails, pulled along them, sags by ρgH²/8G', ({ shear, rows }) => {
  // Between two rails the threads across cannot bend the band, and the pull is too weak to buckle it.
  const world = new World({ gravity: [g, 0, 0], sleep: false });
  const columns = 4 * rows + 1;
  const pins = range(columns).flatMap((column) => [column, column + columns * (rows - 1)]);
  const material = { density: 0.2, shear, bend: 1e-3 };
  const band = world.addCloth({ grid: upright(1, 0.25, columns, rows), material, pins, damping: 60 });
  run(world, 0.5);
  expect(band.vertex((columns * rows - 1) / 2).x - 0.5).toBeWithin(0.2, (0.2 * g * 0.25 ** 2) / (8 * shear));
});

test('a cantilever of uneven triangles, which bends at hinges, droops about as the elastica does', () => {
  const [columns, rows] = [8, 24];
  const cell = 1 / (rows - 2);
  const positions = range(columns * rows).flatMap((i) => {
    const [column, row] = [i % columns, Math.floor(i / columns)];
    const across = row > 1 && column > 0 && column < columns - 1 ? 0.3 * Math.sin(7.1 * i) : 0;
    const along = row > 1 && row < rows - 1 ? 0.3 * Math.sin(3.3 * i) : 0;
    return [1.15 * cell * (column + (row % 2) / 2 + across), 0, cell * (row - 1 + along)];
  });
  const indices = range(columns * rows).flatMap((i) => {
    if (i % columns === 0 || i < columns) return [];
    const [left, back, corner] = [i - 1, i - columns, i - columns - 1];
    return Math.floor(i / columns) % 2 ? [i, left, back, left, corner, back] : [i, left, corner, i, corner, back];
  });
  const world = new World();
  const { gamma, slope } = ELASTICA[1];
  const material = { density: 0.15, bend: (0.15 * g) / gamma };
  const strip = world.addCloth({ mesh: { positions, indices }, material, pins: range(2 * columns), damping: 3 });
  run(world, 6);
  const tip = strip.vertex(columns * rows - 4);
  expect(-tip.y / tip.z).toBeWithin(0.15, slope);
});
