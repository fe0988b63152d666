import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Mesh } from 'three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { ROOT } from '../harness/package.ts';

function pathOf(file: string): string {
  return resolve(process.env.HOOKEAN_MESHES || resolve(ROOT, '../shared/meshes'), file);
}

/** Why a mesh cannot be loaded, if it cannot. */
export function meshFault(file: string): string | undefined {
  return existsSync(pathOf(file))
    ? undefined
    : `${pathOf(file)} is missing; set HOOKEAN_MESHES to the folder that holds it`;
}

/** The loose triangles of an OBJ file. */
export function loadPositions(file: string): number[] {
  const meshes = new OBJLoader().parse(readFileSync(pathOf(file), 'utf8')).children as Mesh[];
  return meshes.flatMap((mesh) => [...mesh.geometry.getAttribute('position').array]);
}
