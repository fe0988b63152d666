// Set-up for every test file: a test fails if the energy limiter has acted in any of its worlds, unless it has said that
// it may. So each law is shown to hold by itself.
import { afterEach, beforeEach, expect, vi } from 'vitest';
import { statsOf } from '../../src/world/stats.ts';
import { tally } from './tally.ts';

vi.mock('../../src/world/step.ts', async (original) => {
  const { takeStep } = await original<typeof import('../../src/world/step.ts')>();
  return {
    takeStep(context, integrator) {
      const events = takeStep(context, integrator);
      tally.steps++;
      tally.limiterActs += statsOf(context).limiterActs;
      return events;
    },
  };
});

beforeEach(() => {
  tally.steps = tally.limiterActs = 0;
});

afterEach(({ task }) => {
  if (!task.tags?.includes('limiter')) expect(tally.limiterActs, 'acts of the energy limiter').toBe(0);
});
