// A deformable's contact constraint. Its impulse is in units of the `unitMass` of the deformable that its normal points
// to.

import { Pool, Span } from '../../core/collections';
import {
  across,
  allW,
  allX,
  allY,
  allZ,
  cross,
  dot,
  lengthSquared,
  minus,
  plus,
  plusScaled,
  plusTimes,
  positive,
  scaled,
  splat,
  sumOfLanes,
  times,
  Vec3,
  wOf,
  xyz,
  zero,
} from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { laneOf } from '../../core/math/wide';
import { PINNED } from '../../core/tolerances';
import { shiftVertex } from '../../detect/paths';
import { Deformable, leafOf, numberOf } from '../../state/deformables/deformable';
import { contactPass, FeaturePair, Stencil, sumOf } from '../../state/deformables/feature-pair';
import { Pin } from '../../state/deformables/pin';
import { Leaf } from '../../state/deformables/surface-tree';
import { Vertex } from '../../state/deformables/vertex';
import { freeShare } from '../../state/locks';
import { context, reportLift, slipAt } from './context';
import { isEmbedded } from './embedding';
import { attachmentAt, exchange, inverseMassAt } from './holders';
import { ProxyBody } from './proxies';

/** Against a body or a particle, the first three vertices are the deformable's. The fourth is the proxy, if any. */
@unmanaged
export class SurfaceContact extends Stencil {
  /** The velocity change of each vertex per unit impulse. */
  shares: v128;
  drift: Vec3;
  impulse: Vec3;
  /** From the proxy's centre. */
  arm: Vec3;
  cloth: Deformable;
  other: usize;
  piece: i32;
  proxy: ProxyBody | null;
  pair: FeaturePair | null;
  /** The greatest approach speed allowed: the gap over the substep, as in a speculative contact. */
  allowance: f32;
  friction: f32;
  /** The effective mass along the normal, and a lower bound on the tangential one. */
  inertia: f32;
  slideInertia: f32;
  /** An upper bound on the proxy's inverse effective mass at the contact point. */
  proxyInverseMass: f32;
  /** The part of the normal impulse that passes straight through the cloth to a body behind. */
  passed: f32;
  /** The initial penetration depth. */
  overlap: f32;
  /** Whether shock propagation has given the proxy a direct contact with the ground. */
  isGrounded: bool;
  /** Whether any of its vertices is attached to a particle or a body that the contact has to push. */
  isAttached: bool;

  get isFeaturePair(): bool {
    return this.pair !== null;
  }

  weightAt(corner: i32): f32 {
    return laneOf(changetype<usize>(this), corner);
  }

  vertexAt(corner: i32): Vertex {
    return changetype<Span<Vertex>>(changetype<usize>(this) + offsetof<Stencil>('a'))[corner];
  }

  /** A corner with a negative weight is the other deformable's. */
  ownerAt(corner: i32): Deformable {
    return this.isFeaturePair && this.weightAt(corner) < 0 ? changetype<Deformable>(this.other) : this.cloth;
  }

  leafAt(corner: i32): Leaf {
    return leafOf(this.ownerAt(corner), this.vertexAt(corner));
  }

  attachmentAt(corner: i32): Pin | null {
    if (this.weightAt(corner) === 0 || (corner === 3 && !this.isFeaturePair)) return null;
    const owner = this.ownerAt(corner);
    return attachmentAt(owner, numberOf(owner, this.vertexAt(corner)));
  }

  /** Synchronises the velocities of its attached vertices and their holders. */
  exchange(): void {
    for (let corner = 0; corner < 4; corner++) {
      const pin = this.attachmentAt(corner);
      if (pin) exchange(this.ownerAt(corner), pin);
    }
  }

  /** The relative velocity, plus the allowed approach speed along the normal. @inline */
  get motion(): Vec3 {
    const velocity = plusScaled(plus(this.velocity, this.drift), this.normal, this.allowance);
    const proxy = this.proxy;
    return proxy ? minus(velocity, cross(proxy.spin, this.arm)) : velocity;
  }

