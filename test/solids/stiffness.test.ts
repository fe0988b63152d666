import { World } from 'hookean';
import { test } from 'vitest';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { g, periodOf, run, trace, weightless } from '../support/motion.ts';
import { addFloor } from '../support/solids.ts';
import { addCube, layerAt, meanOf, reshape, solid } from './support.ts';

test.each([
  [0.5, 4, 1000, 1e5, 0.3],
  [0.5, 8, 1000, 1e5, 0.3],
  [0.5, 1, 1000, 1e5, 0.3],
  [0.5, 4, 1000, 2e5, 0.49],
  [0.02, 3, 200, 1e3, 0.45],
  [2, 5, 50, 1e5, 0],
  [0.5, 4, 1000, 1e8, 0.3],
  [1, 3, 2000, 1e8, 0.49],
])(
  'a %f m cube of %i cells, %f kg/m³, %f Pa and ν = %f sinks by ρgH²/2E, and sleeps',
  (size, cells, density, young, poisson) => {
    const world = new World();
    addFloor(world, { friction: 0 });
    const cube = addCube(world, size, cells, solid(density, young, poisson));
    const [bottom, top] = [0, size].map((y) => layerAt(cube, 'y', y));
    run(world, 10);
    const weight = density * g * size;
    expect(size - meanOf(cube, top, 'y') + meanOf(cube, bottom, 'y')).toBeWithin(0.07, (weight * size) / (2 * young));
    expect(meanOf(cube, bottom, 'y')).toBeNear(1e-4 * size, 0);
    if (cells > 1) expect(world.energy().elastic).toBeWithin(0.1, (weight ** 2 * size ** 3) / (6 * young));
    expect(cube.sleeping).toBe(true);
  },
);

// A column bulges most at its foot, which dishes its sections by ν·ρ·g·r² / 2E (Timoshenko and Goodier, Theory of Elasticity).
test.each([0, 0.15, 0.3])('with ν = %f its corners sink less than the rest of its top', (poisson) => {
  const world = new World();
  addFloor(world, { friction: 0 });
  const cube = addCube(world, 0.5, 4, solid(1000, 1e5, poisson), { damping: 5 });
  run(world, 3);
  // r² is ½ of the side's square at a corner, and ⅙ on average.
  expect(0.5 - cube.vertex(cube.vertexCount - 1).y).toBeWithin(0.04, 0.01225 * (1 - poisson / 3));
});

test.each([{ timeStep: 1 / 240 }, { timeStep: 1 / 15 }, { substeps: 4 }, { substeps: 40 }])(
  'it sinks as far with %o',
  (options) => {
    const world = new World(options);
    addFloor(world, { friction: 0 });
    const cube = addCube(world, 0.5, 4, solid(1000, 1e5, 0.45));
    const top = layerAt(cube, 'y', 0.5);
    run(world, 6);
    expect(0.5 - meanOf(cube, top, 'y')).toBeWithin(0.1, 0.01225);
  },
);

campaign(
  [
    [[10, 1, 1], 0.3, 0.05],
    [[20, 2, 2], 0.3, 0.05],
    [[20, 2, 2], 0.49, 0.1],
    [[30, 3, 3], 0, 0.03],
    [[10, 3, 2], 0.3, 0.05],
  ],
  2,
)('a cantilever of %j cells with ν = %f droops as Timoshenko says', (cells, poisson, tolerance) => {
  const [length, side, density, young] = [2, 0.2, 100, 2e7];
  const world = new World();
  const material = solid(density, young, poisson);
  const beam = world.addSoftBody({ box: { size: [length, side, side], cells }, material, damping: 40 });
  for (const vertex of layerAt(beam, 'x', -length / 2)) beam.pin(vertex);
  const tip = layerAt(beam, 'x', length / 2);
  run(world, 0.6);
  const bending = (1.5 * density * g * length ** 4) / (young * side ** 2);
  const shear = (1.2 * density * g * length ** 2 * (1 + poisson)) / young;
  expect(-meanOf(beam, tip, 'y')).toBeWithin(tolerance, bending + shear);
});

