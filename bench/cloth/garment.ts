import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Mesh } from 'three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { GARMENT_FILE, garment, type MeshCloth } from '../../scenes/benchmark-cloths.ts';
import { ROOT } from '../harness/package.ts';

const PATH: string = resolve(process.env.HOOKEAN_MESHES || resolve(ROOT, '../shared/meshes'), GARMENT_FILE);

/** Why the garment cannot be loaded, if it cannot. */
export const GARMENT_FAULT: string | undefined = existsSync(PATH)
  ? undefined
  : `${PATH} is missing; set HOOKEAN_MESHES to the folder that holds it`;

export function loadGarment(): MeshCloth {
  const mesh = new OBJLoader().parse(readFileSync(PATH, 'utf8')).children[0] as Mesh;
  return garment(mesh.geometry.getAttribute('position').array);
}
