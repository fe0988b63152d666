// The exports of the threads' module. Each worker has an instance of it on the world's memory, and so has the thread that steps.

import { List } from '../core/collections';
import { allocate } from '../core/heap';
import { job } from '../core/job';
import { workerScratch } from '../core/parallel';
import { BatchHeader } from '../solver/contacts/batch';
import { COLORS } from '../solver/contacts/graph';
import { runOwnBlock, thread, wakeWorkers } from './host';
import { abandonBlock, awaitBlocks, queues, reportGrowth, TICKET, takeBlocks } from './queues';

export { abandonBlock, setLock } from './queues';

/** In a queue. More even out the threads' loads, and fewer cost less to take. */
const MOST_BLOCKS: f32 = 8;
/** A worker goes back to sleep after looking for a job this often, which takes about a millisecond. */
const MOST_SPINS = 1 << 20;

/** Before a step. With `isShuffled`, blocks are taken out of order, as a test that the order does not matter. */
export function openJobs(threadCount: i32, eagerness: f32, isShuffled: bool): void {
  job.threadCount = threadCount;
  job.eagerness = eagerness;
  job.isShuffled = isShuffled;
  job.isStepping = true;
}

export function closeJobs(): void {
  job.eagerness = 0;
  job.isStepping = job.isCalled = job.isBusy = job.hasFailed = false;
}

/** Traps if a worker has failed. */
export function share(count: i32, grain: i32, isColored: bool): void {
  if (!job.isCalled) callWorkers();
  const eagerness = job.eagerness;
  const batches = changetype<List<BatchHeader>>(job.subject);
  const pages = memory.size();
  job.pages = pages;
  job.eagerness = 0;
  job.isBusy = true;
  let result: f64 = 0;
  for (let start = 0; start < count; ) {
    const end = isColored ? endOfColor(batches, start) : count;
    const grains = (<f32>(end - start) * eagerness) / <f32>(isColored ? grain / 8 : grain);
    // The last colour of each sort holds the overflow, whose batches do share bodies.
    const isAlone = grains < 1 || (isColored && batches[start].color >= COLORS - 1);
    result = max(result, isAlone ? runOwnBlock(start, end) : runTogether(start, end, grains));
    start = end;
  }
  job.result = result;
  job.isBusy = false;
  job.eagerness = eagerness;
  reportGrowth(pages);
}

function callWorkers(): void {
  for (let i = 1; i < job.threadCount; i++) {
    if (!workerScratch[i]) workerScratch.set(i, allocate(__heap_base));
    queues[i].scratch = workerScratch[i];
  }
  job.isCalled = true;
  wakeWorkers();
}

/** By bisection. */
function endOfColor(batches: List<BatchHeader>, start: i32): i32 {
  const color = batches[start].color;
  let low = start;
  let high = batches.count;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (batches[middle].color === color) low = middle;
    else high = middle;
  }
  return high;
}

function runTogether(start: i32, end: i32, grains: f32): f64 {
  const each = <i32>min<f32>(2 + (2 * grains) / <f32>job.threadCount, MOST_BLOCKS);
  const ticket = (job.ticket & ~15) + 16 + each;
  job.start = start;
  job.count = end - start;
  job.posted += each * job.threadCount;
  atomic.store<i32>(TICKET, ticket);
  takeBlocks(ticket);
  awaitBlocks();
  if (job.hasFailed) unreachable();
  let result: f64 = 0;
  for (let i = 0; i < job.threadCount; i++) {
    if (queues[i].result === 0) continue;
    result = max(result, queues[i].result);
    queues[i].result = 0;
  }
  return result;
}

/** After a step has thrown. Returns whether that was in a job, which is then over. Workers that have been ended are not waited for. */
export function recover(hasWorkers: bool): bool {
  if (!job.isBusy) return false;
  job.hasFailed = true;
  if (hasWorkers) {
    abandonBlock();
    takeBlocks(job.ticket);
    awaitBlocks();
  }
  reportGrowth(0);
  // Their scratch may be in any state. The lists that it held are lost.
  for (let i = 1; i < job.threadCount; i++) memory.fill(workerScratch[i], 0, __heap_base);
  for (let i = 0; i < job.threadCount; i++) queues[i].result = 0;
  return true;
}

/** A worker's part in a step. Returns 0 once there is no more, or else the address at which it must have its scratch. */
export function work(scratchAt: usize): usize {
  let last = 0;
  for (let spins = 0; job.isStepping && spins < MOST_SPINS; spins++) {
    const ticket = atomic.load<i32>(TICKET);
    if (ticket === last) continue;
    if (queues[thread].scratch !== scratchAt) return queues[thread].scratch;
    takeBlocks(ticket);
    last = ticket;
    spins = 0;
  }
  job.isCalled = false;
  return 0;
}
