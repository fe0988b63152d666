import { attractor, buoyancy, drag, field, gravitation, Vec3, World, wind } from 'hookean';
import { test } from 'vitest';
import { ballMass } from '../support/bodies.ts';
import { expect } from '../support/expect.ts';
import { drift, g, highest, mean, run, trace, weightless } from '../support/motion.ts';
import { LONG } from '../support/tags.ts';
import { firstOf, particlesOf, volley } from './support.ts';

test.each([0.3, 20, 1e6])('linear drag and damping at %s a second follow the closed form', (rate) => {
  const world = new World();
  const emitter = volley(world, { velocity: [10, 5, 0], mass: 0.01, damping: rate / 4 });
  world.addForce(drag({ linear: 0.0075 * rate }));
  run(world, 2);
  const terminal = new Vec3(0, -g / rate, 0);
  const exact = terminal.multiply(2).addScaled(new Vec3(10, 5, 0).subtract(terminal), -Math.expm1(-2 * rate) / rate);
  for (const { position } of particlesOf(emitter)) expect(position).toBeWithin(1e-4, exact);
});

test.each([0.01, 1, 100, 1e6])('a fall under quadratic drag of %s a metre follows the closed form', (quadratic) => {
  const world = new World();
  const emitter = volley(world);
  world.addForce(drag({ quadratic }));
  run(world, 2);
  const phase = 2 * Math.sqrt(g * quadratic);
  const logCosh = phase + Math.log((1 + Math.exp(-2 * phase)) / 2);
  expect(firstOf(emitter).velocity.y).toBeWithin(0.001, -Math.sqrt(g / quadratic) * Math.tanh(phase));
  expect(firstOf(emitter).position.y).toBeWithin(0.001, -logCosh / quadratic);
});

test.each([0.1, 1, 10])('a shot through quadratic drag of %s a metre slows as it should', (quadratic) => {
  const world = weightless();
  const emitter = volley(world, { velocity: [50, 0, 0] });
  world.addForce(drag({ quadratic }));
  run(world, 1);
  expect(firstOf(emitter).position.x).toBeWithin(0.002, Math.log1p(50 * quadratic) / quadratic);
});

test('a raindrop reaches its terminal speed and the wind’s; a point feels no air', () => {
  const world = new World();
  const [radius, mass] = [0.001, ballMass(1000, 0.001)];
  const [drop, point] = [volley(world, { radius, mass }), volley(world, { mass })];
  world.addForce(wind({ velocity: [4, 0, 0] }));
  run(world, 8);
  const terminal = Math.sqrt((2 * mass * g) / (1.225 * 0.47 * Math.PI * radius ** 2));
  expect(firstOf(drop).velocity).toBeWithin(0.001, [4, -terminal, 0]);
  expect(firstOf(point).velocity).toBeWithin(1e-4, [0, -8 * g, 0]);
});

test('dust rides the gusts, at the turbulence asked for', LONG, () => {
  const world = weightless();
  const dust = world.addEmitter({ radius: 0.01, mass: 1e-9, rate: 100, lifetime: 20 });
  world.addForce(wind({ velocity: [5, 0, 0], turbulence: 0.2 }));
  run(world, 20);
  expect(Math.sqrt(mean(particlesOf(dust).map(({ velocity }) => velocity.y ** 2)))).toBeWithin(0.25, 1);
});

test.each([0.1, 0.002])('balls of %s m and density 500 float half under', (radius) => {
  const world = new World();
  const emitter = volley(world, { position: [0, 3.3, 0], radius, mass: ballMass(500, radius) });
  world.addForce(buoyancy({ level: 3 }));
  run(world, 15);
  expect(firstOf(emitter).position.y).toBeNear(0.02 * radius, 3);
});

test('bubbles rise at their terminal speed and come to rest on the surface', () => {
  const world = new World();
  const emitter = volley(world, { position: [0, -3, 0], radius: 0.001, mass: ballMass(1.2, 0.001) });
  world.addForce(buoyancy({ drag: 20 }));
  run(world, 1);
  expect(firstOf(emitter).velocity.y).toBeWithin(0.001, (g * (1 - 0.0012)) / 20);
  run(world, 15);
  expect(firstOf(emitter).position.y).toBeNear(0.03, 0);
});

test.each([
  { by: 'an attractor', radius: 1, period: 2, timeStep: 1 / 60 },
  { by: 'an attractor', radius: 0.01, period: 0.1, timeStep: 1 / 60 },
  { by: 'a particle', radius: 1.5e11, period: 3.156e7, timeStep: 86_400 },
])('an orbit of $radius m round $by keeps its radius and period', ({ by, radius, period, timeStep }) => {
  const world = weightless({ timeStep });
  const speed = (2 * Math.PI * radius) / period;
  const emitter = volley(world, { position: [radius, 0, 0], velocity: [0, speed, 0], mass: 1e30 });
  const strength = speed ** 2 * radius;
  const sun = world.addParticle({ mass: strength / 6.6743e-11 });
  world.addForce(by === 'a particle' ? gravitation() : attractor({ strength }));
  run(world, period);
  const angle = (2 * Math.PI * world.time) / period;
  expect(firstOf(emitter).position.divide(radius)).toBeNear(0.03, [Math.cos(angle), Math.sin(angle), 0]);
  const radii = trace(world, 20 * period, () => firstOf(emitter).position.length() / radius);
  expect(drift(radii, 1)).toBeAtMost(0.005);
  expect(sun.position.length()).toBe(0);
});

test('particles that fall straight through an attractor are not flung away', () => {
  const world = weightless();
  const emitter = volley(world, { position: [1, 0, 0] });
  world.addForce(attractor({ strength: 10 }));
  expect(highest(trace(world, 5, () => firstOf(emitter).position.length()))).toBeAtMost(1.5);
});

test('a field gets each particle’s place, velocity, time and mass', () => {
  const world = weightless();
  const [spring, charge] = [volley(world, { position: [101, 0, 0], mass: 2 }), volley(world, { velocity: [1, 0, 0] })];
  const stream = world.addEmitter();
  const add = (on, callback) => world.addForce(field(callback), { on: [on] });
  add(spring, (position, _velocity, _time, mass) => [-9 * mass * (position.x - 100), 0, 0]);
  add(charge, (_position, velocity) => velocity.cross([0, 0, -2]));
  add(stream, (_position, _velocity, time) => [time, 0, 0]);
  run(world, 1.5);
  expect(firstOf(spring).position.x).toBeNear(0.001, 100 + Math.cos(4.5));
  expect(firstOf(charge).velocity).toBeNear(0.001, [Math.cos(3), Math.sin(3), 0]);
  for (const { velocity, age } of particlesOf(stream)) expect(velocity.x).toBeNear(1e-5, (2.25 - (1.5 - age) ** 2) / 2);
});

test('forces past f32’s range leave the particles finite', () => {
  for (const law of [field(() => [1e50, 0, 0]), attractor({ strength: -1e50 }), drag({ quadratic: 1e50 })]) {
    const world = new World({ gravity: [0, -1e45, 0] });
    const emitter = world.addEmitter({ position: [1, 0, 0], mass: 1e-50 });
    world.addBody({ type: 'static', shape: { type: 'plane' }, position: [0, -1, 0] });
    world.addForce(law);
    run(world, 0.5);
    expect([...emitter.positions, ...emitter.velocities].every(Number.isFinite)).toBe(true);
  }
});
