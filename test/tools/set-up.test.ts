import { World } from 'hookean';
import { describe, expect, test } from 'vitest';
import { campaign } from '../support/campaign.ts';
import { LIMITED } from '../support/tags.ts';
import { tally } from '../support/tally.ts';

test('the watch on the energy limiter sees every step, though an earlier file may have loaded the engine', () => {
  new World().advance(3 / 60);
  expect(tally.steps).toBe(3);
});

describe('a campaign', () => {
  campaign(
    [
      [1, 1],
      [2, 4],
      [3, 9],
    ],
    2,
  )('squares %i', LIMITED, (side, area) => expect(side * side).toBe(area));

  test('has a test for each case, and keeps a sample of them out of the long ones', ({ task }) => {
    expect(task.suite.tasks.slice(0, 3).map(({ name, tags }) => [name, tags])).toEqual([
      ['squares 1', ['limiter']],
      ['squares 2', ['limiter', 'long']],
      ['squares 3', ['limiter']],
    ]);
  });
});
