import type { Cloth } from '../../deformables/cloth.ts';
import { triangleKey } from './welds.ts';

/**
 * Carries a cloth's tears over to the triangles that are drawn. `cloth.indices` cannot be drawn in their place, since it
 * has lost the repeated ones, and with them the places of the material groups.
 */
export class Tears {
  readonly #cloth: Cloth;
  readonly #sources: Uint32Array;

  readonly #whole: Uint32Array;
  readonly #drawn: Uint32Array;
  /** Where in `drawn` each of the cloth's triangles is, once or more. It is made at the first tear. */
  #places: number[][] | undefined;
  #count: number = 0;

  /** It shrinks each torn triangle in `drawn` to its first vertex. `sources` has the cloth's vertex for each drawn one. */
  constructor(cloth: Cloth, drawn: Uint32Array, sources: Uint32Array) {
    this.#cloth = cloth;
    this.#sources = sources;

    this.#whole = drawn.slice();
    this.#drawn = drawn;
  }

  /** Returns whether anything has torn since the last call. */
  update(): boolean {
    const { indices } = this.#cloth;
    let count = 0;
    for (let at = 0; at < indices.length; at += 3) if (indices[at] === indices[at + 1]) count++;
    if (count === this.#count) return false;
    this.#count = count;
    this.#places ??= this.#findPlaces();
    this.#drawn.set(this.#whole);
    for (let at = 0; at < indices.length; at += 3) {
      if (indices[at] !== indices[at + 1]) continue;
      for (const place of this.#places[at / 3]) this.#drawn.fill(this.#whole[place], place, place + 3);
    }
    return true;
  }

  #findPlaces(): number[][] {
    const { vertexOf: welds, indices } = this.#cloth.sheet;
    const drawn = this.#whole.map((vertex) => this.#sources[vertex]);
    const key = (corners: Uint32Array, at: number): string =>
      triangleKey(welds[corners[at]], welds[corners[at + 1]], welds[corners[at + 2]]);
    const byKey = new Map<string, number[]>();
    for (let at = 0; at < this.#whole.length; at += 3) {
      const name = key(drawn, at);
      byKey.set(name, [...(byKey.get(name) ?? []), at]);
    }
    return Array.from({ length: indices.length / 3 }, (_, i) => byKey.get(key(indices, 3 * i)) ?? []);
  }
}
