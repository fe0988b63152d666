import { field, World } from 'hookean';
import { describe, test } from 'vitest';
import { box } from '../support/bodies.ts';
import { crowdedWorld, DIMENSIONS, meddler, thingsOf } from '../support/chaos.ts';
import { expect } from '../support/expect.ts';
import { g, range, run } from '../support/motion.ts';
import { level } from '../support/sheets.ts';
import { addFloor } from '../support/solids.ts';
import { expectRefusal } from '../support/state.ts';
import { LONG_AND_LIMITED } from '../support/tags.ts';

const SETTINGS = ['type', 'surface', 'limits', 'motor', 'sleeping', 'mass', 'count', 'position', 'velocity'];

/** All that a user can see. */
function describeWorld(world) {
  return JSON.stringify([
    [world.hash(), world.alpha, world.maxSteps, world.energy()],
    thingsOf(world).map((thing) => [
      SETTINGS.map((name) => thing[name]),
      [...(thing.indices ?? [])],
      [...(thing.positions?.subarray(0, 300) ?? [])],
      range(thing.vertexCount ?? 0).map((vertex) => thing.isHeld?.(vertex)),
    ]),
  ]);
}

/** Plays frames with a change before each, and returns all that could be seen and heard. */
function play(world, seed: number, frames: number): string[] {
  const { change } = meddler(world, seed);
  const record: string[] = [];
  const stops = ['break', 'tear', 'sleep', 'wake', 'contact', 'separate'].map((name) =>
    world.on(name, ({ point, impulse }) => record.push(JSON.stringify([name, point, impulse]))),
  );
  for (const _ of range(frames)) {
    change();
    world.advance(0.02);
    record.push(describeWorld(world));
  }
  for (const stop of stops) stop();
  return record;
}

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  test.each(range(Number(process.env.HOOKEAN_SEEDS ?? 8)))(
    'a restored world repeats itself to the last bit, whatever happened in between (seed %i)',
    LONG_AND_LIMITED,
    (seed) => {
      const [world, untouched] = range(2).map(() => crowdedWorld(dimensions, seed));
      for (const each of [world, untouched]) each.on('contact', () => {});
      for (const each of [world, untouched]) each.step();
      const [things, seen, snapshot] = [thingsOf(world), describeWorld(world), world.snapshot()];
      const expected = play(untouched, seed + 100, 20);

      play(world, seed + 200, 20);
      const [laterThings, laterSeen, later] = [thingsOf(world), describeWorld(world), world.snapshot()];
      for (const _ of range(2)) {
        world.restore(snapshot);
        expect(thingsOf(world).map((thing) => things.indexOf(thing))).toEqual(range(things.length));
        expect(laterThings.map((thing) => thing.removed)).toEqual(laterThings.map((thing) => !things.includes(thing)));
        expect(describeWorld(world)).toBe(seen);
        expect(play(world, seed + 100, 20)).toEqual(expected);
      }
      world.restore(later);
      expect(describeWorld(world)).toBe(laterSeen);
    },
  );
});

test('arrays that were taken before or after a snapshot follow the restore and the steps after it', () => {
  const world = new World();
  const [early, late] = [0, 5].map((x) => world.addCloth({ grid: level(1, 3, [x, 0, 0]) }));
  const [arrays, { indices }] = [[early.positions], early];
  const whole = [...indices];
  const snapshot = world.snapshot();
  run(world, 1);
  arrays.push(late.positions);
  early.cut(4);
  early.remove();
  for (const _ of range(20000)) world.addParticle({ position: [99, 0, 0] });
  world.restore(snapshot);
  expect([...indices]).toEqual(whole);
  for (const array of arrays) expect(array[1]).toBe(0);
  run(world, 0.5);
  for (const array of arrays) expect(array[1]).toBeNear(1e-3, -g / 8);
});

test('a touch that began before the snapshot is not reported again, and one that began after it is', () => {
  const world = new World();
  addFloor(world);
  const bodies = [0.5, 1].map((y) => world.addBody({ shape: box(1), position: [3 * y, y, 0] }));
  const touched: number[] = [];
  world.on('contact', ({ a }) => touched.push(bodies.indexOf(a)));
  run(world, 0.1);
  const snapshot = world.snapshot();
  run(world, 0.5);
  world.restore(snapshot);
  run(world, 0.5);
  expect(touched).toEqual([0, 1, 1]);
});

test('a snapshot that is used again stands for the present, and takes no more memory', () => {
  const world = new World();
  const ball = world.addParticle();
  run(world, 1);
  const snapshot = world.snapshot();
  const { byteLength } = snapshot;
  run(world, 1);
  expect(world.snapshot(snapshot)).toBe(snapshot);
  run(world, 1);
  world.restore(snapshot);
  expect([snapshot.time, snapshot.byteLength]).toEqual([2, byteLength]);
  expect(ball.position.y).toBeNear(1e-9, -2 * g);
});

test('the hash changes with the last bit of a velocity, and not with what has come and gone', () => {
  const hashes = [1, 1, 1 + Number.EPSILON].map((speed, i) => {
    const world = new World();
    if (i === 1) world.addCloth({ grid: level(1, 9) }).remove();
    world.addParticle({ velocity: [speed, 0, 0] });
    return world.hash();
  });
  expect(hashes[0]).toMatch(/^[0-9a-f]{13}$/);
  expect(hashes.map((hash) => hash === hashes[0])).toEqual([true, true, false]);
});

test('a wrong snapshot, or a restore from inside a step, is refused and changes nothing', () => {
  const world = new World();
  addFloor(world);
  world.addParticle({ position: [0, 0.01, 0] });
  const [snapshot, hash] = [world.snapshot(), world.hash()];
  for (const bad of [undefined, null, {}, world.toString()])
    expectRefusal(() => world.restore(bad), 'invalid-argument', 'restore: snapshot');
  expectRefusal(() => world.restore(new World().snapshot()), 'invalid-argument', 'another world');
  expectRefusal(() => world.snapshot(new World().snapshot()), 'invalid-argument', 'another world');
  const force = world.addForce(field(() => world.snapshot()));
  expectRefusal(() => world.step(), 'busy', 'snapshot');
  force.remove();
  expect(world.hash()).toBe(hash);
  world.on('contact', () => world.restore(snapshot));
  expectRefusal(() => run(world, 1), 'busy', 'restore');
});
