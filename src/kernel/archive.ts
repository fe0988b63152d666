import type { Thing } from './thing.ts';

/**
 * A world's bytes hold its stored form, from which the handles are made again, and the kernel's memory. This carries what
 * ties the two together: each address that a handle keeps, and any value of its own that the stored form would round. The
 * same calls, in the same order, write it and read it.
 */
export interface Archive {
  readonly isReading: boolean;
  /** The shapes that have passed, by their addresses. */
  readonly shapes: Map<number, unknown>;
  /** Writes plain data and returns it, or returns what was written in its place. A block whose address is written is kept. */
  value<T>(value: T): T;
  /** The same for handles. One that has been removed comes back with only what still works on it. */
  things<T extends Thing>(things: T[]): T[];
  /** Leaves out the contents of the block at this address, which the handle writes again. */
  omit(address: number): void;
}
