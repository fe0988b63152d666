/**
 * Writes a module as text that gzip does well with. Base64 would hide its repeats, and so does WebAssembly itself, by
 * mixing opcodes with operands. Here words of one kind make a stream, and each word says which stream has the next.
 *
 * The text is a list of numbers. It begins with how many streams there are, and which has the first word. Then, for each:
 * how many words its vocabulary has, and how many characters it takes. The streams follow, as places in their
 * vocabularies. The first three define those instead, giving each word's next stream, its length and its bytes.
 */
import { readFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';
import { type Packed, unpack } from '../src/kernel/text.ts';
import { toWords, type Word } from './words.ts';

interface Entry {
  /** Sorts like entries side by side. */
  key: string;
  bytes: Uint8Array;
  next: number;
  uses: number;
}

/** A number ends with one of the `LASTS` characters from `FIRST` on. Any higher digits are the `LEADS` after those. */
const FIRST: number = 35;
const LASTS: number = 80;
const LEADS: number = 12;
const LONGEST_WORD: number = 24;
const TABLES: number = 3;

function spell(number: number): string {
  const digits = [number % LASTS];
  for (let lead = Math.floor(number / LASTS); lead > 0; lead = Math.floor((lead - 1) / LEADS)) {
    digits.unshift(LASTS + ((lead - 1) % LEADS));
  }
  return String.fromCharCode(...digits.map((digit) => FIRST + digit));
}

function toStreams(words: Word[], names: string[]): Entry[][] {
  const streams: Entry[][] = names.map(() => []);
  const known = new Map<string, Entry>();
  for (const [i, { stream, bytes }] of words.entries()) {
    const next = TABLES + names.indexOf(words[i + 1]?.stream ?? stream);
    const key = stream + String.fromCharCode(next, bytes.length, ...bytes.toReversed());
    const entry = known.get(key) ?? { key, bytes, next, uses: 0 };
    known.set(key, entry);
    entry.uses++;
    streams[names.indexOf(stream)].push(entry);
  }
  return streams;
}

/** The commonest entries get the places that take one character. The rest are sorted, which gzip likes. */
function toVocabulary(stream: Entry[]): Entry[] {
  const entries = [...new Set(stream)].sort((a, b) => b.uses - a.uses);
  return [...entries.slice(0, LASTS), ...entries.slice(LASTS).sort((a, b) => (a.key < b.key ? -1 : 1))];
}

function toText(words: Word[]): string {
  const names = [...new Set(words.map((word) => word.stream))].sort();
  const streams = toStreams(words, names);
  const vocabularies = streams.map(toVocabulary);
  const places = new Map(vocabularies.flatMap((entries) => entries.map((entry, place) => [entry, place])));
  const entries = vocabularies.flat();
  const texts = [
    entries.map(({ next }) => next),
    entries.map(({ bytes }) => bytes.length),
    entries.flatMap(({ bytes }) => [...bytes]),
    ...streams.map((stream) => stream.map((entry) => places.get(entry) as number)),
  ].map((numbers) => numbers.map(spell).join(''));
  const sizes = texts.flatMap(({ length }, i) => [vocabularies[i - TABLES]?.length ?? 0, length]);
  const header = [texts.length, TABLES + names.indexOf(words[0].stream), ...sizes];
  return header.map(spell).join('') + texts.join('');
}

async function compileUnpacker(): Promise<number[]> {
  const constants = Object.entries({ FIRST, LASTS, LEADS, LONGEST_WORD }).map(
    ([name, value]) => `const ${name}: usize = ${value};`,
  );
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
