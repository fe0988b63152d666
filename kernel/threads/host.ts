// What the threads' module asks of `src/threads/`.

/** This instance's place among the threads. The one that calls `step` is 0. */
export declare const thread: i32;

/** Has the workers call `work`. */
export declare function wakeWorkers(): void;

/** Gives up the core for a moment, where that is allowed. It throws once a wait has gone on for too many rounds. */
export declare function pause(rounds: i32): void;

/** `runBlock` in the world's own instance, whose scratch is quicker to reach. */
export declare function runOwnBlock(start: i32, end: i32): f64;
