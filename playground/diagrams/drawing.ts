import { showReadings } from '../page/readings.ts';
import type { Layer, Screens, Showing } from '../runs/showing.ts';
import type { Diagram } from './diagram.ts';
import { Handles } from './handles.ts';
import { Pen } from './pen.ts';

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
  #drawnFor: string = '';

  constructor(diagram: Diagram, values: object, screens: Screens) {
    this.#diagram = diagram;
    this.#values = values;
    this.#screens = screens;
    this.tool = new Handles(this.#pen);
  }

  render(): void {
    const settings = JSON.stringify(this.#values);
    if (this.tool.hasMoved || this.#drawnFor !== settings) {
      this.#drawnFor = settings;
      this.#pen.clear();
      this.tool.clear();
      showReadings(this.#diagram.draw(this.#pen, this.tool, this.#values));
    }
    this.#screens.stage.render(this.#pen.root, this.#diagram.look);
  }

  dispose(): void {
    this.#pen.dispose();
  }
}
