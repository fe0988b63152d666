import type { World } from 'hookean';
import type { Gesture } from './tool.ts';

/** s. A longer frame runs in slow motion, since catching up would make the next one longer still. */
const LONGEST_FRAME = 0.1;
/** ms. Steps that cost more than this in a frame run in slow motion too, so that the camera stays smooth. */
const BUDGET = 20;
/** The weight of the latest step in the running mean of their cost. */
const SMOOTHING = 0.05;

/** Steps a world as far as a frame can afford, and notes what that costs. */
export class Pacer {
  millisecondsPerStep: number = 0;
  #steps: number = 0;

  advance(
    world: Pick<World, 'advance' | 'timeStep'>,
    frameSeconds: number,
    speed: number,
    tool: Pick<Gesture<unknown>, 'beforeStep'> | undefined,
    afterStep?: () => void,
  ): void {
    // A step at a time, so that trails are as smooth on a slow machine as on a fast one.
    let left = Math.min(frameSeconds, LONGEST_FRAME) * speed;
    const deadline = performance.now() + BUDGET;
    for (; left > 0 && performance.now() < deadline; left -= world.timeStep) {
      tool?.beforeStep?.();
      const start = performance.now();
      if (world.advance(Math.min(left, world.timeStep)) === 0) continue;
      const weight = Math.max(SMOOTHING, 1 / ++this.#steps);
      this.millisecondsPerStep += weight * (performance.now() - start - this.millisecondsPerStep);
      afterStep?.();
    }
  }
}
