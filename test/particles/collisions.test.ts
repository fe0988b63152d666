import { Vec3, World } from 'hookean';
import { describe, test } from 'vitest';
import { randomFrom } from '../mesh/support.ts';
import { expect } from '../support/expect.ts';
import { highest, lowest, momentumOf, range, run, sum, trace, weightless } from '../support/motion.ts';
import { addFloor } from '../support/solids.ts';
import { LONG } from '../support/tags.ts';

describe.each([
  { masses: [1, 1], radius: 0.1 },
  { masses: [1, 3], radius: 0.5 },
  { masses: [1000, 0.01], radius: 0.003 },
])('balls of $masses kg head on', ({ masses: [m1, m2], radius }) => {
  describe.each([0, 0.6, 1])('with restitution %d', (restitution) => {
    test.each([0.05, 2, 300])('recoil from %d m/s as the textbook says', (speed) => {
      const world = weightless();
      const gap = 0.2537 * speed;
      const target = world.addParticle({ mass: m2, radius, restitution });
      const cue = world.addParticle({ position: [-2 * radius - gap, 0, 0], velocity: [speed, 0, 0], mass: m1, radius });
      run(world, 1);
      const shared = (m1 * speed) / (m1 + m2);
      expect(target.velocity).toBeWithin(0.005, [shared * (1 + restitution), 0, 0]);
      expect(cue.velocity.x / speed).toBeNear(0.005, (m1 - restitution * m2) / (m1 + m2));
      expect(momentumOf([cue, target])).toBeWithin(1e-12, [m1 * speed, 0, 0]);
    });
  });
});

test.each([0.5, 2, 5, 50])('a half-ball hit at %d m/s sends equal balls off at 30° and 60°', (speed) => {
  const world = weightless();
  const ball = { radius: 0.03, restitution: 1, friction: 0 };
  const cue = world.addParticle({ ...ball, position: [-0.4321, -0.03, 0], velocity: [speed, 0, 0] });
  const target = world.addParticle(ball);
  run(world, 1.5);
  const along = new Vec3(Math.sqrt(3) / 2, 0.5, 0);
  expect(target.velocity).toBeWithin(0.005, along.multiply(speed * along.x));
  expect(cue.velocity).toBeWithin(0.005, new Vec3(speed, 0, 0).addScaled(along, -speed * along.x));
});

test.each([0, 0.01])('a row of elastic balls %d m apart passes a hit to its far end', (gap) => {
  const world = weightless();
  const row = [2, 0, 3, 1].map((i) =>
    world.addParticle({ position: [i * (0.2 + gap), 0, 0], radius: 0.1, restitution: 1 }),
  );
  world.addParticle({ position: [-0.55, 0, 0], velocity: [2, 0, 0], radius: 0.1, restitution: 1 });
  run(world, 1);
  expect(row[2].velocity).toBeWithin(0.005, [2, 0, 0]);
});

test('points pass through each other, but hit balls', () => {
  const world = weightless();
  const moving = world.addParticle({ velocity: [1, 0, 0], restitution: 1 });
  const [point, ball] = [0, 0.1].map((radius, i) => world.addParticle({ position: [1 + i, 0, 0], radius }));
  run(world, 3);
  expect(point.velocity.length()).toBe(0);
  expect(moving.position).toBeNear(0.005, [1.9, 0, 0]);
  expect(ball.velocity).toBeWithin(0.005, [1, 0, 0]);
});

test('a pinned ball is a wall', () => {
  const world = weightless();
  const post = world.addParticle({ radius: 0.2, mass: 0.001, pinned: true });
  const ball = world.addParticle({ position: [-1, 0, 0], velocity: [3, 0, 0], radius: 0.1, restitution: 0.5 });
  run(world, 1);
  expect(ball.velocity).toBeWithin(0.005, [-1.5, 0, 0]);
  expect(post.position.length()).toBe(0);
});

test('an elastic gas of mixed sizes in a box keeps its energy, and no pair overlaps', () => {
  const world = weightless();
  const half = Math.SQRT1_2;
  const walls = [
    [0, 0, 0, 1],
    [1, 0, 0, 0],
    [half, 0, 0, half],
    [-half, 0, 0, half],
    [0, 0, half, half],
    [0, 0, -half, half],
  ] as const;
  for (const rotation of walls) {
    const wall = addFloor(world, { rotation });
    wall.position = wall.rotation.rotate([0, -1, 0]);
  }
  const random = randomFrom(1);
  const balls = range(125).map((i) =>
    world.addParticle({
      position: new Vec3(i % 5, Math.floor(i / 5) % 5, Math.floor(i / 25)).subtract([2, 2, 2]).multiply(0.4),
      velocity: new Vec3(random() - 0.5, random() - 0.5, random() - 0.5).multiply(6),
      radius: 0.02 + 0.13 * random(),
      mass: 0.1 + random(),
      restitution: 1,
      friction: 0,
    }),
  );
  const energy = () => sum(balls.map((ball) => ball.mass * ball.velocity.lengthSquared()));
  const before = energy();
  run(world, 5);
  const gaps = balls.flatMap((a, i) =>
    balls.slice(0, i).map((b) => a.position.distanceTo(b.position) / (a.radius + b.radius)),
  );
  expect(energy()).toBeWithin(0.01, before);
  expect(lowest(gaps)).toBeAtLeast(0.99);
  expect(highest(balls.flatMap((ball) => ball.position.toArray().map(Math.abs)))).toBeAtMost(1);
});

test.each([1, 100])('a column of balls topped by %d kg stands at its full height', (load) => {
  const world = new World();
  addFloor(world);
  const balls = range(10).map((i) =>
    world.addParticle({ position: [0, 0.1 + 0.2 * i, 0], radius: 0.1, mass: i < 9 ? 1 : load }),
  );
  run(world, 5);
  expect(balls[9].position).toBeNear(0.002, [0, 1.9, 0]);
});

test.each([
  { where: 'in free fall', gravity: -9.8 },
  { where: 'without gravity', gravity: 0 },
])('a thousand balls made at one point $where part at a walking pace', LONG, ({ gravity }) => {
  const world = new World({ gravity: [0, gravity, 0] });
  const balls = range(1000).map(() => world.addParticle({ radius: 0.05 }));
  let before = balls.map((ball) => ball.position);
  // Overlaps can be undone by moving things with no velocity, so the speed is taken from positions.
  const speeds = trace(world, 3, () => {
    const fallen = new Vec3(0, (gravity * world.time ** 2) / 2, 0);
    const now = balls.map((ball) => ball.position.subtract(fallen));
    const speed = highest(now.map((position, i) => position.distanceTo(before[i]))) / world.timeStep;
    before = now;
    return speed;
  });
  const nearest = before.map((a, i) => lowest(before.slice(0, i).map((b) => a.distanceTo(b))));
  expect.soft(highest(speeds)).toBeAtMost(2);
  expect.soft(lowest(nearest) / 0.1).toBeAtLeast(0.9);
});
