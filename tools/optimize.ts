/** Binaryen's own passes, in place of AssemblyScript's list. They make smaller code that is as fast. */
import binaryen from 'assemblyscript/binaryen';

// Sizes of functions, in expressions.
/** No more than the call would be: accessors, and wrappers of one instruction. */
const TRIVIAL: number = 12;
/** The operations of vectors and matrices. At 50 the kernel is 1 kB smaller, and a stack of boxes 5% slower. */
const SMALL: number = 70;
/** At 400, cloth is 1 to 3% slower. */
const WITH_ONE_CALLER: number = 200;

/** These are small and called from many places, but from no hot loop. Calling them saves half a kB. */
const COLD: readonly string[] = [
  'kernel/memory/layout/Layout#advance',
  'kernel/memory/collections/Growable#dispose',
  'kernel/memory/collections/Growable#grow',
  'kernel/memory/collections/enlist*',
  'kernel/memory/collections/delist*',
  'kernel/memory/heap/release*',
  'kernel/collision/tree/Tree.create',
  'kernel/shapes/facets/addFacet',
  'kernel/shapes/facets/pointOn',
  'kernel/shapes/facets/cosineOf',
  'kernel/forces/force/hasForce',
  'kernel/world/report<*',
];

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

  for (const pattern of COLD) {
    binaryen.setPassArgument('no-inline', pattern);
    module.runPasses(['no-inline']);
  }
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
