import { MeshoptSimplifier } from 'meshoptimizer';
import { readMeshFile } from '../../examples/mesh-file/read.ts';
import { fitToSize, type TriangleMesh, triangleCount } from '../../scenes/mesh.ts';

/** A finer mesh would be slow to make into a scene, and as cloth would hold up the page at every step. */
export const MOST_TRIANGLES: number = 12_000;

/** A mesh from a file of the user's. */
export interface Model {
  name: string;
  mesh: TriangleMesh;
  /** In the file. The mesh may have fewer. */
  triangles: number;
}

async function simplify(mesh: TriangleMesh): Promise<TriangleMesh> {
  await MeshoptSimplifier.ready;
  // Far from the origin, 32 bits would lose its detail.
  const corners = Float32Array.from(fitToSize(mesh, 1, 0).positions);
  // The simplifier takes copies of a point for a seam, even unused ones, so they go.
  const indices = MeshoptSimplifier.generatePositionRemap(corners, 3);
  const [places, count] = MeshoptSimplifier.compactMesh(indices);
  const points = new Float32Array(3 * count);
  for (const [i, place] of places.entries())
    if (place < count) points.set(corners.subarray(3 * i, 3 * i + 3), 3 * place);
  // Cloth bends only at its vertices, so flat parts must keep their share of them.
  const [kept] = MeshoptSimplifier.simplify(indices, points, 3, 3 * MOST_TRIANGLES, 1, ['Regularize']);
  // Without indices, like any file's mesh, so that no vertex is left over.
  return {
    positions: Float64Array.from({ length: 3 * kept.length }, (_, i) => points[3 * kept[Math.floor(i / 3)] + (i % 3)]),
  };
}

/** Does all the work that grows with the size of the file. */
export async function prepareModel(file: File): Promise<Model> {
  const { positions } = await readMeshFile(file.name, await file.arrayBuffer());
  const triangles = triangleCount({ positions });
  const mesh = triangles > MOST_TRIANGLES ? await simplify({ positions }) : { positions };
  return { name: file.name, mesh, triangles };
}
