// AssemblyScript: the module that turns the text from `tools/pack.ts` back into the kernel. In JavaScript these loops would
// be over before V8 had optimised them, and take twice as long. The constants in capitals come from that file.

@unmanaged
class Word {
  /** The stream that holds the word after this one. */
  next: Stream;
  action: u16;
  length: u16;
  /** Up to 24 bytes. */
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

/** A Huffman code, and the places of the stream that have chosen it. */
@unmanaged
class Code {
  /** After the latest of those places, which take four bytes each. */
  end: usize;
  table: usize;
}

/** Recent values. */
@unmanaged
class List {
  /** The front is the highest address, so a new value moves no other. */
  front: usize;
  last: usize;
}

/** V8 optimises a function only for its next call, so the long loops return after about so many rounds. */
const BATCH: usize = 2000;

/** The place of the next bit in the memory. */
let bit: usize = 0;
/** How far back the last match lay, in bytes. */
let lastOffset: usize = 0;
let top: usize = __heap_base;

@inline
function item<T>(array: usize, index: usize): T {
  return changetype<T>(array + index * offsetof<T>());
}

export function reserve(bytes: usize): usize {
  const start = top;
  top += (bytes + 7) & ~7;
  if (<i32>(top >> 16) >= memory.size()) memory.grow(<i32>(top >> 16) + 64 - memory.size());
  return start;
}

// The streams, as `tools/lz.ts` writes them.

/** At least 25 bits. */
@inline
function peek(): usize {
  return load<usize>(bit >> 3) >> (bit & 7);
}

function take(count: usize): usize {
  const value = peek() & ((1 << count) - 1);
  bit += count;
  return value;
}

function takeCount(): usize {
  const bits = ctz(peek());
  bit += bits + 1;
  return (1 << bits) + take(bits) - 1;
}

/** Reads code lengths, and returns a table of the symbol and the length for whatever bits come next. */
function readTable(kinds: usize): usize {
  const table = reserve(2 << LONGEST_CODE);
  const entries = top;
  let end = reserve(2 * kinds);
  for (let symbol = takeCount(), length: usize = 0; symbol < kinds; symbol += takeCount() + 1, end += 2) {
    const change = takeCount();
    length += (change >> 1) ^ -(change & 1);
    store<u16>(end, (symbol << 4) | length);
  }
  // The table doubles for each length. Codes come highest bit first, so they are counted with their bits reversed.
  for (let length: usize = 1, code: usize = 0, size: usize = 1; length <= LONGEST_CODE; length++, size *= 2) {
    memory.copy(table + 2 * size, table, 2 * size);
    for (let at = entries; at < end; at += 2) {
      if ((<usize>load<u16>(at) & 15) != length) continue;
      store<u16>(table + 2 * code, load<u16>(at));
      let carry = size;
      for (; code & carry; carry >>= 1) code ^= carry;
      code |= carry;
    }
  }
  return table;
}

@inline
function decode(table: usize): usize {
  const entry = <usize>load<u16>(table + 2 * (peek() & ((1 << LONGEST_CODE) - 1)));
  bit += entry & 15;
  return entry >> 4;
}

@inline
function valueIn(bucket: usize): usize {
  const extra = max<usize>(bucket >> 2, 1) - 1;
  return ((bucket - 4 * extra) << extra) | inline.always(take(extra));
}

/** Notes the place with the code that the symbol before it chooses, and returns that code. */
@inline
function enter(at: usize, symbol: usize, choices: usize): Code {
  const code = load<Code>(choices + 4 * symbol);
  const place = code.end;
  store<usize>(place, at);
  code.end = place + 4;
  return code;
}

/** Writes symbols from `at` to `end` or a little further, and returns where it has stopped. */
function readTokens(at: usize, end: usize, choices: usize, tails: usize): usize {
  let symbol = <usize>load<u16>(at - 2);
  do {
    const code = enter(at, symbol, choices);
    symbol = decode(code.table) - BUCKETS;
    if (<isize>symbol < 0) {
      const last = at + 2 * (SHORTEST_MATCH - 1 + valueIn(symbol + BUCKETS));
      const distance = valueIn(decode(tails));
      const offset = (lastOffset = distance ? at - load<usize>(code.end - 4 - 4 * distance) : lastOffset);
      symbol = load<u16>(at - offset);
      do {
        store<u16>(at, symbol);
        at += 2;
        enter(at, symbol, choices);
        symbol = load<u16>(at - offset);
      } while (at < last);
    }
    store<u16>(at, symbol);
    at += 2;
  } while (at < end);
  return at;
}

/** Returns the address of a stream's symbols. */
function readSymbols(kinds: usize, count: usize): usize {
  const last = takeCount();
  const codes = reserve((last + 1) * offsetof<Code>());
  // For each symbol, the code for the token after it.
  const choices = reserve(4 * kinds);
  for (let i: usize = 0; i < kinds; i++) store<Code>(choices + 4 * i, item<Code>(codes, take(32 - clz(last))));
  const tails = readTable(BUCKETS);
  for (let i: usize = 0; i <= last; i++) {
    item<Code>(codes, i).end = reserve(4 * takeCount());
    item<Code>(codes, i).table = readTable(BUCKETS + kinds);
  }
  // The symbol before the first counts as 0.
  const start = reserve(2 * count + 2) + 2;
  const end = start + 2 * count;
  for (let at = start; at < end; ) at = readTokens(at, min(at + 2 * BATCH, end), choices, tails);
  return start;
}

// The words, as `tools/pack.ts` writes them.

function readVocabulary(kinds: usize, streams: usize): usize {
  const vocabulary = reserve((kinds + 1) * offsetof<Word>()) + offsetof<Word>();
  for (let i: usize = 0; i < kinds; i++) {
    const word = item<Word>(vocabulary, i);
    word.next = item<Stream>(streams, item<Stream>(streams, 0).read());
    word.action = <u16>item<Stream>(streams, 1).read();
    word.length = <u16>item<Stream>(streams, 2).read();
    const bytes = changetype<usize>(word) + offsetof<Word>('first');
    for (let at = bytes; at < bytes + word.length; at++) {
      const before = word.length > LONGEST_DIFFERENCE ? 0 : load<u8>(at - offsetof<Word>());
      store<u8>(at, item<Stream>(streams, 3).read() + before);
    }
  }
  return vocabulary;
}

/** Turns the text, which is all that has been reserved, into bytes in place. Some platforms have no `atob`. */
function readDigits(address: usize): void {
  for (let from = address, to = address; from < top; from += 4, to += 3) {
    // Four digits at once. Adding carries into a byte's top bit if its character is above the backslash.
    const ones: usize = 0x01010101;
    const codes = load<usize>(from);
    const digits = (codes | (ones << 7)) - FIRST * ones - (((codes + (127 - BACKSLASH) * ones) >> 7) & ones);
    const pairs = (digits & 0x3f003f) | ((digits >> 2) & 0xfc00fc0);
    store<usize>(to, (pairs & 0xfff) | ((pairs >> 16) << 12));
  }
  bit = 8 * address;
}

/** Returns the stream that has the first word. */
function openStreams(): Stream {
  const count = takeCount();
  const streams = reserve(count * offsetof<Stream>());
  const first = takeCount();
  for (let i: usize = 0; i < count; i++) {
    const stream = item<Stream>(streams, i);
    const kinds = takeCount();
    stream.cursor = readSymbols(kinds, takeCount());
    if (i >= TABLES) stream.vocabulary = readVocabulary(kinds, streams);
  }
  return item<Stream>(streams, first);
}

// The actions, as `tools/words.ts` describes them.

/** The places that `MARK` has noted: the first type, the next function's signature, and the code's size. */
const marks: usize = memory.data(12, 4);
const lists: usize = memory.data(<i32>LISTS * offsetof<List>(), 4);
/** Of the function that is being written: where it begins, how many locals it has so far, and their declarations. */
let body: usize = 0;
let locals: usize = 0;
let declarations: usize = 0;
let declared: usize = 0;

function writeSize(at: usize, size: usize): void {
  for (let i: usize = 1; i <= SIZE_BYTES; i++, size >>= 7) store<u8>(at++, (size & 127) | (<usize>(i < SIZE_BYTES) << 7));
}

function beginFunction(at: usize): void {
  const signature = load<usize>(marks, 4);
  const isLong = <usize>load<u8>(signature) >> 7;
  let index = (load<u8>(signature) & 127) + isLong * (<usize>load<u8>(signature, 1) << 7);
  store<usize>(marks, signature + 1 + isLong, 4);
  // A type is a byte, and then two lists of bytes that begin with their lengths.
  let type = load<usize>(marks) + 1;
  for (; index > 0; index--) {
    type += load<u8>(type) + 1;
    type += load<u8>(type) + 2;
  }
  for (locals = 0; locals < load<u8>(type); locals++) {
    const list = item<List>(lists, I32 - load<u8>(type + locals, 1));
    store<usize>((list.front += 4), locals);
  }
  body = at;
  declared = 0;
}

/** Puts the size and the declarations before the body, and returns its new end. */
function endFunction(at: usize): usize {
  const shift: usize = 2 * SIZE_BYTES + 2 * declared;
  memory.copy(body + shift, body, at - body);
  memory.copy(body + 2 * SIZE_BYTES, declarations, 2 * declared);
  at += shift;
  writeSize(body, at - body - SIZE_BYTES);
  writeSize(body + SIZE_BYTES, declared);
  writeSize(load<usize>(marks, 8), at - load<usize>(marks, 8) - SIZE_BYTES);
  return at;
}

/** Writes words at `top`, and returns the stream that has the next, or null after the last. */
function writeWords(stream: Stream): Stream | null {
  let at = top;
  for (const end = at + BATCH; at < end; ) {
    const word = item<Word>(stream.vocabulary, inline.always(stream.read()));
    const action = <usize>word.action;
    stream = word.next;
    if (action == 0) {
      // What is too much is written over by the next word, and that is quicker than a loop.
      store<u64>(at, word.first);
      store<u64>(at, word.second, 8);
      store<u64>(at, word.third, 16);
      at += word.length;
      continue;
    }
    const number = action % LISTS;
    const list = item<List>(lists, number);
    let value = <usize>word.first;
    if (action < TURN_PAGE) {
      let place = list.front;
      if (action < STEP) {
        const front = place;
        place -= 4 * value;
        value = load<usize>(place);
        for (; place < front; place += 4) store<usize>(place, load<usize>(place, 4));
      } else {
        list.front = place += 4;
        if (action < DECLARE) value = list.last + <i8>value;
        else {
          store<u16>(declarations + 2 * declared++, 1 | ((I32 - number) << 8));
          value = locals++;
        }
      }
      store<usize>(place, value);
      list.last = value;
      // In signed LEB128, which for what is not negative also reads as unsigned.
      for (; value > 63; value >>= 7) store<u8>(at++, value | 128);
      store<u8>(at++, value);
    } else if (action < BEGIN_FUNCTION) list.last = (value << 8) + 128;
    else if (action < END_FUNCTION) beginFunction(at);
    else if (action < MARK) at = endFunction(at);
    else if (action < STOP) store<usize>(marks + 4 * number, at);
    else {
      top = at;
      return null;
    }
  }
  top = at;
  return stream;
}

/** Returns the address of the module that the text at `address` stands for, and leaves `top` at its end. */
export function unpack(address: usize): usize {
  readDigits(address);
  const room = takeCount();
  let stream: Stream | null = openStreams();
  for (let i: usize = 0; i < LISTS; i++) item<List>(lists, i).front = reserve(room);
  declarations = reserve(room);
  const start = (top = reserve(room));
  while (stream) stream = writeWords(stream);
  return start;
}
