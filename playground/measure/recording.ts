export interface Series {
  label: string;
  color: string;
  isDashed?: boolean;
}

/** One plot: some quantities of the same unit, and how to read them. */
export interface Gauge {
  title: string;
  unit: string;
  series: Series[];
  /** The ticks of an axis that is logarithmic on both sides of zero. Default: a linear one that fits. */
  logTicks?: number[];
  /** A value for each series, or NaN where it has none. */
  read(time: number): number[];
}

export interface TimeUnit {
  name: string;
  seconds: number;
}

export const SECONDS: TimeUnit = { name: 's', seconds: 1 };
/** Two minutes of steps, and more than any scene that has an end takes to reach it. */
export const MOST_SAMPLES: number = 7200;

/** The latest readings of some gauges. The plots and the CSV file both come from it. */
export class Recording {
  readonly gauges: readonly Gauge[];
  readonly timeUnit: TimeUnit;
  /** In `timeUnit`. */
  readonly times: number[] = [];
  /** By gauge, series and sample. */
  readonly values: (number | null)[][][];

  /** The sliders at each sample, since those of a game can move while it runs. */
  readonly settings: Record<string, number | string>[] = [];
  readonly #sliders: object;

  constructor(gauges: readonly Gauge[], sliders: object = {}, timeUnit: TimeUnit = SECONDS) {
    this.#sliders = sliders;
    this.gauges = gauges;
    this.timeUnit = timeUnit;
    this.values = gauges.map(({ series }) => series.map(() => []));
  }

  sample(time: number): void {
    this.times.push(time / this.timeUnit.seconds);
    this.settings.push({ ...this.#sliders });
    for (const [i, gauge] of this.gauges.entries()) {
      for (const [j, value] of gauge.read(time).entries())
        this.values[i][j].push(Number.isFinite(value) ? value : null);
    }
    if (this.times.length > MOST_SAMPLES)
      for (const column of [this.times, this.settings, ...this.values.flat()]) column.shift();
  }
}
