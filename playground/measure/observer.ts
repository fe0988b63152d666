import { Vec2, type Vec3 } from 'hookean';
import type { Theory } from '../../scenes/theory/theory.ts';
import { formatNumber } from '../page/format.ts';
import { GREEN, IVORY, PINK } from '../render/look.ts';
import type { Overlay } from '../render/overlay.ts';
import type { Pacer } from '../runs/pacer.ts';
import type { Layer } from '../runs/showing.ts';
import { type AnyWorld, comparisonGauge, costGauge, energyGauge, momentumGauge } from './gauges.ts';
import { Recording, type TimeUnit } from './recording.ts';
import { type Tracker, type Tracking, trackersIn } from './tracker.ts';

/** As shares of the view's height: the arrow of the top speed so far, or of the greatest weight; and the longest. */
const SPEED_ARROW = 0.17;
const WEIGHT_ARROW = 0.09;
const LONGEST_ARROW = 0.3;
/** With more arrows of a kind than this, only the longest has its size written beside it. */
const MOST_LABELS = 6;
/** m/s. The scale of speeds starts from here, or the tremor of a thing at rest would fill it. */
const SLOWEST = 0.5;

export interface Observing extends Tracking {
  /**
   * m, from each thing that moves to the figures of its arrows, which run on to the side of its x. It is for arrows whose
   * tips reach other things. Default: the figures are at the tips.
   */
  labelOffsets?: readonly Vec3[];
  theory: Theory | undefined;
  /** The sliders. */
  values?: object;
  /** Whose energy and momentum the totals are, in a scene where one might take them for those of a part. */
  totalsOf?: string;
  timeUnit?: TimeUnit;
  /** The steps from one sample to the next. Default 1. */
  sampleEvery?: number;
}

/** Measures a world as it runs, and draws the measurements over it. */
export class Observer {
  readonly recording: Recording;
  readonly layers: Layer[] = ['trails', 'velocity', 'force'];
  readonly #world: AnyWorld;
  readonly #theory: Theory | undefined;
  readonly #sampleEvery: number;
  readonly #labelOffsets: Map<Tracker, Vec3 | undefined>;
  /** s. Slow motion may shorten the world's own. */
  readonly #timeStep: number;
  #trackers: Tracker[];
  #ticks: number = 0;
  #topSpeed: number = SLOWEST;
  /** N. Without gravity, the greatest force so far stands in for it. */
  #weight: number;

  constructor(world: AnyWorld, pacer: Pacer, options: Observing) {
    const { theory, values, totalsOf, timeUnit, sampleEvery = 1 } = options;
    this.#world = world;
    this.#theory = theory;
    this.#sampleEvery = sampleEvery;

    this.#timeStep = world.timeStep;
    this.#trackers = trackersIn(world, options);
    this.#labelOffsets = new Map(this.#trackers.map((tracker, i) => [tracker, options.labelOffsets?.[i]]));
    this.#weight = world.gravity.length() * Math.max(0, ...this.#trackers.map(({ subject }) => subject.mass ?? 0));
    if (theory?.curves.length) this.layers.unshift('theory');
    const comparisons = theory?.comparisons.map(comparisonGauge) ?? [];
    this.recording = new Recording(
      [...comparisons, energyGauge(world, totalsOf), momentumGauge(world, totalsOf), costGauge(pacer)],
      values,
      timeUnit,
    );
    this.recording.sample(0);
    this.#rescale();
  }

  afterStep(): void {
    const { time, timeStep } = this.#world;
    const isTick = time / this.#timeStep > this.#ticks + 0.999;
    this.#trackers = this.#trackers.filter(({ subject }) => !subject.thing.removed);
    for (const tracker of this.#trackers) tracker.follow(timeStep, isTick);
    this.#rescale();
    if (isTick && ++this.#ticks % this.#sampleEvery === 0) this.recording.sample(time);
  }

  #rescale(): void {
    const isWeightless = this.#world.gravity.length() === 0;
    for (const { velocity, force } of this.#trackers) {
      this.#topSpeed = Math.max(this.#topSpeed, velocity.length());
      if (isWeightless) this.#weight = Math.max(this.#weight, force.length() / 2);
    }
  }

  /** `height` is about how many metres the view spans. */
  draw(overlay: Overlay, layers: ReadonlySet<Layer>, alpha: number, height: number): void {
    if (layers.has('trails')) {
      for (const tracker of this.#trackers) {
        const { trailSteps, color } = tracker.subject;
        if (trailSteps > 0) overlay.trail([...tracker.trail, tracker.at(alpha)], color);
      }
    }
    if (this.#theory && layers.has('theory')) {
      const { time, timeStep } = this.#world;
      for (const curve of this.#theory.curves) overlay.line(curve, IVORY, true);
      for (const place of this.#theory.places?.(Math.max(0, time - (1 - alpha) * timeStep)) ?? []) {
        overlay.ring(place, IVORY, 6);
      }
    }
    const arrows = (of: (tracker: Tracker) => Vec3, scale: number, color: string, unit: string): void => {
      const sorted = this.#trackers.toSorted((a, b) => of(b).length() - of(a).length());
      for (const [i, tracker] of sorted.entries()) {
        const [from, vector] = [tracker.at(alpha), of(tracker)];
        const label = i === 0 || sorted.length <= MOST_LABELS ? `${formatNumber(vector.length(), 3)} ${unit}` : '';
        const to = from.add(vector.multiply(scale * height).limit(LONGEST_ARROW * height));
        const offset = this.#labelOffsets.get(tracker);
        const isDrawn = overlay.arrow(from, to, color, offset ? '' : label);
        if (isDrawn && offset && label) overlay.label(label, from.add(offset), new Vec2(Math.sign(offset.x), 0), color);
      }
    };
    if (layers.has('velocity')) arrows(({ velocity }) => velocity, SPEED_ARROW / this.#topSpeed, GREEN, 'm/s');
    if (layers.has('force') && this.#weight > 0) arrows(({ force }) => force, WEIGHT_ARROW / this.#weight, PINK, 'N');
  }
}
