// The built-in and engine types that `userData` can hold beside those of JSON. Each is stored as { $type, value }.
import { invalid } from '../input/error.ts';
import { listOf, type Rule, text } from '../input/options.ts';
import { Quat, readAnyQuat } from '../math/quat.ts';
import { readVec2, Vec2 } from '../math/vec2.ts';
import { readVec3, Vec3 } from '../math/vec3.ts';
import type { Loose } from './entry.ts';
import type { Form } from './format.ts';

function number(name: string, value: unknown): number {
  if (typeof value !== 'number') throw invalid(name, value, 'it must be a number');
  return value;
}

function bigInteger(name: string, value: unknown): bigint {
  if (!/^-?\d+$/.test(text(name, value))) throw invalid(name, value, 'it must be the digits of a whole number');
  return BigInt(value as string);
}

function pattern(name: string, value: unknown): RegExp {
  const [source, flags] = listOf(text)(name, value);
  try {
    return new RegExp(source, flags);
  } catch {
    throw invalid(name, value, 'it must be the source and the flags of a regular expression');
  }
}

/** Unlike `listOf`, this has no limit on the length, which a typed array can pass. */
function itemsOf<T>(rule: Rule<T>): Rule<T[]> {
  return (name, value) => {
    // A world's bytes keep some typed arrays as they are.
    if (!Array.isArray(value) && !ArrayBuffer.isView(value)) throw invalid(name, value, 'it must be an array');
    return Array.from(value as unknown[], (item) => rule(`an item of ${name}`, item));
  };
}

function typedArray(Type: Loose): [string, Form<Loose>] {
  const isBig = Type.name.startsWith('Big');
  const items = itemsOf<unknown>(isBig ? bigInteger : number);
  return [
    Type.name,
    [(array) => (isBig ? Array.from(array, String) : array), (name, value) => Type.from(items(name, value))],
  ];
}

function bytes(name: string, value: unknown): ArrayBuffer {
  return Uint8Array.from(itemsOf(number)(name, value)).buffer;
}

/** @internal The types that hold no other objects, by name. */
export const VALUE_TYPES: Map<string, Form<Loose>> = new Map<string, Form<Loose>>([
  ['Undefined', [() => null, () => undefined]],
  ['BigInt', [String, bigInteger]],
  ['Vec2', [(vector) => vector.toArray(), readVec2]],
  ['Vec3', [(vector) => vector.toArray(), readVec3]],
  ['Quat', [(rotation) => rotation.toArray(), readAnyQuat]],
  ['Date', [(date) => date.getTime(), (name, value) => new Date(number(name, value))]],
  ['RegExp', [({ source, flags }) => [source, flags], pattern]],
  ['ArrayBuffer', [(buffer) => new Uint8Array(buffer), bytes]],
  [
    'DataView',
    [
      ({ buffer, byteOffset, byteLength }) => new Uint8Array(buffer, byteOffset, byteLength),
      (name, value) => new DataView(bytes(name, value)),
    ],
  ],
  ...[Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array].map(typedArray),
  ...[Float32Array, Float64Array, BigInt64Array, BigUint64Array].map(typedArray),
]);

/** @internal The types that hold others. */
export const CONTAINERS: readonly string[] = ['Object', 'Array', 'Map', 'Set'];

/**
 * @internal The name of a value's type, or `undefined` for what is not stored: a function, a symbol or an instance of
 * another class. Built-in types go by their tags, which hold for the objects of another frame or sandbox too.
 */
export function typeOf(value: unknown): string | undefined {
  if (value instanceof Vec3) return 'Vec3';
  if (value instanceof Vec2) return 'Vec2';
  if (value instanceof Quat) return 'Quat';
  const tag = Object.prototype.toString.call(value).slice('[object '.length, -1);
  if (tag !== 'Object') return VALUE_TYPES.has(tag) || CONTAINERS.includes(tag) ? tag : undefined;
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null ? tag : undefined;
}
