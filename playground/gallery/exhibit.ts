import type { World } from 'hookean';
import type { Drawn, World as PlanarWorld } from 'hookean/2d';
import type { Pair } from '../../scenes/integrators.ts';
import type { Scene } from '../../scenes/scene.ts';
import type { Theory } from '../../scenes/theory/theory.ts';
import type { Diagram } from '../diagrams/diagram.ts';
import type { Observing } from '../measure/observer.ts';
import type { PlanarView } from '../planar/sheet.ts';
import type { Look } from '../render/look.ts';
import type { Layer } from '../runs/showing.ts';
import type { PlanarGesture, Tool } from '../tools/tool.ts';

/** How the presentation follows the sliders. */
export interface Fit {
  /** How many times as much of the world must be in view, about its origin. Default 1. */
  scale?: number;
  /** These replace the exhibit's own. */
  duration?: number;
  speed?: number;
}

interface Listing {
  /** Where its source is, from the repository's root. */
  file: string;
  /** What is drawn over it at first. Default: nothing. */
  layers?: readonly Layer[];
  /** The simulated seconds after which it starts over. Default: never. */
  duration?: number;
}

interface WorldExhibit<Built>
  extends Listing,
    Pick<Observing, 'trails' | 'totalsOf' | 'timeUnit' | 'sampleEvery' | 'labelOffsets'> {
  scene: Scene<object, Built>;
  /** It is given the world before its first step. */
  theory?(world: Built, values: object): Theory;
  fit?(values: Record<string, number>): Fit;
}

/** A scene in space, and how the playground presents it. */
export interface SpatialExhibit extends WorldExhibit<World> {
  look: Look;
  /** Simulated seconds in a real one. Default 1. */
  speed?: number;
  /** Default: a knife, if there is rope or cloth. */
  tool?(world: World): Tool;
}

/** A scene in the plane, and how the playground presents it. */
export interface PlanarExhibit extends WorldExhibit<PlanarWorld> {
  view: PlanarView;
  /** As for `draw`. */
  color(thing: Drawn): string | null | undefined;
  /** They paint under and over what `draw` does. */
  under?(context: CanvasRenderingContext2D, world: PlanarWorld): void;
  over?(context: CanvasRenderingContext2D, world: PlanarWorld): void;
  /** Default: it pulls whatever can move. */
  gesture?(world: PlanarWorld): PlanarGesture;
}

export interface LabExhibit extends Listing {
  scene: Scene<object, Pair[]>;
}

export type Exhibit = SpatialExhibit | PlanarExhibit | LabExhibit | (Diagram & Listing);

/** By their names in the URL. */
export type Exhibits<Kind = Exhibit> = Readonly<Record<string, Kind>>;
