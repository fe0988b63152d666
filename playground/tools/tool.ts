import type { Vec3 } from 'hookean';
import type { Vec2 } from 'hookean/2d';
import type { Object3D, Ray } from 'three';

/** What a pointer can do. `Aim` is how its place is given. */
export interface Gesture<Aim> {
  /** Whether a press here is for the tool. Otherwise it drags what it hits, or turns the camera. */
  canGrab(aim: Aim): boolean;
  press?(aim: Aim): void;
  drag(aim: Aim): void;
  release(): void;
  cancel(): void;
  beforeStep?(): void;
}

/** Lets the pointer act on a world. Each ray runs from the camera through the pointer. */
export interface Tool extends Gesture<Ray> {
  /** Of a tool that the user has to choose in place of pulling. Any other is always at hand. */
  readonly name?: string;
  readonly object?: Object3D;
  /** m. A line to draw over the scene. */
  readonly stroke?: readonly Vec3[];
  /** Brings `object` up to date. It is called in every frame, paused or not. */
  update?(): void;
}

/** What the pointer does in the plane, and the sign of that. */
export interface PlanarGesture extends Gesture<Vec2> {
  draw(context: CanvasRenderingContext2D, pixel: number): void;
}
