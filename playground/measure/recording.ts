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
  /** The ends of a logarithmic axis. Default: a linear one that fits. */
  logRange?: [number, number];
  /** A value for each series, or NaN where it has none. */
  read(time: number): number[];
}

export interface TimeUnit {
  name: string;
  seconds: number;
}

export const SECONDS: TimeUnit = { name: 's', seconds: 1 };
/** Half a minute of steps. */
const MOST_SAMPLES = 1800;

/** The latest readings of some gauges. The plots and the CSV file both come from it. */
export class Recording {
  readonly gauges: readonly Gauge[];
  readonly timeUnit: TimeUnit;
  /** In `timeUnit`. */
  readonly times: number[] = [];
  /** By gauge, series and sample. */
  readonly values: (number | null)[][][];

  constructor(gauges: readonly Gauge[], timeUnit: TimeUnit = SECONDS) {
    this.gauges = gauges;
    this.timeUnit = timeUnit;
    this.values = gauges.map(({ series }) => series.map(() => []));
  }

  sample(time: number): void {
    this.times.push(time / this.timeUnit.seconds);
    for (const [i, gauge] of this.gauges.entries()) {
      for (const [j, value] of gauge.read(time).entries())
        this.values[i][j].push(Number.isFinite(value) ? value : null);
    }
    if (this.times.length > MOST_SAMPLES) for (const column of [this.times, ...this.values.flat()]) column.shift();
  }
}
