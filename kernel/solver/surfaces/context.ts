import { cross, minus, Vec3, xyz, zero } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { Convex } from '../../geometry/shapes/convex';
import { Placement } from '../../geometry/shapes/placement';
import { Body } from '../../state/body';
import { Collider, Material } from '../../state/collider';
import { combine, combineAt } from '../../state/contact-rules';
import { Deformable } from '../../state/deformables/deformable';
import { depenetrationSpeed, world } from '../../state/world';
import { ProxyBody } from './proxies';

/** The settings for contacts between a deformable and one other object, for one substep. */
@unmanaged
class ContactContext {
  /** The velocity of the deformable's frame relative to the other object, at its origin; and the other's spin. */
  drift: Vec3;
  spin: Vec3;
  /** The other's centre of mass, if it is a proxy. */
  center: Vec3;
  /** Any deformable, here and wherever contacts say `cloth`. */
  cloth: Deformable;
  other: usize;
  /** The other, if it is a body. */
  body: Body | null;
  /** Of that body; −1 for the hull of a mesh. */
  piece: i32;
  proxy: ProxyBody | null;
  h: f32;
  clearance: f32;
  friction: f32;
  restitution: f32;
  /** The furthest that an overlap is undone in one substep. */
  maxPushOut: f32;
  /** No less than the energy that lifting a vertex takes, in J/m. */
  liftWork: f32;
  /**
   * `gathers` sends contacts to the rope's solver, and `defers` queues them to be solved together. Otherwise they are
   * resolved as they are found.
   */
  gathers: bool;
  defers: bool;
  /** Whether the convex piece belongs to a proxy, has corners, and spans few cells. */
  isSmall: bool;
  /** How much further a point may move than its velocity predicts. */
  margin: f32;
  /** The furthest that the vertices being tested may move in the substep. */
  travel: f32;
  /** The furthest that the body's surface may move. */
  approach: f32;

  /**
   * Edges and triangles keep half of the vertices' clearance, so that they only act where a corner or a ridge would
   * show through. A proxy gets the full clearance, or it would feel the vertices as bumps.
   */
  get edgeClearance(): f32 {
    return this.proxy ? this.clearance : this.clearance / 2;
  }

  begin(cloth: Deformable, h: f32): ContactContext {
    this.cloth = cloth;
    this.h = h;
    this.maxPushOut = cloth.isSettling ? f32.MAX_VALUE : h * <f32>depenetrationSpeed(cloth.size);
    this.liftWork = <f32>(2 * cloth.unitMass * world.gravity.length());
    this.proxy = null;
    this.isSmall = false;
    return this;
  }

  with(other: Collider, drift: Vec3): void {
    this.other = changetype<usize>(other);
    this.takeMaterial(combine(this.cloth, other));
    this.piece = -1;
    this.drift = drift;
    this.spin = zero();
    this.body = null;
  }

  private takeMaterial(material: Material): void {
    this.friction = <f32>material.friction;
    this.restitution = <f32>material.restitution;
  }

  /** Sets `convex` to a piece of the body, as `placed` has that. */
  withPiece(piece: i32): Convex {
    const body = changetype<Body>(this.body);
    this.piece = placed.shape === body.shape ? piece : -1;
    if (body.shape.hasSurfaces) this.takeMaterial(combineAt(this.cloth, body, piece));
    return placed.piece(piece, convex);
  }

  withBody(body: Body): void {
    const arm = Vector.scratch().setDifference(this.cloth.origin, body.position);
    this.with(body, this.cloth.drift.narrowFrom(body.velocityAt(arm, Vector.scratch())));
    this.spin = body.spin.narrow();
    this.body = body;
    // Nobody measures a conveyor's work.
    if (body.isConveyor) this.cloth.outsideWork = Infinity;
  }

  /** Whether the other stops a point at this height over it. A one-way body lets pass what is inside it or on another side. */
  stops(normal: Vec3, height: f32): bool {
    const body = this.body;
    return body === null || !body.isOneWay || (height > -this.clearance && body.isSolidTowards(normal));
  }
}

export const context = scratch<ContactContext>();
/** The body being tested, and its current piece, in the deformable's frame. */
export const placed = scratch<Placement>();
export const convex = scratch<Convex>();

/** A slight overlap counts as none. Depenetration would move the cloth with no friction to hold it back. */
export function forgiveOverlap(gap: f32): f32 {
  return gap > 0 ? gap : min<f32>(gap + context.clearance / 8, 0);
}

export function driftAt(point: Vec3): Vec3 {
  return xyz(minus(context.drift, cross(context.spin, xyz(point))));
}

/** The velocity at which the other's surface runs along itself, where it has this normal. */
export function conveyanceAcross(normal: Vec3): Vec3 {
  const body = context.body;
  return body !== null && body.isConveyor ? xyz(body.slideAcross(normal)) : zero();
}

/** The drift against the other's surface, for a contact with this normal. */
export function slipAt(point: Vec3, normal: Vec3): Vec3 {
  return minus(driftAt(point), conveyanceAcross(normal));
}

/** Tells the energy limiter that depenetration may lift one of the deformable's vertices by this much. */
export function reportLift(body: Deformable, height: f32): void {
  body.outsideWork += context.liftWork * height;
}
