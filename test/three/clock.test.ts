import { afterEach, test, vi } from 'vitest';
import { expect } from '../support/expect.ts';
import { STEP, setUp } from './support.ts';

afterEach(() => vi.restoreAllMocks());

/** Runs a page at up to `rate` frames a second, on a machine on which a step costs `cost` ms. */
function runPage(rate, cost) {
  const { world, binding } = setUp();
  let now = 5000;
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  binding.beforeStep(() => {
    now += cost;
  });
  const frames = Array.from({ length: 200 }, () => {
    const start = now;
    const steps = binding.advance();
    now = Math.max(now, start + 1000 / rate);
    return { start, steps };
  });
  return { world, elapsed: (frames.at(-1).start - 5000) / 1000, late: frames.slice(20) };
}

test.each([
  [144, 1],
  [60, 12],
  [20, 4],
])('at %d frames a second and %d ms a step, it keeps real time', (rate, cost) => {
  const { world, elapsed } = runPage(rate, cost);
  expect(world.time + world.alpha * STEP).toBeNear(1e-6, elapsed);
});

test('where a step costs more than it covers, each frame takes one and not fifteen', () => {
  expect(new Set(runPage(60, 100).late.map(({ steps }) => steps))).toEqual(new Set([1]));
});
