// Rope and cloth against static bodies. Vertices keep their full clearance. Edges and triangles keep half of it, so they
// only act where a corner or a ridge would show through between the vertices.
import { Body } from '../collision/body';
import { combinedFriction, combinedRestitution } from '../collision/materials';
import { furthestCorner, Tangent, tangentAlong, tangentAt } from '../collision/surface';
import { boxesOverlap } from '../collision/tree';
import {
  cross,
  dot,
  length,
  minus,
  plus,
  plusScaled,
  scaled,
  splat,
  Vec3,
  withW,
  wOf,
  xOf,
  xyz,
  yOf,
  zero,
  zOf,
} from '../math/simd';
import { Vector } from '../math/vector';
import { PINNED } from '../tolerances';
import { EventKind, partingSpeed, report, world } from '../world';
import { Deformable } from './deformable';
import { Vertex } from './vertex';

export const CHUNK_SIZE = 32;

/** The bounds of a run of vertices over a substep, with room for their edges. */
@unmanaged
export class Chunk {
  low: Vec3;
  high: Vec3;
  /** The furthest that one of them moves. */
  travel: f32;
  isNear: bool;
}

/** A rope or cloth and one body, for one substep. */
@unmanaged
class Meeting {
  /** Takes a position in the deformable's frame to one relative to the body. */
  offset: Vec3;
  /** Takes a velocity likewise. */
  drift: Vec3;
  cloth: Deformable;
  body: Body;
  h: f32;
  clearance: f32;
  friction: f32;
  restitution: f32;
  /** The furthest that an overlap is undone in one substep. */
  parting: f32;
  touched: bool;
}

const meeting = changetype<Meeting>(memory.data(offsetof<Meeting>(), 16));

/** Returns whether it touched any. */
export function collideWithBodies(cloth: Deformable, h: f32): bool {
  if (world.bodies.count === 0) return false;
  let touched = false;
  meeting.cloth = cloth;
  meeting.h = h;
  meeting.drift = cloth.drift.narrow();
  meeting.clearance = <f32>cloth.clearance;
  meeting.parting = cloth.isSettling ? f32.MAX_VALUE : h * <f32>partingSpeed(cloth.size);
  const all = boundChunks(cloth, h);
  const origin = cloth.origin.narrow();
  const slack = scaled(f32x4.abs(origin), 2 * f32.EPSILON);
  const bodies = world.bodyTree.query(minus(plus(all.low, origin), slack), plus(plus(all.high, origin), slack));
  for (let i = 0; i < bodies.count; i++) {
    const body = changetype<Body>(bodies[i]);
    meeting.body = body;
    meeting.offset = Vector.scratch().setDifference(cloth.origin, body.position).narrow();
    meeting.friction = <f32>combinedFriction(cloth.friction, body.friction);
    meeting.restitution = <f32>combinedRestitution(cloth.restitution, body.restitution);
    meeting.touched = false;
    collideWithBody(cloth, body, minus(minus(body.low, origin), slack), plus(minus(body.high, origin), slack));
    if (!meeting.touched) continue;
    touched = true;
    if (world.reportsTouches) report(EventKind.Touch, cloth, body);
  }
  return touched;
}

function chunkCount(cloth: Deformable): i32 {
  return (cloth.vertexCount + CHUNK_SIZE - 1) / CHUNK_SIZE;
}

/** Returns the bounds of them all, which lie after the last. */
function boundChunks(cloth: Deformable, h: f32): Chunk {
  const count = chunkCount(cloth);
  const all = cloth.chunks[count];
  const vertices = cloth.vertices;
  const drift = meeting.drift;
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
    chunk.travel = h * length(fastest);
    const margin = splat(chunk.travel + meeting.clearance + cloth.longestEdge);
    chunk.low = minus(low, margin);
    chunk.high = plus(high, margin);
    all.low = c ? f32x4.min(all.low, chunk.low) : chunk.low;
    all.high = c ? f32x4.max(all.high, chunk.high) : chunk.high;
  }
  return all;
}

