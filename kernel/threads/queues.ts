// A job is cut into blocks, and each thread has a queue of them. It takes its own first, which keeps the same items in the
// same core's cache from one job to the next, and then steals the others'. So a worker that never comes delays nothing.

import { Records } from '../core/collections';
import { memoryGrew } from '../core/host';
import { JOB_ADDRESS, Job, job } from '../core/job';
import { runBlock } from '../core/parallel';
import { pause, runOwnBlock, thread } from './host';

/** One line of the cache. */
@unmanaged
class Queue {
  /** The largest that this thread's blocks have returned. */
  result: f64;
  /** 16 times the number of the last job, plus the blocks that have been taken from it. */
  taken: i32;
  /** The blocks of any queue that this thread has ever finished. */
  finished: i32;
  /** Where its scratch lies. */
  scratch: usize;
  isInBlock: bool;
  // Padding.
  first: v128;
  second: v128;
}

/** After the job's cache line comes the lock's, and then the queues. The lock holds 1 + the thread that has it, or 0. */
const LOCK: usize = JOB_ADDRESS + 64;
export const queues = changetype<Records<Queue>>(JOB_ADDRESS + 128);
export const TICKET: usize = JOB_ADDRESS + offsetof<Job>('ticket');
/** Tries between pauses, and before the first. */
const SPINS = 1 << 13;
const FIRST_SPINS = 1 << 17;

/** Returns the block's place in the queue, or −1 if the job has none left there, or is over. */
function take(queue: Queue, ticket: i32): i32 {
  const address = changetype<usize>(queue) + offsetof<Queue>('taken');
  const base = ticket & ~15;
  while (true) {
    const taken = atomic.load<i32>(address);
    const place = max(taken - base, 0);
    if (place >= (ticket & 15)) return -1;
    if (atomic.cmpxchg<i32>(address, taken, base + place + 1) === taken) return place;
  }
}

/** The job is read only once a block has been taken, since until then it may be over and another being written. */
export function takeBlocks(ticket: i32): void {
  const threads = job.threadCount;
  const each = ticket & 15;
  const own = queues[thread];
  for (let i = 0; i < threads; i++) {
    const owner = (thread + i) % threads;
    for (let place = take(queues[owner], ticket); place >= 0; place = take(queues[owner], ticket)) {
      const blocks = threads * each;
      let block = owner * each + place;
      if (job.isShuffled) block = <i32>((<u64>block * 1009 + (<u32>ticket >> 4)) % blocks);
      const start = job.start + <i32>((<i64>job.count * block) / blocks);
      const end = job.start + <i32>((<i64>job.count * (block + 1)) / blocks);
      own.isInBlock = true;
      seeGrowth();
      if (end > start && !job.hasFailed)
        own.result = max(own.result, thread === 0 ? runOwnBlock(start, end) : runBlock(start, end));
      finishBlock();
    }
  }
}

function finishBlock(): void {
  queues[thread].isInBlock = false;
  atomic.add<i32>(changetype<usize>(queues[thread]) + offsetof<Queue>('finished'), 1);
}

function finishedBlocks(): i32 {
  let sum = 0;
  for (let i = 0; i < job.threadCount; i++)
    sum += atomic.load<i32>(changetype<usize>(queues[i]) + offsetof<Queue>('finished'));
  return sum;
}

/** Waits for the blocks that other threads have taken. */
export function awaitBlocks(): void {
  let pulse = job.pulse;
  for (let spins = -FIRST_SPINS; finishedBlocks() !== job.posted; spins++) {
    if (spins < 0 || spins % SPINS !== 0) continue;
    if (pulse !== job.pulse) spins = 0;
    pulse = job.pulse;
    pause(spins / SPINS);
  }
}

export function setLock(isHeld: bool): void {
  if (!isHeld) {
    if (memory.size() > job.pages) job.pages = memory.size();
    atomic.store<i32>(LOCK, 0);
    return;
  }
  for (let spins = 1; atomic.load<i32>(LOCK) !== 0 || atomic.cmpxchg<i32>(LOCK, 0, thread + 1) !== 0; spins++)
    if (spins % SPINS === 0) pause(spins / SPINS);
  seeGrowth();
}

function seeGrowth(): void {
  if (job.pages > memory.size()) memory.grow(0);
}

/** On the first thread, after a job that began with this many pages. */
export function reportGrowth(pages: i32): void {
  if (job.pages === pages) return;
  memory.grow(0);
  memoryGrew();
}

/** After something has thrown on this thread. */
export function abandonBlock(): void {
  job.hasFailed = true;
  if (atomic.load<i32>(LOCK) === thread + 1) setLock(false);
  if (queues[thread].isInBlock) finishBlock();
}
