import { Quat, Vec3, World } from 'hookean';
import { describe, test } from 'vitest';
import { box, GROUND_NAMES, GROUNDS, terrain } from '../support/bodies.ts';
import { expect } from '../support/expect.ts';
import { g, highest, lowest, run, trace } from '../support/motion.ts';
import { deepestIn, SETTINGS, Stage, stairs } from './support.ts';

const MILLIMETRE = 1e-3;

describe.each(SETTINGS)('in $name', (setting) => {
  function walker(line: number[][], x: number, y: number, speed: number, options: object = {}) {
    const stage = new Stage(setting);
    stage.profile(line);
    const hero = stage.character(x, y, options);
    hero.walk(stage.vector(speed));
    return { stage, hero };
  }

  test('it walks at the speed that it is told, stops at once, and sleeps', () => {
    const { stage, hero } = walker(stairs(1, 0.2, 1), 0, 0, -3);
    stage.run(2);
    expect(stage.placeOf(hero)).toBeNear(MILLIMETRE / 10, [-6, 0]);
    expect(stage.seen(hero.velocity)).toBeNear(1e-4, [-3, 0]);
    hero.walk(stage.vector(0));
    stage.run(1.5);
    expect(stage.placeOf(hero)).toBeNear(MILLIMETRE / 10, [-6, 0]);
    expect([hero.sleeping, hero.ground?.target]).toEqual([true, stage.world.bodies[0]]);
    expect(stage.seen(hero.ground.normal).normalize()).toBeNear(1e-5, [0, 1]);
  });

  test.each([
    { rise: 0.17, tread: 0.28, speed: 1.5 },
    { rise: 0.35, tread: 0.35, speed: 0.4 },
    { rise: 0.35, tread: 0.2, speed: 2 },
    { rise: 0.25, tread: 0.5, speed: 9 },
  ])(
    'it keeps its pace and its footing up and down steps of $rise by $tread m at $speed m/s',
    ({ rise, tread, speed }) => {
      const line = stairs(5, rise, tread);
      const { stage, hero } = walker(line, 0, 0, speed);
      const seconds = Math.ceil(4 / speed);
      const up = stage.follow(hero, seconds);
      expect(stage.placeOf(hero)).toBeNear(0.01, [speed * seconds, 5 * rise]);
      hero.walk(stage.vector(-speed));
      const down = stage.follow(hero, seconds);
      expect(stage.placeOf(hero)).toBeNear(0.02, [0, 0]);
      expect([...up, ...down].find(({ stands }) => !stands)).toBeUndefined();
      expect(deepestIn(line, [...up, ...down])).toBeAtMost(MILLIMETRE);
      expect(highest(up.slice(1).map(({ y }, i) => up[i].y - y))).toBeAtMost(MILLIMETRE);
    },
  );

  test.each([
    { rise: 0.36, stepHeight: 0.35, speed: 2 },
    { rise: 0.36, stepHeight: 0.35, speed: 15 },
    { rise: 0.16, stepHeight: 0.15, speed: 5 },
    { rise: 3, stepHeight: 0.35, speed: 100 },
  ])('a step of $rise m stops it dead at $speed m/s if stepHeight is $stepHeight', ({ rise, stepHeight, speed }) => {
    const { stage, hero } = walker(stairs(1, rise, 1), 0, 0, speed, { stepHeight: stepHeight * (setting.scale ?? 1) });
    stage.run(1);
    const reach = Math.sqrt(0.3 ** 2 - Math.max(0.3 - rise, 0) ** 2);
    const stop = stage.placeOf(hero);
    expect(stop).toBeNear(0.005, [1 - reach, 0]);
    for (const { x, y } of stage.follow(hero, 0.5)) expect([x, y]).toBeNear(MILLIMETRE / 10, stop);
    expect(stage.seen(hero.velocity)).toBeNear(0.01, [0, 0]);
  });

  test('it stands still on the edge of a stair', () => {
    const { stage, hero } = walker(stairs(3, 0.3, 0.4), 0, 0, 0.8);
    stage.run(1);
    hero.walk(stage.vector(0));
    stage.run(2);
    expect(stage.placeOf(hero)).toBeNear(MILLIMETRE, [0.8, Math.sqrt(0.3 ** 2 - 0.2 ** 2)]);
    expect([hero.sleeping, hero.ground !== null]).toEqual([true, true]);
  });

  const ramp = (angle: number) => [
    [-20, 0],
    [1, 0],
    [6, 5 * Math.tan(angle)],
    [30, 5 * Math.tan(angle)],
  ];
  /** Its round foot is off the slope by this much where its axis meets it. */
  const heightOn = (angle: number, x: number) => (x - 1) * Math.tan(angle) + 0.3 / Math.cos(angle) - 0.3;

  test.each([0.3, 0.8, 1.2])('it climbs, holds and runs down a slope just under a maxSlope of %s', (maxSlope) => {
    const angle = maxSlope - 0.01;
    const { stage, hero } = walker(ramp(angle), 0, 0, 3, { maxSlope });
    const path = stage.follow(hero, 1);
    expect(stage.seen(hero.velocity)).toBeNear(0.01, [3, 3 * Math.tan(angle)]);
    hero.walk(stage.vector(0));
    stage.world.sleep = false;
    stage.run(2);
    expect(stage.placeOf(hero)).toBeNear(0.005, [3, heightOn(angle, 3)]);
    for (const speed of [5, -8]) {
      hero.walk(stage.vector(speed));
      path.push(...stage.follow(hero, 1.2));
    }
    expect(stage.placeOf(hero)).toBeNear(0.1, [-0.6, 0]);
    expect(path.find(({ stands }) => !stands)).toBeUndefined();
    expect(deepestIn(ramp(angle), path)).toBeAtMost(MILLIMETRE);
  });

  test.each([0.3, 0.8, 1.2])('a slope just over a maxSlope of %s stops it, and it slides down one', (maxSlope) => {
    const angle = maxSlope + 0.01;
    const { stage, hero } = walker(ramp(angle), 0, 0, 3, { maxSlope });
    stage.run(1);
    for (const { x, y } of stage.follow(hero, 0.5))
      expect([x, y]).toBeNear(MILLIMETRE, [1 - 0.3 * Math.tan(angle / 2), 0]);
    hero.position = stage.point(5, heightOn(angle, 5));
    const path = stage.follow(hero, 0.5);
    expect(5 - stage.placeOf(hero).x).toBeWithin(0.01, (g * Math.sin(angle) * Math.cos(angle) * 0.25) / 2);
    expect(path.find(({ stands }) => stands)).toBeUndefined();
  });

  test('it falls freely off a cliff', () => {
    const { stage, hero } = walker(stairs(1, 5, 1), 2, 5, -4);
    const path = stage.follow(hero, 2);
    const falling = path.filter(({ stands }) => !stands).length * stage.world.timeStep;
    expect(falling).toBeWithin(0.04, Math.sqrt(10 / g));
    expect(stage.placeOf(hero)).toBeNear(0.01, [-6, 0]);
  });

  test('a jump rises by v²/2g and keeps its pace, and there is none from the air', () => {
    const { stage, hero } = walker(stairs(1, 0.2, 1), 0, 0, -2);
    expect([hero.jump(4.9 * stage.scale), hero.ground, hero.jump(9)]).toEqual([true, null, false]);
    const path = stage.follow(hero, 1.2);
    expect(highest(path.map(({ y }) => y))).toBeWithin(0.001, 4.9 ** 2 / (2 * g));
    expect(lowest(path.map(({ y }) => y))).toBeAtLeast(-MILLIMETRE);
    expect(stage.placeOf(hero)).toBeNear(MILLIMETRE, [-2.4, 0]);
    expect(hero.ground).not.toBeNull();
  });

  test('it jumps onto a ledge that it is pressed against, and a wall does not slow its fall', () => {
    for (const [ledge, end] of [
      [1, 1],
      [3, 0],
    ]) {
      const { stage, hero } = walker(stairs(1, ledge, 1), 0, 0, 3);
      stage.run(0.5);
      hero.jump(5 * stage.scale);
      stage.run(1.1);
      expect(stage.placeOf(hero).y).toBeNear(MILLIMETRE, end);
    }
  });

  test.each([0, 0.5])(
    'an airControl of %s steers it by that many g, but one that is thrown flies freely',
    (airControl) => {
      const { stage, hero } = walker(stairs(1, 0.2, 1), 0, 20, 10, { airControl });
      const thrown = stage.character(-5, 20, { velocity: stage.vector(-3) });
      stage.run(1);
      expect(stage.seen(hero.velocity)).toBeNear(1e-4, [airControl * g, -g]);
      expect(stage.seen(thrown.velocity)).toBeNear(1e-4, [-3, -g]);
    },
  );

  test('it crouches under a ceiling, and stands up once it is out', () => {
    const { stage, hero } = walker(stairs(1, 0.2, 1), -10, 0, 2);
    stage.box(-9, 1.2, -7, 2);
    stage.run(1);
    expect(stage.placeOf(hero)).toBeNear(MILLIMETRE, [-9.3, 0]);
    hero.height = 1.1 * stage.scale;
    stage.run(0.5);
    hero.height = 1.8 * stage.scale;
    stage.run(0.5);
    expect([hero.height, hero.targetHeight]).toEqual([1.1 * stage.scale, 1.8 * stage.scale]);
    const path = stage.follow(hero, 0.5);
    expect(hero.height).toBe(1.8 * stage.scale);
    expect(stage.placeOf(hero)).toBeNear(MILLIMETRE, [-6.3, 0]);
    expect(highest(path.map(({ y }) => Math.abs(y)))).toBeAtMost(MILLIMETRE);
  });

  test('a sleeper stands up when the ceiling is taken away', () => {
    const { stage, hero } = walker(stairs(1, 0.2, 1), -8, 0, 0, {
      height: 0.6 * (setting.scale ?? 1),
      radius: 0.3 * (setting.scale ?? 1),
    });
    const ceiling = stage.box(-9, 1.7, -7, 2);
    hero.height = 1.8 * stage.scale;
    stage.run(1);
    expect([hero.sleeping, hero.height]).toEqual([true, 0.6 * stage.scale]);
    ceiling.remove();
    stage.run(0.1);
    expect(hero.height).toBe(1.8 * stage.scale);
    expect(stage.placeOf(hero)).toBeNear(MILLIMETRE, [-8, 0]);
  });

  test.each([
    { name: 'ramp', line: ramp(0.3) },
    { name: 'step', line: stairs(1, 0.3, 1) },
  ])('a $name that leads into a ceiling stops it without jitter, and it walks back out', ({ line }) => {
    const { stage, hero } = walker(line, 0, 0, 3);
    stage.box(-5, 2, 9, 3);
    const path = stage.follow(hero, 1);
    const [first, ...rest] = stage.follow(hero, 0.5);
    for (const { x, y } of rest) expect([x, y]).toBeNear(MILLIMETRE / 10, [first.x, first.y]);
    expect(highest(path.map(({ y }) => y))).toBeAtMost(0.2 + MILLIMETRE);
    expect(deepestIn(line, path)).toBeAtMost(MILLIMETRE);
    hero.walk(stage.vector(-3));
    stage.run(1);
    expect(stage.placeOf(hero)).toBeNear(0.01, [first.x - 3, 0]);
  });

  test('it can jump out of a crevice whose sides are too steep to stand on', () => {
    const { stage, hero } = walker(
      [
        [-9, 1],
        [-0.5, 1],
        [0, 0],
        [0.5, 1],
        [9, 1],
      ],
      0.1,
      1,
      0,
    );
    stage.run(1.5);
    hero.walk(stage.vector(2));
    expect(hero.jump(5 * stage.scale)).toBe(true);
    stage.run(1.5);
    expect(stage.placeOf(hero).y).toBeNear(MILLIMETRE, 1);
  });

  test.each([
    { name: 'wall', x: 1.2, y: 0, end: [0.7, 0] },
    { name: 'floor', x: -5, y: -0.5, end: [-5, 0] },
  ])('one that is made inside a $name is eased out', ({ x, y, end }) => {
    const stage = new Stage(setting);
    stage.floor();
    stage.box(1, 0, 3, 4);
    const hero = stage.character(x, y);
    const speeds = trace(stage.world, 2, () => stage.seen(hero.velocity).length());
    expect(stage.placeOf(hero)).toBeNear(0.02, end);
    expect(highest(speeds)).toBeAtMost(1);
    stage.run(4);
    expect(hero.sleeping).toBe(true);
  });
});

