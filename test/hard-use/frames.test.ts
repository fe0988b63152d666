// Frames of any length, and steps of any length.
import { beforeAll, describe, test } from 'vitest';
import { randomFrom } from '../mesh/support.ts';
import { expect } from '../support/expect.ts';
import { highest, lowest, range, run, trace } from '../support/motion.ts';
import {
  flooredWorld,
  isAllFinite,
  kindsThatAre,
  moversOf,
  pointsOf,
  SIZE,
  SPACES,
  stateOf,
  worldOfEverything,
} from './kinds.ts';

describe.each(SPACES)('in a $name world of everything', (space) => {
  const jitter = randomFrom(11);
  /** After 0, 1, 2… calls of `step`. */
  let hashes: string[];

  beforeAll(() => {
    const world = worldOfEverything(space);
    hashes = [world.hash(), ...trace(world, 0.5, () => world.hash())];
  });

  test.each<[string, () => number]>([
    ['30 a second', () => 1 / 30],
    ['60 a second', () => 1 / 60],
    ['144 a second', () => 1 / 144],
    ['240 a second', () => 1 / 240],
    ['uneven lengths', () => 0.05 * jitter()],
  ])('frames of %s give the same states at the same step counts', (_name, frame) => {
    const framed = worldOfEverything(space);
    let [elapsed, steps] = [0, 0];
    while (elapsed < 0.4) {
      const seconds = frame();
      elapsed += seconds;
      steps += framed.advance(seconds);
      expect(framed.hash()).toBe(hashes[steps]);
    }
    expect(framed.time + framed.alpha * framed.timeStep).toBeNear(1e-9, elapsed);
  });

  test('a frame of no time changes nothing', () => {
    const world = worldOfEverything(space);
    world.advance(0.31);
    const before = stateOf(world);
    expect(world.advance(0)).toBe(0);
    expect(stateOf(world)).toBe(before);
  });

  test('two minutes in a hidden tab are a quarter of a second of ordinary steps, and leave no debt', () => {
    const hidden = worldOfEverything(space);
    expect([hidden.advance(120), hidden.advance(1 / 60)]).toEqual([15, 1]);
    expect(hidden.hash()).toBe(hashes[16]);
  });
});

describe.each(SPACES)('in $name', (space) => {
  test.each([
    { name: 'two minutes in a hidden tab', timeStep: 1 / 60 },
    { name: 'steps of a second', timeStep: 1 },
  ])('a stack of ten boxes stays put through $name', ({ timeStep }) => {
    const world = flooredWorld(space, { timeStep });
    const stack = range(10).map((i) => world.addBody({ shape: space.box(1), position: space.at(0, i + 0.5) }));
    world.advance(120);
    for (const [i, body] of stack.entries()) expect(body.position).toBeNear(0.01, space.at(0, i + 0.5));
  });
});

describe.each(kindsThatAre('matter', 'link', 'emitter', 'liquid'))(
  'with steps of a second, a $name',
  ({ space, prepare, role }) => {
    test.each(Object.keys(space.floors))('that falls 8 m onto a %s neither passes it nor stops in the air', (floor) => {
      const world = flooredWorld(space, { timeStep: 1 }, floor);
      const thing = prepare(world, 0.3, 8)(role === 'emitter' ? { rate: 0, lifetime: Infinity } : {});
      thing.burst?.(30);
      const heights = () => moversOf(world).flatMap((mover) => pointsOf(mover, space).map(({ y }) => y));
      expect(lowest(trace(world, 4, heights).flat())).toBeAtLeast(-0.001);
      expect(lowest(heights())).toBeAtMost(SIZE / 2);
      expect(highest(heights())).toBeAtMost(2 * SIZE);
      expect(isAllFinite(world, space)).toBe(true);
    });
  },
);

test.each(kindsThatAre('force'))('with steps of a second, what a $name acts on lands', ({ space, prepare }) => {
  const world = flooredWorld(space, { timeStep: 1 });
  prepare(world, 0, 5)();
  run(world, 5);
  // The ball's radius is half of the brick's side.
  for (const { position } of moversOf(world)) expect(position.y).toBeNear(0.001, 0.05);
});
