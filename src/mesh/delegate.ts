// Lets the playground have a worker do the costly steps of preparing a mesh. No entry exports `withDelegate`, so a build
// finds that `delegate` is never set, and leaves all of this out.

/** @internal Gives a function to call in place of a step. Each step depends only on its arguments, and returns plain data. */
export type Delegate = <Args extends unknown[], Result>(step: (...args: Args) => Result) => (...args: Args) => Result;

/** @internal */
export let delegate: Delegate | undefined;

/** @internal The delegate takes the steps for the things that `make` adds. */
export function withDelegate<Made>(taker: Delegate, make: () => Made): Made {
  delegate = taker;
  try {
    return make();
  } finally {
    delegate = undefined;
  }
}
