/**
 * Writes a list of symbols as LZ77 tokens under Huffman codes, as deflate does. It gains a tenth on gzip by having the whole
 * list for its window, and by finding the cheapest tokens where zlib takes the longest. As in Brotli, the symbol before
 * a token chooses among several codes. As in ROLZ, a match's distance counts only the places that chose the same code.
 * As in LZMA, a match can go on cheaply after a few symbols that differ.

 * `tools/unpack.as` reads it.
 */
import { cluster, sumsOf, zeros } from './clusters.ts';

/** In bits. */
export const LONGEST_CODE: number = 12;
export const SHORTEST_MATCH: number = 2;
/** Lengths and distances are coded as one of so many buckets, four to a doubling, and then the bits within it. */
export const BUCKETS: number = 88;
const LONGEST_MATCH: number = 256;
/** Earlier places that are tried for each match. */
const MOST_TRIES: number = 1500;
/** Each pass parses by the code lengths of the last. Before every other one, the codes that follow the symbols are chosen anew. */
const PASSES: number = 6;

interface Token {
  /** A literal has 1. */
  length: number;
  /** 0 stands for the offset of the last match. */
  distance: number;
  /** How many symbols back the match lies. A literal keeps that of the last match. */
  offset: number;
}

export class BitWriter {
  /** Six bits to each. */
  readonly digits: number[] = [];
  #count: number = 0;

