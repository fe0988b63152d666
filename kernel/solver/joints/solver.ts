// Solves an articulation's joints together. Each active row is a very stiff penalty in one sparse matrix, and the next
// iteration removes the residual (the method of multipliers), so loops with redundant joints need no special care.
//
// Before the drift, rows push along their Jacobians at the start of the substep, by as much as corrects their errors at
// its end. That is RATTLE (Andersen 1983), which conserves energy.

import { Rotation } from '../../core/math/rotation';
import { Six } from '../../core/math/six';
import { Vector } from '../../core/math/vector';
import {
  JOINT_MENDING,
  JOINT_TOLERANCE,
  LIMIT_REACHED,
  STIFFEST_ROW,
  TOUCHING_TOLERANCE,
  TREE_GAIN,
} from '../../core/tolerances';
import { Articulation } from '../../state/articulation';
import { Body } from '../../state/body';
import { Joint, JointKind, Row, RowKind } from '../../state/joint';
import { spinFreely } from '../../state/motion';
import { Pass } from '../../state/pass';
import { addBackstopsToMatrix, pushBackstops, settleBackstops, updateBackstops } from './backstops';
import { needsDampers, updateDampers } from './geometric-stiffness';
import { factor, resetMatrix, substitute } from './matrix';
import { inverseMassOf, largestInverse, rigidPenalty, speedOfRow, unitOf } from './penalty';
import { measureJoint, predictJoint } from './rows';
import { beginSpring } from './springs';

const MOST_ITERATIONS = 12;
/** Iterations in which rows may leave the active set. After those they may only join it, so that the search ends. */
const RELEASE_ITERATIONS = 6;
/** The bodies from which a tree is solved only to `TREE_GAIN`. */
const LONG_TREE = 7;

export function beginPass(articulation: Articulation, h: f64, pass: Pass): void {
  const joints = articulation.joints;
  if (pass === Pass.Relax || !articulation.isMeasured || abs(h - articulation.h) > 1e-6 * h) measure(articulation, h);
  articulation.pass = pass;
  for (let i = 0; i < joints.count; i++) {
    const joint = joints[i];
    for (let r = 0; r < joint.rowCount; r++) {
      const row = joint.rows[r];
      if (row.isActive && isOpenLimit(articulation, row)) setActive(articulation, row, false);
      if (row.kind === RowKind.Spring) beginSpring(articulation, joint, row);
      // A lock starts from its last impulse, unless a loop leaves that undetermined and so free to grow.
      if (row.kind === RowKind.Lock && !articulation.hasLoops) row.impulse = row.applied;
      else
        row.impulse = row.kind >= RowKind.Motor && !row.isActive ? copysign(row.axis.mostImpulse(h), row.impulse) : 0;
      row.applied = 0;
    }
  }
}

export function measure(articulation: Articulation, h: f64): void {
  const joints = articulation.joints;
  articulation.h = h;
  articulation.isMeasured = true;
  articulation.isFactored = false;
  articulation.mass = articulation.size = 0;
  articulation.backstops.count = 0;
  articulation.gearing = 1;
  for (let i = 0; i < articulation.nodes.count; i++) {
    const body = articulation.nodes[i].body;
    articulation.mass += body.mass;
    articulation.size = max<f64>(articulation.size, body.shape.reach);
  }
  for (let i = 0; i < joints.count; i++) {
    const joint = joints[i];
    measureJoint(joint, h);
    const square = joint.ratio * joint.ratio;
    if (joint.kind === JointKind.Gear) articulation.gearing = min(articulation.gearing * max(square, 1 / square), 1e8);
    if (joint.a.isDynamic) articulation.size = max(articulation.size, joint.armA.length());
    if (joint.b.isDynamic) articulation.size = max(articulation.size, joint.armB.length());
  }
  let worst: f64 = 0;
  for (let i = 0; i < joints.count; i++) {
    for (let r = 0; r < joints[i].rowCount; r++) {
      const row = joints[i].rows[r];
      if (row.kind >= RowKind.Motor) continue;
      worst = max(worst, (row.kind === RowKind.Limit ? -row.error : abs(row.error)) / unitOf(articulation, row));
    }
  }
  articulation.baumgarte = JOINT_MENDING * (worst > JOINT_MENDING ? JOINT_MENDING / worst : 1);
}

/** A limit that has not been reached does not constrain the velocities at the end of a substep. */
function isOpenLimit(articulation: Articulation, row: Row): bool {
  return (
    row.kind === RowKind.Limit &&
    articulation.pass === Pass.Relax &&
    row.error > LIMIT_REACHED * unitOf(articulation, row)
  );
}

function setActive(articulation: Articulation, row: Row, isActive: bool): void {
  row.isActive = isActive;
  articulation.isFactored = false;
}

