// Finds what matters in the kernel's heap, as a conservative garbage collector would: any word that could be an address
// keeps the block that it points into. So no record has to be described, and scratch memory, which no state points to, is left out.
import type { Context } from '../kernel/context.ts';
import { BlockHeaderRecord, STATIC_STATE } from '../kernel/generated/bindings.ts';

/** In bytes. */
export const HEADER = 16;

/** A table gives the first block in each page of 2⁸ bytes. */
const PAGE_BITS = 8;

/** @internal */
export interface Blocks {
  /** Of all blocks, free or not, in rising order. */
  addresses: Uint32Array;
  /** How many of each one's words are state, or −1 if no state points to it. */
  lengths: Int32Array;
}

function listBlocks({ heap, kernel }: Context): Uint32Array {
  const addresses: number[] = [];
  for (const header = new BlockHeaderRecord(heap, kernel.unlistBlocks()); header.address; header.address = header.older)
    addresses.push(header.address + HEADER);
  return Uint32Array.from(addresses).sort();
}

/**
 * @internal `roots` are the addresses that handles keep. The blocks at `omitted` are kept without their contents. The
 * allocator forgets its blocks, so the memory must be restored afterwards.
 */
export function findBlocks(context: Context, roots: number[], omitted: Set<number>): Blocks {
  const addresses = listBlocks(context);
  const memory = new Int32Array(context.heap.view.buffer);
  const header = new BlockHeaderRecord(context.heap, 0);
  const top = context.kernel.usedBytes();
  const lengths = new Int32Array(addresses.length).fill(-1);
  const pages = new Int32Array((top >> PAGE_BITS) + 1);
  for (let page = 0, block = 0; page < pages.length; page++) {
    while (addresses[block + 1] <= page << PAGE_BITS) block++;
    pages[page] = block;
  }

  /** The start and end, in words, of each range that is yet to be searched. */
  const pending = STATIC_STATE.flat().map((bound) => bound / 4);
  const follow = (pointer: number, count: number, capacity: number): void => {
    let block = pages[pointer >> PAGE_BITS];
    while (addresses[block + 1] <= pointer) block++;
    const address = addresses[block];
    header.address = address - HEADER;
    let { bytes } = header;
    if (pointer - address > Math.max(bytes - 1, 0) || bytes < 0) return;
    // A list is the address of its items, their count and its capacity. What lies beyond the count is stale.
    const isList = pointer === address && capacity > 0 && capacity === header.link && count >>> 0 <= capacity;
    if (isList) bytes = (bytes / capacity) * count;
    const length = omitted.has(address) ? 0 : (bytes + 3) >> 2;
    if (length <= lengths[block]) return;
    pending.push(address / 4 + Math.max(lengths[block], 0), address / 4 + length);
    lengths[block] = length;
  };
  const lowest = addresses[0];
  for (const root of roots) if (root >= lowest && root < top) follow(root, 0, 0);
  while (pending.length > 0) {
    const end = pending.pop() as number;
    for (let at = pending.pop() as number; at < end; at++) {
      const word = memory[at];
      // Records are aligned, which tells most other small numbers from addresses.
      if (word >= lowest && word < top && word % HEADER === 0) follow(word, memory[at + 1], memory[at + 2]);
    }
  }
  return { addresses, lengths };
}
