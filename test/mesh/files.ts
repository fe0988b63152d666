import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Mesh } from 'three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { readMeshFile } from '../../examples/mesh-file/read.ts';

export const folder = process.env.HOOKEAN_MESHES ?? '';

/** The published volume of each file that is closed. It is 0 for one that is too open to fill. */
export const VOLUMES: Record<string, number | undefined> = {
  'Box.glb': 1,
  'spot_triangulated.obj': 0.7182588,
  'spot_control_mesh.obj': 0.8447911,
  'idler_riser.STL': 1.487803,
  'character.glb': undefined,
  'flag.glb': undefined,
  'female_elegantsuit01.obj': 0,
};

/** The loose triangles of a file of any format, as the playground reads them. */
export async function readMesh(file: string): Promise<Float64Array> {
  return (await readMeshFile(file, new Uint8Array(readFileSync(join(folder, file))).buffer)).positions;
}

/** Those of an OBJ or STL file, as three.js's loaders return them. */
export function load(file: string): number[] {
  const bytes = readFileSync(join(folder, file));
  const geometries = file.endsWith('.obj')
    ? new OBJLoader().parse(bytes.toString()).children.map((child) => (child as Mesh).geometry)
    : [new STLLoader().parse(new Uint8Array(bytes).buffer)];
  return geometries.flatMap((geometry) => [...geometry.attributes.position.array]);
}
