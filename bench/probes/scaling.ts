// Prints the time a step and the memory of a scene, named by the argument, and of one ten times as large, as JSON.
import { setImmediate } from 'node:timers/promises';
import { World } from 'hookean';
import { arrange } from '../../scenes/arrange.ts';
import { pyramidOfBoxes, type Solid } from '../../scenes/benchmark-bodies.ts';
import { discGalaxy, fountainOf } from '../../scenes/benchmark-particles.ts';
import { addFountain, galaxyWorld } from '../../scenes/swarms.ts';
import { median } from '../harness/median.ts';
import { timeStep } from '../harness/step-time.ts';

export type Subject = 'pyramids' | 'sparks' | 'galaxy';

/** For the scene, then for ten times as much. */
export interface Scaling {
  milliseconds: number[];
  megabytes: number[];
}

/** m. Wider than a pyramid's ground. */
const SPACING: number = 50;
const SETTLING_STEPS: number = 30;
/** The worlds take turns, and a turn is long enough for the smaller to have the processor's cache to itself. */
const TURNS: number = 4;
const STEPS_IN_TURN: number = 20;

/** Copies have exactly as many contacts a body as the original, which a larger heap would not. */
function settledPyramids(count: number): World {
  const world = new World({ sleep: false });
  const pyramid = pyramidOfBoxes();
  for (let i = 0; i < count; i++) {
    const move = ({ shape, position: [x, y, z] }: Solid): Solid => ({ shape, position: [x + i * SPACING, y, z] });
    arrange(world, { ...pyramid, fixed: pyramid.fixed.map(move), loose: pyramid.loose.map(move) });
  }
  for (let i = 0; i < SETTLING_STEPS; i++) world.step();
  return world;
}

/** `external` takes in the memories of WebAssembly, which V8 frees only a turn after it has collected them. */
async function megabytesInUse(): Promise<number> {
  for (let i = 0; i < 3; i++) {
    globalThis.gc?.();
    await setImmediate();
  }
  const { heapUsed, external } = process.memoryUsage();
  return (heapUsed + external) / 1e6;
}

function sparks(count: number): World {
  const world = new World();
  addFountain(world, fountainOf(200_000 * count));
  return world;
}

function galaxy(count: number): World {
  const world = galaxyWorld(discGalaxy(10_000 * count));
  world.step();
  return world;
}

const SUBJECTS: Record<Subject, (count: number) => World> = { pyramids: settledPyramids, sparks, galaxy };
const build = SUBJECTS[process.argv[2] as Subject];

// The first world also pays for compiled code, which would flatter the ratio.
const worlds: World[] = [build(1)];
const megabytes: number[] = [];
for (const count of [1, 10]) {
  const before = await megabytesInUse();
  worlds.push(build(count));
  megabytes.push((await megabytesInUse()) - before);
}

const times: number[][] = [[], []];
for (let turn = 0; turn < TURNS; turn++) {
  for (const [i, world] of worlds.slice(1).entries()) {
    for (let step = 0; step < STEPS_IN_TURN; step++) times[i].push(timeStep(world));
  }
}
console.log(JSON.stringify({ milliseconds: times.map(median), megabytes } satisfies Scaling));
