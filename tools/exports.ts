import binaryen from 'assemblyscript/binaryen';

/**
 * Exports the module's functions and memory under numbers, and returns their names in that order. The enums go, because
 * the bindings have their values.
 */
export function numberExports(module: binaryen.Module): string[] {
  const all = Array.from({ length: module.getNumExports() }, (_, i) =>
    binaryen.getExportInfo(module.getExportByIndex(i)),
  );
  for (const { name } of all) module.removeExport(name);
  const kept = all.filter(({ kind }) => kind !== binaryen.ExternalGlobal);
  for (const [i, { kind, value }] of kept.entries()) {
    if (kind === binaryen.ExternalMemory) module.addMemoryExport(value, `${i}`);
    else module.addFunctionExport(value, `${i}`);
  }
  return kept.map(({ name }) => name);
}
