// From a tree of three.js objects to plain triangles.
import { type BufferGeometry, type InstancedMesh, Matrix4, type Mesh, type Object3D, Vector3 } from 'three';
import { HookeanError } from '../input/error.ts';

/** A mesh, or one instance of it. */
export interface Piece {
  readonly mesh: Mesh;
  /** From the geometry's frame to the one that the triangles are wanted in. */
  readonly matrix: Matrix4;
}

export interface Triangles {
  /** Every vertex of every piece, in order. */
  readonly positions: Float64Array;
  readonly indices: Uint32Array;
}

/** Brings the world matrices of an object, its parents and its children up to date, without waiting for a render. */
export function refreshMatrices(object: Object3D): void {
  object.parent?.updateWorldMatrix(true, false);
  // Unlike updateWorldMatrix, this also refreshes a skinned mesh's bind matrix.
  object.updateMatrixWorld(true);
}

export function requireInvertible(name: string, matrix: Matrix4): void {
  const determinant = matrix.determinant();
  if (determinant === 0 || !matrix.elements.every(Number.isFinite)) {
    const fault = 'has a scale of 0 or a transform that is not finite, its own or a parent’s';
    throw new HookeanError('invalid-argument', `${name} ${fault}`);
  }
}

/** The meshes of a tree, in the world. The branches that are `taken` move by themselves, and are left out. */
export function piecesOf(name: string, root: Object3D, taken: { has(object: Object3D): boolean }): Piece[] {
  refreshMatrices(root);
  const pieces: Piece[] = [];
  const visit = (object: Object3D): void => {
    if (taken.has(object)) return;
    if ('isBatchedMesh' in object) {
      throw new HookeanError('invalid-argument', `${name} holds a BatchedMesh; give meshes or an InstancedMesh`);
    }
    const mesh = object as Mesh;
    if (mesh.isMesh && drawnRange(mesh.geometry).count > 0) {
      for (const matrix of placesOf(mesh)) pieces.push({ mesh, matrix });
    }
    for (const child of object.children) visit(child);
  };
  visit(root);
  if (pieces.length === 0) {
    throw new HookeanError('invalid-argument', `${name} has no mesh with triangles that is not simulated already`);
  }
  return pieces;
}

/** The world matrix of a mesh, or of each of its instances. */
export function placesOf(mesh: Mesh | InstancedMesh): Matrix4[] {
  if (!('isInstancedMesh' in mesh)) return [mesh.matrixWorld.clone()];
  return Array.from({ length: mesh.count }, (_, i) =>
    new Matrix4().fromArray(mesh.instanceMatrix.array, 16 * i).premultiply(mesh.matrixWorld),
  );
}

/** The corners that a geometry draws, in whole triangles. */
export function drawnRange({ index, attributes, drawRange }: BufferGeometry): { start: number; count: number } {
  const { start } = drawRange;
  const all = attributes.position ? (index ?? attributes.position).count : 0;
  const count = Math.max(0, Math.min(drawRange.count, all - start));
  return { start, count: count - (count % 3) };
}

/** The pieces as they are drawn, morphed and posed. A mirrored one is wound back, so that its outside stays outside. */
export function trianglesOf(pieces: readonly Piece[]): Triangles {
  const total = (size: (geometry: BufferGeometry) => number): number =>
    pieces.reduce((sum, { mesh }) => sum + size(mesh.geometry), 0);
  const positions = new Float64Array(3 * total(({ attributes }) => attributes.position.count));
  const indices = new Uint32Array(total((geometry) => drawnRange(geometry).count));
  const point = new Vector3();
  let [vertex, corner] = [0, 0];
  for (const { mesh, matrix } of pieces) {
    const { index, attributes } = mesh.geometry;
    const { start, count } = drawnRange(mesh.geometry);
    const order = matrix.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
    for (let i = 0; i < count; i++) {
      const at = start + i - (i % 3) + order[i % 3];
      indices[corner++] = vertex + (index ? index.getX(at) : at);
    }
    for (let i = 0; i < attributes.position.count; i++) {
      mesh.getVertexPosition(i, point).applyMatrix4(matrix);
      point.toArray(positions, 3 * vertex++);
    }
  }
  return { positions, indices };
}
