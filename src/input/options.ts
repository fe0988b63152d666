// Checks of what callers pass. A rule takes a name such as `addParticle: mass` and a value, and gives the value back in
// the form that the engine uses, or throws.
import { HookeanError, invalid, refusal } from './error.ts';
import { readFinite, readNonNegative } from './read.ts';

export type Rule<T> = (name: string, value: unknown) => T;
export type Rules = Record<string, Rule<unknown>>;
export type Checked<R extends Rules> = { [K in keyof R]?: ReturnType<R[K]> };

/** No quantity may be larger, so that products of several stay finite. */
export const LARGEST = 1e50;
/** The most in any list, and the most surfaces and contact rules. It is all that a `Map` holds in V8. */
export const MOST_ITEMS = 16_777_216;

export function pastLimit(name: string, value: number, limit: number): HookeanError {
  return new HookeanError('limit', `${name} is ${value}, but the limit is ${limit}`);
}

/** `value` if it is within its limits. */
export function limited(name: string, value: number, most: number = LARGEST, least: number = -most): number {
  if (value > most || value < least) throw pastLimit(name, value, value > most ? most : least);
  return value;
}

export function finite(name: string, value: unknown): number {
  return limited(name, readFinite(name, value));
}

export function nonNegative(name: string, value: unknown): number {
  return limited(name, readNonNegative(name, value));
}

export function positive(name: string, value: unknown): number {
  const number = finite(name, value);
  if (number <= 0) throw invalid(name, value, 'it must be more than 0');
  if (number < 1 / LARGEST) throw pastLimit(name, number, 1e-50);
  return number;
}

export function fraction(name: string, value: unknown): number {
  const number = finite(name, value);
  if (number < 0 || number > 1) throw invalid(name, value, 'it must be from 0 to 1');
  return number;
}

/** A rule that lets `Infinity` pass too. */
export function unlessInfinite(rule: Rule<number>): Rule<number> {
  return (name, value) => (value === Infinity ? value : rule(name, value));
}

export function flag(name: string, value: unknown): boolean {
  if (typeof value !== 'boolean') throw invalid(name, value, 'it must be true or false');
  return value;
}

export function text(name: string, value: unknown): string {
  if (typeof value !== 'string') throw invalid(name, value, 'it must be a string');
  return value;
}

export function anything(_name: string, value: unknown): unknown {
  return value;
}

export function count(least: number, limit: number): Rule<number> {
  return (name, value) => {
    if (typeof value !== 'number' || !Number.isInteger(value) || value < least) {
      throw invalid(name, value, `it must be a whole number, ${least} or more`);
    }
    return limited(name, value, limit, least);
  };
}

/** The rule for the number of one of a mesh's, a rope's or the like's vertices. */
export function vertexRule(noun: string, vertexCount: number): Rule<number> {
  return (name, value) => {
    if (Number.isInteger(value) && (value as number) >= 0 && (value as number) < vertexCount) return value as number;
    throw invalid(name, value, `the ${noun} has vertices 0 to ${vertexCount - 1}`);
  };
}

export function oneOf<T extends string>(choices: readonly T[]): Rule<T> {
  return (name, value) => {
    if (!choices.includes(value as T)) throw invalid(name, value, `it must be one of '${choices.join("', '")}'`);
    return value as T;
  };
}

export function callable<F>(name: string, value: unknown): F {
  if (typeof value !== 'function') throw invalid(name, value, 'it must be a function');
  return value as F;
}

/** A rule that lets `null` pass too. */
export function orNull<T>(rule: Rule<T>): Rule<T | null> {
  return (name, value) => (value === null ? null : rule(name, value));
}

/** Any array, typed array or set, with a rule for its items. */
export function listOf<T>(rule: Rule<T>): Rule<T[]> {
  return (name, value) => {
    if (typeof value !== 'object' || value === null || !(Symbol.iterator in value)) {
      throw invalid(name, value, 'it must be an array');
    }
    const { length, size } = value as { length?: number; size?: number };
    const counted = `${name}'s length`;
    limited(counted, length ?? size ?? 0, MOST_ITEMS);
    const items: T[] = [];
    for (const item of value as Iterable<unknown>) {
      // A generator has no length, and may have no end.
      limited(counted, items.length + 1, MOST_ITEMS);
      items.push(rule(`${name}[${items.length}]`, item));
    }
    return items;
  };
}

type Given<R extends Rules, K extends keyof R> = Checked<R> & Required<Pick<Checked<R>, K>>;

/** An option's key and rule, and its name in messages. */
interface Option {
  key: string;
  name: string;
  rule: Rule<unknown>;
}

/**
 * A function that checks an options object against its rules. `owner` is the call, as in `addCloth`, or an option that is
 * itself an object, as in `addCloth: grid`. An option that is `undefined` counts as left out.
 */
export function optionsReader<R extends Rules, K extends keyof R & string = never>(
  owner: string,
  rules: R,
  required: readonly K[] = [],
): (options: unknown) => Given<R, K> {
  const isNested = owner.includes(':');
  const prefix = isNested ? `${owner}.` : `${owner}: `;
  // A call in a loop gives the same keys in the same order, so the last one's spare the look-ups and the names.
  const latest: Option[] = [];
  return (options) => {
    if (typeof options !== 'object' || options === null || Array.isArray(options)) {
      throw invalid(isNested ? owner : `${owner}: options`, options, 'it must be an object');
    }
    const checked: Record<string, unknown> = {};
    let place = 0;
    for (const key in options) {
      // biome-ignore lint/suspicious/noPrototypeBuiltins: V8 compiles this form away in a for-in, but not Object.hasOwn
      if (!Object.prototype.hasOwnProperty.call(options, key)) continue;
      if (latest[place]?.key !== key) latest[place] = optionOf(prefix, rules, key);
      const { name, rule } = latest[place++];
      const value = (options as Record<string, unknown>)[key];
      if (value !== undefined) checked[key] = rule(name, value);
    }
    for (let i = 0; i < required.length; i++) {
      if (!(required[i] in checked)) throw invalid(prefix + required[i], undefined, 'it is required');
    }
    return checked as Given<R, K>;
  };
}

function optionOf(prefix: string, rules: Rules, key: string): Option {
  if (Object.hasOwn(rules, key)) return { key, name: prefix + key, rule: rules[key] };
  throw refusal(`${prefix}${key} is not an option; the options are ${Object.keys(rules).join(', ')}`);
}

/** The same, for a call that is seldom made. */
export function readOptions<R extends Rules, K extends keyof R & string = never>(
  owner: string,
  options: unknown,
  rules: R,
  required: readonly K[] = [],
): Given<R, K> {
  return optionsReader(owner, rules, required)(options);
}

/** The one of two options that is given. */
export function either<T>(call: string, names: string, first: T | undefined, second: T | undefined): T {
  if (!first !== !second) return (first ?? second) as T;
  throw refusal(`${call}: it needs either ${names}, but has ${first ? 'both' : 'neither'}`);
}
