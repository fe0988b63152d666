import type { Context } from '../kernel/context.ts';
import { MemoryImage } from '../kernel/memory-image.ts';

import { withoutTriangles } from '../shapes/triangles.ts';
import type { Loose } from './entry.ts';
import type { Format } from './format.ts';
import { encode } from './json.ts';
import { type Kind, keysIn, pick, type Saving } from './kind.ts';
import { packUserData } from './user-data.ts';

/** A world as plain JSON data. `docs/saving.md` describes the rest of it. */
export interface StoredWorld {
  format: 'hookean';
  version: number;
  dimensions: 2 | 3;
  [key: string]: unknown;
}

/** @internal */
export const VERSION = 2;
/** @internal */
export const SETTINGS = 'gravity timeStep integrator sleep maxSteps';

/** @internal */
export function save(world: Loose, format: Format): StoredWorld {
  return encode(storedForm(world, format), format.space.dimensions) as StoredWorld;
}

/** @internal With its vectors, typed arrays and infinities as they are. It leaves the present state in `memory`. */
export function storedForm(world: Loose, format: Format, memory: MemoryImage = new MemoryImage(world.context)): object {
  const context: Context = world.context;
  context.requireIdle('toJSON');
  context.flush();
  // Only the kernel can tell which sleepers the latest edits will wake. It is asked, and its memory then put back.
  memory.take();
  try {
    context.kernel.takeInAllEdits();
    return describe(world, context, format);
  } finally {
    memory.restore();
  }
}

function describe(world: Loose, { things, contacts, space, nextId }: Context, format: Format): object {
  const numbers = new Map<unknown, number>(Array.from(things.values(), (thing, i) => [thing, i]));
  const shapes: Loose[] = [];
  const shapeNumbers = new Map<object, number>();
  const shapeNumber = (shape: Loose): number => {
    if (!shapeNumbers.has(shape)) {
      const parts = shape.parts?.map((part: Loose) => ({ ...part, shape: shapeNumber(part.shape) }));
      shapeNumbers.set(shape, shapes.push(shape.type === 'mesh' ? shape : { ...withoutTriangles(shape), parts }) - 1);
    }
    return shapeNumbers.get(shape) as number;
  };
  const saving: Saving = {
    space,
    format,
    numberOf: (thing) => numbers.get(thing) ?? null,
    shapeNumber,
    sleepers: new Map(),
  };
  const entries = Array.from(things.values(), (thing): Loose => {
    const kind = format.kinds[thing.kind] as Kind;
    const entry = pick(thing, keysIn(format, kind.options), { kind: thing.kind, id: thing.id });
    return Object.assign(entry, kind.save(thing, saving), { userData: thing.userData });
  });
  const owners = [...entries, ...shapes.flatMap(({ parts }) => parts ?? [])];
  const { values, shared } = packUserData(owners.map(({ userData }) => userData));
  for (const [i, owner] of owners.entries()) owner.userData = values[i];
  return {
    format: 'hookean',
    version: VERSION,
    dimensions: space.dimensions,
    time: world.time,
    alpha: world.alpha,
    settings: { ...pick(world, keysIn(format, SETTINGS)), substeps: world.substeps },
    contacts: contacts.values(),
    shapes,
    things: entries,
    nextId,
    shared,
  };
}
