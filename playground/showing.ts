import type { Object3D } from 'three';
import type { Tool } from './tool.ts';

/** What is on the stage: a world as it runs, or a diagram. */
export interface Showing {
  readonly view: { readonly root: Object3D; update(): void; dispose(): void };
  readonly tools: readonly Tool[];
  /** The one of `tools` that the pointer holds. */
  tool: Tool | undefined;
  isTouched: boolean;
  /** Whether it should start over. */
  readonly isOver: boolean;
  advance(frameSeconds: number): void;
}
