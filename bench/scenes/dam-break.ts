import type { Scene } from '../harness/types.ts';
import { spatialScene } from '../liquids/scene.ts';

export function load(): Scene {
  return spatialScene(false, 1);
}
