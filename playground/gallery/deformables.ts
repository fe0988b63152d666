import { atwood } from '../../scenes/atwood.ts';
import { balloons } from '../../scenes/balloons.ts';
import { clay } from '../../scenes/clay.ts';
import { coveredUrn } from '../../scenes/covered-urn.ts';
import { drapedCloth } from '../../scenes/draped-cloth.ts';
import { flag } from '../../scenes/flag.ts';
import { foldingCloth } from '../../scenes/folding-cloth.ts';
import { hammock } from '../../scenes/hammock.ts';
import { jello } from '../../scenes/jello.ts';
import { loadedRope } from '../../scenes/loaded-rope.ts';
import { springLattice } from '../../scenes/spring-lattice.ts';
import { standingWaves } from '../../scenes/standing-waves.ts';
import { tearableCloth } from '../../scenes/tearable-cloth.ts';
import { atwoodTheory, standingWaveTheory } from '../../scenes/theory/ropes.ts';
import { trampoline } from '../../scenes/trampoline.ts';
import { GLASS, TIMBER } from '../render/finishes.ts';
import { BLUE, CORAL, GOLD, GREEN, IVORY, VIOLET } from '../render/look.ts';
import type { Exhibits, SpatialExhibit } from './exhibit.ts';

export const DEFORMABLES: Exhibits<SpatialExhibit> = {
  flag: {
    scene: flag,
    file: 'scenes/flag.ts',
    look: { eye: [1.3, 1.7, 3.3], target: [0.65, 1.68, 0], print: 'emblem' },
  },
  'draped-cloth': {
    scene: drapedCloth,
    file: 'scenes/draped-cloth.ts',
    look: { eye: [1.6, 1.6, 2.2], target: [0, 0.78, 0], print: 'gingham' },
  },
  'covered-urn': {
    scene: coveredUrn,
    file: 'scenes/covered-urn.ts',
    look: { eye: [1.2, 1.75, 2.1], target: [0, 0.6, 0], print: 'gingham' },
  },
  'folding-cloth': {
    scene: foldingCloth,
    file: 'scenes/folding-cloth.ts',
    look: { eye: [1.2, 0.5, 0.55], target: [0, 0.2, 0.04], print: 'stripes' },
    fit: ({ length, speed }) => ({ duration: length / speed + 3 }),
  },
  'tearable-cloth': {
    scene: tearableCloth,
    file: 'scenes/tearable-cloth.ts',
    look: { eye: [2.2, 1.8, 4.2], target: [0, 1.1, 0], colors: [BLUE], print: 'gingham' },
    duration: 10,
  },
  hammock: {
    scene: hammock,
    file: 'scenes/hammock.ts',
    look: {
      eye: [0.7, 3.3, 4.5],
      target: [0, 0.95, 0],
      colors: [BLUE, GREEN, GOLD],
      print: 'stripes',
      isPrintedFromAbove: true,
      finishOf: ({ type, surface }) => (type === 'static' || surface === 'wood' ? TIMBER : undefined),
    },
  },
  trampoline: {
    scene: trampoline,
    file: 'scenes/trampoline.ts',
    look: { eye: [2.7, 2.6, 5.1], target: [0, 1.05, 0], colors: [CORAL], print: 'target' },
    duration: 18,
    fit: ({ height }) => ({ scale: Math.max(1, height / 1.6) }),
  },
  balloons: {
    scene: balloons,
    file: 'scenes/balloons.ts',
    look: {
      eye: [0.8, 1.25, 3.8],
      target: [0.2, 0.85, 0],
      colors: [IVORY],
      pointRadius: 0.009,
      rodRadius: 0.003,
      rubber: [CORAL, GOLD, BLUE],
    },
  },
  rope: {
    scene: loadedRope,
    file: 'scenes/loaded-rope.ts',
    look: { eye: [1.2, 2.3, 5.8], target: [0, 1.45, 0], colors: [CORAL] },
    layers: ['trails'],
    trails: { 0: 420 },
  },
  'standing-waves': {
    scene: standingWaves,
    file: 'scenes/standing-waves.ts',
    look: { eye: [0.3, 0.9, 2.8], target: [0, 0.55, 0], colors: [CORAL] },
    theory: standingWaveTheory,
    layers: ['theory'],
    duration: 20,
  },
  atwood: {
    scene: atwood,
    file: 'scenes/atwood.ts',
    look: { eye: [1.3, 1.8, 5.4], target: [0, 1.35, 0], colors: [BLUE, CORAL] },
    theory: atwoodTheory,
    layers: ['theory', 'velocity'],
    duration: 5,
  },
  jello: {
    scene: jello,
    file: 'scenes/jello.ts',
    look: {
      eye: [1.6, 1.4, 2.6],
      target: [0, 0.45, 0],
      colors: [CORAL, GOLD, GREEN, BLUE, VIOLET],
      finishOf: () => GLASS,
    },
    duration: 9,
  },
  clay: {
    scene: clay,
    file: 'scenes/clay.ts',
    look: { eye: [0.9, 1.3, 3], target: [0, 0.5, 0], colors: [IVORY, CORAL, BLUE] },
    duration: 6,
    fit: ({ height }) => ({ scale: Math.max(1, height / 1.5) }),
  },
  'spring-lattice': {
    scene: springLattice,
    file: 'scenes/spring-lattice.ts',
    look: { eye: [1.2, 0.95, 1.9], target: [0, 0.42, 0], colors: [CORAL] },
    duration: 7,
    fit: ({ height }) => ({ scale: Math.max(1, height / 0.9) }),
  },
};
