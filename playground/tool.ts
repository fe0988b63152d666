import type { Object3D, Ray } from 'three';

/** What a pointer can do. `Aim` is how its place is given. */
export interface Gesture<Aim> {
  /** Whether a press here is for the tool. Otherwise it turns the camera. */
  canGrab(aim: Aim): boolean;
  press?(aim: Aim): void;
  drag(aim: Aim): void;
  release(): void;
  cancel(): void;
  beforeStep?(): void;
}

/** Lets the pointer act on a world. Each ray runs from the camera through the pointer. */
export interface Tool extends Gesture<Ray> {
  readonly name: string;
  readonly view: { readonly object: Object3D };
  /** Brings the view up to date. It is called in every frame, paused or not. */
  update(): void;
}
