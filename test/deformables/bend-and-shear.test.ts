import fc from 'fast-check';
import { World } from 'hookean';
import { describe, test } from 'vitest';
import type { Grid } from '../../scenes/quads.ts';
import { vertexDistance } from '../../scenes/stretch.ts';
import { randomFrom } from '../mesh/support.ts';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { g, range, run, weightless } from '../support/motion.ts';
import { ELASTICA, type IndexedMesh, irregular, level, pointsOf, upright } from '../support/sheets.ts';
import { LONG_AND_LIMITED } from '../support/tags.ts';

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

/** A strip along z of uneven triangles, in cells `aspect` times as wide as long. Its first two rows are even. */
function unevenStrip(length: number, rows: number, columns: number, aspect: number, isStaggered: boolean): IndexedMesh {
  const random = randomFrom(rows);
  const cell = length / (rows - 2);
  const positions = range(columns * rows).flatMap((i) => {
    const [column, row] = [i % columns, Math.floor(i / columns)];
    const across = row > 1 && column > 0 && column < columns - 1 ? 0.6 * random() - 0.3 : 0;
    const along = row > 1 && row < rows - 1 ? 0.6 * random() - 0.3 : 0;
    return [aspect * cell * (column + (isStaggered ? (row % 2) / 2 : 0) + across), 0, cell * (row - 1 + along)];
  });
  const indices = range(columns * rows).flatMap((i) => {
    if (i % columns === 0 || i < columns) return [];
    const [left, back, corner] = [i - 1, i - columns, i - columns - 1];
    const leans = isStaggered
      ? Math.floor(i / columns) % 2
      : vertexDistance(positions, left, back) < vertexDistance(positions, i, corner);
    return leans ? [i, left, back, left, corner, back] : [i, left, corner, i, corner, back];
  });
  return { positions, indices };
}

describe.each([
  { length: 1, rows: 16, aspect: 1.15, isStaggered: true },
  { length: 0.1, rows: 16, aspect: 2.5, isStaggered: false },
  { length: 3, rows: 32, aspect: 1, isStaggered: false },
  { length: 0.1, rows: 64, aspect: 1.15, isStaggered: true },
  { length: 0.5, rows: 64, aspect: 1, isStaggered: false },
])('a cantilever of uneven triangles, $length m in $rows rows', ({ length, rows, aspect, isStaggered }) => {
  campaign(ELASTICA, 3)('droops as the elastica does at Γ = $gamma', ({ gamma, slope }) => {
    const world = new World();
    const swing = Math.sqrt(length / g);
    const strip = world.addCloth({
      mesh: unevenStrip(length, rows, 6, aspect, isStaggered),
      material: { density: 0.2, bend: (0.2 * g * length ** 3) / gamma },
      pins: range(12),
      damping: 2.5 / swing,
    });
    run(world, 10 * swing);
    const tip = strip.vertex(6 * rows - 3);
    expect(-tip.y / tip.z).toBeWithin(0.1, slope);
  });
});

test('a stiff cantilever of triangles follows changes of its substep and its clamp, and stores beam theory’s energy', () => {
  const world = new World({ substeps: 32 });
  const bend = 0.2 * g;
  const mesh = unevenStrip(1, 22, 6, 1.15, true);
  const strip = world.addCloth({ mesh, material: { density: 0.2, bend }, pins: range(132), damping: 10 });
  world.step();
  for (const vertex of range(120)) strip.unpin(12 + vertex);
  for (const substeps of [7, 40, 12, 9]) {
    world.substeps = substeps;
    run(world, 0.5);
  }
  expect(-strip.vertex(129).y).toBeWithin(0.1, 1 / 8);
  expect(world.energy().elastic).toBeWithin(0.1, (5 * 1.15 * 0.05 * (0.2 * g) ** 2) / (40 * bend));
});

test.each([1e-6, 0.02])('a flat mesh of %f N·m rolled to a radius R stores bend / 2R² a square metre', (bend) => {
  const world = weightless();
  const mesh = irregular(level(1, 24), 0.3, 5);
  const sheet = world.addCloth({ mesh, material: { bend, stretch: 1000 * bend } });
  const radius = 4;
  for (const [vertex, { x, z }] of pointsOf(mesh.positions).entries()) {
    sheet.moveVertex(vertex, [radius * Math.sin(x / radius), radius * (1 - Math.cos(x / radius)), z]);
  }
  expect(world.energy().elastic).toBeWithin(0.1, bend / (2 * radius ** 2));
});

test('a curved shell of any stiffness keeps its shape and its momentum in flight', LONG_AND_LIMITED, () => {
  const property = fc.property(fc.nat(), fc.integer({ min: -3, max: 8 }), (seed, power) => {
    const { positions, indices } = irregular(level(0.5, 8), 0.35, seed);
    const dome = pointsOf(positions).flatMap(({ x, z }) => [x, -2 * x * x - z * z, z]);
    const world = weightless();
    const launch = { velocity: [1, 0, 0], angularVelocity: [0.3, 0.5, 0.2] } as const;
    const shell = world.addCloth({ mesh: { positions: dome, indices }, material: { bend: 10 ** power }, ...launch });
    const [momentum, energy] = [world.momentum(), world.energy().total];
    run(world, 1);
    expect(shell.vertex(0).distanceTo(shell.vertex(63))).toBeWithin(0.01, vertexDistance(dome, 0, 63));
    expect(world.momentum()).toBeWithin(1e-3, momentum);
    // From about 10 N·m it can vibrate, by as much as the energy limiter allows.
    expect(world.energy().total).toBeWithin(power < 1 ? 0.005 : 0.035, energy);
  });
  fc.assert(property, { seed: 4, numRuns: 20 });
});
