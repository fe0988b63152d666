// A seven-point system by conjugate gradients, preconditioned by a V-cycle of multigrid on aggregates of 2×2×2 rows. Each lane of
// a vector is a system of its own with the same matrix, so pressure and density, or the three axes of viscosity, cost one solve.

import { List, Pool, Records, Span } from '../../core/collections';
import { hoisted, recordsOf } from '../../core/hoisting';
import {
  allX,
  allY,
  allZ,
  minus,
  minusTimes,
  over,
  plus,
  plusTimes,
  scaled,
  splat,
  sumOfLanes,
  times,
  Vec3,
  zero,
} from '../../core/math/simd';
import { inParallel, ROW_GRAIN } from '../../core/parallel';
import { space } from '../../core/plane';
import { KeyTable } from '../../core/table';
import { FaceValues } from '../../state/face-values';
import { Cell, Liquid } from '../../state/liquid';
import { stats } from '../../state/stats';
import { air, keyOf, sidesWhere } from './cells';

/** Sums of piecewise constant aggregates are about twice too stiff (Braess 1995). */
const COARSE_SCALE: f32 = 0.55;
/** Less so at the surface, where the error is small already. */
const COARSE_ANCHOR_SCALE: f32 = 0.7;
const MOST_LEVELS_OF_ROWS = 13;
const MOST_ITERATIONS = 60;

@unmanaged
export class Row {
  /** See `next` and `weights`. */
  lowRows: v128;
  highRows: v128;
  @embed links: FaceValues;
  /** The V-cycle's answer, and then the matrix times `direction`. */
  value: v128;
  /** The right-hand side, and then what is left of it. */
  residual: v128;
  direction: v128;
  solution: v128;
  center: Vec3;
  /** What the diagonal has beyond the sum of the links. */
  anchor: f32;
  diagonal: f32;
  parent: Row;
  /** A bit for each side that faces out of its parent. */
  outerSides: i32;

  /** By side. One with a weight of 0 may be any row. */
  get next(): Span<Row> {
    return changetype<Span<Row>>(this);
  }
}

/** Red rows come first, then black ones. No link joins two of one colour. */
@unmanaged
class Level extends Pool<Row> {
  reds: i32;
  blacks: i32;

  begin(count: i32): void {
    this.resize(count);
    this.reds = this.blacks = 0;
  }

  addRow(center: Vec3): Row {
    const isBlack = <i32>sumOfLanes(center) & 1;
    const row = this[isBlack ? this.count - ++this.blacks : this.reds++];
    row.lowRows = row.highRows = i32x4.splat(changetype<i32>(noRow));
    row.links.low = row.links.high = row.direction = zero();
    row.center = center;
    row.anchor = 0;
    return row;
  }
}

const levels = persistent<Records<Level>>(MOST_LEVELS_OF_ROWS * 32);
const table = persistent<KeyTable>();
const parents = persistent<List<Row>>();

/** All zeros. */
export const noRow = persistent<Row>();

export function rowOf(cell: Cell): Row {
  return changetype<Row>(cell.row);
}

/** Gives a row to each wet cell, or to each that has any liquid. */
export function addRows(liquid: Liquid, withSpray: bool): void {
  const cells = recordsOf(liquid.cells);
  const end = liquid.cells.count;
  let count = 0;
  for (let i = 0; i < end; i++) count += <i32>hasRow(cells[i], withSpray);
  levels[0].begin(count);
  air.row = changetype<usize>(noRow);
  for (let i = 0; i < end; i++) {
    cells[i].row = changetype<usize>(hasRow(cells[i], withSpray) ? levels[0].addRow(cells[i].center) : noRow);
  }
}

function hasRow(cell: Cell, withSpray: bool): bool {
  return cell.isWet || (withSpray && cell.count > 0);
}

/** Returns the number of the coarsest level. */
function coarsen(liquid: Liquid): i32 {
  const strides = liquid.strides;
  let depth = 0;
  for (; ; depth++) {
    const fine = recordsOf<Row>(levels[depth]);
    const count = levels[depth].count;
    const reds = levels[depth].reds;
    for (let i = 0; i < count; i++)
      fine[i].diagonal = fine[i].anchor + sumOfLanes(plus(fine[i].links.low, fine[i].links.high));
    if (count <= 2 || depth + 1 === MOST_LEVELS_OF_ROWS) break;
    const coarse = levels[depth + 1];
    table.reset(count);
    for (let i = 0; i < count; i++) {
      const halved = scaled(fine[i].center, 0.5);
      const center = f32x4.floor(halved);
      fine[i].center = center;
      fine[i].outerSides = sidesWhere(f32x4.eq(halved, center), f32x4.ne(halved, center));
      fine[i].parent = changetype<Row>(table.insert(keyOf(strides, center)));
    }
    coarse.begin(table.length);
    parents.count = 0;
    for (let i = 0; i < count; i++) {
      const index = changetype<i32>(fine[i].parent);
      if (index === parents.count) parents.push(coarse.addRow(fine[i].center));
      const parent = parents[index];
      fine[i].parent = parent;
      parent.anchor += COARSE_ANCHOR_SCALE * fine[i].anchor;
    }
    // Each link has one red end.
    for (let i = 0; i < reds; i++) {
      const row = fine[i];
      const parent = row.parent;

      for (
        let sides = row.outerSides & sidesWhere(f32x4.gt(row.links.low, zero()), f32x4.gt(row.links.high, zero()));
        sides;
        sides &= sides - 1
      ) {
        const side = ctz(sides);
        const other = row.next[side].parent;
        const weight = parent.links.sides[side] + COARSE_SCALE * row.links.sides[side];
        parent.next[side] = other;
        other.next[side ^ 4] = parent;
        other.links.sides[side ^ 4] = parent.links.sides[side] = weight;
      }
    }
  }
  return depth;
}

