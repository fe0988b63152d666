import type { World } from 'hookean/2d';
import { Group } from 'three';
import { Pacer } from '../pacer.ts';
import type { Showing } from '../showing.ts';
import type { Tool } from '../tool.ts';
import type { PlanarExhibit, PlanarGesture } from './gallery.ts';
import { Pull } from './pull.ts';

/** One exhibit in the plane from its start. The sheet draws it, so it has nothing for the stage. */
export class PlanarRun implements Showing {
  readonly exhibit: PlanarExhibit;
  readonly world: World;
  readonly gesture: PlanarGesture;
  readonly pacer: Pacer = new Pacer();
  readonly view: Showing['view'] = { root: new Group(), update: () => {}, dispose: () => {} };
  readonly tools: readonly Tool[] = [];
  tool: Tool | undefined;
  isTouched: boolean = false;

  constructor(exhibit: PlanarExhibit, values: object) {
    this.exhibit = exhibit;
    this.world = exhibit.scene.build(values);
    this.gesture = exhibit.gesture?.(this.world) ?? new Pull(this.world);
  }

  get isOver(): boolean {
    return !this.isTouched && this.world.time >= (this.exhibit.duration ?? Infinity);
  }

  advance(frameSeconds: number): void {
    this.pacer.advance(this.world, frameSeconds, 1, this.gesture);
  }
}
