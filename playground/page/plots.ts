import Plot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import type { Gauge, Recording, TimeUnit } from '../measure/recording.ts';
import { STEEL } from '../render/look.ts';
import { make } from './element.ts';
import { formatNumber } from './format.ts';

/** px. */
const HEIGHT = 132;
/** A plot spans at least this in its unit, or it would show the rounding of a conserved zero as a storm. */
const LEAST_SPAN = 1e-3;
/** A value under this share of its axis's scale is what 32-bit rounding has left of a zero. */
const ROUNDING = 1e-6;
/** Half a minute of steps. */
const SAMPLES_SHOWN = 1800;
/** In its unit. A logarithmic axis turns linear this near to zero, and so can pass through it. */
const LINEAR_WITHIN = 0.03;
/** uPlot's number for such an axis. */
const ASINH = 4;
const RULING = { stroke: '#ffffff12', width: 1 };
/** uPlot's own end far short of a galaxy's energy. */
const TICK_SPACINGS = Array.from({ length: 3 * 70 }, (_, i) => Number(`${[1, 2, 5][i % 3]}e${Math.floor(i / 3) - 6}`));

function formatOn(scale: number, value: number, digits?: number): string {
  return formatNumber(Math.abs(value) < ROUNDING * scale ? 0 : value, digits);
}

const AXIS: Plot.Axis = {
  stroke: STEEL,
  font: '11px system-ui',
  grid: RULING,
  ticks: { show: false },
  gap: 4,
  incrs: TICK_SPACINGS,
  // Adding up the spacings can leave rounding where zero should be.
  values: (_plot, ticks, _axis, _room, spacing) =>
    ticks.map((tick) => (tick === null ? null : formatOn(spacing, tick, 6))),
};

/** Zero is always in sight, so that the size of a change can be judged. */
function linearRange(_plot: Plot, least: number | null, most: number | null): Plot.Range.MinMax {
  const [low, high] = [Math.min(least ?? 0, 0), Math.max(most ?? 0, 0)];
  const margin = Math.max(0.08 * (high - low), LEAST_SPAN);
  return [low - margin, high + margin];
}

/** The legend shows the value under the pointer, or else the latest. */
function legendValue(plot: Plot, value: number | null, series: number, index: number | null): string {
  const shown = index === null ? plot.data[series]?.at(-1) : value;
  if (typeof shown !== 'number') return '–';
  const { min, max, distr } = plot.scales[series === 0 ? 'x' : 'y'];
  return formatOn(distr === ASINH ? LINEAR_WITHIN : (max ?? 0) - (min ?? 0), shown);
}

function optionsFor({ series, logTicks }: Gauge, timeUnit: TimeUnit): Plot.Options {
  const lines = series.map(({ label, color, isDashed }) => ({
    label,
    stroke: color,
    width: isDashed ? 1.25 : 2,
    dash: isDashed ? [5, 5] : undefined,
    points: { show: false },
    value: legendValue,
  }));
  const decades = logTicks && { splits: () => logTicks, filter: (_plot: Plot, ticks: number[]) => ticks };
  return {
    width: 0,
    height: HEIGHT,
    padding: [6, 10, 0, 0],
    cursor: { y: false, drag: { x: false } },
    scales: {
      x: { time: false, range: (_plot, first, last) => [first, last > first ? last : first + 1] },
      y: logTicks
        ? { distr: ASINH, asinh: LINEAR_WITHIN, range: [3 * Math.min(...logTicks), 3 * Math.max(...logTicks)] }
        : { range: linearRange },
    },
    axes: [
      { ...AXIS, size: 20, space: 44 },
      { ...AXIS, size: 50, space: 22, ...decades },
    ],
    series: [{ label: `t (${timeUnit.name})`, value: legendValue }, ...lines],
  };
}

/** A live plot for each gauge of a recording. */
export class Plots {
  readonly #container: HTMLElement;
  #plots: Plot[] = [];
  #recording: Recording | undefined;
  /** The time of the latest sample that has been drawn. */
  #drawnTo: number | undefined;
  #titles: string | undefined;

  constructor(container: HTMLElement) {
    this.#container = container;
  }

  /** The plots outlast a restart, and with them the series that the user has switched off. */
  show(recording: Recording | undefined): void {
    this.#recording = recording;
    this.#drawnTo = undefined;
    const titles = JSON.stringify([recording?.gauges, recording?.timeUnit]);
    if (titles === this.#titles) return;
    this.#titles = titles;
    for (const plot of this.#plots) plot.destroy();
    this.#container.replaceChildren();
    this.#plots = (recording?.gauges ?? []).map((gauge) => {
      const figure = make('figure', {}, make('figcaption', {}, gauge.title, make('small', {}, ` ${gauge.unit}`)));
      this.#container.append(figure);
      return new Plot(optionsFor(gauge, (recording as Recording).timeUnit), [[]], figure);
    });
  }

  update(): void {
    if (!this.#recording || this.#container.hidden) return;
    const { times, values } = this.#recording;
    const widths = this.#plots.map(({ root }) => (root.parentElement as HTMLElement).clientWidth);
    for (const [i, plot] of this.#plots.entries()) {
      // Copies, since the recording drops its oldest samples while a plot may still look them up.
      if (times.at(-1) !== this.#drawnTo)
        plot.setData([times.slice(-SAMPLES_SHOWN), ...values[i].map((column) => column.slice(-SAMPLES_SHOWN))]);
      if (plot.width !== widths[i]) plot.setSize({ width: widths[i], height: HEIGHT });
    }
    this.#drawnTo = times.at(-1);
  }
}
