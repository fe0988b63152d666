// The stored form of a liquid and of its sources.

import { invalid } from '../input/error.ts';
import { count, flag, nonNegative } from '../input/options.ts';
import { Liquid, MOST_MARKERS } from '../liquids/liquid.ts';
import type { LiquidSource } from '../liquids/source.ts';
import { upTo } from '../mesh/lists.ts';
import { column } from './column.ts';
import type { Form } from './format.ts';
import type { Kind } from './kind.ts';

/** Where each list's numbers begin in the kernel's record of a particle, in bytes, and that record's size. */
const LISTS: [key: string, offset: number][] = [
  ['positions', 0],
  ['velocities', 16],
  ['pressures', 28],
];
const STRIDE = 32;

function listsOf({ context, address }: Liquid, particles: number): [string, Form<void>][] {
  const first = context.kernel.resizeMarkers(address, particles);
  return LISTS.map(([key, offset], i) => [
    key,
    column(
      context,
      i < 2 ? context.space.dimensions : 1,
      upTo(particles),
      (item, axis) => first + STRIDE * item + offset + 4 * axis,
    ),
  ]);
}

/** @internal */
export const LIQUID: Kind<Liquid> = {
  options: 'bounds cellSize material open group mask',
  save: (liquid) => ({
    sleeping: liquid.sleeping,
    count: liquid.count,
    ...Object.fromEntries(listsOf(liquid, liquid.count).map(([key, [show]]) => [key, show()])),
  }),
  load(entry, given, { world, context, last }) {
    const liquid: Liquid = world.addLiquid(given);
    const particles = entry.take('count', count(0, MOST_MARKERS));
    for (const [key, [, rule]] of listsOf(liquid, particles)) entry.take(key, rule);
    if (!context.kernel.reviseMarkers(liquid.address) || liquid.count < particles) {
      throw invalid('count', particles, 'some of those particles are outside the bounds, or too fast');
    }
    liquid.read('fromJSON').isFresh = false;
    if (entry.take('sleeping', flag) && world.sleep)
      last.push(() => Object.assign(liquid.read('fromJSON'), { isAsleep: true, isKnownAsleep: true }));
    return liquid;
  },
};

/** @internal */
export const LIQUID_SOURCE: Kind<LiquidSource> = {
  options: 'position velocity radius',
  save: (source, { numberOf }) => ({ liquid: numberOf(source.owner), tried: source.read('toJSON').tried }),
  load(entry, given, { thing }) {
    const liquid = entry.take('liquid', thing);
    if (!(liquid instanceof Liquid)) throw invalid('liquid', entry.values.liquid, 'it must be the number of a liquid');
    const source = liquid.addSource(given as never);
    source.read('fromJSON').tried = entry.take('tried', nonNegative) % 2 ** 24;
    return source;
  },
};
