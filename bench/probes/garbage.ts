// Prints the bytes that a steady step allocates, and how many steps came before, as JSON.
import { GCProfiler, getHeapStatistics } from 'node:v8';
import { World, wind } from 'hookean';
import { median } from '../harness/median.ts';

export interface Garbage {
  bytesPerStep: number;
  afterSteps: number;
}

/** V8 boxes fractional numbers until it has optimised the code that handles them, which takes thousands of calls. */
const MOST_STEPS: number = 50_000;
const WINDOW_STEPS: number = 1000;
const WINDOWS: number = 5;

/** Small, because garbage comes from the features in use and not from their size. */
function busyWorld(): World {
  const world = new World({ sleep: false });
  const flag = world.addCloth({
    grid: { origin: [0, 3, 0], u: [1.5, 0, 0], v: [0, -1, 0], columns: 12, rows: 8 },
    pins: [0, 12 * 7],
  });
  world.addForce(wind({ velocity: [6, 0, 1], turbulence: 0.3 }));
  world.addRope({ from: [3, 3, 0], to: [5, 3, 0], segments: 12, pins: [0] });

  world.addBody({ type: 'static', shape: { type: 'plane' } });
  const balls = [0, 1, 2].map((i) =>
    world.addParticle({ position: [i / 2, 1 + i / 4, 5], radius: 0.05, restitution: 1, friction: 0 }),
  );
  for (const [i, ball] of balls.entries()) world.addSpring(ball, balls[(i + 1) % balls.length], { stiffness: 100 });

  // Once these have been read, the world has to refresh them after every step.
  void flag.positions;
  void flag.normals;
  return world;
}

/** The growth of the heap across `steps`, plus whatever the collector freed on the way. */
function bytesAllocated(world: World, steps: number): number {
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

/** The median drops a window in which V8 happened to compile something. */
function typicalBytes(world: World, steps: number): number {
  return median(Array.from({ length: WINDOWS }, () => bytesAllocated(world, steps)));
}

function steadyGarbage(world: World): Garbage {
  for (let afterSteps = 0; ; afterSteps += WINDOWS * WINDOW_STEPS) {
    // A window of no steps shows what the measuring allocates. The smallest object takes over ten bytes, so a
    // fraction of a byte a step is the heap's own book-keeping.
    const bytes = typicalBytes(world, WINDOW_STEPS) - typicalBytes(world, 0);
    const bytesPerStep = Math.max(0, Math.floor(bytes / WINDOW_STEPS));
    if (bytesPerStep === 0 || afterSteps >= MOST_STEPS) return { bytesPerStep, afterSteps };
  }
}

console.log(JSON.stringify(steadyGarbage(busyWorld())));
