/** Compiles `kernel/` and writes what `src/` needs of it to `src/kernel/generated/`. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Program } from 'assemblyscript';
import asc from 'assemblyscript/asc';
import { writeBindings } from './bindings.ts';
import { expandEmbeds } from './embeds.ts';
import { pack } from './pack.ts';

const OUTPUT = 'src/kernel/generated';

/** `--names` keeps function names for a profiler. `--debug` also compiles the assertions in. */
const debug = process.argv.includes('--debug');
const names = debug || process.argv.includes('--names');

/** TypeScript's tools refuse a decorator on a function, so it is asked for at the end of the function's comment. */
function expandInlines(source: string): string {
  return source.replace(/@inline \*\/\n/g, '*/\n@inline ');
}

class Bindings {
  declare program: Program;

  afterCompile(): void {
    writeFileSync(join(OUTPUT, 'bindings.ts'), writeBindings(this.program));
  }
}

mkdirSync(OUTPUT, { recursive: true });
// Warning 112 is about vectors in exported signatures, and fires for helpers that only other kernel files import.
const flags = '--enable simd --runtime stub --use abort= -O3 --disableWarning 112 --outFile kernel.wasm'.split(' ');
let binary: Uint8Array = new Uint8Array();
const { error } = await asc.main(
  ['kernel/index.ts', ...flags, ...(names ? ['--debug'] : []), ...(debug ? [] : ['--noAssert'])],
  {
    stderr: process.stderr,
    transforms: [Bindings as never],
    readFile: (file: string): string | null =>
      file.startsWith('kernel/') ? expandInlines(expandEmbeds(readFileSync(file, 'utf8'))) : null,
    writeFile(file: string, contents: string | Uint8Array): void {
      if (file.endsWith('.wasm')) binary = contents as Uint8Array;
    },
  },
);
if (error) throw error;
const packed = JSON.stringify(await pack(binary));
writeFileSync(
  join(OUTPUT, 'binary.ts'),
  `import type { Packed } from '../text.ts';\nexport const packed: Packed = ${packed};\n`,
);
