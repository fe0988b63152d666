import { describe, test } from 'vitest';
import { DIMENSIONS, meddler } from '../support/chaos.ts';
import { expect } from '../support/expect.ts';
import { range } from '../support/motion.ts';
import { oneOfEverything } from './everything.ts';
import { differences, FIELDS, meddledWorld, reloaded } from './support.ts';

const SEEDS = range(Number(process.env.HOOKEAN_SEEDS ?? 12));

/** The hash after each of some frames, with a change before each. */
function play(world, seed: number): string[] {
  const { change } = meddler(world, seed);
  return range(8).map(() => {
    change();
    world.advance(0.02);
    return world.hash();
  });
}

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const worlds = [
    ['one of everything', () => oneOfEverything(dimensions)],
    ...SEEDS.map((seed) => [`random world ${seed}`, () => meddledWorld(dimensions, seed)]),
  ];

  test.each(worlds)('%s looks the same when loaded, and saves to the same file', (_name, make) => {
    const world = make();
    const file = world.toJSON();
    const loaded = reloaded(world);
    expect(differences(world, loaded)).toEqual([]);
    expect(loaded.toJSON()).toStrictEqual(file);
    expect(JSON.parse(JSON.stringify(file))).toStrictEqual(file);
  });

  test.each(worlds.slice(0, 5))(
    '%s is not changed by saving, and two loads of it run alike to the bit',
    (_name, make) => {
      const [saved, untouched] = [make(), make()];
      const file = saved.toJSON();
      expect(play(saved, 1)).toEqual(play(untouched, 1));
      const [first, second] = [file, JSON.stringify(file)].map((data) =>
        saved.constructor.fromJSON(data, { fields: FIELDS }),
      );
      expect(play(first, 2)).toEqual(play(second, 2));
    },
  );

  test('a world that has been rolled back saves as it did then', () => {
    const world = meddledWorld(dimensions, 3);
    const [file, snapshot] = [world.toJSON(), world.snapshot()];
    world.setContact('tar', 'felt', { friction: 2 });
    play(world, 4);
    world.restore(snapshot);
    expect(world.toJSON()).toStrictEqual(file);
  });
});
