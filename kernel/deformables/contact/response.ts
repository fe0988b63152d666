// Impulses that keep a point of a rope or cloth out of a body, with friction.

import { Tangent, tangentAlong } from '../../collision/surface';
import { dot, plus, plusScaled, scaled, splat, Vec3, wOf, xOf, xyz, yOf, zero, zOf } from '../../math/simd';
import { PINNED } from '../../tolerances';
import { world } from '../../world';
import { Vertex } from '../vertex';
import { meeting } from './meeting';
import { addSupport } from './supports';

/** The change that gives a velocity `push` more along the normal, less what friction takes of its sliding. */
function deflection(normal: Vec3, velocity: Vec3, push: f32): Vec3 {
  meeting.touched = true;
  const slide = plusScaled(velocity, normal, -dot(normal, velocity));
  const slipSquared = dot(slide, slide);
  const grip = meeting.friction * push;
  return plusScaled(scaled(normal, push), slide, slipSquared > grip * grip ? -grip / sqrt(slipSquared) : -1);
}

export function collideVertex(index: i32, nearest: Tangent): void {
  const vertex = meeting.cloth.vertices[index];
  if (vertex.inverseInertia <= PINNED) return;
  const h = meeting.h;
  const velocity = plus(vertex.velocity, meeting.drift);
  const start = plus(vertex.position, meeting.offset);
  const tangent = tangentAlong(meeting.body, start, nearest, scaled(velocity, h), meeting.clearance);
  const normal = xyz(tangent);
  const depth = meeting.clearance - wOf(nearest);
  if (depth > 0 && !meeting.gathers) vertex.position = plusScaled(vertex.position, normal, min(depth, meeting.parting));
  const gap = max<f32>(wOf(tangent) - meeting.clearance, 0);
  const closing = -dot(normal, velocity);
  const hits = closing * h > gap;
  if (hits && meeting.restitution > 0 && arrivedWithSpeed(index, normal)) {
    // Moving the start back puts the bounce at its own moment in the substep.
    const change = deflection(normal, velocity, (1 + meeting.restitution) * closing);
    vertex.push(change);
    vertex.position = plusScaled(vertex.position, change, -gap / closing);
  } else if (meeting.gathers) {
    addSupport(index, 0, normal, depth > 0 ? -depth : gap);
  } else if (hits) {
    vertex.push(deflection(normal, velocity, closing - gap / h));
  }
}

/** Tension presses a resting vertex in anew each substep. Only one that came in faster than it can fall in a step bounces. */
function arrivedWithSpeed(index: i32, normal: Vec3): bool {
  const closing = -dot(normal, plus(meeting.cloth.savedVertices[index].velocity, meeting.drift));
  return closing > <f32>(world.gravity.length() * world.timeStep);
}

/** Whether a point between vertices can be pushed. Next to a pin, the free end would have to move without bound. */
export function canGive(a: Vertex, b: Vertex, c: Vertex, weights: Vec3): bool {
  const isFree = f32x4.gt(f32x4(a.inverseInertia, b.inverseInertia, c.inverseInertia, 0), splat(PINNED));
  return dot(v128.and(weights, isFree), splat(1)) > 0.2;
}

/** A contact at a weighted mean of three vertices. */
export function collidePoint(a: Vertex, b: Vertex, c: Vertex, weights: Vec3, tangent: Tangent): void {
  if (!canGive(a, b, c, weights)) return;
  const shares = f32x4.mul(weights, f32x4(a.inverseInertia, b.inverseInertia, c.inverseInertia, 0));
  const mobility = dot(shares, weights);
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
