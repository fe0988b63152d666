// Locks on the world's axes, as callers give them and as the kernel's bits.
import { invalid } from '../input/error.ts';
import { flag, listOf, type Rule } from '../input/options.ts';

/** `true` or `false` for every axis, or one for each. */
export type Locks = boolean | readonly boolean[];

export const ALL_AXES = 0b111;
/** Where the bits for rotation begin. Those for position come first. */
export const ROTATION_BITS = 3;

/** The rule for the locks of so many axes. With one, it stands for all three. */
export function lockRule(axisCount: number): Rule<number> {
  return (name, value) => {
    if (axisCount === 1 || typeof value !== 'object') return flag(name, value) ? allOf(axisCount) : 0;
    const locks = listOf(flag)(name, value);
    if (locks.length !== axisCount) throw invalid(name, value, `it must be true, false or ${axisCount} of those`);
    return locks.reduce((bits, isLocked, axis) => bits | (+isLocked << axis), 0);
  };
}

function allOf(axisCount: number): number {
  return axisCount === 2 ? 0b11 : ALL_AXES;
}

export function showLocks(bits: number, axisCount: number): Locks {
  if (bits === 0 || bits === allOf(axisCount)) return bits !== 0;
  return Object.freeze(Array.from({ length: axisCount }, (_, axis) => ((bits >> axis) & 1) === 1));
}
