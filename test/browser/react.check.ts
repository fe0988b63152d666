import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { usePlayground } from './serve.ts';

let page: Page;
const open = usePlayground(
  { width: 640, height: 420 },
  (opened) => {
    page = opened;
  },
  'examples/react',
);

const visitor = () => page.locator('output').textContent();
/** Below the controls. */
const picture = async () =>
  (await page.screenshot({ clip: { x: 0, y: 100, width: 640, height: 320 } })).toString('base64');
const isStill = async () => new Set([await picture(), await picture()]).size === 1;

test('in the React example, keys walk the character onto a sensor, balls drop on it, and Pause stops the picture', async () => {
  await open('');
  await expect.poll(isStill).toBe(false);
  expect(await visitor()).toContain('nothing');
  await page.keyboard.down('d');
  await expect.poll(visitor).toContain('the walker');
  await page.keyboard.up('d');
  await page.getByRole('button', { name: 'Drop balls' }).click();
  await expect.poll(visitor).toContain('a ball');

  await page.getByLabel('Pause').check();
  await expect.poll(isStill).toBe(true);
  const plain = await picture();
  await page.getByLabel('Debug').check();
  await expect.poll(async () => (await picture()) === plain).toBe(false);
  await page.getByLabel('Debug').uncheck();
  await expect.poll(async () => (await picture()) === plain).toBe(true);
});
