import { mapValues } from './json.ts';

const MOST_LEVELS = 100;

/**
 * The plain data in a value. Functions and instances of classes are left out unread, so a three.js mesh costs nothing.
 * So is each of the value's own properties or items from which the way leads round in a circle.
 */
export function plainPartOf(value: unknown): unknown {
  const path: unknown[] = [];
  let isEndless = false;
  const copy = (item: unknown): unknown => {
    if (item === null || /^(string|number|boolean)$/.test(typeof item)) return item;
    if (!item || (!Array.isArray(item) && (Object.getPrototypeOf(item) ?? Object.prototype) !== Object.prototype)) {
      return undefined;
    }
    isEndless ||= path.includes(item) || path.length > MOST_LEVELS;
    if (isEndless) return undefined;
    path.push(item);
    const copied = mapValues(item, (inner) => {
      const part = copy(inner);
      if (!isEndless) return part;
      isEndless = item !== value;
      return undefined;
    });
    path.pop();
    return copied;
  };
  return copy(value);
}
