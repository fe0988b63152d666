// The scale and the stiffness of a row in the direct solver.
import { Six } from '../../core/math/six';
import { Vector } from '../../core/math/vector';
import { JOINT_PENALTY, LOCKED_SHARE, LOOP_PENALTY } from '../../core/tolerances';
import { Articulation } from '../../state/articulation';
import { Body } from '../../state/body';
import { Joint, Row, RowKind } from '../../state/joint';
import { holdAxes } from '../../state/locks';

/** The scale of a row's error: a radian, or the articulation's size. */
export function unitOf(articulation: Articulation, row: Row): f64 {
  return row.isAngular ? 1 : articulation.size;
}

export function inverseMassOf(body: Body, jacobian: Six): f64 {
  const turning = jacobian.angular.dot(body.spinFrom(jacobian.angular, Vector.scratch()));
  const free = body.inverseMass * jacobian.linear.lengthSquared() + turning;
  if (body.locks === 0 || !body.isDynamic) return free;
  const linear = holdAxes(body.positionLocks, Vector.scratch().copy(jacobian.linear)).lengthSquared();
  const unlocked = body.inverseMass * jacobian.linear.lengthSquared() + jacobian.angular.lengthSquared() / body.momentB;
  return max(body.inverseMass * linear + turning, LOCKED_SHARE * unlocked);
}

/** No less than `inverseMassOf` for any Jacobian of unit length. */
export function largestInverse(body: Body): f64 {
  return body.isDynamic ? max(body.inverseMass, 1 / min(body.momentA, min(body.momentB, body.momentC))) : 0;
}

/** The penalty stiffness of a row that is to hold exactly. */
export function rigidPenalty(articulation: Articulation, row: Row): f64 {
  // A motor of any strength gives way to the joints that forbid its motion.
  const share = row.kind === RowKind.Motor && articulation.hasConflict ? 0.01 : 1;
  const hasLoops = articulation.joints.count > articulation.nodes.count;
  const linear = (hasLoops ? LOOP_PENALTY : JOINT_PENALTY) * articulation.mass * share;
  const gearing = row.kind === RowKind.Lock ? 1 : articulation.gearing;
  return row.isAngular ? linear * articulation.size * articulation.size * gearing : linear;
}

export function speedOfRow(joint: Joint, row: Row): f64 {
  return speedOf(joint.a, row.a) + speedOf(joint.b, row.b);
}

export function speedOf(body: Body, jacobian: Six): f64 {
  return jacobian.linear.dot(body.velocity) + jacobian.angular.dot(body.spin);
}
