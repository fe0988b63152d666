// The packed package where people use it: through a bundler, in a worker, on a server and under a strict policy.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { build, createServer, preview } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../browser/chromium.ts';
import { ENTRIES, project, ROOT, run } from './project.ts';

/** Gives how far a particle falls in a second, or the error. */
const DROP = `
  import { HookeanError, World } from 'hookean';
  export function drop() {
    try {
      const world = new World();
      const ball = world.addParticle();
      for (let i = 0; i < 60; i++) world.step();
      return ball.position.y.toFixed(6);
    } catch (error) {
      return [error instanceof HookeanError, error.code, error.message].join(' ');
    }
  }`;
const FALLEN = (-9.8 / 2).toFixed(6);
const DIRECT = `import { drop } from './drop.js'; document.body.textContent = drop();`;
const WITH_THREE = `
  import { World } from 'hookean';
  import { Binding } from 'hookean/three';
  import { Mesh, PlaneGeometry } from 'three';
  const binding = new Binding(new World());
  const mesh = new Mesh(new PlaneGeometry(1, 1, 4, 4));
  binding.addCloth(mesh);
  // The picture is one step behind.
  for (let i = 0; i <= 60; i++) binding.advance(1 / 60);
  const fallen = mesh.geometry.boundingSphere.center.y.toFixed(3);`;

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser?.close());

function site(files, { policy = '', others = [] } = {}) {
  const meta = policy && `<meta http-equiv="Content-Security-Policy" content="${policy}">`;
  const html = `<!doctype html><head>${meta}</head><body><script type="module" src="/main.js"></script></body>`;
  return project({ 'index.html': html, 'drop.js': DROP, ...files }, others);
}

async function textAt(server) {
  const page = await browser.newPage();
  onTestFinished(async () => {
    await page.close();
    await server.close();
  });
  const failure = new Promise((_, reject) => page.on('pageerror', reject));
  const text = page
    .goto(server.resolvedUrls.local[0])
    .then(() => page.waitForFunction(() => document.body.textContent.trim()));
  return (await Promise.race([text, failure])).jsonValue();
}

const LOCAL = { host: '127.0.0.1', port: 0 };

/** With no configuration, but for where to listen. */
async function built(root) {
  await build({ root, configFile: false, logLevel: 'error' });
  return textAt(await preview({ root, configFile: false, logLevel: 'error', preview: LOCAL }));
}

test('a stock Vite build runs, with no three.js installed', async () => {
  expect(await built(site({ 'main.js': DIRECT }))).toBe(FALLEN);
});

test('hookean/three runs in a stock Vite build, and under its development server', async () => {
  const root = site({ 'main.js': `${WITH_THREE} document.body.textContent = fallen;` }, { others: ['three'] });
  expect(await built(root)).toBe('-4.900');
  const server = await createServer({ root, configFile: false, logLevel: 'error', server: LOCAL });
  expect(await textAt(await server.listen())).toBe('-4.900');
});

test('it runs in a worker', async () => {
  const root = site({
    'worker.js': `import { drop } from './drop.js'; postMessage(drop());`,
    'main.js': `const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
      worker.onmessage = ({ data }) => { document.body.textContent = data; };`,
  });
  expect(await built(root)).toBe(FALLEN);
});

test('a policy that forbids WebAssembly gets an error that names the remedy, and the remedy works', async () => {
  const under = (policy) => built(site({ 'main.js': DIRECT }, { policy }));
  expect(await under("default-src 'self'")).toMatch(/^true unsupported .*'wasm-unsafe-eval'/);
  expect(await under("default-src 'self'; script-src 'self' 'wasm-unsafe-eval'")).toBe(FALLEN);
});

test('a server can import every entry with no DOM and no WebAssembly', () => {
  const names = ENTRIES.map(([name]) => name);
  const main = `delete globalThis.WebAssembly;
    for (const name of ${JSON.stringify(names)}) {
      console.log('HookeanError' in await import('hookean') && Object.keys(await import('hookean' + name.slice(1))).length > 0);
    }`;
  expect(
    run(project({ 'main.js': main }, ['three', 'react', '@react-three/fiber']), 'node', 'main.js').split('\n'),
  ).toEqual(names.map(() => 'true'));
});

test('importing it and making a hull neither logs nor looks at localStorage, even when DEBUG is set', () => {
  const main = `process.env.DEBUG = '*';
    const touched = [];
    Object.defineProperty(globalThis, 'localStorage', { get: () => void touched.push('localStorage') });
    const write = process.stdout.write.bind(process.stdout);
    process.stdout.write = process.stderr.write = (text) => touched.push(text);
    const { World } = await import('hookean');
    const { volume } = new World().addBody({ shape: { type: 'hull', points: [0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3] } });
    write(JSON.stringify([volume.toFixed(6), touched]));`;
  expect(JSON.parse(run(project({ 'main.js': main }), 'node', 'main.js'))).toEqual(['1.000000', []]);
});

test('a server-side Vite build runs the binding, and its types are whole', async () => {
  const main = `${WITH_THREE} console.log(fallen);`;
  const typed = `${main.replace('boundingSphere', 'boundingSphere?')}
    // @ts-expect-error There is no such side.
    binding.addCloth(mesh, { pins: 'up' });`;
  const root = project({ 'main.js': main, 'typed.ts': typed }, ['three', '@types/three']);
  await build({ root, configFile: false, logLevel: 'error', build: { ssr: 'main.js' }, ssr: { noExternal: true } });
  expect(run(root, 'node', 'dist/main.js')).toBe('-4.900');
  const strictly = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2022'];
  expect(run(root, join(ROOT, 'node_modules/.bin/tsc'), ...strictly, 'typed.ts')).toBe('');
});

test('only the bindings’ own files name three.js or React, and no other file loads them', () => {
  const files = readdirSync(join(ROOT, 'dist'));
  const naming = (pattern) => files.filter((file) => pattern.test(readFileSync(join(ROOT, 'dist', file), 'utf8')));
  expect(naming(/from ["']three["'/]/)).toEqual(['binding.d.ts', 'binding.js', 'react.d.ts', 'react.js']);
  expect(naming(/from ["'](react|@react-three)["'/]/)).toEqual(['react.d.ts', 'react.js']);
  expect(naming(/from ["']\.\/(binding|three|react)\./)).toEqual(['react.d.ts', 'react.js', 'three.d.ts', 'three.js']);
});
