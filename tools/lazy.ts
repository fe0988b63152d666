import { Rolldown } from 'tsdown';

/** A plugin that builds in these functions of a library, so that the library's top level runs only when one is first called. */
export function lazy(library: string, functions: string[]): Rolldown.Plugin {
  const id = `\0lazy-${library}`;
  const entryOf = (code: () => string | Promise<string>, name: string): Rolldown.Plugin => ({
    name: id,
    resolveId: { order: 'pre', handler: (source) => (source === name ? id : null) },
    load: (own) => (own === id ? code() : null),
  });
  return entryOf(async () => {
    const { output } = await Rolldown.build({
      input: id,
      platform: 'neutral',
      plugins: [entryOf(() => `export { ${functions} } from '${library}';`, id)],
      output: { format: 'cjs', esModule: false, generatedCode: { symbols: false } },
      write: false,
    });
    return [
      `let loaded; const load = () => { const exports = {};\n${output[0].code}\nreturn exports; };`,
      ...functions.map((name) => `export const ${name} = (...values) => (loaded ??= load()).${name}(...values);`),
    ].join('\n');
  }, library);
}