function collideWithBody(cloth: Deformable, body: Body, low: Vec3, high: Vec3): void {
  const count = chunkCount(cloth);
  for (let c = 0; c < count; c++) {
    const chunk = cloth.chunks[c];
    const center = plus(scaled(plus(chunk.low, chunk.high), 0.5), meeting.offset);
    chunk.isNear =
      boxesOverlap(chunk.low, chunk.high, low, high) &&
      wOf(tangentAt(body, center)) < 0.5 * length(minus(chunk.high, chunk.low));
    if (!chunk.isNear) continue;
    for (let i = c * CHUNK_SIZE, end = min(i + CHUNK_SIZE, cloth.vertexCount); i < end; i++) {
      const vertex = cloth.vertices[i];
      const tangent = tangentAt(body, plus(vertex.position, meeting.offset));
      cloth.tangents[i] = tangent;
      if (wOf(tangent) < meeting.clearance + chunk.travel) collideVertex(i, tangent);
    }
  }
  for (let c = 0; c < count && !body.isPlane; c++) {
    const chunk = cloth.chunks[c];
    for (let i = c * CHUNK_SIZE, end = min(i + CHUNK_SIZE, cloth.vertexCount); i < end && chunk.isNear; i++) {
      if (wOf(cloth.tangents[i]) > meeting.clearance + chunk.travel + cloth.longestEdge) continue;
      for (let e = cloth.firstEdge[i]; e < cloth.firstEdge[i + 1]; e++) {
        if (isNear(cloth.edgeEnds[e])) collideEdge(i, cloth.edgeEnds[e]);
      }
      for (let t = cloth.firstTriangle[i]; t < cloth.firstTriangle[i + 1]; t++) {
        const triangle = cloth.triangles[t];
        if (isNear(triangle.b) && isNear(triangle.c)) collideTriangle(i, triangle.b, triangle.c);
      }
    }
  }
}

function isNear(vertex: i32): bool {
  return meeting.cloth.chunks[<u32>vertex / CHUNK_SIZE].isNear;
}

/** The change that gives a velocity `push` more along the normal, less what friction takes of its sliding. */
function deflection(normal: Vec3, velocity: Vec3, push: f32): Vec3 {
  meeting.touched = true;
  const slide = plusScaled(velocity, normal, -dot(normal, velocity));
  const slipSquared = dot(slide, slide);
  const grip = meeting.friction * push;
  return plusScaled(scaled(normal, push), slide, slipSquared > grip * grip ? -grip / sqrt(slipSquared) : -1);
}

function collideVertex(index: i32, nearest: Tangent): void {
  const vertex = meeting.cloth.vertices[index];
  if (vertex.inverseInertia <= PINNED) return;
  const h = meeting.h;
  const velocity = plus(vertex.velocity, meeting.drift);
  const start = plus(vertex.position, meeting.offset);
  const tangent = tangentAlong(meeting.body, start, nearest, scaled(velocity, h), meeting.clearance);
  const normal = xyz(tangent);
  const depth = meeting.clearance - wOf(nearest);
  if (depth > 0) vertex.position = plusScaled(vertex.position, normal, min(depth, meeting.parting));
  const gap = max<f32>(wOf(tangent) - meeting.clearance, 0);
  const closing = -dot(normal, velocity);
  if (closing * h <= gap) return;
  if (meeting.restitution > 0 && arrivedWithSpeed(index, normal)) {
    // Moving the start back puts the bounce at its own moment in the substep.
    const change = deflection(normal, velocity, (1 + meeting.restitution) * closing);
    vertex.push(change);
    vertex.position = plusScaled(vertex.position, change, -gap / closing);
  } else {
    vertex.push(deflection(normal, velocity, closing - gap / h));
  }
}

/** Tension presses a resting vertex in anew each substep. Only one that came in faster than it can fall in a step bounces. */
function arrivedWithSpeed(index: i32, normal: Vec3): bool {
  const closing = -dot(normal, plus(meeting.cloth.savedVertices[index].velocity, meeting.drift));
  return closing > <f32>(world.gravity.length() * world.timeStep);
}

/**
 * Distance along an edge is convex, so the tangents at two points either side of its least value meet below that value.
 * Their meeting is the next point to try, and their blend that lies along the edge is the contact's plane.
 */
