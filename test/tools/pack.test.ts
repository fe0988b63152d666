import { gzipSync } from 'node:zlib';
import binaryen from 'assemblyscript/binaryen';
import { expect, test } from 'vitest';
import { packed } from '../../src/kernel/generated/binary.ts';
import { unpack } from '../../src/kernel/text.ts';
import { pack } from '../../tools/pack.ts';
import { LONG } from '../support/tags.ts';

function assemble(fields: string): Uint8Array {
  const module = binaryen.parseText(`(module ${fields})`);
  module.setFeatures(binaryen.Features.All);
  return module.emitBinary();
}

/** The exports of a module that has been packed and unpacked. */
async function repacked(fields: string): Promise<Record<string, (...values: number[]) => number>> {
  const module = new WebAssembly.Module(unpack(await pack(assemble(fields))));
  return new WebAssembly.Instance(module).exports as never;
}

function times(length: number, line: (i: number) => string): string {
  return Array.from({ length }, (_, i) => line(i)).join('\n');
}

test('the kernel is printable ASCII, and gzips to less than 80% of what its bytes do', () => {
  expect(packed.text).toMatch(/^[#-~]+$/);
  expect(gzipSync(packed.text).length).toBeLessThan(0.8 * gzipSync(unpack(packed)).length);
});

test('a module with no code comes back', LONG, async () => {
  expect([...unpack(await pack(assemble('')))]).toEqual([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0]);
});

test('a vocabulary of 4,000 words comes back, and a larger one is refused', LONG, async () => {
  const sum = (count: number): string =>
    `(global (mut f32) (f32.const 0)) (func (export "sum") (result f32)
      ${times(count, (i) => `global.get 0 f32.const ${i} f32.add global.set 0`)} global.get 0)`;
  expect((await repacked(sum(4000))).sum()).toBe((3999 * 4000) / 2);
  await expect(repacked(sum(5000))).rejects.toThrow('too many');
});

test('a long branch table, whose labels look like instructions, comes back', async () => {
  const { pick } = await repacked(`(func (export "pick") (param i32) (result i32)
    ${times(70, () => 'block')} local.get 0 br_table ${times(70, String)} ${times(70, (i) => `end i32.const ${i} return`)})`);
  for (let i = 0; i < 70; i++) expect(pick(i)).toBe(i);
});

test('300 locals of mixed types keep their values, and one that is never set is 0', LONG, async () => {
  const type = (i: number): string => ['i64', 'f64'][i % 2];
  const { sum } = await repacked(`(func (export "sum") (param f64 i32) (result f64)
    ${times(300, (i) => `(local $${i} ${type(i)})`)} (local $unset f64)
    ${times(300, (i) => `${type(i)}.const ${i} local.set $${i}`)}
    local.get 0 local.get $unset f64.add
    ${times(300, (i) => `local.get $${i} ${i % 2 ? '' : 'f64.convert_i64_s'} f64.const ${i} f64.mul f64.add`)})`);
  expect(sum(0.5, 7)).toBe(0.5 + (299 * 300 * 599) / 6);
});

test('addresses and callees come back, whether near the last, far from it or seen before', LONG, async () => {
  const address = (i: number): number => [8188 + 4 * i, 131072 - 997 * i, 16384, -8192 - i][i % 4];
  const exports = await repacked(
    times(200, (i) => `(func $${i} (result i32) i32.const ${address(i)})`) +
      times(200, (i) => `(func (export "${i}") (result i32) call $${(i * i) % 200})`),
  );
  for (let i = 0; i < 200; i++) expect(exports[i]()).toBe(address((i * i) % 200));
});
