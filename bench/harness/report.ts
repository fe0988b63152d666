import type { Engine, Results, Verdict } from './types.ts';

export function percent(fraction: number): string {
  return `${Number((100 * fraction).toPrecision(3))}%`;
}

function printTable(rows: readonly string[][]): void {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column].length));
  for (const row of rows) {
    console.log(`  ${row.map((cell, column) => cell.padEnd(width(column))).join('  ')}`.trimEnd());
  }
}

export function printResults(results: Results, engines: ReadonlyMap<string, Engine>): void {
  const figures = Object.keys(Object.values(results)[0]?.quality ?? {});
  const rows: string[][] = [['engine', 'ms a step', '÷ ours', ...figures, 'set-up']];
  for (const [name, { setUp }] of engines) {
    const result = results[name];
    if (!result) continue;
    const ratio = results.hookean ? `${(result.milliseconds / results.hookean.milliseconds).toFixed(2)}×` : '-';
    const quality = figures.map((figure) => percent(result.quality[figure]));
    rows.push([name, result.milliseconds.toFixed(3), ratio, ...quality, setUp]);
  }
  printTable(rows);
}

export function printVerdicts(verdicts: readonly Verdict[]): void {
  printTable(
    verdicts.map(({ required, outcome }) =>
      outcome ? [outcome.met ? 'met' : 'MISSED', `${required}: ${outcome.measured}`] : ['not run', required],
    ),
  );
}
