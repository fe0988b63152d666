// The sparse grid. It is listed anew in each substep, so its cost follows the liquid and not the bounds.

import { copyRecord, List, Records, Span } from '../../core/collections';
import { hoisted, recordsOf } from '../../core/hoisting';
import { greater, greatestLane, minus, plus, splat, Vec3, xOf, xyz, yOf, zero } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { CELL_GRAIN, inParallel, PARTICLE_GRAIN, Task } from '../../core/parallel';
import { space } from '../../core/plane';
import { KeyTable } from '../../core/table';
import { boxHolds, HORIZON, highBound, lowBound } from '../../geometry/bounds';
import { FaceValues } from '../../state/face-values';
import { Cell, Liquid } from '../../state/liquid';
import { freePart } from '../../state/locks';

/** Stands for every cell that is not listed. */
export const air = persistent<Cell>();

/** For each marker, the index of its cell. */
export const homes = persistent<List<i32>>();

/** A bit for each side that a cell has. */
export function allSides(): i32 {
  return space.isPlanar ? 0x33 : 0x77;
}

/** A bit for each side, from a mask of the three low ones and a mask of the three high ones. */
export function sidesWhere(lows: v128, highs: v128): i32 {
  return i32x4.bitmask(lows) | (i32x4.bitmask(highs) << 4);
}

export function signOf(side: i32): f32 {
  return side < 4 ? -1 : 1;
}

export function outwardAt(side: i32): Vec3 {
  return v128.and(splat(signOf(side)), i32x4.eq(i32x4(0, 1, 2, 3), i32x4.splat(side & 3)));
}

export function clampedTo(place: Vec3, low: Vec3, high: Vec3): Vec3 {
  return f32x4.pmin(high, f32x4.pmax(low, place));
}

export function isBetween(place: Vec3, low: Vec3, high: Vec3): bool {
  return boxHolds(low, high, place, place);
}

/** Its index in the dense grid that would hold the markers. Neighbours in space are so near each other in the table. */
export function keyOf(strides: v128, center: Vec3): i32 {
  const terms = i32x4.mul(i32x4.trunc_sat_f32x4_s(center), strides);
  return i32x4.extract_lane(terms, 0) + i32x4.extract_lane(terms, 1) + i32x4.extract_lane(terms, 2);
}

/** The index of the cell with this centre, or −1. */
export function findCell(liquid: Liquid, center: Vec3): i32 {
  const margin = splat(1);
  return isBetween(center, minus(liquid.least, margin), plus(liquid.most, margin))
    ? liquid.table.find(keyOf(liquid.strides, center))
    : -1;
}

export function cellAt(liquid: Liquid, place: Vec3): Cell {
  const index = findCell(liquid, f32x4.nearest(place));
  return index < 0 ? air : liquid.cells[index];
}

/** Drains the markers that have left the bounds, and finds the box of the rest. Returns false if one has overflowed. */
export function boundMarkers(liquid: Liquid): bool {
  const markers = recordsOf(liquid.markers);
  const limit = hoisted(liquid.limit);
  let least = limit;
  let most = splat(-0.5);
  let fastest = zero();
  let kept = 0;
  for (let i = 0, count = liquid.markers.count; i < count; i++) {
    const position = markers[i].position;
    const velocity = markers[i].velocity;
    // As integers, NaN is greater than any number.
    fastest = greater(fastest, greater(f32x4.abs(position), f32x4.abs(velocity)));
    if (!isBetween(position, splat(-0.5), limit)) continue;
    least = f32x4.pmin(least, position);
    most = f32x4.pmax(most, position);
    if (kept++ < i) copyRecord(markers[kept - 1], markers[i]);
  }
  liquid.markers.count = kept;
  liquid.isSurveyed = false;
  liquid.least = clampedTo(f32x4.nearest(least), zero(), liquid.lastCell);
  liquid.most = clampedTo(f32x4.nearest(most), liquid.least, liquid.lastCell);
  const reach = splat(liquid.spacing);
  liquid.low = lowBound(liquid.toWorld(liquid.least, Vector.scratch()).narrow(), reach);
  liquid.high = highBound(liquid.toWorld(liquid.most, Vector.scratch()).narrow(), reach);
  // With room for the neighbours and theirs. Odd strides spread the keys of a sheet over the table.
  const size = minus(liquid.most, liquid.least);
  const row = (<i32>xOf(size) + 5) | 1;
  liquid.strides = i32x4(1, row, row * ((<i32>yOf(size) + 5) | 1), 0);
  return greatestLane(fastest) < 1e15;
}

