import { World } from 'hookean/2d';
import { INTEGRATORS } from '../../scenes/integrators.ts';
import type { LabExhibit } from '../gallery/exhibit.ts';
import { costGauge } from '../measure/gauges.ts';
import { type Gauge, Recording } from '../measure/recording.ts';
import { Pacer } from '../runs/pacer.ts';
import type { Layer, Screens, Showing } from '../runs/showing.ts';
import { drawLab, METHODS } from './panels.ts';
import { Watch } from './watch.ts';

const STATEMENT = `Euler follows the tangent, so it overshoots and gains energy at any step. The next three explode once a
  step is a quarter to a half of the spring’s period. Verlet’s errors cancel over each cycle, and the engine cuts a long step
  into substeps for it. Denied those, it damps the spring, and still does not explode.`;

function errorGauge(title: string, watches: Watch[]): Gauge {
  return {
    title,
    unit: '%',
    logTicks: [-100, -1, 0, 1, 100, 1e4],
    series: INTEGRATORS.map((name) => METHODS[name]),
    read: (time) => watches.map(({ error, explodedAt = Infinity }) => (time <= explodedAt ? 100 * error : Number.NaN)),
  };
}

/** The five integrators side by side, from their start. */
export class LabRun implements Showing {
  readonly screen = 'sheet' as const;
  readonly layers: readonly Layer[] = ['theory'];
  readonly statement: string = STATEMENT;
  readonly pacer: Pacer;
  readonly recording: Recording;
  isTouched: boolean = false;
  readonly #screens: Screens;
  readonly #springs: Watch[];
  readonly #orbits: Watch[];

  constructor({ scene }: LabExhibit, values: object, screens: Screens) {
    const pairs = scene.build(values);
    this.#screens = screens;
    this.#springs = pairs.map(({ spring }) => new Watch(spring));
    this.#orbits = pairs.map(({ orbit }) => new Watch(orbit));
    const watches = [...this.#springs, ...this.#orbits];
    // An empty world keeps the time, since any of the others may be stopped.
    const clock = new World({ timeStep: pairs[0].spring.world.timeStep });
    this.pacer = new Pacer(clock, {
      advance: (seconds) => {
        const steps = clock.advance(seconds);
        if (steps > 0) for (const watch of watches) watch.step();
        return steps;
      },
      afterStep: () => {
        for (const watch of watches) watch.note();
        this.recording.sample(clock.time);
      },
    });
    this.recording = new Recording(
      [
        errorGauge('Spring’s error in energy', this.#springs),
        errorGauge('Orbit’s error in energy', this.#orbits),
        costGauge(this.pacer),
      ],
      values,
    );
    this.recording.sample(0);
  }

  render(layers: ReadonlySet<Layer>): void {
    this.#screens.sheet.render((context, size) =>
      drawLab(context, size, this.#springs, this.#orbits, layers.has('theory')),
    );
  }
}
