import { Vec2, type Vec3 } from 'hookean/geometry';
import { showReadings } from '../page/readings.ts';
import { type Look, scaledLook } from '../render/look.ts';
import type { Layer, Screens, Showing } from '../runs/showing.ts';
import { drawAxes } from './axes.ts';
import type { Diagram } from './diagram.ts';
import { scaleToShow } from './framing.ts';
import { GRIP, Handles } from './handles.ts';
import { type Labelled, Pen } from './pen.ts';

/** px. The radius of a handle's halo where there is a mouse. A finger is shown the whole grip. */
const HALO = 13;
/** px, from what is labelled to its label. */
const OFFSETS: Record<Labelled, Vec2> = { point: new Vec2(9, -13), tick: new Vec2(-2, 10), axis: Vec2.ZERO };

/** A diagram on the stage. It follows `values` as they change, and is drawn again only when something has. */
export class Drawing implements Showing {
  readonly screen = 'stage' as const;
  readonly layers: readonly Layer[] = [];
  readonly tool: Handles;
  isTouched: boolean = false;
  readonly #diagram: Diagram;
  readonly #values: object;
  readonly #screens: Screens;
  readonly #pen: Pen = new Pen();
  readonly #halo: number = matchMedia('(pointer: coarse)').matches ? GRIP : HALO;
  #drawnFor: string = '';
  #look: Look;

  /** `points` has the handles that have been moved, and is kept up to date. */
  constructor(diagram: Diagram, values: object, points: Map<string, Vec3>, screens: Screens) {
    this.#diagram = diagram;
    this.#look = diagram.look;
    this.#values = values;
    this.#screens = screens;
    this.tool = new Handles(this.#pen, points, () => screens.stage.pixelAngle);
  }

  render(): void {
    const { stage, overlay } = this.#screens;
    const settings = JSON.stringify(this.#values);
    if (this.tool.hasMoved || this.#drawnFor !== settings) {
      this.#pen.clear();
      this.tool.clear();
      const { given, found } = this.#diagram.draw(this.#pen, this.tool, this.#values);
      showReadings({ ...this.tool.readings, ...given }, found);
      const { shown } = this.tool;
      drawAxes(
        this.#pen,
        shown.every(({ isFlat }) => isFlat) ? 2 : 3,
        shown.map(({ position }) => position),
      );
      // The view holds still under a drag.
      if (this.#drawnFor !== settings) this.#frame();
      this.#drawnFor = settings;
    }
    stage.render(this.#pen.root, this.#look);
    overlay.begin((point) => stage.project(point));
    for (const { position, color } of this.tool.shown) overlay.halo(position, color, this.#halo);
    for (const { text, at, color, of } of this.#pen.labels) {
      overlay.label(text, at, OFFSETS[of], color, of === 'tick');
    }
  }

  #frame(): void {
    const { look } = this.#diagram;
    this.#look = scaledLook(
      look,
      scaleToShow(
        look,
        this.#pen.labels.map(({ at }) => at),
      ),
    );
  }

  dispose(): void {
    this.#pen.dispose();
  }
}
