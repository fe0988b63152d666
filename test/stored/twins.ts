// A world and its copy from bytes, held to the same future.
import { meddler, thingsOf } from '../support/chaos.ts';
import { expect } from '../support/expect.ts';
import { FIELDS } from './support.ts';

export function twinOf(world) {
  return world.constructor.fromBytes(world.toBytes(), { fields: FIELDS });
}

/** Returns a function that gives the events since it was last called. */
export function listenTo(world): () => unknown[] {
  const heard: unknown[] = [];
  const brief = (value) => (value?.kind ? [value.kind, value.id, value.removed, value.userData] : value);
  for (const name of ['sleep', 'wake', 'break', 'tear', 'impact', 'contact', 'separate'])
    world.on(name, (event) => heard.push([name, ...Object.values(event).map(brief)]));
  return () => heard.splice(0);
}

/** With a seed, each of them gets the same random change before every step. */
export function expectSameFuture(worlds, steps: number, seed?: number, observers = []): void {
  const meddlers = seed === undefined ? [] : worlds.map((world) => meddler(world, seed));
  for (let step = 0; step < steps; step++) {
    for (const { change } of meddlers) change();
    const [first, ...others] = worlds.map((world, i) => {
      world.step();
      return [
        world.hash(),
        thingsOf(world)
          .map(({ id }) => id)
          .join(),
        observers[i]?.(),
      ];
    });
    for (const other of others) expect(other, `step ${step}`).toEqual(first);
  }
}
