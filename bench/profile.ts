// Profiles the kernel over every scene of the benchmark and the playground, and lists the functions that take
// the least time for their size. The build inlines nothing into those, which makes the kernel much smaller.
import { writeFileSync } from 'node:fs';
import { Session } from 'node:inspector/promises';
import { setFlagsFromString } from 'node:v8';
import binaryen from 'assemblyscript/binaryen';
import type { World } from 'hookean';
import { GALLERY } from '../playground/gallery/index.ts';
import { packed } from '../src/kernel/generated/binary.ts';
import { unpack } from '../src/kernel/text.ts';
import { withoutTypes } from '../tools/optimize.ts';
import { LOADS, worldWith } from './costs/loaded-cloth.ts';
import { engine } from './engines/hookean.ts';
import { GROUPS, loadScene } from './harness/catalog.ts';

/** The share of the kernel's code that counts as hot: that which takes the most time for its size. It sets the package's size. */
const HOT_SHARE = 0.4;
/** Of each scene, in ms; and between samples, in µs. */
const DURATION = 1000;
const INTERVAL = 200;
/** A scene that hardly runs the kernel counts for less. */
const FEWEST_SAMPLES = 500;

const session = new Session();
/** The squares of each function's shares of the scenes' time, added up. So what one scene lives on counts for more than what all touch. */
const shares = new Map<string, number>();

/** `start` makes the scene, and returns the call that takes a step. It is started again as often as there is time for. */
async function profile(start: () => (() => void) | undefined, steps: number): Promise<void> {
  await session.post('Profiler.start');
  for (const end = performance.now() + DURATION; performance.now() < end; ) {
    const step = start();
    if (!step) break;
    for (let i = 0; i < steps && performance.now() < end + DURATION; i++) step();
  }
  const { nodes } = (await session.post('Profiler.stop')).profile;
  const hits = new Map<string, number>();
  let total = 0;
  for (const { callFrame, hitCount = 0 } of nodes) {
    const name = withoutTypes(callFrame.functionName.replace(/^\$/, ''));
    hits.set(name, (hits.get(name) ?? 0) + hitCount);
    if (name.startsWith('kernel/')) total += hitCount;
  }
  for (const [name, count] of hits)
    shares.set(name, (shares.get(name) ?? 0) + (count / Math.max(total, FEWEST_SAMPLES)) ** 2);
}

/** The number of expressions in each of the kernel's functions. */
function sizesOfFunctions(): Map<string, number> {
  const module = binaryen.readBinary(unpack(packed));
  const sizes = new Map<string, number>();
  for (let i = 0; i < module.getNumFunctions(); i++) {
    const info = binaryen.getFunctionInfo(module.getFunctionByIndex(i));
    const name = withoutTypes(
      info.name.replace(/\\(..)/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16))),
    );
    if (name.startsWith('kernel/') && info.body)
      sizes.set(name, (sizes.get(name) ?? 0) + binaryen.emitText(info.body).split('(').length);
  }
  return sizes;
}

function writeColdFunctions(): void {
  const sizes = [...sizesOfFunctions()];
  const worth = ([name, size]: [string, number]): number => Math.sqrt(shares.get(name) ?? 0) / size;
  let room = HOT_SHARE * sizes.reduce((sum, [, size]) => sum + size, 0);
  const byFile: Record<string, string[]> = {};
  for (const [name, size] of sizes.sort((a, b) => worth(b) - worth(a))) {
    const [file, own] = name.split(/\/(?=[^/]*$)/);
    room -= size;
    if (room < 0) byFile[file] = [...(byFile[file] ?? []), own];
  }
  const entries = Object.entries(byFile).map(([file, names]) => [file, names.sort().join(' ')]);
  writeFileSync('tools/cold-functions.json', `${JSON.stringify(Object.fromEntries(entries.sort()), null, 2)}\n`);
}

setFlagsFromString('--no-liftoff');
session.connect();
await session.post('Profiler.enable');
await session.post('Profiler.setSamplingInterval', { interval: INTERVAL });
for (const name of GROUPS.flatMap(({ scenes }) => Object.keys(scenes))) {
  const scene = await loadScene(name);
  if ('skipped' in scene) throw new Error(`${name}: ${scene.skipped}`);
  await profile(() => {
    const run = scene.start(engine);
    return (
      run &&
      ((): void => {
        run.prepare?.();
        run.step();
      })
    );
  }, scene.steps);
}
for (const add of Object.values(LOADS)) {
  await profile(() => {
    const world = worldWith(add);
    return (): void => void world.step();
  }, 90);
}
for (const { scene } of GALLERY.values()) {
  if (!('build' in scene)) continue;
  await profile(() => {
    const world = scene.build(scene.defaults) as World;
    // The integrators' exhibit has several worlds of one particle each.
    if (Array.isArray(world)) return undefined;
    return (): void => {
      world.step();
      scene.direct?.(world as never);
    };
  }, 300);
}
writeColdFunctions();
