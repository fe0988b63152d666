import type { Model } from './prepare.ts';
import type { Reply } from './worker.ts';

function startWorker(): Worker {
  return new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
}

/** Prepares model files in a worker, so that the page stays live. */
export class Preparer {
  /** It is fetched with the page, which then needs no network. */
  #worker: Worker = startWorker();
  /** Settles the call that is under way. */
  #settle: ((reply: Reply | undefined) => void) | undefined;
  #hasFailed: boolean = false;

  constructor() {
    this.#listen();
  }

  #listen(): void {
    this.#hasFailed = false;
    this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#settle?.(data);
    this.#worker.onerror = ({ message = 'its reader could not be loaded' }) => {
      this.#hasFailed = true;
      this.#settle?.(message);
    };
  }

  /** It rejects if the file cannot be used, and gives nothing if a later file has taken its place. */
  prepare(file: File): Promise<Model | undefined> {
    if (this.#settle || this.#hasFailed) {
      this.#settle?.(undefined);
      this.#worker.terminate();
      this.#worker = startWorker();
      this.#listen();
    }
    return new Promise((resolve, reject) => {
      this.#settle = (reply) => {
        this.#settle = undefined;
        if (typeof reply === 'string') reject(new Error(reply));
        else resolve(reply);
      };
      this.#worker.postMessage(file);
    });
  }
}
