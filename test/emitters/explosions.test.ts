import fc from 'fast-check';
import { Vec3, World } from 'hookean';
import { test } from 'vitest';
import { ball, box } from '../support/bodies.ts';
import { expect } from '../support/expect.ts';
import { run, weightless } from '../support/motion.ts';
import { addFloor } from '../support/solids.ts';
import { firstOf, volley } from './support.ts';

test('a particle, an emitted one and a round body all get the same push, by the stated law', () => {
  const coordinate = fc.integer({ min: -300, max: 300 }).map((n) => n / 100 + 0.005);
  const mass = fc.integer({ min: -9, max: 4 }).map((n) => 10 ** n);
  const inputs = [
    fc.tuple(coordinate, coordinate, coordinate),
    mass,
    fc.constantFrom(30, -30),
    fc.constantFrom(0, 1e5),
  ];
  const property = fc.property(...inputs, (offset, mass, impulse, far) => {
    const world = weightless();
    const center = new Vec3(far, 1, 2);
    const options = { position: center.add(offset), mass };
    const things = [
      world.addParticle({ ...options, radius: 0.2 }),
      world.addBody({ ...options, shape: ball(0.2) }),
      volley(world, { ...options, radius: 0.2 }),
    ];
    world.explode({ position: center, impulse, radius: 4 });
    const falloff = Math.min(Math.max(1 - (Vec3.from(offset).length() - 0.2) / 4, 0), 1);
    const speed = Math.sign(impulse) * Math.min(30 / mass, 40) * falloff;
    for (const { velocity } of [things[0], things[1], firstOf(things[2])]) {
      expect(velocity).toBeNear(1e-4, Vec3.from(offset).normalize().multiply(speed));
    }
  });
  fc.assert(property, { seed: 3, numRuns: 100 });
});

test('a beam is struck at its nearest point, even when its centre is out of reach, and turns', () => {
  const world = weightless();
  const beam = world.addBody({ shape: box(10, 0.2, 0.2), mass: 12 });
  world.explode({ position: [4, -1.1, 0], impulse: 6, radius: 2 });
  expect(beam.velocity).toBeWithin(1e-5, [0, 3 / 12, 0]);
  expect(beam.angularVelocity).toBeWithin(1e-5, [0, 0, (4 * 3) / 100.04]);
});

test('it wakes what is in reach, and leaves alone what is pinned, static, masked or further off', () => {
  const world = new World();
  addFloor(world);
  const crates = [{ x: 1 }, { x: 9 }, { x: -1, group: 2 }].map(({ x, group }) =>
    world.addBody({ shape: box(0.5), position: [x, 0.25, 0], mass: 1, group }),
  );
  const pin = world.addParticle({ position: [0, 1, 0], pinned: true });
  run(world, 2);
  world.explode({ position: [0, 0.25, 0], impulse: 4, radius: 3, mask: 1 });
  expect(crates.map(({ sleeping }) => sleeping)).toEqual([false, true, true]);
  expect(pin.velocity.length()).toBe(0);
  run(world, 2);
  expect(crates[0].position.x - 1).toBeWithin(0.02, 3 ** 2 / (2 * 0.5 * 9.8));
});

test.each([8, 16, 48])('a sheet of %s vertices a side takes the momentum that the integral over it gives', (side) => {
  const world = weightless();
  const grid = { origin: [-0.5, 1, -0.5], u: [1, 0, 0], v: [0, 0, 1], columns: side, rows: side };
  const sheet = world.addCloth({ grid, material: { density: 0.2 } });
  world.explode({ impulse: 1, radius: 2 });
  let exact = 0;
  for (let x = -0.495; x < 0.5; x += 0.01) {
    for (let z = -0.495; z < 0.5; z += 0.01) exact += (1 / Math.hypot(x, 1, z) - 1 / 2) * 1e-4;
  }
  expect(world.momentum()).toBeWithin(0.01, [0, exact, 0]);
  run(world, 0.5);
  expect(sheet.center.y - 1).toBeWithin(0.01, (0.5 * exact) / 0.2);
});

test('a sleeping rope, cloth and soft body are thrown, and no blast breaks them', () => {
  for (const impulse of [500, 1e12]) {
    const world = new World();
    addFloor(world);
    const things = [
      world.addRope({ from: [1, 0.02, -1], to: [1, 0.02, 1], segments: 10 }),
      world.addCloth({ grid: { origin: [-2, 0.02, 0], u: [1, 0, 0], v: [0, 0, 1], columns: 8, rows: 8 } }),
      world.addSoftBody({ box: { size: 0.4, cells: 2 }, position: [0, 0.2, -1] }),
    ];
    run(world, 6);
    world.explode({ position: [0, -1, 0], impulse, radius: 3 });
    const start = world.energy().total;
    run(world, 0.3);
    for (const { center } of things) expect(center.y).toBeAtLeast(0.5);
    expect(world.energy().total).toBeAtMost(1.02 * start);
  }
});

test('a blast in the middle of a pinned cloth and of a soft body leaves them whole', () => {
  const world = weightless();
  const grid = { origin: [-1, 0.01, -1], u: [2, 0, 0], v: [0, 0, 2], columns: 21, rows: 21 };
  const cloth = world.addCloth({ grid, pins: [0, 20, 420, 440], selfCollision: false, damping: 2 });
  const jello = world.addSoftBody({ box: { size: 0.5, cells: 3 }, position: [9, 0, 0], damping: 2 });
  for (const x of [0, 9]) world.explode({ position: [x, 0, 0], impulse: 1e9, radius: 3 });
  const start = world.energy().total;
  run(world, 3);
  expect(world.energy().total).toBeAtMost(0.01 * start);
  expect(cloth.vertex(220).length()).toBeAtMost(0.5);
  expect(jello.volume()).toBeWithin(0.05, 0.125);
});

test.each([
  [{ radius: 1 }, 'impulse'],
  [{ impulse: 1, radius: 0 }, 'radius'],
  [{ impulse: 1, radius: 1, maxSpeed: 1e9 }, 'maxSpeed'],
  [{ impulse: 1, radius: 1, strength: 1 }, 'strength'],
])('%j is refused', (options, name) => {
  const world = weightless();
  const particle = world.addParticle({ position: [0.1, 0, 0] });
  expect(() => world.explode(options)).toThrow(`explode: ${name}`);
  expect(particle.velocity.length()).toBe(0);
});
