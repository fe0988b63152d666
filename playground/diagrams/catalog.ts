import type { Diagram } from './diagram.ts';
import { optics } from './optics.ts';
import { queries } from './queries.ts';
import { vectors } from './vectors.ts';

/** By their names in the URL. */
export const DIAGRAMS: ReadonlyMap<string, Diagram> = new Map<string, Diagram>([
  ['vectors', vectors],
  ['geometry', queries],
  ['optics', optics],
]);