/** The sum over a row's links of the weight times the field at this offset in the row behind it. @inline */
function linked(row: Row, field: usize): v128 {
  const low = row.links.low;
  const high = row.links.high;
  const sum = plus(termsOf(row, 0, field, allX(low), allX(high)), termsOf(row, 1, field, allY(low), allY(high)));
  return space.isPlanar ? sum : plus(sum, termsOf(row, 2, field, allZ(low), allZ(high)));
}

/** @inline */
function termsOf(row: Row, axis: i32, field: usize, low: v128, high: v128): v128 {
  return plusTimes(
    times(v128.load(changetype<usize>(row.next[axis]) + field), low),
    v128.load(changetype<usize>(row.next[axis + 4]) + field),
    high,
  );
}

/** Gauss–Seidel, on rows of one colour. */
function relax(start: i32, end: i32, rows: Records<Row>, _h: f64, _flags: i32): f64 {
  for (let i = start; i < end; i++) {
    const row = rows[i];
    row.value = scaled(plus(row.residual, linked(row, offsetof<Row>('value'))), 1 / row.diagonal);
  }
  return 0;
}

function relaxColor(level: Level, isBlack: bool): void {
  const first = changetype<Records<Row>>(level.data)[isBlack ? level.reds : 0];
  inParallel(relax, isBlack ? level.blacks : level.reds, ROW_GRAIN, changetype<Records<Row>>(first));
}

/** After a sweep from zero only the red rows have a residual, and only they need the correction. */
function cycle(depth: i32, coarsest: i32): void {
  const level = levels[depth];
  const rows = recordsOf<Row>(level);
  const reds = level.reds;
  for (let i = 0; i < reds; i++) rows[i].value = scaled(rows[i].residual, 1 / rows[i].diagonal);
  relaxColor(level, true);
  if (depth < coarsest) {
    const coarse = recordsOf<Row>(levels[depth + 1]);
    for (let i = 0, count = levels[depth + 1].count; i < count; i++) coarse[i].residual = zero();
    for (let i = 0; i < reds; i++) {
      const parent = rows[i].parent;
      parent.residual = plus(parent.residual, linked(rows[i], offsetof<Row>('value')));
    }
    cycle(depth + 1, coarsest);
    for (let i = 0; i < reds; i++) rows[i].value = plus(rows[i].value, rows[i].parent.value);
    relaxColor(level, true);
  }
  relaxColor(level, false);
}

function multiply(start: i32, end: i32, rows: Records<Row>, _h: f64, _flags: i32): f64 {
  for (let i = start; i < end; i++) {
    const row = rows[i];
    row.value = minus(scaled(row.direction, row.diagonal), linked(row, offsetof<Row>('direction')));
  }
  return 0;
}

function ratio(a: v128, b: v128, isVector: bool): v128 {
  if (isVector) {
    a = splat(sumOfLanes(a));
    b = splat(sumOfLanes(b));
  }
  return v128.and(over(a, b), f32x4.gt(b, splat(1e-30)));
}

/**
 * From the first guess in each row's `solution`. It stops once an iteration changes the gradients by less than `tolerance` in
 * every lane, as a root mean square. `couple` adds what else the matrix gives for the rows' `direction` to their `value`.
 * It may mix the lanes if they are the axes of a vector.
 */
export function solve(liquid: Liquid, tolerance: v128, couple: () => void, isVector: bool): void {
  const rows = recordsOf<Row>(levels[0]);
  const count = levels[0].count;
  const coarsest = coarsen(liquid);
  const enough = scaled(times(tolerance, tolerance), <f32>count);
  let agreement = zero();

  for (let i = 0; i < count; i++) {
    rows[i].direction = rows[i].solution;
    rows[i].solution = zero();
    agreement = plusTimes(agreement, rows[i].residual, rows[i].direction);
  }
  // The first guess is a direction of its own. So however poor it is, and however soon this stops, no energy is added.
  for (let iteration = 0; ; iteration++) {
    inParallel(multiply, count, ROW_GRAIN, rows);
    couple();
    let curvature = zero();
    for (let i = 0; i < count; i++) curvature = plusTimes(curvature, rows[i].direction, rows[i].value);
    const step = hoisted(ratio(agreement, curvature, isVector));
    for (let i = 0; i < count; i++) {
      const row = rows[i];
      row.solution = plusTimes(row.solution, row.direction, step);
      row.residual = minusTimes(row.residual, row.value, step);
    }
    stats.work += count;
    if (iteration === MOST_ITERATIONS || (iteration > 1 && !v128.any_true(f32x4.gt(times(step, agreement), enough))))
      return;
    cycle(0, coarsest);
    let next = zero();
    for (let i = 0; i < count; i++) next = plusTimes(next, rows[i].residual, rows[i].value);
    const memory = hoisted(iteration > 0 ? ratio(next, agreement, isVector) : zero());
    agreement = next;
    for (let i = 0; i < count; i++) rows[i].direction = plusTimes(rows[i].value, rows[i].direction, memory);
  }
}

export function forgetRows(): void {
  for (let i = 0; i < MOST_LEVELS_OF_ROWS; i++) levels[i].count = 0;
  table.count = parents.count = 0;
}
