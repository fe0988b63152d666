import type { Context } from '../kernel/context.ts';
import { LiquidSurfaceRecord } from '../kernel/generated/bindings.ts';

/** A liquid's surface. It is closed, and runs along the walls that the liquid wets. */
export interface LiquidMesh {
  /** x, y, z of each vertex in m, or x, y in 2D. */
  readonly positions: Float32Array;
  /** The same for the unit normals, which point out of the liquid. */
  readonly normals: Float32Array;
  /** Three for each triangle, anticlockwise from outside. In 2D, two for each segment, which has the liquid on its left. */
  readonly indices: Uint32Array;
}

/** The f32 in each of the kernel's vertices: a position and a normal, each with a spare. */
const STRIDE = 8;

/** @internal */
export function meshOf({ kernel, heap, space: { dimensions } }: Context, liquid: number): LiquidMesh {
  const { vertexCount, indexCount, vertices, indices } = new LiquidSurfaceRecord(heap, kernel.surfaceOf(liquid));
  const { buffer } = heap.view;
  const source = new Float32Array(buffer, vertices, STRIDE * vertexCount);
  const positions = new Float32Array(dimensions * vertexCount);
  const normals = new Float32Array(positions.length);
  for (let i = 0, at = 0; i < source.length; i += STRIDE) {
    for (let axis = 0; axis < dimensions; axis++, at++) {
      positions[at] = source[i + axis];
      normals[at] = source[i + 4 + axis];
    }
  }
  return Object.freeze({ positions, normals, indices: new Uint32Array(new Uint32Array(buffer, indices, indexCount)) });
}
