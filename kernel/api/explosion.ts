// A blast. Each thing as a whole is offered the same impulse, which falls off in a straight line to nothing at the
// radius, and takes no more of it than brings it to the blast's own speed.

import { plus } from '../core/math/simd';
import { Vector } from '../core/math/vector';
import { findNearestOn } from '../detect/queries/nearest';
import { query } from '../detect/queries/query';
import { stir } from '../detect/wake';
import { Body } from '../state/body';
import { Deformable } from '../state/deformables/deformable';
import { Emitter } from '../state/emitter';
import { Liquid } from '../state/liquid';
import { world } from '../state/world';

@unmanaged
class Blast {
  @embed position: Vector;
  impulse: f64;
  radius: f64;
  maxSpeed: f64;
  /** The change of velocity that `strikes` last found. */
  @embed change: Vector;

  /** Whether it reaches a ball of this radius about a point, whose inverse mass is `inverseEffectiveMass`. */
  strikes(point: Vector, radius: f64, inverseEffectiveMass: f64): bool {
    const distance = this.change.setDifference(point, this.position).normalize();
    this.change.scale(this.speedAt(distance - radius, inverseEffectiveMass));
    return distance - radius < this.radius;
  }

  speedAt(distance: f64, inverseEffectiveMass: f64): f64 {
    const speed = copysign(min(abs(this.impulse) * inverseEffectiveMass, this.maxSpeed), this.impulse);
    return speed * (1 - max(distance, 0) / this.radius);
  }
}

const blast = scratch<Blast>();

export function explode(x: f64, y: f64, z: f64, impulse: f64, radius: f64, maxSpeed: f64, mask: u32): void {
  blast.position.set(x, y, z);
  blast.impulse = impulse;
  blast.radius = radius;
  blast.maxSpeed = maxSpeed;
  for (let i = 0; i < world.particles.count; i++) {
    const particle = world.particles[i];
    if (particle.group & mask && blast.strikes(particle.position, particle.radius, particle.inverseMass)) {
      particle.velocity.add(blast.change);
      stir(particle);
    }
  }
  for (let i = 0; i < world.bodies.count; i++) if (world.bodies[i].group & mask) strikeBody(world.bodies[i]);
  for (let i = 0; i < world.emitters.count; i++) if (world.emitters[i].group & mask) strikeEmitted(world.emitters[i]);
  for (let i = 0; i < world.liquids.count; i++) if (world.liquids[i].group & mask) strikeLiquid(world.liquids[i]);
  for (let i = 0; i < world.deformables.count; i++) {
    if (world.deformables[i].group & mask) strikeVertices(world.deformables[i]);
  }
}

/** At its nearest point, which turns it. A blast inside it pushes on its centre of mass. */
function strikeBody(body: Body): void {
  if (!body.isDynamic || !blast.strikes(body.position, body.shape.reach, body.inverseMass)) return;
  query.position.copy(blast.position);
  query.direction.clear();
  query.distance = blast.radius;
  findNearestOn(body);
  if (query.distance >= blast.radius) return;
  const arm = query.point.subtract(body.position);
  const direction = query.normal.scale(-1);
  if (query.distance < 0) {
    arm.clear();
    direction.setDifference(body.position, blast.position).normalize();
  }
  const inverseEffectiveMass = body.inverseMassAlong(arm, direction);
  body.push(arm, direction, blast.speedAt(query.distance, inverseEffectiveMass) / inverseEffectiveMass);
  stir(body);
}

function strikeEmitted(emitter: Emitter): void {
  const swarm = emitter.swarm;
  for (let i = 0; i < swarm.count; i++) {
    const position = swarm.positionOf(i);
    if (blast.strikes(Vector.scratch().widen(position).add(swarm.origin), emitter.radius, 1 / emitter.mass)) {
      swarm.place(i, position, plus(swarm.velocityOf(i), blast.change.narrow()));
    }
  }
}

/** Each vertex takes its share of the impulse by mass, so their number makes no difference. */
function strikeVertices(body: Deformable): void {
  for (let i = 0; i < body.vertexCount; i++) {
    const vertex = body.vertices[i];
    if (body.pinOf[i] || !blast.strikes(body.positionOf(vertex, Vector.scratch()), 0, 1 / body.mass)) continue;
    vertex.push(blast.change.narrow());
    stir(body);
  }
}

function strikeLiquid(liquid: Liquid): void {
  const markers = liquid.markers;
  for (let i = 0; i < markers.count; i++) {
    if (
      !blast.strikes(liquid.toWorld(markers[i].position, Vector.scratch()), 0, 1 / (liquid.markerMass * markers.count))
    )
      continue;
    markers[i].velocity = plus(markers[i].velocity, blast.change.narrow());
    stir(liquid);
  }
}
