// Finds the contacts of a deformable with the dynamic bodies and the particles that are near it.

import { weighted } from '../../core/math/nearest';
import {
  across,
  dot,
  length,
  lengthSquared,
  minus,
  plus,
  scaled,
  splat,
  unit,
  Vec3,
  withW,
  wOf,
  xOf,
  xyz,
  yOf,
  zero,
  zOf,
} from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { isBeyondReach } from '../../detect/bodies/reach';
import { stopsAt } from '../../detect/deformables';
import { boxesOverlap } from '../../geometry/bounds';
import { SupportPlane, supportPlaneAlong, supportPlaneAt } from '../../geometry/collision/support-plane';
import { ConvexKind } from '../../geometry/shapes/shape';
import { Body } from '../../state/body';
import { Deformable, leafOf } from '../../state/deformables/deformable';
import { isTiedInside, pinAt } from '../../state/deformables/pins';
import { Vertex } from '../../state/deformables/vertex';
import { Particle } from '../../state/particle';
import { set } from '../../state/solver-set';
import { nextStamp } from '../../state/world';
import { stopAtBodies } from '../particles/contacts';
import { addBodyContact, surfaceContacts } from './contact';
import { context, convex, driftAt, forgiveOverlap, placed } from './context';
import { isEmbedded } from './embedding';
import { collideFeatures } from './features';
import { findAnchorage } from './loads';
import { collideWithMesh } from './mesh-cache';
import { ProxyBody, proxyOf } from './proxies';
import { collideVertex } from './vertices';

/** Cells that something smaller may cross in a substep. */
const SHORTEST_STRIDE: f32 = 0.1;

/** The cosine of the angle within which a push is along a solid's normal. */
const OUTWARD: f32 = 0.1;

/** Gathers the contacts of the dynamic bodies and the particles that are near. */
export function collideWithMoving(cloth: Deformable, h: f32): void {
  const surfaceTree = cloth.surfaceTree;
  context.begin(cloth, h).clearance = <f32>cloth.clearance;
  if (surfaceTree.isCoupled) findAnchorage(cloth);
  for (let i = 0; i < surfaceTree.bodies.count; i++) meetBody(cloth, surfaceTree.bodies[i]);
  if (!surfaceTree.isNearParticle) return;
  // A point has no inside to tell which side it is on, so it has to keep its distance.
  context.clearance = cloth.isRope ? surfaceTree.skin : 2 * surfaceTree.skin;
  for (let i = 0; i < set.particles.count; i++) meetParticle(cloth, set.particles[i]);
}

function meetBody(cloth: Deformable, body: Body): void {
  if (!body.stops(cloth) || isTiedInside(cloth, body, body.shape.reach)) return;
  context.proxy = proxyOf(body, body);
  context.withBody(body);
  context.center = body.position.narrowFrom(cloth.origin);
  if (body.shape.isConcave) {
    body.seenFrom(cloth.origin, placed);
    context.margin = 0;
    collideWithMesh(cloth, body);
    return;
  }
  const shape = body.shape.wrapped;
  const travel = context.h * (length(driftAt(context.center)) + length(context.spin) * shape.reach);
  const all = cloth.surfaceTree.bvh.nodes[0];
  placed.set(shape, Vector.scratch().setDifference(body.position, cloth.origin), body.rotation);
  const half = plus(scaled(minus(all.high, all.low), 0.5), splat(travel + context.clearance));
  const pieces = placed.piecesNear(scaled(plus(all.low, all.high), 0.5), half);
  for (let i = 0; i < pieces.count; i++) meetConvex(cloth, context.withPiece(<i32>pieces[i] - 1).extents(), travel);
}

function meetParticle(cloth: Deformable, particle: Particle): void {
  const center = particle.position.narrowFrom(cloth.origin);
  const travel = context.h * length(particle.velocity.narrowFrom(cloth.drift));
  const reach = splat(<f32>particle.radius + travel + context.clearance);
  const all = cloth.surfaceTree.bvh.nodes[0];
  if (!boxesOverlap(all.low, all.high, minus(center, reach), plus(center, reach)) || !stopsAt(particle, cloth)) return;
  if (isTiedInside(cloth, particle, particle.radius)) return;
  context.proxy = particle.pinned ? null : proxyOf(particle, null);
  // Its own contacts come later. Until then, a fast one would seem to reach what lies behind a wall.
  const velocity = Vector.scratch().copy(particle.velocity);
  if (!particle.pinned && velocity.length() * context.h > context.clearance) stopAtBodies(particle, context.h);
  context.with(particle, cloth.drift.narrowFrom(particle.velocity));
  particle.velocity.copy(velocity);
  context.center = convex.origin = center;
  convex.kind = ConvexKind.Sphere;
  convex.radius = <f32>particle.radius;
  meetConvex(cloth, splat(convex.radius), travel);
}

