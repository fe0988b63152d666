import { HookeanError, invalid } from '../input/error.ts';
import { anything, type Rule } from '../input/options.ts';

// biome-ignore lint/suspicious/noExplicitAny: a handle or a world of either package, or a value that one of them checks
export type Loose = any;

/** One object of a stored world. Each of its keys must be there, and must be asked for. */
export class Entry {
  /** What goes in front of a key in a message, as in `fromJSON: things[12].`. */
  readonly prefix: string;
  readonly values: Record<string, Loose>;
  readonly #taken: Set<string> = new Set();

  constructor(name: string, value: unknown, prefix: string = `${name}.`) {
    if (typeof value !== 'object' || value === null || Array.isArray(value)) {
      throw invalid(name, value, 'it must be an object');
    }
    this.prefix = prefix;
    this.values = value;
  }

  /** `undefined` if it is not there. */
  optional<T = Loose>(key: string, rule: Rule<T> = anything as Rule<T>): T | undefined {
    this.#taken.add(key);
    return this.values[key] === undefined ? undefined : rule(this.prefix + key, this.values[key]);
  }

  take<T = Loose>(key: string, rule?: Rule<T>): T {
    if (this.values[key] === undefined) throw invalid(this.prefix + key, undefined, 'it is required');
    return this.optional(key, rule) as T;
  }

  /** Unchecked, to hand to a constructor. */
  options(keys: string[]): Record<string, Loose> {
    return Object.fromEntries(keys.map((key) => [key, this.take(key)]));
  }

  /** Runs the calls that it stands for, and has their errors name its place instead of the call. */
  run<T>(calls: () => T): T {
    try {
      return calls();
    } catch (error) {
      if (!(error instanceof HookeanError) || error.message.startsWith('fromJSON')) throw error;
      const fault = error.message.replace(/^\w+: /, '');
      const place = Object.hasOwn(this.values, fault.split(/\W/)[0]) ? this.prefix : `${this.prefix.slice(0, -1)}: `;
      throw new HookeanError(error.code, place + fault, { cause: error });
    }
  }

  /** Refuses a key that nothing asked for, since what it says would be lost. */
  close(): void {
    const stray = Object.keys(this.values).find((key) => !this.#taken.has(key));
    if (stray !== undefined) throw invalid(this.prefix + stray, this.values[stray], 'the format has no such key here');
  }
}

/** The rule for an object that `read` takes all its values from. */
export function entryOf<T>(read: (entry: Entry) => T): Rule<T> {
  return (name, value) => {
    const entry = new Entry(name, value);
    const result = entry.run(() => read(entry));
    entry.close();
    return result;
  };
}

/** The rule for a place in a list that may still be growing. It gives what is there. */
export function placeIn<T>(list: T[], noun: string): Rule<T> {
  return (name, value) => {
    if (Number.isInteger(value) && (value as number) in list) return list[value as number];
    throw invalid(name, value, `it must be the number of one of the first ${list.length} ${noun}`);
  };
}
