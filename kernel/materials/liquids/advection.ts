// From the grid to the markers, by FLIP: each keeps its velocity and gains the grid's change, so waves keep their energy. Within
// a cell the grid's fields are affine. A component varies along its own axis as between the faces, so the flow has no divergence,
// and across it as between the neighbours.

import { Records } from '../../core/collections';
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
  Vec3,
  xyz,
  zero,
} from '../../core/math/simd';
import { confined, space } from '../../core/plane';
import { FaceValues } from '../../state/face-values';
import { Cell, Liquid, Marker } from '../../state/liquid';
import { world } from '../../state/world';
import { air, clampedTo, forCells, highestPlace, lowestPlace, offsetOf } from './cells';
import { collideMarkers, pushWithSpray } from './collisions';
import { beginCouplings, endCouplings } from './immersion';
import { hasObstacles, placeObstacles } from './obstacles';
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
  const scale = <f32>(h / liquid.cellSize);
  const sorted = liquid.sorted;
  const inBulk = smoothingOf(liquid, h, true);
  const inSpray = smoothingOf(liquid, h, false);
  let longest = zero();
  for (let i = start; i < end; i++) {
    const cell = liquid.cells[i];
    if (cell.count === 0 && !cell.isWet) continue;
    const smoothing = cell.isBorne ? inBulk : inSpray;
    const kick = plusScaled(
      scaled(cell.kick, 1 - smoothing),
      xyz(cell.mean),
      cell.isBorne ? -liquid.settling * <f32>h : 0,
    );
    let reach = zero();
    if (cell.isBorne) {
      cell.shift.low = plusScaled(cell.shift.low, plus(cell.flow.low, cell.change.low), scale);
      cell.shift.high = plusScaled(cell.shift.high, plus(cell.flow.high, cell.change.high), scale);
      reach = scaled(greater(f32x4.abs(cell.shift.low), f32x4.abs(cell.shift.high)), 1.5);
    } else {
      for (let j = cell.first; j < cell.first + cell.count; j++) reach = greater(reach, f32x4.abs(sorted[j].velocity));
      reach = scaled(plus(reach, plus(f32x4.abs(kick), f32x4.abs(cell.change.mean))), scale);
    }
    cell.change.low = plusScaled(plus(cell.change.low, kick), cell.flow.low, smoothing);
    cell.change.high = plusScaled(plus(cell.change.high, kick), cell.flow.high, smoothing);
    longest = greater(longest, reach);
  }
  return greatestLane(xyz(longest));
}

/** A field's derivative along an axis, from the `FaceValues` at an offset in the cells. @inline */
function slopeOf(cell: Cell, axis: i32, field: usize): Vec3 {
  const low = cell.isWet && cell.next[axis].isWet ? cell.next[axis] : cell;
  const high = cell.isWet && cell.next[axis + 4].isWet ? cell.next[axis + 4] : cell;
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

function moveMarkers(start: i32, end: i32, liquid: Liquid, h: f64, _flags: i32): f64 {
  const half = splat(0.5);
  const scale = <f32>(h / liquid.cellSize);
  const inBulk = smoothingOf(liquid, h, true);
  const inSpray = smoothingOf(liquid, h, false);
  const sorted = changetype<Records<Marker>>(liquid.sorted.data);
  const markers = changetype<Records<Marker>>(liquid.markers.data);
  const plane = confined(xyz(splat(1)));
  const least = lowestPlace(liquid);
  const most = highestPlace(liquid);
  for (let i = start; i < end; i++) {
    const cell = liquid.cells[i];

    if (cell.count === 0) continue;
    const gain = cell.change.mean;
    const gainX = slopeOf(cell, 0, offsetOf(air.change));
    const gainY = slopeOf(cell, 1, offsetOf(air.change));
    const gainZ = space.isPlanar ? zero() : slopeOf(cell, 2, offsetOf(air.change));
    const move = cell.shift.mean;
    const moveX = slopeOf(cell, 0, offsetOf(air.shift));
    const moveY = slopeOf(cell, 1, offsetOf(air.shift));
    const moveZ = space.isPlanar ? zero() : slopeOf(cell, 2, offsetOf(air.shift));
    const kept = splat(1 - (cell.isBorne ? inBulk : inSpray));
    const flight = splat(cell.isBorne ? 0 : scale);
    const pressure = times(cell.mean, f32x4(0, 0, 0, 1));
    const isWet = cell.isWet;
    const center = cell.center;
    const first = cell.first;
    const last = first + cell.count;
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

      markers[j].position = isWet ? position : to;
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
  endCouplings();
}
