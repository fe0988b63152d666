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
