// The projection. Its unknown is pressure·h / (density·cellSize), in m/s, so a difference is a change of velocity. Bodies are inside
// the system, as in Batty, Bertails and Bridson 2007. A second lane solves for a displacement that evens out the density, after
// Kugelstadt, Longva, Thuerey and Bender 2019. It moves the markers and leaves their velocities alone, so it adds no motion.

import { Span } from '../../core/collections';
import { clamped } from '../../core/math/nearest';
import {
  dot,
  greater,
  greatestLane,
  length,
  minus,
  over,
  plus,
  plusScaled,
  scaled,
  splat,
  sumOfLanes,
  Vec3,
  withW,
  wOf,
  xOf,
  xyz,
  yOf,
  zero,
} from '../../core/math/simd';
import { confined, space } from '../../core/plane';
import { Body } from '../../state/body';
import { Collider, ColliderKind } from '../../state/collider';
import { Deformable } from '../../state/deformables/deformable';
import { Cell, Liquid, Wall } from '../../state/liquid';
import { world } from '../../state/world';
import { air, allSides, forCells, knob, offsetOf, outwardAt, signOf } from './cells';
import { addCoupling, couplings, immerse, isFixed, merge, pushAlong, respond } from './immersion';
import { addRows, Row, rowOf, solve } from './multigrid';
import { MOST_CONDUCTANCE } from './survey';
import { surplusOf } from './walls';

/** The share of the density's error that a substep takes out, and the most error that counts. */
const EVENING: f32 = 0.5;
const MOST_ERROR: f32 = 0.5;

/** Over the square of its size in cells. It gives a sealed liquid that is being squeezed a pressure to settle on. */
const COMPLIANCE: f32 = 0.01;

/** Sets each face's velocity from the markers on both sides, with the forces' kick. */
export function findFlows(start: i32, end: i32, liquid: Liquid, h: f64, _flags: i32): f64 {
  const fall = scaled(world.gravity.narrow(), <f32>h);
  for (let i = start; i < end; i++) {
    const cell = liquid.cells[i];
    cell.flow.low = plus(flowAt(cell, 0), fall);
    cell.flow.high = plus(flowAt(cell, 4), fall);
    cell.kick = plus(cell.kick, fall);
    cell.change.low = cell.change.high = cell.shift.low = cell.shift.high = zero();
  }
  return 0;
}

/** Of the three sides from `first` on. A face with no marker near has the mean of its cells. @inline */
function flowAt(cell: Cell, first: i32): Vec3 {
  const own = <usize>first * 4;
  const isWall = i32x4.eq(v128.load(changetype<usize>(cell) + own), i32x4.splat(changetype<i32>(cell)));
  const sum = v128.andnot(behind(cell, first, offsetOf(air.sums) + 16 - own), isWall);
  const weight = v128.andnot(behind(cell, first, offsetOf(air.weights) + 16 - own), isWall);
  const means = plus(cell.mean, behind(cell, first, offsetof<Cell>('mean')));
  return xyz(
    over(
      plusScaled(plus(sum, v128.load(changetype<usize>(cell.sums) + own)), means, 0.005),
      plus(plus(weight, v128.load(changetype<usize>(cell.weights) + own)), splat(0.01)),
    ),
  );
}

/** For each axis, that component of a vector in the neighbour on one of three sides. @inline */
function behind(cell: Cell, first: i32, field: usize): Vec3 {
  return f32x4(
    load<f32>(changetype<usize>(cell.next[first]) + field),
    load<f32>(changetype<usize>(cell.next[first + 1]) + field, 4),
    load<f32>(changetype<usize>(cell.next[first + 2]) + field, 8),
    0,
  );
}

/** Adds a row for a body or a ball, or one for each corner of a triangle. Returns the wall's speed along the direction. */
export function coupleWall(liquid: Liquid, wall: Wall, direction: Vec3): f32 {
  if (isFixed(wall.thing, liquid)) return 0;
  const thing = changetype<Collider>(wall.thing);
  const isTriangle = thing.kind === ColliderKind.Deformable;
  let speed: f32 = 0;
  for (let i = 0, end = isTriangle ? 3 : 1; i < end; i++) {
    const share = isTriangle ? changetype<Span<f32>>(wall)[i] : <f32>1;
    if (share === 0) continue;
    const vertex = isTriangle ? changetype<Span<i32>>(changetype<Deformable>(thing).triangles[wall.triangle])[i] : 0;
    const coupling = addCoupling(immerse(thing, vertex, liquid), isTriangle ? zero() : wall.place, direction);
    coupling.area = share;
    speed += share * coupling.rate;
  }
  return speed;
}

