// The packed package's threads in Node, and from a stock Vite build in a page and in a worker.
import { build, preview } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { ISOLATING_HEADERS } from '../../tools/isolation.ts';
import { launchChromium } from '../browser/chromium.ts';
import { project, run } from './project.ts';

/** Gives whether a heap comes out the same on threads, or the error. */
const COMPARE = `
  import { World } from 'hookean';
  import { startThreads } from 'hookean/threads';
  function hashOn(threads) {
    const world = new World({ threads });
    world.addBody({ type: 'static', shape: { type: 'plane' } });
    for (let i = 0; i < 400; i++)
      world.addBody({ shape: { type: 'box', size: [0.9, 0.9, 0.9] }, position: [i % 10, 0.5 + i / 90, Math.floor(i / 10) % 10] });
    for (let i = 0; i < 60; i++) world.step();
    return world.hash();
  }
  export const compare = () =>
    startThreads({ count: 2 }).then((threads) => 'same: ' + (hashOn(threads) === hashOn()), (error) => error.code + ' ' + error.message);`;

test('in Node they give the same bits, and the program ends without stopping them', () => {
  const folder = project({ 'compare.js': COMPARE });
  const main = `import { compare } from './compare.js'; console.log(await compare());`;
  expect(run(folder, process.execPath, '--input-type=module', '--eval', main)).toBe('same: true');
});

test('a stock Vite build has them in a page and in a worker, and names the headers where those are missing', async () => {
  const root = project({
    'index.html': '<!doctype html><body><script type="module" src="/main.js"></script></body>',
    'compare.js': COMPARE,
    'worker.js': `import { compare } from './compare.js'; compare().then(postMessage);`,
    'main.js': `
      import { compare } from './compare.js';
      const inPage = await compare();
      const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
      worker.onmessage = ({ data }) => (window.outcomes = [inPage, data]);`,
  });
  const config = { root, configFile: false, logLevel: 'error' } as const;
  await build(config);
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const outcomesWith = async (headers) => {
    const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0, headers } });
    const page = await browser.newPage();
    try {
      await page.goto(server.resolvedUrls.local[0]);
      return await (await page.waitForFunction('window.outcomes')).jsonValue();
    } finally {
      await page.close();
      await server.close();
    }
  };
  expect(await outcomesWith(ISOLATING_HEADERS)).toEqual(['same: true', 'same: true']);
  const refusal = expect.stringMatching(/^unsupported .*Cross-Origin-Opener-Policy.*Cross-Origin-Embedder-Policy/);
  expect(await outcomesWith({})).toEqual([refusal, refusal]);
});
