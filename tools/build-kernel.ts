/** Compiles `kernel/` and writes what `src/` needs of it to `src/kernel/generated/`. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compileKernel } from './compile.ts';
import { writeBuild } from './layout.ts';
import { pack } from './pack.ts';

const OUTPUT = 'src/kernel/generated';

/** `--names` keeps function names for a profiler. `--debug` also compiles the assertions in. `--profile` is for `npm run profile`. */
const assertions = process.argv.includes('--debug');
const isProfiling = process.argv.includes('--profile');
const names = assertions || isProfiling || process.argv.includes('--names');

const { binary, bindings } = await compileKernel({ names, assertions, isProfiling, scratch: 'fixed' });
const packed = JSON.stringify(await pack(binary));
mkdirSync(OUTPUT, { recursive: true });
writeFileSync(join(OUTPUT, 'bindings.ts'), bindings + writeBuild(binary));
writeFileSync(
  join(OUTPUT, 'binary.ts'),
  `import type { Packed } from '../text.ts';\nexport const packed: Packed = ${packed};\n`,
);
