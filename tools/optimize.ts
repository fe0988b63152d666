/** Binaryen's own passes, in place of AssemblyScript's list. They make smaller code that is as fast. */
import binaryen from 'assemblyscript/binaryen';

// Sizes of functions, in expressions.
/** No more than the call would be: accessors, and wrappers of one instruction. */
const TRIVIAL: number = 12;
/** The operations of vectors and matrices. At 50 the kernel is 1 kB smaller, and a stack of boxes 5% slower. */
const SMALL: number = 70;
/** At 400, cloth is 1 to 3% slower. */
const WITH_ONE_CALLER: number = 200;

function inlineUpTo(size: number, withOneCaller: number): void {
  binaryen.setAlwaysInlineMaxSize(TRIVIAL);
  binaryen.setFlexibleInlineMaxSize(size);
  binaryen.setOneCallerInlineMaxSize(withOneCaller);
  binaryen.setAllowInliningFunctionsWithLoops(true);
}

export function optimize(module: binaryen.Module, keepsNames: boolean, hasAssertions: boolean): Uint8Array {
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
  module.runPasses(['inlining-optimizing']);
  inlineUpTo(TRIVIAL, WITH_ONE_CALLER);
  module.optimize();
  if (!module.validate()) throw new Error('The optimised kernel is not valid WebAssembly');
  return module.emitBinary();
}
