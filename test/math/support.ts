import fc from 'fast-check';
import { expect } from 'vitest';
import { expectRefusal } from '../support/state.ts';

export const SEEDED = { seed: 1678, numRuns: 300 };

/** From -10 to 10 in small steps. `fc.double` would spend nearly all its draws beside zero. */
export const ordinary = fc.integer({ min: -100_000, max: 100_000 }).map((n) => n / 10_000);

/** Any finite double, with the ends of the range well represented. */
export const extreme = fc.oneof(
  fc.double({ noNaN: true, noDefaultInfinity: true }),
  fc.constantFrom(0, 1, Number.MAX_VALUE, -Number.MAX_VALUE, Number.MIN_VALUE, -Number.MIN_VALUE, 1e200, -1e-200),
);

export function expectNear(actual: Iterable<number>, expected: Iterable<number>, tolerance: number = 1e-12): void {
  const [got, wanted] = [[...actual], [...expected]];
  expect(got).toHaveLength(wanted.length);
  for (const [i, value] of got.entries()) expect(Math.abs(value - wanted[i])).toBeLessThanOrEqual(tolerance);
}

export function expectInvalid(call: () => unknown, message: string): void {
  expectRefusal(call, 'invalid-argument', message);
}

/** The result holds no NaN, unless it is refused for being too large for a double. */
export function expectNoNaN(call: () => number | Iterable<number>): void {
  let result: number | Iterable<number>;
  try {
    result = call();
  } catch (error) {
    expect(String(error)).toMatch(/^HookeanError: .* is -?Infinity/);
    return;
  }
  expect(typeof result === 'number' ? [result] : [...result]).not.toContain(Number.NaN);
}
