import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Mesh } from 'three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { CLOTH_SECONDS, GARMENT_FILE, garment } from '../../scenes/benchmark-cloths.ts';
import { MEAN_STRETCH, stretchGauge, WORST_STRETCH } from '../cloth/gauge.ts';
import { clothModel } from '../cloth/model.ts';
import { ROOT } from '../harness/package.ts';
import { fasterThan, noMoreThan } from '../harness/requirements.ts';
import type { Scene } from '../harness/types.ts';

export function load(): Scene | { skipped: string } {
  const path = resolve(process.env.HOOKEAN_MESHES || resolve(ROOT, '../shared/meshes'), GARMENT_FILE);
  if (!existsSync(path)) return { skipped: `${path} is missing; set HOOKEAN_MESHES to the folder that holds it` };

  const mesh = new OBJLoader().parse(readFileSync(path, 'utf8')).children[0] as Mesh;
  const model = clothModel(garment(mesh.geometry.getAttribute('position').array));
  return {
    description: `${model.sources.length} vertices hanging from the ${model.pins.length} at the top of its pieces`,
    seconds: CLOTH_SECONDS,
    start: (engine) => engine.cloth?.(model),
    gauge: () => stretchGauge(model),
    judge: (results) => [
      fasterThan(results, 'jolt', 2, 5),
      noMoreThan(results, MEAN_STRETCH, 'jolt'),
      noMoreThan(results, WORST_STRETCH, 'jolt'),
    ],
  };
}
