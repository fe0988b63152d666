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
import { Entry, entryOf, type Loose, placeIn } from './entry.ts';
import { decode } from './json.ts';
import { keysIn, type Loading } from './kind.ts';
import { SETTINGS, VERSION } from './save.ts';
import type { Space } from './space.ts';

export interface LoadOptions<Field> {
  /** The function for each name that a saved `field` was given. */
  fields?: Record<string, Field>;
}

/** Compounds of compounds could make a few lines stand for more parts than memory holds. */
const MOST_UNLISTED_PARTS = 1_000_000;

function parse(data: string): unknown {
  try {
    // Trimming also takes off a byte order mark.
    return JSON.parse(data.trim());
  } catch (cause) {
    const message = `fromJSON: the text is cut short, or is not JSON: ${(cause as Error).message}`;
    throw refusal(message, { cause });
  }
}

function open(data: unknown, space: Space): Entry {
  const file = new Entry('fromJSON: data', decode(typeof data === 'string' ? parse(data) : data), 'fromJSON: ');
  const format = file.optional('format');
  if (format !== 'hookean') throw invalid('fromJSON: format', format, "what world.toJSON() gives has 'hookean'");
  const version = file.take('version', count(1, Infinity));
  if (version > VERSION)
    throw invalid('fromJSON: version', version, `this release reads up to ${VERSION}; update hookean`);
  const dimensions = file.take('dimensions', count(2, 3));
  if (dimensions !== space.dimensions) {
    throw invalid(
      'fromJSON: dimensions',
      dimensions,
      `that needs the World of 'hookean${dimensions < 3 ? '/2d' : ''}'`,
    );
  }
  return file;
}

function readShapes(file: Entry, space: Space): Rule<object> {
  const shapes: object[] = [];
  const shape = placeIn(shapes, 'shapes');
  const parts = listOf((name, part: Loose) => ({ ...part, shape: shape(`${name}.shape`, part?.shape) }));
  let unlisted = 0;
  const read = (name: string, value: Loose): void => {
    const listed = value?.parts && parts(`${name}.parts`, value.parts);
    const geometry = space.readShape(name, listed ? { ...value, parts: listed } : value);
    if (listed) unlisted += geometry.parts.length - listed.length;
    limited(`${name}: the count of nested parts`, unlisted, MOST_UNLISTED_PARTS);
    shapes.push(geometry.shape);
  };
  file.take('shapes', listOf(read));
  return shape;
}

/** @internal `create` makes an empty world. One that fails half built is never seen. */
export function load<W>(create: (settings: object) => W, space: Space, data: unknown, options: unknown): W {
  const { fields } = readOptions('fromJSON', options, { fields: anything });
  const file = open(data, space);
  const world: Loose = file.take(
    'settings',
    entryOf((entry) => create({ ...entry.options(keysIn(space, SETTINGS)), substeps: entry.optional('substeps') })),
  );
  const inner = space.innerOf(world);
  const { context } = inner;
  context.isLoading = true;
  context.world.time = file.take('time', nonNegative);
  inner.owe(file.take('alpha', fraction));

  const setContact = (entry: Entry): void => {
    const surfaces = entry.take('surfaces', listOf(text));
    if (surfaces.length !== 2) throw invalid('surfaces', surfaces, 'it must be two names');
    const keys = Object.keys(entry.values).filter((key) => key !== 'surfaces');
    world.setContact(...surfaces, entry.options(keys));
  };
  file.take('contacts', listOf(entryOf(setContact)));

  const handles: Loose[] = [];
  const loading: Loading = {
    space,
    world,
    context,
    fields: Object(fields),
    thing: placeIn(handles, 'things'),
    shape: readShapes(file, space),
    later: [],
    last: [],
    sleepers: new Map(),
  };
  const add = (entry: Entry): void => {
    const kind = space.kinds[entry.take('kind', oneOf(Object.keys(space.kinds)))];
    const given = { ...entry.options(keysIn(space, kind.options)), userData: entry.optional('userData') };
    handles.push(kind.load(entry, given, loading));
  };
  file.take('things', listOf(entryOf(add)));
  for (const task of loading.later) task();
  space.loadRest?.(file, loading);
  file.close();

  context.flush();
  context.kernel.takeInAllEdits();
  for (const task of loading.last) task();
  context.isLoading = false;
  context.touch();
  return world;
}
