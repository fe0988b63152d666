import { minus, Vec3 } from '../core/math/simd';
import { Vector } from '../core/math/vector';
import { Body } from './body';
import { Material } from './collider';
import { Manifold } from './manifold';

/** Two bodies whose boxes overlap. `b` is the plane, the mesh or the larger. */
@unmanaged
export class Pair {
  a: Body;
  b: Body;
  /** The first of their contacts. */
  manifold: Manifold | null;
  /** How much further they may move against each other before their contacts must be found anew. */
  leeway: f32;
  /** The thickness of the thinner dynamic one. Tolerances follow it. */
  size: f32;
  /** The force on their contacts, per unit of the mass that those feel, in m/s². */
  load: f32;
  /** The same, but slow to rise. It is 0 until they have been in an island together. */
  lastingLoad: f32;
  /** The squares of the substep rates that it requires and wants, and the load that those were found for, or −1. */
  requiredSquare: f32;
  wantedSquare: f32;
  ratedLoad: f32;
  /** For the listeners: the step's impulse along the normal, and whether `normal` and `point` hold where they met. */
  impulse: f32;
  /** The step that those are of. */
  reportedIn: i32;
  hasPoint: bool;
  /** Whether they have no contacts; and whether a sensor, or a part that is one, watches them. */
  isSensor: bool;
  senses: bool;
  /** Whether a part of either has a surface of its own. The coefficients are then each manifold's, and `restitution` the largest. */
  hasSurfaces: bool;
  /** Whether either body is a conveyor, and whether either is one-way. */
  hasConveyor: bool;
  isOneWay: bool;
  /** They overlap deeply, and are being moved apart rather than pushed. */
  isDepenetrating: bool;
  isTouching: bool;
  /** Whether they have yet to be looked at since an edit; and whether that found jointed bodies inside each other. */
  isUnchecked: bool;
  isEntangled: bool;
  /** Any overlap that they have is due to an edit, or to bodies parting after one. */
  isShifted: bool;
  /** A random bit for the colouring, from where they met. */
  skipsColor: bool;
  /** In the last frame that visited it: whether it is in `rigid.contacts`, in `rigid.impactPairs` and in the island graph. */
  isListed: bool;
  mayImpact: bool;
  isInGraph: bool;
  /** Whether they approached fast enough for an impact when one was last looked for, however far off it was. */
  isClosing: bool;
  /** Whether their boxes no longer overlapped then. */
  hasParted: bool;
  /** Whether it is listed to have its manifolds found anew. */
  isRenewing: bool;
  visitedIn: u32;
  restitution: f32;
  /** Its places in its bodies' lists. */
  indexInA: i32;
  indexInB: i32;
  friction: f32;
  rollingFriction: f32;
  spinningFriction: f32;
  /** Changes whenever an impact foreseen for it no longer holds. */
  version: u32;
  /** The last tick in which they bounced, and whether joints kept them from parting then. */
  bouncedIn: u32;
  isJammed: bool;
  /** The last step in which one of them sensed the other. */
  sensedIn: i32;
  /** The last separating axis of two convex shapes, or zero. */
  axis: Vec3;
  normal: Vec3;
  @embed point: Vector;
  pieceA: i32;
  pieceB: i32;
  /** The speed of an impact that began too late in the last step to be reported in it. */
  approach: f32;

  /** The one from which a frame visits it, while that one is awake. */
  get owner(): Body {
    return this.a.type >= this.b.type ? this.a : this.b;
  }

  /** At the end of a frame, for each of its manifolds. */
  noteLoad(load: f32): void {
    this.load = this.isInGraph ? load : max(this.load, load);
    this.isInGraph = false;
  }

  /** The velocity of `a`'s surface against `b`'s that conveyors add. */
  slideAcross(normal: Vec3): Vec3 {
    return minus(this.a.slideAcross(normal), this.b.slideAcross(normal));
  }

  takeMaterial(material: Material): void {
    this.friction = <f32>min(material.friction, 1e9);
    this.restitution = <f32>material.restitution;
    this.rollingFriction = <f32>min(material.rollingFriction, 1e9);
    this.spinningFriction = <f32>min(material.spinningFriction, 1e9);
  }

  /** Whether either has several pieces, so that their manifolds say which ones meet. */
  get hasPieces(): bool {
    return this.a.shape.tree !== null || this.b.shape.tree !== null;
  }

  /** The piece of `a` at a point of one of their manifolds, or with `side` 1 that of `b`. */
  pieceAt(manifold: Manifold, point: i32, side: i32): i32 {
    return this.hasPieces ? manifold.pieces[2 * point + side] : 0;
  }

  other(body: Body): Body {
    return body === this.a ? this.b : this.a;
  }

  /** Whether the listeners hear of `b` first. For them, a static body comes second. */
  get isSwapped(): bool {
    return this.b.type > this.a.type;
  }

  /** Whether both can move, and one has several other neighbours. */
  get isInHeap(): bool {
    return this.a.isDynamic && this.b.isDynamic && max(this.a.pairs.count, this.b.pairs.count) > 3;
  }

  /** Whether a spring or a rod holds either. */
  get isLinked(): bool {
    return (this.a.isDynamic && this.a.linkCount > 0) || (this.b.isDynamic && this.b.linkCount > 0);
  }
}
