import type { Body, Drawn, Vec2, World } from 'hookean/2d';
import { planarBilliards } from '../../scenes/planar/billiards.ts';
import { blobs } from '../../scenes/planar/blobs.ts';
import { planarStacks } from '../../scenes/planar/stacks.ts';
import type { Scene } from '../../scenes/scene.ts';
import { BLUE, CORAL, GOLD, GREEN, IVORY, STEEL } from '../render/look.ts';
import type { Gesture } from '../tool.ts';
import { PlanarCue } from './cue.ts';
import { drawBalls, drawTable } from './table.ts';

/** What the pointer does in the plane, and the sign of that. */
export interface PlanarGesture extends Gesture<Vec2> {
  draw(context: CanvasRenderingContext2D, pixel: number): void;
}

/** A scene in the plane, and how the playground presents it. */
export interface PlanarExhibit {
  scene: Scene<object, World>;
  /** What has to be in sight, in m. */
  view: { center: [number, number]; width: number; height: number };
  /** The simulated seconds after which it starts over. Default: never. */
  duration?: number;
  /** As for `draw`. */
  color(thing: Drawn): string | null | undefined;
  /** They paint under and over what `draw` does. */
  under?(context: CanvasRenderingContext2D, world: World): void;
  over?(context: CanvasRenderingContext2D, world: World): void;
  /** Default: it pulls whatever can move. */
  gesture?(world: World): PlanarGesture;
}

const PALETTE = [GOLD, CORAL, BLUE, GREEN];

/** A scene numbers what is to be coloured. */
function byNumber(thing: Drawn): string | null {
  if (typeof thing.userData === 'number') return PALETTE[thing.userData % PALETTE.length];
  return 'shape' in thing ? (thing.type === 'static' ? STEEL : IVORY) : null;
}

export const PLANAR_GALLERY: ReadonlyMap<string, PlanarExhibit> = new Map<string, PlanarExhibit>([
  [
    'billiards-2d',
    {
      scene: planarBilliards,
      view: { center: [0, 0.04], width: 3.2, height: 2.2 },
      color: (thing) => ((thing as Body).surface === 'cushion' ? '#0f5e42' : null),
      under: drawTable,
      over: drawBalls,
      gesture: (world) => new PlanarCue(world),
    },
  ],
  [
    'stacks-2d',
    { scene: planarStacks, view: { center: [-1, 4.6], width: 26, height: 13 }, duration: 14, color: byNumber },
  ],
  ['blobs-2d', { scene: blobs, view: { center: [0, 2.1], width: 5.4, height: 5.6 }, duration: 12, color: byNumber }],
]);
