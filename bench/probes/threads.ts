// Prints the mean step of a scene by the clock, on one thread and on more, as JSON.
import { setTimeout } from 'node:timers/promises';
import { startThreads } from 'hookean/threads';
import { loadGarment } from '../cloth/garment.ts';
import { createWorld, sharing } from '../engines/hookean/world.ts';
import { engine } from '../engines/hookean.ts';
import { joltSharing } from '../engines/jolt/system.ts';
import { importFrom, loadScene } from '../harness/catalog.ts';
import { stepTimes } from '../harness/race.ts';
import { timeOf } from '../harness/step-time.ts';
import type { Engine, Scene, Simulation } from '../harness/types.ts';

/** In ms. */
export interface ThreadTimes {
  one: number;
  more: number;
  /** On as many threads, where it runs the scene. */
  jolt?: number;
}

const REPEATS: number = 3;
const [name, count] = process.argv.slice(2);

function tenGarments(): Simulation {
  const world = createWorld();
  const { mesh, ...options } = loadGarment();
  for (let i = 0; i < 10; i++) {
    const positions = Float32Array.from(mesh.positions, (value, at) => value + (at % 3 === 0 ? 5 * i : 0));
    world.addCloth({ ...options, mesh: { ...mesh, positions } });
  }
  return { setUp: 'defaults', step: () => world.step(), positions: () => [], free: () => {} };
}

const scene: Pick<Scene, 'start' | 'steps' | 'peers'> =
  name === 'garments' ? { start: tenGarments, steps: 60, peers: [] } : ((await loadScene(name)) as Scene);

async function timesOf(entrant: Engine): Promise<number[]> {
  const simulation = scene.start(entrant) as Simulation;
  // Jolt's workers start only once the event loop has turned.
  await setTimeout(entrant === engine ? 0 : 500);
  const times = Array.from({ length: scene.steps }, () => {
    simulation.prepare?.();
    return timeOf(() => simulation.step());
  });
  simulation.free();
  return times;
}

const threads = await startThreads({ count: Number(count) });
const runs: Record<string, number[][]> = { one: [], more: [] };
for (let repeat = 0; repeat < REPEATS; repeat++) {
  for (const key of ['one', 'more']) {
    sharing.threads = key === 'more' ? threads : undefined;
    runs[key].push(await timesOf(engine));
  }
}
if (scene.peers.includes('jolt') && !name.startsWith('cloth')) {
  joltSharing.workers = threads.count - 1;
  const jolt = await importFrom<{ engine: Engine }>('engines', 'jolt');
  runs.jolt = [];
  for (let repeat = 0; repeat < REPEATS; repeat++) runs.jolt.push(await timesOf(jolt.engine));
}
console.log(JSON.stringify(Object.fromEntries(Object.entries(runs).map(([key, all]) => [key, stepTimes(all).mean]))));
// Jolt's workers would keep it alive.
process.exit();
