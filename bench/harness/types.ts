import type { Fountain, Galaxy } from '../../scenes/benchmark-particles.ts';
import type { SoftCube } from '../../scenes/benchmark-solids.ts';
import type { ClothModel } from '../cloth/model.ts';
import type { Crowd } from '../layout/crowd.ts';
import type { EngineWorld } from '../layout/engine-world.ts';
import type { Layout } from '../layout/types.ts';
import type { DamBreak, Flow } from '../liquids/dam-break.ts';
import type { Driving, Fleet } from '../vehicles/fleet.ts';

/** One engine running one scene. */
export interface Simulation {
  /** The build and settings, printed beside the figures. */
  setUp: string;
  /** The only call that is timed. */
  step(): void;
  /** Called before each `step`. */
  prepare?(): void;
  /** x, y, z of everything that moves, in the order of the scene's model. Valid until the next call. */
  positions(): ArrayLike<number>;
  /** x, y, z of each one's acceleration, if they are stars. */
  accelerations?(): ArrayLike<number>;
  free(): void;
}

/** What a file in `engines/` exports as `engine`. It has a method for each kind of scene that it can run. */
export interface Engine {
  /** Its name in the Markdown tables. */
  title: string;
  world?(layout: Layout): EngineWorld;
  planarWorld?(layout: Layout): EngineWorld;
  /** With the model's material, where a layout's cloth is the engine's own. */
  cloth?(model: ClothModel): Simulation;
  /** On a floor, and colliding with itself. */
  foldingCloth?(model: ClothModel): Simulation;
  softBody?(cube: SoftCube): Simulation;
  characters?(crowd: Crowd): Simulation;
  galaxy?(galaxy: Galaxy): Simulation;
  vehicles?(fleet: Fleet): Driving;
  /** A step includes leaving the positions in an array that could be drawn. */
  sparks?(fountain: Fountain): Simulation;
  damBreak?(model: DamBreak): Flow;
  planarDamBreak?(model: DamBreak): Flow;
}

/** A measure of quality. */
export interface Figure {
  name: string;
  format(value: number): string;
}

export type Quality = ReadonlyMap<Figure, number>;

/** Watches one run, between the timed steps. */
export interface Gauge<Run extends Simulation = Simulation> {
  sample?(simulation: Run): void;
  /** Called after the last step. */
  read(simulation: Run): Quality;
}

/** One condition of a scene's pass rule. */
export type Limit = { figure: Figure } & ({ most: number } | { least: number });

export interface Result {
  /** Of a step, in milliseconds. */
  mean: number;
  worst: number;
  repeats: number;
  quality: Quality;
  /** Whether it got the scene right. */
  passes: boolean;
  setUp: string;
}

/** Results by engine name. An engine that did not run is absent. */
export type Results = Partial<Record<string, Result>>;

export interface Verdict {
  required: string;
  /** Absent when an engine that it depends on did not run. */
  outcome?: { measured: string; met: boolean };
}

export interface Scene<Run extends Simulation = Simulation> {
  description: string;
  steps: number;
  /** The engines that Hookean races, named after their files. */
  peers: readonly string[];
  /** Returns nothing for an engine that cannot run this kind of scene. */
  start(engine: Engine): Run | undefined;
  gauge(): Gauge<Run>;
  /** What any engine must meet to have got the scene right. */
  rule: readonly Limit[];
  /** What is required of Hookean besides. */
  judge(results: Results): Verdict[];
}

export type Loaded = Scene | { skipped: string };

/** What a file in `scenes/` exports. */
export interface SceneFile {
  load(): Loaded;
}

/** What a file of scenes in `wide/` exports as `group`. A scene is laid out only when it is to be run. */
export interface Group {
  name: string;
  title: string;
  scenes: Record<string, () => Loaded | Promise<Loaded>>;
}

/** What a file in `costs/` exports. A cost concerns Hookean alone. */
export interface CostFile {
  measure(): Promise<Verdict[]>;
}
