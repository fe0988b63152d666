import type { World } from 'hookean';
import { balloons } from '../scenes/balloons.ts';
import { billiards } from '../scenes/billiards.ts';
import { bouncingBall } from '../scenes/bouncing-ball.ts';
import { bridge } from '../scenes/bridge.ts';
import { coveredUrn } from '../scenes/covered-urn.ts';
import { cradle } from '../scenes/cradle.ts';
import { dominoes } from '../scenes/dominoes.ts';
import { drapedCloth } from '../scenes/draped-cloth.ts';
import { fireworks } from '../scenes/fireworks.ts';
import { flag } from '../scenes/flag.ts';
import { DEPTH, floating, WIDTH } from '../scenes/floating.ts';
import { foldingCloth } from '../scenes/folding-cloth.ts';
import { galaxy, KILOPARSEC, MILLION_YEARS } from '../scenes/galaxy.ts';
import { hammock } from '../scenes/hammock.ts';
import { jello } from '../scenes/jello.ts';
import { loadedRope } from '../scenes/loaded-rope.ts';
import type { TriangleMesh } from '../scenes/mesh.ts';
import { meshCloth } from '../scenes/mesh-cloth.ts';
import { meshSolid } from '../scenes/mesh-solid.ts';
import { AU, DAY, orbits } from '../scenes/orbits.ts';
import { pile } from '../scenes/pile.ts';
import { projectile } from '../scenes/projectile.ts';
import { pyramid } from '../scenes/pyramid.ts';
import { recoil } from '../scenes/recoil.ts';
import type { Scene } from '../scenes/scene.ts';
import { shapes } from '../scenes/shapes.ts';
import { springLattice } from '../scenes/spring-lattice.ts';
import { springs } from '../scenes/springs.ts';
import { tearableCloth } from '../scenes/tearable-cloth.ts';
import { trampoline } from '../scenes/trampoline.ts';
import { wreckingBall } from '../scenes/wrecking-ball.ts';
import { Cue } from './cue.ts';
import { CHROME, CONCRETE, GLASS, GRASS, POOL_TABLE, poolBall, STONE, TIMBER } from './render/finishes.ts';
import { BLUE, CORAL, GOLD, GREEN, IVORY, type Look, STEEL } from './render/look.ts';
import type { Tool } from './tool.ts';

/** A scene, and how the playground presents it. */
export interface Exhibit {
  scene: Scene<object>;
  look: Look;
  /** Simulated seconds in a real one. Default 1. */
  speed?: number;
  /** The simulated seconds after which it starts over. Default: never. */
  duration?: number;
  /** Default: tools that pull and cut whatever rope, cloth and soft bodies there are. */
  tool?(world: World): Tool;
}

/** An exhibit that takes the user's own mesh. */
interface MeshUse {
  name: string;
  becomes: string;
  scene(mesh: TriangleMesh): Scene<object>;
}

const AS_CLOTH: MeshUse = { name: 'mesh', becomes: 'cloth', scene: meshCloth };
const AS_SOLID: MeshUse = { name: 'soft-mesh', becomes: 'jello', scene: meshSolid };

/** What becomes of a file that is dropped on the named exhibit. */
export function meshUseIn(name: string): MeshUse {
  return name === AS_SOLID.name || name === 'jello' ? AS_SOLID : AS_CLOTH;
}

