import { draw, type World } from 'hookean/2d';
import type { HostOptions } from '../../scenes/scene.ts';
import type { PlanarExhibit } from '../gallery/exhibit.ts';
import { Observer } from '../measure/observer.ts';
import type { Recording } from '../measure/recording.ts';
import { Pull } from '../planar/pull.ts';
import { CORAL } from '../render/look.ts';
import type { PlanarGesture } from '../tools/tool.ts';
import { Pacer } from './pacer.ts';
import { NO_TRAVEL, Play } from './play.ts';
import type { Layer, Screens, Showing } from './showing.ts';

/** One exhibit in the plane from its start. */
export class PlanarRun implements Showing {
  readonly screen = 'sheet' as const;
  readonly layers: readonly Layer[];
  readonly statement: string | undefined;
  readonly pacer: Pacer;
  readonly recording: Recording;
  readonly gesture: PlanarGesture;
  isTouched: boolean = false;
  readonly #exhibit: PlanarExhibit;
  readonly #screens: Screens;
  readonly #world: World;
  readonly #observer: Observer;
  readonly #play: Play | undefined;

  constructor(exhibit: PlanarExhibit, values: object, screens: Screens, options?: HostOptions) {
    const world = exhibit.scene.build(values, options);
    this.#exhibit = exhibit;
    this.#screens = screens;
    this.#world = world;
    this.gesture = exhibit.gesture?.(world) ?? new Pull(world, exhibit.view.height);
    const game = exhibit.scene.play?.(world, values);
    this.#play = game && new Play(game, screens.controller);
    this.pacer = new Pacer(world, {
      shortensSteps: true,
      advance: (seconds) => world.advance(seconds),
      beforeStep: () => {
        this.gesture.beforeStep?.();
        if (this.#play?.beforeStep()) this.isTouched = true;
      },
      afterStep: () => {
        exhibit.scene.direct?.(world);
        this.#play?.afterStep(world.timeStep);
        this.#observer.afterStep();
      },
    });
    const theory = exhibit.theory?.(world, values);
    this.#observer = new Observer(world, this.pacer, { ...exhibit, theory, values, colorOf: () => CORAL });
    this.recording = this.#observer.recording;
    this.statement = theory?.statement;
    this.layers = this.#observer.layers;
  }

  get status(): string | undefined {
    return this.#play?.game.status?.();
  }

  render(layers: ReadonlySet<Layer>): void {
    const { sheet, overlay } = this.#screens;
    const { view, color, under, over } = this.#exhibit;
    const { shift } = this.#play?.travel(1) ?? NO_TRAVEL;
    sheet.renderView({ ...view, center: [view.center[0] + shift.x, view.center[1] + shift.y] }, (context, pixel) => {
      under?.(context, this.#world);
      draw(context, this.#world, { color });
      over?.(context, this.#world);
      this.gesture.draw(context, pixel);
    });
    overlay.begin((point) => sheet.project(point));
    this.#observer.draw(overlay, layers, 1, view.height);
  }
}
