// Collides a deformable with static and kinematic bodies, by finding the chunks of vertices near each.

import { List } from '../../core/collections';
import { dot, length, minus, plus, scaled, splat, withW, wOf, zero } from '../../core/math/simd';
import { boxesOverlap } from '../../geometry/bounds';
import { supportPlaneAt } from '../../geometry/collision/support-plane';
import { ConvexKind } from '../../geometry/shapes/shape';
import { Body } from '../../state/body';
import { Deformable } from '../../state/deformables/deformable';
import { isTiedInside } from '../../state/deformables/pins';
import { CHUNK_SIZE, Chunk } from '../../state/deformables/vertex';
import { rigid } from '../../state/rigid-system';
import { world } from '../../state/world';
import { context, convex, placed } from './context';
import { collideFeatures } from './features';
import { solveSurfaceContacts } from './iterate';
import { collideWithMesh } from './mesh-cache';
import { ropeContacts } from './rope-contact';
import { collideVertex } from './vertices';

/** The fraction of its radius at which a rope is stopped if it gets past the contacts that its solver knew of. */
const LAST_RESORT: f32 = 0.4;

/** Finds a rope's contacts for its solver. */
export function gatherRopeContacts(rope: Deformable, h: f32): void {
  ropeContacts.count = 0;
  for (let i = 0; i < rope.vertexCount; i++) {
    rope.nodes[i].wrapAngle = 0;
    rope.nodes[i].nearestContact = 0;
  }
  context.gathers = true;
  context.clearance = <f32>rope.clearance;
  context.margin = rope.longestEdge / 2;
  collideNearbyBodies(rope, h);
}

export function collideWithBodies(cloth: Deformable, h: f32): void {
  context.gathers = false;
  context.clearance = <f32>cloth.clearance * (cloth.isRope ? LAST_RESORT : 1);
  context.margin = context.defers ? cloth.surfaceTree.contactTravel : 0;
  collideNearbyBodies(cloth, h);
}

function collideNearbyBodies(cloth: Deformable, h: f32): void {
  if (world.bodies.count === 0) return;
  context.begin(cloth, h);
  const all = boundChunks(cloth, h);
  const origin = cloth.origin.narrow();
  const slack = scaled(f32x4.abs(origin), 2 * f32.EPSILON);
  const low = minus(plus(all.low, origin), slack);
  const high = plus(plus(all.high, origin), slack);
  collideAll(cloth, rigid.movingTree.query<Body>(low, high), all);
  collideAll(cloth, rigid.staticTree.query<Body>(low, high), all);
}

function collideAll(cloth: Deformable, bodies: List<Body>, all: Chunk): void {
  for (let i = 0; i < bodies.count; i++) {
    const body = bodies[i];
    if (body.isDynamic || !body.stops(cloth) || isTiedInside(cloth, body, body.shape.reach)) continue;
    context.withBody(body);
    const arm = cloth.origin.distanceTo(body.position) + cloth.size;
    context.approach = context.h * <f32>(body.velocity.length() + body.spin.length() * arm);
    body.seenFrom(cloth.origin, placed);
    if (body.shape.mesh) {
      collideWithMesh(cloth, body);
    } else {
      const pieces = placed.piecesNear(
        scaled(plus(all.low, all.high), 0.5),
        plus(scaled(minus(all.high, all.low), 0.5), splat(context.approach)),
      );
      for (let j = 0; j < pieces.count; j++) collideWithPiece(cloth, <i32>pieces[j] - 1, all);
    }
  }
}

function chunkCount(cloth: Deformable): i32 {
  return (cloth.vertexCount + CHUNK_SIZE - 1) / CHUNK_SIZE;
}

/** Bounds each chunk, and returns the union, which is stored after the last chunk. */
function boundChunks(cloth: Deformable, h: f32): Chunk {
  const count = chunkCount(cloth);
  const all = cloth.chunks[count];
  const vertices = cloth.vertices;
  const drift = cloth.drift.narrow();
  for (let c = 0; c < count; c++) {
    let low = vertices[c * CHUNK_SIZE].position;
    let high = low;
    let fastest = zero();
    for (let i = c * CHUNK_SIZE, end = min(i + CHUNK_SIZE, cloth.vertexCount); i < end; i++) {
      low = f32x4.min(low, vertices[i].position);
      high = f32x4.max(high, vertices[i].position);
      fastest = f32x4.max(fastest, f32x4.abs(plus(vertices[i].velocity, drift)));
    }
    const chunk = cloth.chunks[c];
    chunk.travel = h * length(fastest) + context.margin;
    const margin = splat(chunk.travel + context.clearance + cloth.longestEdge);
    chunk.low = minus(low, margin);
    chunk.high = plus(high, margin);
    all.low = c ? f32x4.min(all.low, chunk.low) : chunk.low;
    all.high = c ? f32x4.max(all.high, chunk.high) : chunk.high;
    all.travel = c ? max(all.travel, chunk.travel) : chunk.travel;
  }
  return all;
}

