/** Binaryen's own passes, in place of AssemblyScript's list. They make smaller code that is as fast. */
import { readFileSync } from 'node:fs';
import binaryen from 'assemblyscript/binaryen';

/** Binaryen's declarations have this on the module, where it is not. */
const functions = (binaryen as unknown as binaryen.Module).Function;

// Sizes of functions, in expressions.
/** No more than the call would be: accessors, and wrappers of one instruction. */
const TRIVIAL: number = 12;
/** The operations of vectors and matrices. At 50 the kernel is 1 kB smaller, and a stack of boxes 5% slower. */
const SMALL: number = 70;
/** At 400, cloth is 1 to 3% slower. */
const WITH_ONE_CALLER: number = 1000;

function inlineUpTo(size: number, withOneCaller: number): void {
  binaryen.setAlwaysInlineMaxSize(TRIVIAL);
  binaryen.setFlexibleInlineMaxSize(size);
  binaryen.setOneCallerInlineMaxSize(withOneCaller);
  binaryen.setAllowInliningFunctionsWithLoops(true);
}

/** The functions that take the least time for their size, by their files. `npm run profile` lists them; any that is newer counts as hot. */
function coldFunctions(): Set<string> {
  const byFile: Record<string, string> = JSON.parse(
    readFileSync(new URL('cold-functions.json', import.meta.url), 'utf8'),
  );
  return new Set(Object.entries(byFile).flatMap(([file, names]) => names.split(' ').map((name) => `${file}/${name}`)));
}

/** Binaryen decides by the callee alone. So the cold functions' bodies are put aside meanwhile, and exports keep what they call. */
function inlineIntoHotFunctions(module: binaryen.Module, cold: Set<string>): void {
  const bodies = new Map<string, number>();
  const names = Array.from(
    { length: module.getNumFunctions() },
    (_, i) => binaryen.getFunctionInfo(module.getFunctionByIndex(i)).name,
  );
  const setBody = (name: string, body: number): void => functions.setBody(module.getFunction(name), body);
  for (const name of names) {
    module.addFunctionExport(name, name);
    if (!cold.has(withoutTypes(name))) continue;
    bodies.set(name, binaryen.getFunctionInfo(module.getFunction(name)).body);
    setBody(name, module.block(null, [...Array.from({ length: SMALL }, () => module.nop()), module.unreachable()]));
  }
  module.runPasses(['inlining-optimizing']);
  for (const [name, body] of bodies) setBody(name, body);
  for (const name of names) module.removeExport(name);
  module.runPasses(['remove-unused-module-elements']);
}

/** All the instances of a generic function count as one. */
export function withoutTypes(name: string): string {
  return name.replace(/<.*>/, '');
}

/** For `isProfiling`, no function is cold, and none is merged into its only caller. */
export function optimize(
  module: binaryen.Module,
  keepsNames: boolean,
  hasAssertions: boolean,
  isProfiling: boolean,
): Uint8Array {
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(0);
  binaryen.setFastMath(false);
  // A load whose value is unused could trap, so hundreds would be kept. An assertion is a trap that has to stay.
  binaryen.setTrapsNeverHappen(!hasAssertions);
  binaryen.setDebugInfo(keepsNames);
  binaryen.setGenerateStackIR(true);
  binaryen.setOptimizeStackIR(true);

  // The trivial go first, so that the rest are judged by their true size.
  inlineUpTo(TRIVIAL, 0);
  module.runPasses(['duplicate-function-elimination', 'remove-unused-module-elements', 'inlining-optimizing']);
  inlineUpTo(SMALL, 0);
  inlineIntoHotFunctions(module, isProfiling ? new Set() : coldFunctions());
  inlineUpTo(TRIVIAL, isProfiling ? 0 : WITH_ONE_CALLER);
  module.optimize();
  // For `tools/pack.ts`: a file's functions are alike, and it costs less to name a new local than to say which is used again.
  module.runPasses(['reorder-functions-by-name', 'ssa-nomerge', 'reorder-locals']);
  if (!module.validate()) throw new Error('The optimised kernel is not valid WebAssembly');
  return module.emitBinary();
}