function collideEdge(from: i32, to: i32): void {
  const cloth = meeting.cloth;
  const a = cloth.vertices[from];
  const b = cloth.vertices[to];
  const edge = minus(b.position, a.position);
  let before = cloth.tangents[from];
  let after = cloth.tangents[to];
  let falling = dot(before, edge);
  let rising = dot(after, edge);
  if (!(falling < 0 && rising > 0)) return;

  const clearance = meeting.clearance / 2;
  const approach = max(-dot(before, plus(a.velocity, meeting.drift)), -dot(after, plus(b.velocity, meeting.drift)));
  const reach = clearance + 2 * meeting.h * max<f32>(approach, 0);
  // From here on each tangent's height is that of the edge's start.
  after = withW(after, wOf(after) - rising);
  let share: f32 = 0;
  for (let round = 0; ; round++) {
    share = min<f32>(max<f32>((wOf(before) - wOf(after)) / (rising - falling), 0), 1);
    if (wOf(before) + share * falling > reach) return;
    if (round === 3) break;
    const tangent = tangentAt(meeting.body, plusScaled(plus(a.position, meeting.offset), edge, share));
    const slope = dot(tangent, edge);
    if (slope < 0) {
      before = withW(tangent, wOf(tangent) - share * slope);
      falling = slope;
    } else {
      after = withW(tangent, wOf(tangent) - share * slope);
      rising = slope;
    }
  }
  const blend = plusScaled(scaled(before, rising), after, -falling);
  const size = length(blend);
  if (size > 1e-3 * (rising - falling)) collidePoint(a, b, b, f32x4(1 - share, share, 0, 0), scaled(blend, 1 / size));
}

/** The inside of a triangle can only meet the corner of the body's core that reaches furthest towards it. */
function collideTriangle(i: i32, j: i32, k: i32): void {
  const cloth = meeting.cloth;
  // That corner is seen in a different direction from each vertex. Over a flat face all three see the same.
  const tangents = cloth.tangents;
  const a = cloth.vertices[i];
  const b = cloth.vertices[j];
  const c = cloth.vertices[k];
  const ab = minus(b.position, a.position);
  const ac = minus(c.position, a.position);
  if (dot(tangents[i], ab) >= 0 && dot(tangents[i], ac) >= 0) return;
  if (dot(tangents[j], ab) <= 0 && dot(tangents[j], minus(ac, ab)) >= 0) return;
  if (dot(tangents[k], ac) <= 0 && dot(tangents[k], minus(ab, ac)) >= 0) return;

  const body = meeting.body;
  const start = plus(a.position, meeting.offset);
  const area = xyz(cross(ab, ac));
  const areaSquared = dot(area, area);
  if (!(areaSquared > 0)) return;
  const normal = scaled(area, copysign<f32>(1 / sqrt(areaSquared), dot(area, start)));
  const corner = minus(furthestCorner(body, normal), start);
  const towardsB = dot(cross(corner, ac), area) / areaSquared;
  const towardsC = dot(cross(ab, corner), area) / areaSquared;
  if (towardsB < 0 || towardsC < 0 || towardsB + towardsC > 1) return;
  const point = plusScaled(plusScaled(start, ab, towardsB), ac, towardsC);
  collidePoint(a, b, c, f32x4(1 - towardsB - towardsC, towardsB, towardsC, 0), tangentAt(body, point));
}

/** A contact at a weighted mean of three vertices. */
function collidePoint(a: Vertex, b: Vertex, c: Vertex, weights: Vec3, tangent: Tangent): void {
  const shares = f32x4.mul(weights, f32x4(a.inverseInertia, b.inverseInertia, c.inverseInertia, 0));
  const mobility = dot(shares, weights);
  // Next to a pin, the free end of the edge would have to move without bound.
  if (mobility < 0.05 * max(a.inverseInertia, max(b.inverseInertia, c.inverseInertia)) || mobility < 2 * PINNED) return;
  const normal = xyz(tangent);
  const gap = wOf(tangent) - meeting.clearance / 2;
  const mean = plusScaled(
    plusScaled(scaled(a.velocity, xOf(weights)), b.velocity, yOf(weights)),
    c.velocity,
    zOf(weights),
  );
  const velocity = plus(mean, meeting.drift);
  const push = -dot(normal, velocity) - max<f32>(gap, 0) / meeting.h;
  if (push <= 0 && gap >= 0) return;
  const change = push > 0 ? deflection(normal, velocity, push) : zero();
  const shift = scaled(normal, min(max<f32>(-gap, 0), meeting.parting));
  nudge(a, change, shift, xOf(shares) / mobility);
  nudge(b, change, shift, yOf(shares) / mobility);
  nudge(c, change, shift, zOf(shares) / mobility);
}

function nudge(vertex: Vertex, change: Vec3, shift: Vec3, share: f32): void {
  vertex.push(scaled(change, share));
  vertex.position = plusScaled(vertex.position, shift, share);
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
