import type { Showing } from '../showing.ts';
import type { Tool } from '../tool.ts';
import type { Diagram, Readings } from './diagram.ts';
import { Handles } from './handles.ts';
import { Pen } from './pen.ts';

/** A diagram on the stage. It follows `values` as they change, and is drawn again only when something has. */
export class Drawing implements Showing {
  readonly view: Showing['view'];
  readonly tools: readonly Tool[];
  tool: Tool | undefined;
  isTouched: boolean = false;
  readonly isOver: boolean = false;
  readings: Readings = {};

  constructor(diagram: Diagram, values: object) {
    const pen = new Pen();
    const handles = new Handles(pen);
    let drawnFor = '';
    const update = (): void => {
      if (!handles.hasMoved && drawnFor === JSON.stringify(values)) return;
      drawnFor = JSON.stringify(values);
      pen.clear();
      handles.clear();
      this.readings = diagram.draw(pen, handles, values);
    };
    this.view = { root: pen.root, update, dispose: () => pen.dispose() };
    this.tools = [handles];
    this.tool = handles;
    update();
  }

  advance(): void {
    this.view.update();
  }
}
