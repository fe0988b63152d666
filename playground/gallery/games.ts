import { stagger } from '../../scenes/stagger.ts';
import { TIMBER } from '../render/finishes.ts';
import { BLUE, GOLD, GREEN } from '../render/look.ts';
import type { Exhibits, PlanarExhibit, SpatialExhibit } from './exhibit.ts';

export const GAMES: Exhibits<SpatialExhibit | PlanarExhibit> = {
  stagger: {
    scene: stagger,
    file: 'scenes/stagger.ts',
    look: {
      eye: [2.6, 2, 4],
      target: [0, 0.85, 0],
      colors: [GOLD, BLUE, GREEN],
      finishOf: ({ shape }) => (shape.type === 'box' ? TIMBER : undefined),
    },
  },
};
