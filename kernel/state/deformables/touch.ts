import { Vec3 } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';

/** All that a deformable has done to one other thing in a step. */
@unmanaged
export class Touch {
  /** In the deformable's frame, the mean place of the impulses since the two met; and their sum. */
  pressureCenter: Vec3;
  pressed: f32;
  /** The first place, and the direction towards the deformable there. */
  @embed point: Vector;
  @embed normal: Vector;
  /** The impulses along the normals in N·s, added as vectors and as numbers. */
  @embed resultant: Vector;
  impulse: f64;
  /** The same with friction. */
  @embed total: Vector;
  /** At which they met, if they did not touch in the step before; otherwise 0. */
  speed: f64;
  /** If a soft body is to bounce off this: the time then, and their energy. */
  time: f64;
  energy: f64;
  /** Along the normal, the other's speed and the one that the soft body should leave it with. */
  otherSpeed: f64;
  rebound: f64;
  /** It may have been removed since, so only its serial number is safe to compare. */
  other: usize;
  serial: u32;
  piece: i32;
  step: i32;
  /** Whether the other can be pushed. */
  isShared: bool;
}
