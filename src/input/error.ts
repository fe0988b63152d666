/**
 * - `'invalid-argument'`: a call was given something it cannot take.
 * - `'removed'`: the thing is no longer in its world.
 * - `'limit'`: a count or size is past a stated limit, or memory has run out.
 * - `'busy'`: the world was changed from inside a `field` or a query's `filter`.
 * - `'diverged'`: a step would have overflowed, and was undone.
 * - `'unsupported'`: the platform cannot run the kernel.
 */
export type ErrorCode = 'invalid-argument' | 'removed' | 'limit' | 'busy' | 'diverged' | 'unsupported';

/** What every bad call throws. The world is left as it was. */
export class HookeanError extends Error {
  override readonly name = 'HookeanError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** A short rendering of any value, for a message. */
export function show(value: unknown): string {
  if (typeof value === 'string') return `'${value.slice(0, 40)}'`;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (!Array.isArray(value)) return 'an object';
  if (value.length > 4) return `an array of ${value.length}`;
  return `[${value.map((item) => (Array.isArray(item) ? '[…]' : show(item))).join(', ')}]`;
}

/** The error for a call that cannot be made as it is. */
export function refusal(message: string, options?: ErrorOptions): HookeanError {
  return new HookeanError('invalid-argument', message, options);
}

/** The error for a bad value. `name` gives the call and the option, as in `addParticle: mass`. */
export function invalid(name: string, value: unknown, allowed: string): HookeanError {
  return refusal(`${name} is ${show(value)}, but ${allowed}`);
}
