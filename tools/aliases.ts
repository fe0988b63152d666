import { fileURLToPath } from 'node:url';
import tsconfig from '../tsconfig.json' with { type: 'json' };

/** Points each of the package's entries at its source, as tsconfig.json does. A string would match as a prefix too. */
export const ALIASES: { find: RegExp; replacement: string }[] = Object.entries(tsconfig.compilerOptions.paths).map(
  ([name, [path]]) => ({
    find: new RegExp(`^${name}$`),
    replacement: fileURLToPath(new URL(`../${path}`, import.meta.url)),
  }),
);
