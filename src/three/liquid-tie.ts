import { type BufferAttribute, BufferGeometry, type Material, Mesh, type MeshPhysicalMaterial } from 'three';
import type { Liquid } from '../liquids/liquid.ts';
import type { LiquidMesh } from '../liquids/surface.ts';
import { Buffers, dynamic, uploadFirst } from './buffers.ts';
import type { Tie } from './tie.ts';

/** The fewest vertices that the buffers have room for. */
const LEAST_ROOM = 1024;

/** A liquid's surface as of the last step. Each step has other vertices, so no picture lies between two steps. */
export class LiquidTie implements Tie {
  readonly object: Mesh;
  readonly things: readonly [Liquid];
  #buffers!: Buffers;
  #shown: LiquidMesh | undefined;

  constructor(liquid: Liquid, material: Material) {
    this.object = new Mesh(undefined, material);
    this.things = [liquid];
    // A shadow map knows no transparency, and would put all that is under water in the dark.
    this.object.castShadow = !material.transparent && !(material as MeshPhysicalMaterial).transmission;
    this.object.receiveShadow = true;
    this.#makeRoom(0, 0);
  }

  show(): void {
    // A sleeper gives the same mesh again.
    const { mesh } = this.things[0];
    const { positions, normals, indices } = mesh;
    const vertexCount = positions.length / 3;
    const { attributes, index } = this.object.geometry;
    if (vertexCount > attributes.position.count || indices.length > (index as BufferAttribute).count) {
      this.#makeRoom(vertexCount, indices.length);
    }
    this.object.updateWorldMatrix(true, false);
    if (!this.#buffers.trackObject() && mesh === this.#shown) return;
    this.#shown = mesh;
    this.#buffers.writePositions(positions, 0, vertexCount);
    this.#buffers.writeNormals(normals, 0);
    for (const name of ['position', 'normal'])
      uploadFirst(this.object.geometry.attributes[name] as BufferAttribute, vertexCount);
    this.#writeIndices(indices);
  }

  /** A buffer on the graphics card cannot grow, and an old WebGPURenderer notices new ones only in a new geometry. */
  #makeRoom(vertexCount: number, indexCount: number): void {
    const room = Math.max(2 * vertexCount, LEAST_ROOM);
    const geometry = new BufferGeometry()
      .setAttribute('position', dynamic(new Float32Array(3 * room), 3))
      .setAttribute('normal', dynamic(new Float32Array(3 * room), 3))
      .setIndex(dynamic(new Uint32Array(Math.max(2 * indexCount, 6 * room)), 1));
    this.object.geometry.dispose();
    this.object.geometry = geometry;
    this.#buffers = new Buffers(this.object, geometry);
  }

  #writeIndices(indices: Uint32Array): void {
    const { geometry, matrixWorld } = this.object;
    const index = geometry.index as BufferAttribute;
    const array = index.array as Uint32Array;
    array.set(indices);
    // Under a mirrored parent, three.js takes the other side of a triangle for its front.
    if (matrixWorld.determinant() < 0) array.subarray(0, indices.length).reverse();
    // `toJSON` and exporters save the whole buffer, so it must hold no triangles of earlier frames.
    array.fill(0, indices.length, geometry.drawRange.count);
    geometry.setDrawRange(0, indices.length);
    uploadFirst(index, indices.length);
  }
}
