/** What `limiter.ts` has seen of the present test. It is a module of its own so that it lasts as long as the engine's modules do. */
export const tally = { steps: 0, limiterActs: 0 };
