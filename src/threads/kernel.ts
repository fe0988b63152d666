// A world's kernel, with a step that shares its work.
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

export function loadSharedKernel(host: Host, modules: Modules, pool: Pool, sharing: Sharing): KernelExports {
  const kernel = loadKernel(
    {
      ...host,
      share: (count, grain, isColored) => threads.share(count, grain, isColored),
      setLock: (isHeld) => threads.setLock(isHeld),
    },
    modules.world,
  );
  const { memory, step, runBlock } = kernel;
  const world = pool.enlist(memory);
  const imports = {
    ...host,
    share: host.outOfMemory,
    setLock: host.outOfMemory,
    scratchOffset: 0,
    thread: 0,
    runOwnBlock: runBlock,
    wakeWorkers: (): void => pool.wake(world, memory),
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

  kernel.step = (): number => {
    if (pool.isStopped) return step();
    threads.openJobs(sharing.count, sharing.eagerness, +sharing.isShuffled);
    try {
      return step();
    } catch (error) {
      if (!recover()) throw error;
    } finally {
      threads.closeJobs();
    }
    kernel.undoStep();
    return step();
  };
  return kernel;
}
