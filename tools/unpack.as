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
  cursor: usize;
  length: usize;
  vocabulary: usize;
  wordCount: usize;

  read(): usize {
    let cursor = this.cursor;
    let lead: usize = 0;
    let digit = <usize>load<u8>(cursor++) - FIRST;
    while (digit >= LASTS) {
      lead = lead * LEADS + digit - LASTS + 1;
      digit = <usize>load<u8>(cursor++) - FIRST;
    }
    this.cursor = cursor;
    return lead * LASTS + digit;
  }
}

let top: usize = 0;

@inline
function item<T>(array: usize, index: usize): T {
  return changetype<T>(array + index * offsetof<T>());
}

export function reserve(bytes: usize): usize {
  const start = top;
  top += (bytes + 7) & ~7;
  memory.grow(<i32>(top >> 16) + 1 - memory.size());
  return start;
}

function readVocabulary(stream: Stream, streams: usize): void {
  stream.vocabulary = reserve(stream.wordCount * offsetof<Word>());
  for (let i: usize = 0; i < stream.wordCount; i++) {
    const word = item<Word>(stream.vocabulary, i);
    word.next = item<Stream>(streams, item<Stream>(streams, 0).read());
    word.length = item<Stream>(streams, 1).read();
    for (let j: usize = 0; j < word.length; j++) {
      store<u8>(changetype<usize>(word) + j, item<Stream>(streams, 2).read(), offsetof<Word>('first'));
    }
  }
}

/** Returns the stream that has the first word. */
function openStreams(address: usize): Stream {
  const header = changetype<Stream>(reserve(offsetof<Stream>()));
  header.cursor = address;
  const count = header.read();
  const first = header.read();
  const streams = reserve(count * offsetof<Stream>());
  for (let i: usize = 0; i < count; i++) {
    const stream = item<Stream>(streams, i);
    stream.wordCount = header.read();
    stream.length = header.read();
  }
  for (let i: usize = 0; i < count; i++) {
    const stream = item<Stream>(streams, i);
    stream.cursor = header.cursor;
    header.cursor += stream.length;
    readVocabulary(stream, streams);
  }
  return item<Stream>(streams, first);
}

/** The address of the `size` bytes that the text at `address` stands for. */
export function unpack(address: usize, size: usize): usize {
  let stream = openStreams(address);
  const start = reserve(size + LONGEST_WORD);
  for (let at = start; at < start + size; ) {
    const word = item<Word>(stream.vocabulary, inline.always(stream.read()));
    // What is too much is written over by the next word, and that is quicker than a loop.
    store<u64>(at, word.first);
    store<u64>(at, word.second, 8);
    store<u64>(at, word.third, 16);
    at += word.length;
    stream = word.next;
  }
  return start;
}
