import type { Readings } from '../diagrams/diagram.ts';
import { element, make } from './element.ts';

function format(value: Readings[string]): string {
  if (typeof value === 'string') return value;
  if (typeof value === 'number') return value.toFixed(2).replace('-0.00', '0.00');
  return `(${[...value].map(format).join(', ')})`;
}

function list(heading: string, readings: Readings): HTMLElement[] {
  const rows = Object.entries(readings).map(([label, value]) =>
    make('div', {}, make('dt', {}, label), make('dd', {}, format(value))),
  );
  return [make('h3', {}, heading), make('dl', {}, ...rows)];
}

export function showReadings(given: Readings, found: Readings): void {
  element('readings').replaceChildren(...list('Given', given), ...list('Result', found));
}
