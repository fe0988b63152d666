// Keeps a batch's arms, axes and masses true to its bodies as they turn, without measuring its joints again.

import { Span } from '../../core/collections';
import { greater, minusTimes, over, plus, plusScaled, scaled, splat, times, Wide, zero } from '../../core/math/simd';
import { crossed, inverses, WideSymmetric, WideVector } from '../../core/math/wide';
import { SolverBody } from '../../state/solver-body';
import { solverBodyAt } from '../contacts/batch';
import { gatherInverseInertia } from '../contacts/prepare';
import { loadMotions, travelA, travelB, turningA, turningB } from '../contacts/velocities';
import { JointBatch, JointSide } from './batch';

/** What a turn adds to a vector, by Cayley's formula, which keeps its length. @inline */
export function sweep(out: WideVector, vector: WideVector, angle: WideVector): WideVector {
  const first = WideVector.scratch().setCross(angle, vector);
  const scale = over(splat(1), plusScaled(splat(1), angle.dot(angle), 0.25));
  return out.setScaled(first.addScaled(out.setCross(angle, first), splat(0.5)), scale);
}

/** Turns spins from the solver bodies' axes to the world's. See `toSolver`. @inline */
export function swingOut(batch: JointBatch, ofA: WideVector, ofB: WideVector): void {
  if (batch.sideA.isSwung) batch.sideA.swing.apply(ofA);
  if (batch.sideB.isSwung) batch.sideB.swing.apply(ofB);
}

/** The inverse. @inline */
export function swingBack(batch: JointBatch, ofA: WideVector, ofB: WideVector): void {
  if (batch.sideA.isSwung) batch.sideA.swing.undo(ofA);
  if (batch.sideB.isSwung) batch.sideB.swing.undo(ofB);
}

/** Replaces an angular impulse by the spin that it gives. @inline */
export function spinFrom(batch: JointBatch, side: JointSide, moment: WideVector): WideVector {
  const inertia = side.inverseInertia;
  return batch.isAnisotropic ? inertia.times(moment, moment) : moment.setScaled(moment, inertia.xx);
}

/** After a drift. */
export function followBodies(batch: JointBatch): void {
  const a = batch.sideA;
  const b = batch.sideB;
  const change = WideVector.scratch();
  loadMotions(batch, offsetof<SolverBody>('turn'));
  a.turn.add(turningA.setDifference(turningA, a.turn));
  b.turn.add(turningB.setDifference(turningB, b.turn));
  swingOut(batch, turningA, turningB);

  a.arm.add(sweep(change, a.arm, turningA));

  b.arm.add(sweep(change, b.arm, turningB));

  batch.error.copy(anchorOffset(batch).add(batch.baseError));
  if (batch.rowCount > 0) followAxes(batch);
  if (batch.isAnisotropic) takeInertias(batch);
  factorMasses(batch);
}

/** They turn with A. The turns in hand are those of the drift. */
function followAxes(batch: JointBatch): void {
  const change = WideVector.scratch();
  const bend = turningB.setDifference(turningB, turningA);
  batch.bend.add(bend);
  for (let k = 0; k < batch.rowCount; k++) {
    const row = batch.rows[k];
    row.axis.add(sweep(change, row.axis, turningA));
    row.error = plusScaled(plus(row.error, row.axis.dot(bend)), change.dot(bend), -0.5);
  }
}

/** What the arms and the shifts in hand add to the line from A's anchor to B's. @inline */
export function anchorOffset(batch: JointBatch): WideVector {
  return travelB.setDifference(travelB.add(batch.sideB.arm), travelA.add(batch.sideA.arm));
}

export function takeInertias(batch: JointBatch): void {
  batch.inverseMassA = takeInertiaOfSide(batch.sideA, batch.offsetsA);
  batch.inverseMassB = takeInertiaOfSide(batch.sideB, batch.offsetsB);
}

/** Returns the inverse masses. */
function takeInertiaOfSide(side: JointSide, offsets: Span<usize>): Wide {
  const inverseMass = gatherInverseInertia(side.inverseInertia, offsets);
  const a = solverBodyAt(offsets, 0).swing;
  const b = solverBodyAt(offsets, 1).swing;
  const c = solverBodyAt(offsets, 2).swing;
  const d = solverBodyAt(offsets, 3).swing;
  side.isSwung = v128.any_true(v128.or(v128.or(a, b), v128.or(c, d)));
  if (!side.isSwung) return inverseMass;
  side.swing.setTurn(WideVector.scratch().gather(a, b, c, d));
  side.inverseInertia.rotate(side.swing);
  return inverseMass;
}

/** The anchors' inverse mass. */
const matrix = scratch<WideSymmetric>();

/** Adds a body's part to that: −[r]·I⁻¹·[r], where [r] is the cross product with its arm. */
function addTurning(side: JointSide): void {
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
  matrix.xx = matrix.yy = matrix.zz = plus(batch.inverseMassA, batch.inverseMassB);
  matrix.xy = matrix.xz = matrix.yz = zero();
  addTurning(batch.sideA);
  addTurning(batch.sideB);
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
