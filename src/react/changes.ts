// Which props have changed. JSX makes its arrays, objects and functions anew in each render, so identity does not tell.

export type Options = Readonly<Record<string, unknown>>;

/** Deeper than any shape. It ends the search in `userData` that leads round in a circle. */
const MOST_DEPTH = 12;

/** The items of a list, a vector or a rotation. */
export function itemsOf(value: unknown): ArrayLike<unknown> | undefined {
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return value as ArrayLike<unknown>;
  if (value instanceof Set) return [...value];
  return (value as { toArray?(): unknown[] } | null | undefined)?.toArray?.();
}

function isPlain(value: unknown): value is Options {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

function keysOf(a: Options, b: Options): string[] {
  return Object.keys({ ...a, ...b });
}

/** Data is compared by value, functions by their source, and anything else by identity. */
export function isSame(a: unknown, b: unknown, depth: number = 0): boolean {
  if (Object.is(a, b)) return true;
  if (depth > MOST_DEPTH) return false;
  if (typeof a === 'function' && typeof b === 'function') return String(a) === String(b);
  if (isPlain(a) && isPlain(b)) return keysOf(a, b).every((key) => isSame(a[key], b[key], depth + 1));
  const [first, second] = [itemsOf(a), itemsOf(b)];
  if (!first || !second || first.length !== second.length) return false;
  for (let i = 0; i < first.length; i++) if (!isSame(first[i], second[i], depth + 1)) return false;
  return true;
}

export function changedKeys(before: Options, after: Options): string[] {
  return keysOf(before, after).filter((key) => !(key === 'userData' ? Object.is : isSame)(before[key], after[key]));
}
