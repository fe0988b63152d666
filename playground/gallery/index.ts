import { integrators } from '../../scenes/integrators.ts';
import { optics } from '../diagrams/optics.ts';
import { queries } from '../diagrams/queries.ts';
import { vectors } from '../diagrams/vectors.ts';
import { BODIES } from './bodies.ts';
import { DEFORMABLES } from './deformables.ts';
import type { Exhibit, Exhibits } from './exhibit.ts';
import { GAMES } from './games.ts';
import { LIQUIDS } from './liquids.ts';
import { MECHANICS } from './mechanics.ts';
import { MODELS } from './models.ts';
import { PLANAR } from './planar.ts';

/** By their headings in the list of scenes. */
export const GROUPS: Readonly<Record<string, Exhibits>> = {
  Mechanics: {
    ...MECHANICS,
    integrators: { scene: integrators, file: 'scenes/integrators.ts', layers: ['theory'], duration: 30 },
  },
  'Cloth, rope, jello': DEFORMABLES,
  'Rigid bodies': BODIES,
  Liquids: LIQUIDS,
  Games: GAMES,
  'Your own mesh': MODELS,
  'In the plane': PLANAR,
  Geometry: {
    vectors: { ...vectors, file: 'playground/diagrams/vectors.ts' },
    geometry: { ...queries, file: 'playground/diagrams/queries.ts' },
    optics: { ...optics, file: 'playground/diagrams/optics.ts' },
  },
};

export const GALLERY: ReadonlyMap<string, Exhibit> = new Map(Object.values(GROUPS).flatMap(Object.entries));

/** The one that opens if the URL names none. */
export const FIRST: string = 'flag';
