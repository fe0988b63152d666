import { type Particle, Vec3, World } from 'hookean';
import { describe, test } from 'vitest';
import { expect } from '../support/expect.ts';
import { drift, g, highest, run, trace, weightless } from '../support/motion.ts';
import { ALONG_Z, addFloor, addSlope, LEVEL_TOPS } from '../support/solids.ts';

/** The gap under the ball at the top of its nth bounce. */
function apex(world: World, ball: Particle, bounce: number): number {
  for (let left = bounce; world.time < 200; ) {
    const wasRising = ball.velocity.y > 0;
    world.step();
    // The top falls between two steps, and free flight gives how far above them.
    if (wasRising && ball.velocity.y <= 0 && --left === 0)
      return ball.position.y + ball.velocity.y ** 2 / (2 * g) - ball.radius;
  }
  return 0;
}

describe.each(LEVEL_TOPS)('on a $name', ({ name: _, ...solid }) => {
  describe.each([
    { height: 2, radius: 0.1, mass: 1 },
    { height: 2, radius: 0, mass: 1000 },
    { height: 0.05, radius: 0.005, mass: 0.001 },
    { height: 30, radius: 0.5, mass: 20 },
  ])('a ball of radius $radius dropped from $height m', ({ height, radius, mass }) => {
    test.each([
      { restitution: 0.8, bounce: 1 },
      { restitution: 1, bounce: 20 },
    ])('rises to e² of it: e = $restitution, apex $bounce', ({ restitution, bounce }) => {
      const world = new World();
      const ball = world.addParticle({ position: [0, height + radius, 0], radius, mass, restitution });
      addFloor(world, solid);
      expect(apex(world, ball, bounce)).toBeWithin(0.01, restitution ** 2 * height);
    });
  });

  test.each([0, 0.8])('a ball with restitution %d comes to rest on the surface', (restitution) => {
    const world = new World();
    addFloor(world, solid);
    const ball = world.addParticle({ position: [0, 1, 0], radius: 0.1, restitution });
    run(world, 6);
    const heights = trace(world, 1, () => ball.position.y);
    expect(drift(heights, 0.1)).toBeAtMost(1e-4);
    expect(ball.velocity.length()).toBeAtMost(1e-3);
  });
});

test('the larger of two restitutions counts, and can be changed', () => {
  const world = new World();
  const floor = addFloor(world);
  const ball = world.addParticle({ position: [0, 2, 0], restitution: 0.3 });
  floor.restitution = 0.7;
  expect(apex(world, ball, 1)).toBeWithin(0.01, 0.49 * 2);
});

test.each([0.5, 5, 200])('a ball at %d m/s glances off a smooth sphere as off a mirror', (speed) => {
  const world = weightless();
  world.addBody({ type: 'static', shape: { type: 'sphere', radius: 0.9 }, friction: 0, restitution: 1 });
  const ball = world.addParticle({ position: [-2, 0.6, 0], velocity: [speed, 0, 0], radius: 0.1 });
  run(world, 1 + 2 / speed);
  // It meets the normal (−0.8, 0.6).
  expect(ball.velocity).toBeWithin(0.005, [-0.28 * speed, 0.96 * speed, 0]);
});

test('friction takes μ times the normal impulse from a skidding bounce', () => {
  const world = weightless();
  addFloor(world, { friction: 0.2 });
  const ball = world.addParticle({ position: [0, 1, 0], velocity: [5, -2, 0], friction: 0.2, restitution: 0.5 });
  run(world, 1);
  expect(ball.velocity).toBeWithin(0.005, [5 - 0.2 * 1.5 * 2, 1, 0]);
});

