// From the grid to the markers, by FLIP: each keeps its velocity and gains the grid's change, so waves keep their energy. Within
// a cell the grid's fields are affine. A component varies along its own axis as between the faces, so the flow has no divergence,
// and across it as between the neighbours.

import { Pool } from '../../core/collections';
import { clamped } from '../../core/math/nearest';
import {
  dot,
  greater,
  length,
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
  unit,
  Vec3,
  withW,
  wOf,
  xyz,
  zero,
} from '../../core/math/simd';
import { confined } from '../../core/plane';
import { Body } from '../../state/body';
import { ColliderKind } from '../../state/collider';
import { Cell, FaceValues, Liquid, Marker, Wall } from '../../state/liquid';
import { freePart } from '../../state/locks';
import { world } from '../../state/world';
import { air, clampedTo, forCells, knob, offsetOf } from './cells';
import { beginCouplings, endCouplings } from './immersion';
import { castSegment, hasObstacles, hit, locateWall, Obstacle, Piece, piecesNear, placeObstacles } from './obstacles';
import { coupleWall, mergeAll, nextCoupling } from './pressure';
import { diffusionOf } from './viscosity';

/** The rate at which a marker's velocity comes to the grid's, over √(g / cellSize). It damps only what the grid cannot see. */
const SMOOTHING: f32 = 0.3;

/** In cells: what markers keep from solids, and from the bounds. */
const CLEARANCE: f32 = 0.1;
const BOUNDS_CLEARANCE: f32 = 0.01;

const MOST_HITS = 3;

/** Coulomb's coefficient for spray, which would otherwise slide for ever. */
const SPRAY_FRICTION: f32 = 0.1;

/** The share of a marker's velocity that the grid's replaces. */
function smoothingOf(cell: Cell, liquid: Liquid, h: f64): f32 {
  const rate = cell.isBorne ? knob(0, SMOOTHING) * sqrt(liquid.pull / liquid.spacing) * <f32>h : 0;
  return min<f32>(rate + 10 * diffusionOf(liquid, h), 1);
}

/** Turns `change` into what a marker's velocity gains, and `shift` into its move. Returns the longest move, in cells. */
function findGains(start: i32, end: i32, liquid: Liquid, h: f64, _flags: i32): f64 {
  const scale = <f32>(h / liquid.cellSize);
  const sorted = liquid.sorted;
  let longest: f32 = 0;
  for (let i = start; i < end; i++) {
    const cell = liquid.cells[i];
    if (cell.count === 0 && !cell.isWet) continue;
    const smoothing = smoothingOf(cell, liquid, h);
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
    cell.reach = length(reach);
    longest = max(longest, cell.reach);
  }
  return longest;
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
    scaled(difference, low === cell || high === cell ? knob(11, 1) : knob(12, 0.5)),
    i32x4.eq(i32x4(0, 1, 2, 3), i32x4.splat(axis)),
  );
}

/** The velocity of spray after it has struck a surface that moves like this. */
function strike(velocity: Vec3, normal: Vec3, surface: Vec3): Vec3 {
  const relative = minus(velocity, surface);
  const approach = -dot(relative, normal);
  if (approach <= 0) return velocity;
  const slip = plusScaled(relative, normal, approach);
  return plusScaled(surface, slip, 1 - clamped((SPRAY_FRICTION * approach) / length(slip)));
}

