// Keeps a batch's arms, axes and masses true to its bodies as they turn, without measuring its joints again.

import { Records, Span } from '../../core/collections';
import { greater, minusTimes, over, plus, plusScaled, scaled, splat, times, Wide, zero } from '../../core/math/simd';
import { crossed, inverses, WideSymmetric, WideVector } from '../../core/math/wide';
import { SolverBody } from '../../state/solver-body';
import { laneMask, solverBodyAt } from '../contacts/batch';
import { gatherInverseInertia } from '../contacts/prepare';
import { loadMotions, travelA, travelB, turningA, turningB } from '../contacts/velocities';
import { JointBatch, JointSide } from './batch';

/** What a turn adds to a vector, by Cayley's formula, which keeps its length. */
export function sweep(out: WideVector, vector: WideVector, turn: WideVector, factor: f32): WideVector {
  const angle = WideVector.scratch().setScaled(turn, splat(factor));
  const first = WideVector.scratch().setCross(angle, vector);
  const scale = over(splat(1), plusScaled(splat(1), angle.dot(angle), 0.25));
  return out.setScaled(first.addScaled(angle.setCross(angle, first), splat(0.5)), scale);
}

function rotate(vector: WideVector, turn: WideVector, factor: f32): WideVector {
  return vector.add(sweep(WideVector.scratch(), vector, turn, factor));
}

/** Turns a spin from the solver body's axes to the world's or, with a `way` of −1, back. See `toSolver`. @inline */
export function swingSpin(batch: JointBatch, side: JointSide, spin: WideVector, way: f32): WideVector {
  return batch.isSwung ? rotate(spin, side.swing, way) : spin;
}

/** Replaces an angular impulse by the spin that it gives. @inline */
export function spinFrom(batch: JointBatch, side: JointSide, moment: WideVector): WideVector {
  const inertia = side.inverseInertia;
  return batch.isAnisotropic ? inertia.times(moment, moment) : moment.setScaled(moment, inertia.xx);
}

/** After a drift. */
export function followBodies(batch: JointBatch): void {
  loadMotions(batch, offsetof<SolverBody>('turn'));
  const turnA = followSide(batch, batch.sideA, turningA, WideVector.scratch());
  const turnB = followSide(batch, batch.sideB, turningB, WideVector.scratch());
  batch.error.copy(anchorOffset(batch).add(batch.baseError));
  const bend = turnB.setDifference(turnB, turnA);
  if (batch.hasCones) batch.bend.add(bend);
  for (let k = 0; k < batch.rowCount; k++) {
    const row = batch.rows[k];
    const before = row.axis.dot(bend);
    row.error = plusScaled(row.error, plus(before, rotate(row.axis, turnA, 1).dot(bend)), 0.5);
  }
  if (batch.isAnisotropic) takeInertias(batch);
  factorMasses(batch);
}

/** Returns the body's turn since the last call, about the world's axes. @inline */
function followSide(batch: JointBatch, side: JointSide, turn: WideVector, out: WideVector): WideVector {
  swingSpin(batch, side, out.setDifference(turn, side.turn), 1);
  side.turn.copy(turn);
  rotate(side.arm, out, 1);
  return out;
}

/** What the arms and the shifts in hand add to the line from A's anchor to B's. @inline */
export function anchorOffset(batch: JointBatch): WideVector {
  return travelB.setDifference(travelB.add(batch.sideB.arm), travelA.add(batch.sideA.arm));
}

export function takeInertias(batch: JointBatch): void {
  batch.isSwung = false;
  batch.inverseMassA = takeInertiaOfSide(batch, batch.sideA, batch.offsetsA);
  batch.inverseMassB = takeInertiaOfSide(batch, batch.sideB, batch.offsetsB);
}

