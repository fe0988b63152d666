// How a stage offers its work to other threads. With none, it is one call. `kernel/threads/` has the other side.

import { Span } from './collections';
import { share } from './host';
import { job } from './job';

/**
 * Works on the items from `start` to `end`. It must give the same bits however the items are divided and ordered, so it
 * writes nothing that another item reads. What it returns is not negative, and the caller gets the largest.
 */
export type Task<T> = (start: i32, end: i32, subject: T, h: f64, flags: i32) => f64;

/** The address of each worker's scratch, or 0. It is scratch itself, so it comes and goes with the blocks that it names. */
export const workerScratch = scratch<Span<usize>>(4 * 16);

/** Fewer items than `grain` are not worth waking a thread for. @inline */
export function inParallel<T>(task: Task<T>, count: i32, grain: i32, subject: T, h: f64 = 0, flags: i32 = 0): f64 {
  return run(task.index, count, grain, changetype<usize>(subject), h, flags, false);
}

/** The same for a list of batches in order of colour. One colour is finished before the next begins. @inline */
export function byColor<T>(task: Task<T>, count: i32, grain: i32, batches: T, h: f64, flags: i32): f64 {
  return run(task.index, count, grain, changetype<usize>(batches), h, flags, true);
}

function run(task: u32, count: i32, grain: i32, subject: usize, h: f64, flags: i32, isColored: bool): f64 {
  if (<f32>count * job.eagerness < <f32>grain) return call_indirect<f64>(task, 0, count, subject, h, flags);
  job.task = task;
  job.subject = subject;
  job.h = h;
  job.flags = flags;
  share(count, grain, isColored);
  return job.result;
}

/** Part of the job in hand. */
export function runBlock(start: i32, end: i32): f64 {
  return call_indirect<f64>(job.task, start, end, job.subject, job.h, job.flags);
}

// Grains. Each is about 10 µs of work, and a colour needs an eighth of its list's.
export const BATCH_GRAIN = 64;
export const BODY_GRAIN = 64;
export const GATHERED_GRAIN = 512;
export const PAIR_GRAIN = 32;

export const JOINT_GRAIN = 8;
export const VERTEX_GRAIN = 2048;

export const PARTICLE_GRAIN = 1024;

export const CELL_GRAIN = 512;
export const ROW_GRAIN = 2048;
