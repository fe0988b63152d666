import { highest, lowest } from '../../test/support/motion.ts';
import type { Unit } from './format.ts';

export interface Bound {
  readonly limit: number;
  readonly unit: Unit;
  /** Whether more is better. */
  readonly isFloor?: boolean;
}

/** One row of the page. `measure` gives a value for each bound, in each variant of the case. */
export interface Law {
  readonly name: string;
  readonly bounds: readonly Bound[];
  /** Whether it reads the folder that HOOKEAN_MESHES names. */
  readonly needsMeshes?: boolean;
  measure(): number[][] | Promise<number[][]>;
}

export function atMost(limit: number, unit: Unit): Bound {
  return { limit, unit };
}

export function atLeast(limit: number, unit: Unit): Bound {
  return { limit, unit, isFloor: true };
}

/** The error as a share of the expected value. */
export function off(measured: number, expected: number): number {
  return Math.abs(measured / expected - 1);
}

/** The most by which any value differs from the first, as a share of `scale`. */
export function swing(values: readonly number[], scale: number): number {
  return highest(values.map((value) => Math.abs(value - values[0]))) / Math.abs(scale);
}

/** The cells of its row, with the worst of the variants. NaN counts as a miss. */
export async function judge({ name, bounds, measure }: Law): Promise<{ cells: string[]; isMet: boolean }> {
  const variants = await measure();
  const worst = bounds.map(({ isFloor }, i) => (isFloor ? lowest : highest)(variants.map((values) => values[i])));
  const met = bounds.map(({ limit, isFloor }, i) => (isFloor ? worst[i] >= limit : worst[i] <= limit));
  const limits = bounds.map(({ limit, unit, isFloor }) => `${isFloor ? 'at least ' : ''}${unit(limit)}`);
  const figures = bounds.map(({ unit }, i) => (met[i] ? unit(worst[i]) : `**${unit(worst[i])}, a miss**`));
  return { cells: [name, limits.join('; '), figures.join('; ')], isMet: met.every(Boolean) };
}
