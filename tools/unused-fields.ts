/** Leaves out of the package the accessors for those of the kernel's fields that `src/` never names: over half of them. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Rolldown } from 'tsdown';

/** As `tools/bindings.ts` writes one. */
const ACCESSOR: RegExp = /^ {2}(\w+): \w+\(\d+\),\n/gm;
const COMMENT: RegExp = /^\s*(\/\/|\/\*|\*).*$/gm;

/** Strings count too, since a field can be reached by a key. */
function wordsIn(folder: string): Set<string> {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const sources = files.filter((file) => file.endsWith('.ts') && !file.includes('generated'));
  return new Set(
    sources.flatMap((file) => readFileSync(join(folder, file), 'utf8').replace(COMMENT, '').match(/\w+/g) ?? []),
  );
}

export function dropUnusedFields(): Rolldown.Plugin {
  return {
    name: 'drop-unused-fields',
    load: {
      filter: { id: /generated[\\/]bindings\.ts$/ },
      handler(id: string): string {
        const words = wordsIn('src');
        return readFileSync(id, 'utf8').replace(ACCESSOR, (line, name) => (words.has(name) ? line : ''));
      },
    },
  };
}
