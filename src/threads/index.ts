/**
 * Worker threads for a world, with the same results as on one.
 *
 * @module hookean/threads
 */
import { count, readOptions } from '../input/options.ts';
import type { Threads } from '../kernel/load.ts';
import { coreCount, requireSharedMemory } from './spawn.ts';
import { startPool } from './start.ts';

export type { Threads };

export interface ThreadOptions {
  /** The most threads to use, the caller's own included. No more are started than there are cores, or than 16. Default 8. */
  count?: number;
}

/** The kernel has room for this many queues. */
const MOST_THREADS = 16;

/**
 * Starts workers, which any number of worlds can then take as their `threads`. It rejects with the code `'unsupported'` on a
 * page that is not cross-origin isolated.
 */
export async function startThreads(options: ThreadOptions = {}): Promise<Threads> {
  const given = readOptions('startThreads', options, { count: count(1, 1024) });
  requireSharedMemory();
  // A thread with no core of its own only keeps the others waiting.
  const threadCount = Math.min(given.count ?? 8, coreCount(), MOST_THREADS);
  return startPool(threadCount - 1, { count: threadCount, eagerness: 1, isShuffled: false });
}
