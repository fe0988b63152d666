// From the grid to the markers, by FLIP: each keeps its velocity and gains the grid's change, so waves keep their energy. Within
// a cell the grid's fields are affine. A component varies along its own axis as between the faces, so the flow has no divergence,
// and across it as between the neighbours.

import { Records } from '../../core/collections';
import { clamped } from '../../core/math/nearest';
import {
  dot,
  greater,
  greatestLane,
  lengthSquared,
  minus,
  negated,
  plus,
  plusScaled,
  plusTimes,
  scaled,
  splat,
  times,
  transform,
  Vec3,
  xyz,
  zero,
} from '../../core/math/simd';
import { confined, space } from '../../core/plane';
import { FaceValues } from '../../state/face-values';
import { Cell, Liquid } from '../../state/liquid';
import { world } from '../../state/world';
import { air, clampedTo, forCells, highestPlace, hoisted, lowestPlace, offsetOf, recordsOf } from './cells';
import { collideMarkers, pushWithSpray } from './collisions';
import { kickAt } from './flows';
import { beginCouplings, endCouplings } from './immersion';
import { restoreMomentum } from './momentum';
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

/** Turns `change` into what a marker's velocity gains, and `shift` into its move. Returns the longest move, in cells. */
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
    longest = greater(longest, reach);
  }
  return greatestLane(xyz(longest));
}

/** A field's derivative along an axis, from the `FaceValues` at an offset in the cells. @inline */
function slopeOf(cell: Cell, axis: i32, field: usize): Vec3 {
  const hasLow = <i32>cell.isWet & <i32>cell.next[axis].isWet;
  const hasHigh = <i32>cell.isWet & <i32>cell.next[axis + 4].isWet;
  const low = select<Cell>(cell.next[axis], cell, hasLow);
  const high = select<Cell>(cell.next[axis + 4], cell, hasHigh);
  const own = changetype<FaceValues>(changetype<usize>(cell) + field);
  const difference = minus(
    changetype<FaceValues>(changetype<usize>(high) + field).mean,
    changetype<FaceValues>(changetype<usize>(low) + field).mean,
  );
  return v128.bitselect(
    minus(own.high, own.low),
    scaled(difference, low === cell || high === cell ? 1 : 0.5),
    i32x4.eq(i32x4(0, 1, 2, 3), i32x4.splat(axis)),
  );
}

/** A change is wholly a steady flow's if (u·∇)u makes up this share of it. */
const STEADY_SHARE: f32 = 0.67;

/** In cells. Over a longer move the cell's change says little of the work along it. */
const LONGEST_MOVE: f32 = 2;

/**
 * A projection takes ½|change|² of kinetic energy. That is right for an impact, but would slow a jet by a tenth. So where a steady
 * flow speeds up, markers gain all the work that the change does over their move, which is Bernoulli's law. `bend` is
 * (move·∇)move, and `scale` turns a velocity into a move. @inline
 */
function missedGain(before: Vec3, change: Vec3, move: Vec3, bend: Vec3, scale: f32): Vec3 {
  const steady = dot(bend, change);
  const work = dot(move, change);
  const square = lengthSquared(change) * scale;
  const missed = work - dot(change, before) * scale - square / 2;
  const reach = lengthSquared(move);
  const excess = reach * (<f32>1 / (LONGEST_MOVE * LONGEST_MOVE));
  const share = clamped(steady / (STEADY_SHARE * square + 1e-30));
  const factor = (share * missed) / ((excess * excess + 1) * (reach + (square * scale) / 4) + 1e-30);
  return v128.and(scaled(xyz(move), factor), f32x4.gt(splat(work), zero()));
}

/** A cell's gain of velocity and its move, each at the centre and then by its slopes along x, y and z. */
@unmanaged
class Motion {
  gain: Vec3;
  gainX: Vec3;
  gainY: Vec3;
  gainZ: Vec3;
  move: Vec3;
  moveX: Vec3;
  moveY: Vec3;
  moveZ: Vec3;
}

/** @inline */
function findMotion(cell: Cell, motion: Motion, smoothing: f32, scale: f32): void {
  const gain = cell.change.mean;
  const move = cell.shift.mean;
  const moveX = slopeOf(cell, 0, offsetOf(air.shift));
  const moveY = slopeOf(cell, 1, offsetOf(air.shift));
  const gainX = slopeOf(cell, 0, offsetOf(air.change));
  const gainY = slopeOf(cell, 1, offsetOf(air.change));
  let moveZ = zero();
  let gainZ = zero();
  if (!space.isPlanar) {
    moveZ = slopeOf(cell, 2, offsetOf(air.shift));
    gainZ = slopeOf(cell, 2, offsetOf(air.change));
  }
  const mean = cell.mean;
  const missed = missedGain(
    mean,
    plusScaled(gain, mean, -smoothing),
    move,
    transform(moveX, moveY, moveZ, move),
    scale,
  );
  motion.gain = plus(gain, v128.and(missed, i32x4.splat(-(<i32>cell.isBorne))));
  motion.gainX = gainX;
  motion.gainY = gainY;
  motion.gainZ = gainZ;
  motion.move = move;
  motion.moveX = moveX;
  motion.moveY = moveY;
  motion.moveZ = moveZ;
}

function moveMarkers(start: i32, end: i32, liquid: Liquid, h: f64, _flags: i32): f64 {
  const half = hoisted(splat(0.5));
  const scale = hoisted(<f32>(h / liquid.cellSize));
  const inBulk = hoisted(smoothingOf(liquid, h, true));
  const inSpray = hoisted(smoothingOf(liquid, h, false));
  const cells = recordsOf(liquid.cells);
  const sorted = recordsOf(liquid.sorted);
  const markers = recordsOf(liquid.markers);
  const motions = scratch<Records<Motion>>(RUN_OF_CELLS * 128);
  const plane = hoisted(confined(xyz(splat(1))));
  const least = hoisted(lowestPlace(liquid));
  const most = hoisted(highestPlace(liquid));
  for (let i = start; i < end; i++) {
    // With no loop over markers between them, the processor overlaps the work of several cells.
    const inRun = (i - start) & (RUN_OF_CELLS - 1);
    for (let j = 0; inRun === 0 && j < min(RUN_OF_CELLS, end - i); j++)
      if (cells[i + j].count > 0) findMotion(cells[i + j], motions[j], inBulk, scale);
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
    const isBorne = cell.isBorne;
    const kept = splat(1 - select<f32>(inBulk, inSpray, isBorne));
    const flight = splat(select<f32>(0, scale, isBorne));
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
