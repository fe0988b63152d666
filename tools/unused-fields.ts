/** Leaves out of the package the accessors for those of the kernel's fields that `src/` never names: over half of them. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Rolldown } from 'tsdown';
import { nodesOf, propertiesIn, stringsIn } from './syntax.ts';

/** As `tools/bindings.ts` writes one. */
const ACCESSOR: RegExp = /^ {2}(\w+): \w+\(\d+\),\n/gm;

/** The names of properties, and strings, since a field can be reached by a key. */
function namesIn(folder: string): Set<string> {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const sources = files.filter((file) => file.endsWith('.ts') && !/generated|^geometry/.test(file));
  const nodes = sources.flatMap((file) => nodesOf(readFileSync(join(folder, file), 'utf8')));
  return new Set([...propertiesIn(nodes).map(({ text }) => text), ...stringsIn(nodes)]);
}

export function dropUnusedFields(): Rolldown.Plugin {
  return {
    name: 'drop-unused-fields',
    load: {
      filter: { id: /generated[\\/]bindings\.ts$/ },
      handler(id: string): string {
        const names = namesIn('src');
        return readFileSync(id, 'utf8').replace(ACCESSOR, (line, name) => (names.has(name) ? line : ''));
      },
    },
  };
}
