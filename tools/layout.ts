/** Tells `src/` which of the kernel's static data is state, which a world's bytes must hold, and which build this is. */
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import binaryen from 'assemblyscript/binaryen';
import { STATIC_ALIGNMENT } from './statics.ts';

/** Below the static data lie the job and the queues of `kernel/threads/`, which are not state. */
export const STATIC_BASE: number = 2304;

/** Binaryen's declarations still have these under their old names. */
interface Segments {
  getNumDataSegments(): number;
  getDataSegmentInfo(segment: number): { offset: number; data: ArrayBuffer };
}

/** The path and text of each source file in a folder, in one order and with one kind of line end on every platform. */
function sourcesIn(folder: string): [path: string, text: string][] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((file) => join(folder, file).replaceAll('\\', '/'))
    .filter((path) => path.endsWith('.ts') && !path.includes('/generated/'))
    .sort()
    .map((path) => [path, readFileSync(path, 'utf8').replaceAll('\r', '')]);
}

export function constantOf(module: binaryen.Module, name: string): number {
  const { init } = binaryen.getGlobalInfo(module.getGlobal(name));
  return (binaryen.getExpressionInfo(init) as binaryen.ConstInfo).value as number;
}

function persistentAddresses(module: binaryen.Module): number[] {
  return sourcesIn('kernel').flatMap(([path, text]) =>
    Array.from(text.matchAll(/^(?!declare)(?:(?:export )?const (\w+) = |.*\b)persistent</gm), ([line, name]) => {
      if (!name) throw new Error(`${path}: a persistent record must be a constant at the top level: ${line}`);
      return constantOf(module, `${path.slice(0, -3)}/${name}`);
    }),
  );
}

/** Makes one range of those that only padding parts. */
function joined(ranges: number[][]): number[][] {
  const result: number[][] = [];
  for (const [start, end] of ranges) {
    const last = result.at(-1);
    if (last && start - last[1] < STATIC_ALIGNMENT) last[1] = end;
    else result.push([start, end]);
  }
  return result;
}

/** For the module as it is before the optimiser merges its segments, of which each static record has its own. */
export function writeLayout(module: binaryen.Module, heapBase: number): string {
  const persistent = persistentAddresses(module);
  const state: number[][] = [];
  // All but the constants starts as zeros. For each run of zeros: the bytes to pass over before it, and its length.
  const zeroed: number[][] = [];
  let [passed, start] = [0, STATIC_BASE];
  const endZeros = (end: number): void => {
    if (end <= start) return;
    zeroed.push([start - passed, end - start]);
    passed = end;
  };
  const segments = module as unknown as Segments;
  for (let i = 0; i < segments.getNumDataSegments(); i++) {
    const { offset, data } = segments.getDataSegmentInfo(module.getDataSegmentByIndex(i));
    const end = offset + data.byteLength;
    if (persistent.includes(offset)) state.push([offset, 4 * Math.ceil(end / 4)]);
    if (!new Uint8Array(data).some(Boolean)) continue;
    endZeros(offset);
    start = end;
  }
  endZeros(heapBase);
  if (state.length !== persistent.length) throw new Error('A persistent record has no segment of its own');
  return [
    `export const STATIC_STATE: number[][] = ${JSON.stringify(joined(state))};\n`,
    `export const STATIC_VARIABLES: number[][] = ${JSON.stringify(zeroed)};\n`,
  ].join('');
}

/** The handles must agree on what the memory means as much as the kernel must, so their source counts too. */
export function writeBuild(binary: Uint8Array): string {
  const hash = createHash('sha256')
    .update(binary)
    .update(JSON.stringify(sourcesIn('src')));
  return `export const BUILD: number = ${hash.digest().readInt32LE()};\n`;
}
