import { Vector3 } from 'three';
import { triangleKey } from './welds.ts';

/** rad. A hexagonal prism keeps its edges, and an octagonal one is shaded round. */
export const CREASE = 1;

/** Normals that are smooth across seams, and sharp where the surface has a crease at rest. */
export class Shading {
  /** For each vertex, the one in which its smooth side's normal is summed. */
  readonly #sides: Uint32Array;
  /** The triangles that count. A second face on the same vertices would cancel the first. */
  readonly #triangles: Uint32Array;
  readonly #sums: Float64Array;
  /** Not of unit length. */
  readonly normals: Float32Array;

  /** `welds` tells which vertices are at one point. `crease` is in rad. */
  constructor(positions: Float32Array, indices: Uint32Array, welds: Uint32Array, crease: number) {
    const firsts = new Map<string, number>();
    for (let at = indices.length - 3; at >= 0; at -= 3) {
      firsts.set(triangleKey(indices[at], indices[at + 1], indices[at + 2]), at);
    }
    this.#triangles = Uint32Array.from(firsts.values()).sort();
    this.#sides = welds.map((_, vertex) => vertex);
    this.#sums = new Float64Array(positions.length);
    this.normals = new Float32Array(positions.length);
    this.update(positions, indices);

    const sidesAt = new Map<number, number[]>();
    const [own, other] = [new Vector3(), new Vector3()];
    for (const [vertex, weld] of welds.entries()) {
      if (own.fromArray(this.#sums, 3 * vertex).lengthSq() === 0) continue;
      const sides = sidesAt.get(weld) ?? [];
      const side = sides.find((first) => own.angleTo(other.fromArray(this.#sums, 3 * first)) <= crease + 1e-4);
      if (side === undefined) sidesAt.set(weld, [...sides, vertex]);
      else this.#sides[vertex] = side;
    }
    this.update(positions, indices);
  }

  update(positions: Float32Array, indices: Uint32Array): void {
    const sums = this.#sums.fill(0);
    const sides = this.#sides;
    const triangles = this.#triangles;
    for (let i = 0; i < triangles.length; i++) {
      const at = triangles[i];
      const a = 3 * indices[at];
      const b = 3 * indices[at + 1];
      const c = 3 * indices[at + 2];
      const ux = positions[b] - positions[a];
      const uy = positions[b + 1] - positions[a + 1];
      const uz = positions[b + 2] - positions[a + 2];
      const vx = positions[c] - positions[a];
      const vy = positions[c + 1] - positions[a + 1];
      const vz = positions[c + 2] - positions[a + 2];
      for (let corner = at; corner < at + 3; corner++) {
        const side = 3 * sides[indices[corner]];
        sums[side] += uy * vz - uz * vy;
        sums[side + 1] += uz * vx - ux * vz;
        sums[side + 2] += ux * vy - uy * vx;
      }
    }
    for (let vertex = 0; vertex < sides.length; vertex++) {
      for (let axis = 0; axis < 3; axis++) this.normals[3 * vertex + axis] = sums[3 * sides[vertex] + axis];
    }
  }
}
