// Between the engine's values and what JSON can hold.
import { invalid } from '../input/error.ts';
import { Quat } from '../math/quat.ts';
import { Vec2 } from '../math/vec2.ts';
import { Vec3 } from '../math/vec3.ts';

/** The numbers that JSON lacks are strings. A real string that looks like one has a further ' in front. */
const SPECIAL = /^'*(-?Infinity|-0|NaN)$/;
/** Above what is ever saved, and far below what would use up the stack. */
const MOST_LEVELS = 200;

/** A copy of an array or an object with each value changed. A property that becomes `undefined` is left out. */
export function mapValues(value: object, change: (item: unknown, key: string | number) => unknown): object {
  if (Symbol.iterator in value) return Array.from(value as Iterable<unknown>, (item, i) => change(item, i) ?? null);
  const entries = Object.entries(value).map(([key, item]) => [key, change(item, key)]);
  // Unlike an assignment, this makes `__proto__` a key like any other.
  return Object.fromEntries(entries.filter(([, item]) => item !== undefined));
}

/** The decimal with the fewest digits that rounds to the same f32, which halves a cloth's share of the file. */
function shorten(single: number): number {
  for (let digits = 6; single !== 0 && digits < 10; digits++) {
    const short = Number(single.toPrecision(digits));
    if (Math.fround(short) === single) return short;
  }
  return single;
}

export function encode(value: unknown, dimensions: number): unknown {
  if (typeof value === 'number') return Object.is(value, -0) ? '-0' : Number.isFinite(value) ? value : `${value}`;
  if (typeof value === 'string') return SPECIAL.test(value) ? `'${value}` : value;
  if (typeof value !== 'object' || value === null) return value;
  let parts = value;
  if (value instanceof Float32Array) parts = Array.from(value, shorten);
  if (value instanceof Vec3 || value instanceof Vec2) parts = value.toArray().slice(0, dimensions);
  if (value instanceof Quat) parts = value.toArray();
  return mapValues(parts, (item) => encode(item, dimensions));
}

/** A deep copy, so the world shares nothing with what it was loaded from. */
export function decode(value: unknown, level: number = 0): unknown {
  if (typeof value === 'string' && SPECIAL.test(value)) return value[0] === "'" ? value.slice(1) : Number(value);
  if (typeof value !== 'object' || value === null) return value;
  if (level > MOST_LEVELS) throw invalid('fromJSON: data', value, `it must not be over ${MOST_LEVELS} levels deep`);
  return mapValues(value, (item) => decode(item, level + 1));
}
