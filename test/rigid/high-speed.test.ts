import { type Body, Quat, type ShapeOptions, Vec3, type World } from 'hookean';
import { describe, test } from 'vitest';
import { randomSource } from '../../scenes/random.ts';
import {
  ASKEW,
  ball,
  box,
  boxMesh,
  cornersOf,
  cylinder,
  GROUND_NAMES,
  GROUNDS,
  kineticEnergyOf,
  SOLID_NAMES,
  SOLIDS,
  totalMomentum,
} from '../support/bodies.ts';
import { expect } from '../support/expect.ts';
import { highest, lowest, range, run, trace, weightless } from '../support/motion.ts';

const WALLS = {
  box: box(4, 0.02, 4),
  cylinder: cylinder(2, 0.02),
  hull: { type: 'hull', points: cornersOf(4, 0.02, 4) },
  compound: { type: 'compound', parts: [-1, 1].map((x) => ({ shape: box(2, 0.02, 4), position: [x, 0, 0] })) },
  mesh: boxMesh(4, 0.02, 4),
} satisfies Record<string, ShapeOptions>;

/** The least height of a shot over the wall's middle plane in a quarter of a second. */
function leastHeight(world: World, wall: Body, shot: Body): number {
  return lowest(trace(world, 0.25, () => wall.toLocal(shot.centerOfMass).y));
}

describe.each(['static', 'dynamic'] as const)('a %s wall of 2 cm', (type) => {
  test.each(Object.entries(WALLS))(
    'that is a %s stops a ball at 500 m/s, wherever in a step it arrives',
    (_name, shape) => {
      for (const i of range(6)) {
        const world = weightless();
        const rotation = i % 2 ? ASKEW : Quat.IDENTITY;
        const wall = world.addBody({ type, shape, rotation, mass: 50 });
        const [position, velocity] = [rotation.rotate([0, 0.5 + 2.9 * i, 0]), rotation.rotate([0, -500, 0])];
        const shot = world.addBody({ shape: ball(i < 3 ? 0.005 : 0.05), position, velocity, mass: 0.05 });
        expect(leastHeight(world, wall, shot)).toBeAtLeast(0.01);
        if (type === 'dynamic') expect(totalMomentum([wall, shot])).toBeWithin(0.001, velocity.multiply(0.05));
      }
    },
  );

  test.each(SOLID_NAMES)('stops a tumbling %s at 500 m/s', (name) => {
    const world = weightless();
    const motion = { position: [0.1, 11, 0], rotation: ASKEW, velocity: [0, -500, 0], angularVelocity: [30, 0, 50] };
    const shot = world.addBody({ ...SOLIDS[name](0.05), ...motion, mass: 0.05 });
    const wall = world.addBody({ type, shape: WALLS.box, mass: 500 });
    const start = kineticEnergyOf([shot]);
    expect(leastHeight(world, wall, shot)).toBeAtLeast(0.01);
    expect(kineticEnergyOf([shot]) / start).toBeAtMost(1);
  });
});

test.each(GROUND_NAMES)('a ball at 500 m/s bounces from a %s at full speed', (ground) => {
  const world = weightless();
  world.addBody({ type: 'static', shape: GROUNDS[ground](8) });
  const shot = world.addBody({
    shape: ball(0.01),
    position: [0.3, 12.01, 0.1],
    velocity: [0, -500, 0],
    restitution: 1,
  });
  run(world, 0.1);
  expect(shot.velocity).toBeWithin(0.005, [0, 500, 0]);
  expect(shot.position.y).toBeWithin(0.005, 38.01);
});

test('two bullets that meet head on exchange their velocities', () => {
  const world = weightless();
  const [a, b] = [1, -1].map((side) =>
    world.addBody({ shape: ball(0.005), position: [-11 * side, 0, 0], velocity: [500 * side, 0, 0], restitution: 1 }),
  );
  run(world, 0.1);
  expect(a.velocity).toBeWithin(0.005, [-500, 0, 0]);
  expect(b.velocity).toBeWithin(0.005, [500, 0, 0]);
});

test('a ball that is struck up to 500 m/s does not pass the wall behind it in that step', () => {
  const world = weightless();
  const wall = world.addBody({ type: 'static', shape: WALLS.box });
  const struck = world.addBody({ shape: ball(0.05), position: [0, 1, 0], restitution: 1 });
  world.addBody({ shape: ball(0.05), position: [0, 3, 0], velocity: [0, -500, 0], restitution: 1 });
  expect(leastHeight(world, wall, struck)).toBeAtLeast(0.01);
});

test('an elastic ball at 500 m/s stays in a room of thin walls, and keeps its speed', () => {
  const world = weightless();
  for (const axis of [Vec3.X, Vec3.Y, Vec3.Z]) {
    for (const side of [-1, 1]) {
      world.addBody({
        type: 'static',
        shape: WALLS.box,
        position: axis.multiply(side),
        rotation: Quat.between(Vec3.Y, axis),
      });
    }
  }
  const shot = world.addBody({
    shape: ball(0.05),
    velocity: new Vec3(3, 5, 7).withLength(500),
    restitution: 1,
    friction: 0,
  });
  expect(highest(trace(world, 1, () => highest(shot.position.toArray().map(Math.abs))))).toBeAtMost(0.95);
  expect(shot.velocity.length()).toBeWithin(0.01, 500);
});

test('a bullet that passes a millimetre from a box is not turned', () => {
  const world = weightless();
  world.addBody({ type: 'static', shape: box(1) });
  const shot = world.addBody({ shape: ball(0.01), position: [-5, 0.511, 0], velocity: [500, 0, 0] });
  run(world, 0.1);
  expect(shot.velocity).toBeWithin(1e-6, [500, 0, 0]);
});

test('a bat that turns more than once in a step still strikes a ball', () => {
  const world = weightless();
  world.addBody({ type: 'kinematic', shape: box(2, 0.02, 0.2), angularVelocity: [0, 0, 400] });
  const body = world.addBody({ shape: ball(0.02), position: [0, 0.8, 0], restitution: 1, friction: 0 });
  world.step();
  expect(body.velocity.length()).toBeWithin(0.01, 2 * 400 * 0.8);
});

test('no speed is capped', () => {
  const world = weightless();
  const body = world.addBody({ shape: box(0.1), velocity: [1e6, 0, 0] });
  run(world, 1);
  expect(body.position).toBeWithin(1e-9, [1e6, 0, 0]);
});

test('a coin that strikes a loose wall at any angle does not swing through it', () => {
  const random = randomSource(5);
  const world = weightless();
  const wall = world.addBody({ shape: box(0.02, 100, 100) });
  for (const _ of range(400)) {
    const radius = 0.02 * 10 ** random();
    const coin = world.addBody({
      shape: cylinder(radius, radius / 8),
      position: [wall.position.x - 1 - random(), 0, 0],
      rotation: Quat.fromEuler(6 * random(), 6 * random(), 6 * random()),
      velocity: [30 * 10 ** random(), 0, 0],
      angularVelocity: [40 * random(), 40 * random(), 40 * random()],
    });
    run(world, 0.1);
    expect(wall.toLocal(coin.position).x).toBeAtMost(0);
    coin.remove();
  }
});
