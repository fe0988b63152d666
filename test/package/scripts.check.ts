// The built files in a page with no bundler and no import map.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { preview } from 'vite';
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../browser/chromium.ts';
import { ENTRIES, project, ROOT, run } from './project.ts';

const BINDINGS = ['./three', './react'];

let browser: Browser;
let page: Page;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser?.close());
beforeEach(async () => {
  const problems = [];
  page = await browser.newPage({ viewport: { width: 700, height: 520 } });
  page.on('pageerror', (error) => problems.push(error.message));
  return async () => {
    await page.close();
    expect(problems).toEqual([]);
  };
});

/** A concave polygon and `toBytes` each need a library that is built in. */
const USE_2D = `(({ World }) => {
  const world = new World();
  world.addBody({ shape: { type: 'polygon', points: [0, 0, 2, 0, 2, 1, 1, 1, 1, 2, 0, 2] } });
  const copy = World.fromBytes(world.toBytes());
  for (let i = 0; i < 60; i++) copy.step();
  return [copy.bodies[0].area, copy.bodies[0].position.y.toFixed(6)];
})`;

test('every entry but the bindings loads as a plain module', async () => {
  const root = project({ 'index.html': '<!doctype html>' });
  const server = await preview({
    root,
    configFile: false,
    logLevel: 'error',
    build: { outDir: '.' },
    preview: { host: '127.0.0.1', port: 0 },
  });
  onTestFinished(() => server.close());
  await page.goto(server.resolvedUrls.local[0]);
  for (const [, { default: file }] of ENTRIES.filter(([name]) => !BINDINGS.includes(name))) {
    const names = await page.evaluate(`import('/node_modules/hookean/${file}').then(Object.keys)`);
    expect(names.sort(), file).toEqual(Object.keys(await import(join(ROOT, file))).sort());
  }
  expect(await page.evaluate(`import('/node_modules/hookean/dist/2d.js').then(${USE_2D})`)).toEqual([3, '-4.900000']);
});

test('the classic scripts run side by side from a file, in a page that names no encoding', async () => {
  const tags = ['hookean', 'hookean-2d'].map(
    (name) => `<script src="node_modules/hookean/dist/${name}.min.js"></script>`,
  );
  const root = project({ 'index.html': `<!doctype html>${tags.join('')}` });
  await page.goto(pathToFileURL(join(root, 'index.html')).href);
  for (const [name, file] of [
    ['Hookean', 'index.js'],
    ['Hookean2D', '2d.js'],
  ]) {
    expect(await page.evaluate(`Object.keys(${name}).sort()`)).toEqual(
      Object.keys(await import(join(ROOT, 'dist', file))).sort(),
    );
  }
  expect(await page.evaluate(`${USE_2D}(Hookean2D)`)).toEqual([3, '-4.900000']);
  const [fallen, error] = await page.evaluate(() => {
    const world = new Hookean.World();
    const ball = world.addBody({ shape: { type: 'sphere', radius: 1 } });
    for (let i = 0; i < 60; i++) world.step();
    try {
      world.addCharacter({ maxSlope: 2 });
    } catch (error) {
      return [ball.position.y.toFixed(6), `${error}`];
    }
  });
  expect([fallen, error]).toEqual(['-4.900000', expect.stringMatching(/^HookeanError: .*π\/2/)]);
});

test('package.json can be imported, and names no dependency', () => {
  const main = `const { name, dependencies } = require('hookean/package.json'); console.log(name, dependencies);`;
  expect(run(project({ 'main.cjs': main }), 'node', 'main.cjs')).toBe('hookean undefined');
});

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

test('the p5 sketch drops its things to the floor at the bottom, and a ball where it is clicked', async () => {
  /** The page's margin. */
  const MARGIN = 8;
  const isBlank = async (x, y) => (await colorAt(x + MARGIN, y + MARGIN)).every((part) => part === 250);
  await page.goto(pathToFileURL(join(ROOT, 'examples/p5/index.html')).href);
  await page.waitForSelector('canvas');
  await expect.poll(() => colorAt(300 + MARGIN, 425 + MARGIN)).toEqual([230, 60, 120]);
  // Two boxes of 100 px stand on the floor at y = 440.
  await expect.poll(() => isBlank(120, 235)).toBe(true);
  expect([await isBlank(120, 245), await isBlank(20, 435), await isBlank(20, 445)]).toEqual([false, true, false]);
  await page.mouse.click(30 + MARGIN, 100 + MARGIN);
  await expect.poll(() => isBlank(30, 425)).toBe(false);
});
