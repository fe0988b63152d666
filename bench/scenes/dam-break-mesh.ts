import type { Scene } from '../harness/types.ts';
import { spatialScene } from '../liquids/scene.ts';

export function load(): Scene {
  return spatialScene(true, 0.7);
}
