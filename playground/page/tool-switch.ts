import type { Showing } from '../runs/showing.ts';
import type { Tool } from '../tools/tool.ts';
import { element } from './element.ts';

/** The two buttons that choose between pulling and the scene's own tool. The choice outlasts a restart. */
export class ToolSwitch {
  #showing: Showing | undefined;
  #isChosen: boolean = false;

  constructor() {
    element('pull').addEventListener('click', () => this.#choose(false));
    element('tool').addEventListener('click', () => this.#choose(true));
  }

  /** The tool that gets the pointer first, if any. */
  get active(): Tool | undefined {
    const tool = this.#showing?.tool;
    return this.#isChosen || !tool?.name ? tool : undefined;
  }

  show(showing: Showing): void {
    this.#showing = showing;
    element('tools').hidden = !showing.tool?.name;
    element('tool').textContent = showing.tool?.name ?? '';
    this.#choose(this.#isChosen);
  }

  reset(): void {
    this.#isChosen = false;
  }

  #choose(isChosen: boolean): void {
    this.#isChosen = isChosen;
    this.#showing?.chooseTool?.(isChosen);
    element('pull').ariaPressed = String(!isChosen);
    element('tool').ariaPressed = String(isChosen);
  }
}
