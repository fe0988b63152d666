import { readFileSync } from 'node:fs';
import type { Threads } from 'hookean/threads';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startPool } from '../../src/threads/start.ts';
import { campaign } from '../support/campaign.ts';
import { crowdedWorld, DIMENSIONS, meddler, onThreads } from '../support/chaos.ts';
import { goldenHashes } from '../support/golden.ts';
import { range } from '../support/motion.ts';
import { LIMITED } from '../support/tags.ts';
import { play, SCENES } from './scenes.ts';

const GOLDEN = JSON.parse(readFileSync('test/world/hashes.json', 'utf8'));

const alone = new Map();
function once(key: string, find: () => unknown) {
  if (!alone.has(key)) alone.set(key, find());
  return alone.get(key);
}

// With this eagerness, even a stage of two items is shared. With no workers, the caller takes all the blocks.
campaign(
  [
    { count: 2, workers: 1, eagerness: 1, isShuffled: false },
    { count: 3, workers: 2, eagerness: 1000, isShuffled: false },
    { count: 7, workers: 6, eagerness: 4, isShuffled: true },
    { count: 7, workers: 0, eagerness: 1000, isShuffled: true },
  ],
  4,
  describe,
)('on %o', ({ workers, ...sharing }) => {
  let threads: Threads;
  beforeAll(async () => {
    threads = await startPool(workers, sharing);
  });
  afterAll(() => threads.stop());

  test('the golden hashes are the same', LIMITED, () => {
    expect(onThreads(threads, goldenHashes)).toEqual(GOLDEN);
  });

  test.each(Object.keys(SCENES))('%s gives the same bits, events and statistics', LIMITED, (name) => {
    expect(play(onThreads(threads, SCENES[name]))).toEqual(once(name, () => play(SCENES[name]())));
  });

  test.each(DIMENSIONS)('random worlds in %iD are the same through edits and restores', LIMITED, (dimensions) => {
    for (const seed of range(Number(process.env.HOOKEAN_SEEDS ?? 2))) {
      const hash = () => {
        const world = crowdedWorld(dimensions, 50 + seed);
        const { change } = meddler(world, seed);
        let snapshot = world.snapshot();
        for (const i of range(20)) {
          change();
          world.step();
          if (i % 10 === 3) snapshot = world.snapshot();
          if (i % 10 === 6) world.restore(snapshot);
        }
        return world.hash();
      };
      expect(onThreads(threads, hash)).toBe(once(`${dimensions} ${seed}`, hash));
    }
  });
});
