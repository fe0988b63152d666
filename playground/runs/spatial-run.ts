import { Vec3, type World } from 'hookean';
import { Binding, DebugView, Dragging } from 'hookean/three';
import type { HostOptions } from '../../scenes/scene.ts';
import type { SpatialExhibit } from '../gallery/exhibit.ts';
import { Observer } from '../measure/observer.ts';
import type { Recording } from '../measure/recording.ts';
import { IVORY, particleColor } from '../render/look.ts';
import { WorldView } from '../render/world-view.ts';
import { Carry } from '../tools/carry.ts';
import { Knife } from '../tools/knife.ts';
import type { Tool } from '../tools/tool.ts';
import { Pacer } from './pacer.ts';
import { Play } from './play.ts';
import type { Layer, Screens, Showing } from './showing.ts';

/** The pacer advances a step at a time, and only the last of a frame is seen. So objects move when `show` says. */
class FrameBinding extends Binding {
  override sync(): void {}

  show(): void {
    super.sync();
  }
}

function toolFor(world: World, { tool, look }: SpatialExhibit): Tool | undefined {
  if (tool) return tool(world);
  if (look.unit) return new Carry(world, look.unit);
  return world.ropes.length + world.cloths.length > 0 ? new Knife(world) : undefined;
}

/** One exhibit in space from its start: the world, its picture and its measurements. */
export class SpatialRun implements Showing {
  readonly screen = 'stage' as const;
  readonly layers: readonly Layer[];
  readonly statement: string | undefined;
  readonly pacer: Pacer;
  readonly recording: Recording;
  readonly tool: Tool | undefined;
  isTouched: boolean = false;
  readonly #exhibit: SpatialExhibit;
  readonly #screens: Screens;
  readonly #binding: FrameBinding;
  readonly #view: WorldView;
  readonly #observer: Observer;
  readonly #dragging: Dragging;
  readonly #play: Play | undefined;
  /** It makes the engine report every touch, so it exists only while it is shown. */
  #debug: DebugView | undefined;

  constructor(exhibit: SpatialExhibit, values: object, screens: Screens, options?: HostOptions) {
    const { scene, look, speed } = exhibit;
    const world = scene.build(values, options);
    this.#exhibit = exhibit;
    this.#screens = screens;
    this.#binding = new FrameBinding(world);
    this.#view = new WorldView(this.#binding, look);
    this.tool = toolFor(world, exhibit);
    if (this.tool?.object) this.#view.root.add(this.tool.object);

    const game = scene.play?.(this.#binding, values);
    if (game?.object) this.#view.root.add(game.object);
    this.#play = game && new Play(game, screens.controller);
    this.pacer = new Pacer(world, {
      speed,
      advance: (seconds) => this.#binding.advance(seconds),
      beforeStep: () => {
        this.tool?.beforeStep?.();
        if (this.#play?.beforeStep(screens.stage.facing)) this.isTouched = true;
      },
      afterStep: () => {
        scene.direct?.(world);
        this.#play?.afterStep(world.timeStep);
        this.#view.afterStep();
        this.#observer.afterStep();
      },
    });
    const theory = exhibit.theory?.(world, values);
    this.#observer = new Observer(world, this.pacer, {
      ...exhibit,
      theory,
      values,
      colorOf: (i) => particleColor(look, i),
    });
    this.recording = this.#observer.recording;
    this.statement = theory?.statement;
    this.layers = [...this.#observer.layers, ...(look.unit ? [] : ['debug' as const])];

    const { camera, canvas } = screens.stage;
    const glass = world.bodies.filter((body) => (look.finishOf?.(body)?.opacity ?? 1) < 1);
    this.#dragging = new Dragging(this.#binding, camera, canvas, { ignore: glass });
    this.chooseTool(false);
  }

  get status(): string | undefined {
    return this.#play?.game.status?.();
  }

  chooseTool(isChosen: boolean): void {
    this.#dragging.enabled = !this.#exhibit.look.unit && !(isChosen && this.tool?.name);
  }

  render(layers: ReadonlySet<Layer>): void {
    const { stage, overlay } = this.#screens;
    const { look } = this.#exhibit;
    const { unit = 1 } = look;
    const { alpha } = this.#binding.world;
    const distance = Vec3.from(look.eye).distanceTo(look.target);
    this.#showDebug(layers.has('debug') && !look.unit, 0.02 * distance);
    this.#binding.show();
    this.#view.update(alpha);
    this.tool?.update?.();
    stage.render(this.#view.root, look, this.#play?.travel(alpha));

    overlay.begin((point) => stage.project(point.divide(unit)));
    this.#observer.draw(overlay, layers, alpha, 0.6 * distance * unit);
    overlay.line(this.tool?.stroke ?? [], IVORY);
    for (const { position, goal } of this.#dragging.grabs) {
      this.isTouched = true;
      overlay.line([position, goal], IVORY);
      overlay.ring(position, IVORY, 4);
    }
  }

  #showDebug(isShown: boolean, markSize: number): void {
    if (isShown === Boolean(this.#debug)) return;
    this.#debug?.dispose();
    this.#debug = isShown ? new DebugView(this.#binding.world, { markSize }) : undefined;
    if (this.#debug) this.#view.root.add(this.#debug);
  }

  dispose(): void {
    this.#debug?.dispose();
    this.#dragging.dispose();
    this.#view.dispose();
    this.#binding.dispose();
  }
}