/** Returns the inverse masses. */
function takeInertiaOfSide(batch: JointBatch, side: JointSide, offsets: Span<usize>): Wide {
  const inertia = side.inverseInertia;
  const inverseMass = gatherInverseInertia(inertia, offsets);
  const swing = side.swing.gather(
    solverBodyAt(offsets, 0).swing,
    solverBodyAt(offsets, 1).swing,
    solverBodyAt(offsets, 2).swing,
    solverBodyAt(offsets, 3).swing,
  );
  if (!v128.any_true(swing.dot(swing))) return inverseMass;
  batch.isSwung = true;
  for (let k = 0; k < 3; k++) rotate(inertia.times(rotate(setAxis(columns[k], k), swing, -1), columns[k]), swing, 1);
  inertia.setColumns(columns[0], columns[1], columns[2]);
  return inverseMass;
}

const columns = scratch<Records<WideVector>>(3 * 48);

function setAxis(out: WideVector, index: i32): WideVector {
  return out.fill(v128.and(splat(1), laneMask(1 << index)));
}

/** Adds a body's part to the anchors' inverse mass matrix: −[r]·I⁻¹·[r], where [r] is the cross product with its arm. */
function addTurning(matrix: WideSymmetric, side: JointSide): void {
  const inertia = side.inverseInertia;
  const x = side.arm.x;
  const y = side.arm.y;
  const z = side.arm.z;
  // The spins that unit impulses along y and z give, and two components of that along x.
  const ofY = WideVector.scratch().set(
    crossed(x, z, inertia.xx, inertia.xz),
    crossed(x, z, inertia.xy, inertia.yz),
    crossed(x, z, inertia.xz, inertia.zz),
  );
  const ofZ = WideVector.scratch().set(
    crossed(y, x, inertia.xy, inertia.xx),
    crossed(y, x, inertia.yy, inertia.xy),
    crossed(y, x, inertia.yz, inertia.xz),
  );
  const yOfX = crossed(z, y, inertia.yz, inertia.yy);
  const zOfX = crossed(z, y, inertia.zz, inertia.yz);
  matrix.xx = plus(matrix.xx, crossed(yOfX, zOfX, y, z));
  matrix.xy = plus(matrix.xy, crossed(ofY.y, ofY.z, y, z));
  matrix.xz = plus(matrix.xz, crossed(ofZ.y, ofZ.z, y, z));
  matrix.yy = plus(matrix.yy, crossed(ofY.z, ofY.x, z, x));
  matrix.yz = plus(matrix.yz, crossed(ofZ.z, ofZ.x, z, x));
  matrix.zz = plus(matrix.zz, crossed(ofZ.x, ofZ.y, x, y));
}

/** For the arms and the axes as they are now. */
export function factorMasses(batch: JointBatch): void {
  const matrix = scratch<WideSymmetric>();
  matrix.xx = matrix.yy = matrix.zz = plus(batch.inverseMassA, batch.inverseMassB);
  matrix.xy = matrix.xz = matrix.yz = zero();
  addTurning(matrix, batch.sideA);
  addTurning(matrix, batch.sideB);
  const ofX = inverses(matrix.xx);
  const yx = times(matrix.xy, ofX);
  const zx = times(matrix.xz, ofX);
  const ofY = inversePivot(minusTimes(matrix.yy, matrix.xy, yx), matrix.yy);
  const left = minusTimes(matrix.yz, matrix.xy, zx);
  const zy = times(left, ofY);
  batch.masses.set(ofX, ofY, inversePivot(minusTimes(minusTimes(matrix.zz, matrix.xz, zx), left, zy), matrix.zz));
  batch.yx = yx;
  batch.zx = zx;
  batch.zy = zy;
  for (let k = 0; k < batch.rowCount; k++) {
    const row = batch.rows[k];
    const ofA = batch.sideA.inverseInertia.times(row.axis, row.responseA).dot(row.axis);
    row.mass = inverses(plus(ofA, batch.sideB.inverseInertia.times(row.axis, row.responseB).dot(row.axis)));
  }
}

/** Rounding must not make a pivot vanish. */
function inversePivot(pivot: Wide, diagonal: Wide): Wide {
  return inverses(greater(pivot, scaled(diagonal, 1e-5)));
}
