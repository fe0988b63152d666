import type { World } from 'hookean';
import type { Exhibit } from './gallery.ts';
import { Grab } from './grab.ts';
import { Knife } from './knife.ts';
import { Pacer } from './pacer.ts';
import type { Look } from './render/look.ts';
import { WorldView } from './render/world-view.ts';
import type { Showing } from './showing.ts';
import type { Tool } from './tool.ts';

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
  readonly pacer: Pacer = new Pacer();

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
    const { world, view, tool, exhibit } = this;
    this.pacer.advance(world, frameSeconds, exhibit.speed ?? 1, tool, () => {
      exhibit.scene.direct?.(world);
      view.extendTrails();
    });
    view.update();
  }
}
