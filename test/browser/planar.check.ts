import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { usePlayground } from './serve.ts';

let page: Page;
const keep = (opened) => {
  page = opened;
};

/** Red, green and blue at a point of the window, on the canvas that is there. */
function colorAt(x, y) {
  return page.evaluate(
    ([x, y]) => {
      const canvas = document.elementsFromPoint(x, y).find(({ tagName }) => tagName === 'CANVAS');
      const { left, top } = canvas.getBoundingClientRect();
      return [
        ...canvas
          .getContext('2d')
          .getImageData(x - left, y - top, 1, 1)
          .data.slice(0, 3),
      ];
    },
    [x, y],
  );
}

describe('the p5 sketch', () => {
  const open = usePlayground({ width: 700, height: 520 }, keep, 'examples/p5');
  /** The page's margin. */
  const MARGIN = 8;
  const isBlank = async (x, y) => (await colorAt(x + MARGIN, y + MARGIN)).every((part) => part === 250);

  test('drops its things to the floor at the bottom, and a ball where it is clicked', async () => {
    // p5 looks for translations of its messages beside the page, and failing that on the web.
    await page.route('**/*.json', (route) => route.fulfill({ json: {} }));
    await open('');
    await page.waitForSelector('canvas');
    await expect.poll(() => colorAt(300 + MARGIN, 425 + MARGIN)).toEqual([230, 60, 120]);
    // Two boxes of 100 px stand on the floor at y = 440.
    await expect.poll(() => isBlank(120, 235)).toBe(true);
    expect([await isBlank(120, 245), await isBlank(20, 435), await isBlank(20, 445)]).toEqual([false, true, false]);
    await page.mouse.click(30 + MARGIN, 100 + MARGIN);
    await expect.poll(() => isBlank(30, 425)).toBe(false);
  });
});

describe('the playground', () => {
  const open = usePlayground({ width: 1004, height: 600 }, keep);
  /** The point of the window at which a view shows a point of the world. The list of scenes is 204 px wide. */
  const place = ([x, y], center, scale) => [604 + (x - center[0]) * scale, 300 - (y - center[1]) * scale];

  test('a shot in 2D billiards breaks the rack', async () => {
    await open('billiards-2d');
    const [cue, apex] = [-0.635, 0.635].map((x) => place([x, 0], [0, 0.04], 250));
    const isIvory = async (point) => (await colorAt(...point))[0] > 200;
    await expect.poll(() => isIvory(cue)).toBe(true);
    await page.mouse.move(...cue);
    await page.mouse.down();
    await page.mouse.move(cue[0] - 140, cue[1] + 1);
    await expect.poll(() => page.textContent('#message')).toMatch(/^[\d.]+ m\/s$/);
    await page.mouse.up();
    await expect.poll(async () => (await isIvory(cue)) || (await isIvory(apex))).toBe(false);
  });

  test('a blob can be lifted out of the bowl', async () => {
    await open('blobs-2d');
    await expect.poll(async () => Number.parseFloat(await page.textContent('#time'))).toBeGreaterThan(2);
    const [start, goal] = [
      [0, 0.3],
      [2.9, 3.6],
    ].map((point) => place(point, [0, 2.1], 600 / 5.6));
    const backdrop = await colorAt(goal[0], goal[1] + 25);
    for (let x = start[0]; !(await page.$('#sheet.aiming')); x += 5) await page.mouse.move(x, start[1]);
    await page.mouse.down();
    await page.mouse.move(start[0], goal[1] - 40);
    await expect.poll(() => colorAt(start[0] + 12, goal[1])).not.toEqual(backdrop);
    await page.mouse.up();
    expect(await page.textContent('#message')).toBe('');
  });
});
