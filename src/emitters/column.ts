import type { Context } from '../kernel/context.ts';
import { Column } from '../kernel/generated/bindings.ts';
import { copyVectors } from '../kernel/space.ts';
import type { Thing } from '../kernel/thing.ts';

/** The particles that the kernel lays out at a time: four to each vector of its `RUN`. */
const PAGE = 1024;

type Values = Float32Array | Uint32Array;

/** Has the kernel lay out a column for a run of particles, and returns the address. */
type Writer = (owner: number, column: number, first: number, end: number) => number;

/**
 * One quantity of all the particles of an emitter or a liquid, for a vertex buffer. It lives outside the kernel's memory, so it outlasts
 * growth and removal, and it is refreshed after every step, so a renderer that holds it need not ask again.
 */
export class ColumnOutput {
  readonly #context: Context;
  readonly #owner: Thing;
  readonly #countOf: (owner: number) => number;
  readonly #write: Writer;
  readonly #column: number;
  readonly #width: number;
  readonly #type: new (
    buffer: ArrayBufferLike,
    offset: number,
    length: number,
  ) => Values;
  /** Every array that has been handed out, as whole pages. One that has been outgrown still gets what fits. */
  readonly #stores: Values[] = [];
  #array: Values;
  #page: Values = new Float32Array(0);
  #filled: Values | undefined;
  #count: number = 0;
  #version: number = -1;

  constructor(owner: Thing, column: number, room: number, countOf: (owner: number) => number, write: Writer) {
    const { context } = owner;
    this.#context = context;
    this.#owner = owner;
    this.#countOf = countOf;
    this.#write = write;
    this.#column = column;
    this.#width = column < Column.Ages ? context.space.dimensions : 1;
    this.#type = column === Column.Ids ? Uint32Array : Float32Array;
    this.#array = this.#allocate(Math.max(room, countOf(owner.address)));
  }

  #allocate(room: number): Values {
    const length = Math.ceil(room / PAGE) * PAGE * this.#width;
    const store = new this.#type(new ArrayBuffer(4 * length), 0, length);
    this.#stores.push(store);
    return store.subarray(0, room * this.#width);
  }

  get array(): Values {
    this.refresh();
    return this.#array;
  }

  /** The part of `array` that has particles. */
  get filled(): Values {
    const { array } = this;
    const length = this.#count * this.#width;
    if (this.#filled?.length !== length || this.#filled.buffer !== array.buffer)
      this.#filled = array.subarray(0, length);
    return this.#filled;
  }

  refresh(): void {
    const { heap, space, version, isStepping } = this.#context;
    // A field that looks in the middle of a step sees what the last one left.
    if (this.#version === version || isStepping) return;
    this.#version = version;
    const width = this.#width;
    const stores = this.#stores;
    const count = this.#countOf(this.#owner.address);
    if (count * width > this.#array.length) this.#array = this.#allocate(2 * count);
    for (let first = 0; first < count; first += PAGE) {
      const address = this.#write(this.#owner.address, this.#column, first, Math.min(first + PAGE, count));
      // Growth empties the views of the old memory.
      if (this.#page.length === 0) this.#page = new this.#type(heap.view.buffer, address, width > 1 ? 3 * PAGE : PAGE);
      for (let i = 0; i < stores.length; i++) {
        if (first * width >= stores[i].length) continue;
        if (width > 1) copyVectors(space, this.#page as Float32Array, stores[i] as Float32Array, first * width);
        else stores[i].set(this.#page, first);
      }
    }
    const end = Math.max(this.#count, count + PAGE);
    for (let i = 0; i < stores.length; i++) stores[i].fill(0, count * width, end * width);
    this.#count = count;
  }
}
