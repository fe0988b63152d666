/**
 * Expands the `scratch` and `persistent` calls that `kernel/static.d.ts` declares. Both become `memory.data`, to which the
 * compiler gives a constant address, and a new one wherever it is inlined.
 */

/**
 * With `'fixed'`, scratch is used at those addresses. With `'per-instance'`, the module imports the global
 * `host.scratchOffset` and adds it to each of them. An instance's scratch is then one zeroed block that begins at that
 * offset, is aligned to 16 bytes, and is as long as the static data.
 */
export type ScratchMode = 'fixed' | 'per-instance';

/** In bytes. */
export const STATIC_ALIGNMENT: number = 16;

const CALL: RegExp = /\b(scratch|persistent)<([\w<>| ]+)>\(((?:[^()\n]|\([^()\n]*\))*)\)/g;
const HOST: string = 'kernel/core/host.ts';

export function expandStatics(file: string, source: string, mode: ScratchMode): string {
  const isMoved = mode === 'per-instance';
  if (file === HOST && isMoved) return `${source}@global export declare const scratchOffset: usize;\n`;
  return source.replace(CALL, (_, kind: string, type: string, bytes: string): string => {
    const offset = kind === 'scratch' && isMoved ? 'scratchOffset + ' : '';
    return `changetype<${type}>(${offset}memory.data(${bytes || `offsetof<${type}>()`}, ${STATIC_ALIGNMENT}))`;
  });
}
