import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { packed } from '../../src/kernel/generated/binary.ts';
import { unpack } from '../../src/kernel/text.ts';
import { pack } from '../../tools/pack.ts';
import { LONG } from '../support/tags.ts';

const MAGIC: number[] = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];

/** With three bytes, whatever the value. */
function leb128(value: number): number[] {
  return [0x80 | (value & 0x7f), 0x80 | ((value >> 7) & 0x7f), value >> 14];
}

function moduleOf(bodies: number[][]): Uint8Array {
  const code = [...leb128(bodies.length), ...bodies.flatMap((body) => [...leb128(body.length + 1), 0, ...body])];
  return Uint8Array.from([...MAGIC, 10, ...leb128(code.length), ...code]);
}

async function expectRoundTrip(module: Uint8Array): Promise<void> {
  expect(Buffer.compare(unpack(await pack(module)), module)).toBe(0);
}

test('the kernel is printable ASCII, and gzips to less than 80% of what its bytes do', () => {
  expect(packed.text).toMatch(/^[#-~]+$/);
  expect(gzipSync(packed.text).length).toBeLessThan(0.8 * gzipSync(unpack(packed)).length);
});

test('a module with no code comes back', LONG, () => expectRoundTrip(Uint8Array.from(MAGIC)));

test('a vocabulary of 4,000 words comes back, and a larger one is refused', LONG, async () => {
  const constant = (i: number): number[] => [0x43, ...new Uint8Array(Float32Array.of(i).buffer), 0x1a];
  const constants = (length: number): Uint8Array =>
    moduleOf([[...Array.from({ length }, (_, i) => constant(i)).flat(), 0x0b]]);
  await expectRoundTrip(constants(4000));
  await expect(pack(constants(5000))).rejects.toThrow('too many');
});

test('a branch table whose labels look like instructions comes back', () => {
  const body = [0x41, 0, 0x0e, 1, 0x20, 0x44, 0x0b];
  return expectRoundTrip(moduleOf([body, body, body]));
});
