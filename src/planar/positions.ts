import type { Context } from '../kernel/context.ts';

/** x, y of each of some points. It is always the same array, and every step refreshes it. */
export class Positions {
  readonly #context: Context;
  readonly #array: Float32Array;
  readonly #fill: (array: Float32Array) => void;
  #version: number = -1;

  constructor(context: Context, count: number, fill: (array: Float32Array) => void) {
    this.#context = context;
    this.#array = new Float32Array(2 * count);
    this.#fill = fill;
    context.outputs.push(this);
  }

  get array(): Float32Array {
    this.refresh();
    return this.#array;
  }

  refresh(): void {
    if (this.#version === this.#context.version) return;
    this.#version = this.#context.version;
    this.#fill(this.#array);
  }

  /** Ends the refreshing, when what it shows is removed. */
  lose(): void {
    const { outputs } = this.#context;
    outputs.splice(outputs.indexOf(this), 1);
  }
}
