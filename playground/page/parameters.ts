import type { Choice, Range } from '../../scenes/scene.ts';
import { type Address, readValue } from '../address.ts';
import { element, make } from './element.ts';

type Report = (text: string, isFinal: boolean) => string;

function menu({ label, options }: Choice, name: string, value: string, report: Report): HTMLElement {
  const select = make('select', { name }, ...options.map((option) => make('option', {}, option)));
  select.value = value;
  select.addEventListener('change', () => report(select.value, true));
  return make('label', { className: 'parameter' }, make('span', {}, label), select);
}

/** A slider, and a field for typing the same value. */
function slider({ label, unit, min, max, step }: Range, name: string, value: string, report: Report): HTMLElement {
  const common = {
    min: `${min}`,
    max: `${max}`,
    step: `${step}`,
    value,
    ariaLabel: unit ? `${label}, in ${unit}` : label,
  };
  const [range, field] = [
    make('input', { type: 'range', ...common }),
    make('input', { type: 'number', name, ...common }),
  ];
  const take = (from: HTMLInputElement, isFinal: boolean): void => {
    range.value = field.value = report(from.value, isFinal);
  };
  range.addEventListener('input', () => take(range, false));
  for (const input of [range, field]) input.addEventListener('change', () => take(input, true));
  return make('div', { className: 'parameter' }, make('span', {}, label), field, make('small', {}, unit), range);
}

/** The controls write to `values`. `isFinal` is false while a slider is still held. */
export function showParameters(
  parameters: object,
  values: Address['values'],
  onChange: (isFinal: boolean, isLive: boolean) => void,
): void {
  const controls = Object.entries<Range | Choice>({ ...parameters }).map(([key, parameter]) => {
    const report: Report = (text, isFinal) => {
      values[key] = readValue(parameter, text) ?? values[key];
      onChange(isFinal, 'isLive' in parameter && parameter.isLive === true);
      return String(values[key]);
    };
    const value = String(values[key]);
    return 'options' in parameter ? menu(parameter, key, value, report) : slider(parameter, key, value, report);
  });
  element('parameters').replaceChildren(...controls);
}
