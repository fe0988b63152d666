// Arithmetic that survives the whole range of doubles. It uses only + - * / and the square root, which IEEE 754
// rounds exactly, so every JavaScript engine gives the same bits; Math.hypot makes no such promise.

/** 2⁶⁰⁰ and 2⁻⁶⁰⁰. Scaling by a power of two rounds nothing. */
const GROW = 4.149515568880993e180;
const SHRINK = 2.409919865102884e-181;

/** A power of two that brings the components to where their squares neither overflow nor vanish. Usually 1. */
export function safeScale(x: number, y: number, z: number = 0, w: number = 0): number {
  const largest = Math.max(Math.abs(x), Math.abs(y), Math.abs(z), Math.abs(w));
  if (largest > 1e150) return SHRINK;
  return largest < 1e-150 ? GROW : 1;
}

/** √(x² + y² + z² + w²). Infinite only when the true value is past the largest double. */
export function norm(x: number, y: number, z: number = 0, w: number = 0): number {
  const scale = safeScale(x, y, z, w);
  const a = x * scale;
  const b = y * scale;
  const c = z * scale;
  const d = w * scale;
  return Math.sqrt(a * a + b * b + c * c + d * d) / scale;
}

/** a·b + c·d + e·f + g·h. Products that overflow with opposite signs cancel, where plain arithmetic gives NaN. */
export function sumOfProducts(
  a: number,
  b: number,
  c: number,
  d: number,
  e: number = 0,
  f: number = 0,
  g: number = 0,
  h: number = 0,
): number {
  const sum = a * b + c * d + e * f + g * h;
  if (Number.isFinite(sum)) return sum;
  return (shrunkProduct(a, b) + shrunkProduct(c, d) + shrunkProduct(e, f) + shrunkProduct(g, h)) * GROW * GROW;
}

function shrunkProduct(a: number, b: number): number {
  return a * SHRINK * (b * SHRINK);
}

/** The number a fraction `t` of the way from `a` to `b`; exact at both ends, and when they are equal. */
export function mix(a: number, b: number, t: number): number {
  if (t === 1) return b;
  const mixed = a + (b - a) * t;
  return Number.isFinite(mixed) ? mixed : sumOfProducts(a, 1 - t, b, t);
}
