import { attractor, gravitation, World } from 'hookean';
import { test } from 'vitest';
import { expect } from '../support/expect.ts';
import { g, run, weightless } from '../support/motion.ts';
import { level } from '../support/sheets.ts';

test('energy is ½mv², mgh, −GMm/r and ½kx², added up', () => {
  const world = new World();
  const a = world.addParticle({ position: [0, 3, 0], velocity: [1, 2, 2], mass: 2 });
  const b = world.addParticle({ position: [4, 0, 0], mass: 5 });
  world.addSpring(a, b, { stiffness: 10, restLength: 3 });
  world.addForce(gravitation({ G: 2 }));
  world.addForce(attractor({ strength: 6 }));
  const potential = 2 * g * 3 - (2 * 2 * 5) / 5 - 6 * (2 / 3 + 5 / 4);
  const energy = world.energy();
  expect(energy.kinetic).toBeWithin(1e-12, 9);
  expect(energy.potential).toBeWithin(1e-12, potential);
  expect(energy.elastic).toBeWithin(1e-12, 20);
  expect(energy.total).toBeWithin(1e-12, 29 + potential);
});

test('rope and cloth count their weight, and a stretched rope its ½kx²', () => {
  const world = new World();
  world.addCloth({ grid: level(2, 6, [0, 3, 0]), material: { density: 0.5 } });
  world.addRope({ from: [0, 1, 0], to: [3, 1, 0], length: 2, stiffness: 40, mass: 0.5 });
  expect(world.energy().potential).toBeWithin(1e-5, g * (2 * 3 + 0.5));
  expect(world.energy().elastic).toBeWithin(1e-4, 20);
});

test('momentum is Σmv, and angular momentum Σr × mv about the origin', () => {
  const world = weightless();
  world.addParticle({ position: [0, 2, 0], velocity: [3, 0, 0], mass: 2 });
  world.addRope({ from: [4, 0, -1], to: [4, 0, 1], velocity: [0, 1, 0], mass: 0.5 });
  world.addParticle({ position: [9, 9, 9], velocity: [9, 0, 0], pinned: true });
  for (const seconds of [0, 2]) {
    run(world, seconds);
    expect(world.momentum()).toBeWithin(1e-6, [6, 0.5, 0]);
    expect(world.angularMomentum()).toBeWithin(1e-5, [0, 0, -10]);
  }
});

test.each(['rod', 'soft spring', 'stiff spring'])('a tumbling dumbbell on a %s keeps its momentum and spin', (link) => {
  const world = weightless();
  const a = world.addParticle({ velocity: [0, -1, 0], mass: 3 });
  const b = world.addParticle({ position: [1, 0, 0], velocity: [0, 4, 1] });
  if (link === 'rod') world.addRod(a, b);
  else world.addSpring(a, b, { stiffness: link === 'soft spring' ? 60 : 1e10, damping: 2 });
  run(world, 10);
  expect(world.momentum()).toBeWithin(1e-9, [0, 1, 1]);
  expect(world.angularMomentum()).toBeWithin(0.001, [0, -1, 4]);
});
