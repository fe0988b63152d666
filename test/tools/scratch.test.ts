// Holds the kernel to what `kernel/static.d.ts` says of scratch, in a build that moves it as the threads' module does.
// It compiles a kernel of its own, which takes a while.
// @module-tag long
import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { EXPORT_ORDER } from '../../src/kernel/generated/bindings.ts';
import { loadKernel } from '../../src/kernel/load.ts';
import { compileKernel } from '../../tools/compile.ts';
import { contextOf, FIELDS, SPACES, worldOfEverything } from '../hard-use/kinds.ts';
import { crowdedWorld, meddler } from '../support/chaos.ts';
import { goldenHashes } from '../support/golden.ts';
import { range } from '../support/motion.ts';

vi.mock('../../src/kernel/load.ts', { spy: true });

let module: WebAssembly.Module;
let blockBytes: number;
let scratchOffset: number;

beforeAll(async () => {
  const { binary, staticBytes } = await compileKernel({ names: false, assertions: false, scratch: 'per-instance' });
  module = new WebAssembly.Module(binary);
  blockBytes = 16 * Math.ceil(staticBytes / 16);
  // A little way into the heap, which begins after the static data.
  scratchOffset = blockBytes + 1024;
}, 600_000);

const blockOf = ({ memory }) => new Uint8Array(memory.buffer, scratchOffset, blockBytes);

/** An instance whose scratch lies in its heap, and is zeroed before every call from outside the kernel. */
function loadForgetful(host) {
  const { exports } = new WebAssembly.Instance(module, { host: { ...host, share() {}, setLock() {}, scratchOffset } });
  const kernel = Object.fromEntries(EXPORT_ORDER.split(' ').map((name, i) => [name, exports[i]]));
  kernel.memory.grow(Math.ceil((2 * scratchOffset) / 2 ** 16));
  expect(kernel.allocateRegion(scratchOffset)).toBeLessThanOrEqual(scratchOffset);
  let depth = 0;
  const forgetful =
    (call) =>
    (...values) => {
      if (depth++ === 0) blockOf(kernel).fill(0);
      try {
        return call(...values);
      } finally {
        depth--;
      }
    };
  return Object.fromEntries(
    Object.entries(kernel).map(([name, value]) => [name, name === 'memory' ? value : forgetful(value)]),
  );
}

function withForgetfulKernel<T>(use: () => T): T {
  vi.mocked(loadKernel).mockImplementation(loadForgetful);
  try {
    return use();
  } finally {
    vi.mocked(loadKernel).mockReset();
  }
}

test('a step works in the block at the imported offset', () => {
  const world = withForgetfulKernel(() => crowdedWorld(3, 1));
  contextOf(world).kernel.step();
  expect(blockOf(contextOf(world).kernel).some((byte) => byte !== 0)).toBe(true);
});

test('with scratch moved, and zeroed before every call, the golden hashes are the same', () => {
  expect(withForgetfulKernel(goldenHashes)).toEqual(JSON.parse(readFileSync('test/world/hashes.json', 'utf8')));
});

/** All that a user sees of a world through what the golden worlds leave out: events, queries, failed steps and files. */
function record(world, { at, ball, box, engine }, seed: number): string[] {
  const seen: unknown[] = [];
  const note = (hit) => seen.push([hit?.target.id, hit?.distance, hit?.point, hit?.normal]);
  for (const name of ['contact', 'separate', 'break', 'tear', 'sleep', 'wake'])
    world.on(name, ({ point, impulse }) => seen.push([name, point, impulse]));
  world.addBody({ type: 'static', shape: box(1), position: at(0, 0.5), sensor: true });
  const { change } = meddler(world, seed);
  let snapshot = world.snapshot();
  for (const i of range(30)) {
    change();
    world.step();
    const down = at(0, -1);
    note(world.raycast({ origin: at(i / 30 - 0.5, 3), direction: down }));
    note(world.shapecast({ shape: box(0.2), position: at(i / 30 - 0.5, 3), direction: down }));
    note(world.closestPoint({ point: at(i / 30, 1) }));
    seen.push(world.overlap({ shape: ball(1) }).map(({ id }) => id));
    seen.push(world.hash(), world.energy(), world.momentum());
    if (i % 10 === 3) snapshot = world.snapshot();
    if (i % 10 === 5) world.restore(snapshot);
    if (i % 10 === 7) failStep(world, engine);
  }
  const loaded = world.constructor.fromJSON(JSON.stringify(world), { fields: FIELDS });
  loaded.step();
  return [...seen, loaded.hash()].map((item) => JSON.stringify(item));
}

/** Its field throws part way through the step. */
function failStep(world, { field }): void {
  const particle = world.addParticle();
  let calls = 0;
  const force = world.addForce(
    field((position) => (++calls > 1 ? expect.unreachable('failed') : position)),
    { on: [particle] },
  );
  expect(() => world.step()).toThrow('failed');
  force.remove();
  particle.remove();
}

describe.each(SPACES)('in $name, such a kernel gives the same events, hits and files as the ordinary one', (space) => {
  test.each(range(Number(process.env.HOOKEAN_SEEDS ?? 3)))('seed %i', (seed) => {
    const play = () =>
      record(seed === 0 ? worldOfEverything(space) : crowdedWorld(space.dimensions, seed), space, seed);
    expect(withForgetfulKernel(play)).toEqual(play());
  });
});
