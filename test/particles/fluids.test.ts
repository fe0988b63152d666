import { buoyancy, drag, Vec3, World, wind } from 'hookean';
import { describe, test } from 'vitest';
import { ballMass } from '../support/bodies.ts';
import { expect } from '../support/expect.ts';
import { drift, g, highest, largestRise, lowest, run, trace, weightless } from '../support/motion.ts';

const HEADING = new Vec3(2, -1, 2).divide(3);

describe.each([
  { mass: 1, coefficient: 0.5, speed: 10 },
  { mass: 0.002, coefficient: 0.008, speed: 60 },
  { mass: 80, coefficient: 0.25, speed: 0.5 },
])('$mass kg with a drag coefficient of $coefficient', ({ mass, coefficient, speed }) => {
  const rate = coefficient / mass;

  /** Compares distance and speed along a line with their closed forms, at every step of two seconds. */
  function expectMotion(world: World, line: Vec3, from: number, exact: (time: number) => [number, number]): void {
    const stone = world.addParticle({ mass, velocity: line.multiply(from) });
    const ratios = trace(world, 2, () => {
      const [distance, velocity] = exact(world.time);
      return [stone.position.dot(line) / distance, stone.velocity.dot(line) / velocity];
    });
    expect(drift(ratios.flat(), 1)).toBeAtMost(0.001);
  }

  test('coasts to a stop exponentially under linear drag', () => {
    const world = weightless();
    world.addForce(drag({ linear: coefficient }));
    expectMotion(world, HEADING, speed, (t) => [(-speed * Math.expm1(-rate * t)) / rate, speed * Math.exp(-rate * t)]);
  });

  test('slows as 1/t under quadratic drag', () => {
    const world = weightless();
    world.addForce(drag({ quadratic: coefficient }));
    expectMotion(world, HEADING, speed, (t) => [Math.log1p(rate * speed * t) / rate, speed / (1 + rate * speed * t)]);
  });

  test('falls towards mg/b under linear drag', () => {
    const world = new World();
    world.addForce(drag({ linear: coefficient }));
    expectMotion(world, Vec3.Y.negate(), 0, (t) => [
      (g / rate) * (t + Math.expm1(-rate * t) / rate),
      (-g / rate) * Math.expm1(-rate * t),
    ]);
  });

  test('falls towards √(mg/c) under quadratic drag', () => {
    const world = new World();
    world.addForce(drag({ quadratic: coefficient }));
    const pace = Math.sqrt(g * rate);
    expectMotion(world, Vec3.Y.negate(), 0, (t) => [
      Math.log(Math.cosh(pace * t)) / rate,
      (g / pace) * Math.tanh(pace * t),
    ]);
  });
});

describe.each([
  { kind: 'linear', terminal: g / 1e6, reach: 10 / 1e6 },
  { kind: 'quadratic', terminal: Math.sqrt(g / 1e6), reach: Math.log1p(1e7) / 1e6 },
])('$kind drag of a million times the mass', ({ kind, terminal, reach }) => {
  test.each([1, 1e-6])('stops %d kg where it should, and never turns it back', (mass) => {
    const world = weightless();
    world.addForce(drag({ [kind]: 1e6 * mass }));
    const mote = world.addParticle({ mass, velocity: [10, 0, 0] });
    const speeds = trace(world, 1, () => mote.velocity.x);
    expect(lowest(speeds)).toBeAtLeast(0);
    expect(largestRise([10, ...speeds])).toBe(0);
    expect(mote.position.x).toBeWithin(0.001, reach);
  });

  test('lets a particle sink at its terminal speed', () => {
    const world = new World();
    world.addForce(drag({ [kind]: 1e6 }));
    const mote = world.addParticle();
    run(world, 2);
    expect(-mote.velocity.y).toBeWithin(0.001, terminal);
    expect(-mote.position.y).toBeWithin(0.001, 2 * terminal);
  });
});

test.each([
  { density: 500, radius: 0.1, level: 0, start: 0.5 },
  { density: 500, radius: 0.002, level: 0, start: 0.05 },
  { density: 500, radius: 2, level: 7, start: -5 },
  { density: 100, radius: 0.1, level: -3, start: -0.5 },
  { density: 900, radius: 0.3, level: 0, start: 1 },
])('a $radius m ball of density $density floats by Archimedes’ principle', ({ density, radius, level, start }) => {
  const world = new World();
  const ball = world.addParticle({ position: [0, level + start, 0], radius, mass: ballMass(density, radius) });
  world.addForce(buoyancy({ level }));
  run(world, 30);
  const depth = (level - ball.position.y) / radius + 1;
  expect((depth * depth * (3 - depth)) / 4).toBeWithin(0.01, density / 1000);
});

test('a stone in water sinks at the speed where drag meets its reduced weight', () => {
  const world = new World();
  const stone = world.addParticle({ position: [0, -1, 0], radius: 0.05, mass: ballMass(2500, 0.05) });
  world.addForce(buoyancy({ drag: 5 }));
  run(world, 8);
  expect(-stone.velocity.y).toBeWithin(0.001, (1.5 * g) / 5);
});

test('a beach ball bobbing in a liquid with no drag never rises above its drop', () => {
  const world = new World();
  const ball = world.addParticle({ position: [0, 1, 0], radius: 0.2, mass: ballMass(10, 0.2) });
  world.addForce(buoyancy({ drag: 0 }));
  expect(highest(trace(world, 20, () => ball.position.y))).toBeAtMost(1.01);
});

test('wind carries a ball off with a sphere’s drag, and leaves a point alone', () => {
  const world = weightless();
  const ball = world.addParticle({ radius: 0.02, mass: 0.0027 });
  const point = world.addParticle({ position: [0, 1, 0] });
  world.addForce(wind({ velocity: [8, 0, 0] }));
  run(world, 2);
  // A smooth sphere's coefficient is 0.47 below the drag crisis.
  const rate = (0.5 * 1.225 * 0.47 * Math.PI * 0.02 ** 2) / 0.0027;
  expect(ball.velocity).toBeWithin(0.001, [8 - 8 / (1 + rate * 8 * 2), 0, 0]);
  expect(point.velocity.length()).toBe(0);
});

test('with y down, the liquid lies on the side that gravity points to', () => {
  const world = new World({ gravity: [0, 9.8, 0] });
  const ball = world.addParticle({ position: [0, 6, 0], radius: 0.1, mass: (500 * 4 * Math.PI * 0.1 ** 3) / 3 });
  world.addForce(buoyancy({ level: 5 }));
  run(world, 15);
  expect(ball.position.y).toBeNear(0.001, 5);
});
