import type { Recording } from '../measure/recording.ts';
import type { Sheet } from '../planar/sheet.ts';
import type { Overlay } from '../render/overlay.ts';
import type { Stage } from '../render/stage.ts';
import type { PlanarGesture, Tool } from '../tools/tool.ts';
import type { Pacer } from './pacer.ts';
import type { Controller } from './play.ts';

/** What can be drawn over a scene, with the label of its switch. */
export const LAYERS = {
  theory: 'Formula',
  trails: 'Trails',
  velocity: 'Velocity',
  force: 'Net force',
  debug: 'Colliders',
} as const;

export type Layer = keyof typeof LAYERS;

/** The canvases: one for space, one for the plane, and one over both. And what a game is played with. */
export interface Screens {
  stage: Stage;
  sheet: Sheet;
  overlay: Overlay;
  controller: Controller;
}

/** What is on the screen: a world as it runs, the lab, or a diagram. */
export interface Showing {
  readonly screen: 'stage' | 'sheet';
  /** Those that it can draw. */
  readonly layers: readonly Layer[];
  /** What the textbook has to say. */
  readonly statement?: string;
  /** What a game has to say, such as its score. */
  readonly status?: string;
  /** A diagram has neither. */
  readonly pacer?: Pacer;
  readonly recording?: Recording;
  readonly tool?: Tool;
  readonly gesture?: PlanarGesture;
  /** Whether the user has had a hand in it. Then it does not start over by itself. */
  isTouched: boolean;
  /** Whether the user has chosen `tool` in place of pulling. */
  chooseTool?(isChosen: boolean): void;
  render(layers: ReadonlySet<Layer>): void;
  dispose?(): void;
}
