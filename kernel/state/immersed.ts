import { Span } from '../core/collections';
import { Vec3 } from '../core/math/simd';
import { FRAME_TIME } from '../core/tolerances';
import { FaceValues } from './face-values';

/** A body, a particle or a vertex that a liquid touches. */
@unmanaged
export class Immersed {
  /** What the liquids are expected to exert in the next step, in N and N·m. Its own solver takes that as a steady load. */
  force: Vec3;
  torque: Vec3;
  /** Of a vertex, the inertia that it is given to bear that, in kg. */
  addedMass: f32;
  /** A bound on the square of the rate at which it bobs, in 1/s². */
  stiffness: f32;

  // The rest is for the liquids' part of a step.

  /** Its mass over that which the solve gives it. */
  lightness: f32;
  /** The seconds for which `force` has been taken back. */
  time: f32;
  /** The last step and the last substep that touched it. */
  touchedIn: i32;
  stamp: u32;
  isAnswered: bool;
  /** A bit for each side on which it lies against a wall. */
  seams: i32;
  /** Its own address. That file imports this one, so it has no type here. */
  thing: usize;
  vertex: i32;
  velocity: Vec3;
  spin: Vec3;
  startVelocity: Vec3;
  startSpin: Vec3;
  /** From the liquids so far. */
  impulse: Vec3;
  angularImpulse: Vec3;
  /** By the side of the cells that it is on: how many faces it has, and the area that their seams with a floor stand for. */
  @embed wetted: FaceValues;
  @embed foot: FaceValues;
  /** In an iteration of the solve: the impulses of the trial pressures, and once `isAnswered` the velocities that those give. */
  trial: Vec3;
  trialSpin: Vec3;

  /** In 1/s. A step of several frames is too long for it to bob in, so it creeps to its level instead. */
  dragFor(timeStep: f64): f64 {
    return v128.any_true(this.force) ? this.stiffness * max(timeStep - 2 * FRAME_TIME, 0) : 0;
  }

  /** The six columns of its inverse mass matrix: their linear halves, and then their angular ones. */
  get inverseMass(): Span<Vec3> {
    return changetype<Span<Vec3>>(changetype<usize>(this) + offsetof<Immersed>('column0'));
  }

  column0: Vec3;
  column1: Vec3;
  column2: Vec3;
  column3: Vec3;
  column4: Vec3;
  column5: Vec3;
  column6: Vec3;
  column7: Vec3;
  column8: Vec3;
  column9: Vec3;
  column10: Vec3;
  column11: Vec3;
}
