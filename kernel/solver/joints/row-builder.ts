// Writes a joint's rows: locks, and the limits and motor of any coordinate that it leaves free.
import { Rotation } from '../../core/math/rotation';
import { Vector } from '../../core/math/vector';
import { confineRow } from '../../core/plane';
import { Joint, Row, RowKind } from '../../state/joint';
import { JointAxis } from '../../state/joint-axis';

/** A joint's anchors and frames in some pose of its bodies, and the next row to write. */
@unmanaged
class RowBuilder {
  joint: Joint;
  count: i32;
  /** Whether the pose is the one predicted after the drift. Only the errors are computed then. */
  isAhead: bool;
  h: f64;
  rotationA: Rotation;
  rotationB: Rotation;
  @embed armA: Vector;
  @embed armB: Vector;
  /** From the first anchor to the second. */
  @embed line: Vector;
  @embed frameA: Rotation;
  @embed frameB: Rotation;
  /** The first frame's axes, and the second's x. */
  @embed x: Vector;
  @embed y: Vector;
  @embed z: Vector;
  @embed axisOfB: Vector;

  /** Returns the row if its Jacobian is needed too. */
  add(kind: RowKind, error: f64, isAngular: bool): Row | null {
    const row = this.joint.rows[this.count];
    const isNew = this.count++ >= this.joint.rowCount || row.kind !== kind;
    if (this.isAhead) {
      row.errorAhead = error;
      return null;
    }
    if (isNew) {
      row.isActive = kind !== RowKind.Limit;
      row.impulse = row.applied = 0;
      row.force = 0;
    }
    row.kind = kind;
    row.isAngular = isAngular;
    row.error = error;
    return row;
  }

  /** Constrains B's anchor relative to A along a direction or, if `isAngular`, B's relative spin about it. */
  addRow(kind: RowKind, error: f64, direction: Vector, sign: f64, isAngular: bool): Row | null {
    if (!confineRow(direction, isAngular)) return null;
    const row = this.add(kind, error, isAngular);
    if (!row) return null;
    if (isAngular) {
      row.a.linear.clear();
      row.b.linear.clear();
      row.a.angular.setScaled(direction, -sign);
      row.b.angular.setScaled(direction, sign);
    } else {
      row.a.linear.setScaled(direction, -sign);
      row.b.linear.setScaled(direction, sign);
      row.a.angular.setCross(this.armA, row.a.linear);
      row.b.angular.setCross(this.armB, row.b.linear);
    }
    return row;
  }

  lock(error: Vector, direction: Vector, isAngular: bool): void {
    this.addRow(RowKind.Lock, error.dot(direction), direction, 1, isAngular);
  }

  lockAll(error: Vector, isAngular: bool): void {
    const axis = Vector.scratch();
    this.lock(error, axis.set(1, 0, 0), isAngular);
    this.lock(error, axis.set(0, 1, 0), isAngular);
    this.lock(error, axis.set(0, 0, 1), isAngular);
  }

  /** Finds the axes of the two frames. */
  takeAxes(): void {
    this.frameA.apply(this.x.set(1, 0, 0), this.x);
    this.frameA.apply(this.y.set(0, 1, 0), this.y);
    this.z.setCross(this.x, this.y);
    this.frameB.apply(this.axisOfB.set(1, 0, 0), this.axisOfB);
  }

  /** The rows of one axis. `direction` is the gradient of its coordinate. */
  addAxis(axis: JointAxis, coordinate: f64, direction: Vector, isAngular: bool): void {
    if (!this.isAhead) {
      axis.coordinate = coordinate;
      axis.speed = this.speedAlong(direction, isAngular);
    }
    if (axis.isLocked) {
      this.addRow(RowKind.Lock, coordinate - axis.low, direction, 1, isAngular);
      return;
    }
    if (isFinite(axis.low)) this.addRow(RowKind.Limit, coordinate - axis.low, direction, 1, isAngular);
    if (isFinite(axis.high)) this.addRow(RowKind.Limit, axis.high - coordinate, direction, -1, isAngular);
    if (axis.strength === 0 || this.h === 0) return;
    // A motor that drove into a limit would fight it at full strength.
    const speed = min(max(axis.motorSpeed, (axis.low - coordinate) / this.h), (axis.high - coordinate) / this.h);
    const row = this.addRow(axis.isSpring ? RowKind.Spring : RowKind.Motor, speed, direction, 1, isAngular);
    if (row) row.axis = axis;
  }

  private speedAlong(direction: Vector, isAngular: bool): f64 {
    const joint = this.joint;
    if (isAngular) return direction.dot(joint.b.spin) - direction.dot(joint.a.spin);
    const velocity = Vector.scratch();
    const ofB = direction.dot(joint.b.velocityAt(this.armB, velocity));
    return ofB - direction.dot(joint.a.velocityAt(this.armA, velocity));
  }
}

export const builder = scratch<RowBuilder>();

/** Axis 0, 1 or 2 of a frame. */
export function axisOfFrame(frame: Rotation, index: i32, out: Vector): Vector {
  return frame.apply(out.set(+(index === 0), +(index === 1), +(index === 2)), out);
}
