// A liquid's step. It keeps its own rate and joins no island.

import { recordsOf } from '../../core/hoisting';
import { clamped } from '../../core/math/nearest';
import { length, lengthSquared, minus, plusScaled, zero } from '../../core/math/simd';
import { FRAME_TIME, MOST_FRAMES } from '../../core/tolerances';
import { ForceKind, hasForce } from '../../state/force';
import { Liquid } from '../../state/liquid';
import { stats } from '../../state/stats';
import { world } from '../../state/world';
import { advect } from './advection';
import { boundMarkers, forCells } from './cells';
import { findFlows } from './flows';
import { kickCells } from './forces';
import { beginCouplings, endCouplings } from './immersion';
import { expectMomentum } from './momentum';
import { project } from './pressure';
import { floatSmallThings } from './small-things';
import { pour } from './sources';
import { survey } from './survey';
import { diffuse, diffusionOf } from './viscosity';

/** The cells that the fastest wet cell's liquid should cross in a substep, and the most that the bulk of the liquid may. */
const COURANT: f32 = 2;
const MOST_COURANT: f32 = 8;

/** `COURANT` makes no substep shorter than this, over √(cellSize / g). A splash's fastest sheet is not worth more. */
const SHORTEST_WANTED: f32 = 0.27;

/** The longest substep, over √(cellSize / g). The shortest wave turns by about 1 rad in it. */
const WAVE_STEP: f32 = 0.6;

/** The most substeps in 1/60 s. */
const MOST_LIQUID_SUBSTEPS: f64 = 8;

/** It is still below this root mean square speed, over √(g·cellSize), while no marker has this many times that. */
const STILL_SPEED: f32 = 0.015;
const STILL_PEAK: f32 = 8;

/** Less diffusion than this in a substep is less than the grid's own. */
const LEAST_DIFFUSION: f32 = 5e-4;

/** The solves' error in velocity, as a share of the speeds in hand. */
const TOLERANCE: f32 = 0.02;

/** The greatest rate of `settle`, over √(g / size). */
const SETTLING: f32 = 0.4;

@unmanaged
class Speeds {
  /** In m/s: the greatest of any wet cell or source, the greatest of any cell, the root mean square, and that of the centre of mass. */
  wet: f32;
  peak: f32;
  mean: f32;
  drift: f32;
}

function measureSpeeds(liquid: Liquid): Speeds {
  const speeds = scratch<Speeds>();
  const cells = recordsOf(liquid.cells);
  let sum = zero();
  let squares: f32 = 0;
  let peak: f32 = 0;
  let wet: f32 = 0;
  for (let i = 0, count = liquid.cells.count; i < count; i++) {
    const cell = cells[i];
    const mean = cell.mean;
    const weight = <f32>cell.count;
    const square = lengthSquared(mean);
    sum = plusScaled(sum, mean, weight);
    squares += square * weight;
    if (square > peak) peak = square;
    if (square > wet && cell.isWet) wet = square;
  }
  for (let i = 0; i < liquid.sources.count; i++) wet = max(wet, <f32>liquid.sources[i].velocity.lengthSquared());
  speeds.wet = sqrt(wet);
  speeds.peak = sqrt(peak);
  speeds.mean = sqrt(squares / <f32>max(liquid.markers.count, 1));
  speeds.drift = length(sum) / <f32>max(liquid.markers.count, 1);
  return speeds;
}

/**
 * Waves lose so little on the grid that a tank would slosh for many minutes, and never sleep. So what is left after nine tenths
 * of a disturbance's energy has gone is damped. A wave that keeps its height, or a steady flow, is not.
 */
function settle(liquid: Liquid, speeds: Speeds, h: f32): void {
  const speed = speeds.mean;
  const rate = sqrt(liquid.pull / length(minus(liquid.high, liquid.low)));
  liquid.recentSpeed = max(speed, liquid.recentSpeed * (1 - (rate * h) / 3));
  liquid.peakSpeed = max(speed, liquid.peakSpeed * (1 - (rate * h) / 200));
  // The markers' own unevenness stirs slow eddies and ripples, which go nowhere.
  const isNoise =
    speeds.drift < 0.1 * speed &&
    speed * 2 > liquid.recentSpeed &&
    liquid.recentSpeed < 0.15 * sqrt(liquid.pull * liquid.spacing);
  if (isNoise) liquid.peakSpeed = max(liquid.peakSpeed, 7 * speed);
  liquid.settling = SETTLING * rate * clamped((0.3 * liquid.peakSpeed) / liquid.recentSpeed - 1);
}

/** Takes the first substep as far as its velocities, so that the things in the liquid move with those too. */
export function beginLiquid(liquid: Liquid): void {
  liquid.to = 0;
  liquid.substepsLeft = ceil(MOST_LIQUID_SUBSTEPS * min(world.timeStep / FRAME_TIME, MOST_FRAMES));

  liquid.stillTime = hasForce(liquid.forces, ForceKind.Field) ? 0 : liquid.stillTime + <f32>world.timeStep;
  findVelocities(liquid);
}

/** Once the other things have taken their step. Returns false if a marker has overflowed. */
export function finishLiquid(liquid: Liquid): bool {
  while (true) {
    const h = liquid.to - liquid.from;
    advect(liquid, h, liquid.from / world.timeStep, liquid.to / world.timeStep);
    if (pour(liquid, h)) liquid.stillTime = 0;
    liquid.isFresh = false;
    if (!boundMarkers(liquid)) return false;
    if (liquid.to === world.timeStep) return true;
    findVelocities(liquid);
  }
}

/** Begins the next substep. */
function findVelocities(liquid: Liquid): void {
  const span = world.timeStep;
  const size = liquid.spacing;
  const time = liquid.to;
  // At the start, nothing has moved yet.
  survey(liquid, time > 0 ? time / span : 1);
  liquid.isSurveyed = false;
  const speeds = measureSpeeds(liquid);
  liquid.pull = max(liquid.pull, <f32>world.gravity.length());
  const waves = sqrt(liquid.pull / size);
  const crossings = speeds.wet / size;
  const rate = max(
    max(waves / WAVE_STEP, min(speeds.wet, 3 * speeds.mean) / (MOST_COURANT * size)),
    min(crossings / COURANT, waves / SHORTEST_WANTED),
  );
  const count = min(ceil((span - time) * rate), liquid.substepsLeft--);
  liquid.from = time;
  liquid.to = count > 1 ? time + (span - time) / count : span;
  const h = liquid.to - time;
  const diffusion = diffusionOf(liquid, h);
  settle(liquid, speeds, <f32>h);
  beginCouplings(liquid.to, h);
  liquid.pull = kickCells(liquid, world.time + time, h);
  forCells(findFlows, liquid, h);
  expectMomentum(liquid, <f32>h);
  const tolerance = TOLERANCE * (liquid.pull * <f32>h + speeds.mean);
  const shift = project(liquid, h, tolerance);
  if (diffusion > LEAST_DIFFUSION) diffuse(liquid, h, tolerance / 4);
  floatSmallThings(liquid, <f32>h);
  liquid.momentum = minus(liquid.momentum, endCouplings());
  // A thick liquid creeps at no more than g·cellSize² / ν.
  const slow = STILL_SPEED * sqrt(liquid.pull * size) * min<f32>((waves * <f32>h) / max<f32>(diffusion, 1e-9), 1);
  if (!(speeds.mean <= slow && speeds.peak <= STILL_PEAK * slow && shift < 0.05)) liquid.stillTime = 0;
  stats.substeps = max(stats.substeps, span / h);
}
