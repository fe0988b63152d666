import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readMeshFile } from '../../examples/mesh-file/read.ts';

/** The loose triangles of a file in the folder that HOOKEAN_MESHES names. */
export async function readMesh(file: string): Promise<Float64Array> {
  const bytes = readFileSync(join(process.env.HOOKEAN_MESHES ?? '', file));
  return (await readMeshFile(file, new Uint8Array(bytes).buffer)).positions;
}