/**
 * Whether the current piece is too round to come between vertices that keep their clearance. An edge of length l dips
 * by l²/8r. But edges are measured once in a step, and vertices that slid round it in that time could let it through.
 */
function isBlunt(cloth: Deformable, travel: f32): bool {
  const radius = convex.radius;
  return (
    !cloth.isRope &&
    cloth.longestEdge * cloth.longestEdge < 4 * radius * context.clearance &&
    travel * <f32>world.timeStep < context.h * radius
  );
}

function collideWithPiece(cloth: Deformable, piece: i32, all: Chunk): void {
  const isPlane = context.withPiece(piece).kind === ConvexKind.Plane;
  const half = plus(convex.extents(), splat(context.approach));
  const low = minus(convex.origin, half);
  const high = plus(convex.origin, half);
  const count = chunkCount(cloth);
  const vertices = cloth.vertices;
  const supportPlanes = cloth.supportPlanes;
  const hasContact = cloth.hasContact;
  const travel = all.travel + context.approach;
  const meetsFeatures = !isPlane && !isBlunt(cloth, travel);
  const span: f32 = meetsFeatures ? cloth.longestEdge : 0;
  const far = context.clearance + travel + span;
  for (let c = 0; c < count; c++) {
    const chunk = cloth.chunks[c];
    chunk.isNear = isPlane || boxesOverlap(chunk.low, chunk.high, low, high);
    if (!chunk.isNear) continue;
    let point = scaled(plus(chunk.low, chunk.high), 0.5);
    let nearest = supportPlaneAt(convex, point);
    chunk.isNear = wOf(nearest) < dot(f32x4.abs(nearest), minus(chunk.high, point)) + context.approach;
    for (let i = c * CHUNK_SIZE, end = nearEnd(c); i < end; i++) {
      // A vertex that is far above the last plane found needs none of its own.
      const position = vertices[i].position;
      const height = wOf(nearest) + dot(nearest, minus(position, point));
      hasContact[i] = false;
      if (height > far) {
        if (meetsFeatures) supportPlanes[i] = withW(nearest, height);
        continue;
      }
      point = position;
      nearest = supportPlaneAt(convex, point);
      if (meetsFeatures) supportPlanes[i] = nearest;
      else if (wOf(nearest) < context.clearance + chunk.travel + context.approach) collideVertex(i, nearest);
    }
  }
  // An edge or triangle is owned by its lowest vertex, so `hasContact` is set by the time each vertex is tested.
  for (let c = 0; c < count && meetsFeatures; c++) {
    context.travel = cloth.chunks[c].travel + context.approach;
    const reach = context.clearance + context.travel;
    for (let i = c * CHUNK_SIZE, end = nearEnd(c); i < end; i++) {
      const supportPlane = supportPlanes[i];
      if (wOf(supportPlane) < reach + span) collideFeatures(i, true);
      if (wOf(supportPlane) < reach) collideVertex(i, supportPlane);
    }
  }
  if (!context.defers) solveSurfaceContacts();
}

/** Where a chunk's vertices end, or 0 if it is far from the body. */
function nearEnd(chunk: i32): i32 {
  return context.cloth.chunks[chunk].isNear ? min((chunk + 1) * CHUNK_SIZE, context.cloth.vertexCount) : 0;
}

export function measureEdges(cloth: Deformable): void {
  let longest: f32 = 0;
  for (let i = 0; i < cloth.vertexCount; i++) {
    for (let e = cloth.firstEdge[i]; e < cloth.firstEdge[i + 1]; e++) {
      const edge = minus(cloth.vertices[cloth.edgeEnds[e]].position, cloth.vertices[i].position);
      longest = max(longest, dot(edge, edge));
    }
  }
  cloth.longestEdge = sqrt(longest);
}
