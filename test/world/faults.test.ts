import { attractor, field, gravitation, Vec3, World } from 'hookean';
import { test } from 'vitest';
import { expect } from '../support/expect.ts';
import { highest, range, run, trace, weightless } from '../support/motion.ts';
import { largestShift } from '../support/sheets.ts';
import { busyScene, expectRefusal, isAllFinite } from '../support/state.ts';

test('a step that was undone can be taken again, with the force that had been applied', () => {
  const [retried, plain] = [1, 0].map((faults) => {
    const scene = busyScene();
    let left = faults;
    scene.world.addForce(field((_p, _v, time) => (time > 0.11 && left-- > 0 ? [Number.NaN, 0, 0] : Vec3.ZERO)));
    run(scene.world, 0.1);
    scene.ball.applyForce([20, 0, 0]);
    scene.rope.moveVertex(0, [-2, 0.05, 0]);
    if (faults) expect(() => scene.world.step()).toThrow();
    scene.world.step();
    return scene;
  });
  expect(retried.ball.velocity).toBeNear(1e-6, plain.ball.velocity);
  expect(largestShift(retried.rope.positions, plain.rope.positions)).toBeAtMost(1e-4);
});

test('Euler’s method run until it overflows says so, and leaves a finite world that carries on', () => {
  const world = weightless({ integrator: 'euler', substeps: 1 });
  const bob = world.addParticle({ position: [2, 0, 0] });
  world.addSpring(world.addParticle({ pinned: true }), bob, { stiffness: 1e5, restLength: 1 });
  expectRefusal(() => run(world, 100), 'diverged', 'euler');
  expect(isAllFinite(world)).toBe(true);
  Object.assign(bob, { position: [1.1, 0, 0], velocity: [0, 0, 0] });
  Object.assign(world, { integrator: 'verlet', substeps: undefined });
  run(world, 1);
  expect(world.energy().total).toBeWithin(0.001, 500);
});

test.each([100, 1e12])('a spring of %d N/m whose ends coincide stays finite, and gains no energy', (stiffness) => {
  for (const restLength of [0, 1]) {
    const world = weightless();
    world.addSpring(world.addParticle(), world.addParticle(), { stiffness, restLength, damping: 1 });
    expect(highest(trace(world, 1, () => world.energy().total))).toBeAtMost(0.505 * stiffness * restLength ** 2);
    expect(isAllFinite(world)).toBe(true);
  }
});

test('a rod whose ends coincide opens to its length', () => {
  const world = weightless();
  const { a, b } = world.addRod(world.addParticle(), world.addParticle(), { length: 1 });
  run(world, 1);
  expect(a.position.distanceTo(b.position)).toBeWithin(0.001, 1);
});

test('particles at one point, and at an attractor’s, feel no pull', () => {
  const world = weightless();
  const stars = range(3).map(() => world.addParticle());
  world.addForce(gravitation({ G: 1 }));
  world.addForce(attractor());
  run(world, 1);
  expect(isAllFinite(world)).toBe(true);
  for (const star of stars) expect(star.position.length()).toBe(0);
});

test('stars that fall head on through each other are not flung away', () => {
  const world = weightless();
  const [star] = [1, -1].map((x) => world.addParticle({ position: [x, 0, 0] }));
  world.addForce(gravitation({ G: 10 }));
  expect(highest(trace(world, 5, () => star.position.length()))).toBeAtMost(1.5);
});

test('a ball made at the very centre of a sphere comes out', () => {
  const world = new World();
  world.addBody({ type: 'static', shape: { type: 'sphere', radius: 0.5 } });
  const ball = world.addParticle({ radius: 0.1 });
  run(world, 2);
  expect(ball.position.length()).toBeAtLeast(0.599);
});

test('a step that overflows leaves the energy of stiff springs as it was', () => {
  const world = new World({ timeStep: 1e18 });
  const [a, b] = [0, 1].map((x) => world.addParticle({ position: [x, 0, 0], mass: 1e-50 }));
  world.addSpring(a, b, { stiffness: 8, restLength: 0.5 });
  b.applyForce([0, 1e50, 0]);
  expectRefusal(() => world.step(), 'diverged', 'overflowed');
  expect(world.energy().elastic).toBeWithin(1e-12, 1);
});
