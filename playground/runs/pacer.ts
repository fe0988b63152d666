/** s. A longer frame runs in slow motion, since catching up would make the next one longer still. */
const LONGEST_FRAME = 0.1;
/** ms. Steps that cost more than this in a frame run in slow motion too, so that the camera stays smooth. */
const BUDGET = 20;
/** The weight of the latest step in the running mean of their cost. */
const SMOOTHING = 0.05;
/** As far as a clock can go without taking the next step. */
const ALMOST = 1 - 1e-6;
/** A world takes a step that it has earned to within this share. */
const ROUNDING = 1e-9;

/** The part of a world that keeps time. */
export interface Clock {
  readonly time: number;
  readonly alpha: number;
  timeStep: number;
}

export interface Drive {
  /** Simulated seconds in a real one. Default 1. */
  speed?: number;
  /** Whether slow motion takes shorter steps, for a picture that cannot be drawn between two of them. */
  shortensSteps?: boolean;
  /** Returns the number of steps that it took. */
  advance(seconds: number): number;
  beforeStep?(): void;
  afterStep(): void;
}

/** Steps a world as far as a frame can afford, and notes what that costs. */
export class Pacer {
  millisecondsPerStep: number = 0;
  readonly #clock: Clock;
  readonly #drive: Drive;
  readonly #timeStep: number;
  #steps: number = 0;

  constructor(clock: Clock, drive: Drive) {
    this.#clock = clock;
    this.#drive = drive;
    this.#timeStep = clock.timeStep;
  }

  get time(): number {
    return this.#clock.time;
  }

  /** `rate` is 1 for full speed. */
  play(frameSeconds: number, rate: number): void {
    const timeStep = this.#setRate(rate);
    let left = Math.min(frameSeconds, LONGEST_FRAME) * rate * (this.#drive.speed ?? 1);
    // A step at a time, so that plots and trails are as fine on a slow machine as on a fast one.
    const deadline = performance.now() + BUDGET;
    for (; left > 0; left -= timeStep) {
      this.#advance(Math.min(left, timeStep));
      if (performance.now() > deadline) return;
    }
  }

  /** Takes one whole step, and shows its end. */
  step(): void {
    this.settle();
    this.#advance(this.#setRate(1));
  }

  /** The picture trails the world by up to a step. This lets it catch up, so that a paused one agrees with the figures. */
  settle(): void {
    const { alpha, timeStep } = this.#clock;
    this.#drive.advance(Math.max(0, ALMOST - alpha) * timeStep);
  }

  #setRate(rate: number): number {
    const timeStep = this.#timeStep * (this.#drive.shortensSteps ? rate : 1);
    if (timeStep !== this.#clock.timeStep) this.#clock.timeStep = timeStep;
    return timeStep;
  }

  #advance(seconds: number): void {
    const { alpha, timeStep } = this.#clock;
    // Forces add up until a step clears them, so a hand must not pull in a frame that earns none.
    if (alpha + seconds / timeStep >= 1 - ROUNDING) this.#drive.beforeStep?.();
    const start = performance.now();
    if (this.#drive.advance(seconds) === 0) return;
    const weight = Math.max(SMOOTHING, 1 / ++this.#steps);
    this.millisecondsPerStep += weight * (performance.now() - start - this.millisecondsPerStep);
    this.#drive.afterStep();
  }
}
