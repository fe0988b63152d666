// A hash of everything that moves. No address goes into it, so it does not depend on how the memory has been used.

import { mix, mixPoint } from '../core/math/hash';
import { Vector } from '../core/math/vector';
import { vehicles } from '../state/vehicle';
import { world } from '../state/world';
import { mixVehicle } from './vehicles';

function mixNumbers(digest: u64, first: Vector, count: usize = 3): u64 {
  let mixed = digest;
  for (let i: usize = 0; i < count; i++) mixed = mix(mixed, load<u64>(changetype<usize>(first) + 8 * i));
  return mixed;
}

/** 52 bits, which a JavaScript number holds. */
export function digestState(): f64 {
  let digest = mix(1, reinterpret<u64>(world.time));
  for (let i = 0; i < world.particles.count; i++) {
    const particle = world.particles[i];
    digest = mixNumbers(mixNumbers(digest, particle.shownPosition), particle.velocity);
  }
  for (let i = 0; i < world.bodies.count; i++) {
    const body = world.bodies[i];
    digest = mixNumbers(mixNumbers(digest, body.position), body.velocity);
    digest = mixNumbers(mixNumbers(digest, changetype<Vector>(body.rotation), 4), body.spin);
  }
  for (let i = 0; i < world.deformables.count; i++) {
    const body = world.deformables[i];
    digest = mix(mixNumbers(mixNumbers(digest, body.origin), body.drift), body.tearCount);
    for (let j = 0; j < body.vertexCount; j++)
      digest = mixPoint(mixPoint(digest, body.vertices[j].position), body.vertices[j].velocity);
  }
  for (let i = 0; i < world.emitters.count; i++) {
    const swarm = world.emitters[i].swarm;
    digest = mixNumbers(digest, swarm.origin);
    for (let j = 0; j < swarm.count; j++) digest = mixPoint(mixPoint(digest, swarm.positionOf(j)), swarm.velocityOf(j));
  }
  for (let i = 0; i < world.liquids.count; i++) {
    const markers = world.liquids[i].markers;
    for (let j = 0; j < markers.count; j++)
      digest = mixPoint(mixPoint(digest, markers[j].position), markers[j].velocity);
  }
  for (let i = 0; i < vehicles.count; i++) digest = mixVehicle(digest, vehicles[i]);
  return <f64>(mix(digest, ((<u64>world.links.count) << 32) | world.joints.count) >> 12);
}
