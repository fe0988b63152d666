import { List, Pool, Span } from '../core/collections';
import { create } from '../core/heap';
import { Body } from './body';
import { Collider } from './collider';
import { Deformable } from './deformables/deformable';
import { Force } from './force';
import { ChainNode, Link } from './link';
import { Particle } from './particle';
import { ParticleContact } from './particle-contact';
import { PointConstraint } from './point-constraint';
import { Integrator } from './world';

/** The members of the island that is being advanced, by kind and in order of creation. */
@unmanaged
export class SolverSet {
  bodies: List<Body>;
  particles: List<Particle>;
  deformables: List<Deformable>;
  /** The moving kinematic bodies that it may meet. */
  kinematics: List<Body>;
  /** The gravitations and fields on it, which take all their masses at once. */
  forces: List<Force>;

  links: List<Link>;
  /** Those that act as forces, and those of them that have damping. */
  springs: List<Link>;
  dampers: List<Link>;
  /** Rods and stiff springs, and the same as chains, one after another. */
  stiffLinks: List<Link>;
  chainNodes: Pool<ChainNode>;
  /** The ends of links on bodies. */
  anchors: List<Particle>;

  contacts: List<ParticleContact>;
  /** Those that were found on the way, which last only until the set is put away. */
  extraContacts: List<ParticleContact>;
  /** The particles that left their boxes on the way. */
  escaped: List<Particle>;
  /** The contacts of the pass under way; and those with the stiff links. */
  activeContacts: List<ParticleContact>;
  constraints: List<PointConstraint>;
  /** Whether any contact is with a triangle; and whether any has restitution, or is with a body that can move. */
  hasTriangles: bool;
  mayBounce: bool;
  /** It is no island, but all the particles that have nothing near them. */
  isLoose: bool;
  /** See `step/crowds.ts`. */
  isCrowd: bool;

  /** Whether any force on it is confined to a box, and whether any depends on velocity. */
  hasConfinedForce: bool;
  hasDrag: bool;
  hasField: bool;
  /** Whether all its particles' forces still hold from the last tick. */
  hasForces: bool;
  /** What those forces required. */
  requiredRate: f32;
  /** The highest of its springs, as in `Link`. */
  frequency: f64;
  dampingRate: f64;

  integrator: Integrator;
  /** See `Collider.setStamp`. */
  stamp: u32;
  /** The time into the step at which the substep under way began, and its length. */
  elapsed: f64;
  h: f64;
  /** The largest squared change of velocity in the iteration under way. */
  largestChange: f64;

  has(thing: Collider): bool {
    return thing.setStamp === this.stamp;
  }

  addContact(contact: ParticleContact): void {
    const body = contact.body;
    contact.seed = this.contacts.count;
    this.contacts.push(contact);
    if (contact.restitution > 0 || contact.rank === 1) this.mayBounce = true;
    if (body === null) return;
    if (body.shape.mesh) this.hasTriangles = true;
    this.meet(body);
  }

  /** Lists a body if it is kinematic and moves. */
  meet(body: Body | null): void {
    if (body === null || body.isDynamic || !body.isAwake || this.has(body)) return;
    body.setStamp = this.stamp;
    this.kinematics.push(body);
  }

  /** Its lists are the fields before `hasTriangles`. */
  clear(stamp: u32): void {
    const lists = changetype<Span<List<usize>>>(this);
    for (let i = 0; i < <i32>offsetof<SolverSet>('hasTriangles') / 4; i++) {
      if (!changetype<usize>(lists[i])) lists[i] = create<List<usize>>();
      lists[i].count = 0;
    }
    this.hasTriangles = this.mayBounce = this.isLoose = this.hasConfinedForce = this.hasDrag = this.hasField = false;
    this.isCrowd = false;
    this.frequency = this.dampingRate = 0;
    this.hasForces = true;
    this.requiredRate = 0;
    this.stamp = stamp;
  }
}

export const set = scratch<SolverSet>();
