import type { Thing } from '../kernel/thing.ts';

/** x and y of a 3D thing's array of x, y and z. Every step refreshes it, until that thing is removed. */
export class Pairs {
  readonly #owner: Thing;
  readonly #triples: () => Float32Array;
  readonly #count: () => number;
  /** Every array that has been handed out. One that has been outgrown still gets what fits. */
  readonly #arrays: Float32Array[];
  #filled: number = 0;
  #version: number = -1;

  /** `count` gives how many of the triples are in use. */
  constructor(owner: Thing, triples: () => Float32Array, count: () => number) {
    this.#arrays = [new Float32Array((triples().length / 3) * 2)];
    this.#owner = owner;
    this.#triples = triples;
    this.#count = count;
    owner.context.outputs.push(this);
    owner.dependents.add(this);
  }

  get array(): Float32Array {
    // Asking for them is also what refuses a removed owner.
    this.#triples();
    this.refresh();
    return this.#arrays[this.#arrays.length - 1];
  }

  refresh(): void {
    const { version, isStepping } = this.#owner.context;
    if (this.#version === version || (isStepping && this.#version >= 0)) return;
    this.#version = version;
    const arrays = this.#arrays;
    const triples = this.#triples();
    const length = 2 * this.#count();
    if (length > arrays[arrays.length - 1].length) arrays.push(new Float32Array((triples.length / 3) * 2));
    for (let k = 0; k < arrays.length; k++) {
      const array = arrays[k];
      for (let i = 0, end = Math.min(length, array.length); i < end; i++) array[i] = triples[i + (i >> 1)];
      array.fill(0, length, this.#filled);
    }
    this.#filled = length;
  }

  lose(): void {
    const { outputs } = this.#owner.context;
    outputs.splice(outputs.indexOf(this), 1);
  }
}
