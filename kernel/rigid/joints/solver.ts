// Solves an assembly's joints together. Each held row is a very firm damper in one sparse matrix, and what it leaves is
// taken up by the next round (the method of multipliers), so loops whose joints repeat each other need no special care.
//
// Before the drift, rows push along the directions that they have then, by as much as makes their errors right after it.
// That is RATTLE (Andersen 1983), which keeps energy.
import { Rotation } from '../../math/rotation';
import { Six } from '../../math/six';
import { Vector } from '../../math/vector';
import { Pass } from '../../particles/coupling';
import {
  JOINT_FIRMNESS,
  JOINT_MENDING,
  JOINT_PLAY,
  JOINT_TOLERANCE,
  LIMIT_REACHED,
  STIFFEST_ROW,
  TOUCHING_TOLERANCE,
} from '../../tolerances';
import { Body } from '../body';
import { spinFreely } from '../motion';
import { Assembly } from './assembly';
import { Joint, Row, RowKind } from './joint';
import { factor, resetMatrix, substitute } from './matrix';
import { needsSteadying, steady } from './quiver';
import { foreseeJoint, measureJoint } from './rows';

const MOST_ROUNDS = 12;
/** Rounds in which rows may be let go. After them they are only taken on, so that the search ends. */
const FREE_ROUNDS = 6;

export function beginPass(assembly: Assembly, h: f64, pass: Pass): void {
  const joints = assembly.joints;
  if (pass === Pass.Relax || !assembly.isMeasured || abs(h - assembly.h) > 1e-6 * h) measure(assembly, h);
  assembly.pass = pass;
  for (let i = 0; i < joints.count; i++) {
    const joint = joints[i];
    for (let r = 0; r < joint.rowCount; r++) {
      const row = joint.rows[r];
      if (row.isHeld && isSlack(assembly, row)) hold(assembly, row, false);
      row.impulse =
        row.kind === RowKind.Motor && !row.isHeld ? copysign((joint.motorStrength * h) / 2, row.impulse) : 0;
      row.applied = 0;
    }
  }
}

export function measure(assembly: Assembly, h: f64): void {
  const joints = assembly.joints;
  assembly.h = h;
  assembly.isMeasured = true;
  assembly.isFactored = false;
  assembly.mass = assembly.size = 0;
  for (let i = 0; i < assembly.nodes.count; i++) {
    const body = assembly.nodes[i].body;
    assembly.mass += body.mass;
    assembly.size = max<f64>(assembly.size, body.shape.reach);
  }
  for (let i = 0; i < joints.count; i++) {
    const joint = joints[i];
    measureJoint(joint, h);
    if (joint.a.isDynamic) assembly.size = max(assembly.size, joint.armA.length());
    if (joint.b.isDynamic) assembly.size = max(assembly.size, joint.armB.length());
  }
  let worst: f64 = 0;
  for (let i = 0; i < joints.count; i++) {
    for (let r = 0; r < joints[i].rowCount; r++) {
      const row = joints[i].rows[r];
      if (row.kind === RowKind.Motor || row.kind === RowKind.Damper) continue;
      worst = max(worst, (row.kind === RowKind.Limit ? -row.error : abs(row.error)) / unitOf(assembly, row));
    }
  }
  assembly.mending = worst > JOINT_PLAY ? (JOINT_MENDING * min(worst - JOINT_PLAY, JOINT_MENDING)) / worst : 0;
}

function toleranceOf(assembly: Assembly): f64 {
  return assembly.touches ? TOUCHING_TOLERANCE : JOINT_TOLERANCE;
}

function turns(row: Row): bool {
  return row.b.linear.lengthSquared() === 0;
}

/** What a row's error is measured against: a radian, or the assembly's size. */
export function unitOf(assembly: Assembly, row: Row): f64 {
  return turns(row) ? 1 : assembly.size;
}

/** A limit that has not been reached has no say over the velocities that a substep ends with. */
function isSlack(assembly: Assembly, row: Row): bool {
  return (
    row.kind === RowKind.Limit && assembly.pass === Pass.Relax && row.error > LIMIT_REACHED * unitOf(assembly, row)
  );
}

function hold(assembly: Assembly, row: Row, isHeld: bool): void {
  row.isHeld = isHeld;
  assembly.isFactored = false;
}

