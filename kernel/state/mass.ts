import { Vec3 } from '../core/math/simd';
import { Vector } from '../core/math/vector';
import { Collider } from './collider';
import { ALL_AXES, holdAxes } from './locks';

/**
 * What forces act on: a particle, or a body's centre of mass. The fields that every step reads come last, and those of a
 * particle or a body first, so that they share the fewest lines of the processor's cache.
 */
@shared
@unmanaged
export class Mass extends Collider {
  /** Substeps a second that forces and links have lately asked of its island. */
  wantedRate: f32;
  /** What stability required of it in the last tick. */
  requiredRate: f32;
  damping: f64;
  gravityScale: f64;
  /** Whether its acceleration is that of its present state, from the last substep. */
  hasForces: bool;
  /** The mass of the vertices that are attached to it, of the deformable being solved; and the number of all that are. */
  heldMass: f64;
  attachmentCount: i32;
  /** The last deformable to let go of a vertex inside it, and that vertex. They do not collide until it has come clear. */
  leaving: Collider | null;
  leavingVertex: i32;
  /** The index of its last proxy, the velocity that this lent it, and the world's time then. */
  proxy: i32;
  lentAt: f64;
  lent: Vec3;
  /** See `leanProxies`. */
  lean: Vec3;
  /** The springs and rods on it. */
  linkCount: i32;
  /** Since the last step: one of those has come, gone or changed; or it or one of them has been put out of place. */
  linksChanged: bool;
  linksDisturbed: bool;
  /** Working room that belongs to whichever pass is running. */
  mark: i32;
  /** How far it has gone and its surface turned over the last while, and its highest speed since it woke, to tell whether it has come to rest. */
  restShift: Vec3;
  restTurn: Vec3;
  peakSpeed: f32;

  /** Its leaf in its broad-phase tree. */
  leaf: i32;

  /** Where a pinned particle or a kinematic body is carried in the course of the next step. */
  @embed target: Vector;

  // The second kick is: velocity ← retention·velocity + response·acceleration + carry.
  retention: f64;
  response: f64;
  @embed carry: Vector;

  /** The state that the step began with. */
  @embed savedPosition: Vector;
  @embed savedVelocity: Vector;

  /** The user's force, which lasts one step. */
  @embed force: Vector;
  // Drag is −(linearDrag + stillDrag·|v|)·v − windDrag·|v − wind|·(v − wind), per unit mass.
  @embed wind: Vector;
  windDrag: f64;
  linearDrag: f64;
  stillDrag: f64;

  /** The shift that depenetration is gathering for it; otherwise zero. */
  correction: Vec3;
  mass: f64;
  /** 0 when pinned. */
  inverseMass: f64;
  /** Whether forces leave it alone, as they do a pinned particle and a body that is not dynamic. */
  pinned: bool;
  /** Of a body: three bits for its locked translations, and then three for its rotations. */
  locks: i32;
  /** The velocity that a unit impulse adds to a particle now: the inverse mass, less what drag takes back at once. */
  inverseEffectiveMass: f64;
  /** What forces give at the present state, apart from drag. */
  @embed acceleration: Vector;
  @embed position: Vector;
  /** Between a substep's two kicks, the mean velocity over that substep. */
  @embed velocity: Vector;
  /** Its pairs stay valid while it keeps inside this box. */
  low: Vec3;
  high: Vec3;

  get positionLocks(): i32 {
    return this.locks & ALL_AXES;
  }

  /** Corrects its position, and reports the work of that. What it does to a spring or a rope is not measured. */
  carryBy(shift: Vector, gravity: Vector): void {
    this.position.add(holdAxes(this.positionLocks, shift));
    const isTied = this.linkCount + this.attachmentCount > 0 && shift.lengthSquared() > 0;
    this.outsideWork += isTied ? Infinity : <f32>(-this.mass * this.gravityScale * gravity.dot(shift));
  }
}
