import { HookeanError } from '../input/error.ts';
import { packed } from './generated/binary.ts';
import { EXPORT_ORDER, type KernelExports } from './generated/bindings.ts';
import { unpack } from './text.ts';

/** The functions that `kernel/core/host.ts` declares. */
export type Host = {
  memoryGrew(): void;
  outOfMemory(): never;
  tooManyContacts(limit: number): never;
  sampleField(force: number, samples: number, count: number, stride: number, time: number): void;
  passesFilter(thing: number): boolean;
  takeHit(): void;
  share?(count: number, grain: number, isColored: number): void;
  setLock?(isHeld: number): void;
};

/** What `startThreads` of `hookean/threads` gives. */
export interface Threads {
  /** How many take part in a step, the caller's own included. */
  readonly count: number;
  /** Ends the workers. Their worlds go on, on one thread. */
  stop(): void;
}

export type Loader = (host: Host) => KernelExports;

/** How each set of threads loads a world's kernel. */
export const LOADERS: WeakMap<object, Loader> = new WeakMap();

let compiled: WebAssembly.Module | undefined;

/** `cause` is the platform's own error. */
function unsupported(reason: string, cause?: unknown): HookeanError {
  const quoted = cause ? ` The platform says: ${(cause as Error).message}` : '';
  return new HookeanError('unsupported', `World: ${reason}.${quoted}`, { cause });
}

function compile(): WebAssembly.Module {
  if (typeof WebAssembly === 'undefined') {
    throw unsupported('this platform has no WebAssembly, or has it switched off, as under --jitless or Lockdown Mode');
  }
  let binary: Uint8Array<ArrayBuffer> | undefined;
  try {
    // Unpacking compiles a module too, which uses no SIMD.
    binary = unpack(packed);
    return new WebAssembly.Module(binary);
  } catch (cause) {
    if (binary && !WebAssembly.validate(binary)) throw unsupported('the kernel needs WebAssembly SIMD', cause);
    throw unsupported(
      "compiling WebAssembly is not allowed here. A Content-Security-Policy needs 'wasm-unsafe-eval' in its script-src. " +
        'Where compiling is allowed only at start-up, make the first World at the top level of a module; later ones ' +
        'compile nothing',
      cause,
    );
  }
}

/** A new instance of the kernel, with a memory of its own. The module is compiled on first use. */
export function loadKernel(host: Host, module?: WebAssembly.Module): KernelExports {
  if (!module) compiled ??= compile();
  try {
    // With no threads, these two are never called.
    const imports = { host: { share: host.takeHit, setLock: host.takeHit, ...host } };
    const { exports } = new WebAssembly.Instance(module ?? (compiled as WebAssembly.Module), imports);
    // The module has numbers in place of names, which would be in the download twice.
    const named = EXPORT_ORDER.split(' ').map((name, i) => [name, exports[i]]);
    return Object.fromEntries(named);
  } catch (cause) {
    if ((cause as Error).name !== 'RangeError') throw unsupported('the kernel could not be instantiated', cause);
    const message = 'World: there is no memory for another world. A page holds about 100 at once; let go of old ones';
    throw new HookeanError('limit', message, { cause });
  }
}
