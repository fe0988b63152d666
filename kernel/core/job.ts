import { setLock } from './host';

/** The work that is being shared between threads. It is no part of the world's state, and lies below the static data. */
@unmanaged
export class Job {
  h: f64;
  result: f64;
  task: u32;
  subject: usize;
  flags: i32;
  /** What a stage's count of items is multiplied by to be compared with its grain. 0 while nothing may be shared. */
  eagerness: f32;
  /** Whether other threads may be at work. */
  isBusy: bool;
  // The rest is for `kernel/threads/`.
  isStepping: bool;
  hasFailed: bool;
  isShuffled: bool;
  /** 16 times the number of the job, plus the blocks in each thread's queue. */
  ticket: i32;
  start: i32;
  count: i32;
  threadCount: i32;
  /** The blocks of all jobs so far. */
  posted: i32;
  /** The size of the memory, which a thread does not learn at once when another grows it. */
  pages: i32;
  /** Whether the workers have been woken. */
  isCalled: bool;
  /** Changes with each substep, so that a long task is not taken for a stalled one. */
  pulse: u16;
}

export const JOB_ADDRESS: usize = 1024;
export const job = changetype<Job>(JOB_ADDRESS);

/** Guards the allocator, and the few counters that tasks share. */
export function lock(): void {
  if (job.isBusy) setLock(true);
}

export function unlock(): void {
  if (job.isBusy) setLock(false);
}
