// Counts how often the kernel's functions run and its small functions are called, over every scene of the benchmark and the
// playground. It lists those that run least for their size, which the build then keeps small.
import { setFlagsFromString } from 'node:v8';
import binaryen from 'assemblyscript/binaryen';
import type { World } from 'hookean';
import { GALLERY } from '../playground/gallery/index.ts';
import { callEntry, type Entry, functionEntry, writeCold } from '../tools/cold.ts';
import { compileKernel } from '../tools/compile.ts';
import { accessors, callsIn, expressionsIn, functionsIn } from '../tools/expressions.ts';
import { mayInline } from '../tools/optimize.ts';
import { LOADS, worldWith } from './costs/loaded-cloth.ts';
import { engine } from './engines/hookean.ts';
import { GROUPS, loadScene } from './harness/catalog.ts';

/** The shares that count as hot, of all the code that could be inlined and of all the functions' code. They set the package's size. */
const HOT_SHARE = { calls: 0.11, functions: 0.03 };
/** Of each scene, in ms of the processor's time. A scene that is not over by then may take three times as long. */
const DURATION = 600;

interface Counter {
  entry: Entry;
  /** In expressions: a function's own, or those that inlining would add. */
  size: number;
  /** A global that the kernel imports. */
  name: string;
  count: WebAssembly.Global;
  /** The squares of its counts per ms in each scene, added up. So what one scene lives on counts for more than what all touch. */
  squares: number;
}

type Counters = Map<string, Counter>;

const calls: Counters = new Map();
const functions: Counters = new Map();

function allCounters(): Counter[] {
  return [...calls.values(), ...functions.values()];
}

function counterFor(module: binaryen.Module, counters: Counters, entry: Entry, size: number): Counter {
  const name = entry.join(' ');
  const counter = counters.get(name) ?? {
    entry,
    size: 0,
    name,
    count: new WebAssembly.Global({ value: 'f64', mutable: true }),
    squares: 0,
  };
  if (!counters.has(name)) module.addGlobalImport(name, 'counters', name, binaryen.f64, true);
  counters.set(name, counter);
  counter.size += size;
  return counter;
}

/** An expression that adds to a counter, and then does what `body` does. */
function counted(
  module: binaryen.Module,
  { name }: Counter,
  amount: number,
  body: binaryen.ExpressionRef,
): binaryen.ExpressionRef {
  const sum = module.f64.add(module.global.get(name, binaryen.f64), module.f64.const(amount));
  return module.block(null, [module.global.set(name, sum), body], binaryen.getExpressionType(body));
}

function addCounters(module: binaryen.Module): void {
  const smallCalls = callsIn(module).filter(mayInline);
  // A function counts the size of its body at each call, and that of a loop at each round.
  for (const info of functionsIn(module).filter(({ body }) => body)) {
    const expressions = expressionsIn(info.body);
    const counter = counterFor(module, functions, functionEntry(info), expressions.length);
    const loops = expressions.filter((expression) => binaryen.getExpressionId(expression) === binaryen.LoopId);
    for (const loop of loops)
      accessors.Loop.setBody(loop, counted(module, counter, expressionsIn(loop).length, accessors.Loop.getBody(loop)));
    accessors.Function.setBody(module.getFunction(info.name), counted(module, counter, expressions.length, info.body));
  }
  // A call goes through a function of its own that counts it.
  for (const [i, call] of smallCalls.entries()) {
    const { name, params, results } = call.callee;
    const counter = counterFor(module, calls, callEntry(call), call.size);
    const operands = binaryen.expandType(params).map((type, k) => module.local.get(k, type));
    module.addFunction(`${i}`, params, results, [], counted(module, counter, 1, module.call(name, operands, results)));
    accessors.Call.setTarget(call.expression, `${i}`);
  }
}

/** From now on, each world gets the kernel that counts. */
async function useCountingKernel(): Promise<void> {
  const { binary } = await compileKernel({ names: false, assertions: false, scratch: 'fixed', profile: addCounters });
  setFlagsFromString('--no-liftoff');
  const counting = new WebAssembly.Module(new Uint8Array(binary));
  const counters = Object.fromEntries(allCounters().map(({ name, count }) => [name, count]));
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    // The unpacker has no imports.
    construct: (Instance, [module, imports]) =>
      imports ? new Instance(counting, { ...imports, counters }) : new Instance(module),
  });
}

/** `start` makes the scene, and returns the call that takes a step. It is started again as often as there is time for. */
function profile(start: () => (() => void) | undefined, steps: number): void {
  const before = process.cpuUsage();
  const elapsed = (): number => process.cpuUsage(before).user / 1000;
  while (elapsed() < DURATION) {
    const step = start();
    if (!step) break;
    for (let i = 0; i < steps && elapsed() < 3 * DURATION; i++) step();
  }
  const time = Math.max(elapsed(), DURATION);
  for (const counter of allCounters()) {
    counter.squares += (counter.count.value / time) ** 2;
    counter.count.value = 0;
  }
}

function coldOf(counters: Counters, hotShare: number): Entry[] {
  const worth = ({ squares, size }: Counter): number => Math.sqrt(squares) / size;
  const ranked = [...counters.values()].sort((a, b) => worth(b) - worth(a));
  let room = hotShare * ranked.reduce((sum, { size }) => sum + size, 0);
  return ranked.flatMap(({ entry, size }) => {
    room -= size;
    return room < 0 ? [entry] : [];
  });
}

await useCountingKernel();
for (const name of GROUPS.flatMap(({ scenes }) => Object.keys(scenes))) {
  const scene = await loadScene(name);
  if ('skipped' in scene) throw new Error(`${name}: ${scene.skipped}`);
  profile(() => {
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
  profile(() => {
    const world = worldWith(add);
    return (): void => void world.step();
  }, 90);
}
for (const { scene } of GALLERY.values()) {
  if (!('build' in scene)) continue;
  profile(() => {
    const world = scene.build(scene.defaults) as World;
    // The integrators' exhibit has several worlds of one particle each.
    if (Array.isArray(world)) return undefined;
    return (): void => {
      world.step();
      scene.direct?.(world as never);
    };
  }, 300);
}
writeCold('calls', coldOf(calls, HOT_SHARE.calls));
writeCold('functions', coldOf(functions, HOT_SHARE.functions));
