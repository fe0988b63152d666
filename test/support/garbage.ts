import { GCProfiler, getHeapStatistics } from 'node:v8';

/** The growth of the heap across `steps`, plus whatever the collector freed on the way. */
export function bytesAllocated(world: { step(): void }, steps: number): number {
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  for (let i = 0; i < steps; i++) world.step();
  let bytes = getHeapStatistics().used_heap_size - before;
  for (const { beforeGC, afterGC } of profiler.stop().statistics) {
    bytes += beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
  }
  return bytes;
}
