import { type Body, Quat, World } from 'hookean';
import { describe, test } from 'vitest';
import {
  ASKEW,
  ball,
  box,
  energyOf,
  GROUND_NAMES,
  GROUNDS,
  type GroundName,
  SOLID_NAMES,
  SOLIDS,
  type SolidName,
} from '../support/bodies.ts';
import { expect } from '../support/expect.ts';
import { bottomOf } from '../support/geometry.ts';
import { drift, g, highest, largestRise, range, run, trace, weightless } from '../support/motion.ts';
import { addFloor } from '../support/solids.ts';

/** The heights of a body's underside at the tops of its first bounces, from its energy as it turns to fall. */
function apexes(world: World, body: Body, count: number): number[] {
  const heights: number[] = [];
  while (heights.length < count && world.time < 60) {
    const rising = body.velocity.y > 0;
    world.step();
    if (rising && body.velocity.y <= 0) heights.push(bottomOf(body) + body.velocity.y ** 2 / (2 * g));
  }
  return heights;
}

function drop(name: SolidName, size: number, height: number, restitution: number, ground: GroundName = 'plane') {
  const world = new World();
  world.addBody({ type: 'static', shape: GROUNDS[ground](8) });
  const body = world.addBody({ ...SOLIDS[name](size), position: [0.3, height + size / 2, 0.1], restitution });
  return { world, body };
}

describe.each(GROUND_NAMES)('on a %s', (ground) => {
  test.each(SOLID_NAMES)('a %s dropped flat from 2 m with restitution 0.8 rises to 1.28 m', (name) => {
    const { world, body } = drop(name, 0.4, 2, 0.8, ground);
    expect(apexes(world, body, 1)[0]).toBeWithin(0.01, 1.28);
  });

  test.each([0.02, 0.2, 3])('an elastic ball of %d m is back at 2 m after its twentieth bounce', (size) => {
    const { world, body } = drop('sphere', size, 2, 1, ground);
    expect(apexes(world, body, 20)[19]).toBeWithin(0.01, 2);
  });
});

test.each([0.05, 0.37, 2, 30])('each bounce from %d m is e² times as high as the last', (height) => {
  const { world, body } = drop('sphere', 0.1, height, 0.7);
  const heights = apexes(world, body, 3);
  for (const i of range(3)) expect(heights[i]).toBeWithin(0.01, height * 0.49 ** (i + 1));
});

test('a bouncing ball has stopped soon after the sum of its flights', () => {
  const { world, body } = drop('sphere', 0.2, 1, 0.6);
  run(world, Math.sqrt(2 / g) * (1.6 / 0.4) + 0.1);
  expect(
    drift(
      trace(world, 1, () => bottomOf(body)),
      0,
    ),
  ).toBeAtMost(0.001);
});

test.each(SOLID_NAMES)('a %s without restitution does not bounce', (name) => {
  const { world, body } = drop(name, 0.4, 2, 0);
  expect(largestRise(trace(world, 1.5, () => bottomOf(body)))).toBeAtMost(0.002);
});

test.each(SOLID_NAMES)('a %s without restitution that meets a wall squarely stops dead', (name) => {
  const world = weightless();
  addFloor(world);
  const body = world.addBody({ ...SOLIDS[name](0.5), position: [0, 0.66, 0], velocity: [0, -2, 0] });
  run(world, 0.5);
  expect(body.velocity.length() / 2).toBeAtMost(0.005);
});

test.each(SOLID_NAMES)('an elastic %s that tumbles on a slippery floor keeps its energy', (name) => {
  const { world, body } = drop(name, 0.4, 2, 1);
  Object.assign(body, { rotation: ASKEW, angularVelocity: [1, 2, 3], friction: 0 });
  const start = energyOf([body]);
  expect(
    drift(
      trace(world, 5, () => energyOf([body]) / start),
      1,
    ),
  ).toBeAtMost(0.01);
});

test('a ball leaves a slippery wall as light leaves a mirror, from where it struck', () => {
  const world = weightless();
  addFloor(world, { rotation: ASKEW, friction: 0 });
  const [position, velocity] = [ASKEW.rotate([0, 1.1, 0]), ASKEW.rotate([2, -3.1, 1])];
  const body = world.addBody({ shape: ball(0.1), position, velocity, restitution: 1 });
  run(world, 1);
  expect(body.velocity).toBeWithin(0.001, ASKEW.rotate([2, 3.1, 1]));
  expect(body.position).toBeNear(0.002, ASKEW.rotate([2, 2.2, 1]));
});

test('a ball that skids through a bounce loses μ(1 + e) of its normal speed along the floor, and gains spin', () => {
  const world = weightless();
  addFloor(world, { friction: 0.1 });
  const body = world.addBody({
    shape: ball(0.1),
    position: [0, 0.5, 0],
    velocity: [5, -2, 0],
    restitution: 0.5,
    friction: 0.1,
  });
  run(world, 0.5);
  expect(body.velocity).toBeNear(0.005, [4.7, 1, 0]);
  expect(body.angularVelocity).toBeWithin(0.01, [0, 0, (-2.5 * 0.3) / 0.1]);
});

test.each([0.1, 1, 4])('a ball of %d kg bounces on a loose board of 1 kg as on the floor under it', (mass) => {
  const world = new World();
  addFloor(world);
  world.addBody({ shape: box(1, 0.1, 1), mass: 1, position: [0, 0.05, 0] });
  const bouncer = world.addBody({ shape: ball(0.1), mass, position: [0, 1.2, 0], restitution: 0.7 });
  run(world, 0.5);
  expect(highest(trace(world, 0.6, () => bouncer.position.y - 0.2))).toBeWithin(0.01, 0.7 ** 2);
});

test.each([
  [box(1, 0.05, 0.05), 5],
  [box(1, 0.02, 0.3), 8],
  [box(1, 0.02, 0.3), 1],
])('a long, elastic body that its bounces set tumbling keeps its energy', (shape, height) => {
  for (const i of range(25)) {
    const world = new World();
    addFloor(world, { friction: 0 });
    const rotation = Quat.fromAxisAngle([Math.sin(i), 1, Math.cos(2 * i)], 0.3 + i);
    world.addBody({ shape, position: [0, height, 0], rotation, restitution: 1, friction: 0 });
    const start = world.energy().total;
    run(world, 8);
    expect(world.energy().total).toBeWithin(0.01, start);
  }
});
