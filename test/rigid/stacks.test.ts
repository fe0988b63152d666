import { type Body, Quat, Vec3, World } from 'hookean';
import { describe, test } from 'vitest';
import { randomFrom, shuffled } from '../mesh/support.ts';
import { box, SOLIDS } from '../support/bodies.ts';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { bottomOf } from '../support/geometry.ts';
import { g, highest, lowest, range, run, trace } from '../support/motion.ts';
import { addFloor } from '../support/solids.ts';
import { LONG } from '../support/tags.ts';

function expectToStand(world: World, bodies: Body[], size: number, seconds: number): void {
  const starts = bodies.map((body) => body.position);
  const shifts = trace(world, seconds, () => highest(bodies.map((body, i) => body.position.distanceTo(starts[i]))));
  expect(highest(shifts) / size).toBeAtMost(0.01);
  if (world.sleep) expect(bodies.filter((body) => !body.sleeping).length).toBe(0);
}

describe.each([
  { size: 0.01, gravity: g },
  { size: 1, gravity: g },
  { size: 100, gravity: 980 },
])('ten stacked boxes of size $size under a gravity of $gravity', ({ size, gravity }) => {
  campaign(
    [
      { how: 'from the bottom up', order: range(10), askew: 0, sleep: true },
      { how: 'from the top down', order: range(10).reverse(), askew: 0, sleep: true },
      { how: 'untidily, in any order', order: shuffled(range(10), randomFrom(5)), askew: 1, sleep: true },
      { how: 'untidily, and kept awake', order: range(10), askew: 1, sleep: false },
    ],
    2,
  )('stand for a minute when made $how', ({ order, askew, sleep }) => {
    const world = new World({ gravity: [0, -gravity, 0], sleep });
    addFloor(world);
    const boxes = order.map((i) => {
      const position = new Vec3(0.05 * askew * Math.sin(3 * i), i + 0.5, 0.05 * askew * Math.cos(5 * i)).multiply(size);
      return world.addBody({ shape: box(size), position, rotation: Quat.fromAxisAngle(Vec3.Y, 0.3 * askew * i) });
    });
    expectToStand(world, boxes, size, 60);
  });
});

describe.each([0.1, 1])('with boxes of %d m', (size) => {
  test.each([
    { masses: [1, 100], sleep: true },
    { masses: [1, 100], sleep: false },
    { masses: [1, 1, 1, 100], sleep: true },
    { masses: [100, 1, 100], sleep: true },
  ])('heavy rests on light, for masses $masses and sleep $sleep', ({ masses, sleep }) => {
    const world = new World({ sleep });
    const boxes = masses.map((mass, i) =>
      world.addBody({ shape: box(size), mass, position: [0.05 * size * i, (i + 0.5) * size, 0] }),
    );
    addFloor(world);
    expectToStand(world, boxes, size, 60);
  });
});

test('100 kg dropped on 1 kg does not crush it into the floor', () => {
  const world = new World();
  addFloor(world);
  const light = world.addBody({ shape: box(0.5), mass: 1, position: [0, 0.25, 0] });
  const heavy = world.addBody({ shape: box(0.5), mass: 100, position: [0.05, 1.75, 0] });
  expect(lowest(trace(world, 3, () => bottomOf(light)))).toBeAtLeast(-0.005);
  expect(heavy.position).toBeNear(0.005, [0.05, 0.75, 0]);
});

