import type { Vec3 } from 'hookean';

/** One quantity, as the engine has it and as a formula gives it. */
export interface Comparison {
  title: string;
  unit: string;
  measure(): number;
  /** Functions of the time in s, by their labels. They give NaN where they do not apply. */
  formulas: { exact(time: number): number } & Record<string, (time: number) => number>;
}

/** What the textbook says that a scene will do. It is worked out from the start alone, and never from a later state. */
export interface Theory {
  /** As it would be written on a blackboard. */
  statement: string;
  /** m. Paths and shapes, to draw over the scene. */
  curves: Vec3[][];
  /** m. Where things should be at a time. */
  places?(time: number): Vec3[];
  comparisons: Comparison[];
}

/** The points at evenly spaced values from 0 to `end`. */
export function trace(end: number, pointAt: (value: number) => Vec3, pieces: number = 120): Vec3[] {
  return Array.from({ length: pieces + 1 }, (_, i) => pointAt((end * i) / pieces));
}

/** Where an increasing function passes zero, between two bounds. */
export function rootOf(increasing: (value: number) => number, low: number, high: number): number {
  const middle = (low + high) / 2;
  if (high - low < 1e-12) return middle;
  return increasing(middle) > 0 ? rootOf(increasing, low, middle) : rootOf(increasing, middle, high);
}
