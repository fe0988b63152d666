import { course } from '../../scenes/course.ts';
import { platformer } from '../../scenes/planar/platformer.ts';
import { rally, START } from '../../scenes/rally.ts';
import { stagger } from '../../scenes/stagger.ts';
import { drawLevel } from '../planar/level.ts';
import { TIMBER } from '../render/finishes.ts';
import { finishByRole } from '../render/levels.ts';
import { BLUE, GOLD, GREEN, IVORY } from '../render/look.ts';
import type { Exhibits, PlanarExhibit, SpatialExhibit } from './exhibit.ts';

const SKY = '#9cc4e8';

export const GAMES: Exhibits<SpatialExhibit | PlanarExhibit> = {
  course: {
    scene: course,
    file: 'scenes/course.ts',
    look: { eye: [0, 6.6, 13.5], target: [0, 1.9, 0], sky: SKY, finishOf: finishByRole },
  },
  rally: {
    scene: rally,
    file: 'scenes/rally.ts',
    look: {
      eye: [START.x, 5.4, START.z - 15],
      target: [START.x, 2.4, START.z],
      sky: SKY,
      colors: [IVORY],
      finishOf: finishByRole,
    },
  },
  platformer: {
    scene: platformer,
    file: 'scenes/planar/platformer.ts',
    view: { center: [1.5, 2], width: 17, height: 11 },
    color: () => null,
    under: drawLevel,
  },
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
