// Each game is paused and stepped by hand, and its score tells what the controls have done.
import { describe, expect, test } from 'vitest';
import { page, rewind, step, usePhone } from './user.ts';

/** The scene; what is held for how many steps, as keys, and as a push of the stick and a button; and the score then. */
const PLAYS = [
  // Up the gentle ramp.
  [
    'course',
    [
      [22, ['a'], [-1, 0]],
      [160, ['w'], [0, 1]],
    ],
    '1 of 11 coins',
  ],
  ['rally', [[170, ['w'], [0, 1]]], '1 of 13 coins'],
  // Up through the first ledge.
  [
    'platformer',
    [
      [20, ['d'], [1, 0]],
      [40, ['Space'], [0, 0], 'jump'],
    ],
    '1 of 14 coins',
  ],
];

const expectScore = (score) => expect.poll(() => page.textContent('#status')).toContain(score);

describe('with a keyboard', () => {
  const open = usePhone();

  test.each(PLAYS)('%s is played, and starts over', async (name, moves, score) => {
    await open(name);
    await rewind();
    for (const [steps, keys] of moves) {
      for (const key of keys) await page.keyboard.down(key);
      await step(steps);
      for (const key of keys) await page.keyboard.up(key);
    }
    await expectScore(score);
    await rewind();
    await expectScore('0 of');
  });
});

describe('on a touch screen', () => {
  const open = usePhone({ hasTouch: true });

  test.each(PLAYS)('%s is played', async (name, moves, score) => {
    await open(name);
    await rewind();
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
    for (const [steps, , [right, up], button] of moves) {
      const { x, y, width, height } = await page
        .locator(button ? `#buttons >> text=${button}` : '#stick')
        .boundingBox();
      await touch('touchStart', { x: x + width / 2, y: y + height / 2 });
      await touch('touchMove', { x: x + width / 2 + 60 * right, y: y + height / 2 - 60 * up });
      await page.evaluate(() => new Promise(requestAnimationFrame));
      await step(steps);
      await touch('touchEnd');
    }
    await expectScore(score);
  });
});
