// Starts a worker from text, so that there is no file for a bundler to find.
import { HookeanError } from '../input/error.ts';
import { WORKER_SOURCE } from './generated/worker.ts';
import type { Message } from './worker.ts';

export interface Helper {
  postMessage(message: Message): void;
  terminate(): unknown;
}

/** The little of Node's `Worker` that is used. */
interface NodeWorker extends Helper {
  on(event: string, listener: (value: unknown) => void): void;
  unref(): void;
}

interface NodeProcess {
  getBuiltinModule?(name: 'node:worker_threads'): { Worker: new (source: string, options: object) => NodeWorker };
  getBuiltinModule?(name: 'node:os'): { availableParallelism(): number };
}

const node = (globalThis as { process?: NodeProcess }).process;

/** A page's own thread may only spin. */
export const MAY_WAIT: boolean = typeof document === 'undefined';

export function coreCount(): number {
  return node?.getBuiltinModule?.('node:os').availableParallelism() ?? navigator.hardwareConcurrency;
}

export function requireSharedMemory(): void {
  if (node?.getBuiltinModule || globalThis.crossOriginIsolated) return;
  throw new HookeanError(
    'unsupported',
    'startThreads: this page is not cross-origin isolated. Serve it over HTTPS or from localhost, with the headers ' +
      "'Cross-Origin-Opener-Policy: same-origin' and 'Cross-Origin-Embedder-Policy: require-corp'",
  );
}

/** Resolves once the worker has taken its first message. */
export function spawn(start: Message): Promise<Helper> {
  return new Promise<Helper>((resolve, reject) => {
    const threads = node?.getBuiltinModule?.('node:worker_threads');
    if (threads) {
      const source = `${WORKER_SOURCE}serve(require('node:worker_threads').parentPort);`;
      // The program's own flags, such as a loader, are not for this.
      const worker = new threads.Worker(source, { eval: true, execArgv: [] });
      worker.on('message', () => {
        worker.unref();
        resolve(worker);
      });
      worker.on('error', reject);
      worker.postMessage(start);
      return;
    }
    const url = URL.createObjectURL(new Blob([`${WORKER_SOURCE}serve(self);`], { type: 'text/javascript' }));
    const worker = new Worker(url);
    URL.revokeObjectURL(url);
    worker.onmessage = (): void => resolve(worker);
    worker.onerror = reject;
    worker.postMessage(start);
  }).catch((cause) => {
    const message = "startThreads: a worker could not start. A Content-Security-Policy needs 'blob:' in its worker-src";
    throw new HookeanError('unsupported', message, { cause });
  });
}
