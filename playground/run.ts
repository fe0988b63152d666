import type { World } from 'hookean';
import type { Exhibit } from './gallery.ts';
import { Grab } from './grab.ts';
import { Knife } from './knife.ts';
import type { Look } from './render/look.ts';
import { WorldView } from './render/world-view.ts';
import type { Showing } from './showing.ts';
import type { Tool } from './tool.ts';

/** s. A longer frame runs in slow motion, since catching up would make the next one longer still. */
const LONGEST_FRAME = 0.1;
/** ms. Steps that cost more than this in a frame run in slow motion too, so that the camera stays smooth. */
const BUDGET = 20;
/** The weight of the latest step in the running mean of their cost. */
const SMOOTHING = 0.05;

function toolsFor(world: World, { finishOf }: Look): Tool[] {
  const glass = world.bodies.filter((body) => (finishOf?.(body)?.opacity ?? 1) < 1);
  if (world.ropes.length + world.cloths.length > 0) return [new Grab(world, glass), new Knife(world)];
  return world.softBodies.length > 0 ? [new Grab(world, glass)] : [];
}

/** One exhibit from its start: the world, its picture and what it costs. */
export class Run implements Showing {
  readonly exhibit: Exhibit;
  readonly world: World;
  readonly view: WorldView;
  readonly tools: readonly Tool[];
  tool: Tool | undefined;
  /** A run that the user has played with does not start over by itself. */
  isTouched: boolean = false;
  millisecondsPerStep: number = 0;
  #steps: number = 0;

  constructor(exhibit: Exhibit, values: object) {
    this.exhibit = exhibit;
    this.world = exhibit.scene.build(values);
    this.view = new WorldView(this.world, exhibit.look);
    this.tools = exhibit.tool ? [exhibit.tool(this.world)] : toolsFor(this.world, exhibit.look);
    this.tool = this.tools[0];
    for (const { view } of this.tools) this.view.root.add(view.object);
  }

  get isOver(): boolean {
    return !this.isTouched && this.world.time >= (this.exhibit.duration ?? Infinity);
  }

  advance(frameSeconds: number): void {
    const { world, view } = this;
    // A step at a time, so that trails are as smooth on a slow machine as on a fast one.
    let left = Math.min(frameSeconds, LONGEST_FRAME) * (this.exhibit.speed ?? 1);
    const deadline = performance.now() + BUDGET;
    for (; left > 0 && performance.now() < deadline; left -= world.timeStep) {
      this.tool?.beforeStep?.();
      const start = performance.now();
      if (world.advance(Math.min(left, world.timeStep)) === 0) continue;
      const weight = Math.max(SMOOTHING, 1 / ++this.#steps);
      this.millisecondsPerStep += weight * (performance.now() - start - this.millisecondsPerStep);
      this.exhibit.scene.direct?.(world);
      view.extendTrails();
    }
    view.update();
  }
}
