import type { Readings } from '../diagrams/diagram.ts';
import { element } from './element.ts';

let shown: Readings | undefined;

function format(value: Readings[string]): string {
  if (typeof value === 'string') return value;
  if (typeof value === 'number') return value.toFixed(2).replace('-0.00', '0.00');
  return `(${[...value].map(format).join(', ')})`;
}

export function showReadings(readings: Readings): void {
  if (readings === shown) return;
  shown = readings;
  const rows = Object.entries(readings).map(([label, value]) => {
    const row = document.createElement('div');
    row.append(
      Object.assign(document.createElement('dt'), { textContent: label }),
      Object.assign(document.createElement('dd'), { textContent: format(value) }),
    );
    return row;
  });
  element('readings').replaceChildren(...rows);
}
