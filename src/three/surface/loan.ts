import { BufferGeometry, Mesh } from 'three';
import { Buffers, dynamic } from '../buffers.ts';
import { drawnRange } from '../pieces.ts';

/** A mesh that draws a copy of its geometry for a while. The original, which others may share, is never touched. */
export class Loan {
  readonly buffers: Buffers;
  readonly vertexCount: number;
  readonly cornerCount: number;
  readonly #mesh: Mesh;
  readonly #original: BufferGeometry;
  readonly #copy: BufferGeometry;
  readonly #index: Uint32Array;
  /** Draws for a skinned mesh, whose shader would pose the vertices a second time. */
  readonly #standIn: Mesh | undefined;

  constructor(mesh: Mesh) {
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

    this.vertexCount = count;
    this.cornerCount = drawnRange(original).count;
    this.buffers = new Buffers(mesh, copy);
    this.#mesh = mesh;
    this.#original = original;
    this.#copy = copy;
    if ('isSkinnedMesh' in mesh) {
      const { castShadow, receiveShadow, renderOrder } = mesh;
      this.#standIn = Object.assign(new Mesh(copy, mesh.material), { castShadow, receiveShadow, renderOrder });
      this.#standIn.layers.mask = mesh.layers.mask;
      mesh.add(this.#standIn).layers.disableAll();
    } else mesh.geometry = copy;
  }

  /** Hides each triangle that has shrunk to one vertex in `corners`, from `first` on. Material groups keep their places. */
  hideTorn(corners: Uint32Array, first: number): void {
    const index = this.#copy.index as NonNullable<BufferGeometry['index']>;
    const { start } = drawnRange(this.#copy);
    index.array.set(this.#index);
    for (let at = 0; at < this.cornerCount; at += 3) {
      if (corners[first + at] !== corners[first + at + 1]) continue;
      index.array.fill(this.#index[start + at], start + at, start + at + 3);
    }
    index.needsUpdate = true;
  }

  giveBack(): void {
    const mesh = this.#mesh;
    if (this.#standIn) mesh.remove(this.#standIn).layers.mask = this.#standIn.layers.mask;
    if (mesh.geometry === this.#copy) mesh.geometry = this.#original;
    this.#copy.dispose();
  }
}