describe.each([
  { name: 'a 1 mm wall', shape: { type: 'box', size: [0.001, 4, 4] } },
  { name: 'a 1 cm bead', shape: { type: 'sphere', radius: 0.005 } },
  { name: 'a 1 cm bar', shape: { type: 'capsule', radius: 0.005, height: 2 }, rotation: ALONG_Z },
] as const)('$name', ({ name: _, ...solid }) => {
  test.each([20, 500, 1e5])('turns back a shot at %d m/s, with no cap on its speed', (speed) => {
    for (const radius of [0, 0.004]) {
      const world = weightless();
      addFloor(world, { ...solid, restitution: 0.5 });
      const shot = world.addParticle({ position: [-1.2345, 0, 0], velocity: [speed, 0, 0], radius });
      expect(highest(trace(world, 0.2, () => shot.position.x))).toBeAtMost(0);
      expect(shot.velocity).toBeWithin(0.005, [-speed / 2, 0, 0]);
    }
  });
});

test('a fast elastic ball stays between two thin walls', () => {
  const world = weightless();
  for (const x of [-0.5, 0.5]) addFloor(world, { shape: { type: 'box', size: [0.02, 4, 4] }, position: [x, 0, 0] });
  const ball = world.addParticle({ velocity: [500, 0, 0], radius: 0.01, restitution: 1 });
  expect(highest(trace(world, 2, () => Math.abs(ball.position.x)))).toBeAtMost(0.4801);
  expect(ball.velocity.length()).toBeWithin(0.005, 500);
});

test('a fast shot that just misses a box flies straight on', () => {
  const world = weightless();
  addFloor(world, { shape: { type: 'box', size: [1, 1, 1] } });
  const shot = world.addParticle({ position: [-3, 0.52, 0], velocity: [100, 0, 0], radius: 0.01 });
  run(world, 0.1);
  expect(shot.velocity).toBeWithin(1e-9, [100, 0, 0]);
});

describe.each([0, 0.1, 0.5, 1.2])('with friction %d', (friction) => {
  test.each([-0.02, 0.02, 0.3])('a slope %d rad past atan μ holds, or gives g(sin θ − μ cos θ)', (excess) => {
    const angle = Math.max(Math.atan(friction) + excess, 0);
    const world = new World();
    // The geometric mean of these two is `friction`.
    const { downhill, normal } = addSlope(world, angle, { friction: 2 * friction });
    const puck = world.addParticle({ position: normal.multiply(0.1), radius: 0.1, mass: 3, friction: friction / 2 });
    run(world, 2);
    const slid = puck.position.dot(downhill);
    if (excess < 0) expect(slid).toBeNear(1e-6, 0);
    else expect(slid).toBeWithin(0.01, 2 * g * (Math.sin(angle) - friction * Math.cos(angle)));
  });
});

test.each([0.5, 4, 15])('a puck at %d m/s slides v²/2μg in a straight line, and stops', (speed) => {
  const world = new World();
  addFloor(world);
  const heading = new Vec3(0.6, 0, 0.8);
  const puck = world.addParticle({ velocity: heading.multiply(speed) });
  run(world, 4);
  expect(puck.position).toBeWithin(0.01, heading.multiply(speed ** 2 / g));
  expect(puck.velocity.length()).toBeAtMost(1e-9);
});

test('a bead sliding off a smooth dome leaves it at two thirds of its height', () => {
  const world = new World();
  addFloor(world, { shape: { type: 'sphere', radius: 10 }, friction: 0 });
  const bead = world.addParticle({ position: [0, 10, 0], velocity: [0.1, 0, 0] });
  run(world, 8);
  // In flight it keeps the level part of the speed √(2gR/3) that it left with.
  expect(bead.velocity.x).toBeWithin(0.01, (2 / 3) * Math.sqrt((2 * g * 10) / 3));
});

test.each(['removed', 'lowered'])('a resting ball falls once its floor is %s', (change) => {
  const world = new World();
  const floor = addFloor(world);
  const ball = world.addParticle({ position: [0, 0.1, 0], radius: 0.1 });
  run(world, 2);
  if (change === 'removed') floor.remove();
  else floor.position = [0, -50, 0];
  run(world, 1);
  expect(ball.position.y).toBeWithin(0.001, 0.1 - g / 2);
});
