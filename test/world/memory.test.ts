import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { World } from 'hookean';
import { test } from 'vitest';
import { ball } from '../support/bodies.ts';
import { expect } from '../support/expect.ts';
import { range } from '../support/motion.ts';
import { addFloor } from '../support/solids.ts';
import { LONG } from '../support/tags.ts';

setFlagsFromString('--expose-gc');
const collectGarbage: () => void = runInNewContext('gc');

/** Megabytes in use. `external` takes in the memories of WebAssembly. */
async function memoryInUse(): Promise<number> {
  for (const _ of range(2)) {
    collectGarbage();
    await setImmediate();
  }
  const { heapUsed, external } = process.memoryUsage();
  return (heapUsed + external) / 1e6;
}

/** The megabytes gained after the first fifth of the rounds, which is left for pools to fill. */
async function growth(rounds: number, round: () => void): Promise<number> {
  for (let i = 0; i < rounds / 5; i++) round();
  const before = await memoryInUse();
  for (let i = rounds / 5; i < rounds; i++) round();
  return (await memoryInUse()) - before;
}

test('a thousand particles added and removed each step, for ten thousand steps, use level memory', LONG, async () => {
  const world = new World();
  const gain = await growth(10_000, () => {
    const sparks = range(1000).map(() => world.addParticle());
    world.step();
    for (const spark of sparks) spark.remove();
  });
  expect(gain).toBeAtMost(1);
  expect(world.particles).toEqual([]);
});

// The heap wanders by up to 2 MB here, however long the run. A leak of 32 bytes a body would show above that.
test('a thousand bodies added and removed each step use level memory', LONG, async () => {
  const world = new World();
  addFloor(world);
  const gain = await growth(150, () => {
    const bodies = range(1000).map((i) => world.addBody({ shape: ball(0.1), position: [i % 32, 0.1, i >> 5] }));
    world.step();
    for (const body of bodies) body.remove();
  });
  expect(gain).toBeAtMost(3);
  expect(world.bodies.length).toBe(1);
});

test('ten thousand worlds made and dropped use level memory', LONG, async () => {
  const gain = await growth(10_000, () => {
    const world = new World();
    world.addParticle();
    world.step();
  });
  expect(gain).toBeAtMost(1);
});
