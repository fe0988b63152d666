import { World } from 'hookean';
import { World as World2 } from 'hookean/2d';
import { test } from 'vitest';
import { expect } from '../support/expect.ts';
import { g, highest, run, trace, weightless } from '../support/motion.ts';
import { addFloor } from '../support/solids.ts';
import { addCube } from './support.ts';

const DROPS = [
  { material: 'rubber', size: 0.2, cells: 4, height: 1 },
  { material: 'rubber', size: 0.05, cells: 2, height: 0.3 },
  { material: 'foam', size: 0.5, cells: 3, height: 2 },
] as const;

/** The share of its drop that a cube rises by after its first bounce. Its energy must not rise. */
function reboundOf({ material, size, cells, height }: (typeof DROPS)[number], restitution: number): number {
  const world = new World();
  addFloor(world);
  const cube = addCube(world, size, cells, material, { position: [0, height + size / 2, 0], restitution });
  const { total } = world.energy();
  const fall = Math.sqrt((2 * height) / g);
  const states = trace(world, 2.2 * fall, () => ({ y: cube.center.y - size / 2, energy: world.energy().total }));
  expect(highest(states.map(({ energy }) => energy))).toBeAtMost(1.001 * total);
  return highest(states.slice(states.length / 2).map(({ y }) => y)) / height;
}

test.each(DROPS)('a $size m cube of $material rises to e² of its drop, less what its wobble keeps', (drop) => {
  for (const restitution of [0.7, 0.8]) expect(reboundOf(drop, restitution)).toBeWithin(0.03, restitution ** 2);
  expect(reboundOf(drop, 1)).toBeAtLeast(0.75);
});

test.each([0, 0.7])('with restitution %d it comes to sleep on the floor', (restitution) => {
  const world = new World();
  addFloor(world);
  const cube = addCube(world, 0.2, 3, 'rubber', { position: [0, 1.1, 0], restitution });
  run(world, 5);
  expect(cube.sleeping).toBe(true);
  expect(cube.center.y).toBeNear(0.002, 0.1);
});

test('a bat sends it off at 1 + e times its own speed', () => {
  const world = weightless();
  const cube = addCube(world, 0.2, 3, 'rubber');
  const shape = { type: 'box', size: [0.2, 1, 1] } as const;
  world.addBody({ type: 'kinematic', shape, position: [-0.5, 0, 0], velocity: [3, 0, 0], restitution: 0.8 });
  run(world, 0.5);
  expect(world.momentum().x / cube.mass).toBeWithin(0.02, 1.8 * 3);
});

test('a 2D block rises to e² of its drop', () => {
  const world = new World2();
  world.addBody({ type: 'static', shape: { type: 'plane' }, restitution: 0.8 });
  const block = world.addSoftBody({ shape: { type: 'box', size: [0.2, 0.2] }, position: [0, 1.1] });
  run(world, 0.55);
  expect(highest(trace(world, 0.7, () => block.center.y - 0.1))).toBeWithin(0.05, 0.64);
});

test.each([2, 200])('it rises to e² of its drop from a loose slab of %d kg', (mass) => {
  const world = new World();
  addFloor(world);
  world.addBody({ shape: { type: 'box', size: [1, 0.1, 1] }, mass, position: [0, 0.05, 0] });
  const cube = addCube(world, 0.2, 3, 'rubber', { position: [0, 1.2, 0], restitution: 0.7 });
  run(world, 0.55);
  expect(highest(trace(world, 0.45, () => cube.center.y - 0.2))).toBeWithin(0.03, 0.49);
});

const TARGETS = {
  'light box': (world: World) =>
    world.addBody({ shape: { type: 'box', size: [0.2, 0.5, 0.5] }, mass: 1, position: [0.5, 0.1, 0] }),
  'heavy ball': (world: World) =>
    world.addBody({ shape: { type: 'sphere', radius: 0.15 }, mass: 50, position: [0.5, 0.1, 0] }),
  particle: (world: World) => world.addParticle({ position: [0.5, 0.1, 0], mass: 2, radius: 0.1 }),
  'soft body': (world: World) => addCube(world, 0.2, 3, 'rubber', { position: [0.5, 0.11, 0.02] }),
};

