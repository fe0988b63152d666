// Playwright cannot drive Debian's Firefox, so the page reports to its own server.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, type PreviewServer, preview } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ALIASES } from '../../tools/aliases.ts';
import { ISOLATING_HEADERS } from '../../tools/isolation.ts';
import { launchChromium } from './chromium.ts';

const GOLDEN = JSON.parse(readFileSync(new URL('../world/hashes.json', import.meta.url), 'utf8'));
const folder = mkdtempSync(join(tmpdir(), 'hookean-hashes-'));
let server: PreviewServer;

beforeAll(async () => {
  const root = fileURLToPath(new URL('hashes', import.meta.url));
  const config = { root, resolve: { alias: ALIASES }, logLevel: 'error', build: { outDir: join(folder, 'page') } };
  await build(config);
  server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0, headers: ISOLATING_HEADERS } });
});

afterAll(async () => {
  await server?.close();
  rmSync(folder, { recursive: true, maxRetries: 10 });
});

function nextOutcome() {
  return new Promise((resolve) =>
    server.httpServer.prependListener('request', ({ url }) => {
      if (url.startsWith('/outcome?')) resolve(JSON.parse(decodeURIComponent(url.slice('/outcome?'.length))));
    }),
  );
}

test('Chromium gives the golden hashes, on one thread and on more', async ({ onTestFinished }) => {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const outcome = nextOutcome();
  await (await browser.newPage()).goto(server.resolvedUrls.local[0], { waitUntil: 'commit' });
  expect(await outcome).toEqual([GOLDEN, GOLDEN, GOLDEN]);
});

test('Firefox gives the golden hashes, on one thread and on more', async ({ onTestFinished }) => {
  // A new profile would call home.
  writeFileSync(join(folder, 'user.js'), 'user_pref("network.dns.forceResolve", "127.0.0.1");\n');
  const outcome = nextOutcome();
  const flags = ['--headless', '--no-remote', '--profile', folder, server.resolvedUrls.local[0]];
  const firefox = spawn(process.env.FIREFOX ?? 'firefox-esr', flags, {
    stdio: 'ignore',
    env: { ...process.env, HOME: folder },
  });
  const exit = once(firefox, 'exit');
  onTestFinished(() => {
    firefox.kill();
    return exit;
  });
  expect(await Promise.race([outcome, exit.then(([code]) => `Firefox exited with ${code}`)])).toEqual([
    GOLDEN,
    GOLDEN,
    GOLDEN,
  ]);
});
