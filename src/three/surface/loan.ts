import { BufferGeometry, type Mesh } from 'three';
import { Buffers, dynamic } from '../buffers.ts';
import type { DrawnMesh } from '../drawn.ts';
import { reviewShader } from '../shaders.ts';
import type { Corner } from './cuts.ts';
import { standInFor } from './stand-in.ts';

/** A mesh that draws a copy of its geometry for a while. The original, which others may share, is never touched. */
export class Loan {
  readonly buffers: Buffers;
  vertexCount: number;
  cornerCount: number;
  readonly #mesh: Mesh;
  readonly #original: BufferGeometry;
  readonly #copy: BufferGeometry;
  #index: Uint32Array;
  #starts: Uint32Array;
  /** The number of vertices before any cut. */
  readonly uncutCount: number;
  /** The index and the starts before any cut. */
  readonly #uncut: [index: Uint32Array, starts: Set<number>];
  readonly #endStandIn: (() => void) | undefined;

  constructor({ mesh, starts }: DrawnMesh) {
    const original = mesh.geometry;
    const { index, attributes } = original;
    const { count } = attributes.position;
    this.#index = Uint32Array.from({ length: index?.count ?? count }, (_, at) => (index ? index.getX(at) : at));
    const copy = new BufferGeometry()
      .copy(original)
      .setIndex(dynamic(this.#index.slice(), 1))
      .setAttribute('position', dynamic(new Float32Array(3 * count), 3))
      .setAttribute('normal', dynamic(new Float32Array(3 * count).fill(Math.sqrt(1 / 3)), 3))
      // Stored tangents would go stale. Without them, three.js works them out for each pixel.
      .deleteAttribute('tangent');
    copy.morphAttributes = {};

    this.vertexCount = this.uncutCount = count;
    this.cornerCount = 3 * starts.length;
    this.#starts = starts;
    this.#uncut = [this.#index, new Set(starts)];
    this.buffers = new Buffers(mesh, copy);
    this.#mesh = mesh;
    this.#original = original;
    this.#copy = copy;
    // A skinned mesh's shader would pose the vertices a second time.
    if ('isSkinnedMesh' in mesh) this.#endStandIn = standInFor(mesh, copy);
    else mesh.geometry = copy;
    reviewShader(mesh);
  }

  /**
   * Draws each triangle as the pieces that `split` gives for it, with every attribute interpolated. `first` is the cloth's
   * number for this mesh's first vertex, and `made` how many it was made with. Returns the cloth's vertex for each that is drawn now, and the triangles.
   */
  cut(
    split: (corners: number[]) => Corner[] | undefined,
    first: number,
    made: number,
  ): [sources: number[], corners: number[]] {
    const [uncut, simulated] = this.#uncut;
    const copy = this.#copy;
    const count = this.uncutCount;
    const sources = Array.from({ length: count }, (_, vertex) => first + vertex);
    const blends: [corners: number[], weights: number[]][] = [];
    const numbers = new Map<string, number>();
    const index: number[] = [];
    const starts: number[] = [];
    const places = [0];
    for (let at = 0; at < uncut.length; at = places.length - 1) {
      const corners = [...uncut.subarray(at, at + (simulated.has(at) ? 3 : 1))];
      const pieces = simulated.has(at) && split(corners.map((vertex) => first + vertex));
      const start = index.length;
      for (const [source, weights] of pieces || []) {
        const key = `${source} ${corners.filter((_, k) => weights[k]).sort()}`;
        if (source < made) numbers.set(key, corners[weights.indexOf(1)]);
        else if (!numbers.has(key)) {
          numbers.set(key, sources.push(source) - 1);
          blends.push([corners, weights]);
        }
        index.push(numbers.get(key) as number);
      }
      if (!pieces) index.push(...corners);
      for (let place = start; simulated.has(at) && place < index.length; place += 3) starts.push(place);
      for (const _ of corners) places.push(index.length);
    }

    // A renderer cannot resize a buffer, so it has to let go of them all.
    copy.dispose();
    for (const [name, attribute] of Object.entries(copy.attributes)) {
      const grown = dynamic(new Float32Array(attribute.itemSize * sources.length), attribute.itemSize);
      for (let vertex = 0; vertex < sources.length; vertex++) {
        const [corners, weights] = blends[vertex - count] ?? [[vertex], [1]];
        for (let part = 0; part < attribute.itemSize; part++) {
          const value = corners.reduce((sum, corner, k) => sum + weights[k] * attribute.getComponent(corner, part), 0);
          grown.setComponent(vertex, part, value);
        }
      }
      copy.setAttribute(name, grown);
    }
    const moved = ({ start, count: length }: { start: number; count: number }): { start: number; count: number } => {
      const [from, to] = [start, start + length].map((at) => places[at] ?? Infinity);
      return { start: from, count: to - from };
    };
    copy.groups = this.#original.groups.map((group) => ({ ...group, ...moved(group) }));
    copy.drawRange = moved(this.#original.drawRange);
    this.#index = Uint32Array.from(index);
    this.#starts = Uint32Array.from(starts);
    this.vertexCount = sources.length;
    this.cornerCount = 3 * starts.length;
    copy.setIndex(dynamic(this.#index.slice(), 1));
    return [sources, starts.flatMap((start) => index.slice(start, start + 3))];
  }

  /** Hides each triangle that has shrunk to one vertex in `corners`, from `first` on. Material groups keep their places. */
  hideTorn(corners: Uint32Array, first: number): void {
    const index = this.#copy.index as NonNullable<BufferGeometry['index']>;
    index.array.set(this.#index);
    for (let at = 0; at < this.cornerCount; at += 3) {
      if (corners[first + at] !== corners[first + at + 1]) continue;
      const start = this.#starts[at / 3];
      index.array.fill(this.#index[start], start, start + 3);
    }
    index.needsUpdate = true;
  }

  giveBack(): void {
    const mesh = this.#mesh;
    this.#endStandIn?.();
    if (mesh.geometry === this.#copy) mesh.geometry = this.#original;
    reviewShader(mesh);
    this.#copy.dispose();
  }
}
