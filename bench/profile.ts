// Profiles the kernel over every scene of the benchmark and the playground, and lists the functions that none of them
// spends time in. The build inlines nothing into those, which makes the kernel much smaller.
import { writeFileSync } from 'node:fs';
import { Session } from 'node:inspector/promises';
import { setFlagsFromString } from 'node:v8';
import binaryen from 'assemblyscript/binaryen';
import type { World } from 'hookean';
import { GALLERY } from '../playground/gallery/index.ts';
import { packed } from '../src/kernel/generated/binary.ts';
import { unpack } from '../src/kernel/text.ts';
import { withoutTypes } from '../tools/optimize.ts';
import { engine } from './engines/hookean.ts';
import { GROUPS, loadScene } from './harness/catalog.ts';

/** A function is hot if it has this share of some scene's time. */
const HOT_SHARE = 0.015;
/** Of each scene, in ms; and between samples, in µs. */
const DURATION = 1000;
const INTERVAL = 200;

const session = new Session();
const hot = new Set<string>();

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
  for (const [name, count] of hits) if (count > Math.max(HOT_SHARE * total, 3)) hot.add(name);
}

function writeColdFunctions(): void {
  const module = binaryen.readBinary(unpack(packed));
  const byFile: Record<string, Set<string>> = {};
  for (let i = 0; i < module.getNumFunctions(); i++) {
    const name = withoutTypes(
      binaryen
        .getFunctionInfo(module.getFunctionByIndex(i))
        .name.replace(/\\(..)/g, (_, code) => String.fromCharCode(parseInt(code, 16))),
    );
    const [, file, own] = name.match(/^(kernel\/.*)\/(.*)$/) ?? [];
    if (file && !hot.has(name)) byFile[file] = (byFile[file] ?? new Set()).add(own);
  }
  const entries = Object.entries(byFile).map(([file, names]) => [file, [...names].sort().join(' ')]);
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