campaign(
  ['the ground', 'a moving platform', 'the ground, with a bead on top', 'the ground, with a lid welded on'].flatMap(
    (setting) =>
      [
        [1, 1000],
        [3, 30],
        [3, 1000],
        [10, 100],
        [10, 1000],
      ].map(([count, mass]) => ({ setting, count, mass })),
  ),
  6,
)('$mass kg dropped on $count of 1 kg on $setting is not thrown back', ({ setting, count, mass }) => {
  const world = new World();
  const velocity = [setting.includes('platform') ? 0.1 : 0, 0, 0];
  const top = 0.5 * count;
  if (velocity[0]) world.addBody({ type: 'kinematic', shape: box(4, 1, 4), position: [0, -0.5, 0], velocity });
  else addFloor(world);
  for (const i of range(count)) world.addBody({ shape: box(0.5), mass: 1, position: [0, 0.25 + 0.5 * i, 0], velocity });
  const heavy = world.addBody({ shape: box(0.5), mass, position: [0, top + 1.25, 0], velocity });
  if (setting.includes('bead')) world.addParticle({ position: [0, top + 1.52, 0], radius: 0.02, mass: 0.01 });
  if (setting.includes('lid'))
    world.addJoint({
      type: 'fixed',
      a: heavy,
      b: world.addBody({ shape: box(0.1), mass: 10, position: [0, top + 1.6, 0] }),
    });
  // With no restitution it should stop dead. It lands at √(2g · 1 m).
  expect(highest(trace(world, 1.5, () => heavy.velocity.y))).toBeAtMost(0.05 * Math.sqrt(2 * g));
  expect(heavy.position.y).toBeNear(0.01, top + 0.25);
});

test('ten tonnes dropped on 200 crates of 1 kg neither bounce nor crush them', LONG, () => {
  const world = new World();
  addFloor(world);
  for (const i of range(200)) {
    const position = [
      0.21 * ((i % 10) - 4.5),
      0.1 + 0.2 * Math.floor(i / 100),
      0.21 * ((Math.floor(i / 10) % 10) - 4.5),
    ];
    world.addBody({ shape: box(0.2), mass: 1, position });
  }
  const slab = world.addBody({ shape: box(2, 0.5, 2), mass: 1e4, position: [0, 1.65, 0] });
  expect(highest(trace(world, 1.5, () => slab.velocity.y))).toBeAtMost(0.05 * Math.sqrt(2 * g));
  expect(slab.position.y).toBeNear(0.002, 0.65);
});

campaign([300, 100, 1000], 3)(
  'boards of 100 g that %d kg have pressed into each other come apart again, in their order',
  (mass) => {
    const world = new World();
    addFloor(world);
    const boards = range(3).map((i) =>
      world.addBody({ shape: box(0.5, 0.01, 0.5), mass: 0.1, position: [0, 0.01 * (i + 0.5), 0] }),
    );
    world.addBody({ shape: box(0.3), mass, position: [0, 1, 0] });
    run(world, 2);
    for (const [i, board] of boards.entries()) expect(board.position.y).toBeNear(0.0015, 0.01 * (i + 0.5));
  },
);

test('a pyramid of 55 boxes stands', () => {
  const world = new World();
  addFloor(world);
  const boxes = range(10).flatMap((row) =>
    range(10 - row).map((i) =>
      world.addBody({ shape: box(0.5), position: [0.52 * (i + row / 2), 0.5 * row + 0.25, 0] }),
    ),
  );
  expectToStand(world, boxes, 0.5, 10);
});

test.each(['cylinder', 'hull', 'compound', 'mesh'] as const)('a column of five, each a %s, stands', (name) => {
  const world = new World();
  addFloor(world);
  const column = range(5).map((i) =>
    world.addBody({ ...SOLIDS[name](0.4), position: [0.01 * (i % 2), 0.4 * i + 0.2, 0] }),
  );
  expectToStand(world, column, 0.4, 10);
});

test.each([
  [0.95, false],
  [1.05, true],
])('four planks at %d of the harmonic overhang fall: %s', (share, falls) => {
  const world = new World();
  world.addBody({ type: 'static', shape: box(2, 1, 2), position: [-1, -0.5, 0] });
  let end = 0;
  const planks = range(4).map((i) => {
    end += share / (2 * (4 - i));
    return world.addBody({ shape: box(1, 0.1, 0.4), position: [end - 0.5, 0.1 * i + 0.05, 0] });
  });
  if (falls) {
    run(world, 3);
    expect(planks[3].position.y).toBeAtMost(-1);
  } else expectToStand(world, planks, 0.1, 5);
});
