// From a model file's bytes to its shape, in Node and in a browser. Loaders trust their input, so each reader adds the
// checks without which a damaged file would quietly become the wrong cloth.
import type { Object3D } from 'three';
import { longestSide } from '../../scenes/mesh.ts';
import { MESH_EXTENSIONS } from './extensions.ts';
import { readGltf } from './gltf.ts';
import { readObj } from './obj.ts';
import { readPly } from './ply.ts';
import { readStl } from './stl.ts';
import { worldTriangles } from './triangles.ts';

export { MESH_EXTENSIONS };

export interface MeshFile {
  /** What three.js can draw. */
  readonly object: Object3D;
  /** Every three vertices are a triangle. */
  readonly positions: Float64Array;
}

const READERS: Record<
  (typeof MESH_EXTENSIONS)[number],
  (bytes: ArrayBuffer, withTextures: boolean) => Object3D | Promise<Object3D>
> = {
  '.obj': readObj,
  '.stl': readStl,
  '.ply': readPly,
  '.glb': readGltf,
  '.gltf': readGltf,
};

/** An error's message gives the cause, but not the file's name. `withTextures` needs a browser. */
export async function readMeshFile(name: string, bytes: ArrayBuffer, withTextures: boolean = false): Promise<MeshFile> {
  const extension = MESH_EXTENSIONS.find((ending) => name.toLowerCase().endsWith(ending));
  if (!extension) throw new Error(`its name must end in one of ${MESH_EXTENSIONS.join(', ')}`);
  if (bytes.byteLength === 0) throw new Error('it is empty');

  const object = await READERS[extension](bytes, withTextures);
  const positions = worldTriangles(object);
  if (positions.length === 0) throw new Error('it has no faces, and points or lines alone make no surface');
  if (!positions.every(Number.isFinite)) throw new Error('it has a coordinate that is not a finite number');
  if (longestSide(positions) === 0) throw new Error('all its vertices are at one point');
  return { object, positions };
}
