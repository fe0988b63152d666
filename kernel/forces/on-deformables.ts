import { Records } from '../core/collections';
import { decay, phi1, quadraticRetention } from '../core/math/decay';
import { length, minus, plus, plusTimes, scaled, splat } from '../core/math/simd';
import { Vector } from '../core/math/vector';
import { inParallel, VERTEX_GRAIN } from '../core/parallel';
import { CORE_PHASE } from '../core/tolerances';
import { Deformable } from '../state/deformables/deformable';
import { Vertex } from '../state/deformables/vertex';
import { Force, ForceKind } from '../state/force';
import { immersedVertices, world } from '../state/world';
import { blowOn, blowOnRope } from './aerodynamics';
import { askField, fieldSamples } from './field';
import { attract } from './gravitation';
import { blowOnSolid, floatSolid } from './on-soft-bodies';
import { vertexShareWithin } from './region';

/** The highest ω² that an attractor may reach on a deformable. */
export function steepestPullOn(body: Deformable): f64 {
  const rate = CORE_PHASE * body.substepRate;
  return rate * rate;
}

/** Changes the vertices' velocities by what the forces give in a time. Drag is for the whole body, shared out by mass. */
export function kickVertices(body: Deformable, time: f64, duration: f64): void {
  let linear = body.damping + body.yarnDamping;
  let quadratic: f64 = 0;
  for (let i = 0; i < body.forces.count; i++) {
    const force = body.forces[i];
    if (force.kind === ForceKind.Drag && !force.isConfined) {
      linear += force.linear / body.mass;
      quadratic += force.quadratic / body.mass;
    } else if (force.kind === ForceKind.Attractor) {
      kickTowards(body, force, duration);
    } else if (force.kind === ForceKind.Field) {
      kickByField(body, force, time, duration);
    }
  }
  const kept = decay(linear * duration);
  const kick = Vector.scratch().setBlend(world.gravity, duration * phi1(linear * duration), body.drift, kept - 1);
  inParallel(kickRange, body.vertexCount, VERTEX_GRAIN, body.vertices, kept, changetype<i32>(kick));
  const immersed = immersedVertices(body);
  for (let i = 0; immersed !== null && i < immersed.count; i++) {
    if (!body.pinOf[i]) body.vertices[i].push(scaled(immersed[i].force, <f32>(duration / body.massOf(i))));
  }
  if (quadratic > 0) slowQuadratically(body, <f32>(quadratic * duration));
  for (let i = 0; i < body.forces.count; i++) {
    const force = body.forces[i];
    if (force.kind === ForceKind.Drag && force.isConfined) slowWithin(body, force, duration);
    if (force.kind === ForceKind.Buoyancy && body.elements !== null) floatSolid(body, force, duration);
  }
  if (body.airDensity === 0) return;
  if (body.elements) blowOnSolid(body, duration);
  else if (body.isRope) blowOnRope(body, duration);
  else blowOn(body, <f32>duration);
}

/** `kick` is the address of a vector. */
function kickRange(start: i32, end: i32, vertices: Records<Vertex>, kept: f64, kick: i32): f64 {
  const retention = splat(<f32>kept);
  const change = changetype<Vector>(kick).narrow();
  for (let i = start; i < end; i++) vertices[i].velocity = plusTimes(change, vertices[i].velocity, retention);
  return 0;
}

function slowQuadratically(body: Deformable, coefficient: f32): void {
  const drift = body.drift.narrow();
  for (let i = 0; i < body.vertexCount; i++) {
    const vertex = body.vertices[i];
    const velocity = plus(vertex.velocity, drift);
    vertex.velocity = minus(scaled(velocity, quadraticRetention(coefficient * length(velocity))), drift);
  }
}

/** It comes after gravity's kick, and takes back the part of that which the drag would have taken during it. */
function slowWithin(body: Deformable, drag: Force, duration: f64): void {
  const velocity = Vector.scratch();
  for (let i = 0; i < body.vertexCount; i++) {
    const vertex = body.vertices[i];
    const exposure = (vertexShareWithin(drag, body, vertex, duration) * duration) / body.mass;
    if (exposure === 0) continue;
    const z = exposure * drag.linear;
    const kept = decay(z);
    const change = Vector.scratch().setBlend(
      body.velocityOf(vertex, velocity),
      kept - 1,
      world.gravity,
      duration * (phi1(z) - kept),
    );
    const speed = velocity.add(change).length();
    vertex.push(change.addScaled(velocity, quadraticRetention(<f32>(exposure * drag.quadratic * speed)) - 1).narrow());
  }
}

function kickTowards(body: Deformable, attractor: Force, duration: f64): void {
  const limit = steepestPullOn(body);
  const point = Vector.scratch();
  const acceleration = Vector.scratch();
  for (let i = 0; i < body.vertexCount; i++) {
    const vertex = body.vertices[i];
    attract(
      attractor,
      body.positionOf(vertex, point),
      acceleration.clear(),
      limit,
      vertexShareWithin(attractor, body, vertex, duration),
    );
    vertex.push(acceleration.scale(duration).narrow());
  }
}

function kickByField(body: Deformable, field: Force, time: f64, duration: f64): void {
  const samples = fieldSamples(body.vertexCount);
  for (let i = 0; i < body.vertexCount; i++) {
    const vertex = body.vertices[i];
    body.positionOf(vertex, samples[i].position);
    body.velocityOf(vertex, samples[i].velocity);
    samples[i].mass = vertexShareWithin(field, body, vertex, duration) > 0 ? body.massOf(i) : 0;
  }
  askField(field, time);
  for (let i = 0; i < body.vertexCount; i++) {
    const vertex = body.vertices[i];
    if (samples[i].mass === 0) continue;
    const share = vertexShareWithin(field, body, vertex, duration);
    vertex.push(samples[i].force.scale((share * duration) / body.massOf(i)).narrow());
  }
}