function mobilityOf(body: Body, jacobian: Six): f64 {
  const turning = jacobian.angular.dot(body.spinFrom(jacobian.angular, Vector.scratch()));
  return body.inverseMass * jacobian.linear.lengthSquared() + turning;
}

function buildMatrix(assembly: Assembly): void {
  resetMatrix(assembly);
  const firm = JOINT_FIRMNESS * assembly.mass;
  for (let i = 0; i < assembly.joints.count; i++) {
    const joint = assembly.joints[i];
    const a = joint.a;
    const b = joint.b;
    const block = joint.block;
    for (let r = 0; r < joint.rowCount; r++) {
      const row = joint.rows[r];
      if (!row.isHeld) continue;
      const most = STIFFEST_ROW / (mobilityOf(a, row.a) + mobilityOf(b, row.b));
      const wanted =
        row.kind === RowKind.Damper ? row.firmness : turns(row) ? firm * assembly.size * assembly.size : firm;
      const firmness = min(wanted, most);
      row.firmness = firmness;
      if (a.isDynamic) assembly.blocks[assembly.nodes[a.node].first].addProduct(row.a, row.a, firmness);
      if (b.isDynamic) assembly.blocks[assembly.nodes[b.node].first].addProduct(row.b, row.b, firmness);
      if (block) block.addProduct(a.node < b.node ? row.a : row.b, a.node < b.node ? row.b : row.a, firmness);
    }
  }
  factor(assembly);
  assembly.isFactored = true;
}

function speedOf(body: Body, jacobian: Six): f64 {
  return jacobian.linear.dot(body.velocity) + jacobian.angular.dot(body.spin);
}

function aheadOf(assembly: Assembly, body: Body, out: Rotation): Rotation {
  return body.isDynamic ? assembly.nodes[body.node].ahead : out.copy(body.rotation).turn(body.spin, assembly.h);
}

/** Finds the errors that the drift would leave. */
function foresee(assembly: Assembly): void {
  for (let i = 0; i < assembly.nodes.count; i++) {
    const node = assembly.nodes[i];
    spinFreely(node.body, assembly.h, node.ahead.copy(node.body.rotation), Vector.scratch());
  }
  for (let i = 0; i < assembly.joints.count; i++) {
    const joint = assembly.joints[i];
    const ofA = aheadOf(assembly, joint.a, Rotation.scratch());
    foreseeJoint(joint, ofA, aheadOf(assembly, joint.b, Rotation.scratch()), assembly.h);
  }
}

/** The error that a row may keep after the drift. One that it began with is mended a little at a time. */
function keptError(assembly: Assembly, row: Row): f64 {
  return row.kind === RowKind.Limit && row.error > 0 ? 0 : row.error * (1 - assembly.mending);
}

/**
 * Gives each row its excess, and takes on those that have begun to bear. Returns the largest excess as an error over a
 * substep. `isExact` goes by the true errors after the drift rather than by their rates.
 */
function review(assembly: Assembly, isExact: bool): f64 {
  const h = assembly.h;
  if (isExact) foresee(assembly);
  let largest: f64 = 0;
  for (let i = 0; i < assembly.joints.count; i++) {
    const joint = assembly.joints[i];
    for (let r = 0; r < joint.rowCount; r++) {
      const row = joint.rows[r];
      let excess = speedOf(joint.a, row.a) + speedOf(joint.b, row.b);
      if (row.kind === RowKind.Motor) excess -= row.error;
      else if (row.kind === RowKind.Damper) excess += row.applied / row.firmness - row.error;
      else if (isExact) excess = (row.errorAhead - keptError(assembly, row)) / h;
      else if (assembly.pass === Pass.Move) excess += (row.error - keptError(assembly, row)) / h;
      row.excess = excess;
      const size = (abs(excess) * h) / unitOf(assembly, row);
      const bears = row.kind === RowKind.Limit ? excess < 0 && !isSlack(assembly, row) : excess * row.impulse > 0;
      if (!row.isHeld && bears && size > toleranceOf(assembly)) hold(assembly, row, true);
      if (row.isHeld) largest = max(largest, size);
      if (row.impulse !== row.applied) largest = max(largest, 2 * toleranceOf(assembly));
    }
  }
  return largest;
}

