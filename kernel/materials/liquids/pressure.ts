// The projection. Its unknown is pressure·h / (density·cellSize), in m/s, so a difference is a change of velocity. A second lane
// solves for a displacement that evens out the density, after Kugelstadt, Longva, Thuerey and Bender 2019.
// It moves the markers and leaves their velocities alone, so it adds no motion.

import { hoisted, recordsOf } from '../../core/hoisting';
import { clamped } from '../../core/math/nearest';
import {
  allX,
  allY,
  firsts,
  greater,
  greatestLane,
  minus,
  minusTimes,
  negated,
  plus,
  plusTimes,
  scaled,
  seconds,
  splat,
  sumOfLanes,
  times,
  Vec3,
  withW,
  wOf,
  xOf,
  xyz,
  zero,
} from '../../core/math/simd';
import { confined } from '../../core/plane';
import { Cell, Liquid } from '../../state/liquid';
import { followWalls, meetWalls } from './boundary';
import { allSides, besideEach, clampedTo, forCells, sidesWhere, wallsAmong } from './cells';
import { solveWithThings } from './coupled-solve';
import { addRows, noRow, Row, rowOf } from './multigrid';

/** The share of the density's error that a substep takes out, and the most error that counts. */
const EVENING: f32 = 0.5;
const MOST_ERROR: f32 = 0.5;

/** In cells: the most shift in a substep, and the error that may be left in it. */
const MOST_SHIFT: f32 = 0.5;
const SHIFT_TOLERANCE: f32 = 0.04;

/** The conductance of a wall. It gives a sealed liquid that is being squeezed a pressure to settle on, and f32 can just hold it. */
const COMPLIANCE: f32 = 3e-5;

/** Links a row to those behind the three sides from `first` on. Returns the conductances towards the surface. @inline */
function linkSides(cell: Cell, row: Row, first: i32): Vec3 {
  const at = <usize>first * 4;
  const none = i32x4.splat(changetype<i32>(noRow));
  const rows = besideEach(cell, first, offsetof<Cell>('row'), 0);
  const isLinked = xyz(v128.andnot(i32x4.ne(rows, none), wallsAmong(cell, v128.load(changetype<usize>(cell) + at))));
  v128.store(changetype<usize>(row) + at, v128.bitselect(rows, none, isLinked));
  v128.store(changetype<usize>(row.links) + at, v128.and(splat(1), isLinked));
  return v128.andnot(v128.load(changetype<usize>(cell.conductance) + at), isLinked);
}

function fillRows(start: i32, end: i32, liquid: Liquid, h: f64, _flags: i32): f64 {
  const cells = recordsOf(liquid.cells);
  const sides = allSides();
  const scale = hoisted(<f32>(h / liquid.cellSize));
  for (let i = start; i < end; i++) {
    const cell = cells[i];
    if (!cell.isWet) continue;
    const row = rowOf(cell);
    const anchors = plus(linkSides(cell, row, 0), linkSides(cell, row, 4));
    const anchor = sumOfLanes(anchors);
    const walls = popcnt(
      sidesWhere(f32x4.eq(cell.conductance.low, zero()), f32x4.eq(cell.conductance.high, zero())) & sides,
    );
    // A cell at the surface is not meant to be full.
    const error = xOf(clampedTo(splat(cell.density - 1), splat(anchor > 0 ? 0 : -MOST_ERROR), splat(MOST_ERROR)));
    const inflow = minus(plus(cell.flow.low, cell.change.low), plus(cell.flow.high, cell.change.high));
    row.anchor = anchor + COMPLIANCE * <f32>walls;
    row.residual = f32x4(sumOfLanes(confined(inflow)), (EVENING * error) / cell.inverseVolume, 0, 0);
    row.solution = f32x4(wOf(cell.mean) * scale, 0, 0, 0);
  }
  return 0;
}

/** Returns the largest shift. */
function applyPressures(start: i32, end: i32, liquid: Liquid, h: f64, _flags: i32): f64 {
  const cells = recordsOf(liquid.cells);
  const scale = hoisted(<f32>(liquid.cellSize / h));
  const most = splat(MOST_SHIFT);
  let largest = zero();
  for (let i = start; i < end; i++) {
    const cell = cells[i];
    const row = rowOf(cell);
    cell.mean = withW(cell.mean, xOf(row.solution) * scale);
    if (!cell.isWet) continue;
    cell.change.low = plusTimes(cell.change.low, risesTo(row, 0, 0), cell.conductance.low);
    cell.change.high = minusTimes(cell.change.high, risesTo(row, 4, 0), cell.conductance.high);
    const low = times(risesTo(row, 0, 1), cell.conductance.low);
    const high = negated(times(risesTo(row, 4, 1), cell.conductance.high));
    cell.shift.low = clampedTo(low, negated(most), most);
    cell.shift.high = clampedTo(high, negated(most), most);
    largest = greater(largest, greater(f32x4.abs(low), f32x4.abs(high)));
  }
  return greatestLane(largest);
}

/** In lane 0 or 1 of the solution, from a row to those behind the three sides from `first` on. @inline */
function risesTo(row: Row, first: i32, lane: i32): Vec3 {
  const x = row.next[first].solution;
  const y = row.next[first + 1].solution;
  const z = row.next[first + 2].solution;
  return lane === 0 ? minus(firsts(x, y, z, z), allX(row.solution)) : minus(seconds(x, y, z, z), allY(row.solution));
}

/** Markers in a dry cell beside the surface are borne as their wet neighbours are, as far as the surface reaches up to them. */
function extrapolate(start: i32, end: i32, liquid: Liquid, _h: f64, _flags: i32): f64 {
  const cells = recordsOf(liquid.cells);
  for (let i = start; i < end; i++) {
    const cell = cells[i];
    if (cell.isWet || !cell.isBorne || cell.count === 0) continue;
    let change = zero();
    let shift = zero();
    let count: f32 = 0;
    for (let sides = allSides(); sides; sides &= sides - 1) {
      const beside = cell.next[ctz(sides)];
      if (!beside.isWet) continue;
      change = plus(change, beside.change.mean);
      shift = plus(shift, beside.shift.mean);
      count++;
    }
    cell.change.addToBoth(scaled(change, clamped(4 * cell.level + 3) / count));
    cell.shift.addToBoth(scaled(shift, 1 / count));
    // A face that it shares with a wet cell has been solved for.
    for (let sides = allSides(); sides; sides &= sides - 1) {
      const side = ctz(sides);
      const beside = cell.next[side];
      if (!beside.isWet) continue;
      cell.change.sides[side] = beside.change.sides[side ^ 4];
      cell.shift.sides[side] = beside.shift.sides[side ^ 4];
    }
  }
  return 0;
}

/** Takes the divergence out of the flows, to within `tolerance` m/s. Returns the largest shift, in cells. */
export function project(liquid: Liquid, h: f64, tolerance: f32): f64 {
  meetWalls(liquid, <f32>h);
  addRows(liquid, false);
  forCells(fillRows, liquid, h);
  solveWithThings(liquid, 0, f32x4(tolerance, SHIFT_TOLERANCE, 1, 1), false);
  followWalls(1);
  const shift = forCells(applyPressures, liquid, h);
  forCells(extrapolate, liquid);
  return shift;
}
