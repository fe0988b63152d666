// What the kernel asks of the TypeScript layer. Any of these may throw, which unwinds the kernel; the caller then calls
// `undoStep` if a step was under way.

/** Memory has grown, so views of it are stale. */
export declare function memoryGrew(): void;

/** Never returns. */
export declare function outOfMemory(): void;

/** Never returns. */
export declare function tooManyContacts(limit: i32): void;

/** Has the user's callback fill in the force of `count` field samples that lie `stride` bytes apart. */
export declare function sampleField(force: usize, samples: usize, count: i32, stride: i32, time: f64): void;

/** Asks the filter of the query under way about a thing. */
export declare function passesFilter(thing: usize): bool;

/** Hands over the hit or the contact that a record holds, as one of many. */
export declare function takeHit(): void;

// A world that has threads gets these from `kernel/threads/`. No other calls them.

/** Runs the task in `job` over this many items. */
export declare function share(count: i32, grain: i32, isColored: bool): void;

export declare function setLock(isHeld: bool): void;
