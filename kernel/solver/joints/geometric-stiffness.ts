// Geometric stiffness: a load makes a joint's bodies vibrate sideways, like a plucked string. The part of that
// vibration that the substep cannot resolve is damped inside the matrix; without that, a heavy load on light links
// explodes.

import { Vector } from '../../core/math/vector';
import { Body } from '../../state/body';
import { Joint, JointKind, Row, RowKind } from '../../state/joint';

/** The largest (ω·h)² of transverse vibration that a substep resolves. */
export const RESOLVED_PHASE_SQUARED: f64 = 0.5;
const SMOOTHING: f64 = 0.1;

/** The transverse acceleration of a distance joint, per unit of its force and of sideways offset. */
function swayRate(joint: Joint): f64 {
  if (joint.kind !== JointKind.Distance || !(joint.axes[0].coordinate > 0)) return 0;
  return (joint.a.maxInverseMass(joint.armA) + joint.b.maxInverseMass(joint.armB)) / joint.axes[0].coordinate;
}

/** The ω² of the transverse vibration under a load in N. */
export function geometricRateSquared(joint: Joint, load: f64): f64 {
  return 2 * load * (joint.a.tiltRate(joint.armA) + joint.b.tiltRate(joint.armB) + swayRate(joint));
}

export function needsDampers(joint: Joint, load: f64, h: f64): bool {
  return load > 2 * joint.dampedLoad && geometricRateSquared(joint, load) * h * h > RESOLVED_PHASE_SQUARED;
}

/** Adds a joint's damper rows, or stiffens those that it has. */
export function updateDampers(joint: Joint, load: f64, h: f64): void {
  if (!needsDampers(joint, load, h)) return;
  const had = joint.rowCount;
  const impulse = load * h * h * (1 - RESOLVED_PHASE_SQUARED / (geometricRateSquared(joint, load) * h * h));
  joint.dampedLoad = load;
  joint.rowCount = joint.firstDamper;
  dampBody(joint, joint.a, joint.armA, impulse);
  dampBody(joint, joint.b, joint.armB, impulse);
  if (swayRate(joint) > 0) {
    const axis = Vector.scratch();
    for (let i = 0; i < 2; i++) {
      const row = addDamper(joint, impulse / joint.axes[0].coordinate, false);
      row.b.linear.copy(perpendicularTo(joint.line, i, axis));
      row.a.linear.setScaled(axis, -1);
      row.a.angular.setCross(joint.armA, row.a.linear);
      row.b.angular.setCross(joint.armB, row.b.linear);
    }
  }
  for (let i = had; i < joint.rowCount; i++) joint.rows[i].impulse = joint.rows[i].applied = 0;
}

/** Low-pass filters a body's spin. Dampers act only on the difference from that, so they barely affect a swing. */
export function filterSpin(body: Body): void {
  body.smoothSpin.setBlend(body.smoothSpin, 1 - SMOOTHING, body.spin, SMOOTHING);
}

function dampBody(joint: Joint, body: Body, arm: Vector, impulse: f64): void {
  // A lone pendulum has no transverse mode, since its pivot is fixed.
  const isLone =
    body.joints.count === 1 &&
    !joint.other(body).isDynamic &&
    joint.kind !== JointKind.Distance &&
    joint.kind !== JointKind.Pulley;
  if (isLone || body.tiltRate(arm) === 0) return;
  for (let i = 0; i < 2; i++) {
    const row = addDamper(joint, impulse * arm.length(), true);
    row.error = perpendicularTo(arm, i, (body === joint.a ? row.a : row.b).angular).dot(body.smoothSpin);
  }
}

function addDamper(joint: Joint, penalty: f64, isAngular: bool): Row {
  const row = joint.rows[joint.rowCount++];
  row.a.clear();
  row.b.clear();
  row.kind = RowKind.Damper;
  row.isActive = true;
  row.isAngular = isAngular;
  row.error = 0;
  row.penalty = penalty;
  return row;
}

/** Vector 0 or 1 of an orthonormal basis perpendicular to a line. */
function perpendicularTo(line: Vector, which: i32, out: Vector): Vector {
  out.setCross(line, abs(line.x) < abs(line.y) ? out.set(1, 0, 0) : out.set(0, 1, 0));
  if (which > 0) out.setCross(line, out);
  out.normalize();
  return out;
}