/** The index of the first row that `coupleWall` will add. Readying a body adds the rows of its supports. */
export function nextCoupling(liquid: Liquid, wall: Wall): i32 {
  const thing = wall.thing;
  if (thing !== null && thing.kind === ColliderKind.Body && !isFixed(thing, liquid)) immerse(thing, 0, liquid);
  return couplings.count;
}

/** Ties the rows from `first` on to a mass of liquid with this speed. */
export function mergeAll(first: i32, mass: f32, speed: f32): void {
  for (let i = first; i < couplings.count; i++) merge(couplings[i], mass * couplings[i].area, speed);
}

/** Has a cell's pressure act on the rows from `first` on. The half cell of liquid before them moves with them. */
function press(liquid: Liquid, first: i32, cell: Cell, side: i32, speed: f32): void {
  const mass = <f32>liquid.cellMass / 2;
  mergeAll(first, mass, speed);
  for (let i = first; i < couplings.count; i++) {
    couplings[i].cell = cell;
    couplings[i].side = side;
    couplings[i].record.carriedMass += 2 * mass * couplings[i].area;
  }
}

/** Sets the boundary condition at each wall. */
function meetWalls(liquid: Liquid, h: f32): void {
  const walls = liquid.walls;
  for (let i = 0; i < walls.count; i++) {
    const wall = walls[i];
    const cell = wall.cell;
    const side = wall.side;
    if (!cell.isBorne) continue;
    const outward = outwardAt(side);
    const fall = dot(cell.kick, outward);
    const isFloor = fall > length(cell.kick) / 2;
    const flow = cell.flow.sides[side];
    if (cell.isWet) {
      const first = nextCoupling(liquid, wall);
      const approach = signOf(side) * flow - coupleWall(liquid, wall, outward);
      // A wall cannot pull. Liquid that had no pressure there and is not reaching it has a free surface instead.
      const depth = min<f32>(cell.density, 1) * (0.5 + wall.distance) - 0.5;
      const gap: f32 = cell.meetsAir ? 0 : wall.distance - depth;
      const pressure = wOf(cell.mean) + (fall / h) * wall.distance * liquid.spacing;
      if (!liquid.isFresh && pressure <= 0 && approach * h < gap * liquid.spacing) {
        couplings.count = first;
        cell.conductance.sides[side] = 1 / max(depth, 1 / MOST_CONDUCTANCE);
        continue;
      }
      cell.change.sides[side] = -flow;
      press(liquid, first, cell, side, signOf(side) * flow);
      if (isFloor) liftBodies(liquid, i);
    } else if (fall < -length(cell.kick) / 2) continue;
    // The faces are a staircase. The weight of what lies between that and the true wall makes up Archimedes' force.
    const first = nextCoupling(liquid, wall);
    coupleWall(liquid, wall, cell.kick);
    const mass = <f32>liquid.cellMass * surplusOf(wall) * min<f32>(cell.density, 1);
    for (let j = first; j < couplings.count; j++) pushAlong(couplings[j], mass * couplings[j].area);
  }
}

/**
 * Liquid seeps under a body that stands on a floor, where there is no room for a cell. The pressures round its foot act on the
 * area that they enclose, which is the sum of r·n over that outline, divided by its dimensions.
 */
function liftBodies(liquid: Liquid, index: i32): void {
  const walls = liquid.walls;
  const floor = walls[index];
  const cell = floor.cell;
  for (let i = max(index - 5, 0); i < min(index + 6, walls.count) && cell.isCut; i++) {
    const wall = walls[i];
    const thing = wall.thing;
    if (
      wall.cell !== cell ||
      !thing ||
      thing === floor.thing ||
      thing.kind !== ColliderKind.Body ||
      ((wall.side ^ floor.side) & 3) === 0
    )
      continue;
    const area = -dot(wall.place, outwardAt(wall.side)) / (liquid.spacing * (space.isPlanar ? 1 : 2));
    if (!(area > 0 && changetype<Body>(thing).isDynamic) || isFixed(thing, liquid)) continue;
    const record = immerse(thing, 0, liquid);
    const first = couplings.count;
    const up = outwardAt(floor.side ^ 4);
    addCoupling(record, scaled(wall.place, space.isPlanar ? 0.5 : 0.667), up).area = area;
    press(liquid, first, cell, -1, couplings[first].rate - dot(cell.kick, up));
  }
}

