import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { describe, test } from 'vitest';
import { thingsOf } from '../support/chaos.ts';
import { expect } from '../support/expect.ts';
import { range } from '../support/motion.ts';
import { LIMITED } from '../support/tags.ts';
import { type Any, addHolder, contextOf, flooredWorld, KINDS, SPACES, worldOfEverything } from './kinds.ts';

setFlagsFromString('--expose-gc');
const collectGarbage: () => void = runInNewContext('gc');

/** How many of these are still alive after a collection. */
async function survivors(references: WeakRef<object>[]): Promise<number> {
  for (const _ of range(2)) {
    await setImmediate();
    collectGarbage();
  }
  return references.filter((reference) => reference.deref()).length;
}

/** One comes, with all that can be asked of it and tied to it, takes a step and goes. Returns what has gone. */
function comeAndGo(world: Any, { space, prepare }: (typeof KINDS)[number]): Any[] {
  const { at, ball, engine } = space;
  const thing = prepare(world, 0, 0.05)();
  for (const array of ['positions', 'normals', 'velocities', 'ids', 'mesh']) void thing[array];
  if (thing.attach) for (const holder of ['particle', 'body']) thing.attach(0, addHolder(world, space, holder, thing));
  world.addForce(engine.wind(), { on: world.bodies });
  const stopListening = world.on('contact', () => {});
  world.step();
  world.raycast({ origin: at(0, 1), direction: at(0, -1) });
  world.shapecast({ shape: ball(0.1), position: at(0, 1), direction: at(0, -1) });
  world.overlap({ shape: ball(1) });
  stopListening();
  const gone = thingsOf(world).filter((other) => other !== world.bodies[0]);
  for (const other of gone) other.remove();
  return gone;
}

describe.each(SPACES)('in $name', (space) => {
  const kinds = KINDS.filter((kind) => kind.space === space);

  test.each(kinds)('a $name that comes and goes leaves the kernel’s memory level to the byte', LIMITED, (kind) => {
    const world = flooredWorld(space);
    const { kernel } = contextOf(world);
    // Lists grow until the trees have dropped the places of what has gone, which they do at each query.
    for (const _ of range(12)) comeAndGo(world, kind);
    const bytes = kernel.usedBytes();
    for (const _ of range(12)) comeAndGo(world, kind);
    expect(kernel.usedBytes()).toBe(bytes);
  });

  test('the world keeps no hold on anything that has gone', LIMITED, async () => {
    const world = flooredWorld(space);
    world.on('separate', () => {});
    const gone = kinds.flatMap((kind) => comeAndGo(world, kind).map((thing) => new WeakRef(thing)));
    world.step();
    expect(await survivors(gone)).toBe(0);
    expect([thingsOf(world).length, contextOf(world).shapes.size]).toEqual([1, 1]);
  });

  test('worlds of everything that are dropped are freed, with their snapshots', async () => {
    const memories = range(3).map(() => {
      const world = worldOfEverything(space);
      world.step();
      world.restore(world.snapshot());
      return new WeakRef(contextOf(world).kernel.memory);
    });
    expect(await survivors(memories)).toBe(0);
  });
});
