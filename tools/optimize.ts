/** Binaryen's own passes, in place of AssemblyScript's list. They make smaller code that is as fast. */
import binaryen from 'assemblyscript/binaryen';
import { callEntry, functionEntry, readCold } from './cold.ts';
import { accessors, type Call, callsIn, functionsIn } from './expressions.ts';

// Sizes of functions, in expressions.
/** No more than the call would be: accessors, and wrappers of one instruction. */
const TRIVIAL: number = 12;
/** The most that is inlined where the profile finds a call hot. */
const SMALL: number = 220;
/** Up to this, merging a function into its only caller makes the kernel smaller, and no slower. */
const WITH_ONE_CALLER: number = 1000;

/**
 * These make code less regular, so it packs worse: a repeated expression costs less than a local that holds its value.
 * Only hot functions get them. Without them there, joints are 3% slower, because V8 repeats each load.
 */
const FOR_HOT_FUNCTIONS: string[] = ['local-cse', 'code-pushing', 'code-folding', 'rse', 'simplify-locals'];

function skipPasses(passes: string[]): void {
  binaryen.clearPassesToSkip();
  for (const pass of passes) binaryen.addPassToSkip(pass);
}

function inlineUpTo(size: number, withOneCaller: number): void {
  binaryen.setAlwaysInlineMaxSize(TRIVIAL);
  binaryen.setFlexibleInlineMaxSize(size);
  binaryen.setOneCallerInlineMaxSize(withOneCaller);
  binaryen.setAllowInliningFunctionsWithLoops(true);
}

/** Whether a call is one that the profile decides about. */
export function mayInline({ size }: Call): boolean {
  return size > 0 && size <= SMALL;
}

/** Binaryen decides by the callee alone. So the other calls go to imports meanwhile, and exports keep their callees. */
function inlineHotCalls(module: binaryen.Module): void {
  const isCold = readCold('calls');
  const callees = new Map<string, string>();
  for (const call of callsIn(module)) {
    if (mayInline(call) && !isCold(callEntry(call))) continue;
    const { name, params, results } = call.callee;
    const standIn = `stand-in ${name}`;
    accessors.Call.setTarget(call.expression, standIn);
    if (callees.has(standIn)) continue;
    callees.set(standIn, name);
    module.addFunctionImport(standIn, '', standIn, params, results);
    module.addFunctionExport(name, standIn);
  }
  inlineUpTo(SMALL, 0);
  module.runPasses(['inlining-optimizing']);
  for (const { expression, callee } of callsIn(module))
    accessors.Call.setTarget(expression, callees.get(callee.name) ?? callee.name);
  for (const standIn of callees.keys()) module.removeExport(standIn);
  module.runPasses(['remove-unused-module-elements']);
}

function optimizeHotFunctions(module: binaryen.Module): void {
  const isCold = readCold('functions');
  skipPasses([]);
  for (const info of functionsIn(module))
    if (info.body && !isCold(functionEntry(info))) module.optimizeFunction(info.name);
  skipPasses(FOR_HOT_FUNCTIONS);
}

function followProfile(module: binaryen.Module): void {
  inlineHotCalls(module);
  optimizeHotFunctions(module);
}

/** Binaryen can sort functions only by name or by use, so each is taken out and added again. */
function sortFunctions(module: binaryen.Module, placeOf: (name: string) => string): void {
  const own = functionsIn(module).filter(({ body }) => body);
  const keyOf = ({ name }: binaryen.FunctionInfo): string => placeOf(name) + name;
  for (const { name, params, results, vars, body } of own.sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1))) {
    module.removeFunction(name);
    module.addFunction(name, params, results, vars, body);
  }
}

/** `placeOf` gives a key that sorts functions as they stand in the source. */
export function optimize(
  module: binaryen.Module,
  placeOf: (name: string) => string,
  keepsNames: boolean,
  hasAssertions: boolean,
  profile: (module: binaryen.Module) => void = followProfile,
): Uint8Array {
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(0);
  binaryen.setFastMath(false);
  // A load whose value is unused could trap, so hundreds would be kept. An assertion is a trap that has to stay.
  binaryen.setTrapsNeverHappen(!hasAssertions);
  binaryen.setDebugInfo(keepsNames);
  binaryen.setGenerateStackIR(true);
  binaryen.setOptimizeStackIR(true);
  skipPasses(FOR_HOT_FUNCTIONS);

  // The trivial go first, so that the rest are judged by their true size.
  inlineUpTo(TRIVIAL, 0);
  module.runPasses(['duplicate-function-elimination', 'remove-unused-module-elements', 'inlining-optimizing']);
  profile(module);
  inlineUpTo(TRIVIAL, WITH_ONE_CALLER);
  module.optimize();
  skipPasses([]);
  // For `tools/pack.ts`: neighbours in the source are alike, and it costs less to name a new local than to say which is used again.
  sortFunctions(module, placeOf);
  module.runPasses(['ssa-nomerge', 'reorder-locals']);
  if (!module.validate()) throw new Error('The optimised kernel is not valid WebAssembly');
  return module.emitBinary();
}
