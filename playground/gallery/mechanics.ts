import { Vec3 } from 'hookean';
import { bouncingBall } from '../../scenes/bouncing-ball.ts';
import { cradle } from '../../scenes/cradle.ts';
import { fireworks } from '../../scenes/fireworks.ts';
import { galaxy, KILOPARSEC, MILLION_YEARS } from '../../scenes/galaxy.ts';
import { AU, DAY, orbits } from '../../scenes/orbits.ts';
import { projectile, reachOf } from '../../scenes/projectile.ts';
import { paceOf, recoil } from '../../scenes/recoil.ts';
import { springs } from '../../scenes/springs.ts';
import { bounceTheory, projectileTheory } from '../../scenes/theory/flight.ts';
import { recoilTheory } from '../../scenes/theory/impact.ts';
import { orbitsTheory } from '../../scenes/theory/kepler.ts';
import { springsTheory } from '../../scenes/theory/swings.ts';
import { CHROME } from '../render/finishes.ts';
import { BLUE, CORAL, GOLD, GREEN, IVORY, STEEL } from '../render/look.ts';
import type { Exhibits, SpatialExhibit } from './exhibit.ts';

export const MECHANICS: Exhibits<SpatialExhibit> = {
  projectile: {
    scene: projectile,
    file: 'scenes/projectile.ts',
    look: { eye: [6, 5, 24], target: [8.5, 2.2, 0], colors: [GOLD, BLUE] },
    fit({ speed, angle }) {
      const { height, distance, seconds } = reachOf(speed, angle);
      return { scale: Math.max(0.2, height / 8, distance / 18), duration: seconds + 2 };
    },
    theory: projectileTheory,
    totalsOf: 'both balls',
    layers: ['theory', 'trails', 'velocity'],
    trails: { 0: 480, 1: 480 },
  },
  'bouncing-ball': {
    scene: bouncingBall,
    file: 'scenes/bouncing-ball.ts',
    look: { eye: [1.7, 2, 7.8], target: [2.5, 1.05, 0], colors: [CORAL] },
    duration: 6.5,
    theory: bounceTheory,
    layers: ['theory', 'trails'],
    trails: { 0: 600 },
  },
  springs: {
    scene: springs,
    file: 'scenes/springs.ts',
    look: {
      eye: [0.7, 1.7, 5.6],
      target: [0, 1.35, 0],
      colors: [STEEL, GOLD, STEEL, GREEN, STEEL, BLUE, CORAL],
      pointRadius: 0.025,
      coilRadius: 0.04,
    },
    theory: springsTheory,
    totalsOf: 'all three',
    layers: ['theory', 'trails', 'force'],
    trails: { 3: 30, 6: 240 },
  },
  recoil: {
    scene: recoil,
    file: 'scenes/recoil.ts',
    look: { eye: [0, 2.4, 3.9], target: [0, 0, -0.1], colors: [GOLD, BLUE], coilRadius: 0.03 },
    fit: ({ speed }) => ({ speed: paceOf(speed), duration: 3 * paceOf(speed) }),
    theory: recoilTheory,
    totalsOf: 'all four pucks',
    // In front of the near pair and behind the far one, with the light puck's to the left.
    labelOffsets: [0.4, -0.65].flatMap((z) => [-0.01, 0.01].map((x) => new Vec3(x, 0, z))),
    layers: ['velocity'],
  },
  cradle: {
    scene: cradle,
    file: 'scenes/cradle.ts',
    look: {
      eye: [0.25, 0.36, 1],
      target: [0, 0.18, 0],
      rodRadius: 0.0007,
      finishOf: ({ type }) => (type === 'dynamic' ? CHROME : undefined),
    },
  },
  orbits: {
    scene: orbits,
    file: 'scenes/orbits.ts',
    look: {
      eye: [0.4, 3.6, 4.8],
      target: [0.3, -0.1, 0],
      unit: AU,
      colors: [GOLD, STEEL, IVORY, BLUE, CORAL, GREEN],
      pointRadius: 0.04,
      star: 0,
    },
    speed: 60 * DAY,
    theory: orbitsTheory,
    layers: ['theory', 'trails'],
    timeUnit: { name: 'days', seconds: DAY },
    trails: { 1: 40, 2: 90, 3: 140, 4: 240, 5: 200 },
  },
  galaxy: {
    scene: galaxy,
    file: 'scenes/galaxy.ts',
    look: { eye: [0, 78, 52], target: [0, 0, 2], unit: KILOPARSEC, colors: ['#6a4010', '#5f88e0'], glowSize: 1.2 },
    speed: 30 * MILLION_YEARS,
    duration: 550 * MILLION_YEARS,
    timeUnit: { name: 'million years', seconds: MILLION_YEARS },
    // Its energy costs as much as eleven steps.
    sampleEvery: 30,
  },
  fireworks: {
    scene: fireworks,
    file: 'scenes/fireworks.ts',
    look: {
      eye: [8, 21, 82],
      target: [0, 19, 0],
      glowSize: 0.8,
      sparkColors: [CORAL, GREEN, BLUE, '#d05cff', GOLD]
        .flatMap((color) => ['#ff9030', color])
        .concat('#ff8020', '#ff8020'),
    },
  },
};
