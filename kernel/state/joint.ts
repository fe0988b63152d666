import { Records } from '../core/collections';
import { Rotation } from '../core/math/rotation';
import { sumOfLanes, zero } from '../core/math/simd';
import { Six } from '../core/math/six';
import { Vector } from '../core/math/vector';
import { Body } from './body';
import { JointAxis } from './joint-axis';

export enum JointKind {
  Ball,
  Hinge,
  Slider,
  Fixed,
  Distance,
  Wheel,
  General,
  Gear,
  Pulley,
}

export enum RowKind {
  /** An equality constraint: the error is held at 0. */
  Lock,
  /** An inequality constraint: the error is held at 0 or more. */
  Limit,
  /** A motor that holds a speed. */
  Motor,
  /** A position motor. */
  Spring,
  Damper,
}

/** One scalar constraint of a joint. `a` and `b` are its Jacobian: its speed is a · (A's velocities) + b · (B's). */
@unmanaged
export class Row {
  @embed a: Six;
  @embed b: Six;
  kind: RowKind;
  /** Whether the row is in the active set, and so in the matrix. If not, its impulse stays at a bound. */
  isActive: bool;
  /** Whether it is on the spins alone. */
  isAngular: bool;
  /** The position error now, and after the drift at the current velocities. For a motor, spring or damper, the target speed. */
  error: f64;
  errorAhead: f64;
  /** The penalty stiffness: impulse per unit of speed error. */
  penalty: f64;
  /** In this pass: the accumulated impulse, and how much of it has been applied to the velocities. */
  impulse: f64;
  applied: f64;
  /** The speed error that the next solve has to remove. */
  residual: f64;
  /** What the soft solver starts from, in N or N·m. */
  force: f32;
  /** Of a motor or a spring. */
  axis: JointAxis;
}

export const MOST_AXES = 6;
export const MOST_ROWS = 22;

/**
 * A joint's first axis is its angle, offset or length. A wheel's second is its suspension, and a ball joint's other three
 * are its motor's. A general joint has three linear axes, then three angular ones.
 */
export function axisCountOf(kind: i32): i32 {
  return kind === JointKind.General ? MOST_AXES : kind === JointKind.Ball ? 4 : kind === JointKind.Wheel ? 2 : 1;
}

/** Its locks, two limits and a motor for each free axis, and its dampers. */
export function mostRowsOf(kind: i32): i32 {
  return kind === JointKind.General ? MOST_ROWS : kind === JointKind.Wheel ? 14 : kind === JointKind.Ball ? 13 : 12;
}

@shared
@unmanaged
export class Joint {
  // What the soft solver reads comes first.
  /** What that starts from: the force on `b` and, in 2D, the torques of the low and the high limit in z and w. */
  softForce: v128;
  /** The force that the direct solver last found in a net or a chain. The soft one yields only to the rest, so nothing sags as it takes over. */
  preload: v128;
  kind: i32;
  index: i32;
  a: Body;
  b: Body;
  axes: Records<JointAxis>;
  collide: bool;
  broken: bool;
  /** Whether any axis has a motor, a position motor, or a motor that is set to run. */
  hasMotor: bool;
  hasSpring: bool;
  isRunning: bool;
  /** Whether it is a ball joint with no limit or motor. */
  isPlainBall: bool;
  breakForce: f64;
  breakTorque: f64;
  swing: f64;
  /** In each body's own frame, about its centre of mass. */
  @embed anchorA: Vector;
  @embed anchorB: Vector;
  /** The reaction on `b` about its anchor: the mean over the last frame, and the impulses so far in this one. */
  @embed force: Vector;
  @embed torque: Vector;
  @embed impulse: Vector;
  @embed angularImpulse: Vector;
  /** `impulse` at the start of the substep, and the load in N in the last substep. */
  @embed previousImpulse: Vector;
  load: f64;
  /** From anchor A to anchor B, and from each centre of mass to its anchor, as last measured. */
  @embed line: Vector;
  @embed armA: Vector;
  @embed armB: Vector;

  /** The joint's index in each body's list of joints. */
  indexInA: i32;
  indexInB: i32;
  /** In each body's own frame. A frame's x is the joint's axis. */
  @embed frameA: Rotation;
  @embed frameB: Rotation;
  /** The load that its dampers are made for. */
  dampedLoad: f64;
  rows: Records<Row>;
  rowCount: i32;
  firstDamper: i32;
  /** The off-diagonal matrix block that couples the two bodies, if both are dynamic. */
  block: Block | null;
  /** Of a general joint: which axis of its frame is the twist axis. The other two angles are those of the swing. */
  twistAxis: i32;
  /** A wheel's suspension on A, along this frame's x. For a ball joint, the principal axes on B of what its motor turns. */
  @embed secondFrame: Rotation;
  /** The angle by which a wheel's axle is turned about its suspension. */
  steering: f64;
  /** Where a ball joint's motor turns B to, about A's own axes. */
  @embed target: Rotation;
  /** Its articulation's mass when the inertias of its axes were found, or 0. */
  tunedMass: f64;
  /** Of a gear or a pulley; and the points of the world that a pulley's rope runs through. */
  ratio: f64;
  @embed groundA: Vector;
  @embed groundB: Vector;

  get mayBreak(): bool {
    return min(this.breakForce, this.breakTorque) < Infinity;
  }

  get axisCount(): i32 {
    return axisCountOf(this.kind);
  }

  /** The number of axes whose angle may have whole turns in it. */
  private get turningCount(): i32 {
    return this.kind === JointKind.General ? MOST_AXES : 1;
  }

  save(): void {
    for (let i = 0; i < this.turningCount; i++) this.axes[i].savedCoordinate = this.axes[i].coordinate;
  }

  other(body: Body): Body {
    return body === this.a ? this.b : this.a;
  }

  restore(): void {
    for (let i = 0; i < this.turningCount && (this.a.isAwake || this.b.isAwake); i++)
      this.axes[i].coordinate = this.axes[i].savedCoordinate;
    this.broken = false;
    this.load = 0;
    for (let i = 0; i < this.rowCount; i++) {
      const row = this.rows[i];
      if (!isFinite(row.force)) row.force = 0;
      row.impulse = row.applied = 0;
    }
    if (!isFinite(sumOfLanes(this.softForce))) this.softForce = zero();
    this.forgetImpulses();
  }

  forgetImpulses(): void {
    this.impulse.clear();
    this.previousImpulse.clear();
    this.angularImpulse.clear();
  }
}

/** A 6×6 block of the upper triangle of an articulation's matrix. */
@unmanaged
export class Block {
  @embed row0: Six;
  @embed row1: Six;
  @embed row2: Six;
  @embed row3: Six;
  @embed row4: Six;
  @embed row5: Six;
  /** The index of the node in the block's column. */
  column: i32;

  get rows(): Records<Six> {
    return changetype<Records<Six>>(this);
  }

  /** Takes its transpose times one vector from another. */
  takeTransposed(vector: Six, from: Six): void {
    for (let r = 0; r < 6; r++) from.addScaled(this.rows[r], -vector.at(r));
  }

  /** Adds factor · left · rightᵀ. */
  addProduct(left: Six, right: Six, factor: f64): void {
    // Over half of a Jacobian is zeros.
    for (let r = 0; r < 6; r++) if (left.at(r) !== 0) this.rows[r].addScaled(right, factor * left.at(r));
  }
}
