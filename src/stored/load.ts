import { invalid, refusal } from '../input/error.ts';
import {
  anything,
  count,
  fraction,
  limited,
  listOf,
  nonNegative,
  oneOf,
  type Rule,
  readOptions,
  text,
} from '../input/options.ts';
import type { Context } from '../kernel/context.ts';
import type { Threads } from '../kernel/load.ts';
import type { ThingKind } from '../kernel/thing.ts';
import { Entry, entryOf, type Loose, placeIn } from './entry.ts';
import type { Format } from './format.ts';
import { decode } from './json.ts';
import { type Kind, keysIn, type Loading } from './kind.ts';
import { migrate } from './migrate.ts';
import { SETTINGS, VERSION } from './save.ts';
import { readShared } from './user-data.ts';

export interface LoadOptions<Field> {
  /** The function for each name that a saved `field` was given. */
  fields?: Record<string, Field>;
  /** As for a new world. */
  threads?: Threads;
}

/** Compounds of compounds could make a few lines stand for more parts than memory holds. */
const MOST_UNLISTED_PARTS = 1_000_000;

/** It leaves room to count on exactly. */
const LAST_ID = 2 ** 52;

function parse(data: string): unknown {
  try {
    // Trimming also takes off a byte order mark.
    return JSON.parse(data.trim());
  } catch (cause) {
    const message = `fromJSON: the text is cut short, or is not JSON: ${(cause as Error).message}`;
    throw refusal(message, { cause });
  }
}

/** @internal */
export function readVersion(name: string, value: unknown): number {
  const version = count(1, Infinity)(name, value);
  if (version > VERSION) throw invalid(name, version, `this release reads up to ${VERSION}; update hookean`);
  return version;
}

function open(stored: unknown, { space }: Format): Entry {
  const file = new Entry('fromJSON: data', stored, 'fromJSON: ');
  const format = file.optional('format');
  if (format !== 'hookean') throw invalid('fromJSON: format', format, "what world.toJSON() gives has 'hookean'");
  const version = file.take('version', readVersion);
  const dimensions = file.take('dimensions', count(2, 3));
  if (dimensions !== space.dimensions) {
    throw invalid(
      'fromJSON: dimensions',
      dimensions,
      `that needs the World of 'hookean${dimensions < 3 ? '/2d' : ''}'`,
    );
  }
  migrate(file.values, version);
  return file;
}

function readShapes(file: Entry, format: Format, userData: Rule<unknown>): Rule<object> {
  const shapes: object[] = [];
  const shape = placeIn(shapes, 'shapes');
  const parts = listOf((name, part: Loose) => ({
    ...part,
    shape: shape(`${name}.shape`, part?.shape),
    userData: userData(`${name}.userData`, part.userData),
  }));
  let unlisted = 0;
  const read = (name: string, value: Loose): void => {
    const listed = value?.parts && parts(`${name}.parts`, value.parts);
    const geometry = format.readShape(name, listed ? { ...value, parts: listed } : value);
    if (listed) unlisted += geometry.parts.length - listed.length;
    limited(`${name}: the count of nested parts`, unlisted, MOST_UNLISTED_PARTS);
    shapes.push(geometry.shape);
  };
  file.take('shapes', listOf(read));
  return shape;
}

/** @internal Makes an empty world. One that fails half built is never seen. */
export type Create<W> = (settings: object) => W;

/** @internal */
export function load<W>(create: Create<W>, format: Format, data: unknown, options: unknown): W {
  if (ArrayBuffer.isView(data))
    throw refusal('fromJSON: data is bytes; decode JSON to text first, and give those of toBytes to World.fromBytes');
  return build(create, format, decode(typeof data === 'string' ? parse(data) : data), options);
}

/** @internal From a stored form that it may change. `finish` takes the place of readying the kernel for the first step. */
export function build<W>(
  create: Create<W>,
  format: Format,
  stored: unknown,
  options: unknown,
  finish?: (context: Context) => void,
): W {
  const { fields, threads } = readOptions('fromJSON', options, { fields: anything, threads: anything });
  const file = open(stored, format);
  const world: Loose = file.take(
    'settings',
    entryOf((entry) =>
      create({ ...entry.options(keysIn(format, SETTINGS)), substeps: entry.optional('substeps'), threads }),
    ),
  );
  const { context } = world;
  context.isLoading = true;
  context.world.time = file.take('time', nonNegative);
  world.owe(file.take('alpha', fraction));

  const setContact = (entry: Entry): void => {
    const surfaces = entry.take('surfaces', listOf(text));
    if (surfaces.length !== 2) throw invalid('surfaces', surfaces, 'it must be two names');
    const keys = Object.keys(entry.values).filter((key) => key !== 'surfaces');
    world.setContact(...surfaces, entry.options(keys));
  };
  file.take('contacts', listOf(entryOf(setContact)));

  const handles: Loose[] = [];
  const userData = file.take('shared', readShared);
  const loading: Loading = {
    space: format.space,
    format,
    world,
    context,
    fields: Object(fields),
    thing: placeIn(handles, 'things'),
    shape: readShapes(file, format, userData),
    later: [],
    last: [],
    refilled: new Set(),
    sleepers: new Map(),
  };

  const add = (entry: Entry): void => {
    const kind = format.kinds[entry.take('kind', oneOf(Object.keys(format.kinds) as ThingKind[]))] as Kind;
    context.nextId = entry.take('id', count(context.nextId, LAST_ID));
    const given = { ...entry.options(keysIn(format, kind.options)), userData: entry.optional('userData', userData) };
    handles.push(kind.load(entry, given, loading));
  };
  file.take('things', listOf(entryOf(add)));
  for (const task of loading.later) task();
  context.nextId = file.take('nextId', count(context.nextId, LAST_ID + 1));
  file.close();

  context.flush();
  if (finish) finish(context);
  else {
    context.kernel.takeInAllEdits();
    for (const task of loading.last) task();
  }
  context.isLoading = false;
  context.touch();
  return world;
}
