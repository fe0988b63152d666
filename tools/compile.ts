/** Compiles `kernel/`, from the repository's root. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Program } from 'assemblyscript';
import asc from 'assemblyscript/asc';
import type binaryen from 'assemblyscript/binaryen';
import { writeBindings } from './bindings.ts';
import { embedExpander } from './embeds.ts';
import { numberExports } from './exports.ts';
import { constantOf, writeLayout } from './layout.ts';
import { optimize } from './optimize.ts';
import { expandStatics, type ScratchMode } from './statics.ts';

export interface CompileOptions {
  /** Keeps function names, for a profiler. */
  names: boolean;
  /** Compiles the assertions in. */
  assertions: boolean;
  /** Builds it for `npm run profile`. */
  isProfiling?: boolean;
  scratch: ScratchMode;
}

export interface Kernel {
  binary: Uint8Array;
  /** The source of its TypeScript view. */
  bindings: string;
  /** The length of its static data, after which the heap begins. */
  staticBytes: number;
}

// Warning 112 is about vectors in exported signatures, and fires for helpers that only other kernel files import.
const FLAGS: string[] = '--enable simd --runtime stub --use abort= --disableWarning 112 --noEmit'.split(' ');

/** TypeScript's tools refuse a decorator on a function, so it is asked for at the end of the function's comment. */
function expandInlines(source: string): string {
  return source.replace(/@inline \*\/\n/g, '*/\n@inline ');
}

export async function compileKernel({
  names,
  assertions,
  scratch,
  isProfiling = false,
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
      const bindings = writeBindings(this.program, numberExports(module)) + writeLayout(module, staticBytes);
      kernel = { bindings, staticBytes, binary: optimize(module, names, assertions, isProfiling) };
    }
  }

  const { error } = await asc.main(
    ['kernel/index.ts', ...FLAGS, ...(names ? ['--debug'] : []), ...(assertions ? [] : ['--noAssert'])],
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
