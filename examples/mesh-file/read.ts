// From a model file's bytes to triangles, in Node and in a browser. three.js's loaders do the parsing; they trust their
// input, so each reader adds the checks without which a damaged file would quietly become the wrong cloth.
import type { Object3D } from 'three';
import { longestSide } from '../../scenes/mesh.ts';
import { readGlb } from './glb.ts';
import { readObj } from './obj.ts';
import { readPly } from './ply.ts';
import { readStl } from './stl.ts';
import { worldTriangles } from './triangles.ts';

const READERS: Record<string, (bytes: ArrayBuffer) => Object3D | Promise<Object3D>> = {
  '.obj': readObj,
  '.stl': readStl,
  '.ply': readPly,
  '.glb': readGlb,
};

export const MESH_EXTENSIONS: readonly string[] = Object.keys(READERS);

/** Every three vertices of the result are a triangle. An error's message gives the cause, but not the file's name. */
export async function readMeshFile(name: string, bytes: ArrayBuffer): Promise<{ positions: Float64Array }> {
  const extension = MESH_EXTENSIONS.find((ending) => name.toLowerCase().endsWith(ending));
  if (!extension) throw new Error(`its name must end in one of ${MESH_EXTENSIONS.join(', ')}`);
  if (bytes.byteLength === 0) throw new Error('it is empty');

  const positions = worldTriangles(await READERS[extension](bytes));
  if (positions.length === 0) throw new Error('it has no faces, and points or lines alone make no surface');
  if (!positions.every(Number.isFinite)) throw new Error('it has a coordinate that is not a finite number');
  if (longestSide(positions) === 0) throw new Error('all its vertices are at one point');
  return { positions };
}
