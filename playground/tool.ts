import type { Object3D, Ray } from 'three';

/** Lets the pointer act on a world. Each ray runs from the camera through the pointer. */
export interface Tool {
  readonly name: string;
  readonly view: { readonly object: Object3D };
  /** Whether a press here is for the tool. Otherwise it turns the camera. */
  canGrab(ray: Ray): boolean;
  press?(ray: Ray): void;
  drag(ray: Ray): void;
  release(): void;
  cancel(): void;
  beforeStep?(): void;
  /** Brings the view up to date. It is called in every frame, paused or not. */
  update(): void;
}