function fillRows(start: i32, end: i32, liquid: Liquid, h: f64, _flags: i32): f64 {
  const size = greatestLane(minus(liquid.most, liquid.least)) + 1;
  const compliance = COMPLIANCE / (size * size);
  for (let i = start; i < end; i++) {
    const cell = liquid.cells[i];
    if (!cell.isWet) continue;
    const row = rowOf(cell);
    let anchor: f32 = 0;
    for (let sides = allSides(); sides; sides &= sides - 1) {
      const side = ctz(sides);
      const beside = cell.next[side];
      if (beside.isWet && beside !== cell) {
        row.next[side] = rowOf(beside);
        row.links.sides[side] = 1;
      } else anchor += cell.conductance.sides[side];
    }
    // A cell at the surface is not meant to be full.
    const error = max(min<f32>(cell.density - 1, MOST_ERROR), anchor > 0 ? 0 : -knob(4, MOST_ERROR));
    const inflow = minus(plus(cell.flow.low, cell.change.low), plus(cell.flow.high, cell.change.high));
    row.anchor = anchor + compliance;
    row.residual = f32x4(sumOfLanes(confined(inflow)), (knob(1, EVENING) * error) / cell.inverseVolume, 0, 0);
    row.solution = f32x4(wOf(cell.mean) * <f32>(h / liquid.cellSize), 0, 0, 0);
  }
  return 0;
}

@unmanaged
class Projection {
  cellMass: f32;
}

const projection = scratch<Projection>();

/** The flow out of each cell that the things' answer to the pressures makes room for. The sums pass through the records' spare room. */
function coupleThings(): void {
  for (let pass = 0; pass < 3; pass++) {
    for (let i = 0; i < couplings.count; i++) {
      const coupling = couplings[i];
      const cell = coupling.cell;
      if (!cell) continue;
      const record = coupling.record;
      const row = rowOf(cell);
      if (pass === 0) {
        record.trial = record.trialSpin = zero();
        record.isAnswered = false;
      } else if (pass === 1) {
        const impulse = projection.cellMass * coupling.area * xOf(row.direction);
        record.trial = plusScaled(record.trial, coupling.direction, impulse);
        record.trialSpin = plusScaled(record.trialSpin, coupling.moment, impulse);
      } else {
        if (!record.isAnswered) {
          const force = record.trial;
          record.trial = respond(record, 0, force, record.trialSpin);
          record.trialSpin = respond(record, 6, force, record.trialSpin);
          record.isAnswered = true;
        }
        addToPressure(
          row,
          offsetof<Row>('value'),
          coupling.area * (dot(coupling.direction, record.trial) + dot(coupling.moment, record.trialSpin)),
        );
      }
    }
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
      cell.shift.sides[side] = yOf(drop);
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
    for (let pass = 0; pass < 2; pass++) {
      for (let sides = allSides(); sides; sides &= sides - 1) {
        const side = ctz(sides);
        const beside = cell.next[side];
        if (!beside.isWet) continue;
        if (pass === 0) {
          change = plus(change, beside.change.mean);
          shift = plus(shift, beside.shift.mean);
          count++;
        } else {
          cell.change.sides[side] = beside.change.sides[side ^ 4];
          cell.shift.sides[side] = beside.shift.sides[side ^ 4];
        }
      }
      if (pass === 1) break;
      cell.change.addToBoth(scaled(change, clamped(4 * cell.level + knob(3, 3)) / count));
      cell.shift.addToBoth(scaled(shift, 1 / count));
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
  for (let pass = 0; pass < 3; pass++) {
    for (let i = 0; i < couplings.count; i++) {
      const coupling = couplings[i];
      const cell = coupling.cell;
      if (!cell) continue;
      if (pass === 0) addToPressure(rowOf(cell), offsetof<Row>('residual'), -coupling.area * coupling.rate);
      else if (pass === 1) pushAlong(coupling, cellMass * coupling.area * xOf(rowOf(cell).solution));
      else if (coupling.side >= 0)
        cell.change.sides[coupling.side] += signOf(coupling.side) * coupling.area * coupling.rate;
    }
    if (pass === 0) solve(liquid, f32x4(tolerance, knob(7, 0.02), 1, 1), coupleThings);
  }
  const shift = forCells(applyPressures, liquid, h);
  forCells(extrapolate, liquid);
  return shift;
}
