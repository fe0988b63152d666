import { type Body, Vec3 } from 'hookean';
import { describe, test } from 'vitest';
import { BALL_RADIUS, billiards, cueBall } from '../../scenes/billiards.ts';
import { bridge } from '../../scenes/bridge.ts';
import { dominoes, TILE } from '../../scenes/dominoes.ts';
import { DEPTH, floating } from '../../scenes/floating.ts';
import { linkage, PINION_TEETH } from '../../scenes/linkage.ts';
import { pile } from '../../scenes/pile.ts';
import { HEIGHT, LENGTH, WIDTH } from '../../scenes/pool-table.ts';
import { pyramid } from '../../scenes/pyramid.ts';
import { ragdolls } from '../../scenes/ragdolls.ts';
import { rockfall, terrainHeight } from '../../scenes/rockfall.ts';
import { groundHeight, shapes } from '../../scenes/shapes.ts';
import { topAndCoin } from '../../scenes/top-and-coin.ts';
import { HOOK, wreckingBall } from '../../scenes/wrecking-ball.ts';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { g, mean, run, trace } from '../support/motion.ts';
import { LONG } from '../support/tags.ts';
import { build, moving } from './support.ts';

describe('billiards', () => {
  /** The table with the cue ball put at x, z and sent on its way. */
  function shot(x, z, velocity) {
    const world = build(billiards);
    const cue = Object.assign(cueBall(world), { position: [x, HEIGHT + BALL_RADIUS, z], velocity });
    return { world, cue };
  }

  test('a struck ball slides until it rolls at 5/7 of its speed, and then stops', () => {
    const [speed, sliding, rolling] = [0.5, 0.2 * 9.81, (5 / 7) * 0.01 * 9.81];
    const { world, cue } = shot(-1, 0.4, [speed, 0, 0]);
    run(world, 6);
    const slid = (12 * speed ** 2) / (49 * sliding);
    const rolled = ((5 / 7) * speed) ** 2 / (2 * rolling);
    expect(cue.position.x + 1).toBeWithin(0.03, slid + rolled);
    expect(cue.velocity.length()).toBeAtMost(1e-3);
  });

  test('a break scatters the rack, gains no energy and keeps the balls within the rails', () => {
    const { world } = shot(-LENGTH / 4, 0, [10, 0, 0.05]);
    const balls = moving(world);
    const starts = balls.map(({ position }) => position);
    const { total } = world.energy();
    trace(world, 4, () => {
      expect(world.energy().total).toBeLessThanOrEqual(total);
      for (const { position } of moving(world)) {
        expect(Math.abs(position.x) < LENGTH / 2 + 0.07 && Math.abs(position.z) < WIDTH / 2 + 0.11).toBe(true);
      }
    });
    const scattered = balls.filter((ball, i) => ball.removed || ball.position.distanceTo(starts[i]) > 2 * BALL_RADIUS);
    expect(scattered.length).toBeAtLeast(12);
  });

  test.each([-1, 0, 1].flatMap((x) => [-1, 1].flatMap((z) => [1, 5].map((speed) => [x, z, speed]))))(
    'the pocket at %i, %i takes a cue ball at %i m/s, which comes back to its spot',
    (x, z, speed) => {
      const { world, cue } = shot(x * (LENGTH / 2 - 0.2), z * (WIDTH / 2 - 0.2), new Vec3(x, 0, z).withLength(speed));
      run(world, 1.5);
      expect(cue.position).toBeNear(0.002, [-LENGTH / 4, HEIGHT + BALL_RADIUS, 0]);
    },
  );

  test('a potted ball is gone, and the cue ball comes back beside one that is on its spot', () => {
    const { world, cue } = shot(0, 0.5, [0, 0, 1]);
    const [, potted, squatter] = moving(world);
    Object.assign(potted, { position: [0, HEIGHT + BALL_RADIUS, -0.5], velocity: [0, 0, -1] });
    squatter.position = [-LENGTH / 4, HEIGHT + BALL_RADIUS, 0];
    run(world, 1.5);
    expect(potted.removed).toBe(true);
    expect(cue.position.distanceTo(squatter.position)).toBeNear(0.51 * BALL_RADIUS, 2.5 * BALL_RADIUS);
  });
});

