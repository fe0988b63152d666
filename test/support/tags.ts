/** Options for a test of misuse or of a random world, in which the energy limiter may act. See `limiter.ts`. */
export const LIMITED = { tags: ['limiter'] };

/** Options for a test that takes over half a second. `npm test` skips it, and `npm run test:all` runs it. */
export const LONG = { tags: ['long'] };

export const LONG_AND_LIMITED = { tags: [...LONG.tags, ...LIMITED.tags] };
