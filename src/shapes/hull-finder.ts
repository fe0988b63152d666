// The kernel finds hulls, since JavaScript would take thousands of them to reach half its speed. A shape belongs to no
// world, so this has an instance of its own.
import { HookeanError } from '../input/error.ts';
import { type KernelExports, PolygonsRecord } from '../kernel/generated/bindings.ts';
import { Heap } from '../kernel/heap.ts';
import { loadKernel } from '../kernel/load.ts';
import type { Flats } from './geometry.ts';

/** An instance's memory never shrinks, so one that has grown past this is not kept. */
const MOST_KEPT_BYTES = 4_000_000;

export interface HullFinder {
  kernel: KernelExports;
  heap: Heap;
  hull: PolygonsRecord;
  flats: PolygonsRecord;
}

let idle: HullFinder | undefined;

/** It should be given back once the hull has been read. */
export function takeFinder(): HullFinder {
  const finder = idle ?? createFinder();
  idle = undefined;
  return finder;
}

export function giveBack(finder: HullFinder): void {
  if (finder.heap.view.byteLength <= MOST_KEPT_BYTES) idle = finder;
}

function createFinder(): HullFinder {
  const heap = new Heap();
  const memoryGrew = (): void => {
    heap.view = new DataView(kernel.memory.buffer);
  };
  const outOfMemory = (): never => {
    throw new HookeanError('limit', 'There is not enough memory to find a hull');
  };
  // With no world, it has no contacts and no fields.
  const kernel = loadKernel({
    memoryGrew,
    outOfMemory,
    tooManyContacts: outOfMemory,
    passesFilter: outOfMemory,
    takeHit: outOfMemory,
    sampleField: outOfMemory,
  });
  memoryGrew();
  const hull = new PolygonsRecord(heap, kernel.hullPolygons());
  return { kernel, heap, hull, flats: new PolygonsRecord(heap, kernel.flatPolygons()) };
}

/** The arrays share a buffer, because making one costs far more than a view of it. */
export function copyPolygons(record: PolygonsRecord): Flats {
  const { verticesAt, planesAt, depthsAt, startsAt, cornersAt, end } = record;
  const buffer = record.heap.view.buffer.slice(verticesAt, end);
  return {
    vertices: new Float64Array(buffer, 0, (planesAt - verticesAt) / 8),
    planes: new Float64Array(buffer, planesAt - verticesAt, (depthsAt - planesAt) / 8),
    depths: new Float64Array(buffer, depthsAt - verticesAt, (startsAt - depthsAt) / 8),
    faceStarts: new Uint32Array(buffer, startsAt - verticesAt, (cornersAt - startsAt) / 4),
    faceCorners: new Uint32Array(buffer, cornersAt - verticesAt),
  };
}
