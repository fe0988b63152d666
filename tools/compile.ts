/** Compiles `kernel/`, from the repository's root. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { DeclaredElement, Program } from 'assemblyscript';
import asc from 'assemblyscript/asc';
import type binaryen from 'assemblyscript/binaryen';
import { HEADER_BYTES, sectionsOf } from '../src/threads/sections.ts';
import { writeBindings, writeThreadBindings } from './bindings.ts';
import { embedExpander } from './embeds.ts';
import { keepThreadExports, numberExports } from './exports.ts';
import { constantOf, STATIC_BASE, writeLayout } from './layout.ts';
import { optimize } from './optimize.ts';
import { expandStatics, type ScratchMode } from './statics.ts';

export interface CompileOptions {
  /** Keeps function names, for a profiler. */
  names: boolean;
  /** Compiles the assertions in. */
  assertions: boolean;
  /** For `npm run profile`: adds its counters, in place of the steps that follow the last profile. */
  profile?: (module: binaryen.Module) => void;
  /** The threads' module has scratch for each instance, and only the exports of `kernel/threads/`. */
  isForThreads?: boolean;
  scratch: ScratchMode;
}

export interface Kernel {
  binary: Uint8Array;
  /** The source of its TypeScript view. */
  bindings: string;
  /** The length of its static data, after which the heap begins. */
  staticBytes: number;
  /** Where its static records lie. */
  layout: string;
}

// Warning 112 is about vectors in exported signatures, and fires for helpers that only other kernel files import.
const FLAGS: string[] =
  `--enable simd,threads --runtime stub --use abort= --disableWarning 112 --noEmit --memoryBase ${STATIC_BASE}`.split(
    ' ',
  );
const DATA_SECTIONS: number[] = [11, 12];
const SHARED_MEMORY: string[] = '--importMemory --sharedMemory --maximumMemory 32767'.split(' ');

/** TypeScript's tools refuse a decorator on a function, so it is asked for at the end of the function's comment. */
function expandInlines(source: string): string {
  return source.replace(/@inline \*\/\n/g, '*/\n@inline ');
}

/** A new instance would write the static data again, over a world that is running. */
function withoutData(binary: Uint8Array): Uint8Array {
  const kept = sectionsOf(binary).filter(({ id }) => !DATA_SECTIONS.includes(id));
  return Buffer.concat([
    binary.subarray(0, HEADER_BYTES),
    ...kept.map(({ start, end }) => binary.subarray(start, end)),
  ]);
}

/** A function's file and its place there, padded so that they sort as text. One that the compiler has made up has none. */
function placeOf(program: Program, name: string): string {
  const range = (program.instancesByName.get(name) as DeclaredElement | undefined)?.declaration.range;
  return range ? `${range.source.internalPath} ${`${range.start}`.padStart(9)}` : '';
}

export async function compileKernel({
  names,
  assertions,
  scratch,
  profile,
  isForThreads = false,
}: CompileOptions): Promise<Kernel> {
  const expandEmbeds = embedExpander(
    readdirSync('kernel', { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith('.ts'))
      .map((file) => readFileSync(join('kernel', file), 'utf8')),
  );
  let kernel: Kernel | undefined;

  class Hooks {
    declare program: Program;

    /** As flags, these would also run AssemblyScript's passes. Shrinking picks the `Math.exp` that has no 2 kB table. */
    afterParse(): void {
      Object.assign(this.program.options, { optimizeLevelHint: 3, shrinkLevelHint: 1 });
    }

    afterCompile(module: binaryen.Module): void {
      const staticBytes = constantOf(module, '~lib/memory/__heap_base');
      const layout = writeLayout(module, staticBytes);
      if (isForThreads) keepThreadExports(module);
      const bindings = isForThreads
        ? writeThreadBindings(this.program)
        : writeBindings(this.program, numberExports(module));
      const binary = optimize(module, (name) => placeOf(this.program, name), names, assertions, profile);
      kernel = { bindings, layout, staticBytes, binary: isForThreads ? withoutData(binary) : binary };
    }
  }

  const { error } = await asc.main(
    [
      'kernel/index.ts',
      ...FLAGS,
      ...(isForThreads ? SHARED_MEMORY : []),
      ...(names ? ['--debug'] : []),
      ...(assertions ? [] : ['--noAssert']),
    ],
    {
      stderr: process.stderr,
      transforms: [Hooks as never],
      readFile: (file: string): string | null =>
        file.startsWith('kernel/')
          ? expandInlines(expandStatics(file, expandEmbeds(readFileSync(file, 'utf8')), scratch))
          : null,
    },
  );
  if (error || !kernel) throw error;
  return kernel;
}
