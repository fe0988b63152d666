/** A worker's result, or why it has none. */
type Reply<Result> = { result: Result } | { error: string };

/** In a worker, answers each request of a `Background`. */
export function serve<Request, Result>(work: (request: Request) => Result | Promise<Result>): void {
  addEventListener('message', async ({ data }: MessageEvent<Request>) => {
    try {
      postMessage({ result: await work(data) } satisfies Reply<Result>);
    } catch (error) {
      postMessage({ error: (error as Error).message } satisfies Reply<Result>);
    }
  });
}

/** Has a worker do one request at a time, so that the page stays live. */
export class Background<Request, Result> {
  readonly #startWorker: () => Worker;
  /** It is fetched with the page, which then needs no network. */
  #worker: Worker;
  /** Settles the call that is under way. */
  #settle: ((reply: Reply<Result | undefined>) => void) | undefined;
  #hasFailed: boolean = false;

  constructor(startWorker: () => Worker) {
    this.#startWorker = startWorker;
    this.#worker = this.#start();
  }

  #start(): Worker {
    const worker = this.#startWorker();
    this.#hasFailed = false;
    worker.onmessage = ({ data }: MessageEvent<Reply<Result>>) => this.#settle?.(data);
    worker.onerror = ({ message = 'its worker could not be loaded' }) => {
      this.#hasFailed = true;
      this.#settle?.({ error: message });
    };
    return worker;
  }

  /** It rejects if the work throws, and gives nothing if a later request has taken its place. */
  run(request: Request): Promise<Result | undefined> {
    if (this.#settle || this.#hasFailed) {
      this.#settle?.({ result: undefined });
      this.#worker.terminate();
      this.#worker = this.#start();
    }
    return new Promise((resolve, reject) => {
      this.#settle = (reply) => {
        this.#settle = undefined;
        if ('error' in reply) reject(new Error(reply.error));
        else resolve(reply.result);
      };
      this.#worker.postMessage(request);
    });
  }
}
