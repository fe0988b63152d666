/** Sorts histograms into classes that are each to share a Huffman code. */

/** The commonest histograms begin as classes of their own. */
const SEEDS: number = 100;
/** About what it takes to write the length of one symbol's code. */
const BITS_FOR_LENGTH: number = 8;
/** What one more class has to save: the bits that say which symbols choose it, and the time to fill its table. */
const BITS_FOR_CLASS: number = 150;
const ROUNDS: number = 4;

export function zeros(length: number): number[] {
  return new Array<number>(length).fill(0);
}

function totalOf(counts: number[]): number {
  return counts.reduce((sum, count) => sum + count, 0);
}

/** In whole 256ths of a bit, so that every platform's logarithm gives the same module. */
function bitsOf(count: number, total: number): number {
  return Math.round(256 * Math.log2((total + 1) / (count + 0.1))) / 256;
}

/** Of the symbols, and of their code. */
function costOf(counts: number[]): number {
  const total = totalOf(counts);
  return counts.reduce((sum, count) => (count > 0 ? sum + count * bitsOf(count, total) + BITS_FOR_LENGTH : sum), 0);
}

/** The histogram of each class. */
export function sumsOf(histograms: number[][], classes: number[]): number[][] {
  const sums = zeros(Math.max(...classes) + 1).map(() => zeros(histograms[0].length));
  for (const [i, row] of histograms.entries()) for (let j = 0; j < row.length; j++) sums[classes[i]][j] += row[j];
  return sums;
}

/** By k-means, with the cross entropy for a distance. */
function classify(histograms: number[][], centers: number[][]): number[] {
  const present = histograms.map((row) => row.map((_, i) => i).filter((i) => row[i] > 0));
  for (let round = 1; ; round++) {
    const bits = centers.map((center) => {
      const total = totalOf(center);
      return center.map((count) => bitsOf(count, total));
    });
    const classes = histograms.map((row, k) => {
      const costs = bits.map((own) => present[k].reduce((sum, i) => sum + row[i] * own[i], 0));
      return costs.indexOf(Math.min(...costs));
    });
    if (round === ROUNDS) return classes;
    centers = sumsOf(histograms, classes).filter((center) => totalOf(center) > 0 || centers.length === 1);
  }
}

/** Merges the two that gain most by it, for as long as any do. */
function merge(centers: number[][]): number[][] {
  const left = new Set<number[]>();
  let pairs: { a: number[]; b: number[]; both: number[]; gain: number }[] = [];
  const add = (a: number[]): void => {
    for (const b of left) {
      const both = a.map((count, i) => count + b[i]);
      pairs.push({ a, b, both, gain: costOf(a) + costOf(b) - costOf(both) });
    }
    left.add(a);
  };
  centers.forEach(add);
  while (pairs.length > 0) {
    const { a, b, both, gain } = pairs.reduce((best, pair) => (pair.gain > best.gain ? pair : best));
    if (gain < -BITS_FOR_CLASS) break;
    left.delete(a);
    left.delete(b);
    pairs = pairs.filter((pair) => left.has(pair.a) && left.has(pair.b));
    add(both);
  }
  return [...left];
}

/** Returns the class of each histogram. */
export function cluster(histograms: number[][]): number[] {
  const seeds = histograms.toSorted((a, b) => totalOf(b) - totalOf(a)).slice(0, SEEDS);
  return classify(histograms, merge(sumsOf(histograms, classify(histograms, seeds))));
}