  /** Returns the normal impulse `push`, plus the tangential part of `impulse` clamped to the friction cone. */
  limit(push: f32, impulse: Vec3): Vec3 {
    const slide = across(impulse, this.normal);
    const slipSquared = lengthSquared(slide);
    const grip = this.friction * push;
    return plusScaled(scaled(this.normal, push), slide, slipSquared > grip * grip ? grip / sqrt(slipSquared) : 1);
  }

  /** @inline */
  apply(change: Vec3, shares: v128): void {
    this.a.push(times(change, allX(shares)));
    this.b.push(times(change, allY(shares)));
    this.c.push(times(change, allZ(shares)));
    if (this.proxy) this.pushProxy(change);
    else this.d.push(times(change, allW(shares)));
  }

  pushProxy(change: Vec3): void {
    const proxy = this.proxy;
    if (proxy) proxy.shove(this.arm, times(change, allW(this.shares)));
  }
}

/** The contacts gathered for the next solve. */
export const surfaceContacts = scratch<Pool<SurfaceContact>>();

/** Whether a point between vertices can be pushed. Next to a pin, the free end would have to move without bound. */
export function canMovePoint(a: Vertex, b: Vertex, c: Vertex, weights: Vec3): bool {
  const isFree = f32x4.gt(f32x4(a.inverseInertia, b.inverseInertia, c.inverseInertia, 0), splat(PINNED));
  return dot(v128.and(weights, isFree), splat(1)) > 0.2;
}

/** Adds a contact with the current body or particle, at a weighted mean of three vertices. */
export function addBodyContact(a: Vertex, b: Vertex, c: Vertex, weights: Vec3, normal: Vec3, gap: f32): void {
  if (gap < 0 && isEmbedded(a, b, c, normal, -gap)) gap = 0;
  const proxy = context.proxy;
  const point = scratch<Stencil>();
  point.a = a;
  point.b = b;
  point.c = c;
  point.d = proxy ? proxy : a;
  point.weights = f32x4.replace_lane(weights, 3, proxy ? -1 : 0);
  point.normal = xyz(normal);
  const ratio: f32 = proxy ? <f32>min(context.cloth.unitMass * proxy.inverseMass, 1e10) : 0;
  // The proxy may have been moved out of other overlaps since the gap was measured.
  addSurfaceContact(point, f32x4(1, 1, 1, ratio), proxy ? gap - dot(normal, proxy.position) : gap, null, false);
}

/**
 * `ratios` converts each vertex's inverse mass to the first deformable's units. An overlap (a negative gap) is resolved
 * here by moving the vertices or, with `pushes`, by a velocity bias.
 */
