// What every engine is given in every scene.

/** In seconds. */
export const TIME_STEP: number = 1 / 60;
/** In m/s², along −y. */
export const GRAVITY: number = 9.8;
