import { buoyancy, drag, Quat, World, wind } from 'hookean';
import { test } from 'vitest';
import { flat, sheet, sphere } from '../mesh/support.ts';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { g, rootOf, run, weightless } from '../support/motion.ts';
import { addCube, solid } from './support.ts';

test.each([
  [500, 1000, 4],
  [500, 1000, 1],
  [200, 1000, 3],
  [900, 1200, 2],
  [33, 1000, 2],
])('a slab of %f kg/m³ in a liquid of %f floats with their ratio under, at %i cells', (density, liquid, cells) => {
  const world = new World();
  world.addForce(buoyancy({ level: 3, density: liquid, drag: 4 }));
  const box = { size: [1, 0.3, 1], cells };
  const slab = world.addSoftBody({ box, position: [0, 3.2, 0], material: solid(density, 3e5, 0.3) });
  run(world, 5);
  expect((3.15 - slab.center.y) / 0.3).toBeWithin(0.02, density / liquid);
});

campaign([500, 250], 2)('a ball of %f kg/m³ floats on a cap of its own weight', (density) => {
  const world = new World();
  world.addForce(buoyancy({ drag: 4 }));
  const mesh = flat(sheet(32, 16, sphere));
  const ball = world.addSoftBody({ mesh, resolution: 6, material: solid(density, 1e6, 0.3) });
  run(world, 5);
  const depth = rootOf((cap) => (cap * cap * (3 - cap)) / 4 - density / 1000, 0, 2);
  expect(1 - ball.center.y).toBeWithin(0.02, depth);
});

test('a plank that is put in on edge rights itself', () => {
  const world = new World();
  world.addForce(buoyancy());
  const plank = world.addSoftBody({
    box: { size: [0.6, 0.1, 1], cells: [4, 1, 5] },
    rotation: Quat.fromAxisAngle([0, 0, 1], 1.4),
    material: solid(500, 1e6, 0.3),
  });
  run(world, 8);
  expect(plank.vertex(0).y - plank.vertex(4).y).toBeNear(0.005, 0);
});

test('a heavy one sinks at the speed at which the drag carries the rest of its weight', () => {
  const world = new World();
  world.addForce(buoyancy({ level: 10, drag: 5 }));
  const cube = addCube(world, 0.3, 2, solid(1500, 1e5, 0.4));
  run(world, 3);
  expect(world.momentum().y / cube.mass).toBeWithin(0.01, (-0.5 * g) / 5);
});

test('foam falls through air at the terminal speed of a cube, and a wind carries it off', () => {
  const world = new World();
  const air = world.addForce(wind());
  const cube = addCube(world, 0.2, 2, solid(10, 1e4, 0.3));
  run(world, 2);
  expect(-world.momentum().y / cube.mass).toBeWithin(0.03, Math.sqrt((2 * 10 * 0.2 * g) / (1.225 * 1.05)));
  world.gravity = [0, 0, 0];
  air.velocity = [40, 0, 0];
  run(world, 3);
  expect(world.momentum().x / cube.mass).toBeWithin(0.05, 40);
});

test('a force can be given to one soft body alone', () => {
  const world = weightless();
  const [slowed, free] = [0, 5].map((z) =>
    addCube(world, 0.1, 1, solid(1000, 1e4, 0.3), { position: [0, 0, z], velocity: [1, 0, 0] }),
  );
  world.addForce(drag({ linear: 1 }), { on: [slowed] });
  world.addForce(buoyancy({ level: 1, drag: 1 }), { on: [slowed] });
  run(world, 1);
  expect(slowed.center.x).toBeWithin(0.01, (1 - Math.exp(-2)) / 2);
  expect(free.center.x).toBeWithin(1e-4, 1);
});
