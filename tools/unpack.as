// AssemblyScript: the module that turns the text from `tools/pack.ts` back into the kernel. In JavaScript this loop would
// be over before V8 had optimised it, and take twice as long. The constants in capitals come from that file.

@unmanaged
class Word {
  /** The stream that holds the word after this one. */
  next: Stream;
  length: usize;
  /** `LONGEST_WORD` bytes. */
  first: u64;
  second: u64;
  third: u64;
}

@unmanaged
class Stream {
  /** The next of its symbols, which take two bytes each. */
  cursor: usize;
  vocabulary: usize;

  read(): usize {
    const cursor = this.cursor;
    this.cursor = cursor + 2;
    return load<u16>(cursor);
  }
}

/** The place of the next bit in the memory. */
let bit: usize = 0;
let top: usize = 0;
/** The stream that leaves room for each function's size. */
let sizes: usize = 0;

@inline
function item<T>(array: usize, index: usize): T {
  return changetype<T>(array + index * offsetof<T>());
}

export function reserve(bytes: usize): usize {
  const start = top;
  top += (bytes + 7) & ~7;
  if (<i32>(top >> 16) >= memory.size()) memory.grow(<i32>(top >> 16) + 32 - memory.size());
  return start;
}

/** Up to 25 bits, without passing them. */
@inline
function peek(count: usize): usize {
  return ((<usize>bswap<u32>(load<u32>(bit >> 3)) << (bit & 7)) >> 1) >> (31 - count);
}

function take(count: usize): usize {
  const value = peek(count);
  bit += count;
  return value;
}

/** Reads code lengths, and returns a table of the symbol and the length for whatever bits come next. */
function readCodes(kinds: usize): usize {
  const table = reserve(2 << LONGEST_CODE);
  const lengths = reserve(kinds);
  for (let symbol: usize = 0; symbol < kinds; symbol++) store<u8>(lengths + symbol, take(take(1) << 2));
  for (let length: usize = 1, at = table; length <= LONGEST_CODE; length++) {
    for (let symbol: usize = 0; symbol < kinds; symbol++) {
      if (load<u8>(lengths + symbol) != length) continue;
      for (const end = at + (2 << (LONGEST_CODE - length)); at < end; at += 2) store<u16>(at, (symbol << 4) | length);
    }
  }
  return table;
}

@inline
function decode(table: usize): usize {
  const entry = <usize>load<u16>(table + 2 * peek(LONGEST_CODE));
  bit += entry & 15;
  return entry >> 4;
}

@inline
function valueIn(bucket: usize): usize {
  const extra = max<usize>(bucket >> 2, 1) - 1;
  return ((bucket - 4 * extra) << extra) | inline.always(take(extra));
}

/** Returns the address of a stream's symbols. */
function readSymbols(kinds: usize, count: usize): usize {
  // For each symbol, the table for the token after it. A table and its lengths are reserved one after another.
  const last = take(4);
  const heads = reserve(4 * kinds);
  const stride = (2 << LONGEST_CODE) + ((BUCKETS + kinds + 7) & ~7);
  for (let i: usize = 0; i < kinds; i++) store<usize>(heads + 4 * i, top + stride * take(32 - clz(last)));
  for (let i: usize = 0; i <= last; i++) readCodes(BUCKETS + kinds);
  const tails = readCodes(BUCKETS);
  // The symbol before the first counts as 0.
  const start = reserve(2 * count + 2) + 2;
  for (let at = start; at < start + 2 * count; ) {
    const head = decode(load<usize>(heads + 4 * <usize>load<u16>(at - 2)));
    if (head >= BUCKETS) {
      store<u16>(at, head - BUCKETS);
      at += 2;
      continue;
    }
    const end = at + 2 * (SHORTEST_MATCH + valueIn(head));
    const distance = 2 * valueIn(decode(tails));
    for (; at < end; at += 2) store<u16>(at, load<u16>(at - distance));
  }
  return start;
}

function readVocabulary(kinds: usize, streams: usize): usize {
  const vocabulary = reserve(kinds * offsetof<Word>());
  for (let i: usize = 0; i < kinds; i++) {
    const word = item<Word>(vocabulary, i);
    word.next = item<Stream>(streams, item<Stream>(streams, 0).read());
    word.length = item<Stream>(streams, 1).read();
    for (let j: usize = 0; j < word.length; j++) {
      store<u8>(changetype<usize>(word) + j, item<Stream>(streams, 2).read(), offsetof<Word>('first'));
    }
  }
  return vocabulary;
}

/** Turns the text, which is all that has been reserved, into bytes in place. Some platforms have no `atob`. */
function readDigits(address: usize): void {
  for (let from = address, to = address; from < top; from += 4, to += 3) {
    let bits: u32 = 0;
    for (let i: usize = 0; i < 4; i++) {
      const code = <usize>load<u8>(from + i);
      bits = (bits << 6) | (<u32>(code - FIRST - <usize>(code > BACKSLASH)) & 63);
    }
    store<u16>(to, bswap<u16>(<u16>(bits >> 8)));
    store<u8>(to, bits, 2);
  }
}

/** Returns the stream that has the first word. */
function openStreams(address: usize): Stream {
  readDigits(address);
  bit = 8 * address;
  const count = take(COUNT_BITS);
  const first = take(COUNT_BITS);
  const streams = reserve(count * offsetof<Stream>());
  sizes = streams + take(COUNT_BITS) * offsetof<Stream>();
  for (let i: usize = 0; i < count; i++) {
    const stream = item<Stream>(streams, i);
    const kinds = take(COUNT_BITS);
    stream.cursor = readSymbols(kinds, take(COUNT_BITS));
    if (i >= TABLES) stream.vocabulary = readVocabulary(kinds, streams);
  }
  return item<Stream>(streams, first);
}

/** In LEB128, before a function's body. */
function writeSize(body: usize, room: usize, size: usize): void {
  for (; room > 0; room--, size >>= 7) store<u8>(body - room, (size & 127) | (<usize>(room > 1) << 7));
}

/** The address of the `size` bytes that the text at `address` stands for. */
export function unpack(address: usize, size: usize): usize {
  let stream = openStreams(address);
  const start = reserve(size + LONGEST_WORD);
  let body: usize = 0;
  let room: usize = 0;
  for (let at = start; at < start + size || room > 0; ) {
    const word = item<Word>(stream.vocabulary, inline.always(stream.read()));
    if (changetype<usize>(stream) == sizes) {
      writeSize(body, room, at - body);
      room = word.length;
      body = at + room;
    }
    // What is too much is written over by the next word, and that is quicker than a loop.
    store<u64>(at, word.first);
    store<u64>(at, word.second, 8);
    store<u64>(at, word.third, 16);
    at += word.length;
    stream = word.next;
  }
  return start;
}
