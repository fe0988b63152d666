/** To a number of significant digits, with an exponent only where it saves room. */
export function formatNumber(value: number, digits: number = 4): string {
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  const text = size === 0 || (size >= 1e-3 && size < 1e5) ? String(rounded) : rounded.toExponential().replace('+', '');
  return text.replaceAll('-', '−');
}
