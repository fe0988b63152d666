/**
 * Compresses a module, and writes it in base 64. WebAssembly hides its repeats by mixing opcodes with operands. Here words of
 * one kind make a stream, and each word says which stream has the next.
 *
 * The bits begin with how many streams there are, which has the first word, and which the functions' sizes. Then, for each: how many words its
 * vocabulary has, how many it has itself, and their places in the vocabulary as `tools/lz.ts` writes them. The first three
 * streams define the vocabularies instead, giving each word's next stream, its length and its bytes.
 */
import { readFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';
import { type Packed, unpack } from '../src/kernel/text.ts';
import { BitWriter, BUCKETS, LONGEST_CODE, SHORTEST_MATCH, writeSymbols } from './lz.ts';
import { SIZES, toWords, type Word } from './words.ts';

interface Entry {
  /** Sorts like entries side by side. */
  key: string;
  bytes: Uint8Array;
  next: number;
}

/** Of each count in the headers. */
const COUNT_BITS: number = 24;
/** The digits are the characters from this one on, but for the one that a string would have to escape. They are those that code has most. */
const FIRST: number = 58;
const BACKSLASH: number = 92;
const LONGEST_WORD: number = 24;
const TABLES: number = 3;

function toStreams(words: Word[], names: string[]): Entry[][] {
  const streams: Entry[][] = names.map(() => []);
  const known = new Map<string, Entry>();
  for (const [i, { stream, bytes }] of words.entries()) {
    const next = TABLES + names.indexOf(words[i + 1]?.stream ?? stream);
    const key = stream + String.fromCharCode(next, bytes.length, ...bytes.toReversed());
    const entry = known.get(key) ?? { key, bytes, next };
    known.set(key, entry);
    streams[names.indexOf(stream)].push(entry);
  }
  return streams;
}

function toText(words: Word[]): string {
  const names = [...new Set(words.map((word) => word.stream))].sort();
  const streams = toStreams(words, names);
  const vocabularies = streams.map((stream) => [...new Set(stream)].sort((a, b) => (a.key < b.key ? -1 : 1)));
  const places = new Map(vocabularies.flatMap((entries) => entries.map((entry, place) => [entry, place])));
  const entries = vocabularies.flat();
  const lists = [
    entries.map(({ next }) => next),
    entries.map(({ bytes }) => bytes.length),
    entries.flatMap(({ bytes }) => [...bytes]),
    ...streams.map((stream) => stream.map((entry) => places.get(entry) as number)),
  ];
  const writer = new BitWriter();
  writer.write(lists.length, COUNT_BITS);
  for (const name of [words[0].stream, SIZES]) writer.write(TABLES + names.indexOf(name), COUNT_BITS);
  for (const [i, list] of lists.entries()) {
    const kinds = vocabularies[i - TABLES]?.length ?? 256;
    writer.write(kinds, COUNT_BITS);
    writer.write(list.length, COUNT_BITS);
    writeSymbols(writer, list, kinds);
  }
  return writer.digits.map((digit) => String.fromCharCode(FIRST + digit + +(FIRST + digit >= BACKSLASH))).join('');
}

async function compileUnpacker(): Promise<number[]> {
  const constants = Object.entries({
    BACKSLASH,
    BUCKETS,
    COUNT_BITS,
    FIRST,
    LONGEST_CODE,
    LONGEST_WORD,
    SHORTEST_MATCH,
    TABLES,
  }).map(([name, value]) => `const ${name}: usize = ${value};`);
  const source = constants.join('') + readFileSync(new URL('unpack.as', import.meta.url), 'utf8');
  const options = { optimizeLevel: 3, shrinkLevel: 1, runtime: 'stub' };
  const { error, stderr, binary } = await asc.compileString(source, options);
  if (error || !binary) throw new Error(`tools/unpack.as would not compile:\n${stderr}`);
  return [...binary];
}

export async function pack(module: Uint8Array): Promise<Packed> {
  const packed = { text: toText(toWords(module)), size: module.length, unpacker: await compileUnpacker() };
  if (Buffer.compare(unpack(packed), module) !== 0) throw new Error('The packed module does not unpack to itself');
  return packed;
}