/** One solve of the matrix. Returns whether every row's impulse is within its bounds. */
export function correct(assembly: Assembly, mayLetGo: bool): bool {
  if (!assembly.isFactored) buildMatrix(assembly);
  const nodes = assembly.nodes;
  const joints = assembly.joints;
  for (let i = 0; i < nodes.count; i++) nodes[i].change.clear();
  for (let i = 0; i < joints.count; i++) {
    const joint = joints[i];
    for (let r = 0; r < joint.rowCount; r++) {
      const row = joint.rows[r];
      if (row.isHeld) row.impulse -= row.firmness * row.excess;
      if (joint.a.isDynamic) nodes[joint.a.node].change.addScaled(row.a, row.impulse - row.applied);
      if (joint.b.isDynamic) nodes[joint.b.node].change.addScaled(row.b, row.impulse - row.applied);
    }
  }
  substitute(assembly);
  let stands = true;
  for (let i = 0; i < joints.count; i++) if (!book(assembly, joints[i], mayLetGo)) stands = false;
  return stands;
}

/** Adds up the impulses that the solve has given, and lets go of the rows that have passed a bound. */
function book(assembly: Assembly, joint: Joint, mayLetGo: bool): bool {
  const nodes = assembly.nodes;
  const most = (joint.motorStrength * assembly.h) / 2;
  let stands = true;
  for (let r = 0; r < joint.rowCount; r++) {
    const row = joint.rows[r];
    if (row.isHeld && joint.a.isDynamic) row.impulse -= row.firmness * row.a.dot(nodes[joint.a.node].change);
    if (row.isHeld && joint.b.isDynamic) row.impulse -= row.firmness * row.b.dot(nodes[joint.b.node].change);
    const change = row.kind === RowKind.Damper ? 0 : row.impulse - row.applied;
    if (turns(row)) joint.angularImpulse.addScaled(row.b.angular, change);
    else joint.impulse.addScaled(row.b.linear, change);
    row.applied = row.impulse;
    const isPast =
      row.kind === RowKind.Limit ? row.impulse < 0 && mayLetGo : row.kind === RowKind.Motor && abs(row.impulse) > most;
    if (!row.isHeld || !isPast) continue;
    hold(assembly, row, false);
    row.impulse = row.kind === RowKind.Motor ? copysign(most, row.impulse) : 0;
    stands = false;
  }
  return stands;
}

function applyChanges(assembly: Assembly): void {
  for (let i = 0; i < assembly.nodes.count; i++) {
    const node = assembly.nodes[i];
    node.body.velocity.add(node.change.linear);
    node.body.spin.add(node.change.angular);
  }
}

/** Brings the velocities into agreement with the joints. It can be called again in one pass, after other impulses. */
export function solveJoints(assembly: Assembly, rounds: i32 = MOST_ROUNDS): void {
  let isExact = assembly.pass === Pass.Move;
  let last = Infinity;
  for (let round = 0; round < rounds; round++) {
    let error = review(assembly, isExact);
    if (!(error > toleranceOf(assembly))) return;
    if (assembly.isFactored && error > last / 2) {
      // Rows that contradict each other get no better. Nor do those that turn too far in a substep; for them, a push
      // that goes by their rates is safe, as it can only take energy away.
      if (!isExact || error < 10 * TOUCHING_TOLERANCE) return;
      isExact = false;
      error = review(assembly, false);
    }
    const stands = correct(assembly, round < FREE_ROUNDS);
    applyChanges(assembly);
    last = stands ? error : Infinity;
    if (assembly.pass === Pass.Move && steadyOutgrown(assembly)) last = Infinity;
  }
}

/** A chain that snaps taut has a load that the last substep knew nothing of. Returns whether any joint's has outgrown its dampers. */
function steadyOutgrown(assembly: Assembly): bool {
  let isOutgrown = false;
  for (let i = 0; i < assembly.joints.count; i++) {
    const joint = assembly.joints[i];
    const load = joint.impulse.distanceTo(joint.earlierImpulse) / (assembly.h / 2);
    if (joint.broken || !needsSteadying(joint, load, assembly.h)) continue;
    steady(joint, load, assembly.h);
    assembly.isFactored = false;
    isOutgrown = true;
  }
  return isOutgrown;
}
