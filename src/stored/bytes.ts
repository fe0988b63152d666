// A world as bytes: its stored form, which any later release reads, and then what makes it exact in this build.
// `docs/saving.md` gives the layout.
import { deflateSync, inflateSync } from 'fflate';
import { HookeanError, invalid, refusal } from '../input/error.ts';
import { BUILD } from '../kernel/generated/bindings.ts';
import { MemoryImage } from '../kernel/memory-image.ts';
import type { Loose } from './entry.ts';
import { readExact, writeExact } from './exact.ts';
import type { Format } from './format.ts';
import { encode } from './json.ts';
import { build, type Create, load, readVersion } from './load.ts';
import { storedForm, VERSION } from './save.ts';
import { readValue, writeValue } from './values.ts';
import { WordReader, WordWriter } from './words.ts';

/** 0x89 and 'HKN'. No text begins with that byte. */
const SIGNATURE = 0x4e4b4889;
const HEADER_WORDS = 7;
const BUILD_WORD = 4;
/** Deflate cannot shrink anything by more than this factor. */
const BEST_RATIO = 1032;

/** @internal Of all but the first two words. Each round can be undone, so a change within one word always changes the result. */
export function checksumOf(words: Int32Array): number {
  let sum = 0;
  for (let i = 2; i < words.length; i++) {
    sum = Math.imul(sum ^ words[i], 0x9e3779b1);
    sum ^= sum >>> 15;
  }
  return sum;
}

/** The stored form's errors name the calls for JSON. */
function renamed(error: unknown): unknown {
  if (!(error instanceof HookeanError)) return error;
  return new HookeanError(error.code, error.message.replace(/\b(to|from)JSON\b/g, '$1Bytes'), { cause: error.cause });
}

/** @internal */
export function saveBytes(world: Loose, format: Format): Uint8Array<ArrayBuffer> {
  const memory = new MemoryImage(world.context);
  try {
    const stored: Loose = storedForm(world, format, memory);
    const writer = new WordWriter(memory.byteLength);
    // The kernel has heights only as f32, and the rest of their digits would double a terrain's size.
    for (const shape of stored.shapes) if (shape.heights) shape.heights = Float32Array.from(shape.heights);
    writeValue(writer, stored, format.space.dimensions);
    writeExact(writer, world.context, memory);
    return seal(writer);
  } catch (error) {
    throw renamed(error);
  }
}

/** @internal */
export function seal({ codes, literals }: WordWriter): Uint8Array<ArrayBuffer> {
  // A hash table that fits the processor's cache is a quarter faster, and finds nearly as much.
  const deflated = deflateSync(codes, { level: 1, mem: 2 });
  const start = HEADER_WORDS + literals.length;
  const words = new Int32Array(start + Math.ceil(deflated.length / 4));
  const bytes = new Uint8Array(words.buffer);
  words.set([SIGNATURE, 0, VERSION, bytes.length, BUILD, literals.length, codes.length]);
  words.set(literals, HEADER_WORDS);
  bytes.set(deflated, 4 * start);
  words[1] = checksumOf(words);
  return bytes;
}

/** A copy, which is aligned and which no other thread can change. Tags also hold for the buffers of another frame. */
function copyOf(data: unknown): Uint8Array {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice();
  if (/ArrayBuffer]$/.test(Object.prototype.toString.call(data))) return new Uint8Array(data as ArrayBuffer).slice();
  const hint = typeof data === 'string' ? '; text is for World.fromJSON' : '';
  throw invalid('fromBytes: bytes', data, `it must be a Uint8Array or an ArrayBuffer${hint}`);
}

/** The words of bytes that are whole and undamaged. */
function verified(data: unknown): Int32Array {
  // A buffer that has been transferred is empty, and cannot be viewed.
  const bytes = (data as ArrayBuffer | null)?.byteLength === 0 ? new Uint8Array(0) : copyOf(data);
  const words = new Int32Array(bytes.buffer, 0, bytes.length >> 2);
  const [signature = SIGNATURE, checksum, version, length] = words;
  if (signature !== SIGNATURE) {
    const hint = /^\W*\{/.test(String.fromCharCode(...bytes.subarray(0, 16)))
      ? '; JSON text is for World.fromJSON'
      : '';
    throw refusal(`fromBytes: bytes are not from world.toBytes()${hint}`);
  }
  if (words.length < HEADER_WORDS) throw refusal(`fromBytes: bytes are cut short, at ${bytes.length}`);
  readVersion('fromBytes: version', version);
  if (bytes.length !== length) {
    throw refusal(
      `fromBytes: bytes ${bytes.length < length ? 'are cut short' : 'run on'}, at ${bytes.length} of ${length}`,
    );
  }
  if (checksumOf(words) !== checksum) throw refusal('fromBytes: bytes are damaged: their checksum is wrong');
  return words;
}

function readerOf(words: Int32Array): WordReader {
  const [literalCount, codeCount] = words.subarray(BUILD_WORD + 1);
  const deflated = new Uint8Array(words.buffer, 4 * (HEADER_WORDS + literalCount));
  const codes = inflateSync(deflated, { out: new Uint8Array(Math.min(codeCount, BEST_RATIO * deflated.length)) });
  return new WordReader(codes, words.subarray(HEADER_WORDS));
}

/** @internal */
export function loadBytes<W>(create: Create<W>, format: Format, data: unknown, options: unknown): W {
  const words = verified(data);
  try {
    const reader = readerOf(words);
    const stored = readValue(reader);
    if (words[BUILD_WORD] !== BUILD) return load(create, format, encode(stored, format.space.dimensions), options);
    return build(create, format, stored, options, (context) => readExact(reader, context));
  } catch (cause) {
    if (cause instanceof HookeanError) throw renamed(cause);
    throw refusal(`fromBytes: bytes are damaged: ${(cause as Error).message}`, { cause });
  }
}
