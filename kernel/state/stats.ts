import { lock, unlock } from '../core/job';

/** What the last step did. `src/world/stats.ts` describes each figure. */
@shared
@unmanaged
export class Stats {
  awake: i32;
  islands: i32;
  contacts: i32;
  impacts: i32;
  substeps: f64;
  iterations: i32;
  work: f64;
  limiterActs: i32;
}

export const stats = persistent<Stats>();

export function noteIterations(iterations: i32): void {
  if (iterations <= stats.iterations) return;
  lock();
  stats.iterations = max(stats.iterations, iterations);
  unlock();
}
