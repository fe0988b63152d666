import { describe, expect, test } from 'vitest';
import { edgeStretch, vertexDistance } from '../scenes/benchmark-cloths.ts';
import { bouncingBall } from '../scenes/bouncing-ball.ts';
import { drapedCloth } from '../scenes/draped-cloth.ts';
import { flag } from '../scenes/flag.ts';
import { jello } from '../scenes/jello.ts';
import { loadedRope } from '../scenes/loaded-rope.ts';
import { bounds } from '../scenes/mesh.ts';
import { meshCloth } from '../scenes/mesh-cloth.ts';
import { DAY, orbits } from '../scenes/orbits.ts';
import { projectile } from '../scenes/projectile.ts';
import { springs } from '../scenes/springs.ts';

const g = 9.8;

const build = (scene, values = {}) => scene.build({ ...scene.defaults, ...values });

/** What `measure` gives after each step of the next `seconds`. */
function run(world, seconds, measure = () => 0) {
  return Array.from({ length: Math.round(seconds / world.timeStep) }, () => {
    world.step();
    return measure();
  });
}

test.each([projectile, bouncingBall, orbits, springs, jello, loadedRope, flag, drapedCloth, meshCloth()])(
  '$title starts at both ends of every range, and its defaults lie inside them',
  (scene) => {
    for (const [key, { options, min, max }] of Object.entries(scene.parameters)) {
      const value = scene.defaults[key];
      expect(options ? options.includes(value) : value >= min && value <= max, key).toBe(true);
      for (const extreme of options ?? [min, max]) {
        const world = build(scene, { [key]: extreme });
        world.step();
        expect(Number.isFinite(world.energy().total), `${key} = ${extreme}`).toBe(true);
      }
    }
  },
);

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
  expect(Math.max(...run(world, 1, () => ball.position.y - ball.radius))).toBeCloseTo(2 * 0.8 ** 2, 2);
});

test('the Earth is back where it began after a year', () => {
  const world = build(orbits);
  const [sun, earth] = ['Sun', 'Earth'].map((name) => world.particles.find(({ userData }) => userData === name));
  const start = earth.position;
  const angles = run(world, 365 * DAY, () => earth.position.subtract(sun.position).angleTo(start));
  expect(Math.max(...angles)).toBeGreaterThan(3.1);
  expect(angles.at(-1)).toBeCloseTo((2 * Math.PI * 0.256) / 365.256, 3);
});

test('the spring stretches by 2mg/k, and the springs and pendulums keep their energy', () => {
  const world = build(springs, { stiffness: 30, mass: 1 });
  const [spring] = world.springs;
  const { total } = world.energy();
  expect(Math.max(...run(world, 10, () => spring.length - spring.restLength))).toBeCloseTo((2 * g) / 30, 2);
  expect(world.energy().total).toBeCloseTo(total, 1);
});

test('the jello lands, and is still a cube', () => {
  const world = build(jello);
  run(world, 4);
  expect(Math.max(...world.particles.map(({ position }) => Math.hypot(position.x, position.z)))).toBeLessThan(0.4);
  const heights = world.particles.map(({ position, radius }) => position.y - radius);
  expect(Math.min(...heights)).toBeCloseTo(0, 1);
  expect(Math.max(...world.springs.map(({ length, restLength }) => Math.abs(length / restLength - 1)))).toBeLessThan(
    0.2,
  );
});

test('the rope keeps its length, and the load swings up to the height that it fell from', () => {
  const world = build(loadedRope, { push: 0 });
  const [[rope], [load]] = [world.ropes, world.particles];
  const start = load.position.y;
  const path = run(world, 2, () => {
    let length = 0;
    for (let i = 1; i < rope.vertexCount; i++) length += vertexDistance(rope.positions, i - 1, i);
    expect(Math.abs(length / rope.length - 1)).toBeLessThan(0.02);
    return load.position;
  });
  expect(Math.max(...path.filter(({ x }) => x > 0).map(({ y }) => y))).toBeCloseTo(start, 1);
});

test('the flag flies in a wind and droops without one', () => {
  const [windy, calm] = [10, 0].map((windSpeed) => {
    const world = build(flag, { windSpeed });
    run(world, 3);
    return world.cloths[0].center;
  });
  expect(windy.x).toBeGreaterThan(0.6);
  expect(calm.x).toBeLessThan(0.4);
  expect(calm.y).toBeLessThan(windy.y - 0.2);
});

test('the draped cloth rests on the ball, and nowhere inside it', () => {
  const world = build(drapedCloth);
  const [cloth] = world.cloths;
  const ball = world.bodies.find(({ shape }) => shape.type === 'sphere');
  run(world, 3);
  const distances = Array.from({ length: cloth.vertexCount }, (_, i) => cloth.vertex(i).distanceTo(ball.position));
  const { min, max } = bounds(cloth.positions);
  expect(Math.min(...distances)).toBeGreaterThan(ball.shape.radius);
  expect(max.y).toBeCloseTo(ball.position.y + ball.shape.radius, 1);
  expect(min.y).toBeLessThan(ball.position.y);
});

describe('a mesh as cloth', () => {
  test('the built-in skirt blows downwind without stretching', () => {
    const world = build(meshCloth(), { windSpeed: 4 });
    const [cloth] = world.cloths;
    const rest = cloth.positions.slice();
    run(world, 2);
    expect(cloth.center.x).toBeGreaterThan(0.03);
    const edges = [...cloth.indices].filter((_, corner) => corner % 3 < 2);
    expect(edgeStretch(rest, cloth.positions, edges).mean).toBeLessThan(0.05);
  });

  test('a mesh in millimetres, far from the origin, is brought to size and held by each of its pieces', () => {
    const pennant = (y) => [9000, y, 0, 9300, y, 0, 9150, y - 300, 0];
    const world = build(meshCloth({ positions: [...pennant(0), ...pennant(-500)] }), { size: 1 });
    const [cloth] = world.cloths;
    expect(bounds(cloth.positions).extent.y).toBeCloseTo(1, 5);
    expect(cloth.userData.pins).toEqual([0, 1, 3, 4]);
    run(world, 1);
    expect(bounds(cloth.positions).min.y).toBeGreaterThan(0.35);
  });

  test('a sheet that lies flat hangs by one edge', () => {
    const sheet = { positions: [0, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1], indices: [0, 1, 2, 0, 2, 3] };
    expect(build(meshCloth(sheet)).cloths[0].userData.pins).toEqual([0, 1]);
  });
});
