import { invalid } from './error.ts';

/** `value` if it is a finite number. `name` gives the call and the argument, for the error. */
export function readFinite(name: string, value: unknown): number {
  if (!Number.isFinite(value)) throw invalid(name, value, 'it must be a finite number');
  return value as number;
}

/** `value` if it is a finite number, zero or more. */
export function readNonNegative(name: string, value: unknown): number {
  const number = readFinite(name, value);
  if (number < 0) throw invalid(name, value, 'it must not be negative');
  return number;
}

/** `value` if it is a finite number other than zero. */
export function readDivisor(name: string, value: unknown): number {
  const number = readFinite(name, value);
  if (number === 0) throw invalid(name, value, 'nothing can be divided by zero');
  return number;
}

/** The finite components of an array or an object, one for each letter of `axes`. */
export function readComponents(name: string, value: unknown, axes: 'xy' | 'xyz' | 'xyzw'): number[] {
  if (typeof value !== 'object' || value === null) throw wrongShape(name, value, axes);
  const fields = value as Record<string | number, unknown>;
  const listed = !('x' in fields);
  if (listed && fields.length !== axes.length) {
    // A message cannot show the contents of a typed array, so it gives the length.
    if (ArrayBuffer.isView(value)) throw invalid(`${name}.length`, fields.length, `it must be ${axes.length}`);
    throw wrongShape(name, value, axes);
  }
  const components: number[] = [];
  for (let i = 0; i < axes.length; i++) {
    const component = listed ? fields[i] : fields[axes[i]];
    if (!Number.isFinite(component)) readFinite(listed ? `${name}[${i}]` : `${name}.${axes[i]}`, component);
    components.push(component as number);
  }
  return components;
}

function wrongShape(name: string, value: unknown, axes: string): Error {
  const list = [...axes].join(', ');
  return invalid(name, value, `it must be [${list}] or { ${list} }`);
}
