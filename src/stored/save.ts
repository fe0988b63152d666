import type { Context } from '../kernel/context.ts';
import type { Thing } from '../kernel/thing.ts';
import type { Loose } from './entry.ts';
import { encode } from './json.ts';
import { type Kind, keysIn, pick, type Saving } from './kind.ts';
import type { Space } from './space.ts';
import { plainPartOf } from './user-data.ts';

/** A world as plain JSON data. `docs/saving.md` describes the rest of it. */
export interface StoredWorld {
  format: 'hookean';
  version: number;
  dimensions: 2 | 3;
  [key: string]: unknown;
}

/** @internal */
export const VERSION = 1;
/** @internal */
export const SETTINGS = 'gravity timeStep integrator sleep maxSteps';

/** @internal */
export function save(world: Loose, space: Space): StoredWorld {
  const context: Context = space.innerOf(world).context;
  context.requireIdle('toJSON');
  context.flush();
  // Only the kernel can tell which sleepers the latest edits will wake. It is asked, and its memory then put back.
  const memory = new Uint8Array(context.heap.view.buffer).slice(0, context.kernel.usedBytes());
  try {
    context.kernel.takeInAllEdits();
    return encode(describe(world, context, space), space.dimensions) as StoredWorld;
  } finally {
    new Uint8Array(context.heap.view.buffer).set(memory);
  }
}

function describe(world: Loose, { things, contacts }: Context, space: Space): object {
  const numbers = new Map<unknown, number>(Array.from(things.values(), (thing, i) => [thing, i]));
  const shapes: object[] = [];
  const shapeNumbers = new Map<object, number>();
  const shapeNumber = (shape: Loose): number => {
    if (!shapeNumbers.has(shape)) {
      const parts = shape.parts?.map((part: Loose) => ({ ...part, shape: shapeNumber(part.shape) }));
      // The triangles of a hull or a heightfield follow from the rest.
      const { positions: _positions, indices: _indices, ...rest } = shape;
      shapeNumbers.set(shape, shapes.push(shape.type === 'mesh' ? shape : { ...rest, parts }) - 1);
    }
    return shapeNumbers.get(shape) as number;
  };
  const saving: Saving = { space, numberOf: (thing) => numbers.get(thing) ?? null, shapeNumber, sleepers: new Map() };
  const kinds = Object.entries(space.kinds);
  const entryFor = (thing: Thing): object => {
    const [name, kind] = kinds.find(([, { Class }]) => Object.getPrototypeOf(thing) === Class.prototype) as [
      string,
      Kind,
    ];
    const handle = space.handleOf(thing);
    const options = pick(handle, keysIn(space, kind.options));
    return { kind: name, ...options, ...kind.save(thing, saving), userData: plainPartOf(handle.userData) };
  };
  return {
    format: 'hookean',
    version: VERSION,
    dimensions: space.dimensions,
    time: world.time,
    alpha: world.alpha,
    settings: { ...pick(world, keysIn(space, SETTINGS)), substeps: world.substeps },
    contacts: contacts.values(),
    shapes,
    things: Array.from(things.values(), entryFor),
    ...space.saveRest?.(world, saving),
  };
}
