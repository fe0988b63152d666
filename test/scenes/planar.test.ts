import { Vec2 } from 'hookean/2d';
import { test } from 'vitest';
import { BALL_RADIUS } from '../../scenes/billiards.ts';
import { planarBilliards } from '../../scenes/planar/billiards.ts';
import { BOWL_RADIUS, blobs } from '../../scenes/planar/blobs.ts';
import { BRICK, planarStacks } from '../../scenes/planar/stacks.ts';
import { truss } from '../../scenes/planar/truss.ts';
import { LENGTH, WIDTH } from '../../scenes/pool-table.ts';
import { pointsOf } from '../planar/support.ts';
import { expect } from '../support/expect.ts';
import { drift, g, highest, range, run } from '../support/motion.ts';
import { LONG } from '../support/tags.ts';
import { build, moving } from './support.ts';

test('a billiard ball rolls for v² / 2μg, and one that is aimed at a pocket drops', () => {
  const world = build(planarBilliards);
  const [cue, ball] = moving(world);
  cue.velocity = [0.5, 0];
  Object.assign(ball, { position: [0, 0.3], velocity: [0, 1] });
  run(world, 3);
  expect(cue.position.x + LENGTH / 4).toBeWithin(0.01, 0.25 / (2 * planarBilliards.defaults.rollingFriction * g));
  expect(ball.removed).toBe(true);
});

test('after the hardest breaks, every ball is on the table or in a pocket', LONG, () => {
  for (const i of range(8)) {
    const world = build(planarBilliards);
    moving(world)[0].velocity = Vec2.fromAngle(0.006 * i, 10);
    run(world, 8);
    const beyond = moving(world).map(({ position: { x, y } }) =>
      Math.max(Math.abs(x) - LENGTH / 2, Math.abs(y) - WIDTH / 2),
    );
    expect(highest(beyond)).toBeAtMost(BALL_RADIUS);
  }
});

test('the stacks stand until the ball comes, which then brings the tower down', () => {
  const world = build(planarStacks);
  const [, ...stacked] = moving(world);
  const starts = stacked.map(({ centerOfMass }) => centerOfMass);
  const shifts = () => stacked.map(({ centerOfMass }, i) => centerOfMass.distanceTo(starts[i]));
  run(world, 2.5);
  expect(highest(shifts())).toBeAtMost(0.05 * BRICK);
  run(world, 6);
  expect(highest(shifts())).toBeAtLeast(4);
});

test('the blobs settle in their bowl with the areas that they had', LONG, () => {
  const world = build(blobs);
  const areas = world.softBodies.map((blob) => blob.area());
  run(world, 6);
  const points = world.softBodies.flatMap(({ positions }) => pointsOf(positions));
  expect(highest(points.map((point) => point.distanceTo([0, BOWL_RADIUS])))).toBeAtMost(BOWL_RADIUS);
  expect(
    drift(
      world.softBodies.map((blob, i) => blob.area() / areas[i]),
      1,
    ),
  ).toBeAtMost(0.03);
});

test.each([
  [{}, true],
  [{ load: 200, strength: 3 }, false],
])('whether the spring bridge holds with %o is %s', LONG, (values, holds) => {
  const world = build(truss, values);
  const springs = world.springs.length;
  run(world, 4);
  expect([world.springs.length === springs, moving(world)[0].position.y > -1]).toEqual([holds, holds]);
});
