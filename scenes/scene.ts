import type { FabricName, World, WorldOptions } from 'hookean';
import type { Binding } from 'hookean/three';
import type { Controls, Game } from './game.ts';

/** The sensible range of a quantity. */
export interface Range {
  label: string;
  /** Empty for a pure number. */
  unit: string;
  min: number;
  max: number;
  step: number;
  /** Whether a game reads it as it runs, so that a change need not start the scene over. */
  isLive?: boolean;
}

export interface Choice<Name extends string = string> {
  label: string;
  options: readonly Name[];
}

/** What the host adds to the options of a scene's world. */
export type HostOptions = Pick<WorldOptions, 'threads'>;

export interface Scene<Values, Built = World> {
  title: string;
  description: string;
  defaults: Values;
  parameters: { [Key in keyof Values]: Range | Choice<Values[Key] & string> };
  /** A cloth lists in `userData.pins` the vertices that should be drawn as pinned. */
  build(values: Values, options?: HostOptions): Built;
  /** Does what is due after a step, in a scene that has things happen by the clock. */
  direct?(world: Built): void;
  /** Of a scene that is played. */
  controls?: Controls;
  /** Starts its game, on the world that `build` has made. In 3D it gets that world's binding. `values` follows the sliders. */
  play?(host: Built extends World ? Binding : Built, values: Values): Game;
}

export const FABRIC_CHOICE: Choice<FabricName> = {
  label: 'fabric',
  options: ['silk', 'cotton', 'jersey', 'denim', 'canvas'],
};
