import type { Context } from '../kernel/context.ts';
import { copyVectors } from '../kernel/space.ts';

/**
 * An array for a vertex buffer. It lives outside the kernel's memory, so it outlasts growth and removal, and it is
 * refreshed after every step, so a renderer that holds it need not ask again.
 */
export class Output {
  readonly #context: Context;
  readonly #write: () => number;
  #array!: Float32Array;
  /** The places of the caller's vertices that no triangle uses, which keep the values that they begin with. */
  #fixed!: number[];
  #fixedValues!: Float32Array;
  #source!: Float32Array;
  #version!: number;

  /** `write` has the kernel lay the values out, and returns their address. */
  constructor(context: Context, vertexOf: Int32Array, write: () => number, unused?: Float64Array) {
    this.#context = context;
    this.#write = write;
    this.resize(vertexOf, unused);
  }

  /** Starts a new array, as it must after a cut. */
  resize(vertexOf: Int32Array, unused?: Float64Array): void {
    this.#version = -1;
    this.#source = new Float32Array(0);
    this.#fixed = [];
    this.#array = new Float32Array(this.#context.space.dimensions * vertexOf.length);
    // Only a mesh can have unused vertices, and only 3D has meshes.
    for (let i = 0; i < 3 * vertexOf.length; i++) if (vertexOf[Math.floor(i / 3)] < 0) this.#fixed.push(i);
    this.#fixedValues = Float32Array.from(this.#fixed, (i) => unused?.[i] ?? 0);
  }

  get array(): Float32Array {
    this.refresh();
    return this.#array;
  }

  refresh(): void {
    if (this.#version === this.#context.version) return;
    this.#version = this.#context.version;
    const { heap, space } = this.#context;
    const address = this.#write();
    // Growth empties the views of the old memory, and a cloth that is woven again has its values in a new place.
    if (this.#source.byteOffset !== address)
      this.#source = new Float32Array(heap.view.buffer, address, (3 * this.#array.length) / space.dimensions);
    copyVectors(space, this.#source, this.#array, 0);
    for (let i = 0; i < this.#fixed.length; i++) this.#array[this.#fixed[i]] = this.#fixedValues[i];
  }
}
