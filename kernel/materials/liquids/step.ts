// A liquid's step. It comes after the other things have taken theirs, at its own rate, and joins no island.

import { clearRecord } from '../../core/collections';
import { clamped } from '../../core/math/nearest';
import { length, lengthSquared, minus } from '../../core/math/simd';
import { FRAME_TIME, MOST_FRAMES } from '../../core/tolerances';
import { ForceKind, hasForce } from '../../state/force';
import { Liquid } from '../../state/liquid';
import { stats } from '../../state/stats';
import { world } from '../../state/world';
import { advect } from './advection';
import { boundMarkers, forCells, knob } from './cells';
import { kickCells } from './forces';
import { beginCouplings, endCouplings } from './immersion';
import { findFlows, project } from './pressure';
import { floatSmallThings } from './small-things';
import { pour } from './sources';
import { survey } from './survey';
import { diffuse, diffusionOf } from './viscosity';

/** The most cells that a wet cell's liquid may cross in a substep. */
const COURANT: f32 = 2;

/** The longest substep, over √(cellSize / g). The shortest wave turns by about 1 rad in it. */
const WAVE_STEP: f32 = 0.6;

/** The most substeps in 1/60 s. */
const MOST_LIQUID_SUBSTEPS: f64 = 8;

/** It is still below this root mean square speed, over √(g·cellSize), while no marker has this many times that. */
const STILL_SPEED: f32 = 0.015;
const STILL_PEAK: f32 = 8;

/** Less diffusion than this in a substep is less than the grid's own. */
const LEAST_DIFFUSION: f32 = 5e-4;

@unmanaged
class Speeds {
  /** In m/s: the greatest of any wet cell or source, the greatest of any cell, and the root mean square. */
  wet: f32;
  peak: f32;
  mean: f32;
}

function measureSpeeds(liquid: Liquid): Speeds {
  const speeds = clearRecord(scratch<Speeds>());
  for (let i = 0; i < liquid.cells.count; i++) {
    const cell = liquid.cells[i];
    const square = lengthSquared(cell.mean);
    speeds.mean += square * <f32>cell.count;
    if (square > speeds.peak) speeds.peak = square;
    if (square > speeds.wet && cell.isWet) speeds.wet = square;
  }
  for (let i = 0; i < liquid.sources.count; i++)
    speeds.wet = max(speeds.wet, <f32>liquid.sources[i].velocity.lengthSquared());
  speeds.wet = sqrt(speeds.wet);
  speeds.peak = sqrt(speeds.peak);
  speeds.mean = sqrt(speeds.mean / <f32>max(liquid.markers.count, 1));
  return speeds;
}

/**
 * Waves lose so little on the grid that a tank would slosh for many minutes, and never sleep. So what is left after nine tenths
 * of a disturbance's energy has gone is damped. A wave that keeps its height, or a steady flow, is not.
 */
function settle(liquid: Liquid, speed: f32, h: f32): void {
  const rate = sqrt(liquid.pull / length(minus(liquid.high, liquid.low)));
  liquid.recentSpeed = max(speed, liquid.recentSpeed * (1 - (rate * h) / 3));
  liquid.peakSpeed = max(speed, liquid.peakSpeed * (1 - (rate * h) / 200));
  liquid.settling = knob(2, SETTLING) * rate * clamped((0.3 * liquid.peakSpeed) / liquid.recentSpeed - 1);
}

/** The greatest rate of that, over √(g / size). */
const SETTLING: f32 = 0.4;

/** Returns false if a marker has overflowed. */
export function advanceLiquid(liquid: Liquid): bool {
  const span = world.timeStep;
  const size = liquid.spacing;
  let isStill = !hasForce(liquid.forces, ForceKind.Field);
  let allowed = ceil(MOST_LIQUID_SUBSTEPS * min(span / FRAME_TIME, MOST_FRAMES));
  liquid.pull = max(liquid.pull, <f32>world.gravity.length());
  for (let time: f64 = 0; time < span; allowed--) {
    survey(liquid, time / span);
    const speeds = measureSpeeds(liquid);
    const rate = max(speeds.wet / (knob(8, COURANT) * size), sqrt(liquid.pull / size) / WAVE_STEP);
    const count = max(min(ceil((span - time) * rate), allowed), 1);
    const end = count === 1 ? span : time + (span - time) / count;
    const h = end - time;
    const diffusion = diffusionOf(liquid, h);
    settle(liquid, speeds.mean, <f32>h);
    beginCouplings(end);
    liquid.pull = kickCells(liquid, world.time + time, h);
    forCells(findFlows, liquid, h);
    const tolerance = knob(5, TOLERANCE) * (liquid.pull * <f32>h + speeds.mean);
    const shift = project(liquid, h, tolerance);
    if (diffusion > LEAST_DIFFUSION) diffuse(liquid, h, tolerance / 4);
    floatSmallThings(liquid, <f32>h);
    advect(liquid, h, time / span, end / span);
    endCouplings();
    // A thick liquid creeps at no more than g·cellSize² / ν.
    const slow = STILL_SPEED * min(sqrt(liquid.pull * size), (liquid.pull * <f32>h) / diffusion);
    if (pour(liquid, h) || !(speeds.mean <= slow && speeds.peak <= STILL_PEAK * slow && shift < 0.05)) isStill = false;
    liquid.isFresh = false;
    if (!boundMarkers(liquid)) return false;
    stats.substeps = max(stats.substeps, span / h);
    stats.impacts++;
    time = end;
  }
  liquid.stillTime = isStill ? liquid.stillTime + <f32>span : 0;
  return true;
}

/** The solves' error in velocity, as a share of the speeds in hand. */
const TOLERANCE: f32 = 0.01;
