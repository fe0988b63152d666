// What each worker runs. The build makes text of this file, so it can import nothing but types.
import type { ThreadExports } from './generated/exports.ts';

/** The places in the array that all the threads share: a count of wake-ups, the world that is stepping, and the messages sent. */
export const CALLS = 0;
export const WORLD = 1;
export const MESSAGES = 2;

export type Message =
  | { kind: 'start'; module: WebAssembly.Module; signals: Int32Array; thread: number }
  | { kind: 'add'; world: number; memory: WebAssembly.Memory; ballastBytes: number }
  | { kind: 'drop'; world: number }
  | { kind: 'stop' };

export interface Port {
  onmessage: ((event: { data: Message }) => void) | null;
  postMessage(message: unknown): void;
  close(): void;
}

interface Guest {
  memory: WebAssembly.Memory;
  scratchOffset: number;
  /** As in `kernel.ts`. */
  ballast: ArrayBuffer;
  exports?: ThreadExports;
}

export function serve(port: Port): void {
  const guests = new Map<number, Guest>();
  let start: Message & { kind: 'start' };
  let received = 0;

  const fail = (): never => {
    throw new Error('Only the thread that steps can do that');
  };

  function instantiate(guest: Guest): ThreadExports {
    const { memory, scratchOffset } = guest;
    const host: WebAssembly.ModuleImports = {};
    for (const { name } of WebAssembly.Module.imports(start.module)) host[name] = fail;
    Object.assign(host, {
      scratchOffset,
      thread: start.thread,
      // Nothing here views the memory. This only ties the ballast to the instance.
      memoryGrew: (): Guest => guest,
      setLock: (isHeld: number): void => exports.setLock(isHeld),
      pause: (): unknown => Atomics.wait(start.signals, WORLD, Atomics.load(start.signals, WORLD), 0.05),
    });
    const exports = new WebAssembly.Instance(start.module, { host, env: { memory } })
      .exports as unknown as ThreadExports;
    return exports;
  }

  function help(guest: Guest): void {
    for (;;) {
      guest.exports ??= instantiate(guest);
      let wanted = 0;
      try {
        wanted = guest.exports.work(guest.scratchOffset);
      } catch {
        // The step is taken again on one thread, where the same fault gets its message.
        guest.exports.abandonBlock();
      }
      if (wanted === 0) return;
      guest.scratchOffset = wanted;
      guest.exports = undefined;
    }
  }

  /** Sleeps between steps, and returns only to take a message. */
  function helpUntilMessage(signals: Int32Array): void {
    for (;;) {
      const calls = Atomics.load(signals, CALLS);
      if (Atomics.load(signals, MESSAGES) > received) return;
      const guest = guests.get(Atomics.load(signals, WORLD));
      if (guest) help(guest);
      Atomics.wait(signals, CALLS, calls);
    }
  }

  port.onmessage = ({ data }): void => {
    if (data.kind === 'stop') {
      port.close();
      return;
    }
    if (data.kind === 'start') {
      start = data;
      port.postMessage('ready');
    } else {
      received++;
      if (data.kind === 'drop') guests.delete(data.world);
      else
        guests.set(data.world, { memory: data.memory, scratchOffset: 0, ballast: new ArrayBuffer(data.ballastBytes) });
    }
    helpUntilMessage(start.signals);
  };
}