function clearCell(cell: Cell): void {
  cell.lowNeighbors = cell.highNeighbors = i32x4.splat(changetype<i32>(air));
  cell.count = 0;
  cell.density = 0;
  cell.inverseVolume = 1;
  cell.isWet = cell.isBorne = cell.isCut = cell.isSolid = false;
}

/** The cells' centres in the order in which they are found. The spare lane counts their markers, and then holds their index. */
const found = scratch<List<v128>>();

function noteCell(table: KeyTable, center: Vec3, key: i32): i32 {
  found.push(center);
  return table.add(key);
}

/** @inline */
function spareOf(index: i32): Span<i32> {
  return changetype<Span<i32>>(found.data + 16 * <usize>index + 12);
}

/** Lists the cells that hold markers and those beside them, and links them as if there were no walls. */
export function listCells(liquid: Liquid): void {
  findHomes(liquid);
  findNeighbors(liquid);
  orderCells(liquid);
  forCells(linkCells, liquid);
}

/** Leaves each marker's key in `homes`. A mispredicted search then does not have to wait for the next one. */
function findKeys(start: i32, end: i32, liquid: Liquid, _h: f64, _flags: i32): f64 {
  const markers = recordsOf(liquid.markers);
  const keys = changetype<Span<i32>>(homes.data);
  const strides = liquid.strides;
  const last = hoisted(liquid.lastCell);
  for (let i = start; i < end; i++) keys[i] = keyOf(strides, centerNear(markers[i].position, last));
  return 0;
}

function findHomes(liquid: Liquid): void {
  const markers = recordsOf(liquid.markers);
  const count = liquid.markers.count;
  const table = liquid.table;
  const last = hoisted(liquid.lastCell);
  found.count = homes.count = 0;
  table.reset(count);
  homes.reserve(count);
  homes.count = count;

  const keys = changetype<Span<i32>>(homes.data);
  inParallel(findKeys, count, 4 * PARTICLE_GRAIN, liquid);
  for (let i = 0; i < count; i++) {
    const key = keys[i];
    let index = table.find(key);
    if (index < 0) index = noteCell(table, xyz(centerNear(markers[i].position, last)), key);
    keys[i] = index;
    spareOf(index)[0] += 1;
  }
}

/** @inline */
function centerNear(place: Vec3, last: Vec3): Vec3 {
  return clampedTo(f32x4.nearest(place), zero(), last);
}

function findNeighbors(liquid: Liquid): void {
  const table = liquid.table;
  const strides = liquid.strides;
  const last = hoisted(liquid.lastCell);
  const isPlanar = space.isPlanar;
  for (let i = 0, filled = found.count; i < filled; i++) {
    // A drop of spray needs no neighbours.
    if (spareOf(i)[0] < 3 - <i32>isPlanar) continue;
    const center = xyz(found[i]);
    const key = keyOf(strides, center);
    const row = i32x4.extract_lane(strides, 1);
    const layer = i32x4.extract_lane(strides, 2);
    let missing = missingBeside(table, key, 1) | (missingBeside(table, key, row) << 1);
    if (!isPlanar) missing |= missingBeside(table, key, layer) << 2;
    for (let sides = missing & ~outermostSides(center, last); sides; sides &= sides - 1) {
      const beside = plus(center, outwardAt(ctz(sides)));
      noteCell(table, beside, keyOf(strides, beside));
    }
  }
}

/** Bits 0 and 4, for the keys that are a stride lower and higher. @inline */
function missingBeside(table: KeyTable, key: i32, stride: i32): i32 {
  return <i32>(table.find(key - stride) < 0) | ((<i32>(table.find(key + stride) < 0)) << 4);
}

