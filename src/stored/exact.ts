// What makes a world from bytes exact: the kernel's memory, and the addresses by which the handles are tied to it.
import type { Archive } from '../kernel/archive.ts';
import type { Context } from '../kernel/context.ts';
import { KernelRecord } from '../kernel/heap.ts';
import type { MemoryImage } from '../kernel/memory-image.ts';
import { Thing, type ThingKind } from '../kernel/thing.ts';
import { findBlocks } from './blocks.ts';
import type { Loose } from './entry.ts';
import { readImage, writeImage } from './image.ts';
import { packUserData, readShared } from './user-data.ts';
import { readValue, writeValue } from './values.ts';
import type { WordReader, WordWriter } from './words.ts';

/** Stands for a thing that was removed after the last step, and whose `separate` events are still to come. */
class RemovedThing extends Thing {
  readonly #kind: ThingKind;

  constructor(context: Context, id: number, kind: ThingKind, userData: unknown) {
    const { nextId } = context;
    context.nextId = id;
    super(context, new KernelRecord(context.heap, 0), userData);
    context.nextId = nextId;
    this.#kind = kind;
    this.remove();
  }

  get kind(): ThingKind {
    return this.#kind;
  }

  protected release(): void {}
}

function exchange(context: Context, archive: Archive): void {
  const { things, surfaces, surfaceNames, keepers } = context;
  // The kernel's numbers go by the order in which the names were first used, also by things that have gone.
  for (const [number, name] of archive.value(surfaceNames).entries()) {
    surfaceNames[number] = name;
    if (name !== null) surfaces.set(name, number);
  }
  const all = [...things.values()];
  for (const thing of all) thing.exchange(archive);
  if (archive.isReading) {
    things.clear();
    for (const thing of all) things.set(thing.address, thing);
  }
  for (const keeper of keepers) keeper.exchange?.(archive);
}

/** @internal `memory` holds the present state, and puts it back. */
export function writeExact(writer: WordWriter, context: Context, memory: MemoryImage): void {
  const values: unknown[] = [];
  const omitted = new Set<number>();
  const archive: Archive = {
    isReading: false,
    shapes: new Map(),
    value(value) {
      values.push(value);
      return value;
    },
    things(things) {
      const removed = [...new Set(things.filter((thing) => thing.removed))];
      const { values: userData, shared } = packUserData(removed.map((thing) => thing.userData));
      values.push([
        things.map(({ id }) => id),
        removed.map(({ id, kind }, i) => ({ id, kind, userData: userData[i] })),
        shared,
      ]);
      return things;
    },
    omit: (address) => omitted.add(address),
  };
  exchange(context, archive);
  if (archive.shapes.size !== context.shapes.size) throw new Error('A handle has a shape that it does not exchange');

  try {
    context.kernel.forgetDerived();
    writeImage(writer, context, findBlocks(context, values.flat(2).filter(Number.isInteger) as number[], omitted));
  } finally {
    memory.restore();
  }
  writeValue(writer, values, 3);
}

/** @internal For a world that has just been made from the stored form. */
export function readExact(reader: WordReader, context: Context): void {
  readImage(reader, context);
  const values: Loose[] = readValue(reader);
  let next = 0;
  context.shapes.clear();
  context.regions.clear();
  exchange(context, {
    isReading: true,
    shapes: new Map(),
    value: () => values[next++],
    things() {
      const [ids, removed, shared] = values[next++];
      const byId = new Map(Array.from(context.things.values(), (thing) => [thing.id, thing]));
      const read = readShared('shared', shared);
      for (const { id, kind, userData } of removed)
        byId.set(id, new RemovedThing(context, id, kind, read('userData', userData)));
      return ids.map((id: number) => byId.get(id));
    },
    omit() {},
  });
}
