import { MILLION_YEARS } from '../../scenes/galaxy.ts';
import { DAY } from '../../scenes/orbits.ts';
import type { PlanarRun } from '../planar/run.ts';
import type { Run } from '../run.ts';
import { element } from './element.ts';

/** ms. Figures that change faster than this cannot be read. */
const INTERVAL = 100;
/** The most of the time that may go on the energy. A galaxy's costs as much as several steps. */
const ENERGY_SHARE = 0.05;

let shownAt = -Infinity;
let energyDueAt = -Infinity;

function timeText(time: number, timeStep: number): string {
  if (timeStep >= 0.01 * MILLION_YEARS) return `${Math.round(time / MILLION_YEARS)} million years`;
  return timeStep >= DAY ? `${Math.round(time / DAY)} days` : `${time.toFixed(2)} s`;
}

export function showReadout({ world, pacer }: Run | PlanarRun, now: number): void {
  if (now - shownAt < INTERVAL) return;
  shownAt = now;
  element('time').textContent = timeText(world.time, world.timeStep);
  if (now >= energyDueAt) {
    const start = performance.now();
    element('energy').textContent = `${world.energy().total.toPrecision(4)} J`;
    energyDueAt = now + (performance.now() - start) / ENERGY_SHARE;
  }
  element('cost').textContent = `${pacer.millisecondsPerStep.toFixed(2)} ms`;
}
