// From markers to the grid. This only reads the markers, so a query may do it between steps.

import { Records, Span } from '../../core/collections';
import { hoisted, recordsOf } from '../../core/hoisting';
import {
  allY,
  allZ,
  firsts,
  greater,
  minus,
  negated,
  over,
  plus,
  plusScaled,
  plusTimes,
  positive,
  scaled,
  splat,
  times,
  unit,
  Vec3,
  Wide,
  wOf,
  xOf,
  xyz,
  yOf,
  zero,
  zOf,
} from '../../core/math/simd';
import { space } from '../../core/plane';
import { Cell, Liquid } from '../../state/liquid';
import { world } from '../../state/world';
import {
  air,
  allSides,
  besideEach,
  clampedTo,
  forCells,
  listCells,
  sidesWhere,
  sortMarkers,
  wallsAmong,
} from './cells';
import { placeObstacles } from './obstacles';
import { findWalls } from './walls';

/** A cell under this many cells of head is wet, however few markers it has. */
const SUNKEN: f32 = 1.5;

/** Lists the cells and their walls, and gives them their velocities and levels, at a share of the step. */
export function survey(liquid: Liquid, share: f64): void {
  const digest = placeObstacles(liquid, share, share, 2);
  // Reading the mesh has then done the next step's work.
  if (liquid.isSurveyed && liquid.surveyedAmong === digest) return;
  liquid.isSurveyed = false;
  liquid.surveyedAmong = digest;
  liquid.surveyCount++;
  listCells(liquid);
  findWalls(liquid);
  sortMarkers(liquid);
  forCells(sumMarkers, liquid);
  spreadDensity(recordsOf(liquid.cells), liquid.cells.count);
  forCells(findWetCells, liquid);
  forCells(findConductances, liquid);
  liquid.isSurveyed = true;
}

/** A velocity goes only to its own cell's faces, by the weights of the lowest Raviart–Thomas element, so none crosses a wall. */
function sumMarkers(start: i32, end: i32, liquid: Liquid, _h: f64, _flags: i32): f64 {
  const cells = recordsOf(liquid.cells);
  const half = splat(0.5);
  const sorted = recordsOf(liquid.sorted);
  const isSpatial = !space.isPlanar;
  for (let i = start; i < end; i++) {
    const cell = cells[i];

    let sum = zero();
    let moment = zero();
    let offsets = zero();

    for (let k = 0; k < 3 && isSpatial; k++) cell.tents[k] = cell.tents[k + 6] = zero();
    const center = cell.center;
    const first = cell.first;
    const last = first + cell.count;
    let lowTents = zero();
    let tents = zero();
    let highTents = zero();
    for (let j = first; j < last; j++) {
      const offset = minus(sorted[j].position, center);
      const velocity = sorted[j].velocity;
      const inside = clampedTo(offset, negated(half), half);
      sum = plus(sum, velocity);
      moment = plusTimes(moment, velocity, inside);
      offsets = plus(offsets, inside);
      const above = positive(offset);
      const below = minus(above, offset);
      const middle = minus(splat(1), plus(above, below));
      const row = firsts(below, middle, above, above);
      const inLayer = times(row, allZ(middle));
      lowTents = plusTimes(lowTents, inLayer, allY(below));
      tents = plusTimes(tents, inLayer, allY(middle));
      highTents = plusTimes(highTents, inLayer, allY(above));
      if (!isSpatial) continue;
      addTents(cell.tents, 0, times(row, allZ(below)), below, middle, above);
      addTents(cell.tents, 6, times(row, allZ(above)), below, middle, above);
    }
    cell.tents[3] = lowTents;
    cell.tents[4] = tents;
    cell.tents[5] = highTents;
    const count = splat(<f32>(last - first));
    cell.mean = over(sum, greater(count, splat(1)));
    cell.sums.low = minus(times(sum, half), moment);
    cell.sums.high = plusTimes(moment, sum, half);
    cell.weights.low = minus(times(count, half), offsets);
    cell.weights.high = plusTimes(offsets, count, half);
  }
  return 0;
}

/** @inline */
function addTents(tents: Span<Wide>, first: i32, row: Wide, below: Vec3, middle: Vec3, above: Vec3): void {
  tents[first] = plusTimes(tents[first], row, allY(below));
  tents[first + 1] = plusTimes(tents[first + 1], row, allY(middle));
  tents[first + 2] = plusTimes(tents[first + 2], row, allY(above));
}

/** Mass goes to the centres around by tent weights, an axis at a time. What a wall stops stays before it. */
function spreadDensity(cells: Records<Cell>, count: i32): void {
  const reach = space.isPlanar ? 0 : 1;
  for (let i = 0; i < count; i++) {
    const cell = cells[i];
    if (cell.count === 0) continue;
    for (let z = -reach; z <= reach; z++) {
      const layer = z === 0 ? cell : cell.next[4 + 2 * z];
      addRow(layer.next[1], cell.tents[3 + 3 * z]);
      addRow(layer, cell.tents[4 + 3 * z]);
      addRow(layer.next[5], cell.tents[5 + 3 * z]);
    }
  }
  air.density = 0;
  const share: f32 = space.isPlanar ? 0.25 : 0.125;
  for (let i = 0; i < count; i++) cells[i].density *= cells[i].isSolid ? 0 : share * cells[i].inverseVolume;
}

