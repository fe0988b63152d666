// The kernel's memory in a world's bytes: its static state, and each block at its own address. Only the same build reads it.
import type { Context } from '../kernel/context.ts';
import { BlockHeaderRecord, STATIC_STATE, STATIC_VARIABLES } from '../kernel/generated/bindings.ts';
import { type Blocks, HEADER } from './blocks.ts';
import type { WordReader, WordWriter } from './words.ts';

const PAGE = 0x10000;
/** In words. What has no better prediction is taken for an array of vectors. */
const VECTOR = 4;

/**
 * Returns a function that tells how far back the prediction for a block's words lies. A list's item is like the one before
 * it. Any other block is like the last of its size, which is most often a record of the same class.
 */
function predictor(coder: WordWriter | WordReader): (bytes: number, capacity: number) => number {
  const lastOfSize = new Map<number, number>();
  return (bytes, capacity) => {
    if (capacity > 0) return Math.ceil(bytes / capacity / 4);
    const last = lastOfSize.get(bytes);
    lastOfSize.set(bytes, coder.position);
    return coder.position - (last ?? coder.position) || VECTOR;
  };
}

/** @internal */
export function writeImage(writer: WordWriter, { heap, kernel }: Context, { addresses, lengths }: Blocks): void {
  const memory = new Int32Array(heap.view.buffer);
  const header = new BlockHeaderRecord(heap, 0);
  const distanceFor = predictor(writer);
  writer.count(kernel.usedBytes());
  for (const [start, end] of STATIC_STATE) writer.write(memory, start / 4, (end - start) / 4, 2);
  writer.count(addresses.length);
  for (let i = 0; i < addresses.length; i++) {
    header.address = addresses[i] - HEADER;
    writer.count((addresses[i] - (i && addresses[i - 1])) / HEADER);
    writer.count(header.sizeClass);
    writer.count(lengths[i] + 1);
    if (lengths[i] < 0) continue;
    const { bytes, link } = header;
    writer.count(bytes);
    writer.count(link);
    writer.write(memory, addresses[i] / 4, lengths[i], distanceFor(bytes, link));
  }
}

/** @internal Replaces all that the memory held. Blocks that no state pointed to come back free. */
export function readImage(reader: WordReader, { heap, kernel }: Context): void {
  const old = new Uint8Array(heap.view.buffer, 0, kernel.usedBytes());
  let at = 0;
  for (const [gap, length] of STATIC_VARIABLES) {
    at += gap + length;
    old.fill(0, at - length, at);
  }
  old.fill(0, at);
  const missing = Math.ceil(reader.count() / PAGE) - heap.view.byteLength / PAGE;
  if (missing > 0) kernel.memory.grow(missing);
  heap.view = new DataView(kernel.memory.buffer);
  const memory = new Int32Array(heap.view.buffer);
  const read = (address: number, length: number, distance: number): void => {
    const first = reader.read(length, distance);
    const { history } = reader;
    for (let i = 0; i < length; i++) memory[address / 4 + i] = history[first + i];
  };
  const header = new BlockHeaderRecord(heap, 0);
  const distanceFor = predictor(reader);
  for (const [start, end] of STATIC_STATE) read(start, (end - start) / 4, 2);
  for (let left = reader.count(), address = 0; left > 0; left--) {
    address += reader.count() * HEADER;
    header.address = kernel.addBlock(address, reader.count()) - HEADER;
    const length = reader.count() - 1;
    if (length < 0) kernel.releaseBlock(address);
    else {
      header.bytes = reader.count();
      header.link = reader.count();
      read(address, length, distanceFor(header.bytes, header.link));
    }
  }
}
