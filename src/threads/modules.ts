import { packed } from '../kernel/generated/binary.ts';
import { unpack } from '../kernel/text.ts';
import { packedForThreads } from './generated/binary.ts';
import { type Section, sectionsOf } from './sections.ts';

export interface Modules {
  /** The ordinary kernel, on a memory that can be shared. */
  world: WebAssembly.Module;
  /** The tasks again, with scratch for each instance, and `kernel/threads/`. */
  threads: WebAssembly.Module;
}

const MEMORY_SECTION = 5;
/** The flags of a shared memory, and in LEB128 the 32,767 pages that the allocator may use. */
const SHARED = 3;
const MOST_PAGES = [0xff, 0xff, 0x01];

/** The ordinary section is five bytes: its id, its size, one memory, no flags and the first number of pages. */
function withSharedMemory(binary: Uint8Array): Uint8Array<ArrayBuffer> {
  const at = (sectionsOf(binary).find(({ id }) => id === MEMORY_SECTION) as Section).start;
  const section = [MEMORY_SECTION, 6, 1, SHARED, binary[at + 4], ...MOST_PAGES];
  const patched = new Uint8Array(binary.length + MOST_PAGES.length);
  patched.set(binary.subarray(0, at));
  patched.set(section, at);
  patched.set(binary.subarray(at + 5), at + section.length);
  return patched;
}

let modules: Modules | undefined;

export async function compileModules(): Promise<Modules> {
  modules ??= {
    world: await WebAssembly.compile(withSharedMemory(unpack(packed))),
    threads: await WebAssembly.compile(unpack(packedForThreads)),
  };
  return modules;
}
