import { billiards } from '../../scenes/billiards.ts';
import { bridge } from '../../scenes/bridge.ts';
import { dominoes, spiralRadius } from '../../scenes/dominoes.ts';
import { DEPTH, floating, WIDTH } from '../../scenes/floating.ts';
import { linkage } from '../../scenes/linkage.ts';
import { pile } from '../../scenes/pile.ts';
import { pyramid } from '../../scenes/pyramid.ts';
import { type Garment, ragdolls } from '../../scenes/ragdolls.ts';
import { rockfall } from '../../scenes/rockfall.ts';
import { shapes } from '../../scenes/shapes.ts';
import { precessionTheory } from '../../scenes/theory/precession.ts';
import { sliderCrankTheory } from '../../scenes/theory/slider-crank.ts';
import { topAndCoin } from '../../scenes/top-and-coin.ts';
import { wreckingBall } from '../../scenes/wrecking-ball.ts';
import { CONCRETE, GLASS, GRASS, PALETTE, POOL_TABLE, poolBall, STONE, TIMBER } from '../render/finishes.ts';
import { BLUE, CORAL, type Finish, GOLD, GREEN, IVORY } from '../render/look.ts';
import { Cue } from '../tools/cue.ts';
import type { Exhibits, SpatialExhibit } from './exhibit.ts';

function clothing({ number, garment }: { number: number; garment: Garment }): Finish {
  const colors = { shirt: PALETTE[number % PALETTE.length], trousers: '#4a5f8c', skin: '#d9b48a' };
  return { color: colors[garment], roughness: 0.8 };
}

export const BODIES: Exhibits<SpatialExhibit> = {
  billiards: {
    scene: billiards,
    file: 'scenes/billiards.ts',
    look: {
      eye: [0, 4.3, 2.2],
      target: [0, 0.76, -0.05],
      finishOf: ({ surface, userData }) => (surface === 'ball' ? poolBall(userData) : POOL_TABLE[surface ?? '']),
    },
    tool: (world) => new Cue(world),
  },
  dominoes: {
    scene: dominoes,
    file: 'scenes/dominoes.ts',
    look: { eye: [0.2, 0.75, 1], target: [0, 0, 0] },
    // The fall runs along the row at half a metre a second or more.
    fit: ({ count, spacing }) => ({
      scale: spiralRadius(count * spacing) / 0.36,
      duration: 2 + (count * spacing) / 0.5,
    }),
  },
  'wrecking-ball': {
    scene: wreckingBall,
    file: 'scenes/wrecking-ball.ts',
    look: {
      eye: [-7, 5.5, 15],
      target: [0, 3.4, 0],
      colors: ['#c4623f', '#b0523a', '#d17a50'],
      finishOf: ({ type, shape }) =>
        type === 'static' ? { color: GOLD } : shape.type === 'sphere' ? STONE : undefined,
    },
    duration: 12,
  },
  bridge: {
    scene: bridge,
    file: 'scenes/bridge.ts',
    look: {
      eye: [2.5, 8, 16.5],
      target: [0, 2, 0],
      rodRadius: 0.02,
      finishOf: ({ type, surface }) => (type === 'static' ? GRASS : surface === 'wood' ? TIMBER : undefined),
    },
    duration: 16,
  },
  'top-and-coin': {
    scene: topAndCoin,
    file: 'scenes/top-and-coin.ts',
    look: { eye: [0, 0.52, 0.95], target: [0, 0, 0.07], colors: [CORAL, GOLD] },
    duration: 12,
    theory: precessionTheory,
    layers: ['theory'],
  },
  linkage: {
    scene: linkage,
    file: 'scenes/linkage.ts',
    look: { eye: [1, 1.6, 4.4], target: [0.1, 1, 0], colors: [CORAL, BLUE, IVORY, GREEN, GOLD] },
    theory: sliderCrankTheory,
    layers: ['theory'],
  },
  ragdolls: {
    scene: ragdolls,
    file: 'scenes/ragdolls.ts',
    look: {
      eye: [2.8, 3.6, 5.6],
      target: [0, 0.6, 0],
      finishOf: ({ type, userData }) => (type === 'static' ? TIMBER : clothing(userData)),
    },
    duration: 8,
  },
  rockfall: {
    scene: rockfall,
    file: 'scenes/rockfall.ts',
    look: {
      eye: [13, 20, 24],
      target: [-1, 4, 0],
      finishOf: ({ type, mass }) =>
        type === 'static' ? GRASS : { color: mass > 250 ? '#c9c1b4' : '#b8916a', roughness: 0.9 },
    },
    duration: 14,
  },
  shapes: {
    scene: shapes,
    file: 'scenes/shapes.ts',
    look: {
      eye: [3.4, 6.8, 9.4],
      target: [0, 1.3, 0],
      finishOf: ({ type }) => (type === 'static' ? GRASS : undefined),
    },
    duration: 14,
  },
  floating: {
    scene: floating,
    file: 'scenes/floating.ts',
    look: {
      eye: [4, 4.6, 7.5],
      target: [0, 1.1, 0],
      water: { width: WIDTH, depth: DEPTH },
      finishOf: ({ type }) => (type === 'static' ? GLASS : undefined),
    },
    duration: 14,
  },
  pyramid: {
    scene: pyramid,
    file: 'scenes/pyramid.ts',
    look: {
      eye: [-8, 20, 50],
      target: [1, 6, 0],
      colors: [GOLD, '#f0a020', '#ffcb66'],
      finishOf: ({ type, shape }) =>
        type === 'static' ? CONCRETE : shape.type === 'sphere' ? { color: CORAL } : undefined,
    },
    fit: ({ layers, ballSpeed }) => ({ scale: Math.max(0.6, layers / 15), duration: ballSpeed > 0 ? 12 : undefined }),
    sampleEvery: 4,
  },
  pile: {
    scene: pile,
    file: 'scenes/pile.ts',
    look: {
      eye: [24, 27, 38],
      target: [0, 7.5, 0],
      colors: [CORAL, GOLD, GREEN, BLUE, IVORY],
      finishOf: ({ type, position }) => (type === 'static' ? (position.y > 0 ? GLASS : CONCRETE) : undefined),
    },
    fit: ({ side, layers }) => ({ scale: Math.max(0.25, side / 14, layers / 16) }),
    sampleEvery: 4,
  },
};
