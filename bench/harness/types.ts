import type { Arrangement, Box } from '../../scenes/benchmark-bodies.ts';
import type { Fountain, Galaxy } from '../../scenes/benchmark-particles.ts';
import type { SoftCube } from '../../scenes/benchmark-solids.ts';
import type { ClothModel } from '../cloth/model.ts';

/** One engine running one scene. */
export interface Simulation {
  /** The build and settings, printed beside the figures. */
  setUp: string;
  /** The only call that is timed. */
  step(): void;
  /** x, y, z of everything that moves, in the order of the scene's model. Valid until the next call. */
  positions(): ArrayLike<number>;
  /** x, y, z, w of each, if they are rigid bodies. */
  rotations?(): ArrayLike<number>;
  /** x, y, z of each one's acceleration, if they are stars. */
  accelerations?(): ArrayLike<number>;
  free(): void;
}

/** What a file in `engines/` exports as `engine`. It has a method for each kind of scene that it can run. */
export interface Engine {
  /** An engine that takes minutes over a scene runs it once, with no warm-up. */
  isSlow?: boolean;
  cloth?(model: ClothModel): Simulation;
  /** On a floor, and colliding with itself. */
  foldingCloth?(model: ClothModel): Simulation;
  softBody?(cube: SoftCube): Simulation;
  bodies?(arrangement: Arrangement): Simulation;
  /** Boxes in the plane z = 0, whose depth is left out. */
  planarBoxes?(arrangement: Arrangement<Box>): Simulation;
  galaxy?(galaxy: Galaxy): Simulation;
  /** A step includes leaving the positions in an array that could be drawn. */
  sparks?(fountain: Fountain): Simulation;
}

/** A measure of quality, in which less is better. */
export interface Figure {
  name: string;
  format(value: number): string;
}

export type Quality = ReadonlyMap<Figure, number>;

/** Watches one run, between the timed steps. */
export interface Gauge {
  sample?(positions: ArrayLike<number>): void;
  /** Called after the last step. */
  read(simulation: Simulation): Quality;
}

export interface Result {
  /** The median time of a step. */
  milliseconds: number;
  quality: Quality;
  setUp: string;
}

/** Results by engine name. An engine that did not run is absent. */
export type Results = Partial<Record<string, Result>>;

export interface Verdict {
  required: string;
  /** Absent when an engine that it depends on did not run. */
  outcome?: { measured: string; met: boolean };
}

export interface Scene {
  description: string;
  seconds: number;
  /** Returns nothing for an engine that cannot run this kind of scene. */
  start(engine: Engine): Simulation | undefined;
  gauge(): Gauge;
  judge(results: Results): Verdict[];
}

/** What a file in `scenes/` exports. */
export interface SceneFile {
  load(): Scene | { skipped: string };
}

/** What a file in `costs/` exports. A cost concerns Hookean alone. */
export interface CostFile {
  measure(): Promise<Verdict[]>;
}
