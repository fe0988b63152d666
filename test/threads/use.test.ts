import { availableParallelism } from 'node:os';
import { field, World } from 'hookean';
import { startThreads, type Threads } from 'hookean/threads';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { spawn } from '../../src/threads/spawn.ts';
import { startPool } from '../../src/threads/start.ts';
import { groundedWorld, onThreads } from '../support/chaos.ts';
import { range, run } from '../support/motion.ts';
import { heap } from './scenes.ts';

vi.mock('../../src/threads/spawn.ts', { spy: true });

let threads: Threads;
beforeEach(async () => {
  threads = await startPool(1, { count: 2, eagerness: 8, isShuffled: false });
});
afterEach(() => threads.stop());

const pair = (make) => [onThreads(threads, make), make()];
const hashAfter = (world, seconds: number): string => {
  run(world, seconds);
  return world.hash();
};

test('startThreads takes no more threads than there are cores, and refuses bad options', async () => {
  const many = await startThreads({ count: 64 });
  expect(many.count).toBe(Math.min(availableParallelism(), 16));
  many.stop();
  many.stop();
  expect(many.count).toBe(1);
  for (const options of [{ count: 0 }, { count: 1.5 }, { workers: 2 }, 4])
    await expect(startThreads(options)).rejects.toMatchObject({ code: 'invalid-argument' });
});

test('a world refuses threads that were not awaited', async () => {
  const promise = startThreads({ count: 1 });
  for (const wrong of [promise, 4, true, { count: 2 }])
    expect(() => new World({ threads: wrong })).toThrow(/threads is .*await startThreads/);
  expect(new World({ threads: await promise }).time).toBe(0);
});

test('worlds go on with the same bits once their threads have stopped, and new ones can be made', () => {
  const [shared, plain] = pair(() => heap(3, 100));
  for (const world of [shared, plain]) run(world, 0.3);
  threads.stop();
  const expected = hashAfter(plain, 0.3);
  expect(hashAfter(shared, 0.3)).toBe(expected);
  expect(
    hashAfter(
      onThreads(threads, () => heap(3, 100)),
      0.6,
    ),
  ).toBe(expected);
});

test('more worlds than the workers hold can take turns', () => {
  const worlds = range(12).map(() => onThreads(threads, () => heap(2, 60)));
  for (const _ of range(30)) for (const world of worlds) world.step();
  expect(new Set(worlds.map((world) => world.hash()))).toEqual(new Set([hashAfter(heap(2, 60), 0.5)]));
});

test('a snapshot from before the first step, and bytes in either direction, run on alike', () => {
  const [shared, plain] = pair(() => heap(3, 100));
  const start = shared.snapshot();
  run(shared, 0.2);
  shared.restore(start);
  for (const world of [shared, plain]) run(world, 0.4);
  const copies = [World.fromBytes(shared.toBytes()), World.fromBytes(plain.toBytes(), { threads })];
  const expected = hashAfter(plain, 0.3);
  expect([shared, ...copies].map((world) => hashAfter(world, 0.3))).toEqual([expected, expected, expected]);
  expect(hashAfter(World.fromJSON(plain.toJSON(), { threads }), 0.2)).toBe(
    hashAfter(World.fromJSON(plain.toJSON()), 0.2),
  );
});

test('the memory may grow while the workers are finding contacts', () => {
  const hashes = pair(() => groundedWorld(3)).map((world) => {
    for (const round of range(4)) {
      for (const i of range(1500))
        world.addBody({ shape: { type: 'sphere', radius: 0.5 }, position: [i % 40, 0.5 + round, Math.floor(i / 40)] });
      world.step();
    }
    return [world.hash(), world.bodies.at(-1).position];
  });
  expect(hashes[0]).toEqual(hashes[1]);
});

test('a field that throws undoes the step as it does on one thread, and one may stop the threads', () => {
  const hashes = pair(() => heap(3, 100)).map((world) => {
    let act = () => {};
    world.addForce(
      field((position) => act() ?? position),
      { on: [world.addParticle({ position: [20, 5, 0] })] },
    );
    run(world, 0.3);
    act = () => expect.unreachable('failed');
    expect(() => world.step()).toThrow('failed');
    act = () => threads.stop();
    return hashAfter(world, 0.2);
  });
  expect(hashes[0]).toBe(hashes[1]);
});

test('a worker that is ended between steps changes nothing', async () => {
  const [shared, plain] = pair(() => heap(3, 100));
  run(shared, 0.2);
  await (await vi.mocked(spawn).mock.results.at(-1).value).terminate();
  expect(hashAfter(shared, 0.3)).toBe(hashAfter(plain, 0.5));
});

/** The first worker's count of finished blocks, as `kernel/threads/queues.ts` lays it out. */
const FINISHED_BY_WORKER = (1024 + 128 + 64 + 12) / 4;

test('a block that is never finished has the step taken again on one thread', () => {
  const [shared, plain] = pair(() => heap(3, 100));
  run(shared, 0.2);
  Atomics.sub(new Int32Array(shared.context.kernel.memory.buffer), FINISHED_BY_WORKER, 1);
  for (const world of [shared, plain]) while (world.time < 0.24) world.step();
  expect(threads.count).toBe(1);
  expect(shared.time).toBe(plain.time);
  for (const [i, body] of shared.bodies.entries())
    expect(body.position.distanceTo(plain.bodies[i].position)).toBeLessThan(0.02);
});