test('the dominoes all fall, and lean on each other at the angle whose cosine is thickness ÷ spacing', () => {
  const world = build(dominoes, { count: 30, spacing: 0.03 });
  run(world, 3);
  const cosines = moving(world).map(({ rotation }) => rotation.rotate(Vec3.Y).y);
  expect(Math.max(...cosines)).toBeAtMost(0.5);
  expect(mean(cosines.slice(5, 20))).toBeNear(0.06, TILE.x / 0.03);
});

test('the bridge holds together, and its banks carry the weight of all that is on it', LONG, () => {
  const world = build(bridge);
  const { joints } = world;
  const gaps = trace(world, 4, () => Math.max(...joints.map(({ anchorA, anchorB }) => anchorA.distanceTo(anchorB))));
  expect(Math.max(...gaps)).toBeAtMost(0.02);
  const weight = g * moving(world).reduce((sum, { mass }) => sum + mass, 0);
  expect(mean(trace(world, 8, () => joints[0].force.y - joints.at(-1).force.y))).toBeWithin(0.03, weight);
});

test('the top and the coin keep their energy, since one slides without friction and the other rolls', () => {
  const world = build(topAndCoin);
  const energyOf = ({ mass, velocity, angularVelocity, rotation, inertia, centerOfMass }: Body): number => {
    const spins = [Vec3.X, Vec3.Y, Vec3.Z].map((axis) => rotation.rotate(axis).dot(angularVelocity));
    const turning = spins.reduce((sum, spin, i) => sum + inertia[i][i] * spin ** 2, 0);
    return (turning + mass * velocity.length() ** 2) / 2 + mass * g * centerOfMass.y;
  };
  const before = moving(world).map(energyOf);
  run(world, 12);
  for (const [i, body] of moving(world).entries()) expect(energyOf(body)).toBeWithin(0.05, before[i]);
});

test.each([20, 40])('the pinion and a gear of %i teeth stay in mesh, and the rope carries the weight', (teeth) => {
  const world = build(linkage, { teeth, speed: 2 * Math.PI, mass: 50 });
  const { joints } = world;
  const pulls = trace(world, (3 * teeth) / PINION_TEETH, () => joints[6].force.y);
  expect(joints[1].angle).toBeNear(0.01, (-joints[0].angle * PINION_TEETH) / teeth);
  expect(mean(pulls)).toBeWithin(0.01, 50 * g);
});

test.each([{}, { count: 24, height: 3, stiffness: 1 }, { count: 3, stiffness: 100 }])(
  'ragdolls with %o come to rest whole, with elbows and knees within their limits',
  LONG,
  (values) => {
    const world = build(ragdolls, values);
    const { total } = world.energy();
    run(world, 8);
    for (const joint of world.joints) {
      expect(joint.anchorA.distanceTo(joint.anchorB)).toBeAtMost(0.01);
      if (joint.type === 'hinge') expect(joint.angle).toBeNear(1.25, 1.2);
    }
    expect(world.energy().kinetic / total).toBeAtMost(1e-3);
  },
);

test.each([{}, { corners: 8, slope: 28, friction: 0.8 }, { count: 150, corners: 40, slope: 40, friction: 0.3 }])(
  'rocks with %o run down the gully, and stay on the terrain',
  LONG,
  (values) => {
    const world = build(rockfall, values);
    const { slope } = { ...rockfall.defaults, ...values };
    const middle = (): number => mean(moving(world).map(({ position }) => position.x));
    const start = middle();
    run(world, 14);
    expect(middle() - start).toBeAtLeast(3);
    for (const { position } of moving(world)) {
      expect(position.y - terrainHeight(position.x, position.z, slope)).toBeNear(1, 1);
    }
  },
);

