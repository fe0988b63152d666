import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { drag, World } from 'hookean';
import { test } from 'vitest';
import { expect } from '../support/expect.ts';
import { range } from '../support/motion.ts';
import { level } from '../support/sheets.ts';
import { addFloor } from '../support/solids.ts';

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

/** The megabytes gained after the first tenth of the rounds, which is left for pools to fill. */
async function growth(rounds: number, round: () => void): Promise<number> {
  for (let i = 0; i < rounds / 10; i++) round();
  const before = await memoryInUse();
  for (let i = rounds / 10; i < rounds; i++) round();
  return (await memoryInUse()) - before;
}

test('a thousand particles added and removed each step, for ten thousand steps, use level memory', async () => {
  const world = new World();
  const gain = await growth(10_000, () => {
    const sparks = range(1000).map(() => world.addParticle());
    world.step();
    for (const spark of sparks) spark.remove();
  });
  expect(gain).toBeAtMost(1);
  expect(world.particles).toEqual([]);
});

test('springs, rods, forces, bodies, rope and cloth that come and go use level memory', async () => {
  const world = new World();
  const anchor = world.addParticle({ position: [0, 1, 0], pinned: true });
  world.on('contact', () => {});
  let round = 0;
  const gain = await growth(2000, () => {
    const ball = world.addParticle({ position: [1, 0.1, 0], radius: 0.1 });
    const rope = world.addRope({ from: [0, 0, 0], to: [1, 0, 0], segments: 2 + (round++ % 13) });
    const cloth = world.addCloth({ grid: level(1, 2 + (round % 5)) });
    const others = [addFloor(world), world.addForce(drag(), { on: [anchor, cloth] })];
    world.addSpring(anchor, ball);
    world.addRod(anchor, ball);
    rope.attach(0, anchor);
    world.step();
    // Reading them makes the arrays that a renderer would hold.
    expect(cloth.normals.length).toBe(cloth.positions.length);
    for (const thing of [ball, rope, cloth, ...others]) thing.remove();
  });
  expect(gain).toBeAtMost(1);
  expect(world.particles.length).toBe(1);
});

test('ten thousand worlds made and dropped use level memory', async () => {
  const gain = await growth(10_000, () => {
    const world = new World();
    world.addParticle();
    world.step();
  });
  expect(gain).toBeAtMost(1);
});
