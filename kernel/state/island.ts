// The island graph has a node for each thing that is awake and free to move, and an edge wherever one may act on another.
// It is made anew in each frame, and within a frame islands only merge.

import { clearRecord, Pool } from '../core/collections';
import { DisjointSets } from '../core/disjoint-sets';
import { CROWD, HEAP_BODIES, HEAVY_RATIO } from '../core/tolerances';
import { Collider } from './collider';
import { Link } from './link';
import { ParticleContact } from './particle-contact';

/** Things that take their substeps together, and sleep together. */
@unmanaged
export class Island {
  first: Collider | null;
  firstLink: Link | null;
  firstContact: ParticleContact | null;
  /** The cost of a substep, in particles. */
  work: f32;

  // Sums over its bodies.
  bodyCount: f32;
  /** Of acceleration over radius. */
  sizeRateSquare: f32;
  /** The sum of the masses, and the largest. */
  mass: f32;
  heaviest: f32;
  largestInverseMass: f32;
  /** The pairs that bear a load or are new, and the squares of the substep rates that their stacks need. */
  loadedCount: f32;
  stackSquares: f32;
  /** The root mean square of those rates, or what it has been lately; and the most that any body had in the last frame. */
  stackRate: f32;
  lastStackRate: f32;
  /** See `SubstepDemand`. */
  requiredRate: f32;
  wantedRate: f32;
  /** What its bodies keep of the rate that they wanted before. */
  rememberedRate: f32;
  /** The change of speed that is only rounding, or the error of a tumbling body's contacts. */
  noise: f32;

  /** Its bodies take at least 2^level substeps a tick, in the constraint graph with this index. */
  level: i32;
  graph: i32;
  /** Of a solve of its bodies' contacts: the most iterations, the last one's change of speed, and the change to stop at. */
  maxIterations: i32;
  change: f32;
  tolerance: f32;

  touches: bool;

  /** For the direct solver, and for the soft one. */
  hasJoints: bool;
  hasSoftJoints: bool;
  renewsContacts: bool;
  hasVehicles: bool;

  /** It has a particle, a link, a deformable or a central force, so its bodies cannot step on their own. */
  isCoupled: bool;
  hasParticles: bool;
  hasDeformables: bool;
  /** It has a body, or something that moves may reach it, so it must stop at each tick. */
  isApproached: bool;
  /** The tick up to which it has been advanced. */
  advancedTo: u32;

  get isHeap(): bool {
    return this.bodyCount >= HEAP_BODIES || this.work > CROWD;
  }

  /** Whether one body is far heavier than another or, in a crowd, than the mean. Soft joints share the contacts' warm start, which rules them out. */
  get bearsHeavyLoad(): bool {
    return (
      this.touches &&
      !this.hasSoftJoints &&
      this.heaviest * (this.work > CROWD ? this.bodyCount / this.mass : this.largestInverseMass) >= HEAVY_RATIO
    );
  }

  /** Otherwise it shares a constraint graph with the other islands of its level. */
  get hasOwnGraph(): bool {
    return (
      this.isCoupled ||
      this.hasJoints ||
      this.hasSoftJoints ||
      this.renewsContacts ||
      this.hasVehicles ||
      this.bearsHeavyLoad
    );
  }
}

/** What a node counts in one tick. A root's stands for its whole set. */
@unmanaged
export class NodeTally {
  /** 1 + the index of its island, once islands have been formed. */
  island: i32;
  bodyCount: i32;
  impactEffort: i32;
}

/** How far the graph has been brought up to date in this frame. */
@unmanaged
class Progress {
  /** Of `rigid.awake`, `system.awake` and `rigid.renewed`. */
  bodies: i32;
  particles: i32;
  pairs: i32;
  /** The nodes that there were when the other kinds of edge were last found. */
  linkedNodes: i32;
  /** The contacts of particles in `islands`. */
  particleContacts: i32;
  /** Whether a new frame would make the same graph. */
  stands: bool;
  /** Whether `islands` is out of date. */
  isStale: bool;
}

export const progress = persistent<Progress>();
/** Node 0 belongs to nothing. */
export const nodeSets = persistent<DisjointSets>();
export const tallies = persistent<Pool<NodeTally>>();
export const islands = persistent<Pool<Island>>();

export function tallyOf(node: i32): NodeTally {
  return tallies[nodeSets.find(node)];
}

export function islandAt(node: i32): Island {
  return islands[tallyOf(node).island - 1];
}

export function resetIslandGraph(): void {
  clearRecord(progress);
  nodeSets.count = tallies.count = 0;
  addNode();
}

export function addNode(): i32 {
  const tally = tallies.add();
  tally.island = tally.bodyCount = tally.impactEffort = 0;
  progress.isStale = true;
  return nodeSets.add();
}

/** Returns the first of them. */
export function addNodeRange(count: i32): i32 {
  for (let i = 0; i < count; i++) addNode();
  return nodeSets.count - count;
}

/** Returns whether that merged two islands. */
export function addEdge(a: i32, b: i32): bool {
  const first = nodeSets.find(a);
  const second = nodeSets.find(b);
  if (first === second) return false;
  const root = tallies[min(first, second)];
  const other = tallies[max(first, second)];
  root.bodyCount += other.bodyCount;
  root.impactEffort += other.impactEffort;
  nodeSets.unite(first, second);
  progress.isStale = true;
  return true;
}

export function nextMember(thing: Collider | null): Collider | null {
  return changetype<Collider>(thing).nextInIsland;
}