test('every shape lands on the heightfield, and stays above it', () => {
  const world = build(shapes, { copies: 2 });
  run(world, 6);
  for (const { position, shape } of moving(world)) {
    expect(position.y - groundHeight(position.x, position.z), shape.type).toBeNear(0.45, 0.5);
  }
});

test('the pyramid of 1,240 boxes stands, and the ball knocks the top off a small one', () => {
  const standing = build(pyramid, { ballSpeed: 0 });
  run(standing, 1);
  expect(moving(standing).length).toBe(1240);
  expect(moving(standing).at(-1).position).toBeNear(0.05, [0, 14.5, 0]);

  const struck = build(pyramid, { layers: 5 });
  run(struck, 3);
  expect(moving(struck).at(-2).position.distanceTo([0, 4.5, 0])).toBeAtLeast(2);
});

test('a pile stays in its bin, and comes to rest no lower than its volume allows', () => {
  const world = build(pile, { side: 5, layers: 6 });
  run(world, 5);
  const bodies = moving(world);
  expect(Math.max(...bodies.flatMap(({ position: { x, z } }) => [Math.abs(x), Math.abs(z)]))).toBeAtMost(3 - 0.39);
  const solidDepth = (75 * (1 + Math.PI / 6) * 0.8 ** 3) / 6 ** 2;
  const packing = solidDepth / (2 * mean(bodies.map(({ position }) => position.y)));
  expect(packing).toBeNear(0.17, 0.55);
  expect(world.energy().kinetic / world.energy().potential).toBeAtMost(1e-3);
});

campaign([250, 800], 2)('the plank of %d kg/m³ ends flat, at the draught that Archimedes gives', (density) => {
  const world = build(floating, { density });
  world.softBodies[0].remove();
  run(world, 12);
  const [plank] = moving(world);
  expect(plank.position.y).toBeNear(0.002, DEPTH + 0.05 - (0.1 * density) / 1000);
});

test('the soft mat of half the density of water floats half under it', () => {
  const world = build(floating, { density: 500 });
  for (const body of moving(world)) body.remove();
  run(world, 8);
  expect(world.softBodies[0].center.y).toBeNear(0.005, DEPTH);
});

test('what is lifted out of the tank falls to the floor beside it', () => {
  const world = build(floating, { density: 100 });
  const [plank] = moving(world);
  Object.assign(plank, { position: [4, DEPTH, 0], rotation: [0, 0, 0, 1] });
  run(world, 2);
  expect(plank.position.y).toBeNear(0.001, 0.05);
});

describe('the wrecking ball', () => {
  const [mass, angle] = [2000, 60];
  const ballOf = (world) => moving(world).at(-1);

  test('reaches √(2gh) at the bottom of its swing, and then knocks down a wall that stood until then', () => {
    const world = build(wreckingBall, { mass, angle });
    const ball = ballOf(world);
    const blocks = moving(world).slice(0, -1);
    const starts = blocks.map(({ position }) => position);
    const moved = (by) => blocks.filter(({ position }, i) => position.distanceTo(starts[i]) > by).length;
    const fall = ball.position.distanceTo(HOOK) / 2;
    const speeds = trace(world, 1.25, () => ball.velocity.length());
    expect(Math.max(...speeds)).toBeWithin(0.01, Math.sqrt(2 * g * fall));
    expect(moved(0.02)).toBe(0);
    run(world, 1.5);
    expect(moved(0.5)).toBeAtLeast(15);
  });

  // The cable takes up mg·cos θ at once, and rings by as much: a quarter of the steady peak.
  test.each([0.85, 1.35])('snaps a cable of %d times mg(3 − 2·cos θ) only if that is less', (share) => {
    const world = build(wreckingBall, { mass, angle, strength: (share * 2 * mass * g) / 1000 });
    let tears = 0;
    world.on('tear', () => tears++);
    run(world, 1.25);
    expect(tears > 0).toBe(share < 1);
  });
});
