import { attractor, field, gravitation, type IntegratorName, Vec3, type World } from 'hookean';
import { describe, test } from 'vitest';
import { expect } from '../support/expect.ts';
import { highest, run, weightless } from '../support/motion.ts';
import { addJovian } from '../support/planets.ts';

/** Each builds a problem, and returns how to measure the error after one second. */
const PROBLEMS: Record<string, (world: World) => () => number> = {
  spring(world) {
    const bob = world.addParticle({ position: [3, 0, 0] });
    world.addSpring(world.addParticle({ pinned: true }), bob, { stiffness: 4, restLength: 2 });
    return () => Math.hypot(bob.position.x - 2 - Math.cos(2), bob.velocity.x / 2 + Math.sin(2));
  },
  orbit(world) {
    const moon = world.addParticle({ position: [1, 0, 0], velocity: [0, 2, 0], mass: 7 });
    world.addForce(attractor({ strength: 4 }));
    return () => moon.position.distanceTo([Math.cos(2), Math.sin(2), 0]);
  },
  'force that varies in time'(world) {
    const puck = world.addParticle();
    world.addForce(field((_position, _velocity, time) => [Math.cos(2 * time), 0, 0]));
    return () => Math.hypot(puck.position.x - (1 - Math.cos(2)) / 4, puck.velocity.x - Math.sin(2) / 2);
  },
};

describe.each(Object.keys(PROBLEMS))('on a %s', (problem) => {
  test.each<[IntegratorName, number]>([
    ['euler', 1],
    ['semi-implicit-euler', 1],
    ['verlet', 2],
    ['rk4', 4],
    ['yoshida4', 4],
  ])('%s converges with order %d', (integrator, order) => {
    const [coarse, fine] = [64, 128].map((steps) => {
      const world = weightless({ integrator, substeps: 1, timeStep: 1 / steps });
      const error = PROBLEMS[problem](world);
      run(world, 1);
      return error();
    });
    expect(Math.log2(coarse / fine)).toBeNear(0.1, order);
  });
});

test('Euler’s method multiplies a spring’s energy by 1 + ω²h² each step', () => {
  const world = weightless({ integrator: 'euler', substeps: 1 });
  const bob = world.addParticle({ position: [1, 0, 0] });
  world.addSpring(world.addParticle({ pinned: true }), bob, { stiffness: 100, restLength: 0 });
  run(world, 5);
  expect(world.energy().total).toBeWithin(1e-9, 50 * (1 + 100 / 60 ** 2) ** 300);
});

test('Euler’s method blows a spring up with the default substeps too', () => {
  const world = weightless({ integrator: 'euler' });
  const bob = world.addParticle({ position: [1, 0, 0] });
  world.addSpring(world.addParticle({ pinned: true }), bob, { stiffness: 100, restLength: 0 });
  run(world, 20);
  expect(world.energy().total / 50).toBeAtLeast(10);
});

test.each(['outwards', 'inwards'])('the giant planets, added %s, reach the published energy', (order) => {
  const world = weightless({ integrator: 'semi-implicit-euler', substeps: 1, timeStep: 0.01 });
  addJovian(world, order === 'inwards');
  expect(world.energy().total).toBeNear(5e-10, -0.169075164);
  run(world, 10);
  expect(world.energy().total).toBeNear(5e-10, -0.169087605);
});

// Chenciner and Montgomery's orbit, from src/systems/three_body.rs in the crate math-sonify 1.4.0.
const EIGHT = { position: new Vec3(0.97000436, -0.24308753, 0), velocity: new Vec3(0.466203685, 0.43236573, 0) };
const EIGHT_PERIOD = 6.32591398;

test.each([
  { size: 1, mass: 1 },
  { size: 1000, mass: 4e7 },
])('three bodies of $mass kg return to their start on the figure of eight', ({ size, mass }) => {
  const speed = Math.sqrt(mass / size);
  const period = (EIGHT_PERIOD * size) / speed;
  const world = weightless({ integrator: 'yoshida4', timeStep: period / 2000 });
  world.addForce(gravitation({ G: 1 }));
  const starts = [1, -1, 0].map((side) => ({
    position: EIGHT.position.multiply(side * size),
    velocity: EIGHT.velocity.multiply(side ? speed : -2 * speed),
    mass,
  }));
  const stars = starts.map((start) => world.addParticle(start));
  run(world, period);
  expect(highest(stars.map((star, i) => star.position.distanceTo(starts[i].position) / size))).toBeAtMost(1e-6);
  expect(highest(stars.map((star, i) => star.velocity.distanceTo(starts[i].velocity) / speed))).toBeAtMost(1e-6);
});
