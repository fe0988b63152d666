import { expect } from '../support/expect.ts';
import { type Any, contextOf } from './kinds.ts';

const MOST_BYTES = 0x7fff0000;

/** Runs a call with so many bytes left, by moving the allocator's mark. Pages that are never written cost nothing. */
export function withRoom(world: Any, bytes: number, call: () => unknown): void {
  const { kernel } = contextOf(world);
  const used = kernel.usedBytes();
  const words = () => new Uint32Array(kernel.memory.buffer);
  const mark = words().indexOf(used);
  words()[mark] = MOST_BYTES - bytes;
  expect(kernel.usedBytes()).toBe(MOST_BYTES - bytes);
  try {
    call();
  } finally {
    words()[mark] = used;
  }
}