export function addSurfaceContact(
  point: Stencil,
  ratios: v128,
  gap: f32,
  pair: FeaturePair | null,
  pushes: bool,
): void {
  const isFeaturePair = pair !== null;
  const a = point.a;
  const b = point.b;
  const c = point.c;
  const d = point.d;
  const normal = point.normal;
  const inverses = times(f32x4(a.inverseInertia, b.inverseInertia, c.inverseInertia, d.inverseInertia), ratios);
  const shares = times(point.weights, inverses);
  const inverseEffectiveMass = sumOfLanes(times(shares, point.weights));
  if (
    isFeaturePair
      ? !(inverseEffectiveMass > 0.04 * sumOfLanes(inverses) && inverseEffectiveMass > 1e3 * PINNED)
      : !(inverseEffectiveMass > 2 * PINNED)
  )
    return;
  const contact = surfaceContacts.add();
  contact.weights = point.weights;
  contact.normal = normal;
  contact.a = a;
  contact.b = b;
  contact.c = c;
  contact.d = d;
  contact.shares = shares;
  contact.cloth = context.cloth;
  contact.other = context.other;
  contact.piece = context.piece;
  contact.pair = pair;
  contact.isGrounded = false;
  contact.overlap = max<f32>(-gap, 0);
  contact.friction = context.friction;
  contact.impulse = zero();
  contact.passed = contact.proxyInverseMass = 0;
  contact.allowance = (pushes ? gap : max<f32>(gap, 0)) / context.h;
  contact.inertia = contact.slideInertia = 1 / inverseEffectiveMass;
  contact.isAttached = false;
  if (context.cloth.hasHadHolder || (isFeaturePair && changetype<Deformable>(context.other).hasHadHolder))
    addHolderMass(contact, ratios);
  const place = isFeaturePair ? zero() : placeOf(contact);
  contact.drift = slipAt(place, normal);
  const proxy = context.proxy;
  contact.proxy = proxy;
  if (proxy) {
    const arm = xyz(minus(place, context.center));
    const lever = cross(arm, normal);
    const turning = wOf(inverses) * proxy.mostTurning * lengthSquared(arm);
    const locked = wOf(inverses) * (1 - freeShare(proxy.locks, normal));
    const along = (contact.isAttached ? <f32>1 / contact.inertia : inverseEffectiveMass) - locked;
    const sideways = contact.isAttached ? <f32>1 / contact.slideInertia : inverseEffectiveMass;
    contact.arm = arm;
    contact.proxyInverseMass = wOf(inverses) + turning;
    contact.inertia = 1 / (along + wOf(inverses) * dot(lever, proxy.turnBy(lever)));
    contact.slideInertia = 1 / (sideways + turning);
  }
  if (context.defers) {
    context.cloth.surfaceTree.isEngaged = true;
    markShared(a);
    markShared(b);
    markShared(c);
    if (isFeaturePair) markShared(d);
  }
  if (gap >= 0 || pushes) return;
  reportLift(context.cloth, min(-gap, context.maxPushOut));
  // A particle that rests against something else must not be moved into it, nor a body along a locked axis.
  const stays =
    proxy !== null &&
    (dot(proxy.lean, normal) > 0 || freeShare(proxy.locks, normal) < 0.5) &&
    canMovePoint(a, b, c, point.weights);
  const shift = scaled(
    normal,
    min(-gap, context.maxPushOut) / (stays ? dot(shares, point.weights) : inverseEffectiveMass),
  );
  for (let corner = 0, count = isFeaturePair ? 4 : 3; corner < count; corner++) {
    const vertex = contact.vertexAt(corner);
    const move = scaled(shift, laneOf(changetype<usize>(contact) + offsetof<SurfaceContact>('shares'), corner));
    // Depenetration from a moving object could push the vertex into a wall.
    if (isFeaturePair || proxy !== null) shiftVertex(contact.ownerAt(corner), vertex, move);
    else vertex.position = plus(vertex.position, move);
  }
  if (proxy !== null && !stays) proxy.position = plusTimes(proxy.position, shift, allW(shares));
}

/** Adds the attached holders to a contact's effective mass. They count as one body, which errs on the stable side. */
function addHolderMass(contact: SurfaceContact, ratios: v128): void {
  const normal = Vector.scratch().widen(contact.normal);
  const lanes = scratch<usize>(32);
  v128.store(lanes, ratios);
  v128.store(lanes, times(contact.shares, contact.weights), 16);
  let free: f32 = 0;
  let along: f32 = 0;
  let most: f32 = 0;
  for (let corner = 0; corner < 4; corner++) {
    const pin = contact.attachmentAt(corner);
    if (!pin) {
      free += laneOf(lanes + 16, corner);
      continue;
    }
    const weight = abs(contact.weightAt(corner)) * sqrt(laneOf(lanes, corner));
    along += weight * sqrt(inverseMassAt(contact.ownerAt(corner), pin, normal));
    most += weight * sqrt(inverseMassAt(contact.ownerAt(corner), pin, null));
    contact.isAttached = true;
  }
  if (!contact.isAttached) return;
  contact.inertia = 1 / (free + along * along);
  contact.slideInertia = 1 / (free + most * most);
}

function markShared(vertex: Vertex): void {
  const cloth = context.cloth;
  const isOwn = <u32>numberOf(cloth, vertex) < <u32>cloth.vertexCount;
  leafOf(isOwn ? cloth : changetype<Deformable>(context.other), vertex).sharedIn = contactPass.count;
}

/** The contact point on the first deformable. */
export function placeOf(contact: SurfaceContact): Vec3 {
  return sumOf(positive(contact.weights), contact.a.position, contact.b.position, contact.c.position, zero());
}
