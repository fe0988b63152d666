// The scene is paused and stepped by hand, and its momentum tells what the controls have done.
import { describe, expect, test } from 'vitest';
import { exportCsv, page, picture, rewind, step, time, usePhone } from './user.ts';

/** The camera of the staggering ragdoll stands at (2.6, 2, 4), and looks at the origin. */
const AHEAD = [-2.6, -4].map((part) => part / Math.hypot(2.6, 4));
const RIGHT = [-AHEAD[1], AHEAD[0]];

/** The world's momentum along a level direction, after these steps. */
async function momentumAfter(steps, [x, z]) {
  await step(steps);
  const { columns } = await exportCsv();
  return x * columns['Momentum: x (kg·m/s)'].at(-1) + z * columns['Momentum: z (kg·m/s)'].at(-1);
}

/** 70 kg at 1.3 m/s. The swing of its limbs adds and takes a little. */
async function expectWalking(direction) {
  expect(Math.abs((await momentumAfter(50, direction)) - 91)).toBeLessThan(20);
}

async function expectStanding(direction) {
  expect(Math.abs(await momentumAfter(70, direction))).toBeLessThan(5);
}

const STEADY = 'stagger?strength=1&ball=10';

describe('with a keyboard', () => {
  const open = usePhone();

  test('keys walk relative to the camera and throw, and the page keeps its own', async () => {
    await open(STEADY);
    await rewind();
    expect(await page.innerText('#controls')).toMatch(/WASD or arrows walk\s+Space shove\s+F throw/);
    expect([await page.isVisible('#stick'), await page.isVisible('#buttons')]).toEqual([false, false]);

    await page.keyboard.down('d');
    await expectWalking(RIGHT);
    await page.keyboard.up('d');
    await expectStanding(RIGHT);

    // The arrows would move the camera of any other scene.
    await page.focus('#stage');
    await page.keyboard.down('ArrowUp');
    await expectWalking(AHEAD);
    await page.evaluate(() => dispatchEvent(new Event('blur')));
    await expectStanding(AHEAD);
    await page.keyboard.up('ArrowUp');

    // A press between two steps counts, and only once: 10 kg at 12 m/s.
    await page.keyboard.press('f');
    expect(Math.abs((await momentumAfter(3, AHEAD)) - 120)).toBeLessThan(5);

    await page.keyboard.press('Space');
    await picture();
    expect(await page.textContent('#pause')).toBe('Play');
    await page.keyboard.press('p');
    await expect.poll(() => page.textContent('#pause')).toBe('Pause');

    await page.selectOption('#menu', 'recoil');
    await expect.poll(() => page.isVisible('#controls')).toBe(false);
    await page.focus('#stage');
    await page.keyboard.press('Space');
    await expect.poll(() => page.textContent('#pause')).toBe('Play');
  });

  test('a field keeps what is typed, a live slider does not start over, and a click leaves Space to the game', async () => {
    await open(STEADY);
    await rewind();
    await page.focus('[name=shove]');
    await page.keyboard.down('w');
    await page.keyboard.press('f');
    await expectStanding(AHEAD);
    await page.keyboard.up('w');

    await page.getByRole('slider', { name: 'shove' }).press('ArrowRight');
    expect(page.url()).toContain('shove=210');
    await expect.poll(time).toBeCloseTo(70 / 60, 2);

    await page.click('#step');
    await page.keyboard.press('Space');
    await expect.poll(time).toBeCloseTo(71 / 60, 2);
    // The pull on the root takes most of the shove back within the step.
    expect(await momentumAfter(1, RIGHT)).toBeGreaterThan(10);
  });
});

describe('on a touch screen', () => {
  const open = usePhone({ hasTouch: true });

  test('one thumb walks while the other throws', async () => {
    await open(STEADY);
    await rewind();
    expect(await page.isVisible('#controls')).toBe(false);
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
    const middleOf = async (selector, id) => {
      const { x, y, width, height } = await page.locator(selector).boundingBox();
      return { x: x + width / 2, y: y + height / 2, id };
    };
    const [stick, button] = [await middleOf('#stick', 0), await middleOf('#buttons >> text=throw', 1)];
    const pushed = { ...stick, x: stick.x + 70 };

    await touch('touchStart', stick);
    await touch('touchMove', pushed);
    await picture();
    await expectWalking(RIGHT);
    await touch('touchStart', pushed, button);
    await picture();
    expect(Math.abs((await momentumAfter(3, AHEAD)) - 120)).toBeLessThan(20);
    expect(await momentumAfter(1, RIGHT)).toBeGreaterThan(70);

    await touch('touchEnd');
    await rewind();
    await expectStanding(RIGHT);
  });
});
