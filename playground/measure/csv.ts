import type { Choice, Range } from '../../scenes/scene.ts';
import type { Recording } from './recording.ts';

/** Enough for any plot, and too few to show the rounding of a sum of steps. */
const DIGITS = 10;

function cell(value: number | string | null): number | string {
  if (typeof value === 'string') return `"${value.replaceAll('"', '""')}"`;
  return value === null ? '' : Number(value.toPrecision(DIGITS));
}

/**
 * A row for each sample, under a header that gives each column's unit. The scene's `parameters` are the last columns,
 * so that the file stays one table. No text of the user's goes into it.
 */
export function csvOf({ gauges, timeUnit, times, values, settings }: Recording, parameters: object = {}): string {
  const controls = Object.entries<Range | Choice>({ ...parameters });
  const header = [
    `Time (${timeUnit.name})`,
    ...gauges.flatMap(({ title, unit, series }) => series.map(({ label }) => `${title}: ${label} (${unit})`)),
    ...controls.map(
      ([, control]) => `Setting: ${control.label}${'unit' in control && control.unit ? ` (${control.unit})` : ''}`,
    ),
  ];
  const columns = [times, ...values.flat(), ...controls.map(([key]) => settings.map((sliders) => sliders[key]))];
  const rows = times.map((_, sample) => columns.map((column) => column[sample]));
  return [header, ...rows].map((row) => `${row.map(cell).join()}\r\n`).join('');
}
