import { Vec3 } from '../math/simd';
import { Vector } from '../math/vector';
import { delist, enlist } from '../memory/collections';
import { world } from '../world';
import { Link } from './link';

@shared
@unmanaged
export class Particle {
  @embed position: Vector;
  /** Between a substep's two kicks, the mean velocity over that substep. */
  @embed velocity: Vector;
  /** What forces give at the present state, apart from drag. */
  @embed acceleration: Vector;
  /** The velocity that a unit impulse adds now: the inverse mass, less what drag takes back at once. */
  mobility: f64;
  /** 0 when pinned. */
  inverseMass: f64;
  mass: f64;
  /** The mass of the rope and cloth vertices attached to it. */
  load: f64;
  attachmentCount: i32;
  radius: f64;

  // The second kick is: velocity ← retention·velocity + response·acceleration + carry.
  retention: f64;
  response: f64;
  @embed carry: Vector;

  // Drag is −(linearDrag + stillDrag·|v|)·v − windDrag·|v − wind|·(v − wind), per unit mass.
  linearDrag: f64;
  stillDrag: f64;
  windDrag: f64;
  @embed wind: Vector;

  /** The user's force, which lasts one step. */
  @embed force: Vector;
  damping: f64;
  friction: f64;
  restitution: f64;
  pinned: bool;
  hasStiffLink: bool;
  index: i32;
  serial: u32;
  /** Its pairs stay valid while it keeps inside this box. */
  low: Vec3;
  high: Vec3;

  /** The state that the substep began with. */
  @embed startPosition: Vector;
  @embed startVelocity: Vector;
  /** The state that the step began with. */
  @embed savedPosition: Vector;
  @embed savedVelocity: Vector;
  /** Where a pinned particle is carried in the course of the next step. */
  @embed target: Vector;
  /** The change of velocity over the last substep, per second. */
  @embed netAcceleration: Vector;

  // Working room that belongs to whichever pass is running.
  @embed sum: Vector;
  total: f64;
  mark: i32;
  degree: i32;
  firstLink: Link | null;

  get isBall(): bool {
    return this.radius > 0;
  }

  /** Its position as the user sees it: a pinned one that has been moved is already at its target. */
  get shownPosition(): Vector {
    return this.pinned ? this.target : this.position;
  }

  /** What an impulse has to move. */
  get inverseInertia(): f64 {
    return this.load > 0 && !this.pinned ? 1 / (this.mass + this.load) : this.inverseMass;
  }
}

/** The immovable other side of a contact with a static body. */
export const ground = changetype<Particle>(memory.data(offsetof<Particle>(), 16));

export function addParticle(): Particle {
  const particle = enlist(world.particles);
  particle.serial = ++world.serial;
  world.pairsChanged = true;
  world.linksChanged = true;
  return particle;
}

/** Its links, attachments and places in forces' lists must be gone first. */
export function removeParticle(particle: Particle): void {
  delist(world.particles, particle);
  world.pairsChanged = true;
  world.linksChanged = true;
}
