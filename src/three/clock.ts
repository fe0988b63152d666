/** ms. The steps of one frame may cost about this much. */
const BUDGET = 30;
/** The weight of the latest frame in the running mean of a step's cost. */
const SMOOTHING = 0.3;

/**
 * Tells how much time a frame has earned. Where a step costs more than the time that it covers, catching up would make
 * each frame longer than the last, and freeze the page. So a frame gets only the steps that it can afford, and at least one.
 */
export class Clock {
  /** ms. */
  #begun: number = Number.NaN;
  #stepCost: number = 0;

  /** Returns seconds. The first frame has none. */
  begin(timeStep: number): number {
    const now = performance.now();
    const elapsed = (now - this.#begun) / 1000 || 0;
    this.#begun = now;
    return Math.min(elapsed, timeStep * Math.max(1, BUDGET / this.#stepCost));
  }

  /** Takes the number of steps since `begin`, and hands it on. */
  end(steps: number): number {
    if (steps > 0) this.#stepCost += SMOOTHING * ((performance.now() - this.#begun) / steps - this.#stepCost);
    return steps;
  }
}