export function buildMatrix(articulation: Articulation): void {
  resetMatrix(articulation);
  for (let i = 0; i < articulation.joints.count; i++) {
    const joint = articulation.joints[i];
    const a = joint.a;
    const b = joint.b;
    const block = joint.block;
    const loosest = max(largestInverse(a), largestInverse(b));
    for (let r = 0; r < joint.rowCount; r++) {
      const row = joint.rows[r];
      if (!row.isActive) continue;

      const wanted = row.kind >= RowKind.Spring ? row.penalty : rigidPenalty(articulation, row);
      const isSafe = wanted * loosest * (row.a.dot(row.a) + row.b.dot(row.b)) < STIFFEST_ROW;
      const penalty = isSafe ? wanted : min(wanted, STIFFEST_ROW / (inverseMassOf(a, row.a) + inverseMassOf(b, row.b)));
      row.penalty = penalty;
      if (a.isDynamic) articulation.blocks[articulation.nodes[a.node].first].addProduct(row.a, row.a, penalty);
      if (b.isDynamic) articulation.blocks[articulation.nodes[b.node].first].addProduct(row.b, row.b, penalty);
      if (block) block.addProduct(a.node < b.node ? row.a : row.b, a.node < b.node ? row.b : row.a, penalty);
    }
  }
  addBackstopsToMatrix(articulation);
  factor(articulation);
  articulation.isFactored = true;
}

function aheadOf(articulation: Articulation, body: Body, out: Rotation): Rotation {
  return body.isDynamic ? articulation.nodes[body.node].ahead : out.copy(body.rotation).turn(body.spin, articulation.h);
}

/** Finds the errors that the drift would leave. */
function predictErrors(articulation: Articulation): void {
  for (let i = 0; i < articulation.nodes.count; i++) {
    const node = articulation.nodes[i];
    spinFreely(node.body, articulation.h, node.ahead.copy(node.body.rotation), Vector.scratch());
  }
  for (let i = 0; i < articulation.joints.count; i++) {
    const joint = articulation.joints[i];
    const ofA = aheadOf(articulation, joint.a, Rotation.scratch());
    predictJoint(joint, ofA, aheadOf(articulation, joint.b, Rotation.scratch()), articulation.h);
  }
}

/**
 * Computes each row's residual, and activates the violated rows. Returns the largest residual, as a relative error over
 * a substep. `isExact` uses the true errors after the drift instead of their linear prediction.
 */
function updateResiduals(articulation: Articulation, isExact: bool, tolerance: f64): f64 {
  const h = articulation.h;
  if (isExact) predictErrors(articulation);
  const rate = 1 / h;
  const linearScale = h / articulation.size;
  const baumgarte = articulation.baumgarte;
  const isMove = articulation.pass === Pass.Move;
  let largest: f64 = 0;
  for (let i = 0; i < articulation.joints.count; i++) {
    const joint = articulation.joints[i];
    const rows = joint.rows;
    for (let r = 0, count = joint.rowCount; r < count; r++) {
      const row = rows[r];
      const kind = row.kind;
      const error = row.error;
      // An error that it began with is mended a little at a time.
      const kept = kind === RowKind.Limit && error > 0 ? 0 : error * (1 - baumgarte);
      let residual = isExact && kind < RowKind.Motor ? (row.errorAhead - kept) * rate : speedOfRow(joint, row);
      if (kind === RowKind.Motor) residual -= error;
      else if (kind >= RowKind.Spring) residual += row.impulse / row.penalty - error;
      else if (isMove && !isExact) residual += (error - kept) * rate;
      row.residual = residual;
      const size = abs(residual) * (row.isAngular ? h : linearScale);
      if (kind === RowKind.Lock && row.isActive) {
        largest = max(largest, size);
        continue;
      }
      const isViolated =
        row.kind === RowKind.Limit ? residual < 0 && !isOpenLimit(articulation, row) : residual * row.impulse > 0;
      if (!row.isActive && isViolated && size > tolerance) setActive(articulation, row, true);
      if (row.isActive) largest = max(largest, size);
      if (row.impulse !== row.applied && row.kind !== RowKind.Lock) largest = max(largest, 2 * tolerance);
    }
  }
  return max(largest, updateBackstops(articulation, tolerance / linearScale) * linearScale);
}

/** Stands in for the `change` of a body that is not dynamic. */
const immovable = scratch<Six>();

function changeOf(articulation: Articulation, body: Body): Six {
  return body.isDynamic ? articulation.nodes[body.node].change : immovable;
}

/** One solve of the matrix. Returns whether every row's impulse is within its bounds. */
export function correct(articulation: Articulation, mayRelease: bool): bool {
  if (!articulation.isFactored) buildMatrix(articulation);
  const nodes = articulation.nodes;
  const joints = articulation.joints;
  for (let i = 0; i < nodes.count; i++) nodes[i].change.clear();
  for (let i = 0; i < joints.count; i++) {
    const joint = joints[i];
    const ofA = changeOf(articulation, joint.a);
    const ofB = changeOf(articulation, joint.b);
    for (let r = 0; r < joint.rowCount; r++) {
      const row = joint.rows[r];
      if (row.isActive) row.impulse -= row.penalty * row.residual;
      const impulse = row.impulse - row.applied;
      ofA.addScaled(row.a, impulse);
      ofB.addScaled(row.b, impulse);
    }
  }
  pushBackstops(articulation);
  substitute(articulation);
  immovable.clear();
  let isFeasible = settleBackstops(articulation);
  for (let i = 0; i < joints.count; i++)
    if (!accumulateImpulses(articulation, joints[i], mayRelease)) isFeasible = false;
  return isFeasible;
}

