// The workers, and the worlds that they hold.
import { type Helper, MAY_WAIT, spawn } from './spawn.ts';
import { CALLS, MESSAGES, type Message, WORLD } from './worker.ts';

/** The workers hold no more worlds than this, since a program that never yields is not told of those that it has dropped. */
const MOST_GUESTS = 8;
/** Rounds of a wait after which a worker counts as stalled. Either is a few seconds. */
const MOST_ROUNDS = MAY_WAIT ? 30_000 : 200_000;

export class Pool {
  readonly #signals: Int32Array = new Int32Array(new SharedArrayBuffer(12));
  readonly #helpers: Helper[] = [];
  /** The worlds that the workers hold, oldest first. */
  readonly #guests: Set<number> = new Set();
  readonly #registry: FinalizationRegistry<number> = new FinalizationRegistry((world) => this.#drop(world));
  #worldCount: number = 0;
  isStopped: boolean = false;
  /** Whether the workers were ended in the middle of a job. */
  hasStalled: boolean = false;

  async start(module: WebAssembly.Module, workerCount: number): Promise<void> {
    const results = await Promise.allSettled(
      Array.from({ length: workerCount }, (_, i) =>
        spawn({ kind: 'start', module, signals: this.#signals, thread: i + 1 }),
      ),
    );
    for (const result of results) if (result.status === 'fulfilled') this.#helpers.push(result.value);
    const failure = results.find((result) => result.status === 'rejected');
    if (!failure) return;
    this.stop();
    throw failure.reason;
  }

  /** Returns the world's number. */
  enlist(memory: WebAssembly.Memory): number {
    this.#registry.register(memory, ++this.#worldCount);
    return this.#worldCount;
  }

  wake(world: number, memory: WebAssembly.Memory, ballastBytes: number): void {
    if (!this.#guests.has(world)) {
      if (this.#guests.size === MOST_GUESTS) this.#drop(this.#guests.values().next().value as number);
      this.#guests.add(world);
      this.#send({ kind: 'add', world, memory, ballastBytes });
    }
    Atomics.store(this.#signals, WORLD, world);
    this.#call();
  }

  pause(rounds: number): void {
    if (MAY_WAIT) Atomics.wait(this.#signals, WORLD, this.#signals[WORLD], 0.05);
    if (rounds < MOST_ROUNDS) return;
    for (const helper of this.#helpers) helper.terminate();
    this.hasStalled = true;
    this.stop();
    throw new Error('A worker has stalled');
  }

  /** Each worker ends once it is out of any step. */
  stop(): void {
    this.#send({ kind: 'stop' });
    this.#helpers.length = 0;
    this.isStopped = true;
  }

  #drop(world: number): void {
    if (this.#guests.delete(world)) this.#send({ kind: 'drop', world });
  }

  #send(message: Message): void {
    for (const helper of this.#helpers) helper.postMessage(message);
    Atomics.add(this.#signals, MESSAGES, 1);
    this.#call();
  }

  #call(): void {
    Atomics.add(this.#signals, CALLS, 1);
    Atomics.notify(this.#signals, CALLS);
  }
}
