import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { build, type PreviewServer, preview } from 'vite';
import { afterAll, afterEach, beforeAll, beforeEach, expect } from 'vitest';
import { launchChromium } from './chromium.ts';

/**
 * Serves the playground or another folder's page, hands each test a new page, and gives the function that opens an exhibit
 * in it. `flags` are for Chromium, and the other settings for Vite.
 */
export function usePlayground(
  { deviceScaleFactor, hasTouch = false, ...viewport },
  onPage,
  folder = 'playground',
  { flags = [], ...settings } = {},
) {
  const outDir = mkdtempSync(join(tmpdir(), 'hookean-playground-'));

  let server: PreviewServer;
  let browser: Browser;
  let page: Page;
  let problems: string[];

  beforeAll(async () => {
    const root = fileURLToPath(new URL(`../../${folder}`, import.meta.url));
    const config = { ...settings, root, logLevel: 'warn', build: { outDir, emptyOutDir: true } };
    await build(config);
    server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
    browser = await launchChromium(flags);
  });

  afterAll(async () => {
    await browser?.close();
    await server?.close();
    rmSync(outDir, { recursive: true });
  });

  beforeEach(async () => {
    problems = [];
    page = await browser.newPage({ viewport, deviceScaleFactor, hasTouch });
    onPage(page);
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  });

  afterEach(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });

  // Once the page has loaded, any request but for a worker's script counts as a problem.
  return async (hash) => {
    await page.goto(`${server.resolvedUrls.local[0]}#${hash}`);
    page.on(
      'request',
      (request) =>
        /\/assets\/\w+-worker-[\w-]+\.js$/.test(request.url()) || problems.push(`requested ${request.url()}`),
    );
  };
}
