// What decides whether two things collide, and how.

import { List, Pool } from '../core/collections';
import { Force } from './force';
import { Immersed } from './immersed';

/** Of a pair of things. In a rule, a negative number stands for one that the rule leaves alone. */
@shared
@unmanaged
export class Material {
  friction: f64;
  restitution: f64;
  rollingFriction: f64;
  spinningFriction: f64;
}

export enum ColliderKind {
  Body,
  Particle,
  Deformable,
  Emitter,
  Liquid,
}

/** What every kind of thing has: a surface, the forces on it, and a place in the island graph. */
@shared
@unmanaged
export class Collider extends Material {
  /** The number of its surface's name, or 0. */
  surface: i32;
  group: u32;
  mask: u32;
  /** The last query that was told to pass over it. */
  ignoredBy: i32;
  kind: ColliderKind;
  /** Its place in the order of creation, and in the world's list of its kind. */
  serial: u32;
  index: i32;

  /** For the energy limiter: no less than the joules that have been put into it from outside its island in this step. */
  outsideWork: f32;

  forces: List<Force>;
  /** Its node in the island graph while it is awake, and the next member of its island. */
  islandNode: i32;
  nextInIsland: Collider | null;
  /** The last solver set that it was in, and the tick up to which that advanced it. */
  setStamp: u32;
  advancedTo: u32;
  /** The last step in which something that moves came within reach, so that it had to stop at each tick. */
  approachedIn: i32;

  /** The last step in which it was awake. */
  awakeIn: i32;
  isRemoved: bool;
  isAsleep: bool;
  /** Whether the listeners were last told that it sleeps. */
  isKnownAsleep: bool;
  /** Seconds for which it has kept still. */
  stillTime: f32;
  /** The next in the ring of those that fell asleep with it. */
  nextAsleep: Collider | null;
  /** While a liquid touches it: one record, or one for each vertex. */
  immersed: Pool<Immersed> | null;
  /** The last step in which a moving liquid did. */
  buffetedIn: i32;

  meets(other: Collider): bool {
    return (this.group & other.mask) !== 0 && (other.group & this.mask) !== 0;
  }

  precedes(other: Collider): bool {
    return this.serial < other.serial;
  }
}
