// In a large world, most of a pass over the pairs would be spent waiting for memory, one record after another.
import { List } from '../../core/collections';
import { Pair } from '../../state/pair';

const RUN = 32;
/** Fewer than this stay in the cache. */
const FEWEST = 2048;

function wordAt<T>(record: T, offset: usize): u32 {
  return load<u32>(changetype<usize>(record) + offset);
}

/**
 * Called before each pair of a pass. WebAssembly cannot prefetch, but a short loop of loads that do not depend on each other
 * has the processor fetch them all at once. @inline */
export function readAhead(pairs: List<Pair>, index: i32, end: i32): void {
  if ((index & (RUN - 1)) === 0 && pairs.count > FEWEST) readRun(pairs, index, min(index + RUN, end));
}

function readRun(pairs: List<Pair>, first: i32, end: i32): void {
  let sum: u32 = 0;
  for (let i = first; i < end; i++) sum += wordAt(pairs[i], 0) + wordAt(pairs[i], offsetof<Pair>('restitution'));
  for (let i = first; i < end; i++) sum += wordAt(pairs[i].manifold, 0);
  // Or the optimiser would drop the loads.
  store<u32>(scratch<usize>(4), sum);
}
