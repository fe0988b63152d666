// What a user does and sees in the playground. Time passes by the Step button where it matters, so that the speed of
// the machine does not.
import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { usePlayground } from './serve.ts';

export let page: Page;

/** A phone's screen, with few pixels, since WebGL is drawn in software. */
export const usePhone = (screen = {}) =>
  usePlayground({ width: 400, height: 540, deviceScaleFactor: 0.5, ...screen }, (fresh) => {
    page = fresh;
  });

export const message = () => page.textContent('#message');
export const time = async () => Number.parseFloat(await page.textContent('#time'));
/** It leaves the mouse where it is, and its button down. */
export const press = (id) => page.dispatchEvent(id, 'click');

export function step(count) {
  return page.evaluate((count) => {
    for (let i = 0; i < count; i++) document.getElementById('step').click();
  }, count);
}

/** Pauses, and goes back to the start. */
export async function rewind() {
  await step(1);
  await press('#reset');
  await expect.poll(time).toBe(0);
}

/** WebGL's canvas is only readable in the frame that drew it. */
export function picture(id) {
  return page.evaluate(async (id) => {
    await new Promise(requestAnimationFrame);
    return document.querySelector(id ?? (document.body.matches('.planar') ? '#sheet' : '#stage')).toDataURL();
  }, id);
}

export async function expectMovement(what) {
  await picture();
  const before = await picture();
  await expect.poll(async () => (await picture()) !== before, { message: `${what} should move` }).toBe(true);
}

/** The spot nearest to the middle of those where the cursor offers to take hold, or with `isAiming` to use a tool. */
export function findGrip(spacing = 8, isAiming = false) {
  return page.evaluate(
    async ([spacing, isAiming]) => {
      scrollTo(0, 0);
      await new Promise(requestAnimationFrame);
      const canvas = document.querySelector(document.body.matches('.planar') ? '#sheet' : '#stage');
      const { left, top, right, bottom } = canvas.getBoundingClientRect();
      const spots = [];
      for (let y = top; y < bottom; y += spacing) {
        for (let x = left; x < right; x += spacing) {
          canvas.dispatchEvent(new PointerEvent('pointermove', { clientX: x, clientY: y }));
          if (canvas.matches('.aiming') || (!isAiming && canvas.style.cursor === 'grab')) spots.push({ x, y });
        }
      }
      const [x, y] = ['x', 'y'].map((axis) => spots.reduce((sum, spot) => sum + spot[axis], 0) / spots.length);
      const distance = (spot) => Math.hypot(spot.x - x, spot.y - y);
      return spots.sort((a, b) => distance(a) - distance(b))[0] ?? null;
    },
    [spacing, isAiming],
  );
}

/** It leaves the button down. */
export async function drag({ x, y }, right, down) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + right, y + down);
}

export function drop(name, contents) {
  return page.evaluate(
    ([name, base64]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
      document
        .querySelector('main')
        .dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, Buffer.from(contents).toString('base64')],
  );
}

/** The file's name, and its columns by their headers. */
export async function exportCsv() {
  const [download] = await Promise.all([page.waitForEvent('download'), press('#export')]);
  const [header, ...rows] = readFileSync(await download.path(), 'utf8')
    .trim()
    .split('\r\n');
  const columns = JSON.parse(`[${header}]`).map((name, i) => [name, rows.map((row) => Number(row.split(',')[i]))]);
  return { name: download.suggestedFilename(), columns: Object.fromEntries(columns) };
}
