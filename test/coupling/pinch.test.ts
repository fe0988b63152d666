import { Quat, World } from 'hookean';
import { test } from 'vitest';
import { box } from '../support/bodies.ts';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { g, highest, lowest, range, run, trace } from '../support/motion.ts';
import { level, topSpeed } from '../support/sheets.ts';
import { addFloor } from '../support/solids.ts';
import { LIMITED } from '../support/tags.ts';

campaign(
  [
    { mass: 50, size: 1, on: 'floor' },
    { mass: 2000, size: 3, on: 'floor' },
    { mass: 1, size: 0.3, on: 'floor' },
    { mass: 50, size: 1, on: 'table' },
  ],
  2,
)('$size m of cloth under $mass kg on a $on keeps its thickness, and is still', ({ mass, size, on }) => {
  const world = new World({ sleep: false });
  addFloor(world, { position: [0, on === 'table' ? -0.2 * size : 0, 0] });
  if (on === 'table')
    world.addBody({ shape: box(1.2 * size, 0.2 * size, 1.2 * size), mass: 100, position: [0, -0.1 * size, 0] });
  const cloth = world.addCloth({ grid: level(size, 14, [0, 0.01 * size, 0]) });
  const rotation = Quat.fromEuler(0, 0.3, 0);
  const body = world.addBody({ shape: box(0.3 * size), mass, position: [0.01 * size, 0.25 * size, 0], rotation });
  run(world, 1.5);
  const rest = body.position;
  const speeds = range(30).map(() => topSpeed(world, cloth));
  expect.soft(highest(speeds) / size, 'the cloth, in sizes a second').toBeAtMost(on === 'table' ? 1.1e-3 : 1e-3);
  expect.soft(body.position).toBeNear(2e-4 * size, rest);
  expect.soft(body.velocity).toBeNear(1e-3, [0, 0, 0]);
  expect.soft(rest.y - 0.15 * size).toBeWithin(0.15, 2 * cloth.thickness);
});

function pullTablecloth(speed: number, friction: number, seconds: number) {
  const world = new World();
  addFloor(world, { friction: 0.02 });
  const cloth = world.addCloth({ grid: level(1, 12, [0, 0.004, 0]), pins: range(12), material: 'canvas' });
  const dish = world.addBody({ shape: box(0.3, 0.05, 0.3), mass: 2, position: [0, 0.035, -0.2], friction });
  run(world, 0.5);
  const speeds = trace(world, seconds, () => {
    for (const vertex of range(12)) cloth.moveVertex(vertex, cloth.vertex(vertex).add([0, 0, -speed * world.timeStep]));
    return -dish.velocity.z;
  });
  return { dish, speeds };
}

test('a tablecloth that is pulled gently takes the dish along', () => {
  const { dish } = pullTablecloth(0.2, 0.5, 2);
  expect(dish.position.z + 0.2).toBeWithin(0.05, -0.4);
});

test.each([0.08, 0.32])(
  'one that is snatched slides under a dish of friction %s, and draws it on by Coulomb’s law',
  (friction) => {
    const { speeds } = pullTablecloth(2, friction, 0.25);
    expect((speeds[14] - speeds[5]) / (9 / 60)).toBeWithin(0.05, Math.sqrt(0.5 * friction) * g);
  },
);

test.each([
  { mass: 3, holds: true },
  { mass: 0.02, holds: false },
])('a book of $mass kg on a cloth that hangs over a slippery table’s edge holds it: $holds', ({ mass, holds }) => {
  const world = new World();
  addFloor(world, { shape: box(1), position: [-0.5, -0.5, 0], friction: 0.1 });
  const grid = { origin: [-0.3, 0.004, -0.2], u: [1, 0, 0], v: [0, 0, 0.4], columns: 21, rows: 9 } as const;
  const cloth = world.addCloth({ grid, material: 'denim', damping: 2 });
  world.addBody({ shape: box(0.15, 0.03, 0.2), mass, position: [-0.2, 0.024, 0] });
  run(world, 2);
  expect(cloth.vertex(4 * 21 + 2).distanceTo([-0.2, 0.004, 0]) < 0.005).toBe(holds);
});

test.each([10, 60])('a box of %s kg squeezes a soft cube by Hooke’s law', (mass) => {
  const world = new World();
  addFloor(world, { friction: 0 });
  const [size, young, density] = [0.3, 1e5, 200];
  world.addSoftBody({
    box: { size, cells: 4 },
    position: [0, size / 2, 0],
    material: { density, young, poisson: 0.3 },
  });
  const lid = world.addBody({
    shape: box(0.4, 0.04, 0.4),
    mass,
    position: [0, size + 0.02, 0],
    friction: 0,
    damping: 5,
  });
  world.addJoint({ type: 'slider', a: lid, axis: [0, 1, 0] });
  run(world, 1.5);
  expect(size + 0.02 - lid.position.y).toBeWithin(
    0.1,
    (mass * g) / (young * size) + (density * g * size ** 2) / (2 * young),
  );
});

test.each([0.01, 0.3])(
  'a ball of %s kg on the floor dents the jello that lands on it, and is not pushed under',
  (mass) => {
    const world = new World();
    addFloor(world);
    const ball = world.addParticle({ position: [0, 0.04, 0], radius: 0.04, mass });
    world.addSoftBody({ box: { size: 0.3, cells: 4 }, position: [0.01, 0.5, 0] });
    expect(lowest(trace(world, 1, () => ball.position.y))).toBeWithin(0.05, 0.04);
  },
);

test.each([1e-3, 1e-4])('a bead of %s kg is not pushed under the floor by 67 kg of jello', LIMITED, (mass) => {
  const world = new World();
  addFloor(world);
  world.addSoftBody({ box: { size: 0.4, cells: 4 }, position: [0, 0.26, 0] });
  const bead = world.addParticle({ position: [0.03, 0.025, 0.01], radius: 0.025, mass });
  expect(lowest(trace(world, 1.5, () => bead.position.y))).toBeWithin(0.05, 0.025);
});

test.each([0.03, 0.1])('a frictionless box of %s m glides over cells that are larger than it is', (size) => {
  const world = new World();
  const sheet = world.addCloth({ grid: level(2, 8), pins: range(64) });
  const position = [-0.6, size / 2 + sheet.thickness, 0.1] as const;
  const body = world.addBody({ shape: box(size), position, velocity: [1, 0, 0.3], friction: 0 });
  expect(highest(trace(world, 1, () => body.velocity.distanceTo([1, 0, 0.3])))).toBeAtMost(0.01);
});

campaign([0.5, 5], 2)('a plate of %s kg does not sink into the cloth on a table that can move', (mass) => {
  const world = new World({ sleep: false });
  addFloor(world, { position: [0, -0.5, 0] });
  const table = world.addBody({ shape: box(1, 0.5, 1), mass: 20, position: [0, -0.25, 0] });
  const cloth = world.addCloth({ grid: level(0.9, 20, [0, 0.004, 0]) });
  const plate = world.addBody({ shape: box(0.2, 0.02, 0.2), mass, position: [0, 0.02, 0] });
  run(world, 2);
  expect(plate.position.y - 0.01 - (table.position.y + 0.25)).toBeWithin(0.05, 2 * cloth.thickness);
});
