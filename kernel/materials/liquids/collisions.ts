// Keeps markers out of solids. The grid only resolves walls to half a cell, and knows nothing of spray.

import { List, Pool } from '../../core/collections';
import { hoisted, recordsOf } from '../../core/hoisting';
import { noise } from '../../core/math/hash';
import { clamped, midpoint } from '../../core/math/nearest';
import {
  dot,
  length,
  lengthSquared,
  minus,
  plus,
  plusScaled,
  scaled,
  splat,
  unit,
  Vec3,
  withW,
  xyz,
  zero,
} from '../../core/math/simd';
import { confined } from '../../core/plane';
import { Cell, Liquid, Marker, Wall } from '../../state/liquid';
import { coupleWall, mergeAll, nextCoupling } from './boundary';
import { clampedTo, highestPlace, lowestPlace } from './cells';
import { hasObstacles, locateWall, Obstacle } from './obstacles';
import { castSegment, hit, nearPieces, obstaclesNear, Piece, piecesNear, RUN_OF_CELLS } from './pieces';
import { isLight, isPinned } from './things';

/** Markers keep this many cells from solids. */
const CLEARANCE: f32 = 0.1;

const MOST_HITS = 3;

/** A density that only squeezing gives. */
const CROWDED: f32 = 2;

/** Coulomb's coefficient for spray, which would otherwise slide for ever. */
const SPRAY_FRICTION: f32 = 0.1;

/** For the markers of a range of cells, which have just moved. */
export function collideMarkers(start: i32, end: i32, liquid: Liquid, h: f32): void {
  const cells = recordsOf(liquid.cells);
  const size = liquid.spacing;
  const least = hoisted(lowestPlace(liquid));
  const most = hoisted(highestPlace(liquid));
  // A marker that is pushed off one solid may come to another.
  const margin = splat(4 * CLEARANCE);
  let near: List<usize> | null = null;
  for (let i = start; i < end; i++) {
    const cell = cells[i];
    const last = cell.first + cell.count;
    cell.struck = 0;
    cell.isStopped = false;
    if ((i - start) % RUN_OF_CELLS === 0 && hasObstacles()) {
      let low = cell.center;
      let high = low;
      for (let j = i; j < min(i + RUN_OF_CELLS, end); j++) {
        if (cells[j].count === 0) continue;
        low = f32x4.pmin(low, cells[j].swept.low);
        high = f32x4.pmax(high, cells[j].swept.high);
      }
      near = obstaclesNear(liquid, low, high, 1);
    }
    // The grid cannot part markers that have been squeezed into one place.
    for (let j = cell.first; j < last && cell.density > CROWDED; j++) {
      const jitter = f32x4(<f32>noise(j, 0), <f32>noise(j, 1), <f32>noise(j, 2), 0);
      liquid.markers[j].position = clampedTo(
        plusScaled(liquid.markers[j].position, confined(jitter), 2 * CLEARANCE),
        least,
        most,
      );
    }
    for (let j = cell.first; j < last && !cell.isWet; j++) {
      const marker = liquid.markers[j];
      const to = marker.position;
      marker.position = clampedTo(to, least, most);
      if (!v128.any_true(f32x4.ne(marker.position, to))) continue;
      marker.velocity = xyz(strike(marker.velocity, unit(minus(marker.position, to)), zero()));
      cell.isStopped = true;
    }
    if (!near || near.count === 0 || cell.count === 0) continue;
    const half = plusScaled(margin, minus(cell.swept.high, cell.swept.low), 0.5);
    const pieces = piecesNear(scaled(cell.swept.mean, size), scaled(half, size), nearPieces, near);
    for (let j = cell.first; j < last && pieces.count > 0; j++)
      collide(liquid, cell, liquid.markers[j], pieces, scaled(liquid.sorted[j].position, size), h);
  }
}

/** The velocity of spray after it has struck a surface that moves like this. */
function strike(velocity: Vec3, normal: Vec3, surface: Vec3): Vec3 {
  const relative = minus(velocity, surface);
  const approach = -dot(relative, normal);
  if (approach <= 0) return velocity;
  const slip = plusScaled(relative, normal, approach);
  return plusScaled(surface, slip, 1 - clamped((SPRAY_FRICTION * approach) / length(slip)));
}

/** Moves the end of a marker's path until that crosses nothing. In a wet cell the pressure has seen to its velocity. */
function collide(liquid: Liquid, cell: Cell, marker: Marker, near: Pool<Piece>, start: Vec3, h: f32): void {
  const size = liquid.spacing;
  let pieces = near;
  let end = scaled(marker.position, size);
  let refuge = splat(f32.MAX_VALUE);
  for (let hits = 0; hits <= MOST_HITS && castSegment(pieces, start, end, CLEARANCE * size); hits++) {
    // A marker that is wedged stays with the slowest of what wedges it, so that it is not forced through a wall.
    if (lengthSquared(minus(hit.start, start)) < lengthSquared(minus(refuge, start))) refuge = hit.start;
    const pushed = hits === MOST_HITS ? refuge : plusScaled(end, hit.normal, hit.depth + 0.1 * CLEARANCE * size);
    marker.position = clampedTo(confined(scaled(pushed, 1 / size)), lowestPlace(liquid), highestPlace(liquid));
    end = scaled(marker.position, size);
    const obstacle = hit.obstacle;
    const before = marker.velocity;
    const surface = scaled(minus(hit.start, start), 1 / h);
    // Nor does the pressure stop one that is wedged between two walls.
    if (!cell.isWet || (hits > 0 && isPinned(obstacle.thing)))
      marker.velocity = withW(confined(hits === MOST_HITS ? surface : strike(before, hit.normal, surface)), 0);
    // It would not yield to the marker here, so it must not fling it.
    if (isLight(obstacle.thing, liquid) && lengthSquared(marker.velocity) > lengthSquared(before))
      marker.velocity = scaled(unit(marker.velocity), length(before));
    // It may have been pushed out of the box that the pieces were found for.
    if (hit.depth > CLEARANCE * size || pieces !== near)
      pieces = piecesNear(
        midpoint(start, end),
        plusScaled(splat(2 * CLEARANCE * size), f32x4.abs(minus(end, start)), 0.5),
        scratch<Pool<Piece>>(),
        null,
      );
    if (cell.isWet) continue;
    if (isPinned(obstacle.thing)) {
      cell.isStopped = true;
      continue;
    }
    cell.impact.low = plus(cell.struck > 0 ? cell.impact.low : zero(), minus(before, marker.velocity));
    cell.impact.high = end;
    cell.row = changetype<usize>(obstacle);
    cell.struck++;
  }
}

/** Hands on what each cell's spray has lost to things that can move, as one inelastic impact. */
export function pushWithSpray(liquid: Liquid): void {
  const cells = recordsOf(liquid.cells);
  const wall = scratch<Wall>();
  for (let i = 0, count = liquid.cells.count; i < count; i++) {
    const cell = cells[i];
    if (cell.struck === 0) continue;
    locateWall(wall, changetype<Obstacle>(cell.row), cell.impact.high);
    const first = nextCoupling(liquid, wall);
    const direction = unit(xyz(cell.impact.low));
    const speed = dot(plus(cell.mean, cell.kick), direction);
    if (speed > coupleWall(liquid, wall, direction))
      mergeAll(first, <f32>liquid.markerMass * <f32>min<i32>(cell.struck, cell.count), speed);
  }
}
