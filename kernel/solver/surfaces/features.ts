// Where an edge or a triangle meets a body between its vertices.

import { Span } from '../../core/collections';
import {
  cross,
  dot,
  length,
  minus,
  plus,
  plusScaled,
  scaled,
  unit,
  Vec3,
  withW,
  wOf,
  xyz,
  yOf,
  zero,
} from '../../core/math/simd';
import { SupportPlane, supportPlaneAt } from '../../geometry/collision/support-plane';
import { CHUNK_SIZE } from '../../state/deformables/vertex';
import { addBodyContact, canMovePoint } from './contact';
import { context, convex, forgiveOverlap } from './context';
import { isEmbedded } from './embedding';
import { touchProxy } from './moving';
import { addRopeContact } from './rope-contact';
import { wrapEdge } from './wraps';

/** The tilt of the support direction with which the other corners of a face are found. */
const TILT: f32 = 0.2;
/** A corner that is through a triangle by up to this many clearances goes back the way it came. */
const DIP: f32 = 4;

/** Collides a vertex's edges and triangles with `convex`. With `byChunks`, only near chunks have support planes. */
export function collideFeatures(owner: i32, byChunks: bool): void {
  const cloth = context.cloth;
  const supportPlanes = cloth.supportPlanes;
  if (!context.isSmall && isOverOneFace(owner)) return;
  // Inside a triangle, the squared distance to a point is at most a third of the longest edge's square less than at the
  // nearest vertex. So only triangles with a vertex this near can touch.
  const fromCore = convex.radius + context.edgeClearance + context.travel;
  const near = sqrt<f32>(fromCore * fromCore + (cloth.longestEdge * cloth.longestEdge) / 3) - convex.radius;
  const ownerIsClose = wOf(supportPlanes[owner]) < near;
  for (let e = cloth.firstEdge[owner], end = cloth.firstEdge[owner + 1]; e < end; e++) {
    const other = cloth.edgeEnds[e];
    if ((ownerIsClose || wOf(supportPlanes[other]) < near) && (!byChunks || isNear(other))) collideEdge(owner, other);
  }
  for (let t = cloth.firstTriangle[owner], end = cloth.firstTriangle[owner + 1]; t < end; t++) {
    const b = cloth.triangles[t].b;
    const c = cloth.triangles[t].c;
    const isClose = ownerIsClose || wOf(supportPlanes[b]) < near || wOf(supportPlanes[c]) < near;
    if (isClose && (!byChunks || (isNear(b) && isNear(c)))) collideTriangle(owner, b, c);
  }
}

/** Whether the ends of a vertex's edges have its normal. Then no point between them is lower than all of them. */
function isOverOneFace(owner: i32): bool {
  const cloth = context.cloth;
  const supportPlanes = cloth.supportPlanes;
  const own = supportPlanes[owner];
  for (let e = cloth.firstEdge[owner], end = cloth.firstEdge[owner + 1]; e < end; e++)
    if (v128.any_true(xyz(f32x4.ne(own, supportPlanes[cloth.edgeEnds[e]])))) return false;
  return true;
}

function isNear(vertex: i32): bool {
  return context.cloth.chunks[<u32>vertex / CHUNK_SIZE].isNear;
}

/**
 * Distance along an edge is convex, so its tangent lines on either side of the minimum cross below that minimum. The
 * crossing is the next point to try, and the blend of the two support planes that is parallel to the edge is the
 * contact's plane.
 */
function collideEdge(from: i32, to: i32): void {
  const cloth = context.cloth;
  const a = cloth.vertices[from];
  const b = cloth.vertices[to];
  const edge = minus(b.position, a.position);
  let before = cloth.supportPlanes[from];
  let after = cloth.supportPlanes[to];
  let falling = dot(before, edge);
  let rising = dot(after, edge);
  if (!(falling < 0 && rising > 0)) return;
  if (cloth.isRope && !context.proxy && wrapEdge(from)) return;

  const reach = context.edgeClearance + context.travel;
  // From here on each support plane's height is that of the edge's start.
  after = withW(after, wOf(after) - rising);
  let share: f32 = 0;
  for (let round = 0; ; round++) {
    share = min<f32>(max<f32>((wOf(before) - wOf(after)) / (rising - falling), 0), 1);
    if (wOf(before) + share * falling > reach) return;
    if (round === 3) break;
    const supportPlane = supportPlaneAt(convex, plusScaled(a.position, edge, share));
    const slope = dot(supportPlane, edge);
    if (slope < 0) {
      before = withW(supportPlane, wOf(supportPlane) - share * slope);
      falling = slope;
    } else {
      after = withW(supportPlane, wOf(supportPlane) - share * slope);
      rising = slope;
    }
  }
  const blend = plusScaled(scaled(before, rising), after, -falling);
  const size = length(blend);
  if (!(size > 1e-3 * (rising - falling))) {
    // The edge runs in at one side and out at the other.
    const depth = context.clearance - wOf(before) - share * falling;
    if (depth > 0 && isEmbedded(a, b, b, before, depth)) isEmbedded(a, b, b, after, depth);
    return;
  }
  collidePoint(from, to, to, f32x4(1 - share, share, 0, 0), scaled(blend, 1 / size));
}