/** @inline */
function addRow(cell: Cell, row: Wide): void {
  cell.next[0].density += xOf(row);
  cell.density += yOf(row);
  cell.next[4].density += zOf(row);
}

/**
 * Tent weights sum to 1, so the densities on the two sides of a flat surface add up to its height, wherever the markers lie.
 * A gap among the markers that is taken for air would collapse with a jet. So a cell that is deep or surrounded is wet, and so is
 * one in a solid's corner, whose volume is only a guess, if a full one is level with it.
 */
function findWetCells(start: i32, end: i32, liquid: Liquid, _h: f64, _flags: i32): f64 {
  const cells = recordsOf(liquid.cells);
  const sunken = hoisted(SUNKEN * liquid.pull * liquid.spacing);
  const isLevel = f32x4.lt(f32x4.abs(unit(world.gravity.narrow())), splat(0.5));
  const levelSides = hoisted(sidesWhere(isLevel, isLevel) & allSides());
  for (let i = start; i < end; i++) {
    const cell = cells[i];
    const lows = besideEach(cell, 0, offsetof<Cell>('density'), 0);
    const highs = besideEach(cell, 4, offsetof<Cell>('density'), 0);
    // Behind a wall there is nothing to compare with.
    const isLowWall = wallsAmong(cell, cell.lowNeighbors);
    const isHighWall = wallsAmong(cell, cell.highNeighbors);
    const openLows = v128.andnot(lows, isLowWall);
    const openHighs = v128.andnot(highs, isHighWall);
    const most = greatestOf(greater(openLows, openHighs));
    const lacks = greater(
      positive(v128.andnot(minus(splat(1), lows), isLowWall)),
      v128.andnot(minus(splat(1), highs), isHighWall),
    );
    const least = <f32>1 - greatestOf(lacks);
    let density = cell.density;
    if (cell.count === 0) cell.mean = meanAround(cell);
    if (density <= 0.5 && most > 0.5) {
      const fulls = sidesWhere(f32x4.gt(openLows, splat(0.85)), f32x4.gt(openHighs, splat(0.85)));
      const isSunken = sunken > 0 && wOf(cell.mean) > sunken && density > 0.25;
      if (least > 0.5 || isSunken || (cell.isCut && density > 0.05 && (fulls & levelSides) !== 0)) density = most;
    }
    cell.isWet = density > 0.5;
    const distance = xOf(
      f32x4.pmax(splat(cell.isWet ? density + least - 0.5 : <f32>1.5 - density - most), splat(0.01)),
    );
    cell.level = cell.isWet ? distance : -distance;
  }
  return 0;
}

/** Of three numbers that are not negative. A float's `max` would branch. @inline */
function greatestOf(a: Vec3): f32 {
  return xOf(greater(greater(a, allY(a)), allZ(a)));
}

function meanAround(cell: Cell): v128 {
  let sum = zero();
  let count: f32 = 1e-9;
  for (let sides = allSides(); sides; sides &= sides - 1) {
    const beside = cell.next[ctz(sides)];
    if (beside.count === 0) continue;
    sum = plusScaled(sum, beside.mean, <f32>beside.count);
    count += <f32>beside.count;
  }
  return scaled(sum, 1 / count);
}

/** The ghost fluid method of Gibou, Fedkiw, Cheng and Kang 2002: the pressure is 0 where the level is. */
function findConductances(start: i32, end: i32, liquid: Liquid, _h: f64, _flags: i32): f64 {
  const cells = recordsOf(liquid.cells);
  for (let i = start; i < end; i++) {
    const cell = cells[i];
    const lows = besideEach(cell, 0, offsetof<Cell>('level'), 0);
    const highs = besideEach(cell, 4, offsetof<Cell>('level'), 0);
    // Behind a wall is the cell itself. Only a wet cell has a positive level.
    const wetSides = sidesWhere(f32x4.gt(lows, zero()), f32x4.gt(highs, zero()));
    cell.isBorne = cell.isWet || wetSides !== 0;
    cell.meetsAir = wetSides !== 0x77;
    cell.conductance.low = conductancesTo(cell, lows, cell.lowNeighbors);
    cell.conductance.high = conductancesTo(cell, highs, cell.highNeighbors);
  }
  return 0;
}

/** @inline */
function conductancesTo(cell: Cell, levels: Vec3, neighbors: v128): Vec3 {
  const beyond = over(positive(negated(levels)), splat(cell.level));
  return xyz(v128.andnot(f32x4.pmin(splat(MOST_CONDUCTANCE), plus(splat(1), beyond)), wallsAmong(cell, neighbors)));
}

/** The surface is no nearer to a wet centre than one over this many cells. */
export const MOST_CONDUCTANCE: f32 = 50;
