import { DAY } from '../../scenes/orbits.ts';
import type { PlanarRun } from '../planar/run.ts';
import type { Run } from '../run.ts';
import { element } from './element.ts';

/** ms. Figures that change faster than this cannot be read. */
const INTERVAL = 100;

let shownAt = -Infinity;

export function showReadout({ world, pacer }: Run | PlanarRun, now: number): void {
  if (now - shownAt < INTERVAL) return;
  shownAt = now;
  const { time, timeStep } = world;
  element('time').textContent = timeStep >= DAY ? `${Math.round(time / DAY)} days` : `${time.toFixed(2)} s`;
  element('energy').textContent = `${world.energy().total.toPrecision(4)} J`;
  element('cost').textContent = `${pacer.millisecondsPerStep.toFixed(2)} ms`;
}
