import { HookeanError } from '../input/error.ts';
import { packed } from './generated/binary.ts';
import { EXPORT_ORDER, type KernelExports } from './generated/bindings.ts';
import { unpack } from './text.ts';

/** The functions that `kernel/host.ts` declares. */
export type Host = {
  memoryGrew(): void;
  outOfMemory(): never;
  tooManyContacts(limit: number): never;
  sampleField(force: number, samples: number, count: number, stride: number, time: number): void;
};

let compiled: WebAssembly.Module | undefined;

function compile(): WebAssembly.Module {
  try {
    return new WebAssembly.Module(unpack(packed));
  } catch (cause) {
    const message =
      "World: the kernel would not compile. It needs WebAssembly SIMD, and 'wasm-unsafe-eval' in the script-src of " +
      'any Content-Security-Policy';
    throw new HookeanError('unsupported', message, { cause });
  }
}

/** A new instance of the kernel, with a memory of its own. The module is compiled on first use. */
export function loadKernel(host: Host): KernelExports {
  compiled ??= compile();
  try {
    const { exports } = new WebAssembly.Instance(compiled, { host });
    // The module has numbers in place of names, which would be in the download twice.
    const named = Object.keys(EXPORT_ORDER).map((name, i) => [name, exports[i]]);
    return Object.fromEntries(named);
  } catch (cause) {
    const message = 'World: there is no memory for another world. A page holds about 100 at once; let go of old ones';
    throw new HookeanError('limit', message, { cause });
  }
}
