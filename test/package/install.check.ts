import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT, run } from './project.ts';

const example = /```js\n(.*?)```/s.exec(readFileSync(join(ROOT, 'README.md'), 'utf8'))?.[1] ?? '';

function tarball(folder) {
  const [{ filename }] = JSON.parse(
    run(ROOT, 'npm', 'pack', '--silent', '--json', '--ignore-scripts', '--pack-destination', folder),
  );
  return join(folder, filename);
}

/** This installs the last commit, and builds the kernel from its source. */
const gitUrl = () => `git+${pathToFileURL(ROOT)}#${run(ROOT, 'git', 'rev-parse', 'HEAD')}`;

/** As docs/install.md has them. Neither package manager has any other setting. */
const INSTALLS = [
  ['npm@12', 'a tarball', (folder) => ['install', tarball(folder)]],
  ['pnpm@10', 'a tarball', (folder) => ['add', tarball(folder)]],
  ['npm@12', 'git', () => ['install', '--allow-git=root', gitUrl()]],
  ['pnpm@10', 'git', () => ['add', `--allow-build=hookean@${gitUrl()}`, gitUrl()]],
];

test.each(INSTALLS)('installed by %s from %s in an empty folder, the README’s example runs', (manager, _, args) => {
  const folder = mkdtempSync(join(tmpdir(), 'hookean-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  run(folder, 'npx', '--yes', manager, ...args(folder));
  // The peers are optional, so none comes unasked.
  expect(readdirSync(join(folder, 'node_modules')).filter((name) => !name.startsWith('.'))).toEqual(['hookean']);

  writeFileSync(join(folder, 'example.js'), example);
  const [height, resting, reach] = run(folder, 'node', 'example.js').split('\n').map(Number);
  expect(height).toBeCloseTo(10 * 2 - (9.8 * 2 ** 2) / 2, 6);
  expect(resting).toBeCloseTo(-0.5, 3);
  // The flag is 1.5 m long, and streams in the wind.
  expect(reach).toBeGreaterThan(1);
  expect(reach).toBeLessThan(1.55);

  writeFileSync(join(folder, 'example.ts'), example);
  const strictly = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2022'];
  run(folder, join(ROOT, 'node_modules/.bin/tsc'), ...strictly, 'example.ts');
});
