import type { Body } from 'hookean';
import { boat } from '../../scenes/boat.ts';
import { damBreak } from '../../scenes/dam-break.ts';
import { honey } from '../../scenes/honey.ts';
import { PACE, pouring } from '../../scenes/pouring.ts';
import { sloshing } from '../../scenes/sloshing.ts';
import { boatTheory, sloshingTheory } from '../../scenes/theory/liquids.ts';
import { CONCRETE, GLASS, TIMBER } from '../render/finishes.ts';
import { CORAL, type Finish, GOLD, IVORY } from '../render/look.ts';
import type { Exhibits, SpatialExhibit } from './exhibit.ts';

/** A vessel has to be seen for itself, which a tank's pane does not. */
const VESSEL: Finish = { ...GLASS, roughness: 0.15, opacity: 0.12 };
const BY_ROLE: Readonly<Record<string, Finish>> = {
  glass: GLASS,
  cup: VESSEL,
  bowl: VESSEL,
  quay: CONCRETE,
  boat: { color: CORAL },
  ingot: { color: GOLD, roughness: 0.3, metalness: 0.3 },
};

function finishOf({ userData }: Body): Finish | undefined {
  return BY_ROLE[userData?.role];
}

export const LIQUIDS: Exhibits<SpatialExhibit> = {
  'dam-break': {
    scene: damBreak,
    file: 'scenes/dam-break.ts',
    look: { eye: [1.1, 2, 3.9], target: [0, 0.5, 0], finishOf: (body) => finishOf(body) ?? TIMBER },
    duration: 12,
  },
  sloshing: {
    scene: sloshing,
    file: 'scenes/sloshing.ts',
    look: { eye: [0.25, 0.75, 1.8], target: [0, 0.26, 0], finishOf },
    duration: 15,
    theory: sloshingTheory,
    layers: ['theory'],
  },
  boat: {
    scene: boat,
    file: 'scenes/boat.ts',
    look: { eye: [1.2, 1.9, 2.7], target: [0, 0.42, -0.05], finishOf },
    duration: 18,
    theory: boatTheory,
  },
  pouring: {
    scene: pouring,
    file: 'scenes/pouring.ts',
    look: { eye: [0.15, 0.62, 1.2], target: [-0.05, 0.28, 0], colors: [CORAL], finishOf },
    speed: PACE,
    fit: ({ seconds }) => ({ duration: 2 * seconds + 1 }),
  },
  honey: {
    scene: honey,
    file: 'scenes/honey.ts',
    look: { eye: [0.25, 0.35, 0.7], target: [0, 0.11, 0], colors: [IVORY] },
    duration: 12,
  },
};
