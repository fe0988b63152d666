// Predictive coding of 32-bit words. A world's memory is mostly records that are like the one before, and numbers that
// are also somewhere else, often further back than deflate can see. What is left is the noise of floating point, which
// deflate would spend most of its time on and not shrink. So the words become two streams: codes, for deflate, and literals.
//
// Later releases read the stored form through this, so the codes must keep their meaning.

// The low three bits of a code. The other five count the words before its own that are as predicted.
const PREDICTED = 0;
const ZERO = 1;
/** The prediction plus the number that follows. */
const NEAR = 2;
/** A copy of the word that is as far back as the last copy's was, or as the number that follows says. */
const COPY = 3;
const NEW_COPY = 4;
const LITERAL = 5;

const LONGEST_RUN = 31;
/** A difference below this takes at most three bytes. */
const NEARNESS = 1 << 20;
/** As many as a world's memory holds. */
const MOST_WORDS = 1 << 29;

function grown<T extends Uint8Array | Int32Array>(array: T, length: number): T {
  if (length <= array.length) return array;
  const larger = new (array.constructor as new (length: number) => T)(Math.max(length, 2 * array.length));
  larger.set(array);
  return larger;
}

/** What both sides know. */
class History {
  /** The words so far, after a zero that stands for no prediction. */
  protected words: Int32Array = new Int32Array(1024);
  /** The place of the next word. */
  position: number = 1;
  protected copyDistance: number = 1;
  protected codeCount: number = 0;
  protected literalCount: number = 0;
}

export class WordWriter extends History {
  #codes: Uint8Array;
  #literals: Int32Array;
  /** By the hash of a word, the last place that had it. */
  readonly #places: Int32Array;

  /** `bytes` is roughly how much is to be written. */
  constructor(bytes: number) {
    super();
    this.words = new Int32Array((bytes >> 2) + 1);
    this.#codes = new Uint8Array(bytes >> 2);
    this.#literals = new Int32Array(bytes >> 4);
    this.#places = new Int32Array(1 << Math.min(28 - Math.clz32(bytes | 0x8000), 22));
  }

  get codes(): Uint8Array {
    return this.#codes.subarray(0, this.codeCount);
  }

  get literals(): Int32Array {
    return this.#literals.subarray(0, this.literalCount);
  }

  /** A whole number that is not negative, seven bits to a byte. */
  count(value: number): void {
    if (this.codeCount + 6 > this.#codes.length) this.#codes = grown(this.#codes, this.codeCount + 6);
    let rest = value;
    for (; rest > 127; rest >>>= 7) this.#codes[this.codeCount++] = rest | 128;
    this.#codes[this.codeCount++] = rest;
  }

  bytes(bytes: Uint8Array): void {
    this.count(bytes.length);
    this.#codes = grown(this.#codes, this.codeCount + bytes.length);
    this.#codes.set(bytes, this.codeCount);
    this.codeCount += bytes.length;
  }

  /** Each word is predicted by the one that was written `distance` before it. */
  write(source: Int32Array, start: number, length: number, distance: number): void {
    const first = this.position;
    this.position += length;
    this.words = grown(this.words, this.position);
    this.#literals = grown(this.#literals, this.literalCount + length);
    const { words } = this;
    let run = 0;
    for (let i = 0; i < length; i++) {
      const at = first + i;
      const predicted = words[Math.max(at - distance, 0)];
      words[at] = source[start + i];
      if (words[at] === predicted && run < LONGEST_RUN && i + 1 < length) run++;
      else {
        this.#encode(at, predicted, run);
        run = 0;
      }
    }
  }

  #encode(at: number, predicted: number, run: number): void {
    const { words } = this;
    const word = words[at];
    let code = LITERAL;
    let number = -1;
    if (word === predicted) code = PREDICTED;
    else if (word === 0) code = ZERO;
    else if (word === words[at - this.copyDistance]) code = COPY;
    else {
      const slot = Math.imul(word, 0x9e3779b1) >>> Math.clz32(this.#places.length - 1);
      const place = this.#places[slot];
      const difference = (word - predicted) | 0;
      this.#places[slot] = at;
      if (Math.abs(difference) < NEARNESS) {
        code = NEAR;
        number = (difference << 1) ^ (difference >> 31);
      } else if (words[place] === word) {
        code = NEW_COPY;
        number = this.copyDistance = at - place;
      } else this.#literals[this.literalCount++] = word;
    }
    if (this.codeCount === this.#codes.length) this.#codes = grown(this.#codes, this.codeCount + 1);
    this.#codes[this.codeCount++] = code | (run << 3);
    if (number >= 0) this.count(number);
  }
}

/** Throws a `RangeError` before it would allocate, or loop, for more than its codes could hold. */
export class WordReader extends History {
  readonly #codes: Uint8Array;
  readonly #literals: Int32Array;

  constructor(codes: Uint8Array, literals: Int32Array) {
    super();
    this.#codes = codes;
    this.#literals = literals;
  }

  #require(codes: number): void {
    if (this.codeCount + codes > this.#codes.length) throw new RangeError('The codes end too soon');
  }

  #byte(): number {
    this.#require(1);
    return this.#codes[this.codeCount++];
  }

  count(): number {
    let value = 0;
    for (let shift = 0, byte = 128; byte > 127; shift += 7) {
      byte = this.#byte();
      value |= (byte & 127) << shift;
    }
    return value >>> 0;
  }

  bytes(): Uint8Array {
    const length = this.count();
    this.#require(length);
    this.codeCount += length;
    return this.#codes.subarray(this.codeCount - length, this.codeCount);
  }

  /** Returns the place in `history` of the first word. */
  read(length: number, distance: number): number {
    const first = this.position;
    const end = first + length;
    this.#require(end > MOST_WORDS ? Infinity : length / (LONGEST_RUN + 1));
    this.words = grown(this.words, end);
    const { words } = this;
    for (let at = first; at < end; at++) {
      const byte = this.#byte();
      for (let run = byte >> 3; run > 0; run--, at++) words[at] = words[Math.max(at - distance, 0)];
      const code = byte & 7;
      const predicted = words[Math.max(at - distance, 0)];
      if (code === NEW_COPY) this.copyDistance = this.count();
      if (code === NEAR) {
        const number = this.count();
        words[at] = predicted + ((number >>> 1) ^ -(number & 1));
      } else if (code === LITERAL) words[at] = this.#literals[this.literalCount++];
      else words[at] = code === PREDICTED ? predicted : code === ZERO ? 0 : words[at - this.copyDistance];
    }
    this.position = end;
    return first;
  }

  /** Until the next `read`. */
  get history(): Int32Array {
    return this.words;
  }
}