function meetConvex(cloth: Deformable, extents: Vec3, travel: f32): void {
  const half = plus(extents, splat(travel + context.clearance));
  const owners = cloth.surfaceTree.bvh.query(minus(convex.origin, half), plus(convex.origin, half));
  const stamp = nextStamp();
  context.isSmall = convex.kind !== ConvexKind.Sphere && length(extents) < 2 * cloth.longestEdge;
  let contactCount = surfaceContacts.count;
  let contactTravel: f32 = 0;
  for (let i = 0; i < owners.count; i++) {
    const owner = <i32>owners[i] - 1;
    let nearest = look(cloth, owner, stamp);
    let isTied = isTiedToOther(cloth, owner);
    let fastest = cloth.areas[owner];
    for (let e = cloth.firstEdge[owner], last = cloth.firstEdge[owner + 1]; e < last; e++) {
      const end = cloth.edgeEnds[e];
      nearest = min(nearest, look(cloth, end, stamp));
      fastest = f32x4.max(fastest, cloth.areas[end]);
      isTied = isTied || isTiedToOther(cloth, end);
    }
    // Pushing one point speeds up its neighbours.
    context.travel = context.h * length(fastest) + context.clearance / 4;
    const reach = context.clearance + context.travel;
    if (nearest > reach + cloth.longestEdge) continue;
    if (!isTied) collideFeatures(owner, false);
    if (wOf(cloth.supportPlanes[owner]) < reach && !isTiedToOther(cloth, owner)) {
      const vertex = cloth.vertices[owner];
      if (context.proxy) touchProxy(vertex, vertex, vertex, f32x4(1, 0, 0, 0), cloth.supportPlanes[owner]);
      else collideVertex(owner, cloth.supportPlanes[owner]);
    }
    if (surfaceContacts.count > contactCount) contactTravel = max(contactTravel, context.travel);
    contactCount = surfaceContacts.count;
  }
  const surfaceTree = cloth.surfaceTree;
  surfaceTree.contactTravel = max(surfaceTree.contactTravel, contactTravel);
  // Something small would get from one triangle to the next, and through that, unseen.
  const stride = max(SHORTEST_STRIDE * surfaceTree.cell, min(xOf(extents), min(yOf(extents), zOf(extents))));
  if (contactTravel > 0) surfaceTree.travelRate = max(surfaceTree.travelRate, length(driftAt(context.center)) / stride);
}

/** A contact at a weighted mean of three vertices, given the support plane that is nearest to it now. */
export function touchProxy(a: Vertex, b: Vertex, c: Vertex, weights: Vec3, nearest: SupportPlane): void {
  const cloth = context.cloth;
  if (!context.stops(nearest, wOf(nearest))) return;
  // A solid is only pushed inwards. Something that was put inside it would otherwise be held there, and shaken for ever.
  if (cloth.elements) {
    const outward = weighted(leafOf(cloth, a).normal, leafOf(cloth, b).normal, leafOf(cloth, c).normal, weights);
    if (dot(outward, nearest) > OUTWARD) {
      if (wOf(nearest) < 0) isEmbedded(a, b, c, nearest, context.clearance - wOf(nearest));
      return;
    }
  }
  const clearance = context.clearance;
  const point = weighted(a.position, b.position, c.position, weights);
  const body = changetype<ProxyBody>(context.proxy).body;
  if (body !== null && isBeyondReach(body, Vector.scratch().widen(point).add(cloth.origin), clearance, 0)) return;
  let move = scaled(plus(weighted(a.velocity, b.velocity, c.velocity, weights), driftAt(point)), context.h);
  // Sliding along an edge or over a triangle only brings another of its points to the same place.
  const along = unit(xyz(minus(b.position, a.position)));
  move = b === c ? across(move, along) : zero();
  let supportPlane = nearest;
  if (convex.kind !== ConvexKind.Plane && lengthSquared(across(move, xyz(nearest))) > (clearance * clearance) / 256) {
    // A point that only slides past a corner must not catch on it.
    const nearby = supportPlaneAt(convex, plus(point, move));
    const normal = unit(across(xyz(nearby), along));
    const ahead = withW(normal, (wOf(nearby) + convex.radius) * dot(normal, nearby) - convex.radius);
    const slidesPast = wOf(ahead) > 0.75 * clearance && dot(ahead, nearest) > 0.3;
    if (slidesPast) supportPlane = withW(ahead, max(wOf(ahead) - dot(ahead, move), min(wOf(nearest), clearance)));
    else if (a === b) supportPlane = supportPlaneAlong(convex, point, nearest, move, clearance);
  }
  addBodyContact(a, b, c, weights, supportPlane, forgiveOverlap(wOf(supportPlane) - clearance));
}

/** Finds a vertex's support plane and the size of its velocity against the solid, once. Returns its distance. */
function look(cloth: Deformable, index: i32, stamp: u32): f32 {
  const leaf = cloth.surfaceTree.leaves[index];
  if (leaf.stamp !== stamp) {
    const vertex = cloth.vertices[index];
    leaf.stamp = stamp;
    cloth.supportPlanes[index] = supportPlaneAt(convex, vertex.position);
    cloth.areas[index] = f32x4.abs(plus(vertex.velocity, driftAt(vertex.position)));
  }
  return wOf(cloth.supportPlanes[index]);
}

export function isTiedToOther(cloth: Deformable, vertex: i32): bool {
  const pin = pinAt(cloth, vertex);
  return pin !== null && changetype<usize>(pin.body) === context.other;
}
