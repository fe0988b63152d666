// A liquid among walls that stand still.
import fc from 'fast-check';
import { World as PlanarWorld } from 'hookean/2d';
import { describe, test } from 'vitest';
import { DIMENSIONS } from '../support/chaos.ts';
import { expect } from '../support/expect.ts';
import { g, highest, lowest, mean, periodOf, range, run, trace } from '../support/motion.ts';
import { LONG } from '../support/tags.ts';
import { tank } from './tank.ts';

/** Martin and Moyce 1952, as the Ocellaris project read them: T = t·√(2g/a) and the front's x/a, for a column a wide and 2a high. */
const TIMES = [0.41, 0.84, 1.19, 1.43, 1.63, 1.83, 1.98, 2.2, 2.32, 2.51, 2.65, 2.83, 2.98];
const FRONTS = [1.11, 1.22, 1.44, 1.67, 1.89, 2.11, 2.33, 2.56, 2.78, 3, 3.22, 3.44, 3.67];
/** Their gate took this long to open. */
const GATE = 0.26;

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  test('still liquid has the pressure ρgh and sleeps, at any size and wherever its level and walls fall in the cells', () => {
    const within = (min, max) => fc.double({ min, max, noNaN: true });
    const law = fc.property(
      within(-2, 0),
      within(6, 9),
      within(6, 9),
      within(700, 13_600),
      (power, across, deep, density) => {
        const cell = 10 ** power;
        const { world, water, at, area, fill, levelAt } = tank(dimensions, [across * cell, 12 * cell, 5 * cell], cell, {
          material: { density },
        });
        fill([0, 0, 0], [across * cell, deep * cell, 5 * cell]);
        for (let i = 0; i < 3600 && !water.sleeping; i++) world.step();
        expect(water.sleeping).toBe(true);
        const level = water.volume() / area(across * cell, 5 * cell);
        expect(level).toBeWithin(0.03, deep * cell);
        expect(levelAt(3 * cell)).toBeNear(0.15 * cell, level);
        for (const y of [0, 2.2 * cell])
          expect(water.pressureAt(at(3 * cell, y, 2 * cell))).toBeWithin(0.02, density * g * (level - y));
        expect(water.pressureAt(at(3 * cell, level + cell, 2 * cell))).toBe(0);
      },
    );
    fc.assert(law, { seed: 1, numRuns: 6, endOnFailure: true });
  });

  test.each([0.2, 1, 10])(
    'a dam break in a tank %f m long gains no energy, and comes to rest at its true level',
    LONG,
    (length) => {
      const { world, water, fill, meanOf, particles } = tank(
        dimensions,
        [length, 0.6 * length, 0.2 * length],
        length / 25,
      );
      fill([0, 0, 0], [0.4 * length, 0.56 * length, length]);
      const [count, energy] = [water.count, world.energy().total];
      expect(highest(trace(world, 2, () => world.energy().total))).toBeAtMost(energy);
      run(world, 58);
      expect([water.sleeping, water.count]).toEqual([true, count]);
      expect(2 * meanOf('y')).toBeWithin(0.01, 0.224 * length);
      expect(highest(particles().map(({ y }) => y))).toBeAtMost(0.224 * length + water.cellSize / 2);
    },
  );

  test.each([
    [0.2, 10],
    [0.5, 16],
    [4, 12],
  ])("the front of a column %f m and %i cells wide keeps to Martin and Moyce's", (a, cells) => {
    const { world, fill, particles } = tank(dimensions, [5 * a, 2.5 * a, (2 * a) / cells], a / cells);
    fill([0, 0, 0], [a, 2 * a, a]);
    const rate = Math.sqrt((2 * g) / a);
    const fronts = [1, ...trace(world, 3 / rate, () => highest(particles().map(({ x }) => x)) / a + 0.25 / cells)];
    const squares = TIMES.map((time, i) => {
      const steps = (time - GATE) / rate / world.timeStep;
      const [before, after] = fronts.slice(Math.floor(steps));
      return ((before + (after - before) * (steps % 1)) / FRONTS[i] - 1) ** 2;
    });
    expect(Math.sqrt(mean(squares))).toBeAtMost(0.05);
  });

  test.each([
    [1, 0.5, 0.01],
    [1, 0.5, 0.04],
    [3, 0.75, 0.05],
  ])(
    'a tank %f m long and %f m deep sloshes by %f m at ω² = gk·tanh(kh), and keeps going',
    LONG,
    (length, depth, height) => {
      const { world, fill, meanOf } = tank(dimensions, [length, 1.5 * depth, length / 12], length / 36);
      const k = Math.PI / length;
      for (const i of range(72))
        fill(
          [(i * length) / 72, 0, 0],
          [((i + 1) * length) / 72, depth + height * Math.cos((Math.PI * (i + 0.5)) / 72), length],
        );
      const period = (2 * Math.PI) / Math.sqrt(g * k * Math.tanh(k * depth));
      const swings = range(6).map(() => trace(world, period, () => meanOf('x') - length / 2));
      expect(periodOf(swings.flat(), world.timeStep)).toBeWithin(0.01, period);
      const [first, last] = [swings[0], swings[5]].map((swing) => highest(swing) - lowest(swing));
      expect((last / first) ** (1 / 5)).toBeNear(0.02, 1);
    },
  );

  test.each([
    ['floor', 3, 0.4],
    ['floor', 6, 0.5],
    ['side', 3, 0.5],
    ['side', 4, 0.3],
  ])('a jet from a hole in the %s, %i cells wide and %f m deep, has √(2gh)', LONG, (where, cells, depth) => {
    const [hole, length] = [0.02 * cells, dimensions === 3 ? 0.44 : 1];
    const { world, fixed, fill, levelAt, particles } = tank(dimensions, [length + 0.3, 0.9, 0.32], 0.02, {
      open: ['bottom', 'right'],
    });
    // A thin sheet across one axis, with the hole round a point of it.
    const pierce = (normal, center) => {
      for (const axis of range(dimensions).filter((axis) => axis !== normal))
        for (const side of [-1, 1])
          fixed(
            range(3).map((i) => (i === normal ? 0.004 : 4)),
            center.map((x, i) => (i === axis ? x + side * (2 + hole / 2) : x)),
          );
    };
    const isFloor = where === 'floor';
    if (isFloor) {
      pierce(1, [length / 2 + 0.004, 0.2, 0.164]);
      fixed([0.004, 4, 4], [length, 0, 0]);
    } else {
      pierce(0, [length, 0.2, 0.164]);
      fixed([length, 0.1, 4], [length / 2, 0, 0]);
    }
    fill([0, isFloor ? 0.202 : 0.05, 0], [length - 0.002, 0.2 + depth, 1]);
    run(world, 0.4);
    const shares = trace(world, 0.3, () => {
      const level = mean(range(5).map((i) => levelAt((length * (i + 0.5)) / 5)));
      return particles()
        .filter(({ x, y }) => (isFloor ? y > 0.05 && y < 0.15 : x > length + 0.05 && x < length + 0.15))
        .map(({ y, speed }) => speed / Math.sqrt(2 * g * (level - y)));
    }).flat();
    expect(mean(shares)).toBeNear(0.05, 1);
  });

  test.each([0.1, 0.3, 0.8])('water slides down a slope of %f rad at nearly g·sin θ', (slope) => {
    const [sine, cosine] = [Math.sin(slope), Math.cos(slope)];
    const { world, water, at, box, fixed, turned } = tank(dimensions, [3, 2.5, 0.06], 0.02);
    fixed([9, 0.1, 3], [0.6 - 0.05 * sine, 2 - 0.05 * cosine, 0], turned(-slope));
    water.fill({ shape: box(0.6, 0.08, 1), position: at(0.6 + 0.04 * sine, 2 + 0.04 * cosine, 0), ...turned(-slope) });
    run(world, 0.7);
    const { x, y } = world.momentum();
    expect((x * cosine - y * sine) / (1000 * water.volume())).toBeWithin(0.2, g * sine * 0.7);
  });

  test('the levels in a U-tube meet', LONG, () => {
    const { world, fixed, fill, levelAt } = tank(dimensions, [0.6, 0.6, 0.075], 0.025);
    fixed([0.3, 1, 1], [0.3, 0.6, 0]);
    fill([0, 0, 0], [0.6, 0.15, 1]);
    fill([0, 0.15, 0], [0.15, 0.5, 1]);
    run(world, 20);
    for (const x of [0.07, 0.53]) expect(levelAt(x)).toBeWithin(0.01, 0.325);
  });

  test.each([
    ['gravity is tilted', 0],
    ['the floor is', 1],
  ])("honey runs down a slope at Nusselt's speed when %s", LONG, (_name, isRamp) => {
    const [depth, slope] = [0.03, 0.3];
    const [sine, cosine] = [Math.sin(slope), Math.cos(slope)];
    const gravity = (isRamp ? [0, -g, 0] : [g * sine, -g * cosine, 0]).slice(0, dimensions);
    const { world, water, at, box, fixed, fill, turned, particles } = tank(
      dimensions,
      [0.8, 0.4, 0.3],
      0.0075,
      { material: 'honey' },
      { gravity },
    );
    if (isRamp) {
      fixed([3, 0.1, 3], [0.4 - 0.05 * sine, 0.2 - 0.05 * cosine, 0], turned(-slope));
      water.fill({
        shape: box(0.5, depth, 1),
        position: at(0.4 + (depth / 2) * sine, 0.2 + (depth / 2) * cosine, 0),
        ...turned(-slope),
      });
    } else fill([0.15, 0, 0], [0.65, depth, 1]);
    run(world, 0.3);
    const middle = particles().filter(({ x, z }) => Math.abs(x - 0.45) < 0.05 && Math.abs(z - 0.15) < 0.03);
    const { density, viscosity } = water.material;
    expect(mean(middle.map(({ speed }) => speed))).toBeWithin(
      0.15,
      (density * g * sine * depth ** 2) / (3 * viscosity),
    );
  });

  test('a source gives its speed times its area, and an open side drains', () => {
    const { world, water, at } = tank(dimensions, [0.5, 4, 0.5], 0.025, { open: 'bottom' });
    const tap = water.addSource({ position: at(0.25, 3.9, 0.25), velocity: at(0, -1.5, 0), radius: 0.06 });
    run(world, 0.5);
    expect(water.volume()).toBeWithin(0.02, 0.75 * (dimensions === 3 ? Math.PI * 0.06 ** 2 : 0.12));
    tap.remove();
    run(world, 1);
    expect(water.count).toBe(0);
  });

  test('bounds of a thousand times the volume cost no more work', () => {
    const [tight, wide] = [1, 10].map((scale) => {
      const { world, fill } = tank(dimensions, [2 * scale, scale, 2 * scale], 0.05);
      fill([0, 0, 0], [0.4, 0.4, 0.4]);
      return mean(trace(world, 0.2, () => world.stats.work));
    });
    expect(wide).toBe(tight);
  });
});

test.each([Math.PI / 4, 1, 1.2])(
  'water that slides into a V with sides at %f rad comes to its level, and gains no energy',
  (slope) => {
    const [sine, cosine] = [Math.sin(slope), Math.cos(slope)];
    const world = new PlanarWorld();
    for (const side of [-1, 1])
      world.addBody({ type: 'static', shape: { type: 'plane', normal: [side * sine, cosine] } });
    const water = world.addLiquid({ bounds: { min: [-1, -0.1], max: [1, 4] }, cellSize: 0.025 });
    water.fill({
      shape: { type: 'box', size: [0.5, 0.15] },
      angle: -slope,
      position: [0.08 * sine - 0.6 * cosine, 0.6 * sine + 0.08 * cosine],
    });
    const start = world.energy().total;
    expect(highest(trace(world, 8, () => world.energy().total))).toBeAtMost(1.01 * start);
    // A triangle's centroid is two thirds of the way from its tip.
    const level = Math.sqrt(water.count * 0.0125 ** 2 * Math.tan(slope));
    expect(1.5 * mean(range(water.count).map((i) => water.positions[2 * i + 1]))).toBeWithin(0.02, level);
  },
);