function moveMarkers(start: i32, end: i32, liquid: Liquid, h: f64, _flags: i32): f64 {
  const half = splat(0.5);
  const size = liquid.spacing;
  const sorted = liquid.sorted;
  const plane = confined(xyz(splat(1)));
  const far = splat(f32.MAX_VALUE);
  const least = minus(splat(BOUNDS_CLEARANCE - 0.5), freePart(~liquid.openSides, far));
  const most = plus(minus(liquid.limit, splat(BOUNDS_CLEARANCE)), freePart(~(liquid.openSides >> 4), far));
  for (let i = start; i < end; i++) {
    const cell = liquid.cells[i];
    cell.struck = 0;
    if (cell.count === 0) continue;
    const gain = cell.change.mean;
    const gainX = slopeOf(cell, 0, offsetOf(air.change));
    const gainY = slopeOf(cell, 1, offsetOf(air.change));
    const gainZ = slopeOf(cell, 2, offsetOf(air.change));
    const move = cell.shift.mean;
    const moveX = slopeOf(cell, 0, offsetOf(air.shift));
    const moveY = slopeOf(cell, 1, offsetOf(air.shift));
    const moveZ = slopeOf(cell, 2, offsetOf(air.shift));
    const kept = splat(1 - smoothingOf(cell, liquid, h));
    const flight = splat(cell.isBorne ? 0 : <f32>(h / liquid.cellSize));
    const pieces = hasObstacles() ? piecesNear(scaled(cell.center, size), (1.2 + cell.reach) * size) : null;
    for (let j = cell.first; j < cell.first + cell.count; j++) {
      const marker = liquid.markers[j];
      const from = sorted[j].position;
      const offset = clampedTo(minus(from, cell.center), negated(half), half);
      const velocity = times(
        plusTimes(plus(gain, transform(gainX, gainY, gainZ, offset)), sorted[j].velocity, kept),
        plane,
      );

      const step = plus(move, transform(moveX, moveY, moveZ, offset));
      const to = plusTimes(from, plusTimes(step, velocity, flight), plane);
      marker.position = clampedTo(to, least, most);
      marker.velocity = velocity;
      if (!cell.isWet && v128.any_true(f32x4.ne(marker.position, to)))
        marker.velocity = strike(velocity, unit(minus(marker.position, to)), zero());
      if (pieces !== null && pieces.count > 0) {
        collide(liquid, cell, marker, pieces, scaled(from, size), <f32>h);
        marker.position = clampedTo(marker.position, least, most);
      }
      marker.velocity = withW(marker.velocity, wOf(cell.mean));
    }
  }
  return 0;
}

/** Moves the end of a marker's path until that crosses nothing. In a wet cell the pressure has seen to its velocity. */
function collide(liquid: Liquid, cell: Cell, marker: Marker, pieces: Pool<Piece>, start: Vec3, h: f32): void {
  const size = liquid.spacing;
  let end = scaled(marker.position, size);
  let refuge = splat(f32.MAX_VALUE);
  for (let hits = 0; castSegment(pieces, start, end, CLEARANCE * size); hits++) {
    // A marker that is wedged stays with the slowest of what wedges it, so that it is not forced through a wall.
    if (lengthSquared(minus(hit.start, start)) < lengthSquared(minus(refuge, start))) refuge = hit.start;
    end = hits === MOST_HITS ? refuge : plusScaled(end, hit.normal, hit.depth + 0.1 * CLEARANCE * size);
    marker.position = confined(scaled(end, 1 / size));
    if (hits === MOST_HITS) {
      if (!cell.isWet) marker.velocity = confined(scaled(minus(end, start), 1 / h));
      return;
    }
    if (cell.isWet) continue;
    const before = marker.velocity;
    marker.velocity = confined(strike(before, hit.normal, scaled(minus(hit.start, start), 1 / h)));
    if (
      hit.obstacle.travel === 0 &&
      hit.obstacle.thing.kind === ColliderKind.Body &&
      changetype<Body>(hit.obstacle.thing).pinned
    )
      continue;
    // The sums at the faces have been used.
    cell.sums.low = plus(cell.struck > 0 ? cell.sums.low : zero(), minus(before, marker.velocity));
    cell.sums.high = end;
    cell.row = changetype<usize>(hit.obstacle);
    cell.struck++;
  }
}

/** `from` and `to` are the substep's shares of the step. */
export function advect(liquid: Liquid, h: f64, from: f64, to: f64): void {
  placeObstacles(liquid, from, to, <f32>forCells(findGains, liquid, h) + 2);
  forCells(moveMarkers, liquid, h);
  const wall = scratch<Wall>();
  beginCouplings(to * world.timeStep);
  for (let i = 0; i < liquid.cells.count && hasObstacles(); i++) {
    const cell = liquid.cells[i];
    if (cell.struck === 0) continue;
    locateWall(wall, changetype<Obstacle>(cell.row), cell.sums.high);
    const first = nextCoupling(liquid, wall);
    const speed = coupleWall(liquid, wall, unit(cell.sums.low));
    mergeAll(first, <f32>liquid.markerMass * <f32>cell.struck, speed + length(cell.sums.low) / <f32>cell.struck);
  }
  endCouplings();
}
