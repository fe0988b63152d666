import type { Context, Region } from './context.ts';
import { FreeRangeRecord, STATIC_VARIABLES } from './generated/bindings.ts';

/**
 * A copy of all that can change in the kernel's memory. It passes over free ranges and regions. A region that has been
 * released by the time of a restore is written anew, so an image has no hold on the kernel's memory.
 */
export class MemoryImage {
  readonly #context: Context;
  #bytes: Uint8Array = new Uint8Array(0);
  /** The start and end of each range that was copied. */
  #bounds: Uint32Array = new Uint32Array(0);
  #regions: Region[] = [];

  constructor(context: Context) {
    this.#context = context;
  }

  get byteLength(): number {
    return this.#bytes.length;
  }

  take(): this {
    const bounds = boundsOfState(this.#context);
    let length = 0;
    for (let i = 0; i < bounds.length; i += 2) length += bounds[i + 1] - bounds[i];
    if (length > this.#bytes.length) this.#bytes = new Uint8Array(length);
    const memory = new Uint8Array(this.#context.heap.view.buffer);
    for (let i = 0, at = 0; i < bounds.length; i += 2) {
      this.#bytes.set(memory.subarray(bounds[i], bounds[i + 1]), at);
      at += bounds[i + 1] - bounds[i];
    }
    this.#bounds = bounds;
    this.#regions = [...this.#context.regions];
    return this;
  }

  restore(): void {
    const { heap, regions } = this.#context;
    const bounds = this.#bounds;
    const memory = new Uint8Array(heap.view.buffer);
    for (let i = 0, at = 0; i < bounds.length; i += 2) {
      const end = at + bounds[i + 1] - bounds[i];
      memory.set(this.#bytes.subarray(at, end), bounds[i]);
      at = end;
    }
    for (const region of this.#regions) if (!regions.has(region)) region.write();
    regions.clear();
    for (const region of this.#regions) regions.add(region);
  }
}

function boundsOfState({ kernel, heap, regions }: Context): Uint32Array {
  const bounds = [STATIC_VARIABLES[0][0], kernel.usedBytes()];
  for (const { address, bytes } of regions) bounds.push(address, address + bytes);
  const range = new FreeRangeRecord(heap, 0);
  for (let i = 0; kernel.freeRangeAt(i) !== 0; i++) {
    range.address = kernel.freeRangeAt(i);
    bounds.push(range.start, range.end);
  }
  // What is passed over never overlaps, so in order each bound opens a range of state or closes it, in turn.
  return new Uint32Array(bounds).sort();
}
