import { Background } from './background.ts';
import type { Model } from './prepare.ts';
import type { Order } from './replay.ts';

// There are two, so that moving a slider does not cancel the reading of a file.

export const fileReader: Background<File, Model> = new Background(
  () => new Worker(new URL('./file-worker.ts', import.meta.url), { type: 'module' }),
);

export const sceneBuilder: Background<Order, unknown[]> = new Background(
  () => new Worker(new URL('./scene-worker.ts', import.meta.url), { type: 'module' }),
);
