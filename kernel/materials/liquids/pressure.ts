// The projection. Its unknown is pressure·h / (density·cellSize), in m/s, so a difference is a change of velocity. Bodies are inside
// the system, as in Batty, Bertails and Bridson 2007. A second lane solves for a displacement that evens out the density, after
// Kugelstadt, Longva, Thuerey and Bender 2019. It moves the markers and leaves their velocities alone, so it adds no motion.

import { clamped } from '../../core/math/nearest';
import {
  dot,
  greater,
  minus,
  plus,
  plusScaled,
  scaled,
  splat,
  sumOfLanes,
  withW,
  wOf,
  xOf,
  yOf,
  zero,
} from '../../core/math/simd';
import { confined } from '../../core/plane';
import { Liquid } from '../../state/liquid';
import { meetWalls } from './boundary';
import { allSides, clampedTo, forCells, signOf } from './cells';
import { couplings, pushAlong, respond } from './immersion';
import { addRows, Row, rowOf, solve } from './multigrid';

/** The share of the density's error that a substep takes out, and the most error that counts. */
const EVENING: f32 = 0.5;
const MOST_ERROR: f32 = 0.5;

/** In cells: the most shift in a substep, and the error that may be left in it. */
const MOST_SHIFT: f32 = 0.5;
const SHIFT_TOLERANCE: f32 = 0.04;

/** The conductance of a wall. It gives a sealed liquid that is being squeezed a pressure to settle on, and f32 can just hold it. */
const COMPLIANCE: f32 = 3e-5;

function fillRows(start: i32, end: i32, liquid: Liquid, h: f64, _flags: i32): f64 {
  for (let i = start; i < end; i++) {
    const cell = liquid.cells[i];
    if (!cell.isWet) continue;
    const row = rowOf(cell);
    let anchor: f32 = 0;
    let walls: f32 = 0;
    for (let sides = allSides(); sides; sides &= sides - 1) {
      const side = ctz(sides);
      const beside = cell.next[side];
      if (beside.isWet && beside !== cell) {
        row.next[side] = rowOf(beside);
        row.links.sides[side] = 1;
      } else if (cell.conductance.sides[side] > 0) anchor += cell.conductance.sides[side];
      else walls++;
    }
    // A cell at the surface is not meant to be full.
    const error = max(min<f32>(cell.density - 1, MOST_ERROR), anchor > 0 ? 0 : -MOST_ERROR);
    const inflow = minus(plus(cell.flow.low, cell.change.low), plus(cell.flow.high, cell.change.high));
    row.anchor = anchor + COMPLIANCE * walls;
    row.residual = f32x4(sumOfLanes(confined(inflow)), (EVENING * error) / cell.inverseVolume, 0, 0);
    row.solution = f32x4(wOf(cell.mean) * <f32>(h / liquid.cellSize), 0, 0, 0);
  }
  return 0;
}

@unmanaged
class Projection {
  cellMass: f32;
}

const projection = scratch<Projection>();

/** Adds to each row the flow out of its cell that the things make room for, when the trial pressures push them. */
function coupleThings(): void {
  for (let i = 0; i < couplings.count; i++) {
    const record = couplings[i].record;
    record.trial = record.trialSpin = zero();
    record.isAnswered = false;
  }
  for (let i = 0; i < couplings.count; i++) {
    const coupling = couplings[i];
    const cell = coupling.cell;
    if (!cell) continue;
    const record = coupling.record;
    const impulse = projection.cellMass * coupling.area * xOf(rowOf(cell).direction);
    record.trial = plusScaled(record.trial, coupling.direction, impulse);
    record.trialSpin = plusScaled(record.trialSpin, coupling.moment, impulse);
  }
  for (let i = 0; i < couplings.count; i++) {
    const coupling = couplings[i];
    const cell = coupling.cell;
    if (!cell) continue;
    const record = coupling.record;
    if (!record.isAnswered) {
      const force = record.trial;
      record.trial = respond(record, 0, force, record.trialSpin);
      record.trialSpin = respond(record, 6, force, record.trialSpin);
      record.isAnswered = true;
    }
    const speed = dot(coupling.direction, record.trial) + dot(coupling.moment, record.trialSpin);
    addToPressure(rowOf(cell), offsetof<Row>('value'), coupling.area * speed);
  }
}

function addToPressure(row: Row, field: usize, amount: f32): void {
  store<f32>(changetype<usize>(row) + field, load<f32>(changetype<usize>(row) + field) + amount);
}

/** Returns the largest shift. */
function applyPressures(start: i32, end: i32, liquid: Liquid, h: f64, _flags: i32): f64 {
  let largest = zero();
  for (let i = start; i < end; i++) {
    const cell = liquid.cells[i];
    const own = rowOf(cell).solution;
    cell.mean = withW(cell.mean, xOf(own) * <f32>(liquid.cellSize / h));
    if (!cell.isWet) continue;
    for (let sides = allSides(); sides; sides &= sides - 1) {
      const side = ctz(sides);
      const drop = scaled(minus(own, rowOf(cell).next[side].solution), signOf(side) * cell.conductance.sides[side]);
      cell.change.sides[side] += xOf(drop);
      cell.shift.sides[side] = yOf(clampedTo(drop, splat(-MOST_SHIFT), splat(MOST_SHIFT)));
      largest = greater(largest, f32x4.abs(drop));
    }
  }
  return yOf(largest);
}

/** Markers in a dry cell beside the surface are borne as their wet neighbours are, as far as the surface reaches up to them. */
function extrapolate(start: i32, end: i32, liquid: Liquid, _h: f64, _flags: i32): f64 {
  for (let i = start; i < end; i++) {
    const cell = liquid.cells[i];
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
  const cellMass = <f32>liquid.cellMass;
  projection.cellMass = cellMass;
  meetWalls(liquid, <f32>h);
  addRows(liquid, false);
  forCells(fillRows, liquid, h);
  for (let i = 0; i < couplings.count; i++) {
    const coupling = couplings[i];
    const cell = coupling.cell;
    if (cell) addToPressure(rowOf(cell), offsetof<Row>('residual'), -coupling.area * coupling.rate);
  }
  solve(liquid, f32x4(tolerance, SHIFT_TOLERANCE, 1, 1), coupleThings);
  for (let i = 0; i < couplings.count; i++) {
    const coupling = couplings[i];
    const cell = coupling.cell;
    if (cell) pushAlong(coupling, cellMass * coupling.area * xOf(rowOf(cell).solution));
  }
  // Only now are the walls' velocities known.
  for (let i = 0; i < couplings.count; i++) {
    const coupling = couplings[i];
    const cell = coupling.cell;
    if (cell !== null && coupling.side >= 0)
      cell.change.sides[coupling.side] += signOf(coupling.side) * coupling.area * coupling.rate;
  }
  const shift = forCells(applyPressures, liquid, h);
  forCells(extrapolate, liquid);
  return shift;
}
