/** Compiles `kernel/` and writes what `src/` needs of it to `src/kernel/generated/` and `src/threads/generated/`. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import typescript from 'typescript';
import { compileKernel } from './compile.ts';
import { writeBuild } from './layout.ts';
import { pack } from './pack.ts';

/** `--names` keeps function names for a profiler. `--debug` also compiles the assertions in. */
const assertions = process.argv.includes('--debug');
const names = assertions || process.argv.includes('--names');

function write(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

async function writePacked(path: string, name: string, binary: Uint8Array): Promise<void> {
  const packed = JSON.stringify(await pack(binary));
  write(path, `import type { Packed } from '../../kernel/text.ts';\nexport const ${name}: Packed = ${packed};\n`);
}

/** As a classic script that declares `serve`. */
function workerSource(): string {
  const compilerOptions = { target: typescript.ScriptTarget.ES2022, removeComments: true };
  const source = readFileSync('src/threads/worker.ts', 'utf8').replace(/^import .*|^export /gm, '');
  return typescript.transpileModule(source, { compilerOptions }).outputText;
}

const kernel = await compileKernel({ names, assertions, scratch: 'fixed' });
write('src/kernel/generated/bindings.ts', kernel.bindings + kernel.layout + writeBuild(kernel.binary));
await writePacked('src/kernel/generated/binary.ts', 'packed', kernel.binary);

const threads = await compileKernel({ names, assertions, scratch: 'per-instance', isForThreads: true });
if (threads.layout !== kernel.layout) throw new Error("The threads' module lays out the static data differently");
write('src/threads/generated/exports.ts', threads.bindings);
write('src/threads/generated/worker.ts', `export const WORKER_SOURCE: string = ${JSON.stringify(workerSource())};\n`);
await writePacked('src/threads/generated/binary.ts', 'packedForThreads', threads.binary);