/** Accumulates the solve's impulses, and deactivates the rows that have passed a bound. Returns whether none had. */
function accumulateImpulses(articulation: Articulation, joint: Joint, mayRelease: bool): bool {
  const ofA = changeOf(articulation, joint.a);
  const ofB = changeOf(articulation, joint.b);
  let isFeasible = true;
  for (let r = 0; r < joint.rowCount; r++) {
    const row = joint.rows[r];
    if (row.isActive) row.impulse -= row.penalty * (row.a.dot(ofA) + row.b.dot(ofB));
    const change = row.impulse - row.applied;
    row.applied = row.impulse;
    if (row.kind === RowKind.Damper) continue;
    if (row.isAngular) joint.angularImpulse.addScaled(row.b.angular, change);
    else joint.impulse.addScaled(row.b.linear, change);
    if (row.kind === RowKind.Lock) continue;
    const isMotor = row.kind === RowKind.Motor || row.kind === RowKind.Spring;
    const most = isMotor ? row.axis.mostImpulse(articulation.h) : Infinity;
    const isPast = row.kind === RowKind.Limit ? row.impulse < 0 && mayRelease : abs(row.impulse) > most;
    if (!row.isActive || !isPast) continue;
    setActive(articulation, row, false);
    row.impulse = isMotor ? copysign(most, row.impulse) : 0;
    isFeasible = false;
  }
  return isFeasible;
}

function applyChanges(articulation: Articulation): void {
  for (let i = 0; i < articulation.nodes.count; i++) {
    const node = articulation.nodes[i];
    node.body.velocity.add(node.change.linear);
    node.body.spin.add(node.change.angular);
  }
}

/** Makes the velocities satisfy the joints. It can be called again in one pass, after other impulses. */
export function solveJoints(articulation: Articulation, iterations: i32 = MOST_ITERATIONS): void {
  let isExact = articulation.pass === Pass.Move;
  // Backstops converge only as Jacobi's method does.
  const hasBackstops = articulation.backstops.count > 0;
  const progress = hasBackstops ? 0.95 : 0.5;
  const most = hasBackstops && iterations > 1 ? 3 * iterations : iterations;
  const isLong = !articulation.hasLoops && !hasBackstops && articulation.nodes.count >= LONG_TREE;
  let tolerance = articulation.touches ? TOUCHING_TOLERANCE : JOINT_TOLERANCE;
  let last = Infinity;
  for (let iteration = 0; iteration < most; iteration++) {
    let error = updateResiduals(articulation, isExact, tolerance);
    if (!(error > tolerance)) return;
    if (isLong && iteration === 0) tolerance = max(tolerance, min(error * TREE_GAIN, TOUCHING_TOLERANCE));
    // A warm start may leave more error than there was.
    if (articulation.isFactored && error > last * progress && (iteration > 1 || articulation.hasLoops)) {
      // Conflicting rows do not converge. Nor do rows that rotate too far in a substep; for those the linear prediction
      // is safe, as it can only remove energy.
      if (error < 10 * TOUCHING_TOLERANCE) return;
      if (!isExact) {
        if (error > 0.9 * last && !hasBackstops) articulation.hasConflict = true;
        return;
      }
      isExact = false;
      error = updateResiduals(articulation, false, tolerance);
    }
    const isFeasible = correct(articulation, iteration < RELEASE_ITERATIONS);
    applyChanges(articulation);
    const isSteady = !(articulation.pass === Pass.Move && growDampers(articulation)) && isFeasible;
    // The error falls by the same factor in each iteration, so the last need not be measured.
    if (isLong && isSteady && last < Infinity && error * error < tolerance * last) return;
    last = isSteady ? error : Infinity;
  }
}

/**
 * A chain that snaps taut has far more load than in the last substep. Stiffens the dampers of any joint whose load has
 * outgrown them, and returns whether there was one.
 */
function growDampers(articulation: Articulation): bool {
  let isOutgrown = false;
  for (let i = 0; i < articulation.joints.count; i++) {
    const joint = articulation.joints[i];
    const load = joint.impulse.distanceTo(joint.previousImpulse) / (articulation.h / 2);
    if (joint.broken || !needsDampers(joint, load, articulation.h)) continue;
    updateDampers(joint, load, articulation.h);
    articulation.isFactored = false;
    isOutgrown = true;
  }
  return isOutgrown;
}
