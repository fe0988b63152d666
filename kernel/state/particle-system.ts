import { List, Pool } from '../core/collections';
import { create } from '../core/heap';
import { hash } from '../core/math/hash';
import { Body } from './body';
import { BroadPhaseTree } from './broad-phase-tree';
import { Collider } from './collider';
import { Particle } from './particle';
import { ParticleContact } from './particle-contact';

/** A sensor that a particle has touched in this step. */
@unmanaged
export class Overlap {
  sensor: Body;
  /** 1 + the index of the particle's previous one, or 0. */
  previous: i32;
}

/** What the particles' broad phase keeps between steps. */
@unmanaged
export class ParticleSystem {
  /** In order of creation, unless `isShuffled`. */
  awake: List<Particle>;
  isShuffled: bool;
  /** Whether any has been added, or may have become a ball or a point. */
  hasEdits: bool;
  /** Whether any that are about to be advanced may close on something by half of their radius. */
  mayHitHard: bool;
  balls: BroadPhaseTree;
  points: BroadPhaseTree;
  /** Pairs near enough to touch, in the order of `ParticleContact.precedes`. */
  contacts: List<ParticleContact>;
  /** Where those lie, among the remains of others. */
  store: Pool<ParticleContact>;
  spareStore: Pool<ParticleContact>;
  /** The things that have been removed since the last step, through `nextInIsland`. Contacts may still refer to them. */
  removed: Collider | null;
  /** The last serial number that any contact can know of. */
  lastSerial: u32;
  /** The `pairKey` of each two particles that a rod joins, as an open hash table. */
  rods: List<u64>;
  overlaps: Pool<Overlap>;

  treeOf(particle: Particle): BroadPhaseTree {
    return particle.treeNumber === 1 ? this.points : this.balls;
  }

  /** The place in `rods` of a key, or the empty one where it belongs. */
  rodSlot(key: u64): i32 {
    const mask = this.rods.count - 1;
    let slot = <i32>hash(<u32>(key >> 32), <u32>key) & mask;
    while (this.rods[slot] !== 0 && this.rods[slot] !== key) slot = (slot + 1) & mask;
    return slot;
  }
}

export const system = persistent<ParticleSystem>();

export function createParticleSystem(): void {
  system.awake = create<List<Particle>>();
  system.balls = BroadPhaseTree.create();
  system.points = BroadPhaseTree.create();
  system.contacts = create<List<ParticleContact>>();
  system.store = create<Pool<ParticleContact>>();
  system.spareStore = create<Pool<ParticleContact>>();
  system.rods = create<List<u64>>();
  system.overlaps = create<Pool<Overlap>>();
}

export function pairKey(a: Collider, b: Collider): u64 {
  return ((<u64>min(a.serial, b.serial)) << 32) | max(a.serial, b.serial);
}
