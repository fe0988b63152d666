import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { usePlayground } from './serve.ts';

let page: Page;
const open = usePlayground({ width: 1100, height: 560 }, (fresh) => {
  page = fresh;
});

/** By label, once the next frame has shown them. */
function readings() {
  return page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    const rows = [...document.querySelectorAll('#readings div')];
    return Object.fromEntries(rows.map(({ children }) => [...children].map((cell) => cell.textContent)));
  });
}

const numbers = (text) => text.match(/-?[\d.]+/g).map(Number);

/** A spot on each handle, from left to right, found from where the cursor offers to take hold. */
function findHandles() {
  return page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    const canvas = document.querySelector('canvas');
    const found = [];
    const { left, right, bottom } = canvas.getBoundingClientRect();
    for (let x = left; x < right; x += 6) {
      for (let y = 0; y < bottom; y += 6) {
        canvas.dispatchEvent(new PointerEvent('pointermove', { clientX: x, clientY: y }));
        const isNew = found.every((spot) => Math.hypot(spot.x - x, spot.y - y) > 52);
        if (isNew && canvas.classList.contains('aiming')) found.push({ x: x + 12, y });
      }
    }
    return found;
  });
}

async function pull({ x, y }, right, down) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + right, y + down, { steps: 2 });
}

const choose = (label) => page.selectOption('#parameters select', { label });

test('a dragged vector takes its sum along, outlasts a change of operation, and is put back by Escape or Reset', async () => {
  await open('vectors');
  // The page is loaded again below.
  page.removeAllListeners('request');
  const start = await readings();
  expect(start['a + b']).toBe('(2.00, 1.50, -1.00)');
  const [, tip] = await findHandles();
  await pull(tip, 0, -60);
  const moved = await readings();
  const [a, b, sum] = [moved.a, moved.b, moved['a + b']].map(numbers);
  expect(a[1]).toBeGreaterThan(1);
  for (const axis of [0, 1, 2]) expect(sum[axis]).toBeCloseTo(a[axis] + b[axis], 1);
  await page.keyboard.press('Escape');
  await page.mouse.up();
  expect(await readings()).toEqual(start);

  await pull(tip, 0, -60);
  await page.mouse.up();
  await choose('cross product');
  expect((await readings()).a).toBe(moved.a);
  expect(page.url()).toContain(`a=${a}`);
  await page.reload();
  await expect.poll(async () => (await readings()).a).toBe(moved.a);
  await page.click('#reset');
  expect(page.url()).not.toContain('a=');
  expect((await readings())['a × b']).toBe('(-0.50, 1.50, 1.25)');
});

test('every query answers a drag, and the ray can be made to miss', async () => {
  await open('geometry');
  const names = await page.locator('#parameters option').allTextContents();
  expect(names.length).toBeGreaterThanOrEqual(7);
  for (const name of names) {
    await choose(name);
    await page.click('#reset');
    const before = await readings();
    await pull((await findHandles())[0], 0, -110);
    await page.mouse.up();
    const after = await readings();
    expect(after, name).not.toEqual(before);
    if (before.ray) expect([name, before.ray, after.ray]).toEqual([name, 'hit', 'miss']);
    expect(await page.textContent('#message')).toBe('');
  }
});

test('the light obeys Snell’s law as the lamp moves and the glass changes', async () => {
  await open('optics');
  const measure = async () => {
    const { incidence, onward } = await readings();
    const [sinIn, sinOut] = [incidence, onward].map((angle) => Math.sin((Number.parseFloat(angle) * Math.PI) / 180));
    return { sinIn, index: sinIn / sinOut };
  };
  const start = await measure();
  expect(start.index).toBeCloseTo(1.5, 1);
  await pull((await findHandles())[0], 0, -20);
  await page.mouse.up();
  const index = page.locator('#parameters [type=number]').first();
  await index.fill('2');
  await index.press('Enter');
  const end = await measure();
  expect(end.sinIn).toBeLessThan(start.sinIn - 0.1);
  expect(end.index).toBeCloseTo(2, 1);
});

test('a world shows its clock again after a diagram', async () => {
  await open('optics');
  const visible = () => Promise.all(['#readings', '#clock', '#pause'].map((id) => page.isVisible(id)));
  await expect.poll(visible).toEqual([true, false, false]);
  await page.click('nav >> text=Bouncing ball');
  await expect.poll(visible).toEqual([false, true, true]);
});

test('the figures on the page are enough to check a result by hand', async () => {
  await open('geometry?query=moving spheres&spheres.A=-2,0.1,0.3');
  const shown = await readings();
  const [a, b, u, v] = [shown.A, shown.B, shown['A’s velocity'], shown['B’s velocity']].map(numbers);
  expect(a).toEqual([-2, 0.1, 0.3]);
  const [seconds] = numbers(shown.after);
  const apart = Math.hypot(...a.map((part, axis) => part - b[axis] + seconds * (u[axis] - v[axis])));
  expect(apart).toBeCloseTo(2 * Number(shown['each radius']), 1);
});

test('a handle is 44 px across on a phone too', async () => {
  await page.setViewportSize({ width: 400, height: 700 });
  await open('geometry?query=two circles&circles.B=6,6');
  await readings();
  const widest = await page.evaluate(() => {
    const canvas = document.querySelector('canvas');
    const { top, bottom } = canvas.getBoundingClientRect();
    let most = 0;
    for (let clientY = top; clientY < bottom; clientY += 4) {
      const row = Array.from({ length: 300 }, (_, clientX) => {
        canvas.dispatchEvent(new PointerEvent('pointermove', { clientX, clientY }));
        return canvas.classList.contains('aiming');
      });
      most = Math.max(most, row.filter(Boolean).length);
    }
    return most;
  });
  expect(widest).toBeGreaterThanOrEqual(44);
});
