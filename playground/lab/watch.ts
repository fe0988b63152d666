import type { Vec2 } from 'hookean/2d';
import type { Trial } from '../../scenes/integrators.ts';

/** s. How much of the path is kept. */
const MEMORY: number = 6;
/** m. Nothing that is true to the spring or the orbit gets past 1.3. */
const LOST = 30;

/** One trial as it runs. It is stopped once it has exploded, long before its numbers would overflow. */
export class Watch {
  readonly path: { time: number; position: Vec2 }[] = [];
  /** The change in energy since the start, as a share of the size that it had then. */
  error: number = 0;
  /** s. */
  explodedAt: number | undefined;
  readonly #trial: Trial;
  readonly #energy: number;

  constructor(trial: Trial) {
    this.#trial = trial;
    this.#energy = trial.world.energy().total;
    this.note();
  }

  step(): void {
    if (this.explodedAt === undefined) this.#trial.world.step();
  }

  note(): void {
    if (this.explodedAt !== undefined) return;
    const { world, mass } = this.#trial;
    this.path.push({ time: world.time, position: mass.position });
    while (this.path[0].time < world.time - MEMORY) this.path.shift();
    this.error = (world.energy().total - this.#energy) / Math.abs(this.#energy);
    if (mass.position.length() > LOST) this.explodedAt = world.time;
  }
}
