// The allocator. Its state lies in linear memory like all the rest, so a copy of the memory is a whole world.
//
// A block is of a size class, and once released serves only that class. A region has any size, and once released joins
// its free neighbours and serves anything. Large shapes lie in regions, which snapshots pass over.

import { Pool, Span } from './collections';
import { memoryGrew, outOfMemory } from './host';
import { lock, unlock } from './job';

/** What lies before each block. It also keeps the block aligned for SIMD. */
@shared
@unmanaged
export class BlockHeader {
  sizeClass: i32;
  /** Once released, the next free header of its class. Until then, the capacity of the list whose items it holds, or 0. */
  link: u32;
  /** The header that was made before it, so that all blocks can be listed. */
  older: u32;
  /** As many as were asked for, or −1 once it has been released. */
  bytes: i32;
}

const HEADER: usize = 16;
/** A line of the processor's cache. Blocks of 512 bytes or more begin on one. */
const LINE: usize = 64;
/** Addresses stay positive as signed 32-bit numbers. */
const CAPACITY: u64 = 0x7fff0000;
/** What a large region leaves free before it. A block that came after it would part it for good from the next region. */
const HEADROOM: u32 = 0x40000;
/** The memory grows by a sixteenth. For small blocks, which come in thousands, it doubles, by up to this many pages. */
const DOUBLED_UP_TO: i32 = 256;

@shared
@unmanaged
export class FreeRange {
  start: u32;
  end: u32;
}

const freeBlocks = persistent<Span<usize>>(256 * 4);
const top = persistent<usize>(4);
const newest = persistent<usize>(4);
/** In order of address. None touches another, or `top`. */
const freeRanges = persistent<Pool<FreeRange>>();
const regionCount = persistent<usize>(4);

/** Zeroed memory, aligned to 16 bytes. */
export function allocate(bytes: u64): usize {
  if (bytes > CAPACITY) outOfMemory();
  // Eight classes to a doubling waste at most an eighth.
  const needed = <usize>bytes + HEADER;
  const shift = max<usize>(4, 28 - clz(needed));
  const units = (needed + (1 << shift) - 1) >> shift;
  const sizeClass = <i32>((shift - 4) * 8 + units);
  lock();
  const free = freeBlocks[sizeClass];
  let block = free + HEADER;
  if (free) freeBlocks[sizeClass] = headerOf(block).link;
  else if (shift < 6) block = addBlock(claim(units << shift) + HEADER, sizeClass);
  else block = addBlock((claim((units << shift) + LINE - HEADER) + HEADER + LINE - 1) & -LINE, sizeClass);
  unlock();
  headerOf(block).link = 0;
  headerOf(block).bytes = <i32>bytes;
  memory.fill(block, 0, <usize>bytes);
  return block;
}

export function headerOf(block: usize): BlockHeader {
  return changetype<BlockHeader>(block - HEADER);
}

/** Enters a block that is new, or is being put back from a world's bytes. */
export function addBlock(block: usize, sizeClass: i32): usize {
  headerOf(block).sizeClass = sizeClass;
  headerOf(block).older = <u32>load<usize>(newest);
  store<usize>(newest, block - HEADER);
  return block;
}

/** Forgets all blocks, free or not, and returns the newest one's header. The world cannot go on until they are back. */
export function unlistBlocks(): usize {
  const header = load<usize>(newest);
  store<usize>(newest, 0);
  memory.fill(changetype<usize>(freeBlocks), 0, 256 * 4);
  return header;
}

/** The index of the lowest free range that is large enough, or −1. */
function firstFit(bytes: usize): i32 {
  for (let i = 0; i < freeRanges.count; i++) if (freeRanges[i].end - freeRanges[i].start >= <u32>bytes) return i;
  return -1;
}

function claim(bytes: usize): usize {
  const index = firstFit(bytes);
  if (index < 0) return extend(bytes);
  const range = freeRanges[index];
  const start = range.start;
  range.start += <u32>bytes;
  if (range.start === range.end) freeRanges.remove(index);
  return start;
}

function extend(bytes: usize): usize {
  const block = max(load<usize>(top), (__heap_base + 15) & ~15);
  const end = <u64>block + bytes;
  if (end > CAPACITY) outOfMemory();
  const missing = <i32>((end + 0xffff) >> 16) - memory.size();
  if (missing > 0) {
    // V8 counts the whole memory as newly allocated each time that it grows, and soon collects garbage for that. Pages that
    // are never touched cost nothing.
    const size = memory.size();
    const doubling = bytes < 0x10000 ? min(size, DOUBLED_UP_TO) : 0;
    const spare = min(max(size >> 4, doubling), <i32>(CAPACITY >> 16) - size);
    if (memory.grow(max(missing, spare)) < 0) outOfMemory();
    memoryGrew();
  }
  store<usize>(top, <usize>end);
  return block;
}

/** Nothing past this address matters. */
export function usedBytes(): usize {
  return load<usize>(top);
}

export function release<T>(pointer: T): void {
  if (!changetype<usize>(pointer)) return;
  const header = headerOf(changetype<usize>(pointer));
  lock();
  header.link = <u32>freeBlocks[header.sizeClass];
  header.bytes = -1;
  freeBlocks[header.sizeClass] = changetype<usize>(header);
  unlock();
}

/** Memory that holds whatever was there before. `bytes` is a multiple of 16, and may be too many for 32 bits. */
export function allocateRegion(bytes: f64): usize {
  if (bytes > <f64>CAPACITY) outOfMemory();
  // Each region may leave a free range, as may the headroom, and releasing a region must not fail.
  freeRanges.reserve(freeRanges.count + load<i32>(regionCount) + 2);
  const headroom = bytes >= HEADROOM && firstFit(HEADROOM / 4) < 0 ? HEADROOM : 0;
  const start = claim(<usize>bytes + headroom);
  if (headroom > 0) addFreeRange(<u32>start, headroom);
  store<i32>(regionCount, load<i32>(regionCount) + 1);
  return start + headroom;
}

export function releaseRegion(address: u32, bytes: u32): void {
  store<i32>(regionCount, load<i32>(regionCount) - 1);
  addFreeRange(address, bytes);
}

function addFreeRange(address: u32, bytes: u32): void {
  let start = address;
  let end = address + bytes;
  let index = freeRanges.count;
  while (index > 0 && freeRanges[index - 1].start > start) index--;
  if (index < freeRanges.count && freeRanges[index].start === end) {
    end = freeRanges[index].end;
    freeRanges.remove(index);
  }
  if (index > 0 && freeRanges[index - 1].end === start) {
    start = freeRanges[--index].start;
    freeRanges.remove(index);
  }
  if (end === <u32>usedBytes()) {
    store<usize>(top, start);
    return;
  }
  const range = freeRanges.insert(index);
  range.start = start;
  range.end = end;
}

/** `null` after the last. */
export function freeRangeAt(index: i32): FreeRange | null {
  return index < freeRanges.count ? freeRanges[index] : null;
}

/** A zeroed record. */
export function create<T>(): T {
  return changetype<T>(allocate(offsetof<T>()));
}
