// The velocities at the faces, before pressure.

import { recordsOf } from '../../core/hoisting';
import { midpoint } from '../../core/math/nearest';
import { over, plus, plusScaled, splat, Vec3, xyz, zero } from '../../core/math/simd';
import { Cell, Liquid } from '../../state/liquid';
import { air, besideEach, offsetOf, wallsAmong } from './cells';

/** Sets each face's velocity from the markers on both sides, with the forces' kick. */
export function findFlows(start: i32, end: i32, liquid: Liquid, _h: f64, _flags: i32): f64 {
  const hasForces = liquid.forces.count > 0;
  const cells = recordsOf(liquid.cells);
  for (let i = start; i < end; i++) {
    const cell = cells[i];
    if (cell.count === 0 && !cell.isWet) continue;
    cell.flow.low = plus(flowAt(cell, 0), hasForces ? kickAt(cell, 0) : cell.kick);
    cell.flow.high = plus(flowAt(cell, 4), hasForces ? kickAt(cell, 4) : cell.kick);
    cell.change.low = cell.change.high = cell.shift.low = cell.shift.high = zero();
  }
  return 0;
}

/** Of the three sides from `first` on. A face with no marker near has the mean of its cells. @inline */
function flowAt(cell: Cell, first: i32): Vec3 {
  const own = <usize>first * 4;
  const isWall = wallsAmong(cell, v128.load(changetype<usize>(cell) + own));
  const sum = v128.andnot(besideEach(cell, first, offsetOf(air.sums) + 16 - own, 4), isWall);
  const weight = v128.andnot(besideEach(cell, first, offsetOf(air.weights) + 16 - own, 4), isWall);
  const means = plus(cell.mean, besideEach(cell, first, offsetof<Cell>('mean'), 4));
  return xyz(
    over(
      plusScaled(plus(sum, v128.load(changetype<usize>(cell.sums) + own)), means, 0.005),
      plus(plus(weight, v128.load(changetype<usize>(cell.weights) + own)), splat(0.01)),
    ),
  );
}

/** Likewise. The mean of two cells' kicks keeps an attractor's pull nearly a gradient, which the pressure can bear. @inline */
export function kickAt(cell: Cell, first: i32): Vec3 {
  const isFilled = i32x4.gt_s(besideEach(cell, first, offsetof<Cell>('count'), 0), i32x4.splat(0));
  return v128.bitselect(midpoint(cell.kick, besideEach(cell, first, offsetof<Cell>('kick'), 4)), cell.kick, isFilled);
}
