// Gears and pulleys: one row ties a motion of the first body to a motion of the second.
import { Vector } from '../../core/math/vector';
import { Articulation } from '../../state/articulation';
import { Body } from '../../state/body';
import { Joint, JointKind, RowKind } from '../../state/joint';
import { speedOfRow } from './penalty';
import { builder } from './row-builder';

/** The row is on the spins alone. Its error is the slip that they have added up to, which no change of pose can mend. */
export function addGear(joint: Joint): void {
  const slip = builder.h > 0 ? joint.axes[0].coordinate : 0;
  const row = builder.add(
    RowKind.Lock,
    builder.isAhead ? slip + builder.h * speedOfRow(joint, joint.rows[0]) : slip,
    true,
  );
  if (!row) return;
  row.a.clear();
  row.b.clear();
  row.a.angular.setScaled(builder.x, joint.ratio);
  row.b.angular.copy(builder.axisOfB);
  joint.axes[0].speed = builder.axisOfB.dot(joint.b.spin);
}

/** Before a drift. */
export function noteGearSlip(articulation: Articulation, h: f64): void {
  for (let i = 0; i < articulation.joints.count && articulation.hasGears; i++) {
    const joint = articulation.joints[i];
    if (joint.kind === JointKind.Gear && joint.rowCount > 0)
      joint.axes[0].coordinate += h * speedOfRow(joint, joint.rows[0]);
  }
}

/** The rope's length is A's side plus `ratio` times B's. It can go slack, and each end stops just short of its pulley. */
export function addPulley(joint: Joint): void {
  const time = builder.isAhead ? builder.h : 0;
  const ropeA = ropeTo(joint.a, builder.armA, joint.groundA, time, Vector.scratch());
  const ropeB = ropeTo(joint.b, builder.armB, joint.groundB, time, Vector.scratch());
  // An end that would pass right through its pulley has a negative length, along the rope as it lies now.
  const stopA = builder.isAhead ? ropeA.dot(joint.rows[1].a.linear) : ropeA.length();
  const stopB = builder.isAhead ? ropeB.dot(joint.rows[2].b.linear) : ropeB.length();
  const lengthA = copysign(ropeA.normalize(), stopA);
  const length = lengthA + joint.ratio * copysign(ropeB.normalize(), stopB);
  addRopeRow(joint.axes[0].high - length, ropeA, -1, ropeB, -joint.ratio);
  addRopeRow(stopA - clearanceOf(joint.a), ropeA, 1, ropeB, 0);
  addRopeRow(stopB - clearanceOf(joint.b), ropeA, 0, ropeB, 1);
  if (builder.isAhead) return;
  const velocity = Vector.scratch();
  const ofA = ropeA.dot(joint.a.velocityAt(builder.armA, velocity));
  joint.axes[0].speed = ofA + joint.ratio * ropeB.dot(joint.b.velocityAt(builder.armB, velocity));
  joint.axes[0].coordinate = length;
}

function clearanceOf(body: Body): f64 {
  return body.isDynamic ? body.shape.thickness / 4 : 0;
}

export function ropeTo(body: Body, arm: Vector, ground: Vector, time: f64, out: Vector): Vector {
  out.setDifference(body.position, ground).addScaled(body.velocity, time).add(arm);
  return out.lengthSquared() > 0 ? out : out.set(0, -1e-100, 0);
}

function addRopeRow(error: f64, wayA: Vector, ofA: f64, wayB: Vector, ofB: f64): void {
  const row = builder.add(RowKind.Limit, error, false);
  if (!row) return;
  row.a.angular.setCross(builder.armA, row.a.linear.setScaled(wayA, ofA));
  row.b.angular.setCross(builder.armB, row.b.linear.setScaled(wayB, ofB));
}