test.each(Object.keys(TARGETS))('a %s that it hits leaves at (1 + e)·m·v / (m + M)', (name) => {
  const world = weightless();
  const cube = addCube(world, 0.2, 3, 'rubber', { velocity: [3, 0, 0], restitution: 0.8 });
  const target = TARGETS[name](world);
  const { total } = world.energy();
  expect(highest(trace(world, 0.3, () => world.energy().total))).toBeAtMost(1.001 * total);
  const [from, to] = trace(world, 2 * world.timeStep, () => (target.center ?? target.position).x);
  expect((to - from) / world.timeStep).toBeWithin(0.02, (1.8 * 3 * cube.mass) / (cube.mass + target.mass));
  expect(world.momentum().x).toBeWithin(0.001, 3 * cube.mass);
});

test('a bounce off a wedge on ice keeps the horizontal momentum', () => {
  const world = new World2();
  world.addBody({ type: 'static', shape: { type: 'plane' }, friction: 0 });
  const shape = {
    type: 'polygon',
    points: [
      [-1, 0],
      [1, 0],
      [1, 1.4],
    ],
  };
  const wedge = world.addBody({ shape, mass: 100, friction: 0, lockRotation: true });
  const angle = Math.atan(0.7);
  const block = world.addSoftBody({
    shape: { type: 'box', size: [0.2, 0.2] },
    cells: 16,
    material: 'rubber',
    position: [0, 1.8],
    angle,
    restitution: 0.8,
    friction: 0,
  });
  run(world, 0.7);
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  const arrival = Math.sqrt(2 * g * (1.1 - 0.1 / cos)) * cos;
  const impulse = (1.8 * arrival) / (1 / block.mass + (sin * sin) / 100);
  expect(wedge.velocity.x).toBeWithin(0.04, (impulse * sin) / 100);
  expect(world.momentum().x).toBeNear(0.001 * impulse, 0);
});

test('a free plank that it hits off centre takes the impulse and the torque of the textbook', () => {
  const world = weightless();
  const cube = addCube(world, 0.2, 3, 'rubber', {
    position: [0, 0.7, 0],
    velocity: [3, 0, 0],
    restitution: 0.8,
    friction: 0,
  });
  const plank = world.addBody({ shape: { type: 'box', size: [0.05, 2, 0.6] }, mass: 30, position: [0.4, 0, 0] });
  run(world, 0.3);
  const moment = (30 * (2 ** 2 + 0.05 ** 2)) / 12;
  const impulse = (1.8 * 3) / (1 / cube.mass + 1 / 30 + 0.7 ** 2 / moment);
  expect(plank.velocity.x).toBeWithin(0.02, impulse / 30);
  expect(plank.angularVelocity.z).toBeWithin(0.03, (-0.7 * impulse) / moment);
  expect(world.angularMomentum().z).toBeWithin(0.002, -0.7 * 3 * cube.mass);
});

test('a box that slides on a rail leaves at (1 + e)·m·v / (m + M)', () => {
  const world = weightless();
  const cube = addCube(world, 0.2, 3, 'rubber', { velocity: [3, 0, 0], restitution: 0.8 });
  const shape = { type: 'box', size: [0.2, 0.5, 0.5] };
  const box = world.addBody({ shape, mass: cube.mass, position: [0.5, 0.1, 0], lockPosition: [false, true, true] });
  run(world, 0.3);
  expect(box.velocity.x).toBeWithin(0.01, 2.7);
});

test('what a row of balls hands on is not given back as if it were lost', () => {
  const world = weightless();
  const { mass } = addCube(world, 0.2, 3, 'rubber', { velocity: [3, 0, 0], restitution: 1 });
  for (const x of [0.4, 0.6, 0.8])
    world.addBody({ shape: { type: 'sphere', radius: 0.1 }, mass, restitution: 1, position: [x, 0.1, 0] });
  expect(highest(trace(world, 0.3, () => world.energy().total))).toBeAtMost(1.001 * 4.5 * mass);
});
