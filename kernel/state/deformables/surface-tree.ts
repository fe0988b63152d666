// A tree of boxes over a deformable's surface. Each leaf is a star: a vertex with the edges and triangles that it owns.
// The tree is built once, from the shape at rest. The same record holds the deformable's neighbours, and its load.

import { List, Pool, Records } from '../../core/collections';
import { Vec3, Wide } from '../../core/math/simd';
import { Tree } from '../../geometry/tree';
import { Body } from '../body';
import { Deformable } from './deformable';
import { FeaturePair } from './feature-pair';

export function slabsOverlap(lowA: Wide, highA: Wide, lowB: Wide, highB: Wide): bool {
  return !v128.any_true(v128.or(f32x4.gt(lowA, highB), f32x4.gt(lowB, highA)));
}

/** Bounds along four axes, one to a SIMD lane. */
@unmanaged
export class Slabs {
  low: Wide;
  high: Wide;

  meets(low: Wide, high: Wide): bool {
    return slabsOverlap(this.low, this.high, low, high);
  }
}

@unmanaged
export class Leaf {
  /** Four unit axes that fit the star, by component: its normal, and those across its edges. */
  axesX: Wide;
  axesY: Wide;
  axesZ: Wide;

  /** Its share of the tree's skin and margin, which is less than 1 among edges far shorter than the mean. */
  scale: f32;
  /** The last fitting gave it a new line. */
  hasStrayed: bool;
  /** Most stars never need their axes. Until they are found, `axesX` holds the direction that the star faces. */
  hasAxes: bool;
  /** Where the vertex is at rest. A rope rests straight. */
  rest: Vec3;
  /** The line that it is expected to follow: its place at the start of the tree's age, and its velocity. */
  start: Vec3;
  course: Vec3;
  /** A box round that line. */
  low: Vec3;
  high: Vec3;
  /** Of a solid, its unit normal then. */
  normal: Vec3;
  /** The lowest vertex that edges join it to. */
  piece: i32;
  isOnSurface: bool;
  /** 1 + the index of the last triangle that it is a corner of, or 0. */
  face: i32;
  /** It belongs to a triangle that crosses another, and this is its way out. */
  isTangled: bool;
  wayOut: Vec3;
  /** The last round in which it lay on layers that lay on something immovable: that one's normal and velocity, and the speed at which they can still close. */
  supportedIn: u32;
  isOnLayers: bool;
  groundNormal: Vec3;
  groundVelocity: Vec3;
  groundAllowance: f32;
  /** Marks it for whichever pass is running. */
  stamp: u32;
  /** The last round in which it had a contact with something that moves. */
  sharedIn: u32;
  /** 1 + the index of its contact with the heaviest body that it touches, or 0. */
  backing: i32;
  /** It counts as made inside a body until its deformable has taken this many steps. */
  embeddedUntil: i32;
}

/** What a node of the tree has besides its box: the bounds of its normals with their pieces, and its box at rest. */
@unmanaged
export class Spread {
  lowNormal: Vec3;
  highNormal: Vec3;
  restLow: Vec3;
  restHigh: Vec3;
  isRefitted: bool;
}

/** What a deformable keeps for meeting things that move. */
@unmanaged
export class SurfaceTree {
  /** In the world, it keeps within this box through the step. */
  low: Vec3;
  high: Vec3;
  bvh: Tree;
  leaves: Records<Leaf>;
  spreads: Records<Spread>;
  /** The mean length of its edges at rest. */
  cell: f32;
  /** Its part of the gap between it and another deformable, and how much further off that one is still watched. */
  skin: f32;
  margin: f32;
  /** How far a vertex may stray from its line. */
  leeway: f32;
  /** Seconds since all the moving vertices got new lines, and for which those hold. */
  age: f32;
  horizon: f32;
  /** Whether its boxes and feature pairs still stand, and a hash of the neighbours that those are with. */
  isFitted: bool;
  signature: u32;
  /** Whether to look for crossings now, whether it has any, and for how many steps it has had. */
  seeksTangles: bool;
  tangles: bool;
  tangledFor: i32;
  /** At which the vertices of those crossings are moved, in m/s. */
  untanglingSpeed: f32;

  featurePairs: Pool<FeaturePair>;
  /** The younger deformables, and the dynamic bodies, that reach into its box. */
  neighbors: List<Deformable>;
  bodies: List<Body>;
  /** Whether a particle reaches into its box, and whether anything else shares its island. */
  isNearParticle: bool;
  isCoupled: bool;
  /** Whether it or another deformable of its island is pinned to something immovable. */
  isPinned: bool;

  /** It has a contact with something that moves in this substep, and has been pushed by another in this step. */
  isEngaged: bool;
  isPushed: bool;
  /** The furthest that those contacts may send a vertex in the substep. */
  contactTravel: f32;
  /** What others press on it with, per unit mass: as impulses in this substep, and as the most force lately. */
  impulse: f32;
  load: f64;
  /** The most that they could, to be caught, and whether it had any to catch in this step. */
  likelyLoad: f64;
  isCatching: bool;
  /** Substeps a second that something small and fast has lately asked for. */
  travelRate: f32;
  /** Whether any vertex is pinned, and the mean velocity of those that are. */
  isAnchored: bool;
  anchorage: Vec3;

  get room(): f32 {
    return this.skin + this.margin;
  }
}
