import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import react from '@vitejs/plugin-react';
import { createServer } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../browser/chromium.ts';
import { project, ROOT, run } from './project.ts';

const PEERS = ['three', 'react', 'react-dom', '@react-three/fiber'];

test('a server renders a Canvas with physics in it, with no DOM and no WebAssembly', () => {
  const main = `delete globalThis.WebAssembly;
    const { createElement: h } = await import('react');
    const { renderToString } = await import('react-dom/server');
    const { Canvas } = await import('@react-three/fiber');
    const { Body, Physics } = await import('hookean/react');
    console.log(renderToString(h(Canvas, null, h(Physics, null, h(Body)))));`;
  expect(run(project({ 'main.js': main }, PEERS), 'node', 'main.js')).toContain('<canvas');
  expect(readFileSync(join(ROOT, 'dist/react.js'), 'utf8')).toMatch(/^['"]use client['"]/);
});

test('refs, options and events have their types', () => {
  const source = `import { type World, wind } from 'hookean';
    import { Body, Cloth, Force, Physics, useJoint } from 'hookean/react';
    import { useRef } from 'react';
    export function Scene() {
      const [crate, flag, world] = [useRef<Body>(null), useRef<Cloth>(null), useRef<World>(null)];
      useJoint({ type: 'hinge', b: crate, axis: [0, 1, 0] }).current?.angle.toFixed();
      return <Physics ref={world} onBreak={({ joint }) => joint?.id}>
        <Force law={wind()} on={[flag, crate]} ref={(force) => void force?.turbulence.toFixed()} />
        <Body ref={crate} rotation={[0, 1, 0]} onImpact={({ other, speed }) => other.kind === 'body' && other.mass * speed} />
        {/* @ts-expect-error The ref is a body's. */}
        <Cloth ref={crate} />
        {/* @ts-expect-error There is no such fabric. */}
        <Cloth ref={flag} material="steel" />
        {/* @ts-expect-error A body does not tear. */}
        <Body onTear={() => {}} />
      </Physics>;
    }`;
  const root = project({ 'main.tsx': source }, [...PEERS, '@types/three', '@types/react']);
  const flags = '--noEmit --strict --skipLibCheck --jsx react-jsx --module nodenext --target es2022'.split(' ');
  expect(run(root, join(ROOT, 'node_modules/.bin/tsc'), ...flags, 'main.tsx')).toBe('');
});

test('a hot reload keeps the world, its bodies and its joint, and applies the edit', async () => {
  const scene = (mass, size) => `import { Body, Physics, useJoint } from 'hookean/react';
    import { useRef } from 'react';
    function Pendulum() {
      const bob = useRef(null);
      useJoint({ type: 'ball', b: bob, anchor: [0, 0, 0] });
      return <Body ref={bob} position={[1, 0, 0]} mass={${mass}}><mesh><boxGeometry args={[${size}, 1, 1]} /></mesh></Body>;
    }
    export function Scene() {
      return <Physics ref={(world) => { window.world = world; }}><Pendulum /></Physics>;
    }`;
  const root = project(
    {
      'index.html':
        '<!doctype html><link rel="icon" href="data:,"><div id="root"></div><script type="module" src="/main.jsx"></script>',
      'scene.jsx': scene(2, 1),
      'main.jsx': `import { Canvas } from '@react-three/fiber';
        import { StrictMode } from 'react';
        import { createRoot } from 'react-dom/client';
        import { Scene } from './scene.jsx';
        createRoot(document.getElementById('root')).render(<StrictMode><Canvas><Scene /></Canvas></StrictMode>);`,
    },
    PEERS,
  );
  const server = await createServer({
    root,
    configFile: false,
    logLevel: 'error',
    plugins: [react()],
    server: { host: '127.0.0.1', port: 0 },
  });
  const browser = await launchChromium();
  onTestFinished(async () => {
    await browser.close();
    await server.close();
  });
  const page = await browser.newPage();
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  await page.goto((await server.listen()).resolvedUrls.local[0]);
  await page.waitForFunction(() => window.world?.time > 0.2);
  await page.evaluate(() => {
    window.before = [world, ...world.bodies, ...world.joints];
  });

  writeFileSync(join(root, 'scene.jsx'), scene(5, 0.5));
  await page.waitForFunction(() => window.world?.bodies[0].mass === 5);
  const after = await page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    return [[world, ...world.bodies, ...world.joints].map((thing, i) => thing === before[i]), world.bodies[0].volume];
  });
  expect([after, problems]).toEqual([[[true, true, true], expect.closeTo(0.5, 5)], []]);
});
