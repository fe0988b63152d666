/**
 * Compresses a module, and writes it in base 64. WebAssembly hides its repeats by mixing opcodes with operands. Here words of
 * one kind make a stream, and each word says which stream has the next.
 *
 * The bits begin with a bound on the module's size, how many streams there are, and which has the first word. Then, for each:
 * how many words its vocabulary has, how many it has itself, and their places in the vocabulary as `tools/lz.ts` writes them.
 * The first four streams define the vocabularies instead, giving each word's next stream, action, length and bytes.
 */
import { readFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';
import binaryen from 'assemblyscript/binaryen';
import { type Packed, unpack } from '../src/kernel/text.ts';
import { BitWriter, BUCKETS, LONGEST_CODE, SHORTEST_MATCH, writeSymbols } from './lz.ts';
import { ACTIONS, I32, LISTS, SIZE_BYTES, toWords, type Word } from './words.ts';

interface Entry {
  /** Sorts like entries side by side. */
  key: string;
  bytes: number[];
  action: number;
  next: number;
}

/** The digits are the characters from this one on, but for the one that a string would have to escape. They are those that code has most. */
const FIRST: number = 58;
const BACKSLASH: number = 92;
/** Words up to this long are mostly numbers in order, so their bytes are written as differences from the word before. */
const LONGEST_DIFFERENCE: number = 3;
const TABLES: number = 4;

function toStreams(words: Word[], names: string[]): Entry[][] {
  const streams: Entry[][] = names.map(() => []);
  const known = new Map<string, Entry>();
  for (const [i, { stream, action, bytes }] of words.entries()) {
    const next = TABLES + names.indexOf(words[i + 1]?.stream ?? stream);
    const key = stream + String.fromCharCode(action, next, bytes.length, ...bytes.toReversed());
    const entry = known.get(key) ?? { key, bytes, action, next };
    known.set(key, entry);
    streams[names.indexOf(stream)].push(entry);
  }
  return streams;
}

function spelling({ bytes }: Entry, place: number, vocabulary: Entry[]): number[] {
  if (bytes.length > LONGEST_DIFFERENCE) return bytes;
  return bytes.map((byte, i) => (byte - (vocabulary[place - 1]?.bytes[i] ?? 0)) & 255);
}

function toText(module: Uint8Array): string {
  const words = toWords(module);
  const names = [...new Set(words.map((word) => word.stream))].sort();
  const streams = toStreams(words, names);
  const vocabularies = streams.map((stream) => [...new Set(stream)].sort((a, b) => (a.key < b.key ? -1 : 1)));
  const places = new Map(vocabularies.flatMap((entries) => entries.map((entry, place) => [entry, place])));
  const entries = vocabularies.flat();
  const lists = [
    entries.map(({ next }) => next),
    entries.map(({ action }) => action),
    entries.map(({ bytes }) => bytes.length),
    vocabularies.flatMap((vocabulary) => vocabulary.flatMap(spelling)),
    ...streams.map((stream) => stream.map((entry) => places.get(entry) as number)),
  ];
  const writer = new BitWriter();
  // Declarations and sizes come out longer than they were, but never by so much.
  for (const count of [3 * module.length, lists.length, TABLES + names.indexOf(words[0].stream)])
    writer.writeCount(count);
  for (const [i, list] of lists.entries()) {
    const kinds = vocabularies[i - TABLES]?.length ?? 256;
    writer.writeCount(kinds);
    writer.writeCount(list.length);
    writeSymbols(writer, list, kinds);
  }
  return writer.digits.map((digit) => String.fromCharCode(FIRST + digit + +(FIRST + digit >= BACKSLASH))).join('');
}

async function compileUnpacker(): Promise<number[]> {
  const constants = Object.entries({
    ...ACTIONS,
    BACKSLASH,
    BUCKETS,
    FIRST,
    I32,
    LISTS,
    LONGEST_CODE,
    LONGEST_DIFFERENCE,
    SHORTEST_MATCH,
    SIZE_BYTES,
    TABLES,
  }).map(([name, value]) => `const ${name}: usize = ${value};`);
  const source = constants.join('') + readFileSync(new URL('unpack.as', import.meta.url), 'utf8');
  const options = { optimizeLevel: 3, shrinkLevel: 1, runtime: 'stub', noAssert: true };
  const { error, stderr, binary } = await asc.compileString(source, options);
  if (error || !binary) throw new Error(`tools/unpack.as would not compile:\n${stderr}`);
  return [...binary];
}

/** The same bytes for modules that differ only in how they number their locals and pad their numbers. */
function normalized(binary: Uint8Array): Uint8Array {
  const module = binaryen.readBinary(binary);
  module.setFeatures(binaryen.Features.All);
  module.runPasses(['strip-debug', 'reorder-locals']);
  const bytes = module.emitBinary();
  module.dispose();
  return bytes;
}

export async function pack(module: Uint8Array): Promise<Packed> {
  const packed = { text: toText(module), unpacker: await compileUnpacker() };
  if (Buffer.compare(normalized(unpack(packed)), normalized(module)) !== 0) {
    throw new Error('The packed module does not unpack to itself');
  }
  return packed;
}