/** The table's order is that of space, so every pass streams through the cells and the markers. */
function orderCells(liquid: Liquid): void {
  const table = changetype<Span<i32>>(liquid.table.data);
  clearCell(air);
  air.level = -1;
  liquid.cells.count = 0;
  liquid.cells.resize(found.count);
  const cells = recordsOf(liquid.cells);
  for (let head = 0, rank = 0, size = liquid.table.size; head < size; head++) {
    // Most of it is empty, and its size is a multiple of 4.
    if ((head & 3) === 0 && !v128.any_true(v128.load(changetype<usize>(table) + <usize>head * 4))) {
      head += 3;
      continue;
    }
    for (let at = table[head]; at; at = table[at + 1]) {
      const index = (at - size) >> 1;
      const cell = cells[rank];
      clearCell(cell);
      cell.center = xyz(found[index]);
      spareOf(index)[0] = rank++;
    }
  }
  const indices = changetype<Span<i32>>(homes.data);
  const ranks = spareOf(0);
  for (let i = 0, count = homes.count; i < count; i++) indices[i] = ranks[4 * indices[i]];
  const strides = liquid.strides;
  liquid.table.reset(found.count);
  for (let i = 0, ordered = liquid.table, count = found.count; i < count; i++)
    ordered.add(keyOf(strides, cells[i].center));
}

function linkCells(start: i32, end: i32, liquid: Liquid, _h: f64, _flags: i32): f64 {
  const cells = recordsOf(liquid.cells);

  const table = liquid.table;
  const strides = liquid.strides;
  const isPlanar = space.isPlanar;
  for (let i = start; i < end; i++) {
    const cell = cells[i];
    const key = keyOf(strides, cell.center);
    link(cells, cell, 0, table.find(key + 1));
    link(cells, cell, 1, table.find(key + i32x4.extract_lane(strides, 1)));
    if (isPlanar) cell.next[2] = cell.next[6] = cell;
    else link(cells, cell, 2, table.find(key + i32x4.extract_lane(strides, 2)));
  }
  return 0;
}

/** @inline */
function link(cells: Records<Cell>, cell: Cell, axis: i32, index: i32): void {
  if (index < 0) return;
  cell.next[axis + 4] = cells[index];
  cells[index].next[axis] = cell;
}

/** A bit for each side of a cell that faces the bounds. */
export function outermostSides(center: Vec3, last: Vec3): i32 {
  return sidesWhere(f32x4.eq(center, zero()), f32x4.eq(center, last));
}

/** A counting sort by `homes`. */
export function sortMarkers(liquid: Liquid): void {
  const count = liquid.markers.count;
  liquid.sorted.resize(count);
  const markers = recordsOf(liquid.markers);
  const sorted = recordsOf(liquid.sorted);
  const cells = recordsOf(liquid.cells);
  const indices = changetype<Span<i32>>(homes.data);
  for (let i = 0; i < count; i++) cells[indices[i]].count++;
  for (let i = 0, end = 0, last = liquid.cells.count; i < last; i++) {
    end += cells[i].count;
    cells[i].first = end;
  }
  for (let i = count - 1; i >= 0; i--) {
    const cell = cells[indices[i]];
    const place = cell.first - 1;
    cell.first = place;
    copyRecord(sorted[place], markers[i]);
  }
}

/** Has threads share a pass over the cells. @inline */
export function forCells(task: Task<Liquid>, liquid: Liquid, h: f64 = 0): f64 {
  return inParallel(task, liquid.cells.count, CELL_GRAIN, liquid, h);
}

/** Where one of `air`'s records lies within any cell. */
export function offsetOf(faces: FaceValues): usize {
  return changetype<usize>(faces) - changetype<usize>(air);
}

/** Markers keep this many cells from the bounds. */
const BOUNDS_CLEARANCE: f32 = 0.01;

/** The corners of the box that markers are kept in. It has no end where the bounds are open. */
export function lowestPlace(liquid: Liquid): Vec3 {
  return minus(splat(BOUNDS_CLEARANCE - 0.5), freePart(~liquid.openSides, splat(HORIZON)));
}

export function highestPlace(liquid: Liquid): Vec3 {
  return plus(minus(liquid.limit, splat(BOUNDS_CLEARANCE)), freePart(~(liquid.openSides >> 4), splat(HORIZON)));
}

/** A number from the neighbour on each of the three sides from `first` on. With a `step` of 4, that axis's component of a vector. @inline */
export function besideEach(cell: Cell, first: i32, field: usize, step: usize): Vec3 {
  return f32x4(
    load<f32>(changetype<usize>(cell.next[first]) + field),
    load<f32>(changetype<usize>(cell.next[first + 1]) + field + step),
    load<f32>(changetype<usize>(cell.next[first + 2]) + field + 2 * step),
    0,
  );
}

/** A mask of the sides that are walls, given a cell's low or high neighbours. */
export function wallsAmong(cell: Cell, neighbors: v128): v128 {
  return i32x4.eq(neighbors, i32x4.splat(changetype<i32>(cell)));
}
