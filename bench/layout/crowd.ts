import type { MeshShape, Triple } from './types.ts';

/** Characters in a level. Each engine is told every one's walk in every step, as a game would. */
export interface Crowd {
  level: MeshShape;
  /** Of their feet. */
  places: Triple[];
  /** m/s. The scene changes these between steps. */
  walks: Triple[];
}

/** Hookean's defaults, in m and rad. */
export const FIGURE = { radius: 0.3, height: 1.8, stepHeight: 0.35, maxSlope: 0.8 } as const;
