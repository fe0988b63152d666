import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };

export const ROOT = resolve(import.meta.dirname, '../..');

/** Each entry's name, as in `./2d`, with its files. */
export const ENTRIES = Object.entries(manifest.exports).filter(([name]) => name !== './package.json');

/** Gives what it printed. If it fails, so does the test, with all that it printed. */
export function run(folder, command, ...args) {
  const { status, stdout, stderr } = spawnSync(command, args, { cwd: folder, encoding: 'utf8' });
  if (status !== 0) throw new Error(`${command} ${args.join(' ')} failed:\n${stdout}${stderr}`);
  return stdout.trim();
}

/** A new project with these files, the package as `npm pack` makes it, and links to any `others`. */
export function project(files, others = []) {
  const folder = mkdtempSync(join(tmpdir(), 'hookean-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const home = join(folder, 'node_modules/hookean');
  mkdirSync(home, { recursive: true });
  const packed = run(ROOT, 'npm', 'pack', '--silent', '--json', '--ignore-scripts', '--pack-destination', folder);
  run(home, 'tar', '-xzf', join(folder, JSON.parse(packed)[0].filename), '--strip-components=1');
  for (const name of others) {
    mkdirSync(dirname(join(folder, 'node_modules', name)), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules', name), join(folder, 'node_modules', name));
  }
  for (const [name, text] of Object.entries({ 'package.json': '{ "type": "module" }', ...files })) {
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

/** What the compiler has to say about a project whose one file is this. */
export function typeErrors(source) {
  const strictly = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2022'];
  return run(project({ 'main.ts': source }), join(ROOT, 'node_modules/.bin/tsc'), ...strictly, 'main.ts');
}

/** A page's first example, and what its closing comment says that it prints. */
export function exampleOf(page) {
  const [, source, printed] = /```js\n(.*?) \/\/ ([^\n]*)\n```/s.exec(readFileSync(join(ROOT, 'docs', page), 'utf8'));
  return { source, printed };
}
