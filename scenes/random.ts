/** Numbers from 0 to 1, by Park and Miller's generator, so that every run has the same scene. */
export function randomSource(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}
