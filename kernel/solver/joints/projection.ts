// An edit can leave a joint far apart. Closing the gap by impulses would fling the bodies, so their positions are
// projected onto the constraints first, without adding velocity.

import { Six } from '../../core/math/six';
import { Vector } from '../../core/math/vector';
import { JOINT_SAG } from '../../core/tolerances';
import { Articulation } from '../../state/articulation';
import { Body } from '../../state/body';
import { Joint, RowKind } from '../../state/joint';
import { reorient } from '../../state/motion';
import { Pass } from '../../state/pass';
import { rigid } from '../../state/rigid-system';
import { world } from '../../state/world';
import { sizeOfJoint } from './loads';
import { inverseMassOf, unitOf } from './penalty';
import { measureJoint } from './rows';
import { correct, measure } from './solver';

const MOST_ITERATIONS = 200;
/** Errors up to this fraction of an articulation's size, or of a radian, are left to the velocity solver. */
const LARGE_ERROR: f64 = 0.01;
const CONVERGED_ERROR: f64 = 1e-6;
/** Radians that a body may turn in one iteration, since the Jacobians are valid only for small angles. */
const LONGEST_TURN: f64 = 0.3;

export function settleJoints(): void {
  for (let i = 0; i < rigid.awake.count; i++) {
    const articulation = rigid.awake[i].articulation;
    if (articulation === null || !articulation.isDisturbed) continue;
    articulation.isDisturbed = false;
    // The rest follow what the user has placed, as far as they can.
    articulation.keepsPlaced = true;
    settle(articulation, LARGE_ERROR);
    articulation.keepsPlaced = false;
    settle(articulation, LARGE_ERROR);
  }
}

/** Projects the poses onto the constraints. Does nothing unless an error exceeds `allowed`. */
export function settle(articulation: Articulation, allowed: f64): void {
  if (articulation.blocks.count === 0) {
    settleNet(articulation);
    return;
  }
  articulation.pass = Pass.Move;
  for (
    let iteration = 0;
    iteration < MOST_ITERATIONS && measureErrors(articulation) > (iteration ? CONVERGED_ERROR : allowed);
    iteration++
  ) {
    correct(articulation, false);
    const nodes = articulation.nodes;
    let turn = LONGEST_TURN;
    for (let i = 0; i < nodes.count; i++) turn = max(turn, nodes[i].change.angular.length());
    for (let i = 0; i < nodes.count; i++) {
      // Translation is linear, so it can be applied in full; only rotation has to be limited.
      moveBy(nodes[i].body, nodes[i].change.linear, nodes[i].change.angular.scale(LONGEST_TURN / turn));
    }
  }
  articulation.isMeasured = false;
  for (let i = 0; i < articulation.joints.count; i++) articulation.joints[i].forgetImpulses();
}

/** Sets each row's residual to its position error, and returns the largest relative error. */
function measureErrors(articulation: Articulation): f64 {
  measure(articulation, 0);
  let largest: f64 = 0;
  for (let i = 0; i < articulation.joints.count; i++) {
    const joint = articulation.joints[i];
    for (let r = 0; r < joint.rowCount; r++) {
      const row = joint.rows[r];
      row.isActive = row.kind === RowKind.Lock || row.error < 0;
      row.impulse = row.applied = 0;
      row.residual = row.error;
      if (row.isActive) largest = max(largest, abs(row.error) / unitOf(articulation, row));
    }
  }
  return largest;
}

/** Where a net has no matrix, its rows are projected one by one, until the soft solver can do the rest. */
function settleNet(articulation: Articulation): void {
  const joints = articulation.joints;
  let isApart = true;
  for (let iteration = 0; iteration < MOST_ITERATIONS && isApart; iteration++) {
    isApart = false;
    for (let i = 0; i < joints.count; i++) {
      if (projectJoint(joints[iteration & 1 ? joints.count - 1 - i : i], articulation.keepsPlaced)) isApart = true;
    }
  }
}

/** Closes the joint's worst row. Returns whether that was further off than the soft solver may leave it. */
function projectJoint(joint: Joint, keepsPlaced: bool): bool {
  measureJoint(joint, 0);
  let worst = joint.rows[0];
  let most: f64 = 0;
  for (let r = 0; r < joint.rowCount; r++) {
    const row = joint.rows[r];
    const error = (row.kind === RowKind.Lock ? abs(row.error) : -row.error) / (row.isAngular ? 1 : sizeOfJoint(joint));
    if (error > most) worst = row;
    most = max(most, error);
  }
  if (most < JOINT_SAG) return false;
  const movesA = joint.a.isDynamic && !(keepsPlaced && joint.a.isPlaced);
  const movesB = joint.b.isDynamic && !(keepsPlaced && joint.b.isPlaced);
  if (!movesA && !movesB) return false;
  const shift =
    -worst.error / ((movesA ? inverseMassOf(joint.a, worst.a) : 0) + (movesB ? inverseMassOf(joint.b, worst.b) : 0));
  const work = Vector.scratch();
  if (movesA)
    moveBy(joint.a, work.setScaled(worst.a.linear, shift * joint.a.inverseMass), turnOf(joint.a, worst.a, shift));
  if (movesB)
    moveBy(joint.b, work.setScaled(worst.b.linear, shift * joint.b.inverseMass), turnOf(joint.b, worst.b, shift));
  return most > 4 * JOINT_SAG;
}

function turnOf(body: Body, jacobian: Six, impulse: f64): Vector {
  const turn = body.spinFrom(jacobian.angular, Vector.scratch()).scale(impulse);
  return turn.scale(LONGEST_TURN / max(turn.length(), LONGEST_TURN));
}

function moveBy(body: Body, shift: Vector, turn: Vector): void {
  body.carryBy(shift, world.gravity);
  body.boxSlack = 0;
  body.shiftedIn = world.stepCount;
  reorient(body, turn);
  for (let j = 0; j < body.pairs.count; j++) body.pairs[j].leeway = 0;
}