/**
 * A triangle's interior can only touch the core's support point towards it. But a small body may have no other
 * contacts, and would rock from one corner to the next; so it also gets the neighbouring corners.
 */
function collideTriangle(i: i32, j: i32, k: i32): void {
  const cloth = context.cloth;
  const start = cloth.vertices[i].position;
  const ab = minus(cloth.vertices[j].position, start);
  const ac = minus(cloth.vertices[k].position, start);
  // Such a corner lies in a different direction from each vertex. Over a flat face all three normals are the same.
  const supportPlanes = cloth.supportPlanes;
  if (!context.isSmall) {
    if (dot(supportPlanes[i], ab) >= 0 && dot(supportPlanes[i], ac) >= 0) return;
    if (dot(supportPlanes[j], ab) <= 0 && dot(supportPlanes[j], minus(ac, ab)) >= 0) return;
    if (dot(supportPlanes[k], ac) <= 0 && dot(supportPlanes[k], minus(ab, ac)) >= 0) return;
  }

  const area = xyz(cross(ab, ac));
  const areaSquared = dot(area, area);
  if (!(areaSquared > 0)) return;
  const normal = scaled(area, copysign<f32>(1 / sqrt(areaSquared), dot(area, minus(start, convex.origin))));
  const corners = scratch<Span<Vec3>>(5 * 16);
  let tilt = zero();
  for (let n = 0; n < (context.isSmall ? 5 : 1); n++) {
    const corner = minus(convex.support(plus(normal, tilt)), start);
    tilt = cross(normal, n === 0 ? scaled(unit(plusScaled(ab, ac, 0.4)), TILT) : tilt);
    corners[n] = corner;
    let isNew = true;
    for (let m = 0; m < n; m++) isNew = isNew && length(minus(corners[m], corner)) > context.clearance / 4;
    const towardsB = dot(cross(corner, ac), area) / areaSquared;
    const towardsC = dot(cross(ab, corner), area) / areaSquared;
    if (!isNew || towardsB < 0 || towardsC < 0 || towardsB + towardsC > 1) continue;
    const point = plusScaled(plusScaled(start, ab, towardsB), ac, towardsC);
    // Just inside a corner, the nearest face is one at the side, which would push the body along and not out.
    const depth = dot(normal, corner);
    let isDipped = depth > -context.clearance / 16 && depth < DIP * context.clearance;
    if (cloth.elements) {
      // A solid keeps next to no clearance. Its triangle is the nearest way out if the corner is further from the sides.
      const least = min(min(towardsB, towardsC), 1 - towardsB - towardsC);
      const room = (least * sqrt(areaSquared)) / cloth.longestEdge;
      isDipped = isDipped || abs(depth) < min(room, dot(normal, minus(plus(corner, start), convex.origin)) / 2);
    }
    const supportPlane = isDipped ? withW(normal, -depth - convex.radius) : supportPlaneAt(convex, point);
    collidePoint(i, j, k, f32x4(1 - towardsB - towardsC, towardsB, towardsC, 0), supportPlane);
  }
}

/** A contact at a weighted mean of three vertices. */
export function collidePoint(i: i32, j: i32, k: i32, weights: Vec3, supportPlane: SupportPlane): void {
  const cloth = context.cloth;
  const vertices = cloth.vertices;
  const gap = wOf(supportPlane) - context.edgeClearance;
  if (gap > context.travel || !context.stops(supportPlane, wOf(supportPlane))) return;
  if (context.proxy) {
    touchProxy(vertices[i], vertices[j], vertices[k], weights, supportPlane);
    return;
  }
  if (!canMovePoint(vertices[i], vertices[j], vertices[k], weights)) return;
  if (context.gathers) {
    const isLeft = gap < 0 && isEmbedded(vertices[i], vertices[j], vertices[k], supportPlane, -gap);
    if (yOf(weights) > 0) addRopeContact(i, yOf(weights), supportPlane, isLeft ? 0 : gap);
    return;
  }
  addBodyContact(vertices[i], vertices[j], vertices[k], weights, supportPlane, forgiveOverlap(gap));
  cloth.hasContact[i] = cloth.hasContact[j] = cloth.hasContact[k] = true;
}
