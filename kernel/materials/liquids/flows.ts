// The velocities at the faces, before pressure.

import { over, plus, plusScaled, scaled, splat, Vec3, xyz, zero } from '../../core/math/simd';
import { Cell, Liquid } from '../../state/liquid';
import { world } from '../../state/world';
import { air, offsetOf } from './cells';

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
