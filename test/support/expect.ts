// Vitest's `expect`, with matchers for measurements. Each one fails on NaN, and states what it measured. When
// HOOKEAN_FIGURES names a file, every measurement is appended to it, so that margins can be read from a passing run.
import { appendFileSync } from 'node:fs';
import { Vec2, Vec3, type Vec3Like } from 'hookean';
import { expect } from 'vitest';

type Quantity = number | Vec2 | Vec3Like;

declare module 'vitest' {
  // biome-ignore lint/suspicious/noExplicitAny: it must repeat Vitest's own declaration
  interface Matchers<T = any> {
    /** Differs from `expected` by at most this share of it. */
    toBeWithin(share: number, expected: Quantity): T;
    /** Differs from `expected` by at most this amount. */
    toBeNear(distance: number, expected: Quantity): T;
    toBeAtMost(limit: number): T;
    toBeAtLeast(limit: number): T;
  }
}

function components(quantity: Quantity): number[] {
  if (typeof quantity === 'number') return [quantity];
  const isPlanar = quantity instanceof Vec2 || (Array.isArray(quantity) && quantity.length === 2);
  return (isPlanar ? Vec2 : Vec3).from(quantity).toArray();
}

function distance(a: Quantity, b: Quantity): number {
  const others = components(b);
  return Math.hypot(...components(a).map((value, axis) => value - others[axis]));
}

function show(quantity: Quantity): string {
  return components(quantity)
    .map((value) => Number(value.toPrecision(6)))
    .join(', ');
}

function verdict(test: string | undefined, pass: boolean, figure: string) {
  const file = process.env.HOOKEAN_FIGURES;
  if (file) appendFileSync(file, `${pass ? 'ok' : 'FAIL'}\t${test}\t${figure}\n`);
  return { pass, message: () => figure };
}

expect.extend({
  toBeWithin(measured: Quantity, share: number, expected: Quantity) {
    const error = distance(measured, expected) / Math.hypot(...components(expected));
    const figure = `off by ${show(100 * error)}%, allowed ${show(100 * share)}%: ${show(measured)} for ${show(expected)}`;
    return verdict(this.currentTestName, error <= share, figure);
  },
  toBeNear(measured: Quantity, allowed: number, expected: Quantity) {
    const error = distance(measured, expected);
    const figure = `off by ${show(error)}, allowed ${show(allowed)}: ${show(measured)} for ${show(expected)}`;
    return verdict(this.currentTestName, error <= allowed, figure);
  },
  toBeAtMost(measured: number, limit: number) {
    return verdict(this.currentTestName, measured <= limit, `measured ${show(measured)}, at most ${show(limit)}`);
  },
  toBeAtLeast(measured: number, limit: number) {
    return verdict(this.currentTestName, measured >= limit, `measured ${show(measured)}, at least ${show(limit)}`);
  },
});

export { expect };
