import type { Recording } from './recording.ts';

/** Enough for any plot, and too few to show the rounding of a sum of steps. */
const DIGITS = 10;

/** A row for each sample, under a header that gives each column's unit. No text of the user's goes into it. */
export function csvOf({ gauges, timeUnit, times, values }: Recording): string {
  const names = gauges.flatMap(({ title, unit, series }) => series.map(({ label }) => `${title}: ${label} (${unit})`));
  const header = [`Time (${timeUnit.name})`, ...names].map((name) => `"${name.replaceAll('"', '""')}"`);
  const columns = [times, ...values.flat()];
  const cell = (value: number | null): number | string => (value === null ? '' : Number(value.toPrecision(DIGITS)));
  const rows = times.map((_, sample) => columns.map((column) => cell(column[sample])));
  return [header, ...rows].map((row) => `${row.join()}\r\n`).join('');
}