test.each(GROUND_NAMES)('it crosses the seams of a %s without a stumble', (name) => {
  const world = new World();
  world.addBody({ type: 'static', shape: GROUNDS[name](20) });
  const hero = world.addCharacter({ position: [-6, 3, -5] });
  run(world, 1);
  const start = hero.position;
  hero.walk([3, 0, 2.3]);
  for (const velocity of trace(world, 3, () => hero.velocity).slice(1)) expect(velocity).toBeNear(0.01, [3, 0, 2.3]);
  expect(hero.position).toBeNear(MILLIMETRE, start.add([9, 0, 6.9]));
});

test('it runs over hills without leaving the ground', () => {
  const world = new World();
  world.addBody({ type: 'static', shape: terrain(60, 61, (x, z) => Math.sin(0.6 * x) * Math.cos(0.5 * z)) });
  const hero = world.addCharacter({ position: [-20, 1.5, -9] });
  run(world, 1);
  const { x, z } = hero.position;
  hero.walk([8, 0, 3]);
  expect(trace(world, 4, () => hero.ground)).not.toContain(null);
  expect([hero.position.x, hero.position.z]).toBeNear(0.05, [x + 32, z + 12]);
});

test.each([0.15, 0.4, Math.PI / 4, 1.3])(
  'it slides into a corner with a half angle of %s, and keeps still there',
  (half) => {
    const world = new World();
    world.addBody({ type: 'static', shape: { type: 'plane' } });
    for (const side of [-1, 1]) {
      const rotation = Quat.fromAxisAngle([0, 1, 0], side * half);
      world.addBody({ type: 'static', shape: box(30, 6, 1), rotation, position: rotation.rotate([0, 0, side / 2]) });
    }
    const hero = world.addCharacter({ position: [-5, 0, 0.2] });
    hero.walk([4, 0, 0.3]);
    run(world, 3);
    for (const position of trace(world, 0.5, () => hero.position))
      expect(position).toBeNear(MILLIMETRE, [-0.3 / Math.sin(half), 0, 0]);
    expect(hero.velocity).toBeNear(0.01, Vec3.ZERO);
  },
);

test('it keeps the part of its pace that is along a wall of tiles', () => {
  const world = new World();
  world.addBody({ type: 'static', shape: { type: 'plane' } });
  for (let i = 0; i < 60; i++)
    world.addBody({ type: 'static', shape: box(0.5), position: [(i >> 2) / 2, 0.25 + (i % 4) / 2, 0.55] });
  const hero = world.addCharacter();
  hero.walk([2, 0, 3]);
  run(world, 3);
  expect(hero.position).toBeNear(0.005, [6, 0, 0]);
});

test('it stands against gravity when that turns, and keeps its way up when there is none', () => {
  const world = new World();
  world.addBody({ type: 'static', shape: box(2, 20, 20), position: [4, 0, 0] });
  const hero = world.addCharacter();
  world.gravity = [g, 0, 0];
  run(world, 1);
  expect(hero.position).toBeNear(MILLIMETRE, [3, 0.9, 0]);
  world.gravity = [0, 0, 0];
  hero.walk([0, 1, 0]);
  run(world, 1);
  expect(hero.position).toBeNear(MILLIMETRE, [3, 1.9, 0]);
  expect(hero.up).toBeNear(1e-12, [-1, 0, 0]);
});