/** By their names in the URL. The first is the one that opens. */
export const GALLERY: ReadonlyMap<string, Exhibit> = new Map<string, Exhibit>([
  ['flag', { scene: flag, look: { eye: [1.3, 1.7, 3.3], target: [0.65, 1.68, 0], print: 'emblem' } }],
  ['draped-cloth', { scene: drapedCloth, look: { eye: [1.6, 1.6, 2.2], target: [0, 0.78, 0], print: 'gingham' } }],
  ['covered-urn', { scene: coveredUrn, look: { eye: [1.2, 1.75, 2.1], target: [0, 0.6, 0], print: 'gingham' } }],
  [AS_CLOTH.name, { scene: meshCloth(), look: { eye: [0.6, 1.4, 2.55], target: [0.05, 0.92, 0], print: 'border' } }],
  [
    'rope',
    { scene: loadedRope, look: { eye: [1.2, 2.3, 5.8], target: [0, 1.45, 0], colors: [CORAL], trails: { 0: 420 } } },
  ],
  [
    'folding-cloth',
    { scene: foldingCloth, look: { eye: [1.2, 0.5, 0.55], target: [0, 0.2, 0.04], print: 'stripes' }, duration: 6 },
  ],
  [
    'tearable-cloth',
    {
      scene: tearableCloth,
      look: { eye: [2.2, 1.8, 4.2], target: [0, 1.1, 0], colors: [BLUE], print: 'gingham' },
      duration: 10,
    },
  ],
  [
    'hammock',
    {
      scene: hammock,
      look: {
        eye: [0.7, 3.3, 4.5],
        target: [0, 0.95, 0],
        colors: [BLUE, GREEN, GOLD],
        print: 'stripes',
        isPrintedFromAbove: true,
        finishOf: ({ type, surface }) => (type === 'static' || surface === 'wood' ? TIMBER : undefined),
      },
    },
  ],
  [
    'trampoline',
    {
      scene: trampoline,
      look: { eye: [2.6, 2.6, 4.8], target: [0, 1.2, 0], colors: [CORAL], print: 'target' },
      duration: 18,
    },
  ],
  [
    'balloons',
    {
      scene: balloons,
      look: {
        eye: [0.7, 1.1, 3.1],
        target: [0.1, 0.78, 0],
        colors: [IVORY],
        pointRadius: 0.009,
        rubber: [CORAL, GOLD, BLUE],
      },
    },
  ],
  [
    'jello',
    {
      scene: jello,
      look: {
        eye: [1.6, 1.4, 2.6],
        target: [0, 0.45, 0],
        colors: [CORAL, GOLD, GREEN, BLUE, '#b07cf5'],
        finishOf: () => GLASS,
      },
      duration: 9,
    },
  ],
  [
    AS_SOLID.name,
    {
      scene: meshSolid(),
      look: { eye: [1.2, 1.6, 3.1], target: [0.3, 0.5, 0], colors: [GREEN], finishOf: () => TIMBER },
      duration: 8,
    },
  ],
  [
    'wrecking-ball',
    {
      scene: wreckingBall,
      look: {
        eye: [-7, 5.5, 15],
        target: [0, 3.4, 0],
        colors: ['#c4623f', '#b0523a', '#d17a50'],
        finishOf: ({ type, shape }) =>
          type === 'static' ? { color: GOLD } : shape.type === 'sphere' ? STONE : undefined,
      },
      duration: 12,
    },
  ],
  [
    'spring-lattice',
    { scene: springLattice, look: { eye: [1.2, 0.95, 1.9], target: [0, 0.42, 0], colors: [CORAL] }, duration: 7 },
  ],
  [
    'springs',
    {
      scene: springs,
      look: {
        eye: [0.7, 1.7, 5.6],
        target: [0, 1.35, 0],
        colors: [STEEL, GOLD, STEEL, GREEN, STEEL, BLUE, CORAL],
        pointRadius: 0.025,
        coilRadius: 0.04,
        trails: { 3: 30, 6: 240 },
      },
    },
  ],
  [
    'projectile',
    {
      scene: projectile,
      look: { eye: [6, 5, 24], target: [8.5, 2.2, 0], colors: [GOLD, BLUE], trails: { 0: 480, 1: 480 } },
      duration: 5.5,
    },
  ],
  [
    'bouncing-ball',
    {
      scene: bouncingBall,
      look: { eye: [1.7, 2, 7.8], target: [2.5, 1.05, 0], colors: [CORAL], trails: { 0: 600 } },
      duration: 6.5,
    },
  ],
  [
    'orbits',
    {
      scene: orbits,
      look: {
        eye: [0.4, 3.6, 4.8],
        target: [0.3, -0.1, 0],
        unit: AU,
        colors: [GOLD, STEEL, IVORY, BLUE, CORAL, GREEN],
        pointRadius: 0.04,
        star: 0,
        trails: { 1: 80, 2: 210, 3: 340, 4: 640, 5: 500 },
      },
      speed: 60 * DAY,
    },
  ],
  [
    'galaxy',
    {
      scene: galaxy,
      look: { eye: [0, 78, 52], target: [0, 0, 2], unit: KILOPARSEC, colors: ['#6a4010', '#5f88e0'], glowSize: 1.2 },
      speed: 30 * MILLION_YEARS,
      duration: 550 * MILLION_YEARS,
    },
  ],
  [
    'fireworks',
    {
      scene: fireworks,
      look: {
        eye: [8, 21, 82],
        target: [0, 19, 0],
        glowSize: 0.8,
        sparkColors: [CORAL, GREEN, BLUE, '#d05cff', GOLD]
          .flatMap((color) => ['#ff9030', color])
          .concat('#ff8020', '#ff8020'),
      },
    },
  ],
  [
    'billiards',
    {
      scene: billiards,
      look: {
        eye: [0, 4.3, 2.2],
        target: [0, 0.76, -0.05],
        finishOf: ({ surface, userData }) => (surface === 'ball' ? poolBall(userData) : POOL_TABLE[surface ?? '']),
      },
      tool: (world) => new Cue(world),
    },
  ],
  [
    'cradle',
    {
      scene: cradle,
      look: {
        eye: [0.25, 0.36, 1],
        target: [0, 0.18, 0],
        rodRadius: 0.0007,
        finishOf: ({ type }) => (type === 'dynamic' ? CHROME : undefined),
      },
    },
  ],
  [
    'recoil',
    {
      scene: recoil,
      look: { eye: [-0.15, 1.9, 3], target: [-0.15, 0, -0.1], colors: [GOLD, BLUE], coilRadius: 0.03 },
      duration: 4,
    },
  ],
  ['dominoes', { scene: dominoes, look: { eye: [0.2, 0.75, 1], target: [0, 0, 0] }, duration: 8 }],
  [
    'bridge',
    {
      scene: bridge,
      look: {
        eye: [2.5, 8, 16.5],
        target: [0, 2, 0],
        rodRadius: 0.02,
        finishOf: ({ type, surface }) => (type === 'static' ? GRASS : surface === 'wood' ? TIMBER : undefined),
      },
      duration: 16,
    },
  ],
  [
    'shapes',
    {
      scene: shapes,
      look: {
        eye: [4.5, 9, 12.5],
        target: [0, 1.3, 0],
        finishOf: ({ type }) => (type === 'static' ? GRASS : undefined),
      },
      duration: 14,
    },
  ],
  [
    'floating',
    {
      scene: floating,
      look: {
        eye: [4, 4.6, 7.5],
        target: [0, 1.1, 0],
        water: { width: WIDTH, depth: DEPTH },
        finishOf: ({ type }) => (type === 'static' ? GLASS : undefined),
      },
      duration: 14,
    },
  ],
  [
    'pyramid',
    {
      scene: pyramid,
      look: {
        eye: [-8, 20, 50],
        target: [1, 6, 0],
        colors: [GOLD, '#f0a020', '#ffcb66'],
        finishOf: ({ type, shape }) =>
          type === 'static' ? CONCRETE : shape.type === 'sphere' ? { color: CORAL } : undefined,
      },
    },
  ],
  [
    'pile',
    {
      scene: pile,
      look: {
        eye: [24, 27, 38],
        target: [0, 7.5, 0],
        colors: [CORAL, GOLD, GREEN, BLUE, IVORY],
        finishOf: ({ type, position }) => (type === 'static' ? (position.y > 0 ? GLASS : CONCRETE) : undefined),
      },
    },
  ],
]);
