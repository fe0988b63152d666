// What the code for each kind of thing is given, and has to give.
import type { Rule } from '../input/options.ts';
import type { Context } from '../kernel/context.ts';
import { perSpace, type Space } from '../kernel/space.ts';
import type { Thing } from '../kernel/thing.ts';
import type { Vec3 } from '../math/vec3.ts';
import { BaseBody } from '../rigid/base-body.ts';
import type { Entry, Loose } from './entry.ts';
import type { Form, Format } from './format.ts';

/** @internal */
export interface Saving {
  space: Space;
  format: Format;
  /** The place of a thing in `things`, or `null` for none. */
  numberOf(thing: Thing | null | undefined): number | null;
  /** Puts a shape in `shapes` if it is new there, and returns its place. */
  shapeNumber(shape: object): number;
  /** The number of each sleeping body's group, as far as they have been met. */
  sleepers: Map<number, number>;
}

/** @internal */
export interface Loading {
  space: Space;
  format: Format;
  world: Loose;
  context: Context;
  fields: Record<string, unknown>;
  /** The rules for a place in `things`, which gives the handle, and for one in `shapes`. */
  thing: Rule<Loose>;
  shape: Rule<object>;
  /** What has to wait for all the things, which it may refer to. */
  later: (() => void)[];
  /** And then for the kernel to have taken them in, which would wake a sleeper. */
  last: (() => void)[];
  /** The soft bodies whose meshes are no longer filled with the nodes that were stored. */
  refilled: Set<Thing>;
  /** The first body in each group of sleepers. */
  sleepers: Map<number, number>;
}

/** @internal */
export interface Kind<T extends Thing = Loose> {
  /** The options that are also properties, with a space between them. */
  options: string;
  /** The rest of its entry. */
  save(thing: T, saving: Saving): object;
  /** Adds it through the public call, with `options` and `userData` in `given`, and returns its handle. */
  load(entry: Entry, given: Record<string, Loose>, loading: Loading): Loose;
}

/** @internal The options of all that collides. */
export const FINISH = 'friction restitution surface group mask damping';

/** Splitting a list anew for each thing, and looking up the new strings, would be a third of the time that saving takes. */
const keyLists = /* @__PURE__ */ perSpace(() => new Map<string, string[]>());

/** @internal The keys in a list that this format has. */
export function keysIn({ lacks, space }: Format, keys: string): string[] {
  const lists = keyLists(space);
  if (!lists.has(keys))
    lists.set(
      keys,
      keys.split(' ').filter((key) => key && !lacks.includes(key)),
    );
  return lists.get(keys) as string[];
}

/** @internal */
export function pick(from: Loose, keys: string[], into: Loose = {}): Loose {
  for (const key of keys) into[key] = from[key];
  return into;
}

/**
 * @internal For a point of a body, which is stored in the frame of its shape, because that does not depend on where a
 * release finds the centre of mass. On anything else it is stored as it is.
 */
export function pointOn({ vector }: Space, holder: Thing | null | undefined): Form<Vec3> {
  if (!(holder instanceof BaseBody)) return [(point) => point, vector];
  return [(arm) => holder.ownPointAt(arm), (name, value) => holder.armOf(vector(name, value))];
}
