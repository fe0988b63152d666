import { Vec3, World } from 'hookean';
import { test } from 'vitest';
import { expect } from '../support/expect.ts';
import { g, run, weightless } from '../support/motion.ts';

test.each([
  { speed: 20, mass: 1, x: 0, timeStep: 1 / 60 },
  { speed: 20, mass: 1, x: 1e5, timeStep: 1 / 60 },
  { speed: 900, mass: 0.004, x: -1e5, timeStep: 1 / 30 },
  { speed: 0.01, mass: 1e6, x: 1e5, timeStep: 1 / 240 },
])('a projectile of $mass kg at $speed m/s, $x m out, follows its parabola', ({ speed, mass, x, timeStep }) => {
  const world = new World({ timeStep });
  const position = new Vec3(x, x, x);
  const velocity = new Vec3(1, 1, 0).multiply(speed * Math.SQRT1_2);
  const shot = world.addParticle({ position, velocity, mass });
  run(world, 2);
  expect(shot.position).toBeNear(1e-6, position.addScaled(velocity, 2).add([0, -2 * g, 0]));
  expect(shot.velocity).toBeNear(1e-6, velocity.add([0, -2 * g, 0]));
  expect(shot.acceleration).toBeNear(1e-6, [0, -g, 0]);
});

test('gravity can be turned in mid-flight', () => {
  const world = new World();
  const stone = world.addParticle();
  run(world, 1);
  world.gravity = [2, 0, 0];
  run(world, 1);
  expect(stone.position).toBeNear(1e-9, [1, -1.5 * g, 0]);
});

test('applied forces add up, act through one step and are then cleared', () => {
  const world = weightless();
  const puck = world.addParticle({ mass: 2 });
  puck.applyForce([100, 0, 0]);
  puck.applyForce({ x: 20, y: 0, z: 0 });
  world.step();
  expect(puck.position).toBeWithin(1e-12, [60 / 2 / 60 ** 2, 0, 0]);
  run(world, 1);
  expect(puck.velocity).toBeWithin(1e-12, [1, 0, 0]);
});

test('a force that is cleared never acts', () => {
  const world = weightless();
  const puck = world.addParticle();
  puck.applyForce([5, 0, 0]);
  puck.clearForces();
  world.step();
  expect(puck.velocity.length()).toBe(0);
});

test('an impulse changes the velocity at once by J/m, with the mass that it has now', () => {
  const puck = weightless().addParticle({ velocity: [1, 0, 0] });
  puck.mass = 4;
  puck.applyImpulse([0, 2, -6]);
  expect(puck.velocity).toBeNear(1e-15, [1, 0.5, -1.5]);
});

test('a pinned particle ignores every push, and falls from rest once it is let go', () => {
  const world = new World();
  const stone = world.addParticle({ position: [1, 2, 3], velocity: [4, 0, 0] });
  stone.pin();
  stone.applyImpulse([9, 9, 9]);
  stone.applyForce([9, 9, 9]);
  run(world, 1);
  expect(stone.position.toArray()).toEqual([1, 2, 3]);
  stone.unpin();
  run(world, 1);
  expect(stone.position).toBeNear(1e-9, [1, 2 - g / 2, 3]);
});

test.each([0.5, 3, 1e6])('damping of %d/s decays the velocity exponentially, whatever the mass', (damping) => {
  const world = weightless();
  const pucks = [1e-3, 50].map((mass) => world.addParticle({ mass, damping, velocity: [2, 0, 0] }));
  run(world, 1);
  for (const puck of pucks) expect(puck.velocity.x).toBeNear(1e-9, 2 * Math.exp(-damping));
});

test('a position that was read earlier does not change', () => {
  const world = new World();
  const before = world.addParticle({ position: [0, 1, 0] }).position;
  run(world, 1);
  expect(before.toArray()).toEqual([0, 1, 0]);
});
