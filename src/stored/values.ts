// The stored form in a world's bytes: JSON text, with its long numbers and its typed arrays taken out and kept in binary.
// Later releases read it, so it must not change.
import { strFromU8, strToU8 } from 'fflate';
import { Quat } from '../math/quat.ts';
import { Vec2 } from '../math/vec2.ts';
import { Vec3 } from '../math/vec3.ts';
import type { Loose } from './entry.ts';
import type { WordReader, WordWriter } from './words.ts';

/** A number with no more than four decimals stays in the text, so the marks, which have five, are like no other. */
const DECIMALS = 1e4;
const NUMBER_MARK = '1e-5';
const ARRAY_MARK = '2e-5';

/** The type of each array that is kept in binary, and that of its items there. */
const ARRAY_TYPES: Loose[][] = [
  [Float64Array, Float32Array],
  [Float64Array, Float64Array],
  [Float32Array, Float32Array],
  [Uint32Array, Uint32Array],
];

/** Most arrays are of points or triangles, so an item is like the third before it. */
function distanceFor(Items: Loose): number {
  return (3 * Items.BYTES_PER_ELEMENT) / 4;
}

function writeArray(writer: WordWriter, array: Float64Array): void {
  const isSingle = (): boolean => array.every((item) => Math.fround(item) === item);
  const type = ARRAY_TYPES.findIndex(([Type], i) => array instanceof Type && (i > 0 || isSingle()));
  const Items = ARRAY_TYPES[type][1];
  const words = new Int32Array(new Items(array).buffer);
  writer.count(type);
  writer.count(words.length);
  writer.write(words, 0, words.length, distanceFor(Items));
}

function readArray(reader: WordReader): Float64Array {
  const [Type, Items] = ARRAY_TYPES[reader.count()];
  const length = reader.count();
  const first = reader.read(length, distanceFor(Items));
  return new Type(new Items(reader.history.slice(first, first + length).buffer));
}

/** As in JSON, `undefined` is left out of an object, and is `null` in an array. */
export function writeValue(writer: WordWriter, root: unknown, dimensions: number): void {
  const numbers: number[] = [];
  const arrays: Float64Array[] = [];
  const quoted = new Map<string, string>();
  const quote = (text: string): string =>
    quoted.get(text) ?? (quoted.set(text, JSON.stringify(text)).get(text) as string);
  const textOf = (value: Loose): string => {
    if (typeof value === 'number') {
      if (Object.is(Math.round(value * DECIMALS) / DECIMALS + 0, value) && Math.abs(value) < 1e11) return `${value}`;
      numbers.push(value);
      return NUMBER_MARK;
    }
    if (typeof value === 'string') return quote(value);
    if (typeof value !== 'object' || value === null) return `${value ?? null}`;
    if (value instanceof Vec3 || value instanceof Vec2) return textOf(value.toArray().slice(0, dimensions));
    if (value instanceof Quat) return textOf(value.toArray());
    if (ArrayBuffer.isView(value) && ARRAY_TYPES.some(([Type]) => value instanceof Type)) {
      arrays.push(value as Float64Array);
      return ARRAY_MARK;
    }
    let text = '';
    const isList = Symbol.iterator in value;
    if (isList) for (const item of value) text += (text && ',') + textOf(item);
    else {
      for (const key of Object.keys(value))
        if (value[key] !== undefined) text += `${text && ','}${quote(key)}:${textOf(value[key])}`;
    }
    return isList ? `[${text}]` : `{${text}}`;
  };
  writer.bytes(strToU8(textOf(root)));
  for (const array of [Float64Array.from(numbers), ...arrays]) writeArray(writer, array);
}

export function readValue(reader: WordReader): Loose {
  const root = JSON.parse(strFromU8(reader.bytes()));
  const numbers = readArray(reader);
  let count = 0;
  const fill = (value: Loose): Loose => {
    if (value === +NUMBER_MARK) return numbers[count++];
    if (value === +ARRAY_MARK) return readArray(reader);
    if (Array.isArray(value)) for (let i = 0; i < value.length; i++) value[i] = fill(value[i]);
    else if (typeof value === 'object' && value !== null)
      for (const key of Object.keys(value)) value[key] = fill(value[key]);
    return value;
  };
  return fill(root);
}
