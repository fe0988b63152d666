import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';

const ROOT = resolve(import.meta.dirname, '../..');

/** A new project that has the built package, the dependencies that are named, and one file of its own. */
export function project(file, source, dependencies = []) {
  const folder = mkdtempSync(join(tmpdir(), 'hookean-project-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const install = (from, to) => cpSync(join(ROOT, from), join(folder, 'node_modules', to), { recursive: true });
  for (const part of ['package.json', 'dist']) install(part, join('hookean', part));
  for (const name of dependencies) install(join('node_modules', name), name);
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  writeFileSync(join(folder, file), source);
  return folder;
}

export const run = (folder, command, ...args) => execFileSync(command, args, { cwd: folder, encoding: 'utf8' }).trim();

/** What the compiler has to say about a project whose one file is this. */
export function typeErrors(source) {
  const strictly = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2022'];
  const cwd = project('main.ts', source);
  const { error, stdout, stderr } = spawnSync(join(ROOT, 'node_modules/.bin/tsc'), [...strictly, 'main.ts'], { cwd });
  if (error) throw error;
  return `${stdout}${stderr}`;
}

/** A page's first example, and what its closing comment says that it prints. */
export function exampleOf(page) {
  const [, source, printed] = /```js\n(.*?) \/\/ ([^\n]*)\n```/s.exec(readFileSync(join(ROOT, 'docs', page), 'utf8'));
  return { source, printed };
}
