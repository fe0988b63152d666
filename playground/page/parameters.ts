import { type BindingParams, Pane } from 'tweakpane';
import type { Choice, Range } from '../../scenes/scene.ts';
import { element } from './element.ts';

let pane: Pane | undefined;

/** The controls write to `values`, and call `onChange` when the user lets go of one. */
export function showParameters(parameters: object, values: object, onChange: () => void): void {
  pane?.dispose();
  pane = new Pane({ container: element('parameters'), title: 'Parameters', expanded: window.innerWidth > 800 });
  for (const [key, parameter] of Object.entries<Range | Choice>({ ...parameters })) {
    pane.addBinding(values as Record<string, unknown>, key, control(parameter)).on('change', ({ last }) => {
      if (last) onChange();
    });
  }
}

function control(parameter: Range | Choice): BindingParams {
  if ('options' in parameter) {
    return { label: parameter.label, options: parameter.options.map((name) => ({ text: name, value: name })) };
  }
  const { label, unit, ...range } = parameter;
  return { label: unit ? `${label} (${unit})` : label, ...range };
}
