import { LAYERS, type Layer } from '../runs/showing.ts';
import { element, make } from './element.ts';

let switched: Set<Layer> | undefined;

/** A switch for each of the `offered`, which writes to `shown`. They outlast a restart, and so keep the keyboard's focus. */
export function showLayers(offered: readonly Layer[], shown: Set<Layer>): void {
  if (shown === switched) return;
  switched = shown;
  const switches = offered.map((name) => {
    const box = make('input', { type: 'checkbox', name, checked: shown.has(name) });
    box.addEventListener('change', () => shown[box.checked ? 'add' : 'delete'](name));
    return make('label', { className: name }, box, LAYERS[name]);
  });
  element('layers').replaceChildren(...switches);
}
