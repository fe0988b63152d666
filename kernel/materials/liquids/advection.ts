// From the grid to the markers, by FLIP: each keeps its velocity and gains the grid's change, so waves keep their energy.

import { Records } from '../../core/collections';
import { hoisted, recordsOf } from '../../core/hoisting';
import {
  greater,
  greatestLane,
  minus,
  negated,
  plus,
  plusScaled,
  plusTimes,
  scaled,
  splat,
  times,
  transform,
  wOf,
  xyz,
  zero,
} from '../../core/math/simd';
import { confined } from '../../core/plane';
import { Liquid } from '../../state/liquid';
import { world } from '../../state/world';
import { clampedTo, forCells, highestPlace, lowestPlace } from './cells';
import { collideMarkers, pushWithSpray } from './collisions';
import { kickAt } from './flows';
import { beginCouplings, endCouplings } from './immersion';
import { restoreMomentum } from './momentum';
import { findMotion, Motion } from './motion';
import { hasObstacles, placeObstacles } from './obstacles';
import { RUN_OF_CELLS } from './pieces';
import { diffusionOf } from './viscosity';

/** The rate at which a marker's velocity comes to the grid's, over √(g / cellSize). It damps mostly what the grid cannot see. */
const SMOOTHING: f32 = 0.3;

/** The share of a marker's velocity that the grid's replaces. In spray, only viscosity has a hand in it. */
function smoothingOf(liquid: Liquid, h: f64, isBorne: bool): f32 {
  const rate = isBorne ? SMOOTHING * sqrt(liquid.pull / liquid.spacing) * <f32>h : 0;
  return min<f32>(rate + 10 * diffusionOf(liquid, h), 1);
}

/**
 * Turns `change` into what a marker's velocity gains, `shift` into its move, and `flow.low` into the cell's velocity.
 * Returns the longest move, in cells.
 */
function findGains(start: i32, end: i32, liquid: Liquid, h: f64, _flags: i32): f64 {
  const hasForces = liquid.forces.count > 0;
  const cells = recordsOf(liquid.cells);
  const scale = hoisted(<f32>(h / liquid.cellSize));
  const damping = hoisted(-liquid.settling * <f32>h);
  const sorted = recordsOf(liquid.sorted);
  const inBulk = hoisted(smoothingOf(liquid, h, true));
  const inSpray = hoisted(smoothingOf(liquid, h, false));
  let longest = zero();
  for (let i = start; i < end; i++) {
    const cell = cells[i];
    if (cell.count === 0 && !cell.isWet) continue;
    const smoothing = cell.isBorne ? inBulk : inSpray;
    const kick = plusScaled(scaled(cell.kick, 1 - smoothing), xyz(cell.mean), cell.isBorne ? damping : 0);
    let reach = zero();
    const velocity = plus(cell.flow.mean, cell.change.mean);
    if (cell.isBorne) {
      cell.shift.low = plusScaled(cell.shift.low, plus(cell.flow.low, cell.change.low), scale);
      cell.shift.high = plusScaled(cell.shift.high, plus(cell.flow.high, cell.change.high), scale);
      reach = scaled(greater(f32x4.abs(cell.shift.low), f32x4.abs(cell.shift.high)), 1.5);
    } else {
      for (let j = cell.first; j < cell.first + cell.count; j++) reach = greater(reach, f32x4.abs(sorted[j].velocity));
      reach = scaled(plus(reach, plus(f32x4.abs(kick), f32x4.abs(cell.change.mean))), scale);
    }
    if (cell.isBorne && hasForces) {
      cell.change.low = plusScaled(cell.change.low, minus(kickAt(cell, 0), cell.kick), 1 - smoothing);
      cell.change.high = plusScaled(cell.change.high, minus(kickAt(cell, 4), cell.kick), 1 - smoothing);
    }
    cell.change.low = plusScaled(plus(cell.change.low, kick), cell.flow.low, smoothing);
    cell.change.high = plusScaled(plus(cell.change.high, kick), cell.flow.high, smoothing);
    cell.flow.low = velocity;
    longest = greater(longest, reach);
  }
  return greatestLane(xyz(longest));
}

function moveMarkers(start: i32, end: i32, liquid: Liquid, h: f64, _flags: i32): f64 {
  const half = hoisted(splat(0.5));
  const scale = hoisted(<f32>(h / liquid.cellSize));
  const inBulk = hoisted(smoothingOf(liquid, h, true));
  const inSpray = hoisted(smoothingOf(liquid, h, false));
  const cells = recordsOf(liquid.cells);
  const sorted = recordsOf(liquid.sorted);
  const markers = recordsOf(liquid.markers);
  const motions = scratch<Records<Motion>>(RUN_OF_CELLS * offsetof<Motion>());
  const plane = hoisted(confined(xyz(splat(1))));
  const least = hoisted(lowestPlace(liquid));
  const most = hoisted(highestPlace(liquid));
  for (let i = start; i < end; i++) {
    // With no loop over markers between them, the processor overlaps the work of several cells.
    const inRun = (i - start) & (RUN_OF_CELLS - 1);
    for (let j = 0; inRun === 0 && j < min(RUN_OF_CELLS, end - i); j++)
      if (cells[i + j].count > 0)
        findMotion(cells[i + j], motions[j], select<f32>(inBulk, inSpray, cells[i + j].isBorne), scale);
    const cell = cells[i];
    const first = cell.first;
    const last = first + cell.count;
    if (first === last) continue;
    const motion = motions[inRun];
    const gain = motion.gain;
    const gainX = motion.gainX;
    const gainY = motion.gainY;
    const gainZ = motion.gainZ;
    const move = motion.move;
    const moveX = motion.moveX;
    const moveY = motion.moveY;
    const moveZ = motion.moveZ;
    const kept = splat(wOf(gain));
    const flight = splat(select<f32>(0, scale, cell.isBorne));
    const pressure = v128.andnot(cell.mean, i32x4(-1, -1, -1, 0));
    const isWet = i32x4.splat(-(<i32>cell.isWet));
    const center = cell.center;
    let low = center;
    let high = center;
    for (let j = first; j < last; j++) {
      const from = sorted[j].position;
      const offset = clampedTo(minus(from, center), negated(half), half);
      const velocity = times(
        plusTimes(plus(gain, transform(gainX, gainY, gainZ, offset)), sorted[j].velocity, kept),
        plane,
      );
      const to = plusTimes(
        from,
        plusTimes(plus(move, transform(moveX, moveY, moveZ, offset)), velocity, flight),
        plane,
      );
      const position = clampedTo(to, least, most);
      markers[j].position = v128.bitselect(position, to, isWet);
      markers[j].velocity = plus(velocity, pressure);
      low = f32x4.pmin(low, f32x4.pmin(from, position));
      high = f32x4.pmax(high, f32x4.pmax(from, position));
    }
    cell.swept.low = low;
    cell.swept.high = high;
  }
  collideMarkers(start, end, liquid, <f32>h);
  return 0;
}

/** `from` and `to` are the substep's shares of the step. */
export function advect(liquid: Liquid, h: f64, from: f64, to: f64): void {
  placeObstacles(liquid, from, to, <f32>forCells(findGains, liquid, h) + 2);
  forCells(moveMarkers, liquid, h);
  beginCouplings(to * world.timeStep, 0);
  if (hasObstacles()) pushWithSpray(liquid);
  restoreMomentum(liquid, endCouplings());
}