  /** The lowest bit goes first. */
  write(value: number, bits: number): void {
    for (let bit = 0; bit < bits; bit++, this.#count++)
      this.digits[Math.floor(this.#count / 6)] |= ((value >> bit) & 1) << (this.#count % 6);
  }

  /** In Elias's gamma code, which takes one bit for 0 and two more for each doubling. */
  writeCount(count: number): void {
    const bits = 31 - Math.clz32(count + 1);
    this.write(1 << bits, bits + 1);
    this.write(count + 1, bits);
  }

  /** A Huffman code, highest bit first. */
  writeCode(code: number, bits: number): void {
    for (let bit = bits - 1; bit >= 0; bit--) this.write(code >> bit, 1);
  }
}

function extraBitsOf(value: number): number {
  return Math.max(29 - Math.clz32(value), 0);
}

function bucketOf(value: number): number {
  return 4 * extraBitsOf(value) + (value >> extraBitsOf(value));
}

function matchLength(symbols: number[], at: number, offset: number): number {
  const most = Math.min(LONGEST_MATCH, symbols.length - at);
  let length = 0;
  while (length < most && symbols[at + length] === symbols[at + length - offset]) length++;
  return length;
}

/** For each place, the nearest match of each length that is longer than the nearer ones. `classAt` tells which places count. */
function findMatches(symbols: number[], classAt: (at: number) => number): Token[][] {
  const counts: number[] = [];
  const ranks = symbols.map((_, at) => (counts[classAt(at)] = (counts[classAt(at)] ?? 0) + 1));
  const latest = new Map<number, number>();
  const previous: number[] = [];
  return symbols.map((symbol, at) => {
    const key = (classAt(at) * 4096 + symbol) * 4096 + symbols[at + 1];
    const most = Math.min(LONGEST_MATCH, symbols.length - at);
    const matches: Token[] = [];
    previous[at] = latest.get(key) ?? -1;
    latest.set(key, at);
    let best = SHORTEST_MATCH - 1;
    for (
      let from = previous[at], tries = 0;
      from >= 0 && best < most && tries < MOST_TRIES;
      from = previous[from], tries++
    ) {
      if (symbols[from + best] !== symbols[at + best]) continue;
      const length = matchLength(symbols, at, at - from);
      if (length > best) matches.push({ length, distance: ranks[at] - ranks[from], offset: at - from });
      best = Math.max(best, length);
    }
    return matches;
  });
}

/** Huffman's, or 0 for a symbol that never comes. Rare symbols are counted as less rare until no code is too long. */
function codeLengths(counts: number[]): number[] {
  for (let floor = 1; ; floor *= 2) {
    const lengths = counts.map(() => 0);
    const trees = counts.flatMap((count, symbol) =>
      count > 0 ? [{ count: Math.max(count, floor), symbols: [symbol] }] : [],
    );
    if (trees.length === 1) lengths[trees[0].symbols[0]] = 1;
    while (trees.length > 1) {
      const [a, b] = trees.sort((first, second) => second.count - first.count).splice(-2);
      const symbols = [...a.symbols, ...b.symbols];
      for (const symbol of symbols) lengths[symbol]++;
      trees.push({ count: a.count + b.count, symbols });
    }
    if (Math.max(...lengths) <= LONGEST_CODE) return lengths;
  }
}

/** The canonical codes: in order of length, and then of symbol. */
function codesOf(lengths: number[]): number[] {
  const codes: number[] = [];
  for (let length = 1, next = 0; length <= LONGEST_CODE; length++, next *= 2)
    for (const [symbol, own] of lengths.entries()) if (own === length) codes[symbol] = next++;
  return codes;
}

/** The shortest path through the list. `headsAt` gives the code lengths of the buckets of length and then the symbols; `tails` are those of distance. */
function parse(symbols: number[], matches: Token[][], headsAt: (at: number) => number[], tails: number[]): Token[] {
  const bitsOf = (lengths: number[], value: number): number =>
    (lengths[bucketOf(value)] || LONGEST_CODE) + extraBitsOf(value);
  const costs = new Float64Array(symbols.length + 1).fill(Infinity, 1);
  /** The last token of the cheapest path to each place. */
  const arrivals: Token[] = [{ length: 0, distance: 0, offset: 0 }];
  for (let at = 0; at < symbols.length; at++) {
    const heads = headsAt(at);
    const offer = (length: number, { distance, offset }: Token, bits: number): void => {
      if (costs[at] + bits >= costs[at + length]) return;
      costs[at + length] = costs[at] + bits;
      arrivals[at + length] = { length, distance, offset };
    };
    const { offset } = arrivals[at];
    const resumed = { length: offset > 0 ? matchLength(symbols, at, offset) : 0, distance: 0, offset };
    offer(1, resumed, heads[BUCKETS + symbols[at]] || LONGEST_CODE);
    for (const candidates of [[resumed], matches[at]]) {
      let length = SHORTEST_MATCH;
      for (const match of candidates)
        for (; length <= match.length; length++)
          offer(length, match, bitsOf(heads, length - SHORTEST_MATCH) + bitsOf(tails, match.distance));
    }
  }
  const tokens: Token[] = [];
  for (let at = symbols.length; at > 0; at -= arrivals[at].length) tokens.push(arrivals[at]);
  return tokens.reverse();
}

/** Calls `head` and `tail` with each code of the two alphabets, the number whose lowest bits follow it, and the symbol before. */
function walk(
  symbols: number[],
  tokens: Token[],
  head: (code: number, value: number, before: number) => void,
  tail: typeof head,
): void {
  let at = 0;
  for (const { length, distance } of tokens) {
    const before = symbols[at - 1] ?? 0;
    if (length === 1) head(BUCKETS + symbols[at], 0, before);
    else {
      head(bucketOf(length - SHORTEST_MATCH), length - SHORTEST_MATCH, before);
      tail(bucketOf(distance), distance, before);
    }
    at += length;
  }
}

/** For each symbol that comes, how many before it do not, and how its length differs from the last one's. */
function writeLengths(writer: BitWriter, lengths: number[]): void {
  let [gap, last] = [0, 0];
  for (const length of lengths) {
    if (length === 0) gap++;
    else {
      writer.writeCount(gap);
      writer.writeCount(length < last ? 2 * (last - length) - 1 : 2 * (length - last));
      [gap, last] = [0, length];
    }
  }
  writer.writeCount(gap);
}

/**
 * Writes how many codes there are for the heads, which of them follows each symbol, and the code lengths of the distances.
 * Then, for each code, how many places choose it and its lengths; and then the tokens. The symbols are below `kinds`.
 */
export function writeSymbols(writer: BitWriter, symbols: number[], kinds: number): void {
  if (BUCKETS + kinds > 2 ** LONGEST_CODE) throw new Error(`A stream has ${kinds} kinds of word, which is too many`);
  let tokens: Token[] = symbols.map(() => ({ length: 1, distance: 0, offset: 0 }));
  let heads: number[][] = [];
  let tails: number[] = [];
  let classes: number[] = [];
  let matches: Token[][] = [];
  const classAt = (at: number): number => classes[symbols[at - 1] ?? 0];
  for (let pass = 0; pass <= PASSES; pass++) {
    // With no match so far, one is taken to cost a few bits.
    if (pass === 1) for (const lengths of [...heads, tails]) lengths.fill(5, 0, BUCKETS);
    if (pass % 2 === 1) matches = findMatches(symbols, classAt);
    if (pass > 0) tokens = parse(symbols, matches, (at) => heads[classAt(at)], tails);
    const after = Array.from({ length: kinds }, () => zeros(BUCKETS + kinds));
    const distances = zeros(BUCKETS);
    walk(
      symbols,
      tokens,
      (code, _, before) => after[before][code]++,
      (code) => distances[code]++,
    );
    if (pass % 2 === 0 && pass < PASSES) classes = cluster(after);
    heads = sumsOf(after, classes).map(codeLengths);
    tails = codeLengths(distances);
  }
  writer.writeCount(heads.length - 1);
  for (const own of classes) writer.write(own, 32 - Math.clz32(heads.length - 1));
  writeLengths(writer, tails);
  for (const [k, lengths] of heads.entries()) {
    writer.writeCount(symbols.filter((_, at) => classAt(at) === k).length);
    writeLengths(writer, lengths);
  }
  const [tail, ...head] = [tails, ...heads].map((lengths) => {
    const codes = codesOf(lengths);
    return (code: number, value: number): void => {
      writer.writeCode(codes[code], lengths[code]);
      writer.write(value, extraBitsOf(value));
    };
  });
  walk(symbols, tokens, (code, value, before) => head[classes[before]](code, value), tail);
}
