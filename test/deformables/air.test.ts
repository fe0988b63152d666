import { World, wind } from 'hookean';
import { test } from 'vitest';
import { expect } from '../support/expect.ts';
import { g, highest, mean, range, run, trace, weightless } from '../support/motion.ts';
import { centerVelocity, level, pointsOf, upright, worstStretch } from '../support/sheets.ts';

/** Of a square plate face on (Hoerner, Fluid-Dynamic Drag). */
const PLATE_DRAG = 1.17;

test.each([
  { size: 1, side: 16, density: 0.15, air: 1.225 },
  { size: 0.2, side: 8, density: 0.05, air: 1.225 },
  { size: 3, side: 24, density: 0.45, air: 0.4 },
])('$size m of $density kg/m² falls flat at the speed that the drag equation gives', ({ size, side, density, air }) => {
  const world = new World();
  const sheet = world.addCloth({ grid: level(size, side), material: { density } });
  world.addForce(wind({ density: air }));
  for (const seconds of [1.5, 3.5]) {
    run(world, seconds);
    const terminal = Math.sqrt((2 * density * g) / (air * PLATE_DRAG));
    expect.soft(-centerVelocity(world, sheet).y, `at ${world.time.toFixed(1)} s`).toBeWithin(0.1, terminal);
  }
});

test.each([
  { material: 'silk', width: 1.5, columns: 24, rows: 16, velocity: [10, 0, 0] },
  { material: 'cotton', width: 1.5, columns: 24, rows: 16, velocity: [8, 0, 6] },
  { material: 'cotton', width: 0.45, columns: 15, rows: 10, velocity: [10, 0, 0] },
] as const)(
  'a $width m $material flag in a steady $velocity wind flutters, bounded',
  ({ material, width, columns, rows, velocity }) => {
    const world = new World();
    const grid = upright(width, width / 1.5, columns, rows);
    const flag = world.addCloth({ grid, material, pins: range(rows).map((row) => row * columns) });
    world.addForce(wind({ velocity }));
    run(world, 5);
    const fly = trace(world, 3, () => flag.vertex(columns * (rows / 2) - 1).divide(width));
    const across = fly.map(({ x, z }) => (z * velocity[0] - x * velocity[2]) / 10);
    const middle = mean(across);
    const crossings = across.filter((value, i) => across[i - 1] < middle && value >= middle).length;
    expect.soft(Math.sqrt(mean(across.map((value) => (value - middle) ** 2))), 'its sway, in widths').toBeAtLeast(0.01);
    expect.soft(crossings, 'flaps in 3 s').toBeAtLeast(3);
    expect.soft(mean(fly.map((point) => point.dot(velocity) / 10)), 'its reach, in widths').toBeAtLeast(0.5);
    expect.soft(worstStretch(grid, flag.positions)).toBeAtMost(0.12);
    expect.soft(world.energy().kinetic / (0.5 * flag.mass * 10 ** 2)).toBeAtMost(1);
  },
);

test('a gale neither tears silk from its pins nor makes it explode', () => {
  const world = new World();
  const flag = world.addCloth({ grid: upright(1, 1, 16, 16), material: 'silk', pins: [0, 240] });
  world.addForce(wind({ velocity: [60, 0, 10], turbulence: 0.5 }));
  expect(highest(trace(world, 3, () => highest(pointsOf(flag.positions).map((point) => point.length()))))).toBeAtMost(
    2,
  );
});

test('a loose sheet face on to the wind gains on it as 1/t', () => {
  const world = weightless();
  const sheet = world.addCloth({ grid: upright(1, 1, 8, 8), material: { density: 2 } });
  world.addForce(wind({ velocity: [0, 0, 5] }));
  run(world, 0.5);
  const rate = (0.5 * 1.225 * PLATE_DRAG) / 2;
  expect(world.momentum().divide(sheet.mass)).toBeWithin(0.02, [0, 0, 5 - 5 / (1 + rate * 5 * 0.5)]);
});

test.each([1, -1])('a sheet tilted into the wind is pushed along its normal, up or down with the tilt: %d', (tilt) => {
  const world = weightless();
  world.addCloth({ grid: { ...level(1, 8), u: [0.8, -0.6 * tilt, 0] }, material: { density: 2 } });
  world.addForce(wind({ velocity: [5, 0, 0] }));
  world.step();
  expect(world.momentum().normalize()).toBeNear(0.05, [0.6, 0.8 * tilt, 0]);
});
