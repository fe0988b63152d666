// What a scene that is played declares, and what it is told. The playground supplies the keys, the touch controls and the camera.
import type { Vec2, Vec3 } from 'hookean';
import type { Object3D } from 'three';

/** Keys that the page has no other use for, by their place on the keyboard. While a scene has Space, only P pauses. */
export type Key = 'Space' | 'KeyQ' | 'KeyE' | 'KeyF' | 'KeyX' | 'KeyC';

export interface Controls {
  /** What WASD, the arrows and the stick do, as in "walk". Without it they are left to the page. */
  stick?: string;
  /** Whether only left and right count, as in a platformer. */
  isSideways?: boolean;
  /** By their names, which the page shows. */
  buttons?: Readonly<Record<string, Key>>;
}

/** What the player does during one step. */
export interface Input {
  /** To the right and up, of length 1 at most. */
  readonly stick: Vec2;
  /** The same over the ground in 3D, where up is away from the camera. */
  readonly move: Vec3;
  /** The level unit vector along which the camera looks. */
  readonly facing: Vec3;
  /** The buttons that are down. */
  readonly held: ReadonlySet<string>;
  /** Those that have gone down since the last step, however briefly. */
  readonly pressed: ReadonlySet<string>;
}

/** One run of a scene that is played. */
export interface Game {
  beforeStep(input: Input): void;
  /** m. The camera moves as far as this point has since the start. Default: it stays. */
  follow?(): Vec2 | Vec3;
  /** In 3D, the camera also swings about the vertical as far as this direction has, to stay behind a car. */
  heading?(): Vec3;
  /** A few words to show over the scene, such as the score. */
  status?(): string;
  /** In 3D, the picture of what the game has added to the world. */
  readonly object?: Object3D;
}
