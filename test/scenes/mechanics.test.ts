import { test } from 'vitest';
import { bouncingBall } from '../../scenes/bouncing-ball.ts';
import { cradle, DROP } from '../../scenes/cradle.ts';
import { fireworks } from '../../scenes/fireworks.ts';
import { galaxy } from '../../scenes/galaxy.ts';
import { DAY, orbits } from '../../scenes/orbits.ts';
import { projectile } from '../../scenes/projectile.ts';
import { recoil } from '../../scenes/recoil.ts';
import { springs } from '../../scenes/springs.ts';
import { expect } from '../support/expect.ts';
import { g, run, trace } from '../support/motion.ts';
import { build, moving } from './support.ts';

test('the projectile in a vacuum follows the parabola, and the one in air falls short', () => {
  const world = build(projectile, { speed: 12, angle: 60 });
  const [inVacuum, inAir] = world.particles;
  run(world, 1);
  expect(inVacuum.position.x).toBeCloseTo(6, 6);
  expect(inVacuum.position.y - inVacuum.radius).toBeCloseTo(6 * Math.sqrt(3) - g / 2, 3);
  expect(inAir.position.x).toBeLessThan(5.5);
});

test('the ball bounces to e² of its height', () => {
  const world = build(bouncingBall, { height: 2, restitution: 0.8 });
  const [ball] = world.particles;
  run(world, Math.sqrt(4 / g));
  expect(Math.max(...trace(world, 1, () => ball.position.y - ball.radius))).toBeCloseTo(2 * 0.8 ** 2, 2);
});

test('every firework bursts high up, and no spark gets under the ground', () => {
  const world = build(fireworks, { stars: 100 });
  const heights = trace(world, 6, () => {
    fireworks.direct(world);
    return Math.min(
      ...world.emitters.map(({ positions }) => positions.reduce((low, y, i) => (i % 3 === 1 && y < low ? y : low), 0)),
    );
  });
  expect(Math.min(...heights)).toBeAtLeast(0);
  for (const { userData } of world.particles) expect(userData.stars.position.y).toBeAtLeast(21 ** 2 / (2 * g));
});

test('the galaxy keeps its energy', () => {
  const world = build(galaxy, { stars: 500 });
  const start = world.energy().total;
  run(world, 400 * world.timeStep);
  expect(world.energy().total).toBeWithin(0.01, start);
});

test('the Earth is back where it began after a year', () => {
  const world = build(orbits);
  const [sun, earth] = ['Sun', 'Earth'].map((name) => world.particles.find(({ userData }) => userData === name));
  const start = earth.position;
  const angles = trace(world, 365 * DAY, () => earth.position.subtract(sun.position).angleTo(start));
  expect(Math.max(...angles)).toBeGreaterThan(3.1);
  expect(angles.at(-1)).toBeCloseTo((2 * Math.PI * 0.256) / 365.256, 3);
});

test('the spring stretches by 2mg/k, and the springs and pendulums keep their energy', () => {
  const world = build(springs, { stiffness: 30, mass: 1 });
  const [spring] = world.springs;
  const { total } = world.energy();
  expect(Math.max(...trace(world, 10, () => spring.length - spring.restLength))).toBeCloseTo((2 * g) / 30, 2);
  expect(world.energy().total).toBeCloseTo(total, 1);
});

test.each([1, 2, 3, 4])('with %i lifted, as many balls of the cradle swing out to the same height', (lifted) => {
  const world = build(cradle, { lifted, angle: 40 });
  const balls = moving(world);
  const lowest = balls[4].position.y;
  const height = DROP * (1 - Math.cos((40 * Math.PI) / 180));
  run(world, 0.3);
  const heights = trace(world, 0.4, () => balls.map(({ position }) => position.y - lowest));
  for (const i of balls.keys()) {
    expect(Math.max(...heights.map((row) => row[i]))).toBeNear(0.03 * height, i < 5 - lifted ? 0 : height);
  }
});

test.each([
  [3, 1],
  [6, 0.5],
])('1 kg and %i kg recoil as momentum and a restitution of %d require', (mass, restitution) => {
  const speed = 0.5;
  const world = build(recoil, { mass, speed, restitution });
  const [light, heavy, sprungLight, sprungHeavy] = moving(world);
  run(world, 2);
  const common = (speed * (1 - mass)) / (1 + mass);
  const parting = (2 * speed * restitution) / (1 + mass);
  expect(light.velocity).toBeNear(0.005, [common - mass * parting, 0, 0]);
  expect(heavy.velocity).toBeNear(0.005, [common + parting, 0, 0]);
  expect(sprungLight.velocity.x).toBeWithin(0.005, -mass * sprungHeavy.velocity.x);
});

test.each([{ lifted: 0 }, { angle: 0 }])('with %o the cradle hangs at rest', (values) => {
  const world = build(cradle, values);
  expect(Math.max(...trace(world, 1, () => world.energy().kinetic))).toBeLessThan(1e-7);
});
