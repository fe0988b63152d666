// A world's kernel, whose step and output share their work.
import type { KernelExports } from '../kernel/generated/bindings.ts';
import { type Host, loadKernel } from '../kernel/load.ts';
import type { ThreadExports } from './generated/exports.ts';
import type { Modules } from './modules.ts';
import type { Pool } from './pool.ts';

export interface Sharing {
  /** The caller's own included. */
  count: number;
  /** Over 1, stages that are too small to gain are shared too. */
  eagerness: number;
  /** Whether the blocks of a stage are taken out of order. */
  isShuffled: boolean;
}

/** V8 collects garbage once buffers have grown by this much. */
const MOST_BALLAST = 2 ** 26;

export function loadSharedKernel(host: Host, modules: Modules, pool: Pool, sharing: Sharing): KernelExports {
  // V8 does not count a shared memory as a reason to collect garbage, so dropped worlds would pile up. It does count this
  // buffer of the same size, which lives as long as the instance and, being never touched, takes up no pages.
  let ballast = new ArrayBuffer(0);
  const memoryGrew = (): void => {
    host.memoryGrew();
    const bytes = Math.min(memory.buffer.byteLength, MOST_BALLAST);
    if (bytes > 1.5 * ballast.byteLength) ballast = new ArrayBuffer(bytes);
  };
  const kernel = loadKernel(
    {
      ...host,
      memoryGrew,
      share: (count, grain, isColored) => threads.share(count, grain, isColored),
      setLock: (isHeld) => threads.setLock(isHeld),
    },
    modules.world,
  );
  const { memory, runBlock } = kernel;
  const world = pool.enlist(memory);
  const imports = {
    ...host,
    memoryGrew,
    share: host.outOfMemory,
    setLock: host.outOfMemory,
    scratchOffset: 0,
    thread: 0,
    runOwnBlock: runBlock,
    wakeWorkers: (): void => pool.wake(world, memory, ballast.byteLength),
    pause: (rounds: number): void => pool.pause(rounds),
  };
  const threads = new WebAssembly.Instance(modules.threads, { host: imports, env: { memory } })
    .exports as unknown as ThreadExports;

  /** Waits until no worker is in the job that has failed. Returns false if the error came from outside any job. */
  function recover(): boolean {
    try {
      return threads.recover(+!pool.hasStalled) !== 0;
    } catch {
      return threads.recover(0) !== 0;
    }
  }

  /** If a worker fails in it, the call is undone and made again on one thread. */
  function shared(call: (address: number) => number, undo?: () => void): (address?: number) => number {
    return (address = 0) => {
      if (pool.isStopped) return call(address);
      threads.openJobs(sharing.count, sharing.eagerness, +sharing.isShuffled);
      try {
        return call(address);
      } catch (error) {
        if (!recover()) throw error;
      } finally {
        threads.closeJobs();
      }
      undo?.();
      return call(address);
    };
  }

  kernel.step = shared(kernel.step, kernel.undoStep);
  kernel.writePositions = shared(kernel.writePositions);
  kernel.writeNormals = shared(kernel.writeNormals);
  return kernel;
}
