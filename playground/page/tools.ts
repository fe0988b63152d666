import type { Showing } from '../showing.ts';
import { element } from './element.ts';

/** A button for each of the run's tools, if there is a choice. */
export function showTools(run: Showing): void {
  const buttons = run.tools.map((tool) => {
    const button = Object.assign(document.createElement('button'), { type: 'button', textContent: tool.name });
    button.ariaPressed = String(tool === run.tool);
    button.addEventListener('click', () => {
      run.tool = tool;
      for (const other of buttons) other.ariaPressed = String(other === button);
    });
    return button;
  });
  element('tools').replaceChildren(...(buttons.length > 1 ? buttons : []));
}
