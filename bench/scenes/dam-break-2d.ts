import type { Scene } from '../harness/types.ts';
import { planarScene } from '../liquids/scene.ts';

export function load(): Scene {
  return planarScene(10_000);
}
