import binaryen from 'assemblyscript/binaryen';

/** Whether a function of the kernel is for the threads' module alone. */
export function isForThreads(internalName: string): boolean {
  return internalName.startsWith('kernel/threads/');
}

function takeExports(module: binaryen.Module): binaryen.ExportInfo[] {
  const all = Array.from({ length: module.getNumExports() }, (_, i) =>
    binaryen.getExportInfo(module.getExportByIndex(i)),
  );
  for (const { name } of all) module.removeExport(name);
  return all;
}

/**
 * Exports the module's functions and memory under numbers, and returns their names in that order. The enums go, because
 * the bindings have their values.
 */
export function numberExports(module: binaryen.Module): string[] {
  const kept = takeExports(module).filter(
    ({ kind, value }) => kind !== binaryen.ExternalGlobal && !isForThreads(value),
  );
  for (const [i, { kind, value }] of kept.entries()) {
    if (kind === binaryen.ExternalMemory) module.addMemoryExport(value, `${i}`);
    else module.addFunctionExport(value, `${i}`);
  }
  return kept.map(({ name }) => name);
}

export function keepThreadExports(module: binaryen.Module): void {
  for (const { name, value } of takeExports(module)) if (isForThreads(value)) module.addFunctionExport(value, name);
}
