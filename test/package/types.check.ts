import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project, ROOT, run } from './project.ts';

// It is given the tarball, since packing by itself would build everything again.
test('attw finds the types of every entry, for ES modules', () => {
  const folder = project({});
  const tarball = readdirSync(folder).find((name) => name.endsWith('.tgz'));
  const report = run(folder, join(ROOT, 'node_modules/.bin/attw'), tarball, '--profile', 'esm-only');
  expect(report).toContain('hookean/three');
});