test.each([
  [1000, 1e4, 0.3],
  [300, 4e4, 0.48],
])(
  'a free rod of %f kg/m³ and %f Pa rings with the period that sound takes to run there and back',
  (density, young, poisson) => {
    const world = weightless({ timeStep: 1 / 240 });
    const material = solid(density, young, poisson);
    const rod = world.addSoftBody({ box: { size: [2, 0.1, 0.1], cells: [20, 1, 1] }, material });
    const end = layerAt(rod, 'x', 1);
    reshape(rod, ({ x, y, z }) => [x + 0.005 * Math.sin((Math.PI * x) / 2), y, z]);
    const period = 4 / Math.sqrt(young / density);
    const signal = trace(world, 4 * period, () => meanOf(rod, end, 'x') - 1);
    expect(periodOf(signal, world.timeStep)).toBeWithin(0.01, period);
  },
);

test.each([0.1, 0.3, 0.49])('a stretched bar with ν = %f narrows by that share of its strain', (poisson) => {
  const world = weightless();
  const bar = world.addSoftBody({
    box: { size: [2, 0.2, 0.2], cells: [20, 2, 2] },
    material: solid(1000, 1e6, poisson),
  });
  const [left, middle, right] = [-1, 0, 1].map((x) => layerAt(bar, 'x', x));
  const top = middle.filter((vertex) => bar.vertex(vertex).y > 0.09);
  reshape(bar, ({ x, y, z }) => [1.01 * x, y, z]);
  for (const vertex of [...left, ...right]) bar.pin(vertex);
  run(world, 1.5);
  expect(1 - meanOf(bar, top, 'y') / 0.1).toBeWithin(0.05, 0.01 * poisson);
  expect(world.energy().elastic).toBeWithin(0.05, 0.5 * 1e6 * 0.01 ** 2 * 0.08);
});

test('a material too stiff for its cells gives up Poisson’s ratio before Young’s modulus, and says so', () => {
  const world = new World();
  const rubbery = addCube(world, 0.5, 8, solid(1000, 1e8, 0.49)).material;
  expect(rubbery.young).toBe(1e8);
  expect(rubbery.poisson).toBeNear(0.095, 0.39);
  addFloor(world);
  world.softBodies[0].remove();
  const steel = addCube(world, 0.01, 2, solid(7800, 2e11, 0.3));
  run(world, 0.5);
  expect(steel.material.young).toBeAtMost(1e11);
  expect(steel.volume()).toBeWithin(1e-3, 1e-6);
});

test.each([
  [20, 2, 2],
  [10, 1, 1],
])('a cantilever of %i × %i × %i cells of 6 mm keeps its 10⁸ Pa, and droops as a beam', (...cells) => {
  const size = cells.map((count) => 0.006 * count);
  const [length, side] = size;
  const world = new World();
  const beam = world.addSoftBody({ box: { size, cells }, material: solid(1000, 1e8, 0.3), damping: 300 });
  for (const vertex of layerAt(beam, 'x', -length / 2)) beam.pin(vertex);
  const tip = layerAt(beam, 'x', length / 2);
  run(world, 0.1);
  expect(beam.material.young).toBe(1e8);
  expect(-meanOf(beam, tip, 'y')).toBeWithin(0.05, (1.5 * 1000 * g * length ** 4) / (1e8 * side ** 2));
});

test('a small block of foam gets fewer cells, and sinks as far as it should', () => {
  const [small, large] = [
    [0.12, 0.04, 0.08],
    [0.5, 0.5, 0.5],
  ].map((size) => {
    const world = new World();
    addFloor(world, { friction: 0 });
    const block = world.addSoftBody({ box: { size }, material: 'foam', position: [0, size[1] / 2, 0] });
    const [bottom, top] = [0, size[1]].map((y) => layerAt(block, 'y', y));
    world.step();
    const work = world.stats.substeps * block.vertexCount;
    run(world, 0.5);
    expect(size[1] - meanOf(block, top, 'y') + meanOf(block, bottom, 'y')).toBeWithin(
      0.1,
      (33 * g * size[1] ** 2) / 2.6e5,
    );
    return work;
  });
  expect(small / large).toBeAtMost(4);
});
