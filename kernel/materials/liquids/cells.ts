// The sparse grid. It is listed anew in each substep, so its cost follows the liquid and not the bounds.

import { copyRecord, List, Span } from '../../core/collections';
import { greater, greatestLane, minus, plus, splat, Vec3, xOf, xyz, yOf, zero } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { CELL_GRAIN, inParallel, Task } from '../../core/parallel';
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
export function keyOf(liquid: Liquid, center: Vec3): i32 {
  // From 1.5·2²³ on, a float's bits count in ones. A conversion that saturates takes several times as long.
  const bias = splat(0xc00000);
  const whole = i32x4.sub(plus(center, bias), bias);
  return (
    i32x4.extract_lane(whole, 0) +
    i32x4.extract_lane(whole, 1) * i32x4.extract_lane(liquid.strides, 1) +
    i32x4.extract_lane(whole, 2) * i32x4.extract_lane(liquid.strides, 2)
  );
}

/** The index of the cell with this centre, or −1. */
export function findCell(liquid: Liquid, center: Vec3): i32 {
  const margin = splat(1);
  return isBetween(center, minus(liquid.least, margin), plus(liquid.most, margin))
    ? liquid.table.find(keyOf(liquid, center))
    : -1;
}

export function cellAt(liquid: Liquid, place: Vec3): Cell {
  const index = findCell(liquid, f32x4.nearest(place));
  return index < 0 ? air : liquid.cells[index];
}

/** Drains the markers that have left the bounds, and finds the box of the rest. Returns false if one has overflowed. */
export function boundMarkers(liquid: Liquid): bool {
  const markers = liquid.markers;
  const limit = liquid.limit;
  let least = limit;
  let most = splat(-0.5);
  let fastest = zero();
  let kept = 0;
  for (let i = 0; i < markers.count; i++) {
    const position = markers[i].position;
    const velocity = markers[i].velocity;
    // As integers, NaN is greater than any number.
    fastest = greater(fastest, greater(f32x4.abs(position), f32x4.abs(velocity)));
    if (!isBetween(position, splat(-0.5), limit)) continue;
    least = f32x4.pmin(least, position);
    most = f32x4.pmax(most, position);
    if (kept++ < i) copyRecord(markers[kept - 1], markers[i]);
  }
  markers.count = kept;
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

/** Lists the cells that hold markers and those beside them, and links them as if there were no walls. */
export function listCells(liquid: Liquid): void {
  const markers = liquid.markers;
  const cells = liquid.cells;
  const table = liquid.table;
  const last = liquid.lastCell;
  const strides = changetype<Span<i32>>(changetype<usize>(liquid) + offsetof<Liquid>('strides'));
  found.count = homes.count = 0;
  table.reset(markers.count);
  homes.reserve(markers.count);
  homes.count = markers.count;
  for (let i = 0; i < markers.count; i++) {
    const center = clampedTo(f32x4.nearest(markers[i].position), zero(), last);
    const key = keyOf(liquid, center);
    let index = table.find(key);
    if (index < 0) index = noteCell(table, xyz(center), key);
    homes[i] = index;
    spareOf(index)[0] += 1;
  }
  for (let i = 0, filled = found.count; i < filled; i++) {
    // A drop of spray needs no neighbours.
    if (spareOf(i)[0] < 3 - <i32>space.isPlanar) continue;
    const center = xyz(found[i]);
    const key = keyOf(liquid, center);
    for (let sides = allSides() & ~outermostSides(center, last); sides; sides &= sides - 1) {
      const side = ctz(sides);
      const beside = side < 4 ? key - strides[side] : key + strides[side - 4];
      if (table.find(beside) < 0) noteCell(table, plus(center, outwardAt(side)), beside);
    }
  }
  // The table's order is that of space, so every pass streams through the cells and the markers.
  clearCell(air);
  air.level = -1;
  cells.count = 0;
  cells.resize(found.count);
  for (let head = 0, rank = 0; head < table.size; head++) {
    for (let at = table[head]; at; at = table[at + 1]) {
      const index = (at - table.size) >> 1;
      const cell = cells[rank];
      clearCell(cell);
      cell.center = xyz(found[index]);
      spareOf(index)[0] = rank++;
    }
  }
  for (let i = 0; i < homes.count; i++) homes[i] = spareOf(homes[i])[0];
  table.reset(cells.count);
  for (let i = 0; i < cells.count; i++) table.add(keyOf(liquid, cells[i].center));
  for (let i = 0, axes = space.isPlanar ? 2 : 3; i < cells.count; i++) {
    const cell = cells[i];
    const key = keyOf(liquid, cell.center);
    if (space.isPlanar) cell.next[2] = cell.next[6] = cell;
    for (let axis = 0; axis < axes; axis++) {
      const index = table.find(key + strides[axis]);
      if (index < 0) continue;
      cell.next[axis + 4] = cells[index];
      cells[index].next[axis] = cell;
    }
  }
}

function spareOf(index: i32): Span<i32> {
  return changetype<Span<i32>>(found.data + 16 * <usize>index + 12);
}

/** A bit for each side of a cell that faces the bounds. */
export function outermostSides(center: Vec3, last: Vec3): i32 {
  return sidesWhere(f32x4.eq(center, zero()), f32x4.eq(center, last));
}

/** A counting sort by `homes`. */
export function sortMarkers(liquid: Liquid): void {
  const markers = liquid.markers;
  const sorted = liquid.sorted;
  const cells = liquid.cells;
  for (let i = 0; i < homes.count; i++) cells[homes[i]].count++;
  for (let i = 0, end = 0; i < cells.count; i++) {
    end += cells[i].count;
    cells[i].first = end;
  }
  sorted.resize(markers.count);
  for (let i = markers.count - 1; i >= 0; i--) copyRecord(sorted[--cells[homes[i]].first], markers[i]);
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
