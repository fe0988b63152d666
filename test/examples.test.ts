import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, describe, expect, test } from 'vitest';
import { sheetObj } from './browser/models.ts';
import { folder as meshes } from './mesh/files.ts';
import { campaign } from './support/campaign.ts';
import { LONG } from './support/tags.ts';

const scratch = mkdtempSync(join(tmpdir(), 'hookean-examples-'));
afterAll(() => rmSync(scratch, { recursive: true }));

function example(name, ...args) {
  const cwd = fileURLToPath(new URL('..', import.meta.url));
  return spawnSync(process.execPath, ['--import', 'tsx', `examples/${name}.ts`, ...args], { cwd, encoding: 'utf8' });
}

function save(name, contents) {
  writeFileSync(join(scratch, name), contents);
  return join(scratch, name);
}

/** The first number on the line that starts with `label`. */
const figure = (output, label) => Number(new RegExp(`^${label}\\D+([\\d.]+)`, 'm').exec(output)?.[1]);

campaign(['projectile', 'pendulum', 'orbit', 'flag', 'rolling'], 5)(
  '%s agrees with the textbook within 0.1%',
  (name) => {
    const { status, stdout, stderr } = example(name);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    const rows = [...stdout.matchAll(/(\S+) +(\S+) +\S+%$/gm)];
    expect(rows.length).toBeGreaterThan(0);
    for (const [row, simulated, textbook] of rows) expect(Math.abs(simulated / textbook - 1), row).toBeLessThan(0.001);
    expect(stdout).not.toContain('NaN');
  },
);

test(
  'rollback leaves the host and a late joiner, who both guess wrong, with the hash of a game that had no lag',
  LONG,
  () => {
    const { status, stdout, stderr } = example('rollback');
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    const hashes = stdout.match(/hash \w{13}/g);
    expect([hashes.length, new Set(hashes).size, figure(stdout, 'alone')]).toEqual([3, 1, 0]);
    expect(Math.min(figure(stdout, 'host'), figure(stdout, 'joiner'))).toBeGreaterThan(1);
  },
);

describe('garment', () => {
  test('hangs a sheet at the given scale', () => {
    const { status, stdout } = example('garment', save('sheet.obj', sheetObj(10)), '2');
    expect(status).toBe(0);
    expect(stdout).toContain('121, of which 11 are held');
    expect(figure(stdout, 'mass')).toBeCloseTo(0.15 * 2 * 2, 3);
    expect(figure(stdout, 'stretch')).toBeLessThan(2);
    expect(figure(stdout, 'hem')).toBeGreaterThan(0.1);
  });

  test.runIf(meshes)('hangs a real blouse and skirt', LONG, () => {
    const { status, stdout } = example('garment', join(meshes, 'female_elegantsuit01.obj'), '0.1');
    expect(status).toBe(0);
    expect([figure(stdout, 'vertices'), figure(stdout, 'triangles')]).toEqual([2205, 4192]);
    expect(figure(stdout, 'stretch')).toBeLessThan(3);
    expect(figure(stdout, 'hem')).toBeGreaterThan(0.02);
  });

  campaign(
    [
      ['no arguments', () => [], 'Usage'],
      ['a missing file', () => [join(scratch, 'absent.obj')], 'absent.obj: there is no such file'],
      ['a broken file', () => [save('broken.obj', 'v 0 0 0\nf 1 2 3')], 'broken.obj: line 2: a face uses vertex 2'],
      ['a bad scale', () => [save('small.obj', sheetObj(1)), '0,1'], 'scale is "0,1"'],
    ],
    2,
  )('names the cause and fails, given %s', (_, args, message) => {
    const { status, stdout, stderr } = example('garment', ...args());
    expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
    expect(stderr).toContain(message);
  });
});
