import { type Host, LOADERS, loadKernel, type Threads } from '../kernel/load.ts';
import { loadSharedKernel, type Sharing } from './kernel.ts';
import { compileModules } from './modules.ts';
import { Pool } from './pool.ts';

/** A step is cut up for `sharing.count` threads, however many workers there are to take the pieces. */
export async function startPool(workerCount: number, sharing: Sharing): Promise<Threads> {
  const modules = await compileModules();
  const pool = new Pool();
  await pool.start(modules.threads, workerCount);
  const threads: Threads = Object.freeze({
    get count(): number {
      return pool.isStopped ? 1 : sharing.count;
    },
    stop: (): void => pool.stop(),
  });
  LOADERS.set(threads, (host: Host) =>
    threads.count > 1 ? loadSharedKernel(host, modules, pool, sharing) : loadKernel(host),
  );
  return threads;
}
