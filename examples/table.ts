/** A quantity's name, its unit, what the simulation gave and what the textbook's formula gives. */
export type Comparison = [quantity: string, unit: string, simulated: number, textbook: number];

export function printComparisons(title: string, rows: readonly Comparison[]): void {
  const print = (first: string, ...rest: string[]): void =>
    console.log(first.padEnd(34) + rest.map((cell) => cell.padStart(12)).join(''));
  console.log(`${title}\n`);
  print('', 'simulated', 'textbook', 'difference');
  for (const [quantity, unit, simulated, textbook] of rows) {
    const difference = `${(100 * Math.abs(simulated / textbook - 1)).toFixed(3)}%`;
    print(`${quantity} (${unit})`, simulated.toPrecision(6), textbook.toPrecision(6), difference);
  }
}
